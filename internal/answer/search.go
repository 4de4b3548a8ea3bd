package answer

import (
	"math"
	"math/bits"
)

// The usual constants of BM25 (Robertson and Zaragoza, 2009).
const (
	saturation   = 1.2
	lengthWeight = 0.75
)

// What a term counts for, against 1 for a plain word that is found as it was asked.
const (
	variantWeight  = 0.5
	frameWeight    = 0.5
	compoundWeight = 0.5 // "plugs-out", beside its parts
)

// idf is BM25's weight for a term that holders of all groups hold.
func idf(holders, all int) float32 {
	return float32(math.Log(1 + (float64(all-holders)+0.5)/(float64(holders)+0.5)))
}

// saturate is BM25's share of a term's weight that count occurrences earn.
func saturate(count, relativeLength float32) float32 {
	return count * (saturation + 1) / (count + saturation*(1-lengthWeight+lengthWeight*relativeLength))
}

// tally is the working memory of a search. It is as large as the index, but a
// search touches and clears only the part that it matches.
type tally struct {
	cells   [levels][]cell
	touched [levels][]int32
	holders [levels][]int32 // the groups that hold the term being counted
	marks   []termMark      // by term of the text
	marked  []int32
}

// cell is what one group holds of a query.
type cell struct {
	terms termSet
	score float32 // BM25, as a share of the query's weight
	count float32 // of the term being counted
}

// termMark is what a term of the text means to a search.
type termMark struct {
	positions uint64 // a bit for each of the first places in query.sequence that has it
	place     uint8  // in query.terms, from 1
	isExact   bool
}

func newTally(x *Index) *tally {
	t := &tally{marks: make([]termMark, len(x.text.Vocabulary.Terms))}
	for level := range t.cells {
		t.cells[level] = make([]cell, len(x.divisions[level].lengths))
	}
	return t
}

// mark returns a term's mark, to be changed.
func (t *tally) mark(term int32) *termMark {
	t.marked = append(t.marked, term)
	return &t.marks[term]
}

// search is one question put to an index.
type search struct {
	*Index
	*query
	*tally
	weights    []float32 // of each query term, by its rarity in passages; they sum to 1
	plain      []float32 // the same without regard to rarity
	candidates []scored  // passages, the best screened first
}

// newSearch screens the passages and keeps at most size. The caller must close the search.
func (x *Index) newSearch(question string, size int) *search {
	s := &search{Index: x, query: x.parse(question), tally: x.tallies.Get().(*tally)}
	s.weights, s.plain = make([]float32, len(s.terms)), make([]float32, len(s.terms))
	var totals [levels]float32
	for place := range s.terms {
		if s.terms[place].isFound() {
			s.count(place, &totals)
		}
	}
	for level, total := range totals {
		for _, group := range s.touched[level] {
			s.cells[level][group].score /= total
		}
	}
	for i, term := range s.sequence {
		if term != none {
			s.mark(term).positions |= 1 << i
		}
	}
	normalize(s.weights)
	normalize(s.plain)
	s.screen(size)
	return s
}

func normalize(weights []float32) {
	var total float32
	for _, weight := range weights {
		total += weight
	}
	for i, weight := range weights {
		if weight > 0 {
			weights[i] = weight / total
		}
	}
}

func (s *search) close() {
	for level, groups := range s.touched {
		for _, group := range groups {
			s.cells[level][group] = cell{}
		}
		s.touched[level] = groups[:0]
	}
	for _, term := range s.marked {
		s.marks[term] = termMark{}
	}
	s.marked = s.marked[:0]
	s.tallies.Put(s.tally)
}

// count adds one query term's BM25 to each group that holds it, and its weight to totals.
func (s *search) count(place int, totals *[levels]float32) {
	t := &s.terms[place]
	add := func(level int, group int32, count float32) {
		c := &s.cells[level][group]
		if c.count == 0 {
			s.holders[level] = append(s.holders[level], group)
		}
		c.count += count
	}
	for _, p := range t.holders {
		add(passageLevel, p, 1)
	}
	for _, variant := range t.variants {
		if s.marks[variant].place == 0 {
			s.mark(variant).place = uint8(place + 1)
		}
		for _, p := range s.postingsOf(variant) {
			add(passageLevel, p, variantWeight)
		}
	}
	if t.term != none {
		mark := s.mark(t.term)
		mark.place, mark.isExact = uint8(place+1), true
		for _, p := range s.postingsOf(t.term) {
			add(passageLevel, p, 1)
		}
	}
	for _, p := range s.holders[passageLevel] {
		for level := paragraphLevel; level < levels; level++ {
			add(level, s.divisions[level].of[p], s.cells[passageLevel][p].count)
		}
	}
	emphasis := float32(math.Sqrt(float64(t.count)))
	if t.isFrame {
		emphasis *= frameWeight
	}
	if t.isIdentifier && isCompound(t.stem) {
		emphasis *= compoundWeight
	}
	s.plain[place] = emphasis
	s.weights[place] = emphasis * idf(len(s.holders[passageLevel]), len(s.passages))
	for level, holders := range s.holders {
		d := &s.divisions[level]
		weight := emphasis * idf(len(holders), len(d.lengths))
		totals[level] += weight
		for _, group := range holders {
			c := &s.cells[level][group]
			if c.terms == 0 {
				s.touched[level] = append(s.touched[level], group)
			}
			c.terms |= 1 << place
			c.score += weight * saturate(c.count, d.lengths[group]/d.meanLength)
			c.count = 0
		}
		s.holders[level] = holders[:0]
	}
}

// cellOf returns the cell of the group that holds passage p.
func (s *search) cellOf(level int, p int32) cell { return s.cells[level][s.divisions[level].of[p]] }

// scoreOf returns the BM25 of passage p, which may be none.
func (s *search) scoreOf(p int32) float32 {
	if p == none {
		return 0
	}
	return s.cells[passageLevel][p].score
}

// screenEffort bounds the passages that are scored, for each that is kept.
const screenEffort = 6

// screen keeps the best passages of the regions that score best or hold the best passages.
func (s *search) screen(size int) {
	regions := &s.divisions[regionLevel]
	seeds := newBest(size)
	for _, p := range s.touched[passageLevel] {
		seeds.offer(p, s.cells[passageLevel][p].score+s.nameScore(p))
	}
	for _, region := range s.touched[regionLevel] {
		seeds.offer(regions.first[region], s.cells[regionLevel][region].score)
	}
	visited, count := map[int32]bool{}, 0
	kept := newBest(size)
	for _, seed := range seeds.sorted() {
		region := regions.of[seed.id]
		if visited[region] || count/screenEffort >= size {
			continue
		}
		visited[region] = true
		for p := regions.first[region]; p < regions.first[region+1]; p++ {
			if s.passages[p].matchable {
				kept.offer(p, s.screenScore(p))
				count++
			}
		}
	}
	s.candidates = kept.sorted()
}

// screenScore counts a passage's surroundings at half, and those of a heading or
// a stem at half again, so that it can be kept without a word of the query.
func (s *search) screenScore(p int32) float32 {
	own := s.scoreOf(p) + s.scoreOf(s.passages[p].stem)/2
	around := s.cellOf(paragraphLevel, p).score + s.cellOf(regionLevel, p).score + s.scoreOf(s.passages[p].heading)/2
	return own + around/2 + s.nameScore(p)
}

// nameScore keeps among the candidates a long passage that holds the name asked for.
func (s *search) nameScore(p int32) float32 {
	const aboveAnyBM25 = saturation + 1
	return aboveAnyBM25 * float32(truth(s.termsOf(p)&s.exactName != 0))
}

// weigh sums the weights of a set of query terms.
func weigh(terms termSet, weights []float32) float64 {
	var sum float32
	for ; terms != 0; terms &= terms - 1 {
		sum += weights[bits.TrailingZeros64(terms)]
	}
	return float64(sum)
}

// share is the part of the query's weight that a set of its terms has.
func (s *search) share(terms termSet) float64 { return weigh(terms, s.weights) }

// termsOf returns the query terms in passage p, which may be none.
func (s *search) termsOf(p int32) termSet {
	if p == none {
		return 0
	}
	return s.cells[passageLevel][p].terms
}

// ownTerms returns the query terms that are printed with passage p.
func (s *search) ownTerms(p int32) termSet { return s.termsOf(p) | s.termsOf(s.passages[p].stem) }

// headingTerms returns the query terms in all the headings above passage p.
func (s *search) headingTerms(p int32) termSet {
	const deepest = 8 // bounds the walk
	var terms termSet
	for depth := 0; depth < deepest && p != none; depth++ {
		p = s.passages[p].heading
		terms |= s.termsOf(p)
	}
	return terms
}

// reach is how many passages on each side are a passage's context.
const reach = 8

// nearTerms returns, at k, the query terms in the k passages after p, or before
// it if step is -1, as far as they are in its section.
func (s *search) nearTerms(p, step int32) (terms [reach + 1]termSet) {
	own, q := &s.passages[p], p+step
	for k := 1; k <= reach; k++ {
		terms[k] = terms[k-1]
		if q >= 0 && int(q) < len(s.passages) && s.passages[q].unit == own.unit && s.passages[q].heading == own.heading {
			terms[k] |= s.termsOf(q)
			q += step
		}
	}
	return terms
}
