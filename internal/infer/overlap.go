package infer

import (
	"math"
	"slices"

	"dppsum/internal/textproc"
)

// overlap counts the distinct content words of two sentences, and those they share.
type overlap struct {
	own, other, shared int
	ownNumbers         int // numbers of the first that the second lacks
}

// cosine is that of the two sets of words.
func (o overlap) cosine() float64 {
	return float64(o.shared) / math.Sqrt(float64(max(1, o.own*o.other)))
}

// nearlySame holds when the two share most of their words, or one lies in the
// other. Two shared words are too few: "good battery life", "poor battery life".
func (o overlap) nearlySame() bool {
	smaller := min(o.own, o.other)
	return o.cosine() == 1 || o.shared > 2 && o.cosine() >= 0.65 || smaller >= 4 && 5*o.shared >= 4*smaller
}

// retells is the stricter test between two picks. It also holds for a short
// sentence within another, and for long ones that put one event in other words.
func (o overlap) retells() bool {
	return o.nearlySame() || o.cosine() >= 0.7 || o.shared >= 5 && o.cosine() >= 0.43
}

// muchTheSame holds when the two share about half of their words.
func (o overlap) muchTheSame() bool {
	return o.cosine() >= 0.5 && o.shared >= min(2, o.own, o.other)
}

// matcher compares one sentence with others in time linear in their lengths.
type matcher struct {
	terms        []textproc.Term
	inOwn, met   []int32 // by term: the stamp of the last sentence that had it
	ownStamp     int32
	otherStamp   int32
	own, numbers int
}

func newMatcher(vocabulary *textproc.Vocabulary) *matcher {
	return &matcher{terms: vocabulary.Terms, inOwn: make([]int32, len(vocabulary.Terms)), met: make([]int32, len(vocabulary.Terms))}
}

func (m *matcher) set(tokens []textproc.Token) {
	m.ownStamp++
	m.own, m.numbers = 0, 0
	for _, token := range tokens {
		if term := token.Term(); m.inOwn[term] != m.ownStamp && isContent(m.terms, token) {
			m.inOwn[term] = m.ownStamp
			m.own++
			if m.terms[term].Class.Has(textproc.Number) {
				m.numbers++
			}
		}
	}
}

func (m *matcher) against(tokens []textproc.Token) overlap {
	m.otherStamp++
	o := overlap{own: m.own, ownNumbers: m.numbers}
	for _, token := range tokens {
		if term := token.Term(); m.met[term] != m.otherStamp && isContent(m.terms, token) {
			m.met[term] = m.otherStamp
			o.other++
			if m.inOwn[term] == m.ownStamp {
				o.shared++
				if m.terms[term].Class.Has(textproc.Number) {
					o.ownNumbers--
				}
			}
		}
	}
	return o
}

// pairIndex finds sentences like a given one in constant time. It files each
// under its pairs of neighbouring content words, and keeps only the latest few
// under a pair: a true repeat shares rare pairs too.
type pairIndex struct {
	text    *textproc.Text
	matcher *matcher
	buckets map[uint32][3]int32 // sentence indexes, plus one
	found   []int32
}

// newPairIndex files sentences of text. vocabulary covers those asked about too.
func newPairIndex(text *textproc.Text, vocabulary *textproc.Vocabulary) *pairIndex {
	return &pairIndex{text: text, matcher: newMatcher(vocabulary), buckets: map[uint32][3]int32{}}
}

// eachPair hashes pairs without regard to their order. In a very short
// sentence each word also pairs with itself.
func (p *pairIndex) eachPair(tokens []textproc.Token, visit func(key uint32)) {
	key := func(a, b int32) uint32 { return uint32(min(a, b))*0x9E3779B1 + uint32(max(a, b)) }
	var first [3]int32
	last, words := int32(0), 0
	for _, token := range tokens {
		if isContent(p.matcher.terms, token) {
			if words < len(first) {
				first[words] = token.Term()
			}
			if words++; words > 1 {
				visit(key(last, token.Term()))
			}
			last = token.Term()
		}
	}
	for k := 0; k < words && words <= len(first); k++ {
		visit(key(first[k], first[k]))
	}
}

func (p *pairIndex) add(sentence int32) {
	p.eachPair(p.text.TokensOf(int(sentence)), func(key uint32) {
		if bucket := p.buckets[key]; bucket[0] != sentence+1 {
			p.buckets[key] = [3]int32{sentence + 1, bucket[0], bucket[1]}
		}
	})
}

// eachLike visits, in source order, filed sentences that share a pair with tokens.
// With closely set, a long sentence must share two.
func (p *pairIndex) eachLike(tokens []textproc.Token, closely bool, visit func(sentence int32, o overlap)) {
	p.found = p.found[:0]
	pairs := 0
	p.eachPair(tokens, func(key uint32) {
		pairs++
		for _, entry := range p.buckets[key] {
			if entry > 0 {
				p.found = append(p.found, entry-1)
			}
		}
	})
	slices.Sort(p.found)
	least, isSet := 1, false
	if closely && pairs >= 8 {
		least = 2
	}
	for from, to := 0, 0; from < len(p.found); from = to {
		for to < len(p.found) && p.found[to] == p.found[from] {
			to++
		}
		if to-from >= least {
			if !isSet {
				p.matcher.set(tokens)
				isSet = true
			}
			visit(p.found[from], p.matcher.against(p.text.TokensOf(int(p.found[from]))))
		}
	}
}
