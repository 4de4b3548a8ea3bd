package document

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// readRST reads reStructuredText, with the directives and roles of Sphinx.
func readRST(in input) (*Document, error) {
	source, _ := clean(in.text)
	var b builder
	b.text = make([]byte, 0, len(source))
	if err := writeRST(in.ctx, &b, source, 1); err != nil {
		return nil, err
	}
	return b.article(byLine), nil
}

func looksLikeRST(head string) bool {
	signs := strings.Count(head, ">`_") + strings.Count(head, ":`")/2
	for line := range strings.Lines(head) {
		if strings.HasPrefix(line, ".. ") && (strings.Contains(line, "::") || strings.HasPrefix(line, ".. _")) {
			signs += 2
		}
	}
	return signs >= 2 && !strings.Contains(head, "\n```") && !strings.HasPrefix(head, "# ")
}

// writeRST writes clean text whose first line has the given number.
func writeRST(ctx context.Context, b *builder, source string, firstLine int) error {
	lines := make([]rstLine, 0, strings.Count(source, "\n")+1)
	for text := range strings.Lines(source) {
		lines = append(lines, newRSTLine(text, firstLine+len(lines)))
	}
	r := rstReader{builder: b, ctx: ctx, substitutions: substitutionsIn(lines)}
	r.body(lines, textPlace{})
	return r.err
}

type rstLine struct {
	text           string // without space at its ends
	indent, number int
}

func newRSTLine(text string, number int) rstLine {
	const tabStop = 8
	line := rstLine{text: strings.Trim(text, " \t\n"), number: number}
	for i := 0; i < len(text) && (text[i] == ' ' || text[i] == '\t'); i++ {
		line.indent += pick(text[i] == '\t', tabStop-line.indent%tabStop, 1)
	}
	return line
}

// indentedAfter counts the lines at the start that are blank or indented past a column.
func indentedAfter(lines []rstLine, column int) int {
	for i, line := range lines {
		if line.text != "" && line.indent <= column {
			return i
		}
	}
	return len(lines)
}

// untilBlank counts the lines before the first blank one.
func untilBlank(lines []rstLine) int {
	for i, line := range lines {
		if line.text == "" {
			return i
		}
	}
	return len(lines)
}

type rstReader struct {
	*builder
	ctx           context.Context
	inline        inlineText
	substitutions map[string]string
	adornments    []string // of section titles, by rank
	nesting       int
	err           error
}

// body writes a run of elements. It may change the lines.
func (r *rstReader) body(lines []rstLine, at textPlace) {
	r.nesting++
	for len(lines) > 0 && r.err == nil {
		switch {
		case lines[0].text == "":
			lines = lines[1:]
		case r.nesting > MaxDepth:
			r.err = fmt.Errorf("line %d: %w", lines[0].number, errTooDeep)
		default:
			r.from(lines[0].number, 0)
			lines = lines[r.element(lines, at):]
			if r.err == nil {
				r.err = r.ctx.Err()
			}
		}
	}
	r.nesting--
}

// element writes the element that starts on the first line, and returns how many lines it has.
func (r *rstReader) element(lines []rstLine, at textPlace) int {
	first := lines[0]
	if length := r.title(lines); length > 0 {
		return length
	}
	withIndented := func() []rstLine { return lines[:1+indentedAfter(lines[1:], first.indent)] }
	switch marker := listMarker(lines); {
	case first.text == ".." || strings.HasPrefix(first.text, ".. ") || strings.HasPrefix(first.text, "__ "):
		if first.text == ".." && untilBlank(lines[:min(2, len(lines))]) == 1 {
			return 1 // an empty comment takes nothing with it
		}
		block := withIndented()
		r.explicitMarkup(block, at)
		return len(block)
	case marker > 0:
		block := withIndented()
		r.startItem()
		r.body(withoutMarker(block, marker), at.inItem())
		return len(block)
	case strings.HasPrefix(first.text, ">>>"):
		r.literal(lines[:untilBlank(lines)])
		return untilBlank(lines)
	case isGridBorder(first.text):
		return r.gridTable(lines[:untilBlank(lines)], at)
	case isSimpleBorder(first.text):
		return r.simpleTable(lines, at)
	case isAdornment(first.text) && len(first.text) >= len("----"): // a transition
		return 1
	case fieldMarkerLength(first.text) > 0:
		block := withIndented()
		r.field(block, at)
		return len(block)
	case optionLength(lines) > 0:
		length := optionLength(lines)
		block := withIndented()
		r.term(first.text[:length], at)
		r.body(withoutMarker(block, length), at.inItem())
		return len(block)
	case len(lines) > 1 && lines[1].text != "" && lines[1].indent > first.indent && !strings.HasSuffix(first.text, "::") && !strings.HasPrefix(first.text, "| "):
		block := withIndented()
		r.term(r.plainText(first.text), at)
		r.body(block[1:], at.inItem())
		return len(block)
	}
	return r.paragraph(lines, at)
}

// withoutMarker cuts the start of the first line, and aligns the rest of it with the lines below.
func withoutMarker(block []rstLine, length int) []rstLine {
	text := strings.TrimSpace(block[0].text[length:])
	column := block[0].indent + len(block[0].text) - len(text)
	if len(block) > 1 && block[1].text != "" {
		column = min(column, block[1].indent)
	}
	block[0].text, block[0].indent = text, column
	return block
}

func isAdornment(text string) bool {
	return text != "" && strings.IndexByte("=-`:'\"~^_*+#<>.!$%&,/;?@\\|", text[0]) >= 0 && strings.Trim(text, text[:1]) == ""
}

// title writes a section's title, and returns how many lines it has, or 0 if there is none.
func (r *rstReader) title(lines []rstLine) int {
	const enoughUnderline = 4 // a shorter one must be as long as the title
	var style, text string
	var length int
	switch {
	case len(lines) > 2 && isAdornment(lines[0].text) && lines[1].text != "" && lines[2].text == lines[0].text:
		style, text, length = "over"+lines[0].text[:1], lines[1].text, 3
	case len(lines) > 1 && isAdornment(lines[1].text) && lines[1].indent == lines[0].indent &&
		len(lines[1].text) >= min(enoughUnderline, utf8.RuneCountInString(lines[0].text)):
		style, text, length = lines[1].text[:1], lines[0].text, 2
	default:
		return 0
	}
	if !slices.Contains(r.adornments, style) {
		r.adornments = append(r.adornments, style)
	}
	r.heading(min(slices.Index(r.adornments, style)+1, TermLevel-1), r.plainText(text))
	return length
}

func (r *rstReader) term(text string, at textPlace) {
	if isProse(at.kind) {
		r.heading(TermLevel+at.depth, text)
	} else {
		r.add(at.kind, text)
	}
}

// listMarker measures the bullet or number that starts an item, if any.
func listMarker(lines []rstLine) int {
	marker, _, _ := strings.Cut(lines[0].text, " ")
	switch marker {
	case "-", "*", "+", "•", "‣", "⁃":
		return len(marker)
	}
	if !isEnumerator(marker) {
		return 0
	}
	// "A. Einstein was" starts a paragraph, since its next line is neither indented nor numbered.
	if len(lines) > 1 && lines[1].text != "" && lines[1].indent == lines[0].indent {
		next, _, _ := strings.Cut(lines[1].text, " ")
		return pick(isEnumerator(next), len(marker), 0)
	}
	return len(marker)
}

func isEnumerator(marker string) bool {
	const mostDigits = 3 // more make a year
	if !strings.HasSuffix(marker, ".") && !strings.HasSuffix(marker, ")") {
		return false
	}
	count := strings.TrimPrefix(marker[:len(marker)-1], "(")
	return count == "#" || len(count) == 1 && isASCIILetter(count[0]) ||
		count != "" && (len(count) <= mostDigits && isDigits(count) || strings.Trim(count, "ivx") == "" || strings.Trim(count, "IVX") == "")
}

// fieldMarkerLength measures the ":name:" that starts a field, if any.
func fieldMarkerLength(text string) int {
	if len(text) < len(":a:") || text[0] != ':' || text[1] == ' ' || text[1] == ':' {
		return 0
	}
	name, rest, found := strings.Cut(text[1:], ":")
	return pick(found && (rest == "" || rest[0] == ' '), len(name)+len("::"), 0)
}

// field writes ":name: text". At the top of a document it names the author, the date and the like.
func (r *rstReader) field(block []rstLine, at textPlace) {
	length := fieldMarkerLength(block[0].text)
	name := block[0].text[1:length]
	if len(block[0].text) == length && !slices.ContainsFunc(block[1:], func(line rstLine) bool { return line.text != "" }) {
		return // a setting with no value, such as ":orphan:"
	}
	if r.nesting == 1 && name != "Abstract:" && !slices.ContainsFunc(r.blocks[:min(len(r.blocks), 64)], func(b Block) bool { return isProse(b.Kind) }) {
		at.kind = Note
	}
	block = withoutMarker(block, length)
	if block[0].text != "" {
		block[0].text = name + " " + block[0].text
	} else {
		r.term(name, at)
	}
	r.body(block, at.inItem())
}

// optionLength measures the "-v, --verbose" that starts an entry of an option list, if any.
func optionLength(lines []rstLine) int {
	text := lines[0].text
	name := strings.TrimPrefix(strings.TrimPrefix(text, "-"), "-")
	if name == text || name == "" || !isASCIILetter(name[0]) {
		return 0
	}
	return max(0, strings.Index(text, "  "))
}

// paragraph also writes the literal block that "::" announces.
func (r *rstReader) paragraph(lines []rstLine, at textPlace) int {
	indent, length := lines[0].indent, 1
	isLineBlock := strings.HasPrefix(lines[0].text, "| ") || lines[0].text == "|"
	for length < len(lines) && lines[length].text != "" && (lines[length].indent == indent || isLineBlock) {
		length++
	}
	last := &lines[length-1].text
	announces := strings.HasSuffix(*last, "::")
	if announces {
		*last = strings.TrimSuffix(*last, pick(*last == "::" || strings.HasSuffix(*last, " ::"), "::", ":"))
	}
	if isLineBlock {
		for i := range length {
			lines[i].text = strings.TrimPrefix(lines[i].text, "|")
		}
	}
	r.prose(lines[:length], at)
	if !announces {
		return length
	}
	literal := lines[length:][:indentedAfter(lines[length:], indent)]
	r.literal(literal)
	return length + len(literal)
}

// prose writes lines as one block, and keeps the number of each.
func (r *rstReader) prose(lines []rstLine, at textPlace) {
	r.end()
	r.level = levelOf(pick(at.kind == Item, at.depth, 0))
	text, next := joinRSTLines(lines), 0
	for line := range strings.Lines(r.plainText(text)) {
		r.from(lines[min(next, len(lines)-1)].number, 0)
		if next > 0 {
			r.lineBreak(line)
		}
		r.write(at.kind, strings.TrimSuffix(line, "\n"))
		next++
	}
	r.end()
	r.level = 0
}

func joinRSTLines(lines []rstLine) string {
	if len(lines) == 1 {
		return lines[0].text
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.text)
		text.WriteByte('\n')
	}
	return text.String()
}

// literal writes lines as code, without the indentation that they share.
func (r *rstReader) literal(lines []rstLine) {
	for len(lines) > 0 && lines[0].text == "" {
		lines = lines[1:]
	}
	if len(lines) == 0 {
		return
	}
	margin := lines[0].indent
	for _, line := range lines {
		if line.text != "" {
			margin = min(margin, line.indent)
		}
	}
	var text strings.Builder
	for _, line := range lines {
		if line.text != "" {
			text.WriteString(strings.Repeat(" ", line.indent-margin))
		}
		text.WriteString(line.text)
		text.WriteByte('\n')
	}
	r.from(lines[0].number, 0)
	r.code(text.String())
}
