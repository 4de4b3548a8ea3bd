package report

import (
	"fmt"
	"io"
	"strings"

	"dppsum/internal/themes"
)

// TopicsText writes a short paragraph for each theme.
func TopicsText(w io.Writer, r *themes.Result) error {
	const namedDocuments = 3
	var out strings.Builder
	digits := len(fmt.Sprint(len(r.Themes)))
	indent := strings.Repeat(" ", digits+2)
	for i, theme := range r.Themes {
		if i > 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(&out, "%*d. %s  %s\n", digits, i+1, themeShare(theme), joinLabels(theme.Words))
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
	_, err := io.WriteString(w, Printable(out.String()))
	return err
}

func themeShare(theme themes.Theme) string { return fmt.Sprintf("%.1f%%", 100*theme.Share) }

func labelNames(labels []themes.Label) []string {
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = label.Name
	}
	return names
}

// joinLabels keeps to one line, whatever a file is called.
func joinLabels(labels []themes.Label) string {
	return strings.ReplaceAll(strings.Join(labelNames(labels), ", "), "\n", " ")
}
