package textproc

import (
	"hash/maphash"
	"math/bits"
	"strings"

	"dppsum/internal/memory"
)

// keyBytes is the length of the longest word that is its own key. With a token,
// a key fills a quarter of a cache line.
const keyBytes = 12

// wordKey is a word's bytes padded with zeros or, for a longer word, 96 bits of
// its hashes. Only in the empty word's key is the first part zero.
type wordKey struct{ first, second, third uint32 }

// The seeds only place entries in tables; no result depends on them.
var lowSeed, highSeed = maphash.MakeSeed(), maphash.MakeSeed()

// packKey makes a key of eight bytes and the next four.
func packKey(low, high uint64) wordKey { return wordKey{uint32(low), uint32(low >> 32), uint32(high)} }

func (k wordKey) low() uint64 { return uint64(k.first) | uint64(k.second)<<32 }

func keyOf(word string) wordKey {
	switch n := len(word); {
	case n > keyBytes:
		return packKey(maphash.String(lowSeed, word)|1, maphash.String(highSeed, word))
	case n >= 8:
		return packKey(load8(word, 0), load4(word, n-4)>>(8*(keyBytes-n)))
	case n >= 4:
		return packKey(load4(word, 0)|load4(word, n-4)<<(8*(n-4)), 0)
	case n > 0:
		return packKey(uint64(word[0])|uint64(word[n/2])<<(8*(n/2))|uint64(word[n-1])<<(8*(n-1)), 0)
	}
	return wordKey{}
}

// lowerKeyOf returns the key of word in lower case.
func lowerKeyOf(word string) wordKey {
	if len(word) <= keyBytes {
		key := keyOf(word)
		low, high := key.low(), uint64(key.third)
		if (low|high)&topBits == 0 {
			return packKey(lower8(low), lower8(high))
		}
	}
	return keyOf(strings.ToLower(word))
}

// wordTable maps words to values. Every word of the input is looked up in one,
// and a Go map would take three times as long.
type wordTable[Value any] struct {
	slots []wordSlot[Value] // open addressing, at most two thirds full
	shift uint
	count int
}

type wordSlot[Value any] struct {
	key   wordKey
	value Value
}

func (s *wordSlot[Value]) isEmpty() bool { return s.key.first == 0 }

func newWordTable[Value any](words int) wordTable[Value] {
	log := bits.Len(uint(2*words) | 1)
	return wordTable[Value]{slots: memory.Table[wordSlot[Value]](1 << log), shift: uint(64 - log)}
}

// hash multiplies by 2⁶⁴ over the golden ratio, which mixes the high bits best.
func (k wordKey) hash() uint64 { return (k.low() ^ uint64(k.third)*31) * 0x9e3779b97f4a7c15 }

func (t *wordTable[Value]) home(key wordKey) int { return int(key.hash() >> (t.shift & 63)) }

// slot returns the slot that holds key, or else the empty one where it belongs.
func (t *wordTable[Value]) slot(key wordKey) *wordSlot[Value] {
	for i := t.home(key); ; i++ {
		slot := &t.slots[i&(len(t.slots)-1)]
		if slot.key == key || slot.key.first == 0 {
			return slot
		}
	}
}

func (t *wordTable[Value]) put(key wordKey, value Value) {
	if 3*t.count >= 2*len(t.slots)-2 {
		t.grow()
	}
	slot := t.slot(key)
	if slot.isEmpty() {
		t.count++
	}
	*slot = wordSlot[Value]{key, value}
}

func (t *wordTable[Value]) grow() {
	old := *t
	*t = newWordTable[Value](len(old.slots) - 1)
	t.count = old.count
	for _, slot := range old.slots {
		if !slot.isEmpty() {
			*t.slot(slot.key) = slot
		}
	}
}
