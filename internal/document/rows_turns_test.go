package document

import "testing"

func TestTranscriptInATable(t *testing.T) {
	const remark = "The clerk notes that the sound was poor during this turn."
	const rows = "| 0:03 | Ana Berg | Is the pier open? | |\n| 0:09 | Bo: | It opens in May. | " + remark + " |\n| 0:12 | | Good. | |\n"
	const rule = "|---|---|---|---|\n"
	wantTurns(t, mustRead(t, "a.md", "| Time | Speaker | Text | Notes |\n"+rule+rows, Options{}),
		"|Time | Speaker | Text | Notes", "Ana Berg|Is the pier open?", "Bo|It opens in May.", "|"+remark, "|Good.")
	if agenda := mustRead(t, "a.md", "| Time | Speaker | Title | Notes |\n"+rule+rows, Options{}); len(agenda.Speakers) > 0 {
		t.Errorf("an agenda has the speakers %q", agenda.Speakers)
	}
}

func TestTableAroundATranscriptHasNoSpeakers(t *testing.T) {
	const inner = "<table><tr><th>Speaker<th>Text<tr><td>Ana<td>It opens in May.</table>"
	d := mustRead(t, "a.html", "<table><tr><td>Menu<td>Items<tr><td>Home<td>"+inner+"<tr><td>Contact<td>Write to us.</table>", Options{})
	if len(d.Speakers) != 1 || d.Speakers[0] != "Ana" {
		t.Errorf("the speakers are %q", d.Speakers)
	}
}
