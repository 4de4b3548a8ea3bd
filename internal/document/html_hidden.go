package document

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// addStylesOf reads the style sheets inside a page. linked gives the text of a
// sheet that the page refers to; it is nil where there is no way to have them.
func (s *styleSheet) addStylesOf(page *html.Node, linked func(address string) string) {
	for n := range page.Descendants() {
		switch {
		case n.Type != html.ElementNode:
		case n.DataAtom == atom.Style && n.FirstChild != nil && isForScreens(n):
			s.add(n.FirstChild.Data)
		case n.DataAtom == atom.Link && strings.EqualFold(attribute(n, "rel"), "stylesheet") && isForScreens(n):
			if linked == nil {
				s.hasUnknownBackground = true
			} else {
				s.add(linked(attribute(n, "href")))
			}
		case !s.hasBackground:
			s.hasBackground = attribute(n, "bgcolor") != "" || attribute(n, "background") != "" || strings.Contains(attribute(n, "style"), "background")
		}
	}
}

// spareHeadline keeps the rules from hiding the elements around the page's own
// headline. A script, or a rule that is not understood here, must show them again.
func (s *styleSheet) spareHeadline(page *html.Node, title string) {
	if len(s.rules) == 0 {
		return
	}
	s.spared = map[*html.Node]bool{}
	for n := range page.Descendants() {
		if !isHeadline(n, title) {
			continue
		}
		for outer := n.Parent; outer != nil; outer = outer.Parent {
			s.spared[outer] = true
		}
		return
	}
}

func isForScreens(n *html.Node) bool {
	media := attribute(n, "media")
	return media == "" || media == "all" || media == "screen"
}

// prune removes what a reader of the page does not see as its text. It turns
// elements that a style raises or lowers into <sup> and <sub>.
func (s *styleSheet) prune(n *html.Node) {
	for child := n.FirstChild; child != nil; {
		next := child.NextSibling
		switch {
		case child.Type == html.TextNode:
		case child.Type != html.ElementNode || s.restyle(child):
			n.RemoveChild(child)
		case isDrawnEquation(child):
			math := firstInside(child, atom.Math)
			math.Parent.RemoveChild(math)
			n.InsertBefore(math, child)
			n.RemoveChild(child)
		default:
			s.prune(child)
			if isFootnoteMark(child) {
				n.RemoveChild(child)
			}
		}
		child = next
	}
}

// restyle applies an element's look, and reports whether the element is unseen.
func (s *styleSheet) restyle(n *html.Node) (unseen bool) {
	switch n.DataAtom {
	case atom.Html, atom.Body: // often hidden only until a script has run
		return false
	case atom.Script:
		return !strings.HasPrefix(attribute(n, "type"), "math/tex")
	case atom.Head, atom.Title, atom.Style, atom.Noscript, atom.Noframes, atom.Noembed, atom.Template, atom.Svg, atom.Nav, atom.Button, atom.Select, atom.Datalist,
		atom.Textarea, atom.Iframe, atom.Video, atom.Audio, atom.Canvas, atom.Rt, atom.Rp, atom.Dialog, atom.Del, atom.S, atom.Strike:
		return true
	}
	l := s.lookOf(n)
	if l&(superscript|subscript) != 0 && !isBlockElement(n.DataAtom) {
		n.DataAtom = pick(l&superscript != 0, atom.Sup, atom.Sub)
	}
	hasOnlyText := n.FirstChild == n.LastChild && n.FirstChild != nil && n.FirstChild.Type == html.TextNode
	if hasOnlyText && (n.FirstChild.Data == "/" || n.FirstChild.Data == "+") {
		return false // spelled out for screen readers, where a stacked fraction shows it by its layout
	}
	if l&inSymbolFont != 0 || n.DataAtom == atom.Font && strings.EqualFold(attribute(n, "face"), "symbol") {
		convertSymbols(n)
	}
	isWhite := l&white != 0 || n.DataAtom == atom.Font && plainColor(strings.ToLower(attribute(n, "color"))) == "white"
	return l&(undisplayed|invisible) != 0 || l&tiny != 0 && hasOnlyText || isWhite && s.isOnWhite(n, hasOnlyText) || isMarkedUnseen(n, l)
}

// isOnWhite reports whether an element is surely set on white. Its own inner
// elements may have any background that the page uses.
func (s *styleSheet) isOnWhite(n *html.Node, hasOnlyText bool) bool {
	if s.hasUnknownBackground || s.hasBackground && !hasOnlyText {
		return false
	}
	for ; s.hasBackground && n != nil; n = n.Parent {
		color := plainColor(strings.ToLower(attribute(n, "bgcolor")))
		if s.lookOf(n)&onColor != 0 || color != "" && color != "white" || attribute(n, "background") != "" {
			return false
		}
	}
	return true
}

// convertSymbols gives the text directly in an element the characters that the Symbol font draws for it.
func convertSymbols(n *html.Node) {
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode {
			child.Data = strings.Map(fromSymbolFont, child.Data)
		}
	}
}

// isDrawnEquation knows the elements in which MathJax, KaTeX and MediaWiki draw an
// equation in pieces or as a picture, and hide its MathML.
func isDrawnEquation(n *html.Node) bool {
	isDrawing := n.Data == "mjx-container" || hasClass(n, "katex") || hasClass(n, "MathJax") || hasClass(n, "mwe-math-element")
	return isDrawing && firstInside(n, atom.Math) != nil
}

// isMarkedUnseen knows the attributes, and the classes of common style sheets, that hide an element.
func isMarkedUnseen(n *html.Node, l look) bool {
	for _, a := range n.Attr {
		switch a.Key {
		case "hidden":
			if a.Val != "until-found" && l&displayed == 0 {
				return true
			}
		case "epub:type", "role":
			if strings.HasSuffix(a.Val, "pagebreak") || strings.HasSuffix(a.Val, "noteref") || a.Val == "tooltip" {
				return true
			}
		case "class":
			if hasUnseenClass(a.Val, l) {
				return true
			}
		}
	}
	return false
}

func hasUnseenClass(classes string, l look) bool {
	for class := range strings.FieldsSeq(classes) {
		switch class {
		case "mw-editsection", "navbox", "noprint", "headerlink", "viewcode-link", "linenos", "pagenum", "pg-boilerplate", "footnote-ref", "footnote-reference",
			"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "off-screen", "MathJax_Preview", "line-through":
			return true
		case "hidden", "hide", "d-none", "is-hidden":
			// Classes such as "md:block" and "d-md-block" show it again on a wider screen.
			showsAgain := strings.Contains(classes, ":") || strings.Count(classes, "d-") > strings.Count(classes, "d-none")
			if !showsAgain && l&displayed == 0 {
				return true
			}
		}
	}
	return false
}

// isFootnoteMark knows "[1]" as a link or superscript, a superscript link within
// the page, and the sign that links to a heading.
func isFootnoteMark(n *html.Node) bool {
	const longestMark = 32
	if n.DataAtom != atom.Sup && n.DataAtom != atom.A {
		return false
	}
	text := textInside(n, longestMark)
	if len(text) > longestMark {
		return false
	}
	linked, isRaised := strings.Contains(attribute(n, "href"), "#"), n.DataAtom == atom.Sup
	for inner := range n.Descendants() {
		linked = linked || strings.Contains(attribute(inner, "href"), "#")
		isRaised = isRaised || inner.DataAtom == atom.Sup && textInside(inner, longestMark) == text
	}
	return isRaised && (linked || isBracketed(text)) || citationLength(text) > 0 || linked && (text == "#" || text == "¶")
}
