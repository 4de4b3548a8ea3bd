package report

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

const (
	// wholeBytes is the most source text that is shown whole. A browser takes
	// seconds over more, so of a larger input only excerpts are shown.
	wholeBytes = 1 << 20
	// contextBytes is the most that an excerpt shows on each side of a pick.
	contextBytes = 1500
)

// excerpt is a stretch of one document's text.
type excerpt struct{ document, start, end int32 }

type sourceWriter struct {
	summaryWriter
	numbers map[int]int // by sentence: a pick's place in the page, from 1
	shades  []float64   // the least quality of each shade, palest first
}

// writeSources shows the documents, shaded by quality.
func (s summaryWriter) writeSources() {
	p, summary := s.page, s.Summary
	w := sourceWriter{s, map[int]int{}, shadeThresholds(slices.Collect(maps.Values(summary.Quality)))}
	for i, pick := range summary.Picks {
		w.numbers[int(pick.Sentence)] = s.earlierPicks + i + 1
	}
	p.printf(`<h2>Sources</h2>
<p class="key muted"><mark>chosen</mark> &nbsp; <b>quality: low <span class="q1"></span><span class="q2"></span><span class="q3"></span><span class="q4"></span>&nbsp;high</b></p>
`)
	excerpts, whole := chooseExcerpts(summary)
	if !whole {
		p.printf("<p class=\"muted\">The input is large, so only the text around each chosen sentence is shown.</p>\n")
	}
	const gap = "<p class=\"gap muted\" title=\"text left out\">[…]</p>\n"
	for i, e := range excerpts {
		if i == 0 || excerpts[i-1].document != e.document {
			p.printf("<article class=\"card\" lang=\"%s\">\n<h3 class=\"name\">%s</h3>\n", summary.Text.Language, passage.ShortName(summary.Text, int(e.document)))
		}
		if e.start > 0 {
			p.printf(gap)
		}
		w.excerpt(e)
		if i+1 == len(excerpts) || excerpts[i+1].document != e.document {
			if strings.TrimSpace(summary.Text.Documents[e.document].Text[e.end:]) != "" {
				p.printf(gap)
			}
			p.printf("</article>\n")
		}
	}
}

// shadeThresholds go by rank, since q has no fixed scale.
func shadeThresholds(quality []float64) []float64 {
	rated := slices.DeleteFunc(slices.Clone(quality), func(q float64) bool { return q <= 0 })
	if len(rated) == 0 {
		return nil
	}
	slices.Sort(rated)
	var thresholds []float64
	for _, percentile := range []int{35, 60, 78, 90} {
		thresholds = append(thresholds, rated[len(rated)*percentile/100])
	}
	return thresholds
}

func chooseExcerpts(summary *infer.Summary) (excerpts []excerpt, whole bool) {
	const cardBytes = 200 // what one more document weighs on the page
	size := 0
	for i, d := range summary.Text.Documents {
		excerpts = append(excerpts, excerpt{int32(i), 0, int32(len(d.Text))})
		size = size + len(d.Text) + cardBytes
	}
	if size <= wholeBytes {
		return excerpts, true
	}
	var picks []int
	for _, pick := range summary.Picks {
		picks = append(picks, int(pick.Sentence))
	}
	slices.Sort(picks)
	sentences := summary.Text.Sentences
	reach := int32(min(contextBytes, wholeBytes/(2*len(picks)+1)))
	excerpts = nil
	for _, at := range picks {
		s, first, last := sentences[at], at, at
		for first > 0 && sentences[first-1].Document == s.Document && s.Start-sentences[first-1].Start <= reach {
			first--
		}
		for last+1 < len(sentences) && sentences[last+1].Document == s.Document && sentences[last+1].End-s.End <= reach {
			last++
		}
		e := excerpt{s.Document, sentences[first].Start, sentences[last].End}
		if s.Start <= reach {
			e.start = 0
		}
		// Excerpts with no sentence between them are one.
		n := len(excerpts)
		if n > 0 && excerpts[n-1].document == e.document && excerpts[n-1].end >= sentences[max(0, first-1)].End {
			excerpts[n-1].end = e.end
		} else {
			excerpts = append(excerpts, e)
		}
	}
	return excerpts, false
}

func (w sourceWriter) excerpt(e excerpt) {
	d, sentences := w.Text.Documents[e.document], w.Text.Sentences
	next := sort.Search(len(sentences), func(i int) bool {
		return sentences[i].Document > e.document || sentences[i].Document == e.document && sentences[i].Start >= e.start
	})
	for _, block := range d.Blocks[sort.Search(len(d.Blocks), func(i int) bool { return d.Blocks[i].End > e.start }):] {
		if block.Start >= e.end {
			break
		}
		element, attributes := blockElement(block.Kind)
		w.printf(`<%s dir="auto"%s>`, element, attributes)
		if block.Speaker > 0 {
			w.printf("<b>%s:</b> ", d.Speakers[block.Speaker-1])
		}
		at, end := max(block.Start, e.start), min(block.End, e.end)
		for first := next; next < len(sentences) && sentences[next].Document == e.document && sentences[next].Start < end; next++ {
			s := &sentences[next]
			between := d.Text[min(at, s.Start):s.Start]
			lineEnd := strings.IndexByte(between, '\n')
			if lineEnd >= 0 && next > first && element != "pre" && startsLine(&sentences[next-1], s) {
				w.printf("%s<br>", between[:lineEnd])
				between = between[lineEnd:]
			}
			w.text(between)
			w.sentence(next, d.Text[s.Start:s.End])
			at = s.End
		}
		w.printf("%s</%s>\n", d.Text[min(at, end):end], element)
	}
}

// startsLine tells a line end that means something from one that only wraps.
func startsLine(before, s *textproc.Sentence) bool {
	return s.Traits.Has(textproc.OpensParagraph|textproc.ListItem) || max(before.Role, s.Role) >= textproc.Heading
}

func blockElement(kind document.Kind) (name, attributes markup) {
	switch kind {
	case document.Paragraph:
		return "p", ""
	case document.Item:
		return "p", ` class="item"`
	case document.Record:
		return "p", ` class="record"`
	case document.Heading:
		return "p", ` class="heading"`
	case document.Code:
		return "pre", ""
	default:
		return "p", ` class="aside"`
	}
}

func (w sourceWriter) sentence(i int, text string) {
	shade := sort.Search(len(w.shades), func(k int) bool { return w.shades[k] > w.Quality[int32(i)] })
	number := w.numbers[i]
	switch {
	case number > 0:
		w.printf(`<mark id="source%d" title="quality %.3g">%s</mark><a class="back" href="#pick%[1]d" title="back to the summary">↑%[1]d</a>`,
			number, w.Quality[int32(i)], text)
	case shade > 0:
		w.printf(`<span class="q%d" title="quality %.3g">%s</span>`, shade, w.Quality[int32(i)], text)
	case w.Text.Sentences[i].Role == textproc.Heading:
		w.printf(`<span class="heading">%s</span>`, text)
	default:
		w.text(text)
	}
}
