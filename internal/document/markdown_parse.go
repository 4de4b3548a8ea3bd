package document

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"dppsum/internal/parallel"
)

// markdownPiece is the size past which Markdown is parsed in pieces, on all
// cores, because its tree takes twenty times the memory of its text.
const markdownPiece = 64 << 10

// longestList is the size past which a list without blank lines is cut too.
const longestList = 4 * markdownPiece

// opensItem reports whether a line starts an item of an outermost list.
func opensItem(line string) bool {
	afterNumber := strings.TrimLeft(line, "0123456789")
	return hasAnyPrefix(line, "- ", "* ", "+ ") || afterNumber != line && hasAnyPrefix(afterNumber, ". ", ") ")
}

// hasTooManyLines counts the lines that are not blank, or a few more.
func hasTooManyLines(source string) bool {
	return len(source) > MaxRecords && strings.Count(source, "\n")-strings.Count(source, "\n\n") > MaxRecords
}

type parsedMarkdown struct {
	source string
	tree   ast.Node
	err    error
}

// markdownParser is goldmark with the dialects' markup, and with ways to stop it.
type markdownParser struct {
	parser.Parser
	ctx    context.Context
	labels map[string]bool // of the links that any piece defines
}

func newMarkdownParser(ctx context.Context, labels map[string]bool, isMDX bool) markdownParser {
	const beforeLinks, last = 150, 600 // priorities among goldmark's own parsers
	inlines := append(parser.DefaultInlineParsers(), util.Prioritized(extraSpanParser{isMDX}, beforeLinks), util.Prioritized(strikeParser{}, last))
	for i, inline := range inlines {
		inlines[i].Value = stoppable(ctx, inline.Value.(parser.InlineParser))
	}
	return markdownParser{ctx: ctx, labels: labels, Parser: parser.NewParser(
		parser.WithBlockParsers(append(parser.DefaultBlockParsers(), util.Prioritized(extraBlockParser{isMDX}, beforeLinks))...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(util.Prioritized(paragraphSplitter{}, last)),
	)}
}

func (p markdownParser) parseAll(pieces []string) iter.Seq[parsedMarkdown] {
	if len(pieces) == 1 {
		return slices.Values([]parsedMarkdown{p.parse(pieces[0])})
	}
	return parallel.Stream(slices.Values(pieces), p.parse)
}

func (p markdownParser) parse(source string) (parsed parsedMarkdown) {
	defer func() {
		fault := recover()
		if fault != nil {
			parsed.err = fmt.Errorf("damaged file: %v", fault)
		}
	}()
	state := &parserState{Context: parser.NewContext(), labels: p.labels}
	lines := stoppableLines{text.NewReader(asBytes(source)), p.ctx}
	return parsedMarkdown{source: source, tree: p.Parse(lines, parser.WithContext(state))}
}

// stoppableLines stops goldmark, which has no way to return an error, by a panic that parse recovers.
type stoppableLines struct {
	text.Reader
	ctx context.Context
}

func (r stoppableLines) AdvanceLine() {
	if err := r.ctx.Err(); err != nil {
		panic(err)
	}
	r.Reader.AdvanceLine()
}

// stoppableInline does the same within a block.
type stoppableInline struct {
	parser.InlineParser
	ctx context.Context
}

// stoppable passes on CloseBlock only where there is one, since goldmark calls each for every block.
func stoppable(ctx context.Context, inline parser.InlineParser) parser.InlineParser {
	closer, closes := inline.(parser.CloseBlocker)
	if !closes {
		return stoppableInline{inline, ctx}
	}
	return struct {
		stoppableInline
		parser.CloseBlocker
	}{stoppableInline{inline, ctx}, closer}
}

// Bounds on one block, past which its markup is read as text. No written document comes near them.
const (
	mostEmphasisMarks = 4000    // goldmark's time to pair them grows with their square, and nothing can stop it meanwhile
	mostSpans         = 50000   // of any kind, each of which takes some hundred bytes
	mostSearched      = 1 << 26 // bytes in which the end of some markup was sought in vain
)

func (p stoppableInline) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if err := p.ctx.Err(); err != nil {
		panic(err)
	}
	work := &pc.(*parserState).work
	if work.block != parent {
		*work = blockWork{block: parent}
	}
	line, _ := block.PeekLine()
	isEmphasis := line[0] == '*' || line[0] == '_'
	if isEmphasis && work.marks == mostEmphasisMarks || work.spans == mostSpans || line[0] == ']' && work.searched > mostSearched {
		return nil
	}
	n := p.InlineParser.Parse(parent, block, pc)
	work.marks += oneIf(isEmphasis)
	work.spans += oneIf(n != nil)
	work.searched += pick(n == nil && bytes.HasPrefix(line, []byte("](")), len(line), 0)
	return n
}

// blockWork counts the work on the block that is being parsed.
type blockWork struct {
	block                  ast.Node
	marks, spans, searched int
}

// splitMarkdown cuts before an unindented line that follows a blank one, outside
// fenced code and raw HTML. It also lists the labels that link definitions give.
func splitMarkdown(source string) (pieces []string, labels map[string]bool) {
	labels = map[string]bool{}
	start, at, closer, afterBlank := 0, 0, "", false
	for line := range strings.Lines(source) {
		content := strings.TrimSpace(line)
		opensBlock := afterBlank && line[0] > ' ' && line[0] != ':'
		if closer == "" && (opensBlock && at-start >= markdownPiece || at-start >= longestList && opensItem(line)) {
			pieces, start = append(pieces, source[start:at]), at
		}
		at, afterBlank = at+len(line), content == ""
		switch fence := content[:len(content)-len(trimEither(content, '`', '~'))]; {
		case closer != "":
			if strings.HasPrefix(fence, closer) && fence == content || !hasAnyPrefix(closer, "`", "~") && strings.Contains(line, closer) {
				closer = ""
			}
		case len(fence) >= 3 && !strings.Contains(content[len(fence):], "`"):
			closer = fence
		case strings.HasPrefix(content, "<"):
			for _, raw := range [][2]string{{"<!--", "-->"}, {"<pre", "</pre>"}, {"<script", "</script>"}, {"<style", "</style>"}} {
				if strings.HasPrefix(content, raw[0]) && !strings.Contains(content, raw[1]) {
					closer = raw[1]
				}
			}
		case hasAnyPrefix(content, "{", "%%"):
			closer = unclosedComment(content)
		case strings.HasPrefix(content, "["):
			label, _, defined := strings.Cut(content[1:], "]:")
			if defined {
				labels[util.ToLinkReference([]byte(label))] = true
			}
		}
	}
	return append(pieces, source[start:]), labels
}

// parserState lets a piece refer to a link that another piece defines.
type parserState struct {
	parser.Context
	labels map[string]bool
	work   blockWork
}

func (c *parserState) Reference(label string) (parser.Reference, bool) {
	if c.labels[label] {
		return parser.NewReference([]byte(label), nil, nil), true
	}
	return c.Context.Reference(label)
}

func checkMarkdownDepth(source string) error {
	number := 0
	for line := range strings.Lines(source) {
		number++
		if len(line) <= MaxDepth {
			continue
		}
		markers := line[:len(line)-len(strings.TrimLeft(line, ">-+*.)0123456789 \t"))]
		if strings.Count(markers, ">")+strings.Count(markers, "- ")+strings.Count(markers, "* ")+strings.Count(markers, "+ ")+strings.Count(markers, ". ")+strings.Count(markers, ") ") > MaxDepth {
			return fmt.Errorf("line %d: %w", number, errTooDeep)
		}
	}
	return nil
}

// cutFrontMatter splits off a leading block of YAML or TOML.
func cutFrontMatter(source string) (matter, body string) {
	first, rest, _ := strings.Cut(source, "\n")
	fence := strings.TrimSpace(first)
	second, _, _ := strings.Cut(strings.TrimLeft(rest, "\n"), "\n")
	key, _, _ := strings.Cut(strings.Replace(second, "=", ":", 1), ":")
	if fence != "---" && fence != "+++" || (key == second || strings.Contains(strings.TrimSpace(key), " ")) && !strings.HasPrefix(rest, "#") {
		return "", source
	}
	end := len(first) + 1
	for line := range strings.Lines(rest) {
		end += len(line)
		if strings.TrimSpace(line) == fence || strings.TrimSpace(line) == "..." {
			return source[:end], source[end:]
		}
	}
	return "", source
}

func frontMatterTitle(matter string) string {
	for line := range strings.Lines(matter) {
		value, ok := strings.CutPrefix(line, "title")
		if ok && strings.IndexAny(strings.TrimSpace(value), ":=") == 0 {
			return strings.Trim(value, ":= \"'\n")
		}
	}
	return ""
}
