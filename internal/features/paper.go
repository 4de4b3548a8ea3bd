package features

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

// Paper is the recipe of Kulesza and Taskar (2011), with what it takes from the
// training corpus.
type Paper struct {
	LengthEdges     []float64   `json:"length_edges"`
	SimilarityEdges []float64   `json:"similarity_edges"`
	LexRankEdges    []float64   `json:"lexrank_edges"`
	Frequencies     Frequencies `json:"idf"`
}

// Frequencies counts the documents of a corpus that hold each stem. A stem that
// is not listed counts as found in one.
type Frequencies struct {
	Documents int            `json:"documents"`
	Holders   map[string]int `json:"holders"`
}

// CountFrequencies takes each article or record of the texts as a document. It
// lists only the stems that shared allows.
func CountFrequencies(texts []*textproc.Text, shared func(stem string) bool) Frequencies {
	f := Frequencies{Holders: map[string]int{}}
	for _, text := range texts {
		f.Documents += text.Units
		holders, lastUnit := make([]int, len(text.Vocabulary.Terms)), make([]int32, len(text.Vocabulary.Terms))
		for i, sentence := range text.Sentences {
			for _, token := range text.TokensOf(i) {
				if term := token.Term(); lastUnit[term] != sentence.Unit+1 {
					holders[term], lastUnit[term] = holders[term]+1, sentence.Unit+1
				}
			}
		}
		for id, term := range text.Vocabulary.Terms {
			f.Holders[term.Stem] += holders[id]
		}
	}
	for stem, holders := range f.Holders {
		if holders <= 1 || !shared(stem) {
			delete(f.Holders, stem)
		}
	}
	return f
}

// IDF returns the weight of each term.
func (f *Frequencies) IDF(vocabulary *textproc.Vocabulary) []float64 {
	idf := make([]float64, len(vocabulary.Terms))
	for id, term := range vocabulary.Terms {
		idf[id] = tfidf.Weight(max(1, f.Holders[term.Stem]), f.Documents)
	}
	return idf
}

const (
	corpusBins = 5
	// paperGround is above the size of a DUC cluster, so that those stay whole.
	paperGround = 1000
)

// paperMeasures are the raw values behind the paper's features, one per sentence.
type paperMeasures struct{ length, similarity, lexRank []float64 }

func measure(c *Cluster, sentences []int32) paperMeasures {
	var m paperMeasures
	lexRank := LexRank(c.Vectors())
	for _, sentence := range sentences {
		m.length = append(m.length, float64(c.Text.Sentences[sentence].Size.Chars))
		m.similarity = append(m.similarity, c.Centrality[sentence])
		m.lexRank = append(m.lexRank, lexRank[sentence])
	}
	return m
}

// FitEdges sets the corpus-wide bins so that each holds as many of the choices.
func (p *Paper) FitEdges(clusters int, cluster func(i int) (*Cluster, Choices)) {
	measures := make([]paperMeasures, clusters)
	parallel.For(clusters, func(i int) {
		c, choices := cluster(i)
		measures[i] = measure(c, choices.Sentences)
	})
	var all paperMeasures
	for _, m := range measures {
		all = paperMeasures{append(all.length, m.length...), append(all.similarity, m.similarity...), append(all.lexRank, m.lexRank...)}
	}
	p.LengthEdges, p.SimilarityEdges, p.LexRankEdges = edges(all.length, corpusBins), edges(all.similarity, corpusBins), edges(all.lexRank, corpusBins)
}

func edges(values []float64, bins int) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	cuts := make([]float64, bins-1)
	for k := range cuts {
		cuts[k] = stat.Quantile(float64(k+1)/float64(bins), stat.Empirical, sorted, nil)
	}
	return cuts
}

// paperSentence is what the paper's features are made of.
type paperSentence struct {
	length, similarity, lexRank float64
	similarityBin, lexRankBin   int // within the cluster
	position, pronouns          int
}

const similarityBins, lexRankBins, positions = 10, 5, 6

func (p *Paper) describe(r *row, s paperSentence) {
	r.put("constant", 1)
	r.oneOf("length_bin", corpusBins, sort.SearchFloat64s(p.LengthEdges, s.length))
	r.oneOf("position", positions-1, s.position)
	r.flag("position_later", s.position >= positions-1)
	r.put("similarity", s.similarity)
	r.oneOf("similarity_corpus_bin", corpusBins, sort.SearchFloat64s(p.SimilarityEdges, s.similarity))
	r.oneOf("similarity_cluster_bin", similarityBins, s.similarityBin)
	r.put("lexrank", s.lexRank)
	r.oneOf("lexrank_corpus_bin", corpusBins, sort.SearchFloat64s(p.LexRankEdges, s.lexRank))
	r.oneOf("lexrank_cluster_bin", lexRankBins, s.lexRankBin)
	r.put("pronouns", float64(s.pronouns))
}

// Names implements Recipe.
func (p *Paper) Names() []string { return namesOf(func(r *row) { p.describe(r, paperSentence{}) }) }

// Background implements Recipe.
func (p *Paper) Background() *Frequencies { return &p.Frequencies }

// Cluster implements Recipe.
func (p *Paper) Cluster(text *textproc.Text, muted []bool) *Cluster {
	return NewCluster(text, muted, p.Background()).With(nil)
}

// Describe implements Recipe.
func (p *Paper) Describe(in Input, choices Choices) Ground {
	c := in.Cluster
	sentences := choices.narrow(paperGround, func(index int) float64 { return c.ScreenScore(choices.Sentences[index], in.Words) }).withNeeds()
	m := measure(c, sentences)
	similarityEdges, lexRankEdges := edges(m.similarity, similarityBins), edges(m.lexRank, lexRankBins)
	return Ground{Sentences: sentences, Gist: m.similarity, Features: table(len(sentences), len(p.Names()), func(r *row, i int) {
		p.describe(r, paperSentence{
			length: m.length[i], similarity: m.similarity[i], lexRank: m.lexRank[i],
			similarityBin: sort.SearchFloat64s(similarityEdges, m.similarity[i]),
			lexRankBin:    sort.SearchFloat64s(lexRankEdges, m.lexRank[i]),
			position:      int(c.Text.Sentences[sentences[i]].Position),
			pronouns:      c.countClass(int(sentences[i]), textproc.Pronoun),
		})
	})}
}

func (c *Cluster) countClass(sentence int, class textproc.Class) int {
	count := 0
	for _, token := range c.Text.TokensOf(sentence) {
		if c.Text.Vocabulary.Terms[token.Term()].Class.Has(class) {
			count++
		}
	}
	return count
}

// Check reports what is wrong with a recipe that was read from a file.
func (p *Paper) Check() error {
	for _, cuts := range [][]float64{p.LengthEdges, p.SimilarityEdges, p.LexRankEdges} {
		if len(cuts) != corpusBins-1 || !slices.IsSorted(cuts) {
			return fmt.Errorf("each list of bin edges needs %d rising numbers", corpusBins-1)
		}
	}
	for stem, holders := range p.Frequencies.Holders {
		if holders > p.Frequencies.Documents {
			return fmt.Errorf("%q is in more documents than there are", stem)
		}
	}
	if p.Frequencies.Documents < 1 {
		return errors.New("its idf comes from no documents")
	}
	return nil
}
