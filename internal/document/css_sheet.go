package document

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// styleSheet holds the rules of a page that bear on whether its text is seen.
type styleSheet struct {
	matcher
	rules             map[string][]styleRule // by a name that the element must have; see selector.key
	count             int
	layers            map[string]int
	selectorBytesLeft int
	// names holds every tag, attribute, id and class of the page, so that rules for
	// others need not be read. It is nil while the sheets are short.
	names map[string]bool
	page  *html.Node // nil for Markdown, whose elements come one by one
	size  int        // of the sheets so far

	linked       sheetLoader
	loaded       map[string]bool
	isIncomplete bool // a sheet could not be had, and may give any element any color
}

// sheetLoader gives the style sheet at a path from the page's folder.
type sheetLoader func(path string) (css string, found bool)

type styleRule struct {
	selector *selector
	block    *declarationBlock
	holds    certainty // of the conditions around it
	priority uint64    // by layer, specificity and order
}

// ruleContext is what the rules around a rule say about it.
type ruleContext struct {
	path     string // of the sheet
	selector string // of the style rule that it is nested in
	holds    certainty
	layer    int // from 1, in the order of their first mention; 0 for none
	depth    int
}

// longSheet is the size in bytes from which it pays to list the names of the page.
const longSheet = 32 << 10

// Limits that keep the work linear. Real sheets stay far below them.
const (
	deepestRule    = 12 // levels of nested rules and imported sheets
	selectorGrowth = 16 // times the size of a sheet, when nested selectors are spelled out
	mostLayers     = 255
)

// styleSheetOf reads the sheets of a page. linked may be nil.
func styleSheetOf(page *html.Node, linked sheetLoader) *styleSheet {
	s := &styleSheet{page: page, linked: linked}
	for n := range page.Descendants() {
		if n.DataAtom != atom.Style && n.DataAtom != atom.Link || isInside(n, atom.Template) {
			continue
		}
		at := ruleContext{holds: matchMedia(attribute(n, "media"))}
		switch {
		case n.DataAtom == atom.Style && n.FirstChild != nil:
			s.addSheet(n.FirstChild.Data, at)
		case hasAttribute(n, "onload") && (at.holds == no || attribute(n, "rel") == "preload"): // a script turns it on
			s.isIncomplete = true
		case strings.EqualFold(strings.TrimSpace(attribute(n, "rel")), "stylesheet") && !hasAttribute(n, "disabled"):
			s.addLinked(attribute(n, "href"), at)
		}
	}
	return s
}

func isInside(n *html.Node, tag atom.Atom) bool {
	for outer := range n.Ancestors() {
		if outer.DataAtom == tag {
			return true
		}
	}
	return false
}

func (s *styleSheet) collectNames() {
	s.names = map[string]bool{}
	for n := range s.page.Descendants() {
		if n.Type == html.ElementNode {
			eachNameOf(n, func(name string) { s.names[name] = true })
		}
	}
}

// eachNameOf visits an element's tag, the names of its attributes, its id and its classes.
func eachNameOf(n *html.Node, visit func(name string)) {
	visit(n.Data)
	for _, a := range n.Attr {
		visit(a.Key)
		if a.Key == "class" || a.Key == "id" {
			for name := range strings.FieldsSeq(a.Val) {
				visit(name)
			}
		}
	}
}

// addLinked reads each sheet once, and only from an address that is relative.
func (s *styleSheet) addLinked(address string, at ruleContext) {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "?")
	at.path = partAt(at.path, address)
	switch {
	case at.holds == no, address == "", s.loaded[at.path]:
		return
	case s.linked == nil, strings.HasPrefix(address, "/"), strings.Contains(address, ":"):
		s.isIncomplete = s.isIncomplete || !strings.Contains(address, "//fonts.") // a service for fonts sets no colors
		return
	case s.loaded == nil:
		s.loaded = map[string]bool{}
	}
	s.loaded[at.path] = true
	css, found := s.linked(at.path)
	s.isIncomplete = s.isIncomplete || !found
	s.addSheet(strings.TrimPrefix(css, byteOrderMark), at)
}

func (s *styleSheet) addSheet(css string, at ruleContext) {
	if strings.Contains(css, "<!") { // these hid a sheet from old browsers
		css = strings.NewReplacer("<!--", " ", "-->", " ", "<![CDATA[", " ", "]]>", " ").Replace(css)
	}
	s.size += len(css)
	if s.size > longSheet && s.names == nil && s.page != nil {
		s.collectNames()
	}
	s.selectorBytesLeft += selectorGrowth * len(css)
	s.addRules(cutSpans(css, "/*", "*/"), at, nil)
}

// addRules reads a sheet or the inside of a rule. Declarations go to block, unless it is nil.
func (s *styleSheet) addRules(css string, at ruleContext, block *declarationBlock) {
	at.depth++
	for css != "" && at.holds != no && at.depth <= deepestRule {
		end := indexOutsideBrackets(css, ';', '{')
		head := strings.TrimSpace(css[:end])
		if !strings.HasPrefix(css[end:], "{") {
			css = strings.TrimPrefix(css[end:], ";")
			s.addStatement(head, at, block)
			continue
		}
		var body string
		body, css = cutOutsideBrackets(css[end+1:], '}')
		if strings.HasPrefix(head, "@") {
			s.addAtRule(head, body, at)
		} else {
			s.addStyleRule(s.nestedSelector(head, at.selector), body, at)
		}
	}
}

func (s *styleSheet) addStatement(statement string, at ruleContext, block *declarationBlock) {
	switch keyword, rest := cutKeyword(statement); {
	case keyword == "import":
		address, conditions := cutAddress(rest)
		if strings.HasPrefix(conditions, "layer") {
			var layer string
			layer, conditions = cutOutsideBrackets(conditions, ' ')
			at.layer = s.layerNamed(strings.Trim(layer[len("layer"):], "()"))
		}
		at.holds = min(at.holds, matchMedia(conditions))
		s.addLinked(address, at)
	case keyword == "layer":
		for name := range strings.SplitSeq(rest, ",") {
			s.layerNamed(name)
		}
	case block != nil:
		block.add(statement)
	}
}

// cutKeyword splits "@media print". The keyword is "" for anything but an at-rule.
func cutKeyword(head string) (keyword, rest string) {
	if !strings.HasPrefix(head, "@") {
		return "", head
	}
	keyword, rest = cutName(head[1:])
	return strings.ToLower(keyword), strings.TrimSpace(rest)
}

// cutAddress splits off the url(…) or the string that text starts with.
func cutAddress(text string) (address, rest string) {
	address, rest = cutOutsideBrackets(text, ' ')
	if strings.HasPrefix(strings.ToLower(address), "url(") {
		address = strings.TrimSuffix(address[len("url("):], ")")
	}
	return strings.Trim(address, `"' `), strings.TrimSpace(rest)
}

func (s *styleSheet) layerNamed(name string) int {
	if s.layers == nil {
		s.layers = map[string]int{}
	}
	name = strings.TrimSpace(name)
	s.layers[name] = cmp.Or(s.layers[name], min(len(s.layers)+1, mostLayers-1))
	return s.layers[name]
}

func (s *styleSheet) addAtRule(head, body string, at ruleContext) {
	switch keyword, rest := cutKeyword(head); keyword {
	case "media":
		at.holds = min(at.holds, matchMedia(rest))
	case "layer":
		at.layer = cmp.Or(at.layer, s.layerNamed(rest))
	case "supports": // a browser of today has what sheets ask for, unless it is the prefix of another one
		at.holds = min(at.holds, pick(strings.Contains(rest, "not") || strings.Contains(rest, "(-m"), maybe, yes))
	case "container", "scope":
		at.holds = min(at.holds, maybe)
	default:
		return
	}
	if at.selector != "" {
		s.addStyleRule(s.nestedSelector("&", at.selector), body, at)
		return
	}
	s.addRules(body, at, nil)
}

// nestedSelector spells out a selector that stands inside another's rule.
func (s *styleSheet) nestedSelector(inner, outer string) string {
	if outer == "" {
		return inner
	}
	s.selectorBytesLeft -= len(outer) * (strings.Count(inner, "&") + strings.Count(inner, ",") + 1)
	if s.selectorBytesLeft < 0 {
		s.isIncomplete = true
		return ""
	}
	var list []string
	for inner != "" {
		var part string
		part, inner = cutOutsideBrackets(inner, ',')
		list = append(list, strings.ReplaceAll(pick(strings.Contains(part, "&"), part, "& "+part), "&", ":is("+outer+")"))
	}
	return strings.Join(list, ",")
}

func (s *styleSheet) addStyleRule(selectorList, body string, at ruleContext) {
	if strings.Contains(selectorList, ":-m") { // a prefix of Mozilla or Microsoft makes other browsers drop the rule
		return
	}
	selectors := parseSelectors(selectorList, s.names, 0)
	if selectors == nil {
		return
	}
	s.count++
	order := uint64(s.count)
	at.selector = selectorList
	block := &declarationBlock{}
	s.addRules(body, at, block)
	for _, selector := range selectors {
		rule := styleRule{selector, block, at.holds, uint64(cmp.Or(at.layer, mostLayers))<<52 | uint64(selector.specificity)<<28 | order}
		if selector.isDecoration {
			rule.block = block.asDecoration()
		}
		if rule.block.declarations == nil && rule.block.variables == nil {
			continue
		}
		if s.rules == nil {
			s.rules = map[string][]styleRule{}
		}
		s.rules[selector.key()] = append(s.rules[selector.key()], rule)
	}
}

// indexOutsideBrackets finds either of two bytes outside brackets and strings, or else gives the length of css.
func indexOutsideBrackets(css string, one, other byte) int {
	depth := 0
	for i := 0; i < len(css); i++ {
		c := css[i]
		if isASCIILetter(c) { // most of a sheet
			continue
		}
		if depth == 0 && (c == one || c == other) {
			return i
		}
		switch c {
		case '\\':
			i++
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(0, depth-1)
		case '"', '\'':
			for i++; i < len(css) && css[i] != c && css[i] != '\n'; i++ {
				i += oneIf(css[i] == '\\')
			}
		}
	}
	return len(css)
}

func cutOutsideBrackets(css string, separator byte) (before, after string) {
	end := indexOutsideBrackets(css, separator, separator)
	return css[:end], css[min(end+1, len(css)):]
}
