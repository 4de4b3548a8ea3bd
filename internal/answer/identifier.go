package answer

import (
	"slices"
	"strings"
	"unicode"
)

// identifiersIn returns the words of a question that are spelled like names in a
// program: "--exclude-file", "max_retries", "os.Getenv", "maxRetries", "PYTHONPATH".
func identifiersIn(question string) []string {
	var names []string
	for _, word := range strings.FieldsFunc(question, func(r rune) bool { return !isNameRune(r) && !strings.ContainsRune("./:", r) }) {
		word = strings.TrimRight(word, "./:-")
		inner := strings.TrimLeft(word, "./:-")
		if inner != "" && (strings.ContainsAny(word, "_-./:") || camelParts(word) != nil || isConstant(word, question)) && len(names) < mostTerms {
			names = append(names, word)
		}
	}
	return names
}

// isConstant reports whether a word is a long name in capitals, and not part of a shouted question.
func isConstant(word, question string) bool {
	const leastLetters = 7 // shorter ones are mostly initials
	isShouted := question == strings.ToUpper(question) && strings.Contains(strings.TrimSpace(question), " ")
	isOther := func(r rune) bool { return (r < 'A' || r > 'Z') && !unicode.IsDigit(r) }
	return len(word) >= leastLetters && unicode.IsUpper(rune(word[0])) && !strings.ContainsFunc(word, isOther) && !isShouted
}

// isCompound reports whether an identifier may be only words with hyphens between them.
func isCompound(name string) bool {
	return name[0] != '-' && strings.Contains(name, "-") && !strings.ContainsAny(name, "_./:") && camelParts(name) == nil
}

// isNameRune accepts the characters that can continue an identifier.
func isNameRune(r rune) bool {
	return r == '_' || r == '-' || unicode.IsDigit(r) || unicode.IsUpper(r) || unicode.IsLower(r)
}

// addIdentifier makes a term of a whole identifier, beside those of its parts.
// Only the passages that hold its rarest part are read.
func (x *Index) addIdentifier(q *query, name string) {
	var rarest []int32
	parts := analyze(name, x.text.Language)
	for i, token := range parts.Tokens {
		term, _ := x.vocabulary.lookUp(parts.Vocabulary.Terms[token.Term()].Stem)
		if term == none {
			return
		}
		if i == 0 || len(x.postingsOf(term)) < len(rarest) {
			rarest = x.postingsOf(term)
		}
	}
	t := queryTerm{stem: name, term: none, count: 1, isIdentifier: true, isName: true}
	for i, p := range rarest {
		if (i == 0 || p != rarest[i-1]) && holdsName(x.sourceOf(p), name) {
			t.holders = append(t.holders, p)
		}
	}
	if t.isFound() && !slices.ContainsFunc(q.terms, func(old queryTerm) bool { return old.isIdentifier && old.stem == name }) {
		q.terms = append(q.terms, t)
	}
}

// holdsName reports whether text has name, and not only as a part of a longer
// one. Case counts only in a short option, where "-v" is not "-V".
func holdsName(text, name string) bool {
	const shortOption = 2
	if len(name) > shortOption {
		text, name = strings.ToLower(text), strings.ToLower(name)
	}
	inner := strings.TrimLeft(name, "-")
	if strings.Contains(inner, "-") {
		name = inner // manuals also list "--exclude-file" as "exclude-file"
	}
	for from := 0; ; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(name)
		before := strings.TrimRight(text[:start], "-") // "exclude-file" finds "--exclude-file"
		if name[0] == '-' {
			before = text[:start]
		}
		if !isNameByte(before, len(before)-1) && !isNameByte(text, end) {
			return true
		}
		from = start + 1
	}
}

func isNameByte(text string, i int) bool {
	return i >= 0 && i < len(text) && text[i] <= unicode.MaxASCII && isNameRune(rune(text[i]))
}
