package report

import (
	"bufio"
	_ "embed"
	"fmt"
	"html"
	"io"
	"slices"
)

// pageStyle gives every page its colours (--ink, --muted, --accent, --rule,
// --card, --mark), in light and dark, and the classes "card" and "muted".
//
//go:embed page.css
var pageStyle string

// page writes one self-contained HTML page. Its policy forbids scripts and
// requests, so even a slip in escaping could run or fetch nothing.
type page struct{ out *bufio.Writer }

// markup is trusted HTML, which printf does not escape.
type markup string

// newPage opens a page whose own CSS is style.
func newPage(w io.Writer, title string, style markup) *page {
	p := &page{bufio.NewWriterSize(w, 64<<10)}
	p.printf(`<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%s</title>
<style>
%s%s</style>
</head>
<body>
<main>
`, title, markup(pageStyle), style)
	return p
}

// printf escapes each argument of type string, for text or a quoted attribute.
func (p *page) printf(format string, args ...any) {
	args = slices.Clone(args)
	for i, arg := range args {
		text, isText := arg.(string)
		if isText {
			args[i] = escape(text)
		}
	}
	fmt.Fprintf(p.out, format, args...)
}

func (p *page) text(text string) { fmt.Fprint(p.out, escape(text)) }

// close ends the page and returns the first error in writing it.
func (p *page) close() error {
	p.printf("</main>\n</body>\n</html>\n")
	return p.out.Flush()
}

func escape(text string) string { return html.EscapeString(Printable(text)) }
