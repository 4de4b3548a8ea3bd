package rouge

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// alignByTable is the textbook dynamic programme.
func alignByTable(reference, summary []Token) (aligned []bool, length int) {
	table := make([][]int, len(reference)+1)
	table[0] = make([]int, len(summary)+1)
	for i, token := range reference {
		table[i+1] = make([]int, len(summary)+1)
		for j, other := range summary {
			table[i+1][j+1] = max(table[i][j+1], table[i+1][j])
			if token == other {
				table[i+1][j+1] = table[i][j] + 1
			}
		}
	}
	aligned = make([]bool, len(reference))
	for i, j := len(reference), len(summary); i > 0 && j > 0; {
		switch {
		case reference[i-1] == summary[j-1]:
			i, j = i-1, j-1
			aligned[i] = true
		case table[i-1][j] >= table[i][j-1]:
			i--
		default:
			j--
		}
	}
	return aligned, table[len(reference)][len(summary)]
}

func TestBitVectorsAlignAsTheTableDoes(t *testing.T) {
	const kinds = 12
	random := rand.New(rand.NewPCG(1, 1))
	draw := func() []Token {
		tokens := make([]Token, random.IntN(200))
		for i := range tokens {
			tokens[i] = Token(random.IntN(kinds))
		}
		return tokens
	}
	var a aligner
	for range 200 {
		reference, summary := draw(), draw()
		want, length := alignByTable(reference, summary)
		got := make([]bool, len(reference))
		a.prepare(reference, kinds)
		a.mark(got, summary)
		if !slices.Equal(got, want) || a.length(summary) != length {
			t.Fatalf("%v and %v", reference, summary)
		}
	}
}

// The figures are those of rouge-score 0.1.2's score_multi with use_stemmer.
func TestMatchesRougeScore(t *testing.T) {
	references := []string{"The ferries were generally delayed.\nTwo crews died using old engines.", "Engines are dying, and an agreement added delays to the ferry."}
	scores := NewScorer(references, Options{Best: true, Stemmer: NLTK}).Score("Old engines used by crews are dying.\nThe general agreed that a ferry was delayed.")
	for metric, want := range map[Metric]float64{R1: 0.69231, R2: 0.08333, L: 0.38462, Lsum: 0.38462} {
		if math.Abs(scores[metric].F-want) > 2e-5 {
			t.Errorf("%v: got %v, want %v", metric, scores[metric].F, want)
		}
	}
}

// The stems are those of NLTK's PorterStemmer.
func TestNLTKPorter(t *testing.T) {
	for pair := range strings.FieldsSeq(`dies:die died:die cried:cri dying:die skies:sky news:news innings:inning used:use using:use added:ad aged:age
		days:day happy:happi enjoy:enjoy generally:gener hopefully:hope geology:geolog agreement:agreement environmental:environment professional:profession adoption:adopt controlling:control`) {
		word, want, _ := strings.Cut(pair, ":")
		if got := nltkPorter(word); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}

func BenchmarkLongTexts(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	var texts [2]string
	for i := range 2 * 400 {
		texts[i%2] += randomText(random, 25, 600) + "\n"
	}
	for b.Loop() {
		NewScorer(texts[:1], Options{}).Score(texts[1])
	}
}
