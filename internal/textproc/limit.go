package textproc

import "dppsum/internal/document"

// MaxSentences is the most sentences in one input. A gigabyte of news has about eight million.
const MaxSentences = document.MaxRecords

// ErrTooManySentences is the error for an input past MaxSentences.
var ErrTooManySentences = document.ErrTooManyRecords

// CheckSize returns ErrTooManySentences if Analyze would find more than
// MaxSentences, as estimated from a sample. It takes no time below 20 MB.
func CheckSize(docs []*document.Document, opts Options) error {
	if estimateSentences(docs, opts, MaxSentences) > MaxSentences {
		return ErrTooManySentences
	}
	return nil
}

// estimateSentences may return 0 for an input that is too small to have limit sentences.
func estimateSentences(docs []*document.Document, opts Options, limit int) int {
	const shortestSentence, sampleSize = 2, 1 << 20 // bytes
	size, blocks := 0, 0
	for _, doc := range docs {
		size, blocks = size+len(doc.Text), blocks+len(doc.Blocks)
	}
	if size <= shortestSentence*limit {
		return 0
	}
	if blocks > limit {
		return blocks
	}
	if opts.Splitter != Lines { // Punkt finds about as many, but reads everything first
		opts.Splitter = Rules
	}
	lang := languageOf(DetectLanguage(docs))
	src := &source{docs: docs, splitter: opts.Splitter, lexicon: lang.words(), abbreviations: make([]map[string]bool, len(docs))}
	spans, size := src.spans()
	sample := newShard(src, newTermTable(lang, nil, 0, 0))
	sampled := 0
	for i := 0; i < len(spans); i += size/sampleSize + 1 {
		sample.addSpan(spans[i])
		sampled += int(spans[i].end - spans[i].start)
	}
	return int(float64(len(sample.sentences)) * float64(size) / float64(max(sampled, 1)))
}
