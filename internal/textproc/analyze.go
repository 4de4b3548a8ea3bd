package textproc

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
)

// Splitter names a way to find sentences. The zero value means Rules.
type Splitter string

// The splitters.
const (
	Rules Splitter = "rules" // punctuation, abbreviations and layout
	Punkt Splitter = "punkt" // the English Punkt model of prose/v2
	Lines Splitter = "lines" // each line is one sentence
)

// Options steer Analyze. The zero value detects the language and splits by Rules.
type Options struct {
	Language string
	Splitter Splitter
}

// The least text that is worth a core of its own. While the word cache is empty
// every word costs more, so less text is enough.
const (
	coldShardBytes = 6 << 10
	warmShardBytes = 128 << 10
)

// Analyze finds the sentences and terms of a cluster, in time and memory linear
// in its size. The result does not depend on the number of cores.
func Analyze(docs []*document.Document, opts Options) *Text {
	t, _ := analyzeCluster(context.Background(), docs, opts) // only the end of its context is an error
	return t
}

// AnalyzeContext is Analyze for input of any size. It refuses what CheckSize
// refuses, and stops soon after ctx ends.
func AnalyzeContext(ctx context.Context, docs []*document.Document, opts Options) (*Text, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := CheckSize(docs, opts); err != nil {
		return nil, err
	}
	return analyzeCluster(ctx, docs, opts)
}

func analyzeCluster(ctx context.Context, docs []*document.Document, opts Options) (*Text, error) {
	detects := opts.Language == ""
	if detects {
		opts.Language = DetectLanguage(docs)
	}
	t, err := analyze(ctx, docs, opts, nil, runtime.GOMAXPROCS(0))
	if err != nil {
		return nil, err
	}
	if detects {
		t.markForeignStopWords()
	}
	if languageOf(t.Language).words().infersStops {
		t.inferStopWords()
	}
	return t, nil
}

// Also analyses more documents with the language, splitter and term ids of t.
// The result's Vocabulary extends that of t, which is left as it is.
func (t *Text) Also(docs []*document.Document) *Text {
	more, _ := analyze(context.Background(), docs, Options{t.Language, t.splitter}, t.Vocabulary.Terms, runtime.GOMAXPROCS(0))
	return more
}

// analyze gives each core a shard, a run of consecutive spans with a vocabulary
// of its own. Merging them in order numbers the terms as one pass would.
func analyze(ctx context.Context, docs []*document.Document, opts Options, known []Term, cores int) (*Text, error) {
	lang := languageOf(opts.Language)
	src := &source{docs: docs, splitter: cmp.Or(opts.Splitter, Rules), lexicon: lang.words()}
	if src.splitter == Punkt {
		src.punktEnds = punktEnds(docs)
	}
	src.abbreviations = make([]map[string]bool, len(docs))
	if src.splitter == Rules {
		for i, doc := range docs {
			src.abbreviations[i] = src.lexicon.findAbbreviations(doc.Text)
		}
	}
	spans, size := src.spans()
	least := coldShardBytes
	if lang.cache.used.Swap(true) {
		least = warmShardBytes
	}
	runs := divide(spans, size, max(1, min(cores, size/least)))
	shards := make([]*shard, len(runs))
	parallel.For(len(runs), func(i int) {
		share := size / len(runs)
		if i == 0 {
			shards[i] = newShard(src, newTermTable(lang, known, share, size), size) // the others are appended to it
		} else {
			shards[i] = newShard(src, newTermTable(lang, nil, share, share), share)
		}
		for _, span := range runs[i] {
			if ctx.Err() != nil {
				return
			}
			shards[i].addSpan(span)
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	all := merge(shards)
	t := &Text{
		Documents: docs, Language: opts.Language, Sentences: all.sentences, Tokens: all.tokens,
		Vocabulary: &Vocabulary{Terms: all.terms.list}, splitter: opts.Splitter,
	}
	t.groupUnits(src.lexicon)
	t.linkContext()
	t.countPositions(src.lexicon)
	return t, nil
}

// merge appends the other shards to the first and renumbers their terms.
func merge(shards []*shard) *shard {
	all := shards[0]
	for n, s := range shards[1:] {
		ids := all.terms.absorb(s.terms.list, n+2 == len(shards))
		tokens, sentences := len(all.tokens), len(all.sentences)
		all.tokens = slices.Grow(all.tokens, len(s.tokens))[:tokens+len(s.tokens)]
		all.sentences = slices.Grow(all.sentences, len(s.sentences))[:sentences+len(s.sentences)]
		parallel.Chunks(len(s.sentences), 2048, func(from, to int) {
			first, end := int(s.sentences[from].FirstToken), int(s.sentences[to-1].EndToken)
			renumbered := all.tokens[tokens+first : tokens+end]
			for i, token := range s.tokens[first:end] {
				renumbered[i] = token&^termMask | ids[token.Term()]
			}
			for i, sentence := range s.sentences[from:to] {
				sentence.FirstToken += int32(tokens)
				sentence.EndToken += int32(tokens)
				all.sentences[sentences+from+i] = sentence
			}
		})
	}
	return all
}
