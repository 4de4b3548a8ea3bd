// Package pylist reads the lists of strings that Python prints into lines and cells.
package pylist

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Parse reads ['a', "b"] as Python, NumPy (without commas) or JSON writes it, and
// likewise a tuple or a set. It joins lists inside the list, and leaves out missing
// values. It reports false for any other text.
func Parse(text string) (items []string, ok bool) {
	if text == "" || text == "set()" {
		return nil, text != ""
	}
	kind := strings.IndexByte("[({", text[0])
	if kind < 0 {
		return nil, false
	}
	depth := 0
	for rest := text[1:]; ; {
		rest = strings.TrimLeft(rest, ", \n")
		word := rest[:max(0, strings.IndexAny(rest, ", \n[])}'\""))]
		switch {
		case rest == "":
			return nil, false
		case rest[0] == '[':
			depth, rest = depth+1, rest[1:]
		case rest[0] == ']' && depth > 0:
			depth, rest = depth-1, rest[1:]
		case word == "None" || word == "nan" || word == "null":
			rest = rest[len(word):]
		case rest[0] == '\'' || rest[0] == '"':
			var item string
			item, rest, ok = cutQuoted(rest)
			if !ok {
				return nil, false
			}
			items = append(items, item)
		default:
			return items, depth == 0 && rest == "])}"[kind:kind+1]
		}
	}
}

// cutQuoted returns the string that text starts with, and what follows it.
func cutQuoted(text string) (item, rest string, ok bool) {
	quote, rest := text[0], text[1:]
	var out strings.Builder
	for rest != "" && rest[0] != quote {
		r, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil { // an escape that only JSON has
			return cutJSONString(text)
		}
		out.WriteRune(r)
		rest = tail
	}
	return out.String(), rest[min(1, len(rest)):], rest != ""
}

// cutJSONString returns the string that text starts with, and what follows it.
func cutJSONString(text string) (item, rest string, ok bool) {
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowInvalidUTF8(true))
	token, err := decoder.ReadToken()
	if err != nil {
		return "", "", false
	}
	return token.String(), text[decoder.InputOffset():], true
}
