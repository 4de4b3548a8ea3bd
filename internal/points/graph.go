package points

import "math"

const (
	// leastLink drops the many links that rest on the common subject alone.
	leastLink = 0.1
	// crowding is how much a voice loses by being one of many alike. At 0 a point
	// weighs as many as make it, and the commonest is picked in several wordings.
	// At 1 all points weigh the same.
	crowding = 0.7
	// leastCrowd, as a share of the mean, keeps a voice with few links from weighing much.
	leastCrowd = 0.5
)

// graph links candidates to voices, which are the sentences of the sample.
type graph struct {
	candidates []target
	links      [][]entry // by candidate: the other voices that share words with it, with their cosines
	backers    [][]int32 // by candidate: those of them that make its point
	sentences  []int32   // by voice
	units      []int32   // by voice: its record
	vectors    [][]entry // by voice
	weights    []float32 // by voice
}

func newGraph(s *space, voices, candidates []int32) *graph {
	m := newMatcher(s, candidates)
	g := &graph{candidates: m.targets, sentences: voices, links: make([][]entry, len(candidates)), backers: make([][]int32, len(candidates))}
	crowds, total := make([]float64, len(voices)), 0.0
	known := make(map[int32]*claim, len(candidates))
	for i := range g.candidates {
		known[g.candidates[i].sentence] = &g.candidates[i].claim
	}
	for v, sentence := range voices {
		own, vector := known[sentence], m.appendVector(nil, sentence)
		if own == nil {
			own = new(s.claimOf(sentence))
		}
		g.vectors = append(g.vectors, vector)
		g.units = append(g.units, s.text.Sentences[sentence].Unit)
		for _, found := range m.match(vector) {
			t := &g.candidates[found.target]
			if t.sentence == sentence || found.cosine < leastLink || t.tone.Opposes(own.tone) {
				continue
			}
			if t.isNear(found) {
				if t.agrees(own) {
					g.backers[found.target] = append(g.backers[found.target], int32(v))
				} else if t.contradicts(own) {
					continue
				}
			}
			g.links[found.target] = append(g.links[found.target], entry{int32(v), found.cosine})
			crowds[v] += float64(found.cosine)
		}
		total += crowds[v]
	}
	unit := leastCrowd * max(total, 1) / float64(max(1, len(voices)))
	for _, crowd := range crowds {
		g.weights = append(g.weights, float32(math.Pow(1+crowd/unit, -crowding)))
	}
	return g
}
