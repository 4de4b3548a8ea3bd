package pdf

import "strings"

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	stringToken
	nameToken
	delimiterToken // [ ] << >> { }
	wordToken      // a keyword or an operator
)

type token struct {
	text   string
	number float64
	kind   tokenKind
}

// lexer splits files, content streams and character maps, which share their tokens.
type lexer struct {
	data string
	at   int
}

func isSpace(c byte) bool { return c <= ' ' }

func isDelimiter(c byte) bool {
	switch c {
	case '(', ')', '<', '>', '[', ']', '{', '}', '/', '%':
		return true
	}
	return false
}

func (l *lexer) next() token {
	for ; l.at < len(l.data); l.at++ {
		c := l.data[l.at]
		if c == '%' {
			for l.at+1 < len(l.data) && l.data[l.at+1] != '\n' && l.data[l.at+1] != '\r' {
				l.at++
			}
		} else if !isSpace(c) {
			return l.token(c)
		}
	}
	return token{}
}

func (l *lexer) token(first byte) token {
	start := l.at
	l.at++
	switch {
	case !isDelimiter(first):
		l.skipWord()
		return wordOrNumber(l.data[start:l.at])
	case first == '/':
		l.skipWord()
		return token{kind: nameToken, text: unescapeName(l.data[start+1 : l.at])}
	case first == '(':
		return token{kind: stringToken, text: l.literalString()}
	case (first == '<' || first == '>') && l.at < len(l.data) && l.data[l.at] == first:
		l.at++
	case first == '<':
		digits, rest, _ := strings.Cut(l.data[l.at:], ">")
		l.at = len(l.data) - len(rest)
		return token{kind: stringToken, text: fromHex(digits)}
	}
	return token{kind: delimiterToken, text: l.data[start:l.at]}
}

func (l *lexer) skipWord() {
	for l.at < len(l.data) && !isSpace(l.data[l.at]) && !isDelimiter(l.data[l.at]) {
		l.at++
	}
}

func wordOrNumber(word string) token {
	value, scale, sign, fraction := 0.0, 1.0, 1.0, false
	for i := range len(word) {
		switch c := word[i]; {
		case c-'0' < 10 && i < 40:
			value = 10*value + float64(c-'0')
			if fraction {
				scale *= 10
			}
		case c == '.' && !fraction:
			fraction = true
		case c == '-' && value == 0:
			sign = -1
		case c != '+' && c-'0' >= 10:
			return token{kind: wordToken, text: word}
		}
	}
	return token{kind: numberToken, number: sign * value / scale}
}

func (l *lexer) literalString() string {
	start, escaped := l.at, false
	for depth := 1; l.at < len(l.data); l.at++ {
		c := l.data[l.at]
		if c == '\\' {
			l.at, escaped = l.at+1, true
		} else if c == '(' {
			depth++
		} else if c == ')' {
			depth--
			if depth == 0 {
				break
			}
		}
	}
	text := l.data[start:min(l.at, len(l.data))]
	l.at = min(l.at+1, len(l.data))
	if escaped {
		return unescapeString(text)
	}
	return text
}

func unescapeString(text string) string {
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			i++
			switch c = text[i]; c {
			case 'n', 'r', 't', 'b', 'f':
				c = "\n\r\t\b\f"[strings.IndexByte("nrtbf", c)]
			case '\r', '\n':
				if strings.HasPrefix(text[i:], "\r\n") {
					i++
				}
				continue
			case '0', '1', '2', '3', '4', '5', '6', '7':
				c -= '0'
				for last := i + 2; i < last && i+1 < len(text) && text[i+1]-'0' < 8; i++ {
					c = c<<3 | (text[i+1] - '0')
				}
			}
		}
		out = append(out, c)
	}
	return string(out)
}

func unescapeName(name string) string {
	if !strings.Contains(name, "#") {
		return name
	}
	parts := strings.Split(name, "#")
	for i, part := range parts[1:] {
		digits := min(2, len(part))
		parts[i+1] = fromHex(part[:digits]) + part[digits:]
	}
	return strings.Join(parts, "")
}

// fromHex skips what is not a digit, and pads an odd count with zero.
func fromHex(digits string) string {
	out, high := make([]byte, 0, 32), true
	for i := range len(digits) {
		value := digits[i] - '0'
		letter := digits[i] | 0x20 - 'a'
		if letter < 6 {
			value = letter + 10
		} else if value > 9 {
			continue
		}
		if high {
			out = append(out, value<<4)
		} else {
			out[len(out)-1] |= value
		}
		high = !high
	}
	return string(out)
}
