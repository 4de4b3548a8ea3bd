package textproc

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isSpace(c byte) bool  { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// script says how a character takes part in tokens.
type script uint8

const (
	noScript script = iota // not a letter, digit or mark
	spaced                 // its words are set apart by spaces
	han
	hiragana
	katakana
	hangul
	thai // and its neighbours Lao, Khmer and Burmese
)

// scriptOf answers for the common blocks without searching Unicode's tables.
func scriptOf(r rune) script {
	switch {
	case r < utf8.RuneSelf:
		if isAlnum(byte(r)) {
			return spaced
		}
		return noScript
	case 0x4e00 <= r && r <= 0x9fff:
		return han
	case 0xf8 <= r && r <= 0x2c1, 0x3a3 <= r && r <= 0x3f5, 0x400 <= r && r <= 0x481, 0x620 <= r && r <= 0x669, 0x900 <= r && r <= 0x963:
		return spaced
	case 0xac00 <= r && r <= 0xd7a3:
		return hangul
	case 0x3041 <= r && r <= 0x3096:
		return hiragana
	case 0x30a1 <= r && r <= 0x30fa, r == 'ー', 0xff66 <= r && r <= 0xff9f:
		return katakana
	case 0xe01 <= r && r <= 0xe3a, 0xe40 <= r && r <= 0xe4e:
		return thai
	case 0x2000 <= r && r <= 0x206f, r == '、', r == '。', r == '，', 0xfe00 <= r && r <= 0xfe0f:
		return noScript
	case !unicode.IsLetter(r) && !unicode.IsNumber(r) && (!unicode.IsMark(r) || r == 0x20e3):
		return noScript
	case 0xe00 <= r && r <= 0xeff, 0x1000 <= r && r <= 0x109f, 0x1780 <= r && r <= 0x17ff:
		return thai
	case r >= 0x2e80 && unicode.Is(unicode.Han, r):
		return han
	}
	return spaced
}

// startsCommonHan knows most Chinese characters, U+4E00 to U+9FFF, without decoding them.
func startsCommonHan(text string, i int) bool {
	return i+2 < len(text) && (uint16(text[i])<<8|uint16(text[i+1]))-0xe4b8 <= 0xe9bf-0xe4b8
}

// isUnspaced reports whether r is written without spaces between words, which
// the punctuation of Chinese and Japanese is too.
func isUnspaced(r rune) bool {
	if r < 0xe00 {
		return false
	}
	s := scriptOf(r)
	return s > spaced && s != hangul || 0x3001 <= r && r <= 0x30ff || 0xff01 <= r && r <= 0xff65
}

// runeAt returns the character at i, or 0 past the end.
func runeAt(text string, i int) (r rune, size int) {
	if i >= len(text) {
		return 0, 0
	}
	c := text[i]
	if c < utf8.RuneSelf {
		return rune(c), 1
	}
	if c-0xe1 < 12 && i+2 < len(text) && text[i+1]>>6 == 2 && text[i+2]>>6 == 2 { // such a first byte makes any character valid
		return threeByteRune(text[i:]), 3
	}
	return utf8.DecodeRuneInString(text[i:])
}

func threeByteRune(s string) rune { return rune(s[2]&0x3f) | rune(s[1]&0x3f)<<6 | rune(s[0]&0xf)<<12 }

// byteAt returns the byte at i, or 0 outside the text.
func byteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func firstRune(s string) rune {
	r, _ := runeAt(s, 0)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// isCaseless spares Chinese and Japanese a search of Unicode's tables.
func isCaseless(r rune) bool { return 0x2e00 <= r && r < 0xa640 }
func isCapital(r rune) bool  { return !isCaseless(r) && unicode.IsUpper(r) }
func isSmall(r rune) bool    { return !isCaseless(r) && unicode.IsLower(r) }

func startsUpper(s string) bool { return isCapital(firstRune(s)) }
func startsLower(s string) bool { return isSmall(firstRune(s)) }
func hasLower(s string) bool    { return strings.ContainsFunc(s, isSmall) }

func hasDigit(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return strings.ContainsFunc(s[i:], unicode.IsDigit)
		}
		if isDigit(s[i]) {
			return true
		}
	}
	return false
}

// isCapitals reports whether s has capital letters and no small ones.
func isCapitals(s string) bool { return !hasLower(s) && strings.ContainsFunc(s, isCapital) }

func skipSpace(text string, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

func skipDigits(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

// trim narrows a range of text to leave out the white space at its ends.
func trim(text string, start, end int) (int, int) {
	for end > start && isSpace(text[end-1]) {
		end--
	}
	return skipSpace(text[:end], start), end
}

// lineEnd returns the index of the first newline from i on, or the text's length.
func lineEnd(text string, i int) int {
	n := strings.IndexByte(text[i:], '\n')
	if n >= 0 {
		return i + n
	}
	return len(text)
}

// head returns at most the first n bytes of s, in whole characters.
func head(s string, n int) string { return s[:runeStart(s, min(n, len(s)))] }

// longestWord bounds, in bytes, how far the rules look to either side for a word.
const longestWord = 48

// wordAt returns the letters and digits that start at i.
func wordAt(text string, i int) string {
	end := i
	for end < len(text) && end-i < longestWord {
		if isAlnum(text[end]) {
			end++
			continue
		}
		if text[end] < utf8.RuneSelf {
			break
		}
		r, size := runeAt(text, end)
		if size == 1 || scriptOf(r) == noScript {
			break
		}
		end += size
	}
	return text[i:end]
}

// wordBefore returns the letters and digits that end s.
func wordBefore(s string) string {
	start := len(s)
	for start > 0 && len(s)-start < longestWord {
		if isAlnum(s[start-1]) {
			start--
			continue
		}
		r, size := utf8.DecodeLastRuneInString(s[:start])
		if size == 1 || scriptOf(r) == noScript {
			break
		}
		start -= size
	}
	return s[start:]
}

// nextWord returns the first word from i on, and where it ends. It is empty at the end of the text.
func nextWord(text string, i int) (word string, end int) {
	for i < len(text) && !isAlnum(text[i]) {
		r, size := runeAt(text, i)
		if scriptOf(r) != noScript {
			break
		}
		i += size
	}
	word = wordAt(text, i)
	return word, i + len(word)
}
