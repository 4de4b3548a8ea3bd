// Package hashtable maps 64-bit keys to 32-bit values in a table of fixed size.
// It is several times quicker than a map in the loops that meet every word, and
// it is plain bytes, so a table that is built into the program needs no loading.
package hashtable

import (
	"encoding/binary"
	"math/bits"

	"dppsum/internal/memory"
)

// Table uses open addressing. Keys that differ only in their top bit are the same key.
type Table []byte

const (
	keyBytes  = 8
	slotBytes = keyBytes + 4
	usedBit   = 1 << 63
	// spread is 2⁶⁴ divided by the golden ratio, which scatters keys that are close.
	spread = 0x9E3779B97F4A7C15
)

// New returns a table with room for capacity keys. It must not be given more.
func New(capacity int) Table { return memory.Table[byte](slotBytes * (2*capacity + 1)) }

// slot returns the place of a key, or the free place where it would go.
func (t Table) slot(key uint64) (slot []byte, found bool) {
	key |= usedBit
	first, _ := bits.Mul64(key*spread, uint64(len(t)/slotBytes))
	for at := int(first) * slotBytes; ; at += slotBytes {
		if at == len(t) {
			at = 0
		}
		slot = t[at : at+slotBytes]
		held := binary.LittleEndian.Uint64(slot)
		if held == key || held == 0 {
			return slot, held != 0
		}
	}
}

// Get returns the value of a key, or 0.
func (t Table) Get(key uint64) (value int32, found bool) {
	slot, found := t.slot(key)
	return int32(binary.LittleEndian.Uint32(slot[keyBytes:])), found
}

// Add stores a value under a new key. It returns the value that the key has afterwards.
func (t Table) Add(key uint64, value int32) (held int32, isNew bool) {
	slot, found := t.slot(key)
	if found {
		return int32(binary.LittleEndian.Uint32(slot[keyBytes:])), false
	}
	binary.LittleEndian.PutUint64(slot, key|usedBit)
	binary.LittleEndian.PutUint32(slot[keyBytes:], uint32(value))
	return value, true
}

// Join makes one key of two, in which their order matters.
func Join(first, second uint64) uint64 {
	return bits.RotateLeft64((first+1)*spread, 29) + second
}

// KeyOf is the FNV-1a hash of a text, which is the same in every run.
func KeyOf(text string) uint64 {
	key := uint64(14695981039346656037)
	for i := range len(text) {
		key = (key ^ uint64(text[i])) * 1099511628211
	}
	return key
}
