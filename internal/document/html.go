package document

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// readHTML reads the article of a page, as a browser's reader view finds it.
func readHTML(in input) (*Document, error) {
	page, err := parseHTML(in.ctx, in.text)
	if err != nil {
		return nil, err
	}
	parser := readability.NewParser()
	parser.KeepClasses, parser.DisableJSONLD = true, true
	article, err := parser.ParseAndMutate(page, nil)
	if err != nil {
		return nil, fmt.Errorf("damaged HTML: %w", err)
	}
	var b builder
	b.add(Heading, article.Title())
	if article.Node != nil {
		for n := range article.Node.Descendants() { // the library names the elements it makes by Data alone
			if n.Type == html.ElementNode {
				n.DataAtom = atom.Lookup(asBytes(n.Data))
			}
		}
		writeHTML(&b, article.Node, Paragraph)
	}
	return b.article(byLine), nil
}

func parseHTML(ctx context.Context, text string) (*html.Node, error) {
	page, err := html.ParseWithOptions(stoppableReader{ctx, strings.NewReader(text)}, html.ParseOptionEnableScripting(true))
	if err != nil { // reading from memory, the parser's only fault is its own limit, which equals MaxDepth
		return nil, errTooDeep
	}
	prune(page)
	return page, nil
}

func looksLikeHTML(head string) bool {
	head = strings.TrimLeft(head, byteOrderMark+" \t\r\n")
	if !strings.HasPrefix(head, "<") || looksLikeSGML(head) {
		return false
	}
	tokens := html.NewTokenizer(strings.NewReader(head))
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return false
		case html.DoctypeToken:
			return strings.HasPrefix(strings.ToLower(string(tokens.Text())), "html")
		case html.TextToken:
			if len(bytes.TrimSpace(tokens.Text())) > 0 {
				return false
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			name, _ := tokens.TagName()
			tag := atom.Lookup(name)
			// A README often opens with a centred logo.
			return tag == atom.Html || tag == atom.Head || tag == atom.Body || tag != 0 && tag != atom.Svg && !looksLikeMarkdown(head)
		}
	}
}

// declaredCharset returns the encoding that a page names for itself, or "".
func declaredCharset(data []byte) string {
	tokens := html.NewTokenizer(bytes.NewReader(data[:min(len(data), 256<<10)]))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		var declaration string
		if raw := tokens.Raw(); bytes.HasPrefix(raw, []byte("<?xml")) {
			_, declaration, _ = strings.Cut(string(raw), "encoding")
		} else if len(raw) > 5 && bytes.EqualFold(raw[:5], []byte("<meta")) {
			meta := &html.Node{Attr: tokens.Token().Attr}
			if declaration = attribute(meta, "charset"); strings.EqualFold(attribute(meta, "http-equiv"), "content-type") && declaration == "" {
				_, declaration, _ = strings.Cut(strings.ToLower(attribute(meta, "content")), "charset")
			}
		}
		words := strings.FieldsFunc(strings.ToLower(declaration), func(r rune) bool { return strings.ContainsRune(`="'; ?`, r) })
		if len(words) > 0 && CheckEncoding(words[0]) == nil {
			if strings.HasPrefix(words[0], "utf-16") { // untrue of a page whose tags could be read as ASCII
				return ""
			}
			return words[0]
		}
	}
	return ""
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// prune removes what is never text, before it can sway the search for the article.
func prune(n *html.Node) {
	for child := n.FirstChild; child != nil; {
		next := child.NextSibling
		if child.Type == html.CommentNode || child.Type == html.ElementNode && isClutter(child) {
			n.RemoveChild(child)
		} else {
			prune(child)
		}
		child = next
	}
}

func isClutter(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Nav, atom.Button, atom.Select, atom.Textarea,
		atom.Iframe, atom.Video, atom.Audio, atom.Canvas, atom.Rt, atom.Rp, atom.Annotation, atom.Dialog:
		return true
	case atom.Html, atom.Body:
		return false
	case atom.Sup, atom.A:
		if isFootnoteMark(n) || n.DataAtom == atom.A && n.FirstChild != nil && (n.FirstChild.Data == "#" || n.FirstChild.Data == "¶") {
			return true
		}
	}
	for class := range strings.FieldsSeq(attribute(n, "class")) {
		switch class {
		case "mw-editsection", "navbox", "noprint", "headerlink", "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "off-screen", "katex-html":
			return true
		}
	}
	return false
}

// isFootnoteMark knows "[1]" as a link or superscript, and a superscript link within the page.
func isFootnoteMark(n *html.Node) bool {
	text, linked, raised := "", strings.Contains(attribute(n, "href"), "#"), n.DataAtom == atom.Sup
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			if text += strings.TrimSpace(inner.Data); len(text) > 32 {
				return false
			}
		}
		linked = linked || strings.Contains(attribute(inner, "href"), "#")
		raised = raised || inner.DataAtom == atom.Sup
	}
	bracketed := strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
	return raised && (linked || bracketed) || bracketed && citationLength(text) > 0 ||
		attribute(n, "role") == "doc-noteref" || strings.Contains(attribute(n, "class"), "footnote-ref")
}

// writeHTML writes what is inside n, as blocks of the given kind unless an element says otherwise.
func writeHTML(b *builder, n *html.Node, kind Kind) {
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.TextNode && (kind == Code || n.DataAtom == atom.Code):
			b.write(kind, child.Data)
		case child.Type == html.TextNode:
			b.write(kind, withoutCitations(child.Data))
		case child.Type != html.ElementNode || child.DataAtom == atom.Head:
		case child.DataAtom == atom.Br:
			if b.spaceDue = true; kind != Code && (followsBreak(child) || b.endsClause()) {
				b.end()
			}
		case isBlockElement(child.DataAtom) && kind != Code, kindOfElement(child, kind) != kind && standsAlone(child):
			b.end()
			writeHTML(b, child, kindOfElement(child, kind))
			b.end()
		default:
			writeHTML(b, child, kind)
		}
	}
}

func followsBreak(n *html.Node) bool {
	before := n.PrevSibling
	if before != nil && before.Type == html.TextNode && strings.TrimSpace(before.Data) == "" {
		before = before.PrevSibling
	}
	return before != nil && before.DataAtom == atom.Br
}

// standsAlone reports whether an inline element has no text directly beside it.
func standsAlone(n *html.Node) bool {
	return !slices.ContainsFunc([]*html.Node{n.PrevSibling, n.NextSibling}, func(s *html.Node) bool {
		return s != nil && s.Type == html.TextNode && strings.TrimSpace(s.Data) != ""
	})
}

func isBlockElement(tag atom.Atom) bool {
	switch tag {
	case atom.P, atom.Div, atom.Section, atom.Article, atom.Main, atom.Header, atom.Footer, atom.Aside, atom.Address, atom.Blockquote, atom.Center,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Dt, atom.Dd, atom.Pre, atom.Hr,
		atom.Figure, atom.Figcaption, atom.Table, atom.Caption, atom.Tr, atom.Td, atom.Th, atom.Details, atom.Summary, atom.Form, atom.Fieldset:
		return true
	}
	return false
}

func kindOfElement(n *html.Node, outer Kind) Kind {
	if outer != Paragraph && outer != Item {
		return outer
	}
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Dt, atom.Summary:
		return Heading
	case atom.Pre:
		return Code
	case atom.Figcaption, atom.Caption, atom.Figure:
		return Caption
	case atom.Footer, atom.Aside, atom.Address:
		return Note
	case atom.Table:
		if !isLayoutTable(n) {
			return Table
		}
	}
	if kind := kindOfClass(n); kind != Paragraph && textLength(n, maxLabelled) < maxLabelled {
		return kind
	}
	switch {
	case (n.DataAtom == atom.Li || n.DataAtom == atom.P) && isPointer(n):
		return Note
	case n.DataAtom == atom.Li:
		return Item
	}
	return outer
}

// maxLabelled keeps a class such as "has-captions" on a whole article from condemning it.
const maxLabelled = 2000

func kindOfClass(n *html.Node) Kind {
	for _, a := range n.Attr {
		if a.Key != "class" && a.Key != "role" && a.Key != "itemprop" {
			continue
		}
		for word := range strings.FieldsFuncSeq(strings.ToLower(a.Val), func(r rune) bool { return r < 'a' || r > 'z' }) {
			switch word {
			case "caption", "thumbcaption", "gallerytext", "credit", "credits", "legende", "bildunterschrift":
				return Caption
			case "byline", "dateline", "timestamp", "hatnote", "footnote", "footnotes", "endnote", "endnotes", "references", "reflist", "citation",
				"toc", "infobox", "copyright", "newsletter", "pullquote", "breadcrumb", "breadcrumbs":
				return Note
			}
		}
	}
	return Paragraph
}

// isLayoutTable reports whether a table only arranges the page: it has no header and holds running text.
func isLayoutTable(table *html.Node) bool {
	long := false
	for n := range table.Descendants() {
		switch n.DataAtom {
		case atom.Th, atom.Caption:
			if owner := n.Parent; owner == table || owner.Parent == table || owner.Parent.Parent == table {
				return false
			}
		case atom.Td:
			long = long || textLength(n, longCell) >= longCell
		}
	}
	return long || attribute(table, "role") == "presentation"
}

// textLength counts the bytes of text inside n, and stops once it has enough.
func textLength(n *html.Node, enough int) int {
	length := 0
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			if length += len(strings.TrimSpace(inner.Data)); length >= enough {
				break
			}
		}
	}
	return length
}

// isPointer reports whether a paragraph is a link with at most a label such as "Read more:".
func isPointer(n *html.Node) bool {
	const label = 24
	var outside []byte
	linked := false
	var gather func(*html.Node)
	gather = func(n *html.Node) {
		for child := n.FirstChild; child != nil && len(outside) <= label; child = child.NextSibling {
			if child.DataAtom == atom.A && attribute(child, "href") != "" {
				linked = true
			} else if gather(child); child.Type == html.TextNode {
				outside = append(outside, strings.TrimSpace(child.Data)...)
			}
		}
	}
	gather(n)
	outside = bytes.Trim(outside, "[]()|·»>")
	return linked && len(outside) <= label && (len(outside) == 0 || outside[len(outside)-1] == ':')
}
