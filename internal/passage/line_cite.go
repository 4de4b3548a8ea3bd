package passage

import (
	"path/filepath"
	"strconv"
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/textproc"
)

// Cite says where a sentence is from: "guide.md > Install > Linux, line 12".
// It is short enough to paste into a prompt, and holds no absolute path.
func Cite(text *textproc.Text, sentence int) string {
	const mostHeadings = 2 // the nearest ones say most
	const longestHeading = 40
	s := &text.Sentences[sentence]
	parts := []string{ShortName(text, int(s.Document))}
	headings := text.Headings(sentence)
	sheet := text.Documents[s.Document].Sheet(int(s.Block))
	if sheet != "" {
		headings = []string{sheet} // rows are counted in each sheet
	}
	for _, heading := range headings[max(0, len(headings)-mostHeadings):] {
		parts = append(parts, textproc.Cut(heading, budget.Limit{Unit: budget.Chars, Capacity: longestHeading}))
	}
	cite := strings.TrimPrefix(strings.Join(parts, " > "), " > ")
	place := Place(text, sentence)
	if cite == "" || place == "" {
		return cite + place
	}
	return cite + ", " + place
}

// Place gives a sentence's time, page, row or line, whichever its format has.
func Place(text *textproc.Text, sentence int) string {
	s := &text.Sentences[sentence]
	at := text.Documents[s.Document].Locate(int(s.Start), int(s.End))
	switch {
	case at.Time != "":
		seconds, _, _ := strings.Cut(at.Time, ".")
		return "at " + seconds
	case at.Page > 0:
		return "page " + strconv.Itoa(at.Page)
	case at.Row > 0:
		return "row " + strconv.Itoa(at.Row)
	case at.Line > 0:
		return "line " + strconv.Itoa(at.Line)
	}
	return ""
}

// ShortName names a document without the folders above the input, which may be
// private. A relative path stays whole, so that it can be opened. Any other
// loses the folders that it shares with the first and the last document.
func ShortName(text *textproc.Text, document int) string {
	name := text.Documents[document].Name
	if filepath.IsLocal(name) || name == "" {
		return filepath.ToSlash(name)
	}
	folder, file := filepath.Split(name)
	for _, end := range []int{0, len(text.Documents) - 1} {
		for folder != "" && !strings.HasPrefix(text.Documents[end].Name, folder) {
			folder, _ = filepath.Split(folder[:len(folder)-1])
		}
	}
	// Files from all over a disk share little, so at most one folder is shown.
	if len(folder)+len(file) == len(name) {
		return file
	}
	return filepath.ToSlash(filepath.Join(filepath.Base(filepath.Dir(name)), file))
}
