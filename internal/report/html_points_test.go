package report

import (
	"context"
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/points"
)

// pointsIn makes a summary of records, with those that hold "chosen" as its points.
func pointsIn(t *testing.T, lines string) *infer.Summary {
	t.Helper()
	doc, err := document.Read(context.Background(), "/home/ann/answers.txt", []byte(lines), document.Options{Lines: true})
	if err != nil {
		t.Fatal(err)
	}
	summary := chosenIn(doc)
	summary.Records = summary.Text.Units
	var picks []int32
	for _, pick := range summary.Picks {
		picks = append(picks, pick.Sentence)
	}
	for i, supporters := range points.Support(summary.Text, picks) {
		summary.Picks[i].Supporters = supporters
	}
	return summary
}

func groupedPoints(t *testing.T) []SummarySection {
	t.Helper()
	const north = "The chosen cabin had a cracked window.\nMy cabin had a cracked window. Call me on 5550100.\nOur cabin window was cracked.\nA cracked cabin window.\n" +
		"The chosen queue took two hours.\nThe queue took two hours <img src=/stray>.\nNobody sold coffee.\nThe gulls stole lunch.\n"
	return []SummarySection{
		{Group: "<b>North</b>", Summary: pointsIn(t, north)},
		{Summary: pointsIn(t, "The chosen deck was wet.\nNobody sold tea.\nThe bar closed early.\nA dog barked.\n")},
	}
}

func TestPointsPage(t *testing.T) {
	for sources, parts := range map[bool]map[string]int{
		false: {"4 of 8 (50%)": 1, "No point speaks for 2 of 8": 1, "No point speaks for 3 of 4": 1, "(no value)": 1, "5550100": 0, "gulls": 0, "/home": 0},
		true:  {"line 2</span> <bdi>My cabin had a cracked window. Call me on 5550100.": 1, "gulls": 1, "<details": 5, "/home": 0},
	} {
		page := pageOf(t, SummaryPage{Sections: groupedPoints(t), Sources: sources})
		for part, want := range parts {
			if got := strings.Count(page, part); got != want {
				t.Errorf("with sources %v, %q occurs %d times, want %d", sources, part, got, want)
			}
		}
	}
}

// pointsProbe shows the page at a phone's size, measures its bars and opens its first list of rows.
const pointsProbe = `<!DOCTYPE html>
<iframe src="/page" style="width: 360px; height: 640px"></iframe>
<pre id="findings"></pre>
<script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  const shownRows = () => all("details p").filter(row => row.checkVisibility()).length;
  const found = ["groups=" + all("h2").length, "injected=" + all("script, img, h2 b").length];
  found.push("bars=" + all(".bar").map(bar => Math.round(10 * bar.firstChild.offsetWidth / bar.offsetWidth)));
  found.push("rows=" + shownRows());
  page.querySelector("summary").click();
  found.push("rows=" + shownRows(), "overflow=" + (page.documentElement.scrollWidth > 360));
  findings.textContent = found.join(" ");
};
</script>`

func TestPointsPageInChromium(t *testing.T) {
	got := probeSummaryPage(t, pointsProbe, pageOf(t, SummaryPage{Sections: groupedPoints(t), Sources: true}))
	if want := "groups=2 injected=0 bars=10,5,5 rows=0 rows=4 overflow=false"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
