package document

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func isBlockElement(tag atom.Atom) bool {
	switch tag {
	case atom.P, atom.Div, atom.Section, atom.Article, atom.Main, atom.Header, atom.Footer, atom.Aside, atom.Address, atom.Blockquote, atom.Center,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Dt, atom.Dd, atom.Pre, atom.Hr, atom.Body,
		atom.Figure, atom.Figcaption, atom.Table, atom.Caption, atom.Tr, atom.Td, atom.Th, atom.Details, atom.Summary, atom.Form, atom.Fieldset:
		return true
	}
	return false
}

// headingRank is 0 for an element that is no heading.
func headingRank(tag atom.Atom) int {
	switch tag {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return int(tag.String()[1] - '0')
	}
	return 0
}

// placeInside says what the text inside a block element is.
func placeInside(n *html.Node, at textPlace) textPlace {
	if n.DataAtom == atom.Pre && at.kind != Note {
		at.kind = Code
	}
	if !isProse(at.kind) {
		return at
	}
	switch tag := n.DataAtom; {
	case headingRank(tag) > 0:
		at.kind, at.rank = Heading, min(headingRank(tag)+at.rankOffset, TermLevel-1)
	case tag == atom.Dt || tag == atom.Summary:
		at.kind, at.rank = Heading, TermLevel+at.depth
	case tag == atom.Figcaption || tag == atom.Caption || tag == atom.Figure && firstInside(n, atom.Table) == nil && firstInside(n, atom.Blockquote) == nil:
		at.kind = Caption
	case tag == atom.Footer || tag == atom.Aside || tag == atom.Address:
		at.kind = Note
	case tag != atom.Table && kindOfClass(n) != Paragraph:
		at.kind = kindOfClass(n)
	case (tag == atom.Li || tag == atom.P || tag == atom.Div) && isPointer(n):
		at.kind = Note
	case tag == atom.Li || tag == atom.Dd:
		return at.inItem()
	}
	return at
}

// maxLabelled, in bytes, keeps a class such as "has-captions" on a whole article from condemning it.
const maxLabelled = 2000

// kindOfClass returns Paragraph unless the element's attributes name another kind.
func kindOfClass(n *html.Node) Kind {
	kind := Paragraph
	for _, a := range n.Attr {
		switch a.Key {
		case "epub:type":
			if isBookApparatus(a.Val) {
				return Note
			}
		case "class", "role", "itemprop":
			eachWordOfName(a.Val, func(word string) { kind = max(kind, kindOfWord(word)) })
		}
	}
	if kind != Paragraph && len(textInside(n, maxLabelled)) >= maxLabelled {
		return Paragraph
	}
	return kind
}

func kindOfWord(word string) Kind {
	switch word {
	case "caption", "thumbcaption", "gallerytext", "credit", "credits", "legende", "bildunterschrift":
		return Caption
	case "byline", "dateline", "timestamp", "hatnote", "footnote", "footnotes", "sdfootnote", "endnote", "endnotes", "references", "reflist", "citation",
		"toc", "infobox", "copyright", "newsletter", "pullquote", "breadcrumb", "breadcrumbs", "legalnotice":
		return Note
	}
	return Paragraph
}

// isBookApparatus reads the names that EPUB gives to the parts of a book.
func isBookApparatus(types string) bool {
	for name := range strings.FieldsSeq(types) {
		switch strings.TrimSuffix(name, "s") {
		case "toc", "index", "footnote", "endnote", "rearnote", "bibliography", "copyright-page", "colophon", "imprint", "cover", "acknowledgment":
			return true
		}
	}
	return false
}

// isPointer reports whether a paragraph is a link with at most a label such as "Read more:".
func isPointer(n *html.Node) bool {
	const longestLabel = 24
	var outside []byte
	linked, nested := false, false
	var gather func(*html.Node)
	gather = func(n *html.Node) {
		for child := n.FirstChild; child != nil && len(outside) <= longestLabel && !nested; child = child.NextSibling {
			switch {
			case isLink(child):
				linked = true
			case child.Type == html.TextNode:
				text := strings.TrimSpace(child.Data)
				outside = append(outside, text[:min(len(text), longestLabel+1)]...)
			case isBlockElement(child.DataAtom):
				nested = n.DataAtom == atom.Div // its own paragraphs are judged in their turn
				gather(child)
			default:
				gather(child)
			}
		}
	}
	gather(n)
	if !linked || nested || len(outside) > longestLabel {
		return false
	}
	outside = bytes.Trim(outside, "[]()|·»>")
	return len(outside) == 0 || outside[len(outside)-1] == ':'
}
