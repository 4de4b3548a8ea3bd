package textproc

import (
	"strings"
	"unicode/utf8"

	"dppsum/internal/document"
)

// A block is cut about every spanBytes, so that cores can share one endless
// paragraph. The cut is at the best place in the next cutWindow bytes.
const (
	spanBytes = 16 << 10
	cutWindow = 2 << 10
)

// source is the input of one analysis, which all shards read.
type source struct {
	docs      []*document.Document
	splitter  Splitter
	lexicon   *lexicon
	punktEnds [][]int32 // for each document, where Punkt ends a sentence

	abbreviations []map[string]bool // for each document, those that its own text shows
}

// span is a few short blocks, one block, or a part of a long one.
type span struct {
	doc, block, blocks, start, end int32
}

// shortSpan is the size in bytes up to which blocks share a span.
const shortSpan = 1 << 10

// spans lists the spans of all documents and adds up their bytes.
func (src *source) spans() (spans []span, size int) {
	most := 0
	for _, doc := range src.docs {
		most += min(len(doc.Blocks), 2*len(doc.Text)/shortSpan+1) + len(doc.Text)/spanBytes
	}
	spans = make([]span, 0, most)
	for d, doc := range src.docs {
		for b, block := range doc.Blocks {
			last := len(spans) - 1
			if last >= 0 && spans[last].doc == int32(d) && spans[last].block+spans[last].blocks == int32(b) && block.End-spans[last].start <= shortSpan {
				size += int(block.End - spans[last].end)
				spans[last].blocks++
				spans[last].end = block.End
				continue
			}
			size += int(block.End - block.Start)
			for start := block.Start; start < block.End; {
				end := block.End
				if end-start > spanBytes+2*cutWindow {
					end = int32(src.cutAfter(d, doc.Text[:end], int(start)+spanBytes))
				}
				spans = append(spans, span{int32(d), int32(b), 1, start, end})
				start = end
			}
		}
	}
	return spans, size
}

// cutAfter finds a place soon after from that no sentence is likely to cross.
func (src *source) cutAfter(doc int, text string, from int) int {
	if src.splitter == Lines {
		return lineEnd(text, from)
	}
	// A window that is mostly white space may lie inside one short sentence.
	for isMostlySpace(text[from : from+cutWindow]) {
		from += cutWindow
		if from+2*cutWindow > len(text) {
			return len(text)
		}
	}
	limit := runeStart(text, from+cutWindow)
	i := strings.IndexByte(text[from:limit], ' ')
	if i >= 0 {
		from += i + 1
	}
	from = runeStart(text, from)
	cutter := src.sentenceCutter(doc, text[:limit], from)
	first, _ := cutter.next(from)
	_, second := cutter.next(first)
	if second < limit { // the first may have begun in the middle of an abbreviation
		return second
	}
	end := lineEnd(text[:limit], from)
	if end < limit {
		return end
	}
	return from
}

func isMostlySpace(text string) bool {
	return 4*(strings.Count(text, " ")+strings.Count(text, "\t")) > 3*len(text)
}

// divide splits spans of size bytes in all into n runs of about equal size.
func divide(spans []span, size, n int) [][]span {
	runs := make([][]span, 0, n)
	first, taken := 0, 0
	for i, s := range spans {
		if len(runs) < n-1 && taken >= size/n*(len(runs)+1) {
			runs, first = append(runs, spans[first:i]), i
		}
		taken += int(s.end - s.start)
	}
	return append(runs, spans[first:])
}

// runeStart moves i back to the first byte of its character.
func runeStart(text string, i int) int {
	for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}
