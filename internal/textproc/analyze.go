package textproc

import (
	"cmp"
	"context"
	"runtime"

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
	least, usesCache := coldShardBytes, lang.cache.used.Swap(true)
	if usesCache {
		least = warmShardBytes
	}
	runs := divide(spans, size, max(1, min(cores, size/least)))
	shards := make([]*shard, len(runs))
	tokenRoom, sentenceRoom := src.roomFor(runs)
	tokens, sentences := newArena[Token](tokenRoom), newArena[Sentence](sentenceRoom)
	parallel.For(len(runs), func(i int) {
		share := size / len(runs)
		if i == 0 {
			shards[i] = newShard(src, newTermTable(lang, known, share, size)) // the others' terms are added to it
		} else {
			shards[i] = newShard(src, newTermTable(lang, nil, share, share))
		}
		shards[i].terms.usesCache = usesCache
		shards[i].tokens, shards[i].sentences = tokens.parts[i], sentences.parts[i]
		for _, span := range runs[i] {
			if ctx.Err() != nil {
				return
			}
			shards[i].addSpan(span)
		}
		tokens.parts[i], sentences.parts[i] = shards[i].tokens, shards[i].sentences
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	renumber(shards)
	t := &Text{
		Documents: docs, Language: opts.Language, Sentences: sentences.join(), Tokens: tokens.join(),
		Vocabulary: &Vocabulary{Terms: shards[0].terms.list}, splitter: opts.Splitter,
	}
	t.groupUnits(src.lexicon)
	t.linkContext()
	t.markBoilerplate(src.lexicon)
	t.countPositions(src.lexicon)
	return t, nil
}

// renumber makes the later shards count their terms and tokens on from the first.
func renumber(shards []*shard) {
	tokensBefore := int32(0)
	for n, s := range shards[1:] {
		ids := shards[0].terms.absorb(s.terms.list, n+2 == len(shards))
		tokensBefore += int32(len(shards[n].tokens))
		parallel.Chunks(len(s.sentences), 2048, func(from, to int) {
			for i := from; i < to; i++ {
				sentence := &s.sentences[i]
				tokens := s.tokens[sentence.FirstToken:sentence.EndToken]
				for j, token := range tokens {
					tokens[j] = token&^termMask | ids[token.Term()]
				}
				sentence.FirstToken += tokensBefore
				sentence.EndToken += tokensBefore
			}
		})
	}
}
