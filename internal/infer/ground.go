package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/dpp"
	"dppsum/internal/features"
	"dppsum/internal/model"
)

// ground is the DPP of a task: L = diag(q) S diag(q). Its items are the ground
// set's sentences, then the seen ones that it is conditioned on.
type ground struct {
	features.Ground
	task       *Task
	model      *model.Model
	similarity *Similarity
	quality    []float64
	focus      []float64 // from 0, up to the model's Focus for the sentence closest to the query
	cost       []float64
	spans      []span // of items
	pinned     []int
	twins      [][]int32 // by item, once asked for: the others that say nearly the same
}

func newGround(t *Task, c *features.Cluster, m *model.Model, similarity string) (*ground, error) {
	g := &ground{Ground: m.Features().Describe(c, t.Choices()), task: t, model: m}
	settings := m.Similarity
	if similarity != "" {
		settings.Name = similarity
	}
	var err error
	if g.similarity, err = t.Similarity(c, g.Sentences, settings); err != nil {
		return nil, err
	}
	n := len(g.Sentences)
	g.quality, g.cost = slices.Repeat([]float64{1}, g.similarity.Len()), make([]float64, g.similarity.Len())
	g.focus, g.spans, g.twins = make([]float64, n), make([]span, n), make([][]int32, n)
	for item, sentence := range g.Sentences {
		g.focus[item] = m.Search.Focus * c.Focus(sentence)
		g.quality[item] = quality(m, g.Features.RawRowView(item)) * (1 + g.focus[item])
		g.cost[item] = float64(t.Cost(sentence))
		// A span is whole in the ground set, so it has the same offsets there.
		shift := int32(item) - sentence
		g.spans[item] = span{t.spans[sentence].from + shift, t.spans[sentence].to + shift}
		if _, pinned := slices.BinarySearch(t.pinned, sentence); pinned {
			g.pinned = append(g.pinned, item)
		}
	}
	return g, nil
}

// quality is exp(θ·f / 2), held where its square is far from overflow.
func quality(m *model.Model, features []float64) float64 {
	logQuality := floats.Dot(m.Theta(), features) / 2
	if math.IsNaN(logQuality) {
		return 1
	}
	return math.Exp(max(-50, min(50, logQuality)))
}

// Len implements dpp.Entries.
func (g *ground) Len() int { return len(g.quality) }

// At implements dpp.Entries.
func (g *ground) At(i, j int) float64 { return g.quality[i] * g.quality[j] * g.similarity.At(i, j) }

// given starts a selection that is conditioned on the seen sentences and on items.
func (g *ground) given(kernel dpp.Entries, items []int) *dpp.Selection {
	selection := dpp.NewSelection(kernel)
	for seen := len(g.Sentences); seen < g.Len(); seen++ {
		selection.Add(seen)
	}
	for _, item := range items {
		selection.Add(item)
	}
	return selection
}

func (g *ground) twinsOf(item int) []int32 {
	if g.twins[item] == nil {
		g.twins[item] = []int32{}
		g.similarity.eachOverlap(item, len(g.Sentences), func(other int, o overlap) {
			if other != item && o.retells() {
				g.twins[item] = append(g.twins[item], int32(other))
			}
		})
	}
	return g.twins[item]
}

// admits reports whether item can join picks: all else of its span is there, and no twin is.
func (g *ground) admits(picks []int, item int) bool {
	for member := g.spans[item].from; member < g.spans[item].to; member++ {
		if int(member) != item && !slices.Contains(picks, int(member)) {
			return false
		}
	}
	return !slices.ContainsFunc(picks, func(pick int) bool { return slices.Contains(g.twinsOf(pick), int32(item)) })
}

// spare is the capacity that picks leave.
func (g *ground) spare(picks []int) float64 {
	left := float64(g.task.Limit.Capacity)
	for _, pick := range picks {
		left -= g.cost[pick]
	}
	return left
}
