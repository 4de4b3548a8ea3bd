package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"dppsum/internal/parallel"
	"dppsum/internal/themes"
)

// TopicsText writes a short paragraph for each theme, and the table of groups if there is one.
func TopicsText(w io.Writer, r *themes.Result) error {
	const namedDocuments = 3
	var out strings.Builder
	digits := len(fmt.Sprint(len(r.Themes)))
	indent := strings.Repeat(" ", digits+2)
	for i, theme := range r.Themes {
		if i > 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(&out, "%*d. %s  %s\n", digits, i+1, percentOf(theme.Share), joinLabels(theme.Words))
		if theme.Sentence.Text != "" {
			fmt.Fprintln(&out, indent+theme.Sentence.Text)
		}
		named := theme.Documents[:min(len(theme.Documents), namedDocuments)]
		switch {
		case theme.Size > len(named):
			fmt.Fprintf(&out, "%s%s: %s, …\n", indent, counted(theme.Size, string(r.Unit)), joinLabels(named))
		case theme.Size > 0:
			fmt.Fprintf(&out, "%s%s: %s\n", indent, counted(theme.Size, string(r.Unit)), joinLabels(named))
		case len(named) > 0:
			fmt.Fprintf(&out, "%sa lesser theme of: %s\n", indent, joinLabels(named))
		}
	}
	if r.Groups != nil {
		writeGroupsText(&out, r)
	}
	_, err := io.WriteString(w, Printable(out.String()))
	return err
}

func percentOf(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// roundTo keeps so many digits after the point, and never gives -0.
func roundTo(x float64, digits int) float64 {
	scale := math.Pow10(digits)
	return math.Round(x*scale)/scale + 0
}

// themeTitle is a theme's first words.
func themeTitle(theme themes.Theme) string {
	const titleWords = 3
	return joinLabels(theme.Words[:min(len(theme.Words), titleWords)])
}

func labelNames(labels []themes.Label) []string {
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = label.Name
	}
	return names
}

func joinLabels(labels []themes.Label) string { return oneLine(strings.Join(labelNames(labels), ", ")) }

// oneLine keeps to one line, whatever a file or a group is called.
func oneLine(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\n", " "), "\t", " ")
}

// writeInPieces formats ranges of rows on all cores, and writes them in order.
func writeInPieces(w io.Writer, rows, perPiece int, format func(from, to int) []byte) error {
	starts := func(yield func(int) bool) {
		for from := 0; from < rows && yield(from); {
			from += perPiece
		}
	}
	for piece := range parallel.Stream(starts, func(from int) []byte { return format(from, min(rows, from+perPiece)) }) {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}
