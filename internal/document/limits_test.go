package document

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

// endingContext ends after it has been asked a number of times, and counts the questions that follow.
type endingContext struct {
	context.Context
	left atomic.Int64
}

func (c *endingContext) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// Every reader asks often whether to go on, and asks few more times once it is told to stop.
// The bubble of synctest fails the test if a goroutine outlives it.
func TestReadersStop(t *testing.T) {
	const copies, allowed = 20000, 5
	many := func(text string) string { return strings.Repeat(text, copies) }
	for name, data := range map[string]string{
		"a.html": many("<p>It sailed at noon.</p>"),
		"a.md":   many("It *sailed* at noon.\n\n"),
		"b.md":   many("[a]("),
		"a.rst":  many("It sailed at noon.\n\n"),
		"a.rss":  "<rss>" + many("<item><title>It sailed.</title></item>") + "</rss>",
		"a.sgml": "<DOC><TEXT>" + many("<P>It sailed.</P>"),
		"a.docx": docxOf(many(wordParagraph("", wordRun("", "It sailed.")))),
		"a.odt":  odtOf(many("<text:p>It sailed.</text:p>")),
		"a.pptx": pptxOf(shapeOf("", many(slideText("It sailed.")))),
		"a.epub": epubOf(many("<p>It sailed at noon.</p>")),
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx := &endingContext{Context: t.Context()}
			ctx.left.Store(allowed)
			in := input{ctx: ctx, name: name, data: []byte(data)}
			if err := in.prepare(); err != nil {
				t.Fatal(err)
			}
			d, err := rowOf(in.Format).read(in)
			late := -ctx.left.Load()
			if late <= 0 || late > int64(20+8*runtime.GOMAXPROCS(0)) || err == nil && len(d.Blocks) > allowed {
				t.Errorf("%s: asked %d times after the end, and gave the error %v", name, late, err)
			}
			synctest.Wait()
			if -ctx.left.Load() != late {
				t.Errorf("%s: work went on after the reader had returned", name)
			}
		})
	}
}

func TestTimeLimitAndCancellation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		endless := func(in input) (*Document, error) {
			<-in.ctx.Done()
			return &Document{}, nil
		}
		if _, err := readWithin(time.Minute, endless, input{ctx: t.Context()}); !errors.Is(err, ErrTimeLimit) {
			t.Errorf("past the limit, got %v", err)
		}
	})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, "a.html", []byte(sampleHTML), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, got %v", err)
	}
}

func TestEmptyInputIsNoted(t *testing.T) {
	for _, name := range []string{"a.txt", "a.md", "a.html", "a.rst", "a.rss", "a.sgml"} {
		wantNotes(t, mustRead(t, name, byteOrderMark+"\r\n", Options{}), "empty file")
	}
	wantNotes(t, mustRead(t, "a.html", "<script>draw()</script>", Options{}), "no text found")
}

// Pieces of the samples are joined at random, which reaches deeper than changing their bytes.
func TestSplicedMarkupNeverPanics(t *testing.T) {
	asItIs := func(text string) string { return text }
	for _, c := range []struct {
		name, samples string
		pack          func(string) string
	}{
		{"a.md", sampleMarkdown + sampleDialects + sampleMDX + sampleMathML, asItIs},
		{"a.mdx", sampleDialects + sampleMDX, asItIs},
		{"a.html", sampleHidden + sampleStyles() + sampleMathML + sampleChapter + "<table><tr><th>a<td>b<ul><li>c [1].</table><pre>d</pre><h2>References</h2>", asItIs},
		{"a.rst", sampleRST + sampleRSTTables, asItIs},
		{"a.rss", sampleRSS + sampleAtom, func(text string) string { return "<?xml encoding='latin1'?><rss><item>" + text }},
		{"a.docx", sampleDOCX + sampleOMML + sampleWordTable + sampleColoredDOCX, docxOf},
		{"a.odt", sampleODT + sampleColoredODT, odtOf},
		{"a.pptx", sampleSlide + sampleColoredSlide, func(slide string) string { return themedPPTX(slide, slide) }},
		{"a.epub", sampleChapter + sampleMathML, func(page string) string { return epubOf(page) }},
	} {
		t.Run(c.name, rapid.MakeCheck(func(r *rapid.T) {
			var text string
			for range rapid.IntRange(1, 12).Draw(r, "pieces") {
				random := rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0))
				start := random.IntN(len(c.samples))
				text += c.samples[start:min(len(c.samples), start+1<<random.IntN(10))]
			}
			d, err := read(input{ctx: t.Context(), name: c.name, data: []byte(c.pack(strings.ToValidUTF8(text, "")))})
			if err == nil {
				checkPromises(t, d)
			} else if strings.Contains(err.Error(), "runtime error") {
				r.Fatalf("%q: %v", text, err)
			}
		}))
	}
}
