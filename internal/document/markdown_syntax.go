package document

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// This file adds to CommonMark the blocks of GitHub, MDX, MkDocs, MyST and
// Obsidian. Goldmark's own extensions would cost every run of the program 0.6 ms.

// extraRole says what an extraBlock is.
type extraRole uint8

const (
	unseenLines extraRole = iota
	admonition
	footnote
	definition
	headerCells
	bodyCells
	tableCell
	moreLines // of the paragraph before it
)

type extraBlock struct {
	ast.BaseBlock
	role   extraRole
	closer string // ends unseen lines; "\n" stands for a blank line
	isJSX  bool
}

// Kind is that of a block which goldmark gives no special treatment.
func (*extraBlock) Kind() ast.NodeKind           { return ast.KindTextBlock }
func (b *extraBlock) Dump(source []byte, at int) { ast.DumpHelper(b, source, at, nil, nil) }

func hasRole(n ast.Node, role extraRole) bool {
	block, isExtra := n.(*extraBlock)
	return isExtra && block.role == role
}

type extraBlockParser struct{ isMDX bool }

func (extraBlockParser) Trigger() []byte                             { return []byte("!?=[:({%<ie") }
func (extraBlockParser) CanInterruptParagraph() bool                 { return true }
func (extraBlockParser) CanAcceptIndentedLine() bool                 { return false }
func (extraBlockParser) Close(ast.Node, text.Reader, parser.Context) {}

func (p extraBlockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	whole, segment := reader.PeekLine()
	line := strings.TrimSpace(asString(whole))
	indent := strings.Index(asString(whole), line)
	previous := parent.LastChild()
	switch {
	case hasAnyPrefix(line, "!!! ", "??? ", "???+ ", `=== "`):
		reader.AdvanceToEOL()
		return &extraBlock{role: admonition}, parser.HasChildren
	case strings.HasPrefix(line, "[^") && strings.HasPrefix(line[strings.IndexByte(line, ']')+1:], ":"):
		reader.Advance(indent + strings.IndexByte(line, ']') + len("]:"))
		return &extraBlock{role: footnote}, parser.HasChildren
	case strings.HasPrefix(line, ": ") && previous != nil && (ast.IsParagraph(previous) && previous.Lines().Len() == 1 || hasRole(previous, definition)):
		reader.Advance(indent + len(line) - len(strings.TrimLeft(line[1:], " ")))
		return &extraBlock{role: definition}, parser.HasChildren
	}
	block := p.unseenFrom(line, ast.IsParagraph(pc.LastOpenedBlock().Node))
	// A comment that is never closed is text, and does not take the rest of the file with it.
	if block == nil || len(block.closer) > 1 && !strings.Contains(asString(reader.Source()[segment.Stop:]), block.closer) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return block, parser.NoChildren
}

// unseenFrom returns a block if the line starts something that is not shown.
func (p extraBlockParser) unseenFrom(line string, inParagraph bool) *extraBlock {
	switch closer := unclosedComment(line); {
	case closer != "":
		return &extraBlock{closer: closer}
	case strings.HasPrefix(line, ":::") && strings.Trim(line, ": {.}") == "hidden": // of Quarto
		return &extraBlock{closer: line[:len(line)-len(strings.TrimLeft(line, ":"))]}
	case strings.HasPrefix(line, ":::"), strings.HasPrefix(line, "(") && strings.HasSuffix(line, ")=") && !strings.Contains(line, " "):
		return &extraBlock{}
	case startsComponent(line) && componentLength(line) == len(line):
		return &extraBlock{isJSX: true}
	case startsComponent(line) && componentLength(line) == 0 && !inParagraph:
		return &extraBlock{closer: ">", isJSX: true}
	case !inParagraph && isModuleStatement(line, p.isMDX):
		return &extraBlock{closer: "\n"}
	}
	return nil
}

// unclosedComment returns the closer of a comment that starts the line and goes on past it, if any.
func unclosedComment(line string) string {
	for _, pair := range unseenSpans {
		rest, opens := strings.CutPrefix(line, pair.opener)
		if opens && pair.spansLines && !strings.Contains(rest, pair.closer) && (pair.opener != "%%" || rest == "") {
			return pair.closer
		}
	}
	return ""
}

func isModuleStatement(line string, isMDX bool) bool {
	if isMDX {
		return hasAnyPrefix(line, "import ", "export ")
	}
	return strings.HasPrefix(line, "import ") && (strings.Contains(line, " from '") || strings.Contains(line, ` from "`)) || strings.HasPrefix(line, "export const ")
}

// startsComponent knows a tag of JSX, such as <Tabs>, by its capital.
func startsComponent(line string) bool {
	name, isTag := strings.CutPrefix(line, "<")
	name = strings.TrimPrefix(name, "/")
	if !isTag || len(name) < 2 || !unicode.IsUpper(rune(name[0])) || !unicode.IsLower(rune(name[1])) {
		return false
	}
	after := strings.TrimLeftFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' })
	return after == "" || strings.ContainsRune(" \n/>", rune(after[0]))
}

// componentLength measures a tag whose attributes may hold code in braces. It is 0 if the tag does not end.
func componentLength(line string) int {
	braces, quoted := 0, false
	for i := range min(len(line), longestSpan) {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{':
			braces++
		case c == '}':
			braces--
		case c == '>' && braces == 0:
			return i + 1
		}
	}
	return 0
}

func (extraBlockParser) Continue(n ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := n.(*extraBlock)
	whole, segment := reader.PeekLine()
	line := strings.TrimSpace(asString(whole))
	if block.role != unseenLines {
		return continueIndented(reader, line == "", pick(block.role == definition, 2, 4))
	}
	if line == "" && block.closer == "\n" && hasAnyPrefix(asString(reader.Source()[segment.Stop:]), "  ", "\t", "}", "]", ")") {
		reader.AdvanceToEOL() // a blank line inside a statement
		return parser.Continue | parser.NoChildren
	}
	if block.closer == "" || line == "" && (block.closer == "\n" || block.isJSX) {
		return parser.Close
	}
	if block.isJSX && strings.HasSuffix(line, ">") && !strings.HasSuffix(line, "=>") || !block.isJSX && strings.Contains(line, block.closer) {
		block.closer = ""
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// continueIndented takes the lines that are blank or indented by the given width.
func continueIndented(reader text.Reader, isBlank bool, width int) parser.State {
	line, _ := reader.PeekLine()
	switch {
	case isBlank:
		reader.AdvanceToEOL()
	case line[0] == '\t':
		reader.Advance(1)
	case strings.HasPrefix(asString(line), "    "[:width]):
		reader.Advance(width)
	default:
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

// paragraphSplitter takes tables out of paragraphs. It also cuts a very long
// paragraph into parts, since goldmark's time grows with the square of its lines.
type paragraphSplitter struct{}

// A part ends after partLines where no markup is likely to be open, and after longestPart in any case.
const (
	partLines   = 64
	longestPart = 1024
)

func (paragraphSplitter) Transform(n *ast.Paragraph, reader text.Reader, pc parser.Context) {
	source, lines := asString(reader.Source()), n.Lines().Sliced(0, n.Lines().Len())
	lineAt := func(i int) string { return strings.TrimSpace(source[lines[i].Start:lines[i].Stop]) }
	table := len(lines)
	for i := len(lines) - 1; i > 0; i-- {
		if isDelimiterRow(lineAt(i)) {
			table = i - 1
		}
	}
	if table == len(lines) && len(lines) <= partLines {
		parser.LinkReferenceParagraphTransformer.Transform(n, reader, pc)
		return
	}
	parent := n.Parent()
	for start := 0; start < table; {
		end := min(start+partLines, table)
		for end < min(start+longestPart, table) && !strings.Contains(lineAt(end), "]:") && !endsInStop(lineAt(end-1)) {
			end++
		}
		part := ast.NewParagraph()
		for _, line := range lines[start:end] {
			part.Lines().Append(line.TrimLeftSpace(reader.Source()))
		}
		if start > 0 {
			parent.InsertBefore(parent, n, &extraBlock{role: moreLines})
		}
		parent.InsertBefore(parent, n, part)
		parser.LinkReferenceParagraphTransformer.Transform(part, reader, pc)
		start = end
	}
	for i := table; i < len(lines); i++ {
		if !isDelimiterRow(lineAt(i)) {
			parent.InsertBefore(parent, n, markdownRow(reader.Source(), lines[i], pick(i == table, headerCells, bodyCells)))
		}
	}
	parent.RemoveChild(parent, n)
}

func isDelimiterRow(line string) bool {
	return strings.TrimLeft(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

func markdownRow(source []byte, line text.Segment, role extraRole) ast.Node {
	row := &extraBlock{role: role}
	line = line.TrimLeftSpace(source)
	line = line.TrimRightSpace(source)
	start := line.Start + oneIf(source[line.Start] == '|')
	for end := start; end <= line.Stop; end++ {
		if end < line.Stop && (source[end] != '|' || source[end-1] == '\\') {
			continue
		}
		cell := &extraBlock{role: tableCell}
		if end > start {
			cell.Lines().Append(text.NewSegment(start, end))
		}
		row.AppendChild(row, cell)
		start = end + 1
	}
	return row
}
