package document

import (
	"cmp"
	"context"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// xmlTag is a tag, without its namespace prefix, and the text that follows it.
type xmlTag struct {
	name, attributes, following string
	opens, closes               bool // both for an empty element
}

// xmlCursor walks through machine-written XML without allocating, many times as
// fast as encoding/xml. It does not check that the XML is well formed.
type xmlCursor struct {
	xmlTag // the tag that was read last
	ctx    context.Context
	source string
	start  int // of that tag
	next   int // where the tag after it starts
	depth  int // of the open elements
	err    error
}

func newXMLCursor(ctx context.Context, source string) *xmlCursor {
	return &xmlCursor{ctx: ctx, source: source, next: textEnd(source)}
}

// xmlTags yields every tag in turn.
func xmlTags(source string) iter.Seq[xmlTag] {
	return func(yield func(xmlTag) bool) {
		c := xmlCursor{source: source, next: textEnd(source)}
		for c.scan() && yield(c.xmlTag) {
		}
	}
}

func (c *xmlCursor) scan() bool {
	if c.next >= len(c.source) {
		return false
	}
	rest := c.source[c.next+1:]
	end := tagEnd(rest)
	if end <= 0 {
		c.next = len(c.source)
		return false
	}
	c.parse(rest[:end])
	rest = rest[end+1:]
	c.following = rest[:textEnd(rest)]
	c.start, c.next = c.next, c.next+len("<>")+end+len(c.following)
	return true
}

// advance reads a tag and keeps count of the depth.
func (c *xmlCursor) advance() bool {
	if c.err != nil || !c.scan() {
		return false
	}
	switch {
	case !c.opens:
		c.depth--
	case !c.closes:
		c.depth++
		c.err = c.ctx.Err()
		if c.depth > MaxDepth {
			c.err = errTooDeep
		}
	}
	return c.err == nil
}

// children stops at the opening tag of each child of the current element, and
// yields its name. Whatever the caller leaves unread of a child is passed over.
func (c *xmlCursor) children() iter.Seq[string] {
	return func(yield func(string) bool) {
		if c.closes {
			return
		}
		level := c.depth
		for c.depth >= level {
			isChild := c.depth == level
			if !c.advance() || isChild && c.opens && !yield(c.name) {
				return
			}
		}
	}
}

// descendants is like children, for the elements at any depth.
func (c *xmlCursor) descendants() iter.Seq[string] {
	return func(yield func(string) bool) {
		if c.closes {
			return
		}
		for level := c.depth; c.depth >= level && c.advance(); {
			if c.opens && !yield(c.name) {
				return
			}
		}
	}
}

// mixedContent visits in order the text and the children of the current element.
func (c *xmlCursor) mixedContent(visitText, visitChild func(string)) {
	if c.closes {
		return
	}
	level := c.depth
	visitText(c.text())
	for name := range c.children() {
		visitChild(name)
		for c.depth > level && c.advance() {
		}
		visitText(c.text())
	}
}

// innerXML reads to the end of the current element, and returns what it holds as it is written.
func (c *xmlCursor) innerXML() string {
	start := c.next - len(c.following)
	for range c.descendants() {
	}
	return c.source[start:max(start, c.start)]
}

// isLast reports whether no element of the same name follows the current one in their parent.
func (c *xmlCursor) isLast() bool {
	ahead := *c
	ahead.innerXML()
	for level := ahead.depth; ahead.depth >= level && ahead.advance(); {
		if ahead.opens && ahead.name == c.name {
			return false
		}
	}
	return true
}

// ownText returns the text at the start of the current element.
func (c *xmlCursor) ownText() string {
	if c.closes {
		return ""
	}
	return c.text()
}

// hasPrefix reports whether the current opening tag is written with that namespace prefix.
func (c *xmlCursor) hasPrefix(prefix string) bool {
	rest, found := strings.CutPrefix(c.source[c.start+1:], prefix)
	return found && strings.HasPrefix(rest, ":")
}

// tagEnd finds the ">" that is not inside a quoted value.
func tagEnd(text string) int {
	for at := 0; at < len(text); at++ {
		switch c := text[at]; c {
		case '>':
			return at
		case '"', '\'':
			length := strings.IndexByte(text[at+1:], c)
			if length < 0 {
				return -1
			}
			at += length + 1
		}
	}
	return -1
}

// textEnd finds the next tag. It steps over comments, CDATA and declarations.
func textEnd(text string) int {
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '<')
		if next < 0 {
			return len(text)
		}
		at += next
		if at+1 == len(text) || text[at+1] != '!' && text[at+1] != '?' {
			return at
		}
		_, rest := cutSection(text[at:])
		at = len(text) - len(rest)
	}
}

// cutSection splits off the comment, declaration or CDATA that text starts with. Only CDATA has content.
func cutSection(text string) (content, rest string) {
	inner, found := strings.CutPrefix(text, "<![CDATA[")
	if found {
		content, rest, _ = strings.Cut(inner, "]]>")
		return content, rest
	}
	closer := ">"
	if strings.HasPrefix(text, "<!--") {
		closer = "-->"
	}
	_, rest, _ = strings.Cut(text, closer)
	return "", rest
}

// parseTag reads what stands between "<" and ">".
func parseTag(inner string) (tag xmlTag) {
	tag.parse(inner)
	return tag
}

func (t *xmlTag) parse(inner string) {
	t.opens, t.closes = inner[0] != '/', inner[0] == '/' || inner[len(inner)-1] == '/'
	start, end := 0, 1
	if !t.opens {
		start++
	}
	for ; end < len(inner) && inner[end] > ' ' && inner[end] != '/'; end++ {
		if inner[end] == ':' {
			start = end + 1
		}
	}
	t.name, t.attributes = inner[start:end], inner[end:]
}

// attribute looks up a value by its name, which may be given without its prefix. ":id" stands for any prefix, but not for none.
func (t *xmlTag) attribute(name string) string {
	for rest := t.attributes; ; {
		key, value, found := strings.Cut(rest, "=")
		value = strings.TrimSpace(value)
		if !found || value == "" {
			return ""
		}
		value, rest, _ = strings.Cut(value[1:], value[:1])
		key = strings.TrimSpace(key)
		prefix, found := strings.CutSuffix(key, name)
		if found && name != "" && (prefix == "" || name[0] == ':' || prefix[len(prefix)-1] == ':') {
			return html.UnescapeString(value)
		}
	}
}

// number returns 0 for an attribute that is missing or not a whole number.
func (t *xmlTag) number(name string) int {
	number, _ := strconv.Atoi(cmp.Or(t.attribute(name), "0")) // an error would allocate
	return number
}

// text returns the text that follows the tag.
func (t *xmlTag) text() string {
	if strings.IndexByte(t.following, '<') < 0 {
		return html.UnescapeString(t.following)
	}
	var text strings.Builder
	for rest := t.following; rest != ""; {
		plain, _, _ := strings.Cut(rest, "<")
		text.WriteString(html.UnescapeString(plain))
		var content string
		content, rest = cutSection(rest[len(plain):])
		text.WriteString(content)
	}
	return text.String()
}

func isTrue(attribute string) bool { return attribute == "1" || attribute == "true" }

func isFalse(attribute string) bool {
	return attribute == "0" || attribute == "false" || attribute == "off"
}

// isSwitchedOn reads a switch such as <strike/> or <strike val="0"/>.
func (t *xmlTag) isSwitchedOn() bool { return !isFalse(t.attribute("val")) }

// firstTag finds an element that has attributes, without reading those before it.
func firstTag(source, name string) xmlTag {
	at := strings.Index(source, name+" ")
	if at < 0 {
		return xmlTag{}
	}
	for tag := range xmlTags(source[max(0, strings.LastIndexByte(source[:at], '<')):]) {
		if tag.name == name {
			return tag
		}
	}
	return xmlTag{}
}
