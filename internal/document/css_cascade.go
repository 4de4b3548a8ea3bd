package document

import (
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// property is one of those that bear on whether text is seen, or on what it says.
type property uint8

const (
	cssDisplay property = iota
	cssVisibility
	cssContentVisibility
	cssOpacity
	cssFilter
	cssTransform
	cssScale
	cssClip
	cssClipPath
	cssLeft
	cssRight
	cssTop
	cssBottom
	cssMarginLeft
	cssMarginTop
	cssPaddingLeft
	cssPaddingTop
	cssPaddingBottom
	cssTextIndent
	cssWidth
	cssMaxWidth
	cssHeight
	cssMaxHeight
	cssMinHeight
	cssOverflow
	cssTransition
	cssAnimation
	cssTextDecoration
	cssPosition
	cssGridArea
	cssFontSize
	cssFontFamily
	cssVerticalAlign
	cssColorOfText
	cssTextFill
	cssTextOutline // a shadow or a stroke, or a background in the shape of the letters
	cssBackgroundColor
	cssBackgroundImage
	cssDecoration // not of CSS: ::before or ::after draws a background
	cssColorScheme
	propertyCount
)

// propertiesByName gives the properties that a name sets.
var propertiesByName = sync.OnceValue(func() map[string][]property {
	return map[string][]property{
		"display": {cssDisplay}, "visibility": {cssVisibility}, "content-visibility": {cssContentVisibility}, "opacity": {cssOpacity}, "filter": {cssFilter},
		"transform": {cssTransform}, "scale": {cssScale}, "clip": {cssClip}, "clip-path": {cssClipPath}, "position": {cssPosition},
		"left": {cssLeft}, "right": {cssRight}, "top": {cssTop}, "bottom": {cssBottom}, "inset": {cssLeft, cssRight, cssTop, cssBottom},
		"margin-left": {cssMarginLeft}, "margin-top": {cssMarginTop}, "margin": {cssMarginLeft, cssMarginTop}, "text-indent": {cssTextIndent},
		"padding-left": {cssPaddingLeft}, "padding-top": {cssPaddingTop}, "padding-bottom": {cssPaddingBottom}, "padding": {cssPaddingLeft, cssPaddingTop, cssPaddingBottom},
		"width": {cssWidth}, "max-width": {cssMaxWidth}, "height": {cssHeight}, "max-height": {cssMaxHeight}, "min-height": {cssMinHeight},
		"overflow": {cssOverflow}, "overflow-x": {cssOverflow}, "overflow-y": {cssOverflow}, "grid-area": {cssGridArea}, "grid-row": {cssGridArea},
		"transition": {cssTransition}, "transition-property": {cssTransition}, "animation": {cssAnimation}, "animation-name": {cssAnimation},
		"text-decoration": {cssTextDecoration}, "text-decoration-line": {cssTextDecoration}, "vertical-align": {cssVerticalAlign},
		"font-size": {cssFontSize}, "font-family": {cssFontFamily}, "font": {cssFontSize, cssFontFamily},
		"color": {cssColorOfText}, "text-fill-color": {cssTextFill}, "color-scheme": {cssColorScheme},
		"text-shadow": {cssTextOutline}, "text-stroke": {cssTextOutline}, "text-stroke-width": {cssTextOutline}, "background-clip": {cssTextOutline}, "mix-blend-mode": {cssTextOutline},
		"background-color": {cssBackgroundColor}, "background-image": {cssBackgroundImage}, "background": {cssBackgroundColor, cssBackgroundImage},
	}
})

type declaration struct {
	property    property
	isImportant bool
	value       string // in lower case; of a shorthand, all of it
}

// declarationBlock is what a rule or a style attribute sets.
type declarationBlock struct {
	declarations []declaration
	variables    map[string]declaration
}

// add reads a declaration such as "display: none !important".
func (b *declarationBlock) add(text string) {
	name, value, _ := strings.Cut(text, ":")
	name = strings.ToLower(strings.TrimSpace(name))
	properties := propertiesByName()[strings.TrimPrefix(name, "-webkit-")]
	isVariable := strings.HasPrefix(name, "--")
	if properties == nil && !isVariable {
		return
	}
	value, flag, _ := strings.Cut(strings.ToLower(value), "!")
	d := declaration{isImportant: strings.TrimSpace(flag) == "important", value: strings.TrimSpace(value)}
	if isVariable {
		if b.variables == nil {
			b.variables = map[string]declaration{}
		}
		b.variables[name] = d
	}
	for _, d.property = range properties {
		b.declarations = append(b.declarations, d)
	}
}

// asDecoration keeps of a rule for ::before or ::after only whether it may draw behind the element's text.
func (b *declarationBlock) asDecoration() *declarationBlock {
	for _, d := range b.declarations {
		if d.property == cssBackgroundColor || d.property == cssBackgroundImage {
			return &declarationBlock{declarations: []declaration{{property: cssDecoration, value: d.value}}}
		}
	}
	return &declarationBlock{}
}

// The highest bits of a priority.
const (
	inlinePriority    = 1 << 61
	importantPriority = 1 << 62
)

func (r styleRule) priorityOf(d declaration) uint64 {
	return r.priority | pick[uint64](d.isImportant, importantPriority, 0)
}

// appendMatches adds the rules that may apply to an element, and its style attribute.
func (s *styleSheet) appendMatches(matches []styleRule, n *html.Node) []styleRule {
	try := func(name string) {
		for _, rule := range s.rules[name] {
			if s.stepsLeft < 0 {
				return
			}
			rule.holds = min(rule.holds, s.match(rule.selector, n))
			if rule.holds != no {
				matches = append(matches, rule)
				s.stepsLeft -= len(rule.block.declarations)
			}
		}
	}
	if s.rules != nil {
		try("")
		eachNameOf(n, try)
	}
	style := attribute(n, "style")
	if style != "" {
		own := &declarationBlock{}
		for style = cutSpans(style, "/*", "*/"); style != ""; {
			var text string
			text, style = cutOutsideBrackets(style, ';')
			own.add(text)
		}
		matches = append(matches, styleRule{block: own, holds: yes, priority: inlinePriority})
	}
	return matches
}

// propertyValues has "" for a property that nothing sets.
type propertyValues [propertyCount]string

// cascade gives each property its value from the rules that are at least so certain,
// and returns the variables that are then in force.
func (v *propertyValues) cascade(matches []styleRule, least certainty, outer *variableScope) *variableScope {
	var priorities [propertyCount]uint64
	var defining []styleRule
	for _, rule := range matches {
		if rule.holds < least {
			continue
		}
		if rule.block.variables != nil {
			defining = append(defining, rule)
		}
		for _, d := range rule.block.declarations {
			priority := rule.priorityOf(d)
			if priority >= priorities[d.property] && d.value != "" {
				v[d.property], priorities[d.property] = d.value, priority
			}
		}
	}
	scope := outer
	if defining != nil {
		scope = &variableScope{defining, outer}
	}
	for p, value := range v {
		if value != "" && strings.Contains(value, "var(") {
			left := mostSubstitutions
			v[p] = strings.TrimSpace(scope.substitute(value, &left))
		}
	}
	return scope
}

// variableScope holds the rules that set variables on one element.
type variableScope struct {
	rules []styleRule
	outer *variableScope
}

// mostSubstitutions in one value ends a loop of variables.
const mostSubstitutions = 32

// substitute replaces each var(…). One that has no value becomes "?", which hides nothing.
func (scope *variableScope) substitute(value string, left *int) string {
	const longestValue = 1000 // bytes; longer ones are pictures
	before, rest, found := strings.Cut(value, "var(")
	if !found || len(value) > longestValue {
		return value[:min(len(value), longestValue)]
	}
	*left--
	if *left < 0 {
		return "?"
	}
	inner, after := cutOutsideBrackets(rest, ')')
	name, fallback, hasFallback := strings.Cut(inner, ",")
	replacement, owner := scope.lookUp(strings.TrimSpace(name))
	if owner == nil || replacement == "initial" {
		replacement, owner = pick(hasFallback, strings.TrimSpace(fallback), "?"), scope
	}
	return before + owner.substitute(replacement, left) + scope.substitute(after, left)
}

func (scope *variableScope) lookUp(name string) (value string, owner *variableScope) {
	for ; scope != nil && owner == nil; scope = scope.outer {
		var highest uint64
		for _, rule := range scope.rules {
			d, isSet := rule.block.variables[name]
			if isSet && rule.priorityOf(d) >= highest {
				value, owner, highest = d.value, scope, rule.priorityOf(d)
			}
		}
	}
	return value, owner
}
