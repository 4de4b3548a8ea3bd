package rerank

// These tests measure the default on real rankings. They need DPPSUM_DATA.

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
	"dppsum/internal/realdata"
	"dppsum/internal/rerank/simulated"
)

// judged is a ranking in score order, whose relevant items are marked as clicked.
type judged struct {
	Items    []simulated.Item `json:"items"`
	Relevant int              `json:"liked"`
}

// searches ranks the Cranfield abstracts for each query by BM25, and keeps the best hundred.
func searches(t *testing.T) (rankings []judged) {
	const saturation, lengthWeight = 1.2, 0.75
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	documents := realdata.Records[simulated.Item](t, "search/documents.jsonl")
	n, counts, lengths := float64(len(documents)), map[string]map[int]float64{}, make([]float64, len(documents))
	for d, document := range documents {
		for _, word := range wordsOf(document.Text) {
			if counts[word] == nil {
				counts[word] = map[int]float64{}
			}
			counts[word][d]++
			lengths[d]++
		}
	}
	floats.Scale(n/floats.Sum(lengths), lengths)
	type query struct {
		Text     string `json:"query"`
		Relevant []int  `json:"relevant"`
	}
	for _, q := range realdata.Records[query](t, "search/queries.jsonl") {
		scores := make([]float64, len(documents))
		for _, word := range wordsOf(q.Text) {
			holders := float64(len(counts[word]))
			for d, count := range counts[word] {
				scores[d] += math.Log(1+(n-holders+0.5)/(holders+0.5)) * count / (count + saturation*(1-lengthWeight+lengthWeight*lengths[d]))
			}
		}
		ranking := judged{Relevant: len(q.Relevant)}
		for _, d := range fallingOrder(scores)[:100] {
			ranking.Items = append(ranking.Items, simulated.Item{Score: scores[d], Text: documents[d].Text, Clicked: slices.Contains(q.Relevant, d+1)})
		}
		rankings = append(rankings, ranking)
	}
	return rankings
}

// withTags gives each film genres of a kind: its three strongest factors, with their signs.
func withTags(rankings []judged) (tagged []judged) {
	for _, r := range rankings {
		r.Items = slices.Clone(r.Items)
		for i, it := range r.Items {
			strengths := slices.Concat(it.Vector, floats.ScaleTo(slices.Clone(it.Vector), -1, it.Vector))
			for _, factor := range fallingOrder(strengths)[:3] {
				it.Tags = append(it.Tags, strconv.Itoa(factor))
			}
			it.Vector = nil
			r.Items[i] = it
		}
		tagged = append(tagged, r)
	}
	return tagged
}

// nearCopy turns a vector to a cosine of 0.95, drops a tenth of a text's words, or adds a tag.
func nearCopy(it simulated.Item, random *rand.Rand) simulated.Item {
	const cosine = 0.95
	if it.Tags != nil {
		it.Tags = append(slices.Clone(it.Tags), "new")
		return it
	}
	if it.Vector == nil {
		it.Text = strings.Join(slices.DeleteFunc(strings.Fields(it.Text), func(string) bool { return random.IntN(10) == 0 }), " ")
		return it
	}
	unit, noise := slices.Clone(it.Vector), make([]float64, len(it.Vector))
	floats.Scale(1/floats.Norm(unit, 2), unit)
	for k := range noise {
		noise[k] = random.NormFloat64()
	}
	floats.AddScaled(noise, -floats.Dot(noise, unit), unit)
	floats.Scale(math.Tan(math.Acos(cosine))/floats.Norm(noise, 2), noise)
	it.Vector = floats.AddTo(noise, noise, unit)
	return it
}

// measure returns, for each diversity, the share of score order's nDCG@10 that is
// kept. Then it adds a near copy of each of the best five items, with the same
// score, and returns the share of those pairs that have both among the first ten.
func measure(t *testing.T, rankings []judged, diversities ...float64) (kept, together []float64) {
	const top, copies = 10, 5
	random, base := rand.New(rand.NewPCG(1, 1)), 0.0
	kept, together = make([]float64, len(diversities)), make([]float64, len(diversities))
	for _, r := range rankings {
		nDCG := func(order []int) float64 {
			gain, ideal := 0.0, 0.0
			for place, i := range order {
				if r.Items[i].Clicked {
					gain += 1 / math.Log2(float64(place+2))
				}
				if place < max(1, r.Relevant) {
					ideal += 1 / math.Log2(float64(place+2))
				}
			}
			return gain / ideal
		}
		base += nDCG(linalg.UpTo(top))
		items := slices.Clone(r.Items)
		for _, it := range r.Items[:copies] {
			items = append(items, nearCopy(it, random))
		}
		plain, withCopies := feedOf(t, r.Items), feedOf(t, items)
		for d, diversity := range diversities {
			opts := Options{Count: top, Diversity: diversity}
			kept[d] += nDCG(orderOf(t, plain, opts))
			order := orderOf(t, withCopies, opts)
			for i := range copies {
				if slices.Contains(order, i) && slices.Contains(order, len(r.Items)+i) {
					together[d] += 1 / float64(copies*len(rankings))
				}
			}
		}
	}
	floats.Scale(1/base, kept)
	return kept, together
}

// The default's constants were chosen on the first half of each data set.
func TestDefaultKeepsRelevanceOnRealRankings(t *testing.T) {
	films := realdata.Records[judged](t, "feeds/films.jsonl")
	for _, c := range []struct {
		name     string
		rankings []judged
		least    float64
	}{
		{"films by vector", films, 0.95},
		{"abstracts by text", searches(t), 0.95},
		// Many different films have the same three tags, and so count as copies.
		{"films by tags", withTags(films), 0.94},
	} {
		name, rankings := c.name, c.rankings
		diversities := []float64{DefaultDiversity, 0, 0.25, 0.6, 0.7, 1}
		kept, together := measure(t, rankings[len(rankings)/2:], diversities...)
		t.Logf("%s at diversity %g: nDCG@10 kept %.3f, near copies together %.2f", name, diversities, kept, together)
		if kept[0] < c.least || together[0] > 0.05 {
			t.Errorf("%s: the default is too bold or too timid", name)
		}
		kept, together = measure(t, rankings, DefaultDiversity)
		t.Logf("%s, both halves: nDCG@10 kept %.3f, near copies together %.2f", name, kept, together)
		if kept[0] < 0.95 || together[0] > 0.05 {
			t.Errorf("%s: on both halves, the default is too bold or too timid", name)
		}
	}
}
