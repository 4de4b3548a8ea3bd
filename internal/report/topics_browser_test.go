package report

import (
	"strings"
	"testing"
)

// topicsProbe measures the page in a phone's light frame and a desktop's dark one.
const topicsProbe = `<!DOCTYPE html>
<iframe src="/page" style="width: 360px; height: 640px; color-scheme: light"></iframe>
<iframe src="/page" style="width: 1100px; height: 640px; color-scheme: dark"></iframe>
<pre id="findings"></pre>
<script>
onload = async () => {
  const found = [];
  for (const frame of [frames[0], frames[1]]) {
    const page = frame.document, all = selector => [...page.querySelectorAll(selector)];
    const red = property => +frame.getComputedStyle(page.body)[property].match(/\d+/)[0];
    // The length of each bar of the first theme's chart, as a part of the longest.
    const lengths = all("figure:first-child :is(.months div, .bar)").map(bar => bar.matches(".bar") ? bar.offsetWidth : bar.offsetHeight);
    found.push(red("backgroundColor") > red("color") ? "light" : "dark",
      "overflow=" + (page.documentElement.scrollWidth > frame.innerWidth), "injected=" + all("script, img").length,
      "charts=" + all("figure").length, "bars=" + lengths.map(length => Math.round(4 * length / Math.max(...lengths))).join("/"),
      "cells=" + all("tr td:nth-of-type(2)").map(cell => cell.innerText).join("/"));
    await new Promise(done => { frame.onhashchange = done; all("th a")[1].click(); });
    const target = page.querySelector(":target");
    found.push("linked=" + (target.id === "theme2" && target.getBoundingClientRect().top < 640));
  }
  findings.textContent = found.join(" ");
};
</script>`

func TestTopicsPageInChromium(t *testing.T) {
	for column, want := range map[string]string{
		"date":                "bars=4/0/2 cells=100.0%/–/50.0%",
		"<img src=/stray>who": "bars=2/4 cells=50.0%/100.0%",
	} {
		var page strings.Builder
		if err := TopicsHTML(&page, surveyThemes(t, column)); err != nil {
			t.Fatal(err)
		}
		each := "overflow=false injected=0 charts=2 " + want + " linked=true"
		got := probeSummaryPage(t, topicsProbe, page.String())
		if got != "light "+each+" dark "+each {
			t.Errorf("by %s: got\n%s\nwant twice\n%s", column, got, each)
		}
	}
}
