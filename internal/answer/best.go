package answer

import (
	"cmp"
	"math"
	"slices"
)

// scored is a passage, a group or a term, with its score.
type scored struct {
	id    int32
	score float32
}

// best keeps the highest of the scores that it is offered. Few of them pass its
// threshold, so a long stream costs little more than a comparison each.
type best struct {
	size      int
	kept      []scored
	threshold float32
}

func newBest(size int) *best { return &best{size: size, threshold: -math.MaxFloat32} }

func (b *best) offer(id int32, score float32) {
	if score <= b.threshold {
		return
	}
	b.kept = append(b.kept, scored{id, score})
	if len(b.kept)/2 >= b.size {
		b.threshold = b.sorted()[b.size-1].score
	}
}

// sorted returns what is kept, best first.
func (b *best) sorted() []scored {
	slices.SortFunc(b.kept, func(p, q scored) int {
		switch {
		case p.score > q.score:
			return -1
		case p.score < q.score:
			return 1
		}
		return cmp.Compare(p.id, q.id)
	})
	b.kept = b.kept[:min(b.size, len(b.kept))]
	return b.kept
}
