package passage

import "slices"

// rolesDiffer reports whether two statements differ in who did what: a name
// stands in place of another, two things have traded places, or the one who
// acts has become the one acted on.
func rolesDiffer(a, b *Statement) bool {
	const mostShared = 64 // the order of further words is not looked at
	var buffer [mostShared]match
	shared := buffer[:0]
	for i, w := range a.words {
		j := b.find(w.key)
		if j < 0 {
			if w.traits&isName != 0 {
				other := replaced(a, b, i)
				if other >= 0 && b.words[other].traits&isName != 0 {
					return true
				}
			}
			continue
		}
		// "Police attacked the crowd", "Police were attacked by the crowd".
		other := b.words[j]
		onlyOneAgent := (w.traits^other.traits)&isAgent != 0 && (w.marker == 0 || other.marker == 0)
		sameWordBefore := i > 0 && j > 0 && a.words[i-1].key == b.words[j-1].key
		if onlyOneAgent && sameWordBefore && w.traits&isFigure == 0 {
			return true
		}
		if len(shared) < mostShared {
			shared = append(shared, match{int32(i), int32(j)})
		}
	}
	return tradedPlaces(a, b, shared)
}

// match is the index of one word in two statements.
type match struct{ inA, inB int32 }

// replaced returns the index of the word that b has in place of a's word i, or
// -1. That is a word which a lacks, between the same shared neighbours.
func replaced(a, b *Statement, i int) int {
	// neighbour returns where b has the nearest shared word on one side.
	neighbour := func(step, edge int) int {
		const reach = 3 // a name may have several words
		for k := i + step; k >= 0 && k < len(a.words) && (k-i)*step <= reach; k += step {
			j := b.find(a.words[k].key)
			if j >= 0 {
				return j
			}
		}
		return edge
	}
	left, right := neighbour(-1, -1), neighbour(1, len(b.words))
	if right-left < 2 {
		return -1
	}
	for _, between := range b.words[left+1 : right] {
		if a.find(between.key) >= 0 {
			return -1
		}
	}
	if b.words[left+1].marker != a.words[i].marker {
		return -1
	}
	return left + 1
}

// tradedPlaces looks for X M Y in a and Y M X in b, where each place keeps its
// preposition. A phrase that only moves takes its preposition along, and the
// passive adds one.
func tradedPlaces(a, b *Statement, shared []match) bool {
	// runEnd returns the end of the run of words that b has in the same order, with no shared word between.
	runEnd := func(start int) int {
		end := start + 1
		for end < len(shared) && shared[end].inB > shared[end-1].inB && !slices.ContainsFunc(shared, func(m match) bool {
			return shared[end-1].inB < m.inB && m.inB < shared[end].inB
		}) {
			end++
		}
		return end
	}
	keepMarkers := func(x, y match) bool {
		return a.words[x.inA].marker == b.words[y.inB].marker && a.words[y.inA].marker == b.words[x.inB].marker
	}
	for start := 0; start < len(shared); {
		second := runEnd(start)
		if second < len(shared) && shared[second].inB < shared[start].inB {
			x, middle := shared[start], shared[second]
			// With nothing between them, only prepositions give roles: "from Oslo to Bergen".
			if keepMarkers(x, middle) && a.words[x.inA].marker != a.words[middle.inA].marker {
				return true
			}
			third := runEnd(second)
			if third < len(shared) && shared[third].inB < middle.inB && keepMarkers(x, shared[third]) {
				return true
			}
		}
		start = second
	}
	return false
}
