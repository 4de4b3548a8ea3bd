package pdf

import (
	"sort"
	"strings"
	"unicode/utf16"
)

// codeRange gives a value to each code from low to high.
type codeRange[T any] struct {
	low, high uint32
	value     T
}

// codeTable is ranges in order. They are never expanded, so a huge one costs nothing.
type codeTable[T any] []codeRange[T]

func (t codeTable[T]) sort() { sort.SliceStable(t, func(i, j int) bool { return t[i].low < t[j].low }) }

func (t codeTable[T]) find(code uint32) (r codeRange[T], found bool) {
	i := sort.Search(len(t), func(i int) bool { return t[i].low > code }) - 1
	if i < 0 || t[i].high < code {
		return r, false
	}
	return t[i], true
}

// characterMap is a CMap: from codes to text, or from codes to character ids.
type characterMap struct {
	text    codeTable[string] // UTF-16BE, for the range's first code
	ids     codeTable[uint32]
	oneByte codeTable[bool] // codes that are one byte long in a composite font
}

func parseCharacterMap(data string) (m characterMap) {
	l := lexer{data: data}
	var operands []token
	for t := l.next(); t.kind != endToken; t = l.next() {
		if t.kind != wordToken {
			operands = append(operands, t)
			continue
		}
		m.section(t.text, operands)
		operands = operands[:0]
	}
	m.text.sort()
	m.ids.sort()
	m.oneByte.sort()
	return m
}

func (m *characterMap) section(closer string, operands []token) {
	bounds := 2
	if strings.HasSuffix(closer, "char") {
		bounds = 1
	}
	for len(operands) >= bounds {
		low, high, size := codeOf(operands[0].text), codeOf(operands[bounds-1].text), len(operands[0].text)
		operands = operands[bounds:]
		switch {
		case closer == "endcodespacerange":
			if size == 1 {
				m.oneByte = append(m.oneByte, codeRange[bool]{low, high, true})
			}
			continue
		case len(operands) == 0:
			return
		case strings.HasPrefix(closer, "endcid"):
			m.ids = append(m.ids, codeRange[uint32]{low, high, uint32(operands[0].number)})
		case !strings.HasPrefix(closer, "endbf"):
			return
		case operands[0].kind == stringToken:
			m.text = append(m.text, codeRange[string]{low, high, operands[0].text})
		case operands[0].kind == delimiterToken:
			for ; len(operands) > 1 && operands[1].kind == stringToken; operands, low = operands[1:], low+1 {
				m.text = append(m.text, codeRange[string]{low, low, operands[1].text})
			}
			operands = operands[min(1, len(operands)-1):]
		}
		operands = operands[1:]
	}
}

func codeOf(bytes string) (code uint32) {
	for i := range len(bytes) {
		code = code<<8 | uint32(bytes[i])
	}
	return code
}

func (m *characterMap) textOf(code uint32) (string, bool) {
	r, found := m.text.find(code)
	if !found {
		return "", false
	}
	const longest = 64
	return fromUTF16(r.value[:min(len(r.value), longest)], uint16(code-r.low)), true
}

// fromUTF16 decodes big-endian text, after adding step to its last unit.
func fromUTF16(bytes string, step uint16) string {
	var units []uint16
	for ; bytes != ""; bytes = bytes[min(2, len(bytes)):] {
		units = append(units, uint16(codeOf(bytes[:min(2, len(bytes))])))
	}
	if len(units) > 0 {
		units[len(units)-1] += step
	}
	return string(utf16.Decode(units))
}
