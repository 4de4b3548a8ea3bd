package textproc

import (
	"hash/maphash"
	"math/bits"
	"strings"
)

// keyBytes is the length of the longest word that is its own key.
const keyBytes = 16

// wordKey is a word's bytes padded with zeros or, for a longer word, two hashes
// of it. Only the empty word has the zero key.
type wordKey struct{ low, high uint64 }

// The seeds only place entries in tables; no result depends on them.
var lowSeed, highSeed = maphash.MakeSeed(), maphash.MakeSeed()

func keyOf(word string) (key wordKey) {
	switch n := len(word); {
	case n > keyBytes:
		return wordKey{maphash.String(lowSeed, word) | 1, maphash.String(highSeed, word)}
	case n >= 8:
		return wordKey{load8(word, 0), load8(word, n-8) >> (8 * (keyBytes - n))}
	case n >= 4:
		key.low = load4(word, 0) | load4(word, n-4)<<(8*(n-4))
	case n > 0:
		key.low = uint64(word[0]) | uint64(word[n/2])<<(8*(n/2)) | uint64(word[n-1])<<(8*(n-1))
	}
	return key
}

// lowerKeyOf returns the key of word in lower case.
func lowerKeyOf(word string) wordKey {
	if len(word) <= keyBytes {
		if key := keyOf(word); (key.low|key.high)&topBits == 0 {
			return wordKey{lower8(key.low), lower8(key.high)}
		}
	}
	return keyOf(strings.ToLower(word))
}

// wordTable maps words to values. Every word of the input is looked up in one,
// and a Go map would take three times as long.
type wordTable[Value any] struct {
	slots []wordSlot[Value] // open addressing, at most half full
	shift uint
	count int
}

type wordSlot[Value any] struct {
	key   wordKey
	value Value
}

func newWordTable[Value any](words int) wordTable[Value] {
	log := bits.Len(uint(2*words) | 1)
	return wordTable[Value]{slots: makeTable[wordSlot[Value]](1 << log), shift: uint(64 - log)}
}

func (k wordKey) hash() uint64 { return (k.low ^ k.high*31) * 0x9e3779b97f4a7c15 }

func (t *wordTable[Value]) home(key wordKey) int { return int(key.hash() >> (t.shift & 63)) }

// slot returns the slot that holds key, or else the empty one where it belongs.
func (t *wordTable[Value]) slot(key wordKey) *wordSlot[Value] {
	for i := t.home(key); ; i++ {
		if slot := &t.slots[i&(len(t.slots)-1)]; slot.key == key || slot.key.low == 0 {
			return slot
		}
	}
}

func (t *wordTable[Value]) put(key wordKey, value Value) {
	if 2*t.count >= len(t.slots) {
		old := t.slots
		*t = newWordTable[Value](len(old) - 1)
		for _, slot := range old {
			if slot.key.low != 0 {
				t.put(slot.key, slot.value)
			}
		}
	}
	slot := t.slot(key)
	if slot.key.low == 0 {
		t.count++
	}
	*slot = wordSlot[Value]{key, value}
}

// stemIndex finds a term's id by its stem. A slot holds the stem's tag and the
// id plus one, so it needs no copy of the stem.
type stemIndex []uint64

// The low bits of a slot are its id, and the others its tag.
const (
	idBits = uint64(termMask)
	isPair = 1 << 31 // the tag stands for one stem alone
)

func newStemIndex(terms int) stemIndex { return makeTable[uint64](1 << bits.Len(uint(2*terms))) }

// tagOf hashes a stem to 32 bits. Two characters of three bytes, as are nearly all
// terms in Chinese, Japanese and Korean, fit whole and never have to be compared.
func tagOf(stem string) uint64 {
	if len(stem) != 6 || stem[0]>>4 != 0xe || stem[3]>>4 != 0xe {
		return maphash.String(lowSeed, stem) >> 32 << 32
	}
	pair := uint32(threeByteRune(stem)<<16|threeByteRune(stem[3:])) * 0x9e3779b1
	return uint64(pair^pair>>16)<<32 | isPair
}

// slot returns the slot that holds the id of stem in terms, or else the empty one where it belongs.
func (x stemIndex) slot(tag uint64, stem string, terms []Term) *uint64 {
	for i := int(tag >> 32); ; i++ {
		slot := &x[i&(len(x)-1)]
		if *slot == 0 || *slot&^idBits == tag && (tag&isPair != 0 || terms[*slot&idBits-1].Stem == stem) {
			return slot
		}
	}
}

func (x stemIndex) doubled() stemIndex {
	slots := makeTable[uint64](2 * len(x))
	for _, slot := range x {
		if slot == 0 {
			continue
		}
		i := int(slot >> 32)
		for slots[i&(len(slots)-1)] != 0 {
			i++
		}
		slots[i&(len(slots)-1)] = slot
	}
	return slots
}

// makeTable writes to the slots that it makes. Fresh memory that is first read,
// as by a look-up, and written later costs two page faults and stalls the other cores.
func makeTable[Slot any](n int) []Slot {
	slots := make([]Slot, n)
	clear(slots)
	return slots
}
