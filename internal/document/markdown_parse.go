package document

import (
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

type parsedMarkdown struct {
	source string
	tree   ast.Node
	fault  any // a panic of the parser
}

func parseMarkdown(source string) iter.Seq[parsedMarkdown] {
	markdown := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
	pieces, labels := splitMarkdown(source)
	parse := func(piece string) (parsed parsedMarkdown) {
		defer func() { parsed.fault = recover() }()
		return parsedMarkdown{source: piece, tree: markdown.Parse(text.NewReader(asBytes(piece)), parser.WithContext(sharedLinks{parser.NewContext(), labels}))}
	}
	if len(pieces) == 1 {
		return slices.Values([]parsedMarkdown{parse(source)})
	}
	return parallel.Stream(slices.Values(pieces), parse)
}

// splitMarkdown cuts before an unindented line that follows a blank one, outside
// fenced code and raw HTML. It also lists the labels that link definitions give.
func splitMarkdown(source string) (pieces []string, labels map[string]bool) {
	labels = map[string]bool{}
	start, at, closer, afterBlank := 0, 0, "", false
	for line := range strings.Lines(source) {
		content := strings.TrimSpace(line)
		if closer == "" && afterBlank && line[0] > ' ' && at-start >= markdownPiece {
			pieces, start = append(pieces, source[start:at]), at
		}
		at, afterBlank = at+len(line), content == ""
		switch fence := content[:len(content)-len(strings.TrimLeft(content, "`~"))]; {
		case closer != "":
			if strings.HasPrefix(fence, closer) && fence == content || strings.HasSuffix(closer, ">") && strings.Contains(line, closer) {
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
		case strings.HasPrefix(content, "["):
			if label, _, defined := strings.Cut(content[1:], "]:"); defined {
				labels[util.ToLinkReference([]byte(label))] = true
			}
		}
	}
	if pieces == nil {
		labels = nil
	}
	return append(pieces, source[start:]), labels
}

// sharedLinks lets a piece refer to a link that another piece defines.
type sharedLinks struct {
	parser.Context
	labels map[string]bool
}

func (c sharedLinks) Reference(label string) (parser.Reference, bool) {
	if c.labels[label] {
		return parser.NewReference([]byte(label), nil, nil), true
	}
	return c.Context.Reference(label)
}

func checkMarkdownDepth(source string) error {
	number := 0
	for line := range strings.Lines(source) {
		if number++; len(line) <= MaxDepth {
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
		if end += len(line); strings.TrimSpace(line) == fence || strings.TrimSpace(line) == "..." {
			return source[:end], source[end:]
		}
	}
	return "", source
}

func frontMatterTitle(matter string) string {
	for line := range strings.Lines(matter) {
		if value, ok := strings.CutPrefix(line, "title"); ok && strings.IndexAny(strings.TrimSpace(value), ":=") == 0 {
			return strings.Trim(value, ":= \"'\n")
		}
	}
	return ""
}
