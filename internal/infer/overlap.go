package infer

import (
	"slices"

	"dppsum/internal/features"
	"dppsum/internal/textproc"
)

// overlap counts the distinct content words of two sentences, and those they share.
type overlap struct {
	own, other, shared int
	ownNumbers         int // numbers of the first that the second lacks
}

// nearlySame holds when the two share most of their words, or one lies in the other.
func (o overlap) nearlySame() bool {
	shared, smaller := float64(o.shared), float64(min(o.own, o.other))
	same := features.Knob("same", 0.65)
	return o.shared > 0 && (shared*shared >= same*same*float64(o.own*o.other) && (o.shared > 2 || o.own == o.other && o.own == o.shared) ||
		smaller >= 4 && shared >= features.Knob("contained", 0.8)*smaller)
}

// muchTheSame holds when the two share about half of their words.
func (o overlap) muchTheSame() bool {
	return 4*o.shared*o.shared >= o.own*o.other && o.shared >= min(2, o.own, o.other)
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
func (p *pairIndex) eachLike(tokens []textproc.Token, visit func(sentence int32, o overlap)) {
	p.found = p.found[:0]
	p.eachPair(tokens, func(key uint32) {
		for _, entry := range p.buckets[key] {
			if entry > 0 {
				p.found = append(p.found, entry-1)
			}
		}
	})
	if len(p.found) == 0 {
		return
	}
	slices.Sort(p.found)
	p.matcher.set(tokens)
	for _, sentence := range slices.Compact(p.found) {
		visit(sentence, p.matcher.against(p.text.TokensOf(int(sentence))))
	}
}
