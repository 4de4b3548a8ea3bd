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
				own, other := replaced(a, b, i)
				if len(other) > 0 && other[0].traits&isName != 0 && !meanTheSame(own, other) {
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
		if isOneOfMany(a, b, i, j) || isOneOfMany(b, a, j, i) {
			return true
		}
		if len(shared) < mostShared {
			shared = append(shared, match{int32(i), int32(j)})
		}
	}
	return tradedPlaces(a, b, shared)
}

// isOneOfMany reports whether a has "a house" as its word i, and b "nine houses" as its word j.
func isOneOfMany(a, b *Statement, i, j int) bool {
	return a.words[i].traits&isSingle != 0 && j > 0 && b.words[j-1].traits&isPlural != 0 && a.find(b.words[j-1].key) < 0
}

// match is the index of one word in two statements.
type match struct{ inA, inB int32 }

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
