package document

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// look is what styles do to an element, as far as its text goes.
type look struct {
	inheritedLook
	isGone       bool // with all that is inside it
	isDisplayed  bool // a rule says so, which overrides the attribute "hidden"
	isPositioned bool
	isBackdrop   bool // it may lie behind the text of other elements
	hasOwnFill   bool
	isOverlined  bool
	setting      setting
}

// inheritedLook is the part that inner elements take over, and may change.
type inheritedLook struct {
	textColor, background color
	fontSize              float64 // pixels
	isInvisible           bool
	isOutlined            bool // its letters show whatever their color
	inSymbolFont          bool
	variables             *variableScope
}

// pageLook is the look outside all elements.
func (s *styleSheet) pageLook() inheritedLook {
	return inheritedLook{textColor: black, background: white, fontSize: usualFontSize}
}

// isTooSmall takes in 1pt. The limit is lower than in Office files, since the size of a rem is not known.
func (l *inheritedLook) isTooSmall() bool { return l.fontSize <= 1.5 }

func (l *inheritedLook) blendsIn() bool { return !l.isOutlined && l.textColor.vanishesOn(l.background) }

func (l *look) hidesText() bool { return l.isGone || l.isInvisible || l.isTooSmall() || l.blendsIn() }

// lookOf takes the rules that may match an element. One that only may apply can show it, and cannot hide it.
func (s *styleSheet) lookOf(n *html.Node, matches []styleRule, outer inheritedLook) look {
	if s.isIncomplete && len(n.Attr) > 0 && (hasAttribute(n, "class") || hasAttribute(n, "id")) {
		// The missing sheet may change any of these. White on white is left for the whole page to decide.
		keepWhite := func(c color) color { return pick(c.isSolid() && c.vanishesOn(white), c, unknownColor) }
		outer.textColor, outer.background, outer.fontSize = keepWhite(outer.textColor), keepWhite(outer.background), usualFontSize
	}
	outer.applyAttributes(n)
	l := look{inheritedLook: outer}
	if len(matches) == 0 {
		return l
	}
	l.apply(n, matches, yes)
	if l.hidesText() && slices.ContainsFunc(matches, func(r styleRule) bool { return r.holds == maybe }) {
		l = look{inheritedLook: outer}
		l.apply(n, matches, maybe)
	}
	return l
}

// applyAttributes applies what a tag and the attributes of old HTML say.
func (l *inheritedLook) applyAttributes(n *html.Node) {
	switch n.DataAtom {
	case atom.A, atom.Mark: // the browser colors them
		l.textColor = pick(n.DataAtom == atom.Mark || isLink(n), unknownColor, l.textColor)
	case atom.Table: // in old pages it does not inherit a size
		l.fontSize = usualFontSize
	}
	for _, a := range n.Attr {
		switch {
		case a.Val == "":
		case a.Key == "bgcolor":
			l.background = attributeColor(a.Val).over(l.background)
		case a.Key == "color" && n.DataAtom == atom.Font, a.Key == "text" && n.DataAtom == atom.Body:
			l.textColor = attributeColor(a.Val)
		case a.Key == "face":
			l.inSymbolFont = strings.EqualFold(a.Val, "symbol")
		case a.Key == "size" && n.DataAtom == atom.Font:
			l.fontSize = usualFontSize
		}
	}
	if len(n.Attr) > 0 && attribute(n, "background") != "" {
		l.background = unknownColor
	}
}

// attributeColor lets "#" be left out.
func attributeColor(value string) color {
	c := hexColor(value)
	if c.isSolid() {
		return c
	}
	return cssColor(strings.ToLower(value))
}

func (l *look) apply(n *html.Node, matches []styleRule, least certainty) {
	var v propertyValues
	l.variables = v.cascade(matches, least, l.variables)
	l.isPositioned = isSet(v[cssPosition]) && v[cssPosition] != "static"
	l.isOverlined = strings.Contains(v[cssTextDecoration], "overline")
	l.isDisplayed = isSet(v[cssDisplay])
	l.isGone = v[cssDisplay] == "none" || v[cssContentVisibility] == "hidden" || strings.Contains(v[cssTextDecoration], "line-through") ||
		v.isOffScreen() || v.isClippedAway() || v.hasNoExtent() && !isSet(v[cssAnimation]) && !v.changesGradually()
	if v[cssVisibility] != "" && v[cssVisibility] != "inherit" {
		l.isInvisible = (v[cssVisibility] == "hidden" || v[cssVisibility] == "collapse") && !isSet(v[cssAnimation])
	}
	if v[cssFontFamily] != "" && v[cssFontFamily] != "inherit" {
		first, _, _ := strings.Cut(v[cssFontFamily], ",")
		l.inSymbolFont = strings.Trim(first, `"' `) == "symbol"
	}
	outerSize := l.fontSize
	if v[cssFontSize] != "" && v[cssFontSize] != "inherit" {
		l.fontSize = fontSize(v[cssFontSize], l.fontSize)
	}
	switch v[cssVerticalAlign] {
	case "super":
		l.setting = raised
	case "sub":
		l.setting = lowered
	default:
		if l.fontSize < largestScript*outerSize {
			l.setting = v.shiftOf(n, l.fontSize)
		}
	}
	l.applyColors(&v)
	if v.isOutOfFlow() && !l.isGone && !l.isInvisible {
		fillsHeight := strings.HasPrefix(v[cssHeight], "100") || strings.HasPrefix(v[cssMinHeight], "100") || isSet(v[cssTop]) && isSet(v[cssBottom])
		l.isBackdrop = fillsHeight || n.DataAtom == atom.Img || n.DataAtom == atom.Video || firstInside(n, atom.Img) != nil
	}
}

func (l *look) applyColors(v *propertyValues) {
	text := cmp.Or(v[cssTextFill], v[cssColorOfText])
	if text != "" && text != "inherit" && text != "currentcolor" {
		l.textColor = cssColor(text)
	}
	l.isOutlined = l.isOutlined || isSet(v[cssTextOutline]) && !strings.HasSuffix(v[cssTextOutline], "-box") || strings.Contains(v[cssFilter], "invert")
	isMoved := v.isOutOfFlow() || isSet(v[cssGridArea]) || isSet(v[cssTransform]) || strings.HasPrefix(v[cssMarginTop], "-") || strings.HasPrefix(v[cssTop], "-")
	if isMoved || strings.Contains(v[cssColorScheme], "dark") { // anything may lie behind it
		l.background = unknownColor
	}
	fill, _ := cutOutsideBrackets(v[cssBackgroundColor], ' ')
	if isSet(fill) && fill != "0" && fill != "inherit" {
		l.hasOwnFill = cssColor(fill) != transparent
		l.background = cssColor(fill).over(l.background)
	}
	hasPicture := strings.Contains(v[cssBackgroundImage], "url(") || strings.Contains(v[cssBackgroundImage], "gradient(") || strings.Contains(v[cssBackgroundImage], "?")
	if hasPicture || v[cssDecoration] != "" {
		l.background = unknownColor
	}
}

// isSet reports whether a property has a value that does something.
func isSet(value string) bool {
	switch value {
	case "", "none", "auto", "normal", "initial", "unset":
		return false
	}
	return true
}

// fontSize reads that property, or finds the size in the shorthand "font".
func fontSize(value string, outer float64) float64 {
	for word := range strings.FieldsSeq(value) {
		word, _, _ = strings.Cut(word, "/")
		size := pixels(word, outer)
		if !math.IsNaN(size) && (size == 0 || !isDigits(word)) { // a bare number is a weight
			return size
		}
	}
	return usualFontSize
}

// shiftOf finds the exponents and indices that are written as small text, moved by some length.
func (v *propertyValues) shiftOf(n *html.Node, size float64) setting {
	const leastRise, leastDrop = 0.2, 0.05 // ems
	text := n.FirstChild
	if n.DataAtom != atom.Span || text != n.LastChild || !isText(text) || len(text.Data) > longestScript {
		return onLine
	}
	rise := pixels(v[cssVerticalAlign], size)
	switch {
	case strings.HasSuffix(v[cssVerticalAlign], "top") && isDigits(strings.TrimLeft(text.Data, "-−")):
		rise = size
	case v[cssPosition] == "relative" && isSet(v[cssTop]):
		rise = -pixels(v[cssTop], size)
	case v[cssPosition] == "relative" && isSet(v[cssBottom]):
		rise = pixels(v[cssBottom], size)
	}
	if rise >= leastRise*size {
		return raised
	}
	return pick(rise <= -leastDrop*size && isDigit(text.Data[0]), lowered, onLine)
}

func (v *propertyValues) isOutOfFlow() bool {
	return v[cssPosition] == "absolute" || v[cssPosition] == "fixed"
}

func (v *propertyValues) isOffScreen() bool {
	const farthestOnScreen = -900 // pixels
	isFar := func(length string) bool { return pixels(length, usualFontSize) < farthestOnScreen }
	isMoved := isSet(v[cssPosition]) && v[cssPosition] != "static" && (isFar(v[cssLeft]) || isFar(v[cssTop]) || isFar(v[cssRight]))
	isPulled := isFar(v[cssMarginLeft]) && !(pixels(v[cssPaddingLeft], usualFontSize) > -farthestOnScreen)
	return isMoved || isPulled || isFar(v[cssTextIndent]) || v.transformsBy(isFar, "translate", "translatex", "translatey", "translate3d")
}

// transformsBy reports whether the first or second argument of one of the functions passes a test.
func (v *propertyValues) transformsBy(test func(string) bool, functions ...string) bool {
	return v[cssTransform] != "" && slices.ContainsFunc(functions, func(function string) bool {
		arguments := argumentsOf(v[cssTransform], function)
		return slices.ContainsFunc(arguments[:min(2, len(arguments))], test)
	})
}

func (v *propertyValues) isClippedAway() bool {
	isNoLarger := func(a, b string) bool { return pixels(a, 1) <= pixels(b, 1)+1 }
	edges := argumentsOf(v[cssClip], "rect") // top, right, bottom, left
	if len(edges) == 4 && v.isOutOfFlow() && (isNoLarger(edges[2], edges[0]) || isNoLarger(edges[1], edges[3])) {
		return true
	}
	switch v[cssClipPath] {
	case "inset(50%)", "inset(100%)", "circle(0)", "circle(0px)", "circle(0%)":
		return !isSet(v[cssAnimation])
	}
	return false
}

// hasNoExtent knows an element that is transparent, shrunk to nothing or folded shut.
func (v *propertyValues) hasNoExtent() bool {
	if v.transformsBy(isZero, "scale", "scalex", "scaley", "scale3d") || slices.ContainsFunc(strings.Fields(v[cssScale]), isZero) {
		return true
	}
	if pixels(v[cssOpacity], 1) < faintestOpacity || slices.ContainsFunc(argumentsOf(v[cssFilter], "opacity"), isZero) {
		return !isSet(v[cssTransform]) // which shows that a script slides it in
	}
	if v[cssOverflow] != "hidden" && v[cssOverflow] != "clip" {
		return false
	}
	isThin := func(p property) bool { return pixels(v[p], windowWidth) <= 1 }
	isOpen := func(p property) bool { return isSet(v[p]) && !isZero(v[p]) }
	return (isThin(cssHeight) || isThin(cssMaxHeight)) && !isOpen(cssPaddingTop) && !isOpen(cssPaddingBottom) && !isOpen(cssMinHeight) ||
		(isThin(cssWidth) && v.isOutOfFlow() || isZero(v[cssWidth]) && isZero(v[cssHeight]) || isZero(v[cssMaxWidth]))
}

// changesGradually knows an element that is made to fade in or unfold, as when the reader scrolls to it.
func (v *propertyValues) changesGradually() bool {
	return isSet(v[cssTransition]) && (!strings.Contains(v[cssTransition], "color") || strings.Contains(v[cssTransition], "opacity"))
}

// isBlackedOut reports whether text that cannot be seen shows as a black bar.
func (l *look) isBlackedOut() bool {
	return l.hasOwnFill && l.blendsIn() && l.background.vanishesOn(black) && !l.isGone && !l.isInvisible
}

// lookOfSpan judges a style attribute around some text, without the rest of a page.
func lookOfSpan(style, text string, background color) look {
	var s styleSheet
	n := &html.Node{Type: html.ElementNode, DataAtom: atom.Span, Attr: []html.Attribute{{Key: "style", Val: style}}}
	n.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	return s.lookOf(n, s.appendMatches(nil, n), inheritedLook{fontSize: usualFontSize, background: background})
}
