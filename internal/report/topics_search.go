package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/textproc"
	"dppsum/internal/themes"
)

const (
	// scoreDigits follow the point in JSON. More would be rounding error.
	scoreDigits = 6
	// previewChars of a match's text fill two lines of a terminal.
	previewChars = 200
)

// TopicMatchesText lists each query's matches, without those whose score shows as 0 or less.
func TopicMatchesText(w io.Writer, answers iter.Seq[themes.Answer]) error {
	const digits = 3
	for answer := range answers {
		var out strings.Builder
		width := len(strconv.Itoa(len(answer.Matches)))
		for i, match := range answer.Matches {
			if roundTo(match.Score, digits) > 0 {
				preview := textproc.Cut(match.Text, budget.Limit{Unit: budget.Chars, Capacity: previewChars})
				fmt.Fprintf(&out, "%*d. %.*f  %s: %s\n", width, i+1, digits, match.Score, oneLine(match.Name), preview)
			}
		}
		if _, err := io.WriteString(w, Printable(out.String())); err != nil {
			return err
		}
	}
	return nil
}

type topicAnswerJSON struct {
	Query   string           `json:"query"`
	Matches []topicMatchJSON `json:"matches"`
}

type topicMatchJSON struct {
	Source string  `json:"source"`
	Sheet  string  `json:"sheet,omitzero"`
	Row    int     `json:"row"`
	Score  float64 `json:"score"`
	Line   int     `json:"line,omitzero"`
	Page   int     `json:"page,omitzero"`
	Text   string  `json:"text"`
}

// TopicMatchesJSON writes a line for each query.
func TopicMatchesJSON(w io.Writer, answers iter.Seq[themes.Answer]) error {
	for answer := range answers {
		line := topicAnswerJSON{answer.Query, []topicMatchJSON{}}
		for _, m := range answer.Matches {
			line.Matches = append(line.Matches, topicMatchJSON{m.Source, m.Sheet, m.Row, roundTo(m.Score, scoreDigits), m.Line, m.Page, m.Text})
		}
		if err := JSON(w, line); err != nil {
			return err
		}
	}
	return nil
}

// TopicMatchesCSV writes a line for each match.
func TopicMatchesCSV(w io.Writer, answers iter.Seq[themes.Answer]) error {
	lines := [][]string{{"query", "rank", "source", "row", "score", "text"}}
	for answer := range answers {
		for i, m := range answer.Matches {
			lines = append(lines, []string{
				spreadsheetText(answer.Query), strconv.Itoa(i + 1), spreadsheetText(m.SourceAndSheet()), strconv.Itoa(m.Row), csvNumber(m.Score), spreadsheetText(m.Text),
			})
		}
		if err := csv.NewWriter(w).WriteAll(lines); err != nil {
			return err
		}
		lines = lines[:0]
	}
	return nil
}
