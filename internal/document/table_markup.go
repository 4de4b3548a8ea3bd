package document

import (
	"strings"

	"golang.org/x/net/html"
)

// withoutMarkup removes the HTML that web forms and review sites leave in their
// exports. A record is not a page, so only what is surely a tag goes: "a < b",
// "List<String>" and a lone "<div>" stay.
func withoutMarkup(text string) string {
	if strings.IndexByte(text, '<') >= 0 {
		text = withoutRecordTags(text)
	}
	// Twice, since text that passed through two programs has "&amp;quot;".
	return withoutEntities(withoutEntities(text))
}

// withoutEntities needs the semicolon that HTML lets some names go without, so "?a=1&copy=2" stays.
func withoutEntities(text string) string {
	const longestName = 33
	w := rewriter{source: text}
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '&')
		if next < 0 {
			return w.result()
		}
		at += next
		length := 1 + strings.IndexAny(text[at+1:min(len(text), at+longestName)], ";& ")
		if length == 0 || text[at+length] != ';' {
			continue
		}
		character := html.UnescapeString(text[at : at+length+1])
		if character == ";" || !strings.HasSuffix(character, ";") {
			w.replace(at, at+length+1, character)
			at += length
		}
	}
}

// tagRole says what an element of a record does to its text.
type tagRole uint8

const (
	noTag tagRole = iota
	inlineTag
	lineTag
	blockTag
	unseenTag // its text is not shown, or is struck out
)

func roleOfTag(name string) tagRole {
	switch name {
	case "a", "abbr", "b", "big", "cite", "code", "em", "font", "i", "img", "ins", "kbd", "mark", "q", "small", "span", "strong", "sub", "sup", "tt", "u", "wbr":
		return inlineTag
	case "br", "td", "th", "input":
		return lineTag
	case "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "hr", "pre", "blockquote", "center", "table", "thead", "tbody", "tr",
		"h1", "h2", "h3", "h4", "h5", "h6", "html", "body", "section", "article", "figure", "figcaption":
		return blockTag
	case "script", "style", "head", "template", "del", "s", "strike":
		return unseenTag
	}
	return noTag
}

// recordTag is a tag or a comment, and its place in the record.
type recordTag struct {
	xmlTag
	start, end int
	partner    int // the index of the tag that closes it or that it closes; -1 if none
}

// findTags lists what has the form of a tag, and pairs each with its closing tag.
func findTags(text string) (tags []recordTag) {
	open := map[string][]int{}
	commentsEnd := strings.LastIndex(text, "-->")
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '<')
		if next < 0 {
			return tags
		}
		at += next
		rest := text[at+1:]
		if strings.HasPrefix(rest, "!--") && at+len("<!--") <= commentsEnd {
			end := at + 1 + strings.Index(rest, "-->") + len("-->")
			tags = append(tags, recordTag{start: at, end: end, partner: -1})
			at = end - 1
			continue
		}
		length := strings.IndexAny(rest, "<>")
		if length <= 0 || rest[length] != '>' {
			continue
		}
		tag := recordTag{parseTag(rest[:length]), at, at + length + 2, -1}
		tag.name = strings.ToLower(tag.name)
		attributes := strings.Trim(tag.attributes, " /\t\r\n")
		if roleOfTag(tag.name) == noTag || attributes != "" && attributes != "hidden" && !strings.Contains(attributes, "=") {
			continue
		}
		if !tag.closes {
			open[tag.name] = append(open[tag.name], len(tags))
		} else if stack := open[tag.name]; !tag.opens && len(stack) > 0 {
			tag.partner = stack[len(stack)-1]
			tags[tag.partner].partner = len(tags)
			open[tag.name] = stack[:len(stack)-1]
		}
		tags = append(tags, tag)
	}
}

// isMarkup tells a tag from the mention of one, or from "a<b or c=d, e>f".
func (t recordTag) isMarkup() bool {
	switch t.name {
	case "", "br", "p", "hr", "li", "img", "wbr":
		return true
	}
	return t.partner >= 0 || t.closes || strings.Contains(t.attributes, `="`) || strings.Contains(t.attributes, `='`)
}

// look judges an element by its tag and the text that follows that.
func (t recordTag) look(following string, background color) (l look) {
	l.fontSize = usualFontSize
	if t.partner < 0 || !t.opens {
		return l
	}
	if strings.Contains(t.attributes, "style") {
		l = lookOfSpan(t.attribute("style"), following, background)
	}
	l.isGone = l.isGone || roleOfTag(t.name) == unseenTag || strings.Contains(" "+strings.ReplaceAll(t.attributes, "=", " ")+" ", " hidden ")
	if t.name == "sup" || t.name == "sub" {
		l.setting = pick(t.name == "sup", raised, lowered)
	}
	return l
}

func withoutRecordTags(text string) string {
	tags := findTags(text)
	if tags == nil {
		return text
	}
	var out inlineText
	done, background := 0, white
	for i := 0; i < len(tags); i++ {
		tag := tags[i]
		if !tag.isMarkup() {
			continue
		}
		out.add(text[done:tag.start], verbatim)
		if strings.Contains(tag.attributes, "background") || strings.Contains(tag.attributes, "bgcolor") || strings.Contains(tag.attributes, "class") {
			background = unknownColor // it may lie behind all that follows
		}
		following, _, _ := strings.Cut(text[tag.end:], "<")
		l, role := tag.look(following, background), roleOfTag(tag.name)
		switch {
		case l.hidesText():
			out.add(pick(l.isBlackedOut(), blackBar, ""), verbatim)
			i = tag.partner
		case l.setting != onLine && role == inlineTag:
			out.add(withoutEntities(textBetween(text, tags[i:tag.partner+1])), l.setting)
			i = tag.partner
		case role == lineTag:
			out.add("\n", verbatim)
		case role == blockTag:
			out.add("\n\n", verbatim)
		}
		done = tags[i].end
	}
	out.add(text[done:], verbatim)
	return out.take()
}

// textBetween joins the text between the first tag and the last, without the other tags.
func textBetween(text string, tags []recordTag) string {
	var out strings.Builder
	for i := range len(tags) - 1 {
		out.WriteString(text[tags[i].end:tags[i+1].start])
	}
	return out.String()
}
