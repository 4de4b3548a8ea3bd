package textproc

import (
	"strings"

	"github.com/jdkato/prose/v2"

	"dppsum/internal/document"
)

// punktEnds returns for each document the offsets at which Punkt ends a sentence.
// prose loads its model on every call, so the documents go in as one text.
func punktEnds(docs []*document.Document) [][]int32 {
	const gap = "\n\n"
	texts := make([]string, len(docs))
	for i, doc := range docs {
		texts[i] = doc.Text
	}
	all := strings.Join(texts, gap)
	ends := make([][]int32, len(docs))
	// The error comes from the stages that are turned off here.
	parsed, _ := prose.NewDocument(all, prose.WithTokenization(false), prose.WithTagging(false), prose.WithExtraction(false))
	doc, docStart, end := 0, 0, 0
	for _, sentence := range parsed.Sentences() {
		// prose gives no offsets, but its sentences are the text's own bytes, in order.
		skipped := strings.Index(all[end:], sentence.Text)
		if skipped < 0 || sentence.Text == "" {
			continue
		}
		end += skipped + len(sentence.Text)
		for end > docStart+len(texts[doc]) {
			doc, docStart = doc+1, docStart+len(texts[doc])+len(gap)
		}
		ends[doc] = append(ends[doc], int32(end-docStart))
	}
	return ends
}
