package rerank

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/rerank/simulated"
)

func orderAfter(feed, shown string) ([]int, error) {
	seen, err := ReadSeen(inputOf("seen", strings.NewReader(shown)))
	if err != nil {
		return nil, err
	}
	f, _, err := ReadFeed(inputOf("feed", strings.NewReader(feed)), seen)
	if err != nil {
		return nil, err
	}
	return f.Order(defaults)
}

const feedWithACopy = `{"id": "a", "score": 4, "vector": [1, 0, 0]}
{"id": 7, "score": 3, "vector": [1, 0.05, 0]}
{"id": "c", "score": 2, "vector": [0, 1, 0]}
{"id": "d", "score": 1, "vector": [0, 0, 1]}`

func TestSeenItemsLeaveAndTheirCopiesSink(t *testing.T) {
	for shown, want := range map[string][]int{
		"":                                  {0, 2, 3, 1},
		"a":                                 {2, 3, 1},
		`"a"` + "\nunknown":                 {2, 3, 1},
		`{"id": "7"}`:                       {2, 3, 0},
		`{"vector": [1.0, 0, 0]}`:           {2, 3, 1},
		`{"id": "z", "vector": [1, 0, 0]}`:  {2, 3, 0, 1},
		"a\n7\nc\nd":                        {},
		"c\n" + strings.Repeat("d\n", 2000): {0, 1},
		"a\n" + strings.Repeat("d\n", 100):  {2, 1},
	} {
		got, err := orderAfter(feedWithACopy, shown)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("after %.40q: got %v, %v; want %v", shown, got, err, want)
		}
	}
}

func TestSeenListsThatCannotApplyAreRefused(t *testing.T) {
	for shown, want := range map[string]string{
		"a\n" + `{"score": 1}`: `seen: line 2: a seen item needs an "id"`,
		"id,title":             "seen: line 1: not a JSON object",
		`{"vector": [1]}`:      `"vector" of 1 numbers`,
		`{"tags": ["x"]}`:      `seen item 1 has no "vector"`,
	} {
		_, err := orderAfter(feedWithACopy, shown)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", shown, err, want)
		}
	}
	if _, err := orderAfter(`{"score": 1, "text": "a storm"}`, "a"); err == nil {
		t.Error("an id is accepted for a feed without ids")
	}
}

func TestNoveltyIsARatioOfDeterminants(t *testing.T) {
	feed := feedOf(t, simulated.New("vector", 4, 1).Feed(12))
	feed.seen, feed.unseen = feed.unseen[:5], feed.unseen[5:]
	k := defaultKernel(feed, 0.8)
	det := func(items ...int) float64 {
		p, minor := pool{items: items, similarity: k.similarity}, mat.NewDense(len(items), len(items), nil)
		minor.Apply(func(i, j int, _ float64) float64 { return p.At(i, j) }, minor)
		return mat.Det(minor)
	}
	logs := feed.logNovelty(k.similarity, 3)
	for _, i := range feed.unseen {
		want := min(det(2, 3, 4, i)/det(2, 3, 4), det(0, 1, i)/det(0, 1))
		if math.Abs(math.Exp(logs[i])-want) > 1e-9 {
			t.Errorf("item %d: got %g, want %g", i, math.Exp(logs[i]), want)
		}
	}
}
