package report

import (
	"bytes"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"dppsum/internal/themes"
)

const (
	// csvDigits follow the point in a weight or score.
	csvDigits       = 4
	csvRowsPerPiece = 2048
)

// TopicsCSV writes a line for each row, with its main theme and each theme's part of it.
func TopicsCSV(w io.Writer, r *themes.Result) error {
	header := []string{"source", "row"}
	if r.Groups != nil {
		header = append(header, "group")
	}
	header = append(header, "theme", "label", "weight", "text")
	titles := make([]string, len(r.Themes))
	for t, theme := range r.Themes {
		header = append(header, "theme_"+strconv.Itoa(t+1))
		titles[t] = spreadsheetText(themeTitle(theme))
	}
	if err := csv.NewWriter(w).WriteAll([][]string{header}); err != nil {
		return err
	}
	return writeInPieces(w, r.Rows(), csvRowsPerPiece, func(from, to int) []byte {
		var piece bytes.Buffer
		out := csv.NewWriter(&piece)
		parts := make([]float64, len(r.Themes))
		var cells []string
		for row := from; row < to; row++ {
			excerpt := r.Excerpt(row)
			cells = append(cells[:0], spreadsheetText(excerpt.SourceAndSheet()), strconv.Itoa(excerpt.Row))
			if r.Groups != nil {
				cells = append(cells, spreadsheetText(r.GroupOf(row).Value))
			}
			r.Model.Mixture(parts, row)
			main := r.Model.Main[row]
			if main >= 0 {
				cells = append(cells, strconv.Itoa(main+1), titles[main], csvNumber(parts[main]))
			} else {
				cells = append(cells, "", "", "")
			}
			cells = append(cells, spreadsheetText(excerpt.Text))
			for _, part := range parts {
				cells = append(cells, csvNumber(part))
			}
			_ = out.Write(cells) // a buffer takes all that it is given
		}
		out.Flush()
		return piece.Bytes()
	})
}

// csvNumber keeps csvDigits decimals, without the zeros at the end.
func csvNumber(x float64) string {
	return strconv.FormatFloat(roundTo(x, csvDigits), 'f', -1, 64)
}

// spreadsheetText puts an apostrophe before what a spreadsheet would run as a
// formula. That is the start of a cell, and also what follows a semicolon,
// where a spreadsheet set to many European languages starts one.
func spreadsheetText(text string) string {
	const formulaStarts = "=+-@＝＋－＠"
	text = oneLine(Printable(text))
	if !strings.ContainsAny(text, formulaStarts) {
		return text
	}
	_, err := strconv.ParseFloat(text, 64)
	if err == nil && !strings.ContainsAny(text, "iInNxX") { // a plain number: no -Inf, +NaN or hexadecimal
		return text
	}
	cells := strings.Split(text, ";")
	for i, cell := range cells {
		if strings.IndexAny(strings.TrimLeft(cell, ` "`), formulaStarts) == 0 {
			cells[i] = "'" + cell
		}
	}
	return strings.Join(cells, ";")
}
