package document

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// selector is a compound selector such as "p.note", linked to the ones on its left.
type selector struct {
	tests        []simpleSelector
	left         *selector
	combinator   byte // between left and this: ' ', '>', '+' or '~'
	specificity  int
	isDecoration bool // it selects what ::before or ::after draws

	// The last search among ancestors or siblings, which the next search often runs into.
	searchedFrom, searchedFor *html.Node
	found                     certainty
}

type simpleSelector struct {
	kind        byte // 't' for a tag, '&' for the subject of :has, or else the sign that starts it
	name, value string
	operator    byte // of an attribute; the first byte of "~=" and the like
	ignoresCase bool
	arguments   []*selector
	step, first int // of :nth-child(2n+1) and the like
}

// The weights of specificity.
const (
	tagWeight   = 1
	classWeight = 1 << 8
	idWeight    = 1 << 16
)

// key is a name that every selected element has (see eachNameOf), or "".
func (s *selector) key() (name string) {
	for _, test := range s.tests {
		switch test.kind {
		case '.', '#':
			return test.name
		case 't', '[':
			name = test.name
		}
	}
	return name
}

// parseSelectors leaves out those that are invalid, and those that need a name
// which the page lacks. depth counts the brackets around the list.
func parseSelectors(list string, names map[string]bool, depth int) (selectors []*selector) {
	for list != "" && depth <= deepestRule {
		var text string
		text, list = cutOutsideBrackets(list, ',')
		s := parseSelector(strings.TrimSpace(text), names, depth)
		if s != nil {
			selectors = append(selectors, s)
		}
	}
	return selectors
}

func parseSelector(text string, names map[string]bool, depth int) *selector {
	const mostParts, combinators = 64, " \t\r\n>+~"
	var s selector
	for parts := 0; text != ""; parts++ {
		rest := strings.TrimLeft(text, combinators)
		switch {
		case parts == mostParts, rest == "", s.isDecoration, parts == 0 && rest != text:
			return nil
		case rest != text:
			left := s
			sign := cmp.Or(strings.TrimSpace(text[:len(text)-len(rest)]), " ")
			s = selector{left: &left, combinator: sign[0], specificity: left.specificity}
		}
		var isValid bool
		text, isValid = s.addTest(rest, names, depth)
		if !isValid {
			return nil
		}
	}
	if s.tests == nil && s.left == nil && !s.isDecoration {
		return nil
	}
	whole := s // only a selector that is kept goes to the heap
	return &whole
}

// addTest reads the simple selector that text starts with.
func (s *selector) addTest(text string, names map[string]bool, depth int) (rest string, isValid bool) {
	test, weight := simpleSelector{kind: text[0]}, classWeight
	switch test.kind {
	case '*', '&':
		s.tests = append(s.tests, test)
		return text[1:], true
	case ':':
		return s.addPseudoClass(text[1:], names, depth)
	case '.', '#':
		test.name, rest = cutName(text[1:])
		weight = pick(test.kind == '#', idWeight, classWeight)
	case '[':
		var inner string
		inner, rest = cutOutsideBrackets(text[1:], ']')
		test.parseAttribute(inner)
	default:
		test.name, rest = cutName(text)
		test.kind, test.name, weight = 't', strings.ToLower(test.name), tagWeight
	}
	if test.name == "" || names != nil && !names[test.name] {
		return "", false
	}
	s.tests = append(s.tests, test)
	s.specificity += weight
	return rest, true
}

func (t *simpleSelector) parseAttribute(inner string) {
	name, value, hasValue := strings.Cut(inner, "=")
	name = strings.TrimSpace(name)
	if hasValue {
		t.operator = '='
	}
	if hasValue && name != "" && strings.Contains("~|^$*", name[len(name)-1:]) {
		t.operator, name = name[len(name)-1], name[:len(name)-1]
	}
	t.name, _ = cutName(strings.ReplaceAll(strings.ToLower(name), "|", `\:`)) // as in epub|type
	value, flag := cutOutsideBrackets(strings.TrimSpace(value), ' ')
	t.ignoresCase = strings.EqualFold(flag, "i")
	t.value = strings.ReplaceAll(strings.Trim(value, `"'`), `\`, "")
}

func (s *selector) addPseudoClass(text string, names map[string]bool, depth int) (rest string, isValid bool) {
	test, weight := simpleSelector{kind: ':'}, classWeight
	test.name, rest = cutName(strings.TrimPrefix(text, ":"))
	test.name = strings.ToLower(test.name)
	if strings.HasPrefix(rest, "(") {
		test.value, rest = cutOutsideBrackets(rest[1:], ')')
	}
	switch test.name {
	case "before", "after":
		s.isDecoration = true
		return rest, true
	case "", "first-line", "first-letter", "hover", "active", "visited": // no text is hidden or shown by these alone
		if depth == 0 {
			return "", false
		}
	case "not", "is", "where", "has":
		test.arguments = parseSelectors(pick(test.name == "has", relativeToSubject(test.value), test.value), names, depth+1)
		weight = 0
		for _, argument := range parseSelectors(pick(depth == 0 && test.name != "where", test.value, ""), nil, depth+1) {
			weight = max(weight, argument.specificity)
		}
	case "first-child", "last-child", "first-of-type", "last-of-type":
		test.name, test.first = "nth-"+strings.TrimPrefix(test.name, "first-"), 1
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		test.parseNth()
	}
	s.tests = append(s.tests, test)
	s.specificity += weight
	return rest, !strings.HasPrefix(text, ":") // which starts a pseudo-element
}

// relativeToSubject starts each selector of a list with "&".
func relativeToSubject(list string) string {
	var whole strings.Builder
	for list != "" {
		var part string
		part, list = cutOutsideBrackets(list, ',')
		whole.WriteString("& " + part + ",")
	}
	return whole.String()
}

// parseNth reads "2n+1", "odd" or "3". Any other form makes the pseudo-class an unknown one.
func (t *simpleSelector) parseNth() {
	formula := strings.ToLower(strings.ReplaceAll(t.value, " ", ""))
	if formula == "odd" || formula == "even" {
		formula = pick(formula == "odd", "2n+1", "2n")
	}
	step, first, hasStep := strings.Cut(formula, "n")
	if !hasStep {
		step, first = "0", formula
	}
	var stepErr, firstErr error
	t.step, stepErr = strconv.Atoi(step + pick(strings.Trim(step, "+-") == "", "1", ""))
	t.first, firstErr = strconv.Atoi(cmp.Or(first, "0"))
	if stepErr != nil || firstErr != nil {
		t.name = "unknown"
	}
}

// cutName splits off an identifier, and undoes its escapes such as "\:" and "\31 ".
func cutName(text string) (name, rest string) {
	const longestCode = 6 // hexadecimal digits
	var unescaped []byte
	for {
		end := 0
		for end < len(text) && (isASCIILetter(text[end]) || isDigit(text[end]) || text[end] == '-' || text[end] == '_' || text[end] >= utf8.RuneSelf) {
			end++
		}
		if end+1 >= len(text) || text[end] != '\\' {
			if unescaped == nil {
				return text[:end], text[end:]
			}
			return string(unescaped) + text[:end], text[end:]
		}
		unescaped, text = append(unescaped, text[:end]...), text[end+1:]
		code := text[:min(len(text), longestCode)]
		code = code[:len(code)-len(strings.TrimLeft(code, "0123456789abcdefABCDEF"))]
		if code == "" {
			unescaped, text = append(unescaped, text[0]), text[1:]
			continue
		}
		r, _ := strconv.ParseInt(code, 16, 32)
		unescaped, text = utf8.AppendRune(unescaped, rune(r)), strings.TrimPrefix(text[len(code):], " ")
	}
}
