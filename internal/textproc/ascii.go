package textproc

import "math/bits"

// The fast paths read text eight bytes at a time. Each test below leaves the top
// bit set in the bytes that pass it.
const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
)

func load8(s string, i int) uint64 {
	s = s[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func load4(s string, i int) uint64 {
	s = s[i : i+4]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func lower8(x uint64) uint64 { return x | between(x, 'A', 'Z')>>2 }

// between tests for ASCII bytes from low to high.
func between(x uint64, low, high byte) uint64 {
	seven := x &^ topBits
	return (seven + uint64(0x80-low)*eachByte) &^ (seven + uint64(0x7f-high)*eachByte) &^ x & topBits
}

// firstByte returns the index of the first byte that passed a test, or 8.
func firstByte(passed uint64) int { return bits.TrailingZeros64(passed) >> 3 }

// alnumPrefix keeps the leading ASCII letters and digits of x and counts them.
func alnumPrefix(x uint64) (prefix uint64, n int) {
	others := ^(between(x|0x20*eachByte, 'a', 'z') | between(x, '0', '9')) & topBits
	return x & ((others&-others)>>7 - 1), firstByte(others)
}

// indexStop returns the first index from i on that may hold the end of a
// sentence: ".", "?", "!" or a byte outside ASCII. It is len(text) if there is none.
func indexStop(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		x := load8(text, i)
		found := between(x, '.', '.') | between(x, '?', '?') | between(x, '!', '!') | x&topBits
		if found != 0 {
			return i + firstByte(found)
		}
	}
	for i < len(text) && text[i] != '.' && text[i] != '?' && text[i] != '!' && text[i] < 0x80 {
		i++
	}
	return i
}
