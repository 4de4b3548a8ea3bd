package rerank

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"dppsum/internal/rerank/simulated"
)

func jsonLines[T any](t testing.TB, values []T) *bytes.Buffer {
	var b bytes.Buffer
	for _, value := range values {
		if err := json.MarshalWrite(&b, value); err != nil {
			t.Fatal(err)
		}
		b.WriteByte('\n')
	}
	return &b
}

func inputOf(name string, r io.Reader) Input { return Input{Reader: r, Name: name, Field: Auto} }

func feedOf(t testing.TB, items []simulated.Item) *Feed {
	feed, _, err := ReadFeed(inputOf("feed", jsonLines(t, items)), nil)
	if err != nil {
		t.Fatal(err)
	}
	return feed
}

func orderOf(t testing.TB, feed *Feed, opts Options) []int {
	order, err := feed.Order(opts)
	if err != nil {
		t.Fatal(err)
	}
	return order
}

var defaults = Options{Count: math.MaxInt, Diversity: DefaultDiversity}

// byDeterminants is the windowed greedy as published, on a dense L.
func byDeterminants(n, window int, entry func(i, j int) float64) []int {
	var order, picks []int
	for len(order) < n {
		best, highest := -1, math.Inf(-1)
		for candidate := range n {
			if slices.Contains(order, candidate) {
				continue
			}
			set := append(slices.Clone(picks), candidate)
			minor := mat.NewDense(len(set), len(set), nil)
			minor.Apply(func(i, j int, _ float64) float64 { return entry(set[i], set[j]) }, minor)
			if det := mat.Det(minor); det > highest {
				best, highest = candidate, det
			}
		}
		if order, picks = append(order, best), append(picks, best); len(picks) == window {
			picks = nil
		}
	}
	return order
}

func TestOrderMatchesDeterminants(t *testing.T) {
	distances := map[string]func(a, b simulated.Item) float64{
		"vector": func(a, b simulated.Item) float64 {
			x, y := mat.NewVecDense(8, a.Vector), mat.NewVecDense(8, b.Vector)
			return 1 - mat.Dot(x, y)/x.Norm(2)/y.Norm(2)
		},
		"tags": func(a, b simulated.Item) float64 {
			union := float64(len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Tags, b.Tags))))))
			return 1 - (float64(len(a.Tags)+len(b.Tags))-union)/union
		},
	}
	for field, distance := range distances {
		items := simulated.New(field, 8, 1).Session(30, 1).Items // in score order
		feed, g := feedOf(t, items), &Gaussian{Alpha: 0.8, Sigma: 0.7, ScoreWeight: 0.5}
		want := byDeterminants(len(items), 7, func(i, j int) float64 {
			product := math.Exp(g.ScoreWeight * (feed.merit(i) + feed.merit(j)) / 2)
			if i == j {
				return product
			}
			return g.Alpha * product * math.Exp(-distance(items[i], items[j])/(2*g.Sigma*g.Sigma))
		})
		got := orderOf(t, feed, Options{Count: 30, Window: 7, Diversity: DefaultDiversity, Model: &Model{Gaussian: g}})
		if !slices.Equal(got, want) || slices.IsSorted(got) {
			t.Errorf("%s: got %v, want %v", field, got, want)
		}
	}
}

func TestDiversitySpreadsTopics(t *testing.T) {
	for _, field := range fields {
		world := simulated.New(string(field), 32, 2)
		var topics, ranks [4]float64
		const feeds = 40
		for range feeds {
			items := world.Session(100, 1).Items
			feed := feedOf(t, items)
			for d, diversity := range []float64{0, DefaultDiversity, 0.9, 1} {
				seen := map[int]bool{}
				order := orderOf(t, feed, Options{Count: 5, Diversity: diversity})
				for _, i := range order {
					seen[items[i].Topic] = true
					ranks[d] += float64(i+1) / (5 * feeds)
				}
				topics[d] += float64(len(seen)) / feeds
				if order[0] != 0 {
					t.Fatalf("%s: the best item is not first in %v", field, order)
				}
			}
		}
		t.Logf("%s: topics among the first five %.1f, their mean rank %.1f", field, topics, ranks)
		if !slices.IsSorted(topics[:]) || topics[2] < topics[0]+1 || ranks[1] > 10 {
			t.Errorf("%s: 0.9 is too timid, or the default too bold", field)
		}
	}
}

func TestScaleOfScoresDoesNotMatter(t *testing.T) {
	items := simulated.New("tags", 0, 3).Feed(200)
	want := orderOf(t, feedOf(t, items), defaults)
	for _, c := range []struct{ scale, shift float64 }{{1e-300, 0}, {4e307, 0}, {1, -50}, {1000, 1e6}} {
		moved := slices.Clone(items)
		for i := range moved {
			moved[i].Score = c.scale*moved[i].Score + c.shift
		}
		if got := orderOf(t, feedOf(t, moved), defaults); !slices.Equal(got, want) {
			t.Errorf("scores times %g plus %g change the order", c.scale, c.shift)
		}
	}
}

func TestRepeatsTakeTurns(t *testing.T) {
	var items []simulated.Item
	for i := range 12 {
		items = append(items, simulated.Item{Score: float64(-i), Tags: []string{"abc"[i/4:][:1]}})
	}
	for _, diversity := range []float64{DefaultDiversity, 1} {
		var got strings.Builder
		for _, i := range orderOf(t, feedOf(t, items), Options{Count: 12, Diversity: diversity}) {
			got.WriteString(items[i].Tags[0])
		}
		if got.String() != "abcabcabcabc" {
			t.Errorf("diversity %g gives %s", diversity, &got)
		}
	}
}

func TestEveryItemComesOnce(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		field := rapid.SampledFrom(fields[:]).Draw(r, "field")
		number := rapid.OneOf(rapid.Float64Range(-1e308, 1e308), rapid.SampledFrom([]float64{0, 1, -1, 5e-324}))
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"the", "cat", "Cats", "", "犬", "!"}), 0, 3)
		items := rapid.SliceOfN(rapid.Custom(func(r *rapid.T) item {
			return item{
				score: number.Draw(r, "score"), vector: rapid.SliceOfN(number, 2, 2).Draw(r, "vector"),
				tags: append([]string{}, words.Draw(r, "tags")...), text: strings.Join(words.Draw(r, "text"), " "), hasText: true,
			}
		}), 0, 60).Draw(r, "items")
		feed, err := newFeed(items, nil, field)
		if err != nil {
			r.Fatal(err)
		}
		opts := Options{Count: len(items), Window: rapid.IntRange(1, 70).Draw(r, "window"), Diversity: rapid.Float64Range(0, 1).Draw(r, "diversity")}
		all := orderOf(t, feed, opts)
		if len(slices.Compact(slices.Sorted(slices.Values(all)))) != len(items) || len(all) != len(items) {
			r.Fatalf("%v is no order of %d items", all, len(items))
		}
		opts.Count = rapid.IntRange(0, len(items)).Draw(r, "count")
		if some := orderOf(t, feed, opts); !slices.Equal(some, all[:opts.Count]) {
			r.Fatalf("%v is no prefix of %v", some, all)
		}
	})
}

type counting struct {
	content
	calls atomic.Int64
}

func (c *counting) similarity(i, j int) float64 {
	c.calls.Add(1)
	return c.content.similarity(i, j)
}

func TestLongFeedTakesLinearWork(t *testing.T) {
	const n = 20_000
	feed := feedOf(t, simulated.New("tags", 0, 4).Feed(n))
	counter := &counting{content: feed.content}
	feed.content = counter
	order := orderOf(t, feed, defaults)
	if len(slices.Compact(slices.Sorted(slices.Values(order)))) != n || len(order) != n {
		t.Error("items were lost or repeated")
	}
	each := counter.calls.Load() / n
	if each > 2*minReach {
		t.Errorf("%d comparisons for each item", each)
	}
	if some := orderOf(t, feed, Options{Count: n/2 + 7, Diversity: DefaultDiversity}); !slices.Equal(some, order[:len(some)]) {
		t.Error("a count changes the order")
	}
}

func TestFirstWindowReachesTheWholeFeed(t *testing.T) {
	items := make([]simulated.Item, 30_000)
	for i := range items {
		items[i] = simulated.Item{Score: float64(-i), Tags: []string{fmt.Sprint(i == len(items)-1)}}
	}
	if got := orderOf(t, feedOf(t, items), Options{Count: 2, Diversity: DefaultDiversity}); got[1] != len(items)-1 {
		t.Errorf("the one different item is not second in %v", got)
	}
}

func BenchmarkOrder(b *testing.B) {
	for _, field := range fields {
		data := jsonLines(b, simulated.New(string(field), 64, 1).Feed(100_000)).Bytes()
		b.Run(string(field), func(b *testing.B) {
			for b.Loop() {
				feed, _, err := ReadFeed(inputOf("feed", bytes.NewReader(data)), nil)
				if err != nil {
					b.Fatal(err)
				}
				orderOf(b, feed, defaults)
			}
		})
	}
}
