package report

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// chosenIn makes a summary of the sentences that hold "chosen".
func chosenIn(docs ...*document.Document) *infer.Summary {
	summary := &infer.Summary{Text: textproc.Analyze(docs, textproc.Options{Language: "en"}), Quality: map[int32]float64{}}
	for i := range summary.Text.Sentences {
		summary.Quality[int32(i)] = float64(1 + i%10)
		if text := summary.Text.String(i); strings.Contains(text, "chosen") {
			summary.Picks = append(summary.Picks, infer.Pick{Passage: passage.Passage{Sentence: int32(i), Text: text}})
		}
	}
	return summary
}

func summaryPage(t *testing.T, docs ...*document.Document) string {
	t.Helper()
	return pageOf(t, SummaryPage{Sections: []SummarySection{{Summary: chosenIn(docs...)}}, Sources: true})
}

func pageOf(t *testing.T, content SummaryPage) string {
	t.Helper()
	var page bytes.Buffer
	if err := SummaryHTML(&page, content); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func fillerText(sentences int) string {
	var text strings.Builder
	for i := range sentences {
		fmt.Fprintf(&text, "The ferry made crossing number %d without trouble.%s", i, []string{" ", " ", "\n\n"}[i%3])
	}
	return text.String()
}

func TestSummaryPageShowsAllOfASmallSource(t *testing.T) {
	source := "Ferry news\n\nORSA (Wire) -- The chosen boat <b>left</b> & \"sank\".\n\n* * *\n\n" + fillerText(9)
	_, shown, _ := strings.Cut(summaryPage(t, document.FromText("a.txt", source)), "</h3>")
	shown = html.UnescapeString(regexp.MustCompile(`<[^>]*>|↑1`).ReplaceAllString(shown, ""))
	if got, want := strings.Join(strings.Fields(shown), " "), strings.Join(strings.Fields(source), " "); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSummaryPageShowsExcerptsOfALargeSource(t *testing.T) {
	filler := fillerText(12000)
	page := summaryPage(t, document.FromText("/home/ann/unused.txt", fillerText(3)),
		document.FromText("/home/ann/big.txt", filler+"One was chosen here. The gulls watched it go. Two were chosen here. "+filler+"The last was chosen too."))
	for part, want := range map[string]int{"<mark id": 3, "[…]": 2, "The gulls watched": 1, "<article": 1, "</article": 1, "unused.txt": 0, "/home": 0} {
		if got := strings.Count(page, part); got != want {
			t.Errorf("%q occurs %d times, want %d", part, got, want)
		}
	}
	if len(page) > 30_000 {
		t.Errorf("the page has %d bytes", len(page))
	}
}

// browserProbe shows the page in a light and a dark frame of a phone's size, and reports on it.
const browserProbe = `<!DOCTYPE html>
<iframe src="/page" style="width: 360px; height: 640px; color-scheme: light"></iframe>
<iframe src="/page" style="width: 360px; height: 640px; color-scheme: dark"></iframe>
<pre id="findings"></pre>
<script>
const brightness = colour => colour.match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + +part, 0) / 3;
onload = async () => {
  const found = [];
  for (const frame of [frames[0], frames[1]]) {
    const page = frame.document, body = frame.getComputedStyle(page.body);
    const follow = async link => {
      await new Promise(done => { frame.onhashchange = done; link.click(); });
      const target = page.querySelector(":target"), top = target.getBoundingClientRect().top;
      return top >= 0 && top < 640 ? target : null;
    };
    found.push(brightness(body.backgroundColor) > brightness(body.color) ? "light" : "dark");
    found.push("overflow=" + (page.documentElement.scrollWidth > 360), "injected=" + page.querySelectorAll("script, img").length);
    found.push("shades=" + new Set([...page.querySelectorAll("article span[title]")].map(s => frame.getComputedStyle(s).backgroundColor)).size);
    for (const link of page.querySelectorAll(".summary a")) {
      const mark = await follow(link);
      found.push("linked=" + (mark?.innerText === link.firstChild.innerText && await follow(mark.nextSibling) === link.parentNode));
    }
  }
  findings.textContent = found.join(" ");
};
</script>`

func TestSummaryPageInChromium(t *testing.T) {
	page := summaryPage(t,
		document.FromText(`"><img src=/stray>.txt`, fillerText(60)+`The chosen tag is <script src="/stray"></script> in this line. `+fillerText(30)),
		document.FromText("b.txt", "A long word was chosen, "+strings.Repeat("wide", 30)+", for the test.\n\n"+fillerText(30)))
	const each = "overflow=false injected=0 shades=4 linked=true linked=true"
	if got, want := probeSummaryPage(t, browserProbe, page), "light "+each+" dark "+each; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// probeSummaryPage opens a probe in Chromium, and returns its findings about the page.
func probeSummaryPage(t *testing.T, probe, page string) string {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium, and no -short")
	}
	var strays atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stray" {
			strays.Add(1)
		}
		fmt.Fprint(w, map[string]string{"/": probe, "/page": page}[r.URL.Path])
	}))
	defer server.Close()

	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + t.TempDir(), "--virtual-time-budget=10000", "--dump-dom", server.URL,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	_, got, _ := strings.Cut(string(dom), `<pre id="findings">`)
	got, _, _ = strings.Cut(got, "</pre>")
	if strays.Load() > 0 {
		t.Errorf("%d stray requests", strays.Load())
	}
	return got
}

func TestSummaryPageHoldsNothingElseUnlessAsked(t *testing.T) {
	summary := chosenIn(
		document.FromText("/home/ann/notes/a.txt", "The salary is secret.\n\nThe chosen ferry sails at noon."),
		document.FromText("/home/ann/notes/private.txt", "The password is secret too."))
	page := pageOf(t, SummaryPage{Sections: []SummarySection{{Summary: summary}}})
	for part, want := range map[string]int{"sails at noon": 1, "a.txt, line 3": 1, "secret": 0, "private": 0, "/home": 0, "href": 0} {
		if got := strings.Count(page, part); got != want {
			t.Errorf("%q occurs %d times, want %d", part, got, want)
		}
	}
}
