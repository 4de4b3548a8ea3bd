// Package rouge scores summaries against references as ROUGE-1.5.5 does with
// "-n 2 -m -2 4 -u -f A -p 0.5", habits included, so that its figures can stand
// beside published ones. With Options.Best and the NLTK stemmer, the scores are
// those of Google's rouge-score. A line of a text is taken as a sentence.
package rouge

import "strconv"

// Options say how texts become tokens. The zero value is English, uncut.
type Options struct {
	// Irregular forms are looked up before stemming; without them recall is a little lower.
	Irregular Irregular
	// AllLetters takes unstemmed runs of letters, marks and digits of any script,
	// and single characters where words are not spaced, in place of stemmed ASCII.
	AllLetters bool
	// CutWords or CutBytes, when positive, cuts summaries and references alike.
	CutWords, CutBytes int
	// Best scores each metric against the reference that gives it the highest F,
	// where the default pools the counts of all references.
	Best    bool
	Stemmer Stemmer
}

// Stemmer says how English words are stemmed. The zero value means Perl.
type Stemmer string

// The stemmers. The first two are variants of Porter's.
const (
	Perl      Stemmer = "rouge-1.5.5"
	NLTK      Stemmer = "rouge-score"
	NoStemmer Stemmer = "none"
)

// Metric is a kind of ROUGE.
type Metric int

// The metrics.
const (
	R1   Metric = iota // unigrams
	R2                 // bigrams
	L                  // the longest common subsequence of the whole texts
	Lsum               // longest common subsequences line by line, which ROUGE-1.5.5 calls ROUGE-L
	SU4                // unigrams, and pairs with up to four tokens between
	// Metrics is their number.
	Metrics
)

func (m Metric) String() string {
	return [...]string{"ROUGE-1", "ROUGE-2", "ROUGE-L", "ROUGE-Lsum", "ROUGE-SU4"}[m]
}

// Score is one metric of one summary, from 0 to 1.
type Score struct {
	Recall    float64 `json:"recall"`
	Precision float64 `json:"precision"`
	F         float64 `json:"f1"`
}

// Scores holds a Score for each Metric.
type Scores [Metrics]Score

// Scorer holds one cluster's references, prepared for scoring many summaries.
// It caches stems, so it is not safe for concurrent use.
type Scorer struct {
	options      Options
	words, stems map[string]Token
	references   []cutText
	counter      gramCounter
	aligner      aligner
}

// NewScorer prepares references.
func NewScorer(references []string, options Options) *Scorer {
	const usualWords = 384 // distinct ones, in a few references and summaries
	s := &Scorer{options: options, words: make(map[string]Token, usualWords), stems: make(map[string]Token, usualWords)}
	for _, reference := range references {
		s.references = append(s.references, s.read(reference))
	}
	return s
}

// Score cuts a summary and returns all its metrics.
func (s *Scorer) Score(summary string) Scores {
	p := s.read(summary)
	// SU4 goes first, since the others fit in its scratch memory.
	return Scores{
		SU4: s.combine(s.overlap(SU4, p.tokens)), R1: s.combine(s.overlap(R1, p.tokens)), R2: s.combine(s.overlap(R2, p.tokens)),
		L: s.combine(s.subsequence(p)), Lsum: s.combine(s.lineSubsequences(p)),
	}
}

// matches counts what a summary has in common with one reference.
type matches struct{ hits, inReference, inSummary int }

func (s *Scorer) combine(all []matches) Score {
	var total matches
	for i, m := range all {
		// F is twice the hits over the sum of the two lengths.
		better := m.hits*(total.inReference+total.inSummary) > total.hits*(m.inReference+m.inSummary)
		switch {
		case !s.options.Best:
			total = matches{total.hits + m.hits, total.inReference + m.inReference, total.inSummary + m.inSummary}
		case i == 0, better, total.hits == 0:
			total = m
		}
	}
	return newScore(total.hits, total.inReference, total.inSummary)
}

func newScore(hits, inReferences, inSummary int) Score {
	if hits == 0 {
		return Score{}
	}
	recall := round(float64(hits) / float64(inReferences))
	precision := round(float64(hits) / float64(inSummary))
	if recall+precision == 0 {
		return Score{}
	}
	return Score{recall, precision, round(precision * recall / (0.5*precision + 0.5*recall))}
}

// round keeps five decimals, breaking ties as printf does.
func round(x float64) float64 {
	var digits [24]byte
	rounded, _ := strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], x, 'f', 5, 64)), 64)
	return rounded
}
