package document

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// parseHTML builds a page's tree as a browser does.
func parseHTML(ctx context.Context, text string) (*html.Node, error) {
	if len(text) > maxElements && strings.Count(text, "<")-strings.Count(text, "</") > maxElements {
		return nil, errTooManyElements
	}
	// Reading from memory, the parser's only fault of its own is its limit on depth, which equals MaxDepth.
	page, err := html.Parse(stoppableReader{ctx, strings.NewReader(text)})
	if err != nil {
		page, err = html.Parse(stoppableReader{ctx, bytes.NewReader(closeForgottenTags(ctx, text))})
	}
	if err != nil {
		return nil, errTooDeep
	}
	return page, nil
}

// closeForgottenTags mends an old page that opens an element such as <font> on
// every line and never closes it. Past some depth, each one closes the one before.
func closeForgottenTags(ctx context.Context, text string) []byte {
	const deepest = 48 // elements of one name, so that several names together stay within MaxDepth
	out := make([]byte, 0, len(text))
	open := map[atom.Atom]int{}
	tokens := html.NewTokenizer(stoppableReader{ctx, strings.NewReader(text)})
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := string(tokens.Raw())
		name, _ := tokens.TagName()
		switch tag := atom.Lookup(name); tag {
		case atom.Font, atom.B, atom.I, atom.U, atom.Em, atom.Strong, atom.Small, atom.Big, atom.Tt, atom.Span, atom.Div, atom.Center, atom.Blockquote, atom.Ul:
			switch {
			case kind == html.EndTagToken:
				open[tag] = max(0, open[tag]-1)
			case open[tag] == deepest:
				out = append(out, "</"+tag.String()+">"...)
			default:
				open[tag]++
			}
		}
		out = append(out, raw...)
	}
	return out
}

// closeEmptyElements spells out XHTML's <title/> and <a/>, which HTML would leave open.
func closeEmptyElements(text string) string {
	w := rewriter{source: text}
	for at := 0; ; {
		length := strings.Index(text[at:], "/>")
		if length < 0 {
			return w.result()
		}
		end := at + length
		tag := text[at+max(0, strings.LastIndexByte(text[at:end], '<')) : end+1]
		name := tag[:strings.IndexAny(tag, " \t\r\n/")]
		if len(name) > 1 && name[0] == '<' && name != "<br" && !strings.Contains(tag, ">") {
			w.replace(end, end+len("/>"), "></"+name[1:]+">")
		}
		at = end + len("/>")
	}
}

func looksLikeHTML(head string) bool {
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

// declaredCharset returns the encoding that a page or a feed names for itself, or "".
func declaredCharset(data []byte) string {
	const searched = 256 << 10 // bytes; scripts and styles may stand before the declaration
	tokens := html.NewTokenizer(bytes.NewReader(data[:min(len(data), searched)]))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		words := strings.FieldsFunc(charsetDeclaration(tokens), func(r rune) bool { return strings.ContainsRune(`="'; ?`, r) })
		if len(words) == 0 || CheckEncoding(words[0]) != nil {
			continue
		}
		if strings.HasPrefix(words[0], "utf-16") { // untrue of a page whose tags could be read as ASCII
			return "utf-8"
		}
		return words[0]
	}
	return ""
}

// charsetDeclaration returns what follows "charset" or "encoding" in the current tag, if it declares one.
func charsetDeclaration(tokens *html.Tokenizer) (declaration string) {
	switch raw := tokens.Raw(); {
	case bytes.HasPrefix(raw, []byte("<?xml")):
		_, declaration, _ = strings.Cut(string(raw), "encoding")
	case len(raw) > len("<meta") && bytes.EqualFold(raw[:len("<meta")], []byte("<meta")):
		meta := &html.Node{Attr: tokens.Token().Attr}
		declaration = attribute(meta, "charset")
		if declaration == "" && strings.EqualFold(attribute(meta, "http-equiv"), "content-type") {
			_, declaration, _ = strings.Cut(strings.ToLower(attribute(meta, "content")), "charset")
		}
	}
	return strings.ToLower(declaration)
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func hasAttribute(n *html.Node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func hasClass(n *html.Node, name string) bool {
	classes := attribute(n, "class")
	for at := 0; ; at++ {
		next := strings.Index(classes[at:], name)
		if next < 0 {
			return false
		}
		at += next
		end := at + len(name)
		if (at == 0 || classes[at-1] <= ' ') && (end == len(classes) || classes[end] <= ' ') {
			return true
		}
	}
}

// textInside joins the text of an element, without space at its ends, until it has enough bytes.
func textInside(n *html.Node, enough int) string {
	var text []byte
	for inner := range n.Descendants() {
		if inner.Type != html.TextNode {
			continue
		}
		trimmed := strings.TrimSpace(inner.Data)
		if inner.Data != "" && inner.Data[0] <= ' ' && len(text) > 0 && text[len(text)-1] != ' ' {
			text = append(text, ' ')
		}
		text = append(text, trimmed[:min(len(trimmed), enough)]...)
		if trimmed != "" && inner.Data[len(inner.Data)-1] <= ' ' {
			text = append(text, ' ')
		}
		if len(text) > enough {
			break
		}
	}
	return strings.TrimSpace(asString(text))
}

// firstInside returns the first element with the given tag, or nil.
func firstInside(n *html.Node, tag atom.Atom) *html.Node {
	for inner := range n.Descendants() {
		if inner.DataAtom == tag && inner.Type == html.ElementNode {
			return inner
		}
	}
	return nil
}
