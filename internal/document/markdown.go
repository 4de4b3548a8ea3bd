package document

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// readMarkdown reads CommonMark, with GitHub's tables, footnotes and task lists.
// Those are told from paragraphs here, because goldmark's extension package
// would cost every run of the program 0.6 ms.
func readMarkdown(in input) (*Document, error) {
	source, _ := clean(in.text)
	if err := checkMarkdownDepth(source); err != nil {
		return nil, err
	}
	r := markdownReader{ctx: in.ctx, line: 1, eachLine: in.Lines}
	matter, body := cutFrontMatter(source)
	r.from(1, 0)
	r.add(Heading, frontMatterTitle(matter))
	r.line += strings.Count(matter, "\n")
	r.text = slices.Grow(r.text, len(body))
	// A footnote's definition would otherwise be taken for that of a link.
	for piece := range parseMarkdown(strings.ReplaceAll(body, "[^", footnoteOpener)) {
		if piece.fault != nil {
			panic(piece.fault)
		}
		r.source, r.offset = piece.source, 0
		if err := r.blocksOf(piece.tree, Paragraph); err != nil {
			return nil, err
		}
		r.moveTo(len(r.source))
	}
	return r.article(byLine), nil
}

// footnoteOpener stands for "[^" while parsing. Clean text has no such byte.
const footnoteOpener = "\x01"

func looksLikeMarkdown(head string) bool {
	head, _ = clean(head)
	if matter, _ := cutFrontMatter(head); matter != "" {
		return true
	}
	signs := strings.Count(head, "](http") + strings.Count(head, "\n```") + strings.Count(head, "\n## ") + strings.Count(head, "\n### ")
	if strings.HasPrefix(head, "# ") || strings.HasPrefix(head, "## ") {
		signs += 2
	}
	return signs >= 2
}

type markdownReader struct {
	builder
	ctx          context.Context
	source       string
	offset, line int // a place in source and its line
	eachLine     bool
	pending      []byte // inline text not yet written
	depth        int
}

func (r *markdownReader) moveTo(offset int) {
	if offset > r.offset {
		r.line += strings.Count(r.source[r.offset:offset], "\n")
		r.offset = offset
	}
	r.from(r.line, 0)
}

func (r *markdownReader) blocksOf(parent ast.Node, kind Kind) error {
	if r.depth++; r.depth > 2*MaxDepth { // a list and its item are one level
		return fmt.Errorf("line %d: %w", r.line, errTooDeep)
	}
	defer func() { r.depth-- }()
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if n.Lines().Len() > 0 {
			r.moveTo(n.Lines().At(0).Start)
		}
		var err error
		switch n.Kind() {
		case ast.KindHeading:
			r.level = uint8(n.(*ast.Heading).Level)
			r.inlines(n, Heading)
		case ast.KindParagraph, ast.KindTextBlock:
			r.inlines(n, r.kindOfParagraph(n, kind))
		case ast.KindCodeBlock, ast.KindFencedCodeBlock:
			r.code(r.raw(n))
		case ast.KindHTMLBlock:
			var fragment *html.Node
			if fragment, err = parseHTML(r.ctx, r.raw(n)); err == nil {
				writeHTML(&r.builder, fragment, kind)
			}
		case ast.KindListItem:
			if kind == Note {
				err = r.blocksOf(n, Note)
			} else {
				err = r.blocksOf(n, Item)
			}
		case ast.KindList:
			if len(r.blocks) == 0 && r.isHeaderList(n) {
				err = r.blocksOf(n, Note)
				break
			}
			fallthrough
		default:
			err = r.blocksOf(n, kind)
		}
		if r.end(); err != nil {
			return err
		}
	}
	return nil
}

// isHeaderList knows front matter that is written as a list of "Key: value".
func (r *markdownReader) isHeaderList(list ast.Node) bool {
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if !item.HasChildren() {
			return false
		}
		key, value, found := strings.Cut(r.raw(item.FirstChild()), ":")
		if !found || len(key) > 24 || strings.HasSuffix(value, ".") || strings.Count(value, " ") > 5 {
			return false
		}
	}
	return !r.eachLine
}

func (r *markdownReader) raw(n ast.Node) string {
	return strings.ReplaceAll(string(n.Lines().Value(asBytes(r.source))), footnoteOpener, "[^")
}

func (r *markdownReader) kindOfParagraph(n ast.Node, kind Kind) Kind {
	for i := range n.Lines().Len() {
		line := strings.TrimSpace(r.source[n.Lines().At(i).Start:n.Lines().At(i).Stop])
		switch {
		case i == 0 && strings.HasPrefix(line, footnoteOpener) && strings.Contains(line, "]:"):
			return Note
		case i == 0 && strings.HasPrefix(line, "$$"):
			return Code
		case strings.Trim(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-"):
			return Table
		}
	}
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		if t, ok := child.(*ast.Text); ok && strings.Trim(r.source[t.Segment.Start:t.Segment.Stop], " |·") == "" {
			continue
		}
		if k := child.Kind(); k != ast.KindLink && k != ast.KindAutoLink && k != ast.KindImage {
			return kind
		}
	}
	return Note // nothing but links
}

func (r *markdownReader) inlines(block ast.Node, kind Kind) {
	for n := block.FirstChild(); n != nil; {
		descend := false
		switch n := n.(type) {
		case *ast.Text:
			r.textNode(n, kind)
		case *ast.CodeSpan:
			r.flush(kind)
			for part := n.FirstChild(); part != nil; part = part.NextSibling() {
				r.write(kind, strings.ReplaceAll(string(part.(*ast.Text).Value(asBytes(r.source))), footnoteOpener, "[^"))
			}
		case *ast.AutoLink:
			r.pending = append(r.pending, n.Label(asBytes(r.source))...)
		case *ast.RawHTML:
			if strings.HasPrefix(r.source[n.Segments.At(0).Start:], "<br") {
				r.pending = append(r.pending, ' ')
			}
		case *ast.Image:
		default:
			descend = n.HasChildren()
		}
		if descend { // no recursion, as emphasis can nest without limit
			n = n.FirstChild()
			continue
		}
		for n.NextSibling() == nil && n.Parent() != block {
			n = n.Parent()
		}
		n = n.NextSibling()
	}
	r.flush(kind)
}

func (r *markdownReader) textNode(n *ast.Text, kind Kind) {
	if len(r.pending) == 0 {
		r.moveTo(n.Segment.Start)
	}
	r.pending = append(r.pending, r.source[n.Segment.Start:n.Segment.Stop]...)
	if !n.SoftLineBreak() && !n.HardLineBreak() {
		return
	}
	r.flush(kind)
	r.lineBreak(strings.TrimLeft(r.source[n.Segment.Stop:], " \\\n>"))
	if r.eachLine || n.HardLineBreak() && r.endsClause() {
		r.end()
	}
}

// flush writes the text gathered so far, without the marks of GitHub's extensions.
func (r *markdownReader) flush(kind Kind) {
	text := asString(r.pending)
	if !r.open {
		for _, mark := range [...]string{"[ ] ", "[x] ", "[X] ", "[!NOTE]", "[!TIP]", "[!IMPORTANT]", "[!WARNING]", "[!CAUTION]"} {
			text = strings.TrimPrefix(text, mark)
		}
	}
	if strings.ContainsAny(text, "\x01~[\\&") {
		text = withoutCitations(cutSpans(cutSpans(text, footnoteOpener, "]"), "~~", "~~"))
		text = string(util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences([]byte(text)))))
	}
	r.write(kind, strings.ReplaceAll(text, footnoteOpener, "[^"))
	r.pending = r.pending[:0]
}

// cutSpans removes each stretch from opener to closer.
func cutSpans(text, opener, closer string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, opener)
		_, after, closed := strings.Cut(rest, closer)
		if !closed && kept.Len() == 0 {
			return text
		} else if !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}
