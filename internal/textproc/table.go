package textproc

import (
	"hash/maphash"
	"math/bits"
)

// keyBytes is the length of the longest word that is its own key.
const keyBytes = 16

// wordKey is a word's bytes padded with zeros or, for a longer word, two hashes
// of it. It is never zero.
type wordKey struct{ low, high uint64 }

// The seeds only place entries in tables; no result depends on them.
var lowSeed, highSeed = maphash.MakeSeed(), maphash.MakeSeed()

func keyOf(word string) (key wordKey) {
	if len(word) > keyBytes {
		return wordKey{maphash.String(lowSeed, word) | 1, maphash.String(highSeed, word)}
	}
	var padded [keyBytes]byte
	copy(padded[:], word)
	return wordKey{load8(string(padded[:8]), 0), load8(string(padded[8:]), 0)}
}

// wordTable remembers the token of each word as it is written. Every word of the
// input is looked up here, and a Go map would take three times as long.
type wordTable struct {
	slots []wordSlot // open addressing, at most half full
	shift uint
	count int
}

type wordSlot struct {
	key   wordKey
	token Token
}

// maxWordSlots bounds a wordTable, which starts afresh when that many fill up.
const maxWordSlots = 1 << 19

func newWordTable(words int) wordTable {
	log := bits.Len(uint(min(2*words, maxWordSlots-1)))
	return wordTable{slots: make([]wordSlot, 1<<log), shift: uint(64 - log)}
}

func (t *wordTable) slot(key wordKey) *wordSlot {
	for i := int((key.low ^ key.high*31) * 0x9e3779b97f4a7c15 >> (t.shift & 63)); ; i++ {
		if slot := &t.slots[i&(len(t.slots)-1)]; slot.key == key || slot.key.low == 0 {
			return slot
		}
	}
}

func (t *wordTable) get(key wordKey) (Token, bool) {
	slot := t.slot(key)
	return slot.token, slot.key.low != 0
}

func (t *wordTable) put(key wordKey, token Token) {
	if 2*t.count >= len(t.slots) {
		t.makeRoom()
	}
	*t.slot(key) = wordSlot{key, token}
	t.count++
}

func (t *wordTable) makeRoom() {
	if len(t.slots) == maxWordSlots {
		clear(t.slots)
		t.count = 0
		return
	}
	old := t.slots
	*t = newWordTable(len(old) - 1)
	for _, slot := range old {
		if slot.key.low != 0 {
			t.put(slot.key, slot.token)
		}
	}
}

// stemIndex finds a term's id by its stem. A slot holds the top half of the
// stem's hash and the id plus one, so it needs no copy of the stem.
type stemIndex []uint64

func newStemIndex(terms int) stemIndex { return make(stemIndex, 1<<bits.Len(uint(2*terms))) }

// find returns the id of stem in terms, or else records it as the next id.
func (x *stemIndex) find(stem string, terms []Term) (id int, found bool) {
	if 2*len(terms) >= len(*x) {
		x.grow()
	}
	slots, hash := *x, maphash.String(lowSeed, stem)>>32
	for i := int(hash); ; i++ {
		slot := &slots[i&(len(slots)-1)]
		if *slot == 0 {
			*slot = hash<<32 | uint64(len(terms)+1)
			return len(terms), false
		}
		if id := int(uint32(*slot)) - 1; *slot>>32 == hash && terms[id].Stem == stem {
			return id, true
		}
	}
}

func (x *stemIndex) grow() {
	slots := make(stemIndex, 2*len(*x))
	for _, slot := range *x {
		if slot == 0 {
			continue
		}
		i := int(slot >> 32)
		for slots[i&(len(slots)-1)] != 0 {
			i++
		}
		slots[i&(len(slots)-1)] = slot
	}
	*x = slots
}
