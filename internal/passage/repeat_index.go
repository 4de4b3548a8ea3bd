package passage

import "slices"

// Index finds related statements in a time that does not grow with its size.
// It files each under its pairs of neighbouring content words, and keeps only
// the latest few under a pair: a true repeat shares rare pairs too.
//
// Find and Holds are safe for concurrent use while nothing is added.
type Index struct {
	ids        []int32
	statements []Statement
	latest     map[uint32][3]int32 // by pair: places in statements, plus one
}

// NewIndex returns an empty index.
func NewIndex() *Index { return &Index{latest: map[uint32][3]int32{}} }

// Add files a statement under an id of the caller's choice.
func (x *Index) Add(id int32, s Statement) {
	x.ids = append(x.ids, id)
	x.statements = append(x.statements, s)
	entry := int32(len(x.ids))
	s.eachPair(func(pair uint32) {
		old := x.latest[pair]
		if old[0] != entry {
			x.latest[pair] = [3]int32{entry, old[0], old[1]}
		}
	})
}

// Find calls each for the indexed statements that s repeats or conflicts with,
// in the order in which they were added. r is Compare(s, the indexed one).
func (x *Index) Find(s Statement, each func(id int32, r Relation)) {
	x.eachCandidate(&s, func(place int32) {
		r := compare(&s, &x.statements[place])
		if r != Unrelated {
			each(x.ids[place], r)
		}
	})
}

// Holds reports whether an indexed statement already says all that s says. One
// that adds or changes a figure, a date, a name, a negation or a doubt is not held.
func (x *Index) Holds(s Statement) bool {
	held := false
	x.eachCandidate(&s, func(place int32) {
		held = held || says(&x.statements[place], &s)
	})
	return held
}

func (x *Index) eachCandidate(s *Statement, visit func(place int32)) {
	var buffer [128]int32
	found := buffer[:0]
	s.eachPair(func(pair uint32) {
		for _, entry := range x.latest[pair] {
			if entry > 0 {
				found = append(found, entry-1)
			}
		}
	})
	slices.Sort(found)
	for _, place := range slices.Compact(found) {
		visit(place)
	}
}

// eachPair hashes pairs without regard to their order. A very short statement
// is also filed under each word. Every statement is filed under all its words
// together, so that a copy is found even among many that share its pairs.
func (s *Statement) eachPair(visit func(pair uint32)) {
	const shortStatement = 3 // words
	pairOf := func(a, b uint32) uint32 { return mix(mix(0, min(a, b)), max(a, b)) }
	whole := s.speaker
	for i, w := range s.words {
		whole = mix(whole, w.key+uint32(w.traits&denied))
		if i > 0 {
			visit(pairOf(s.words[i-1].key, w.key))
		}
		if len(s.words) <= shortStatement {
			visit(w.key)
		}
	}
	visit(whole)
}
