package document

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The HTML reader keeps neither quotations nor line ends, which mail needs. They
// pass through it as characters of private use.
const (
	quoteOpens  = "\ue000"
	quoteCloses = "\ue001"
	lineEnds    = "\ue002"
)

// htmlText writes an HTML part as the plain text that a mail program would send with it.
func (r *partReader) htmlText(page string) string {
	var b builder
	err := writeWholePage(r.in.ctx, &b, markQuotesAndLines(page), textPlace{}, nil)
	if err != nil {
		r.losses.damaged++
		return ""
	}
	var text strings.Builder
	depth := 0
	for _, block := range b.blocks {
		content := string(b.text[block.Start:block.End])
		if content == quoteOpens || content == quoteCloses {
			depth = max(0, depth+strings.Count(content, quoteOpens)-strings.Count(content, quoteCloses))
			continue
		}
		if block.Kind == Item {
			content = strings.Repeat("  ", max(int(block.Level)-1, 0)) + "- " + content
		}
		for line := range strings.Lines(strings.ReplaceAll(strings.ReplaceAll(content, lineEnds+" ", "\n"), lineEnds, "\n")) {
			text.WriteString(strings.Repeat(">", depth) + line)
		}
		text.WriteString("\n\n")
	}
	return text.String()
}

// saysMoreThanPlainText reports whether HTML strikes out text or raises a number.
// Mail programs write both into the plain alternative as ordinary text.
func saysMoreThanPlainText(page string) bool {
	for rest := page; ; {
		slash := strings.IndexByte(rest, '/')
		if slash < 0 {
			return strings.Contains(page, "-through")
		}
		before, closes := strings.CutSuffix(rest[:slash], "<")
		rest = rest[slash+1:]
		if closes && (hasAnyPrefix(rest, "s>", "strike>", "del>") || hasAnyPrefix(rest, "sup>", "sub>") && isDigitRune(finalRune(before))) {
			return true
		}
	}
}

func markQuotesAndLines(page string) string {
	var marked strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(page))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := string(tokens.Raw())
		name, _ := tokens.TagName()
		switch tag := atom.Lookup(name); {
		case tag == atom.Br:
			raw = lineEnds
		case tag == atom.Blockquote && kind == html.StartTagToken:
			raw += "<p>" + quoteOpens + "</p>"
		case tag == atom.Blockquote && kind == html.EndTagToken:
			raw = "<p>" + quoteCloses + "</p>" + raw
		}
		marked.WriteString(raw)
	}
	return marked.String()
}
