package document

import (
	"strings"
	"testing"
)

// These inputs are model-written.

func TestPDFFormulasAreWholeOrMarked(t *testing.T) {
	symbol := []string{"<</Type/Font/Subtype/Type1/BaseFont/Symbol/FirstChar 96/Widths[500]/Encoding<</Differences[96/radicalex]>>/FontDescriptor<</MissingWidth 550>>>>"}
	lead, rest := set("R", 10, 72, 700, "It is"), set("R", 10, 116, 700, "in all of them.")
	for content, want := range map[string]string{
		lead + "BT /F 10 Tf 93 700 Td [(\\326) 550 (````)] TJ ET " + set("R", 10, 99, 700, "x + 1 in all of them."):                          "It is √(x + 1) in all",
		lead + set("R", 20, 93, 697, `\(`) + set("R", 10, 100, 706, "5") + set("R", 10, 100, 694, "2") + set("R", 20, 106, 697, `\)`) + rest: "(\ufffd",
		lead + "BT /F 14 Tf 96 699 Td (\\345) Tj ET " + set("R", 7, 95, 690, "i=1") + set("R", 10, 108, 700, "i") + rest:                     "∑\ufffd",
		lead + set("R", 20, 93, 697, `\(`) + set("R", 10, 100, 700, "5") + set("R", 20, 106, 697, `\)`) + rest:                               "(5)",
	} {
		d := mustRead(t, "a.pdf", pdfOf("", symbol, content), Options{})
		if !strings.Contains(d.Text, want) {
			t.Errorf("got %q, want %q in it", d.Text, want)
		}
		isCounted := strings.Contains(strings.Join(d.Notes, "\n"), "formulas that cannot be read as a line of text: 1")
		if isCounted != strings.Contains(want, "\ufffd") {
			t.Errorf("%q has the notes %q", want, d.Notes)
		}
	}
}

func TestPDFWordsUnderSlashesAreLeftOut(t *testing.T) {
	line, rest := set("M", 10, 72, 700, "We do not"), set("M", 10, 132, 700, "agree.")
	for content, want := range map[string]string{
		line + set("M", 10, 108, 700, "///") + rest:         "P We do agree.",
		line + set("M", 10, 102, 700, "XXXX") + rest:        "P We do agree.",
		line + set("M", 10, 72, 700, "/////////") + rest:    "P agree.",
		line + set("M", 10, 132, 700, "/ X agree with it."): "P We do not / X agree with it.",
	} {
		wantBlocks(t, mustRead(t, "a.pdf", pdfOf("", nil, content), Options{}), want)
	}
}

func TestMoreFormsOfSpeakers(t *testing.T) {
	const times = "\n00:00:01,000 --> 00:00:02,000\n"
	for text, want := range map[string]string{
		"[Ana B.] Can we ship?\n[jt_42] Here is my worry: the seal.\n[Ana B.] I will test it.\n":              "Ana B.|jt_42",
		"1" + times + "(Ana)\nWe ship.\n\n2" + times + "(iPhone (2))\nNo.\n\n3" + times + "(Ana)\nWhy not?\n": "Ana|iPhone (2)",
		"WEBVTT\n" + times + "<v Ana>We ship.\n" + times + "<v Bo>We do not.\n":                               "Ana|Bo",
		"[Core] Fixed the cache.\n[UI] Added a menu.\n[Core] Removed a flag.\n":                               "",
		"1" + times + "(sighs)\nWe ship.\n\n2" + times + "No.\n\n3" + times + "Why not?\n":                    "",
	} {
		d := FromText("record", text)
		if got := strings.Join(d.Speakers, "|"); got != want {
			t.Errorf("%q: got the speakers %q, want %q", text, got, want)
		}
	}
}

func TestCodeAndPageFurnitureAreNoProse(t *testing.T) {
	const mdx = "It is{' '}<A b={{c: 1}}>here</A> in {new Date().getFullYear()} with `{x}`, \\{y} and $a_{i}$."
	wantBlocks(t, mustRead(t, "a.mdx", mdx, Options{}), "P It is here in \ufffd with {x}, {y} and $a_{i}$.")
	const body = "The bridge will close on Monday, because two of its piers have moved."
	page := `<div title="header"><p>Draft of the report</p></div><p>` + body + `</p><div title="footer"><p>Page one</p></div>`
	wantBlocks(t, mustRead(t, "a.html", page, Options{}), "P "+body)
}

func TestBracketsThatMayBeValuesStay(t *testing.T) {
	const prose = "We set the kernel [2, 3]. Use .[1] to read it."
	d := mustRead(t, "a.md", prose+"\n\n## References\n\n1. Lee.\n2. Kim.\n3. Wu.\n", Options{})
	if !strings.HasPrefix(d.Text, prose) {
		t.Errorf("got %q", d.Text)
	}
}

func TestHTMLKeepsMergedCellsAndOpenTasks(t *testing.T) {
	const page = `<ul><li><input type=checkbox>The audit is done.<li><input type=checkbox checked>The backup is done.</ul>
<table><tr><th>Drug<th>Dose<th>Avoid<tr><td rowspan=3><b>Warfarin</b><td>5<td rowspan=2>Aspirin<tr><td>10<tr><td>15<td>Wine<tr><td>Lithium<td>900<td>Salt</table>`
	text := mustRead(t, "a.html", page, Options{}).Text
	for _, want := range []string{"[ ] The audit", "\nThe backup", "Warfarin | 10 | Aspirin", "Warfarin | 15 | Wine", "\nLithium | 900 | Salt"} {
		if !strings.Contains(text, want) {
			t.Errorf("got %q, want %q in it", text, want)
		}
	}
}
