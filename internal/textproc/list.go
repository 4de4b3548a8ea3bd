package textproc

import (
	"strconv"
	"strings"
)

// marker is the bullet or number that starts an item of a list.
type marker struct {
	size   int    // with the space after it; 0 if there is no marker
	bullet string // either may be empty
	count  string // "2", "b", "iv"
	close  string // what follows the count: ".", ")" or ".)"
}

func readMarker(line string) (m marker) {
	r, i := runeAt(line, 0)
	switch r {
	case '•', '◦', '▪', '‣', '⁃', '●', '○', '■', '□', '·', '►', '➢', '✓', '・':
	case '-', '*', '+', '–':
		if byteAt(line, i) != ' ' && byteAt(line, i) != '\t' {
			return m
		}
	default:
		i = 0
	}
	i = skipSpace(line, i)
	m = marker{size: i, bullet: line[:i]}
	start := i
	if byteAt(line, i) == '(' {
		start++
	}
	end := skipDigits(line, start)
	if end == start {
		for end-start < 4 && isOneOf(byteAt(line, end), "ivx") {
			end++
		}
	}
	if end == start && isLetter(byteAt(line, end)) {
		end++
	}
	if end == start || end-start > 3 {
		return m
	}
	after := end
	if byteAt(line, after) == '.' && isUpper(line[start]) { // an initial
		return m
	} else if byteAt(line, after) == '.' {
		after++
	}
	if byteAt(line, after) == ')' {
		after++
	}
	if after == end || !isSpace(byteAt(line, after)) {
		return m
	}
	return marker{size: skipSpace(line, after), bullet: m.bullet, count: line[start:end], close: line[end:after]}
}

// successor returns how the next item's marker is written, or "".
func (m marker) successor() string {
	if n, err := strconv.Atoi(m.count); err == nil {
		return " " + m.bullet + strconv.Itoa(n+1) + m.close + " "
	}
	if len(m.count) == 1 {
		return " " + m.bullet + string(m.count[0]+1) + m.close + " "
	}
	if m.count == "" && len(m.bullet) > 2 {
		return " " + m.bullet
	}
	return ""
}

// enumeration follows a list that runs on within one line: "1) Mix 2) Bake".
type enumeration struct {
	found                 bool
	start, body, nextItem int // of the current item; of its words; of the one after
}

// itemReach is the length in bytes of the longest item in an enumeration.
const itemReach = 300

func findEnumeration(text string, start int) (e enumeration) {
	e.enter(text, start)
	e.found = e.nextItem < len(text)
	return e
}

func (e *enumeration) enter(text string, start int) {
	m := readMarker(text[start:])
	e.start, e.body, e.nextItem = start, start+m.size, len(text)
	if m.size == 0 {
		return
	}
	if next := m.successor(); next != "" {
		if i := strings.Index(head(text[e.body:], itemReach), next); i > 0 {
			e.nextItem = e.body + i + 1
		}
	}
}

// bounds returns the range in which to seek the end of the sentence that starts at start.
func (e *enumeration) bounds(text string, start int) (from, limit int) {
	if !e.found {
		return start, len(text)
	}
	if start >= e.nextItem {
		e.enter(text, start)
	}
	return max(start, e.body), e.nextItem
}
