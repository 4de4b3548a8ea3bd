package document

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// certainty says whether a rule applies. With this order, min is "and" and max is "or".
type certainty uint8

const (
	no    certainty = iota
	maybe           // it depends on a click or a device, or is not understood here
	yes
)

func certainly(condition bool) certainty { return pick(condition, yes, no) }

func (c certainty) not() certainty { return yes - c }

// matcher tests selectors. It counts its steps, since backtracking can take exponential time.
type matcher struct {
	stepsLeft int
	subject   *html.Node // of the :has that is being tested
	places    map[*html.Node]siblingPlace
}

// siblingPlace counts from 1, among all the elements of one parent and among those with the same tag.
type siblingPlace struct{ child, lastChild, ofType, lastOfType int }

func (m *matcher) match(s *selector, n *html.Node) certainty {
	m.stepsLeft--
	switch {
	case n == nil || n.Type != html.ElementNode:
		return no
	case m.stepsLeft < 0:
		return maybe
	}
	result := yes
	for i := range s.tests {
		result = min(result, m.test(&s.tests[i], n))
		if result == no {
			return no
		}
	}
	switch s.combinator {
	case 0:
		return result
	case '>':
		return min(result, m.match(s.left, n.Parent))
	case '+':
		return min(result, m.match(s.left, previousElement(n)))
	case '~':
		return min(result, m.search(s, previousElement(n), previousElement))
	}
	return min(result, m.search(s, n.Parent, func(n *html.Node) *html.Node { return n.Parent }))
}

// search looks for the left part of a selector at from, and at each element that next leads to.
func (m *matcher) search(s *selector, from *html.Node, next func(*html.Node) *html.Node) (found certainty) {
	for n := from; n != nil && found != yes; n = next(n) {
		if n == s.searchedFrom && m.subject == s.searchedFor {
			found = max(found, s.found)
			break
		}
		found = max(found, m.match(s.left, n))
		if m.stepsLeft < 0 {
			return max(found, maybe)
		}
	}
	s.searchedFrom, s.searchedFor, s.found = from, m.subject, found
	return found
}

func previousElement(n *html.Node) *html.Node {
	n = n.PrevSibling
	for n != nil && n.Type != html.ElementNode {
		n = n.PrevSibling
	}
	return n
}

func (m *matcher) matchAny(selectors []*selector, n *html.Node) (found certainty) {
	for _, s := range selectors {
		found = max(found, m.match(s, n))
	}
	return found
}

func (m *matcher) test(t *simpleSelector, n *html.Node) certainty {
	switch t.kind {
	case 't':
		return certainly(n.Data == t.name)
	case '.':
		return certainly(hasClass(n, t.name))
	case '#':
		return certainly(attribute(n, "id") == t.name)
	case '[':
		return certainly(hasAttribute(n, t.name) && t.acceptsValue(attribute(n, t.name)))
	case '&':
		return certainly(n == m.subject)
	case ':':
		return m.testPseudoClass(t, n)
	}
	return yes
}

func (t *simpleSelector) acceptsValue(value string) bool {
	wanted := t.value
	if t.ignoresCase {
		value, wanted = strings.ToLower(value), strings.ToLower(wanted)
	}
	switch t.operator {
	case '=':
		return value == wanted
	case '~':
		return slices.Contains(strings.Fields(value), wanted)
	case '|':
		return strings.HasPrefix(value+"-", wanted+"-")
	case '^':
		return wanted != "" && strings.HasPrefix(value, wanted)
	case '$':
		return wanted != "" && strings.HasSuffix(value, wanted)
	case '*':
		return wanted != "" && strings.Contains(value, wanted)
	}
	return true
}

func (m *matcher) testPseudoClass(t *simpleSelector, n *html.Node) certainty {
	switch t.name {
	case "is", "where":
		return m.matchAny(t.arguments, n)
	case "not":
		return m.matchAny(t.arguments, n).not()
	case "has":
		return m.has(t, n)
	case "root":
		return certainly(n.DataAtom == atom.Html)
	case "empty":
		return certainly(n.FirstChild == nil)
	case "link", "any-link":
		return certainly(isLink(n))
	case "lang":
		for n.Parent != nil && !hasAttribute(n, "lang") {
			n = n.Parent
		}
		return certainly(strings.HasPrefix(strings.ToLower(attribute(n, "lang"))+"-", strings.ToLower(strings.Trim(t.value, `"' `))+"-"))
	case "hover", "active", "visited", "focus", "focus-within", "focus-visible", "host": // the page is taken as it opens
		return no
	case "nth-child":
		return t.acceptsPlace(m.placeOf(n).child)
	case "nth-last-child":
		return t.acceptsPlace(m.placeOf(n).lastChild)
	case "nth-of-type":
		return t.acceptsPlace(m.placeOf(n).ofType)
	case "nth-last-of-type":
		return t.acceptsPlace(m.placeOf(n).lastOfType)
	case "only-child":
		return certainly(m.placeOf(n).child == 1 && m.placeOf(n).lastChild == 1)
	case "only-of-type":
		return certainly(m.placeOf(n).ofType == 1 && m.placeOf(n).lastOfType == 1)
	}
	return maybe // such as :checked and :target, with which a reader opens a tab
}

func (t *simpleSelector) acceptsPlace(place int) certainty {
	if t.step == 0 {
		return certainly(place == t.first)
	}
	return certainly((place-t.first)%t.step == 0 && (place-t.first)/t.step >= 0)
}

// placeOf counts all the children of a parent the first time that it is asked for one.
func (m *matcher) placeOf(n *html.Node) siblingPlace {
	place, isCounted := m.places[n]
	if isCounted || n.Parent == nil {
		return place
	}
	if m.places == nil {
		m.places = map[*html.Node]siblingPlace{}
	}
	totals, behind := map[string]int{}, map[string]int{} // by tag, and "" for all
	last := n.Parent.LastChild
	if last.Type != html.ElementNode {
		last = previousElement(last)
	}
	for sibling := last; sibling != nil; sibling = previousElement(sibling) {
		totals[""]++
		totals[sibling.Data]++
	}
	for sibling := last; sibling != nil; sibling = previousElement(sibling) {
		tag := sibling.Data
		m.places[sibling] = siblingPlace{totals[""] - behind[""], behind[""] + 1, totals[tag] - behind[tag], behind[tag] + 1}
		behind[""]++
		behind[tag]++
	}
	return m.places[n]
}

// has looks inside an element and, if the selector has a combinator for them, at the siblings after it.
func (m *matcher) has(t *simpleSelector, n *html.Node) (found certainty) {
	outer := m.subject
	m.subject = n
	defer func() { m.subject = outer }()
	siblings := pick(strings.Contains(t.value, "~"), m.stepsLeft, strings.Count(t.value, "+"))
	for ; n != nil && siblings >= 0 && t.arguments != nil; n = n.NextSibling {
		siblings -= oneIf(n.Type == html.ElementNode)
		found = max(found, m.matchAny(t.arguments, n))
		for inner := range n.Descendants() {
			if found == yes || m.stepsLeft < 0 {
				break
			}
			found = max(found, m.matchAny(t.arguments, inner))
		}
		if found == yes || m.stepsLeft < 0 {
			return max(found, maybe)
		}
	}
	return found
}
