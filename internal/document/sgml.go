package document

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// readSGML reads newswire as NIST ships it for DUC, TAC and TREC. The story is
// what stands in TEXT and the lead-paragraph elements; headers are left out.
func readSGML(in input) (*Document, error) {
	text, _ := clean(in.text)
	header, _, tagged := strings.Cut(text, "<TEXT")
	r := sgmlReader{line: 1, untagged: !tagged || strings.Count(header, "&HT;") > 4, semicolons: strings.Contains(header, "<LEADPARA>")}
	r.text = make([]byte, 0, len(text))
	for text != "" && in.ctx.Err() == nil {
		content, tag, rest := cutTag(text)
		r.content(content)
		r.tag(tag)
		r.line += strings.Count(text[:len(text)-len(rest)], "\n")
		text = rest
	}
	return r.document(byLine), nil
}

func looksLikeSGML(text string) bool {
	head := strings.TrimLeft(text[:min(len(text), 256)], " \t\r\n")
	return strings.HasPrefix(head, "<DOC>") || strings.HasPrefix(head, "<DOC ")
}

type sgmlReader struct {
	builder
	line    int
	element string // the open element that holds text worth keeping
	kind    Kind
	inNote  bool

	untagged   bool // the story follows its headline outside TEXT, with &HT; for each indent
	semicolons bool // end paragraphs, as in the Mercury News
}

// cutTag splits text around its first tag, whose name it returns in upper case.
func cutTag(text string) (before, name, after string) {
	for from := 0; ; {
		open := strings.IndexByte(text[from:], '<')
		if open < 0 {
			return text, "", ""
		}
		from += open + 1
		if strings.HasPrefix(text[from:], "!--") {
			_, after, _ = strings.Cut(text[from:], "-->")
			return text[:from-1], "!--", after
		}
		length := strings.IndexAny(text[from:], "<>")
		if length > 0 && text[from+length] == '>' && (isASCIILetter(text[from]) || text[from] == '/' || text[from] == '!') {
			name, _, _ = strings.Cut(text[from:from+length], " ")
			return text[:from-1], strings.ToUpper(name), text[from+length+1:]
		}
	}
}

func (r *sgmlReader) tag(name string) {
	switch name {
	case "TEXT", "LP", "LEADPARA":
		r.element, r.kind = name, Paragraph
	case "HEADLINE", "HEAD", "HL", "TI":
		if r.element == "" {
			r.element, r.kind = name, Heading
		}
	case "ANNOTATION", "TABLE":
		r.inNote = true
	case "/ANNOTATION", "/TABLE":
		r.inNote = false
	case "/" + r.element, "/DOC":
		r.element, r.inNote = "", false
		if r.untagged && r.kind == Heading {
			r.element, r.kind = "BODY", Paragraph
		}
	}
}

func (r *sgmlReader) content(text string) {
	switch {
	case r.element == "" || r.inNote:
	case r.kind == Heading:
		headline, _, _ := strings.Cut(text, "----") // the Wall Street Journal's byline follows
		r.from(r.line+strings.Count(text[:len(text)-len(strings.TrimLeft(text, " \t\n"))], "\n"), 0)
		r.heading(1, expandEntities(headline))
	default:
		line := r.line
		if preamble, story, found := strings.Cut(text, "&HT;"); found && r.untagged {
			text, line = story, line+strings.Count(preamble, "\n")
		}
		for text != "" {
			paragraph, rest := r.cutParagraph(text)
			r.paragraph(paragraph, line)
			line += strings.Count(text[:len(text)-len(rest)], "\n")
			text = rest
		}
	}
}

// cutParagraph splits where a line is indented or blank.
func (r *sgmlReader) cutParagraph(text string) (paragraph, rest string) {
	for i := range len(text) - 1 {
		if text[i+1] <= ' ' && (text[i] == '\n' || text[i] == ';' && r.semicolons && endsParagraph(text[:i], text[i+1:])) {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

// endsParagraph tells the semicolon between two paragraphs from one inside a sentence.
func endsParagraph(before, after string) bool {
	before = strings.TrimRight(before, `"')`)
	return strings.HasPrefix(after, "   ") || before != "" && strings.Contains(".?!:", before[len(before)-1:])
}

func (r *sgmlReader) paragraph(text string, line int) {
	if isWireNote(text) {
		return
	}
	for piece := range strings.Lines(text) {
		r.from(line, 0)
		r.write(Paragraph, expandEntities(strings.ReplaceAll(piece, "(box)", "")))
		line++
	}
	r.end()
}

var wireNote = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[a-z]{2,3}|MORE|ENDIT|.*END OF STORY|Story Filed By .*|[-_=* ]+|[A-Z-]+-\d\d-\d\d-\d\d \d+[A-Z]+|.*\b(?:graf|pvs)\b.*)$`)
})

// isWireNote knows the remarks that agencies address to editors. &UR; starts a
// line that is not set as part of the story.
func isWireNote(paragraph string) bool {
	if strings.HasPrefix(strings.TrimSpace(paragraph), "&UR;") {
		return true
	}
	text := strings.TrimSpace(expandEntities(paragraph))
	if strings.HasPrefix(text, "Eds:") || strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") && !strings.Contains(text, ") ") {
		return true
	}
	finished := strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "pvs.") || strings.HasSuffix(text, "''")
	return !finished && text != "" && len(text) < 100 && wireNote().MatchString(text)
}

var typesettingCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&(?:Cx[0-9a-f]{2}|UR|LR|Q[LCR]|HT|T[LH]);`)
})

func expandEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return html.UnescapeString(typesettingCode().ReplaceAllString(strings.ReplaceAll(text, "&MD;", "--"), " "))
}
