package document

import (
	"cmp"
	"errors"
	"strings"

	"golang.org/x/net/html"
)

// looksLikeFeed knows RSS and Atom by their outermost element.
func looksLikeFeed(head string) bool {
	if !strings.HasPrefix(head, "<") {
		return false
	}
	for tag := range xmlTags(head) {
		return tag.name == "rss" || tag.name == "feed" || tag.name == "RDF" && strings.Contains(tag.attributes, "/rss/")
	}
	return false
}

// readFeed reads RSS and Atom. Each entry is its title and the fullest text that it has.
func readFeed(in input) (*Document, error) {
	r := feedReader{xml: newXMLCursor(in.ctx, in.text), line: 1}
	r.entries()
	if !looksLikeFeed(headOf(in.text)) && len(r.blocks) == 0 && strings.TrimSpace(in.text) != "" {
		return nil, errors.New("damaged feed: it is neither RSS nor Atom")
	}
	if r.xml.depth > 0 {
		r.notef("the feed is cut short")
	}
	return r.article(byLine), cmp.Or(r.err, r.xml.err)
}

type feedReader struct {
	builder
	xml          *xmlCursor
	offset, line int // a place in the source and its line
	err          error
}

func (r *feedReader) entries() {
	for name := range r.xml.children() {
		switch name {
		case "rss", "RDF", "feed", "channel":
			r.entries()
		case "title":
			if len(r.blocks) == 0 {
				r.write(r.content(), textPlace{kind: Heading, rank: 1})
			}
		case "item", "entry":
			r.entry()
		}
	}
}

// feedText is the HTML of an element, and the line where it starts.
type feedText struct {
	html string
	line int
}

func (r *feedReader) entry() {
	var title, full, summary, media feedText
	for name := range r.xml.children() {
		switch {
		case name == "group": // of a video
			for name := range r.xml.children() {
				if name == "description" {
					media = r.content()
				}
			}
		case r.xml.hasPrefix("media") || r.xml.hasPrefix("itunes"):
			if name == "description" || name == "summary" {
				media = r.content()
			}
		case name == "title":
			title = r.content()
		case name == "encoded" || name == "content":
			full = r.content()
		case name == "description" || name == "summary":
			summary = r.content()
		}
	}
	start := len(r.blocks)
	r.write(title, textPlace{kind: Heading, rank: 2})
	titled := len(r.blocks)
	for _, text := range [...]feedText{full, summary, media} {
		if len(r.blocks) == titled {
			r.write(text, textPlace{rankOffset: 2})
		}
	}
	hasProse := false
	for i := titled; i < len(r.blocks); i++ {
		if isFeedFooter(asString(r.text[r.blocks[i].Start:r.blocks[i].End])) {
			r.blocks[i].Kind = Note
		}
		hasProse = hasProse || isProse(r.blocks[i].Kind)
	}
	if !hasProse && titled > start { // the title is all that the entry says
		r.blocks[start].Kind, r.blocks[start].Level = Paragraph, 0
	}
}

// isFeedFooter knows the line that WordPress adds to every entry.
func isFeedFooter(text string) bool {
	return strings.HasPrefix(text, "The post ") && (strings.Contains(text, " appeared first on ") || strings.Contains(text, " first appeared on "))
}

// content reads the current element. It may hold escaped HTML, plain text, or elements of XHTML.
func (r *feedReader) content() feedText {
	c := r.xml
	r.line += strings.Count(c.source[r.offset:c.start], "\n")
	r.offset = c.start
	kind, own, following := c.attribute("type"), c.ownText(), len(c.following)
	switch inner := c.innerXML(); {
	case len(inner) > following:
		return feedText{closeEmptyElements(inner), r.line}
	case kind == "text" || kind == "text/plain" || !strings.ContainsAny(own, "<&"):
		return feedText{strings.ReplaceAll(html.EscapeString(own), "\n", "<br>"), r.line}
	case kind != "" && !strings.Contains(kind, "html"):
		return feedText{} // a picture or other data
	}
	return feedText{own, r.line}
}

func (r *feedReader) write(text feedText, at textPlace) {
	if text.html != "" && r.err == nil {
		r.from(text.line, 0)
		r.err = writeWholePage(r.xml.ctx, &r.builder, text.html, at, nil)
	}
}
