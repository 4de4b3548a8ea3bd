package document

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// look is what style declarations do to text, as far as its meaning goes.
type look uint16

const (
	undisplayed look = 1 << iota // display: none, which another rule may undo
	displayed
	invisible // in any other way, or struck out
	tiny      // of no size, which an inner element may undo
	white
	onColor // it has a background, on which white text shows
	superscript
	subscript
	inSymbolFont
)

// lookOfStyle reads declarations such as "display: none; color: red".
func lookOfStyle(declarations string) (l look) {
	var color, background string
	isFlat, isClipped, isClear, isAnimated := false, false, false, false
	for declaration := range strings.SplitSeq(strings.ToLower(declarations), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		value, _, _ = strings.Cut(value, "!")
		value = strings.TrimSpace(value)
		switch strings.TrimSpace(property) {
		case "display":
			l = l&^(undisplayed|displayed) | pick(value == "none", undisplayed, displayed)
		case "visibility", "content-visibility":
			l |= pick(value == "hidden" || value == "collapse", invisible, 0)
		case "text-decoration", "text-decoration-line":
			l |= pick(strings.Contains(value, "line-through"), invisible, 0)
		case "left", "top", "right", "text-indent", "margin-left":
			l |= pick(isOffScreen(value), invisible, 0)
		case "clip":
			l |= pick(strings.HasPrefix(value, "rect(") && strings.Trim(value, "rect(01px, )") == "", invisible, 0)
		case "clip-path":
			l |= pick(value == "inset(50%)" || value == "inset(100%)", invisible, 0)
		case "font-size", "font":
			value, _, _ = strings.Cut(value, "/")
			l |= pick(isZero(value) || value == "1px", tiny, 0)
		case "font-family":
			l |= pick(strings.Trim(value, `"'`) == "symbol", inSymbolFont, 0)
		case "vertical-align":
			l |= pick(value == "super", superscript, 0) | pick(value == "sub", subscript, 0)
		case "height", "max-height", "width", "max-width":
			isFlat = isFlat || isZero(value)
		case "overflow":
			isClipped = value == "hidden"
		case "opacity":
			isClear = isZero(value)
		case "transition", "transform", "animation", "padding-bottom", "padding-top", "background-clip", "-webkit-background-clip":
			isAnimated = true // it fades in, unfolds, or is drawn by other means
		case "color":
			color = plainColor(value)
		case "background", "background-color", "background-image":
			background = plainColor(value)
		}
	}
	if !isAnimated && (isClear || isFlat && isClipped || color == "transparent" || color != "" && color == background && color != "inherit") {
		l |= invisible
	}
	if isAnimated && isClear {
		l &^= invisible
	}
	l |= pick(background != "" && background != "white" && background != "transparent" && background != "none", onColor, 0)
	return l | pick(color == "white", white, 0)
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func withoutUnit(length string) string {
	return strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz%")
}

func isZero(length string) bool {
	return strings.HasPrefix(length, "0") && strings.Trim(withoutUnit(length), "0.") == ""
}

func isOffScreen(length string) bool {
	const farthestOnScreen = -900
	number, err := strconv.ParseFloat(withoutUnit(length), 64)
	return err == nil && number < farthestOnScreen
}

func plainColor(value string) string {
	switch value = strings.ReplaceAll(value, " ", ""); value {
	case "#fff", "#ffffff", "rgb(255,255,255)":
		return "white"
	}
	if strings.HasPrefix(value, "rgba(") && strings.HasSuffix(value, ",0)") {
		return "transparent"
	}
	return value
}

// styleSheet holds the rules that change a look, by the last name in their selector.
type styleSheet struct {
	rules  map[string][]styleRule
	count  int
	spared map[*html.Node]bool // elements that no rule hides
	// hasBackground is set once anything may be set on a colour, where white text shows.
	hasBackground bool
	// hasUnknownBackground is set if the rules here do not tell which elements are.
	hasUnknownBackground bool
}

type styleRule struct {
	selector []string // compound selectors, outermost first
	look     look
	priority int // by specificity, and then by order
}

// rulesPerName bounds the work on each element.
const rulesPerName = 64

// add reads a style sheet. Of the rules that hold only on some screens it takes
// those that show something, since a reader may then see it.
func (s *styleSheet) add(css string) {
	s.hasBackground = s.hasBackground || strings.Contains(css, "background")
	s.hasUnknownBackground = s.hasUnknownBackground || strings.Contains(css, "@import")
	var conditions []string
	for css = cutSpans(css, "/*", "*/"); ; {
		brace := strings.IndexAny(css, "{}")
		if brace < 0 {
			return
		}
		prelude := strings.TrimSpace(css[strings.LastIndexByte(css[:brace], ';')+1 : brace])
		closes := css[brace] == '}'
		css = css[brace+1:]
		switch {
		case closes:
			conditions = conditions[:max(0, len(conditions)-1)]
		case strings.HasPrefix(prelude, "@"):
			conditions = append(conditions, prelude)
		default:
			var declarations string
			declarations, css, _ = strings.Cut(css, "}")
			s.addRule(prelude, lookOfStyle(declarations)&looksUnder(conditions))
		}
	}
}

// looksUnder says which looks count inside rules such as "@media print".
func looksUnder(conditions []string) look {
	switch {
	case len(conditions) == 0, len(conditions) == 1 && (conditions[0] == "@media screen" || conditions[0] == "@media all"):
		return ^look(0)
	case strings.HasPrefix(conditions[0], "@media print"):
		return 0
	}
	return displayed | onColor
}

func (s *styleSheet) addRule(selectors string, l look) {
	if l == 0 {
		return
	}
	if s.rules == nil {
		s.rules = map[string][]styleRule{}
	}
	for selector := range strings.SplitSeq(selectors, ",") {
		if strings.ContainsAny(selector, ":[]()+~*>\\") {
			s.addStateRule(selector, l)
			continue
		}
		specificity := 100*strings.Count(selector, "#") + 10*strings.Count(selector, ".")
		compounds := strings.Fields(selector)
		s.store(compounds, l, specificity+len(compounds))
	}
}

// addStateRule takes a selector that is not matched in full, such as ".tab:checked + .panel".
// It can show an element, and hides none.
func (s *styleSheet) addStateRule(selector string, l look) {
	const overAll = 1000
	if !strings.ContainsAny(selector, ":[]()+~*\\") {
		s.addRule(strings.ReplaceAll(selector, ">", " "), l)
		return
	}
	s.hasUnknownBackground = s.hasUnknownBackground || l&onColor != 0
	last := selector[strings.LastIndexAny(selector, " +~>")+1:]
	if strings.Contains(last, ":before") || strings.Contains(last, ":after") || l&displayed == 0 {
		return
	}
	last, _, _ = strings.Cut(strings.ReplaceAll(last, "[", ":"), ":")
	if strings.ContainsAny(last, ".#") {
		s.store([]string{last}, displayed, overAll)
	}
}

func (s *styleSheet) store(compounds []string, l look, specificity int) {
	const orderBits = 20
	if len(compounds) == 0 {
		return
	}
	_, name := cutLastName(compounds[len(compounds)-1])
	s.count++
	if len(s.rules[name]) < rulesPerName {
		s.rules[name] = append(s.rules[name], styleRule{compounds, l, specificity<<orderBits + s.count})
	}
}

// cutLastName splits "p.note" into "p" and ".note".
func cutLastName(compound string) (rest, name string) {
	at := max(0, strings.LastIndexAny(compound, ".#"))
	return compound[:at], compound[at:]
}

// lookOf combines the rules that match an element with its own style.
func (s *styleSheet) lookOf(n *html.Node) (l look) {
	const display = undisplayed | displayed
	priority := 0
	apply := func(name string) {
		for _, rule := range s.rules[name] {
			if !matchesSelector(n, rule.selector) {
				continue
			}
			l |= rule.look &^ display
			if rule.look&display != 0 && rule.priority > priority {
				l, priority = l&^display|rule.look&display, rule.priority
			}
		}
	}
	if len(s.rules) > 0 {
		apply(n.Data)
		apply("#" + attribute(n, "id"))
		for class := range strings.FieldsSeq(attribute(n, "class")) {
			apply("." + class)
		}
		if s.spared[n] {
			l &= onColor
		}
	}
	if style := attribute(n, "style"); style != "" {
		own := lookOfStyle(style)
		l = l&^pick(own&display != 0, display, 0) | own
	}
	return l
}

func matchesSelector(n *html.Node, compounds []string) bool {
	last := len(compounds) - 1
	if !matchesCompound(n, compounds[last]) {
		return false
	}
	for n = n.Parent; n != nil && last > 0; n = n.Parent {
		if matchesCompound(n, compounds[last-1]) {
			last--
		}
	}
	return last == 0
}

func matchesCompound(n *html.Node, compound string) bool {
	for compound != "" {
		var name string
		compound, name = cutLastName(compound)
		switch {
		case name[0] == '.' && hasClass(n, name[1:]):
		case name[0] == '#' && attribute(n, "id") == name[1:]:
		case !strings.EqualFold(name, n.Data):
			return false
		}
	}
	return true
}
