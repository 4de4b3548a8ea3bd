package document

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// This file adds to CommonMark the inline markup of its common dialects.

// extraSpan shows its own text, and nothing of its children.
type extraSpan struct {
	ast.BaseInline
	text    string
	setting setting
	role    string // of MyST, which applies to the code span that follows
}

// Kind is that of a node which goldmark gives no special treatment.
func (*extraSpan) Kind() ast.NodeKind           { return ast.KindString }
func (s *extraSpan) Dump(source []byte, at int) { ast.DumpHelper(s, source, at, nil, nil) }

// unseenSpans are comments, deletions, the tags of templates, and the marks of footnotes.
var unseenSpans = [...]struct {
	opener, closer string
	spansLines     bool
}{
	{"{/*", "*/}", true},
	{"%%", "%%", true},
	{"{{< comment >}}", "{{< /comment >}}", true},
	{"{%- comment -%}", "{%- endcomment -%}", true},
	{"{% comment %}", "{% endcomment %}", true},
	{"{>>", "<<}", true},
	{"{--", "--}", true},
	{"{{<", ">}}", true},
	{"{{%", "%}}", false},
	{"{%", "%}", false},
	{"{:", "}", false},
	{"{#", "}", false},
	{"[^", "]", false},
	{"![[", "]]", false},
}

type extraSpanParser struct{ isMDX bool }

func (extraSpanParser) Trigger() []byte { return []byte("{%[!$<^~") }

func (p extraSpanParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	whole, _ := block.PeekLine()
	line := asString(whole[:min(len(whole), longestSpan)])
	if line[0] == '^' || line[0] == '~' {
		length, inner := scriptSpan(block.PrecendingCharacter(), line)
		if length == 0 {
			return nil
		}
		block.Advance(length)
		return &extraSpan{text: inner, setting: pick(line[0] == '^', raised, lowered)}
	}
	for _, pair := range unseenSpans {
		if strings.HasPrefix(line, pair.opener) && (pair.opener != "%%" || block.PrecendingCharacter() <= ' ') {
			block.Advance(len(pair.opener))
			if !skipPast(block, pair.closer, pair.spansLines) {
				return nil
			}
			return &extraSpan{}
		}
	}
	role, _, found := strings.Cut(line, "}`")
	if found && len(role) > 1 && role[0] == '{' && strings.Trim(role[1:], "abcdefghijklmnopqrstuvwxyz:-") == "" {
		block.Advance(len(role) + len("}"))
		return &extraSpan{role: role[1:]}
	}
	length, shown, setting := shownSpan(line)
	if length == 0 && p.isMDX {
		length, shown = codeOfMDX(line)
	}
	if length == 0 {
		return nil
	}
	block.Advance(length)
	return &extraSpan{text: shown, setting: setting}
}

// scriptSpan measures pandoc's 10^6^ and H~2~O, but not x^2+y^2 or 10~20~30.
func scriptSpan(before rune, line string) (length int, inner string) {
	inner, after, found := strings.Cut(line[1:min(len(line), 2*longestScript)], line[:1])
	next := initialRune(after)
	if !found || inner == "" || strings.ContainsAny(inner, " \n[]`*") || before == '~' || next == '~' {
		return 0, ""
	}
	inFormula := isDigits(inner) && next < unicode.MaxASCII && unicode.IsUpper(next) && !unicode.IsDigit(before)
	isClosed := before > ' ' && !isWordCharacter(next) && !strings.ContainsRune("({-", next) && (line[0] == '^' || before < unicode.MaxASCII)
	return pick(isClosed || inFormula, len(inner)+len("^^"), 0), inner
}

func skipPast(block text.Reader, closer string, spansLines bool) bool {
	for line, _ := block.PeekLine(); line != nil; line, _ = block.PeekLine() {
		at := strings.Index(asString(line[:min(len(line), longestSpan)]), closer)
		if at >= 0 {
			block.Advance(at + len(closer))
			return true
		}
		if !spansLines {
			break
		}
		block.AdvanceLine()
	}
	return false
}

// shownSpan measures the markup that a line starts with, if any, and gives what it shows.
func shownSpan(line string) (length int, shown string, s setting) {
	switch {
	case strings.HasPrefix(line, "[["): // a wiki's link, but not a matrix
		target, after, found := strings.Cut(line[len("[["):], "]]")
		if found && unicode.IsLetter(initialRune(target)) && !strings.ContainsAny(target, "[]") && !strings.HasPrefix(after, "(") {
			return len(target) + len("[[]]"), target[strings.IndexByte(target, '|')+1:], onLine
		}
	case line[0] == '[': // pandoc's [words]{.underline}
		words, after, _ := strings.Cut(line[1:], "]")
		if !strings.HasPrefix(after, "{.") || strings.Contains(words, "[") {
			break
		}
		class, _, found := strings.Cut(after[len("{."):], "}")
		if found {
			return len(words) + len(class) + len("[]{.}"), pick(hasUnseenClass(class, false), "", words), onLine
		}
	case line[0] == '$': // TeX is kept as it is typed, since its * and _ are no emphasis
		formula, after, found := strings.Cut(line[1:], "$")
		if found && formula != "" && strings.TrimSpace(formula) == formula && !unicode.IsDigit(initialRune(after)) && !strings.ContainsAny(formula, "`~") && !strings.Contains(formula, "</") {
			return len(formula) + len("$$"), line[:len(formula)+len("$$")], verbatim
		}
	case startsComponent(line):
		return componentLength(line), "", onLine
	}
	return 0, "", onLine
}

// strikeParser reads ~~struck text~~, and GitHub's ~struck words~.
type strikeParser struct{}

func (strikeParser) Trigger() []byte         { return []byte{'~'} }
func (strikeParser) IsDelimiter(c byte) bool { return c == '~' }
func (strikeParser) OnMatch(int) ast.Node    { return &extraSpan{} }

func (strikeParser) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char && opener.OriginalLength == closer.OriginalLength
}

func (p strikeParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	if before == '~' {
		return nil
	}
	delimiter := parser.ScanDelimiter(line, before, 1, p)
	if delimiter == nil || delimiter.OriginalLength > len("~~") {
		return nil
	}
	length := delimiter.OriginalLength
	next := initialRune(asString(line[length:]))
	// The rules for emphasis would miss "~~$40~~now" and much of Chinese.
	delimiter.CanOpen, delimiter.CanClose = len(line) > length && next > ' ', before > ' '
	if length == 1 { // also "about", a range or a home folder
		delimiter.CanOpen = delimiter.CanOpen && before <= ' ' && next != '/'
		delimiter.CanClose = isWordCharacter(before) && (len(line) == 1 || strings.ContainsRune(" \n.,;:!?", next))
	}
	delimiter.Segment = segment.WithStop(segment.Start + length)
	block.Advance(length)
	pc.PushDelimiter(delimiter)
	return delimiter
}
