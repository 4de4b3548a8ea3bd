package answer

import (
	"math"
	"slices"
)

// scored is a passage, a group or a term, with its score.
type scored struct {
	id    int32
	score float32
}

// best keeps the highest of the scores that it is offered, which must not be
// negative. Few pass its threshold, so most cost only a comparison.
type best struct {
	size int
	// A key has the inverted bits of a score above an id. Such keys sort best
	// first, and several times faster than structs.
	keys      []uint64
	threshold float32
}

func newBest(size int) *best { return &best{size: size, threshold: -1} }

func (b *best) offer(id int32, score float32) {
	if score <= b.threshold {
		return
	}
	b.keys = append(b.keys, uint64(^math.Float32bits(score))<<32|uint64(id))
	if len(b.keys)/2 >= b.size {
		b.trim()
		b.threshold = scoredOf(b.keys[b.size-1]).score
	}
}

func (b *best) trim() {
	slices.Sort(b.keys)
	b.keys = b.keys[:min(b.size, len(b.keys))]
}

func scoredOf(key uint64) scored { return scored{int32(key), math.Float32frombits(^uint32(key >> 32))} }

// sorted returns what is kept, best first.
func (b *best) sorted() []scored {
	b.trim()
	kept := make([]scored, len(b.keys))
	for i, key := range b.keys {
		kept[i] = scoredOf(key)
	}
	return kept
}
