package matrixfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dppsum/internal/decimal"
)

// layout is how a matrix is set out in text, as its first rows show it.
type layout struct {
	separator  rune // a space stands for any run of white space
	labelled   bool // each row starts with a name or an index
	width      int  // numbers in a row
	headerLine int  // 0 if there is no header
	firstLine  int  // of the row that gave the width
	note       string
}

// sampleRows is how many rows are enough to tell what a column holds.
const sampleRows = 20

var errNoNumbers = errors.New("holds no numbers")

// content is the row from its first cell that is not empty.
func (r textRow) content() string { return strings.TrimLeft(r.text, " \t,;\"") }

// mayBeComment is true of a row that starts with #, unless that is a spreadsheet's
// error, such as #N/A or #DIV/0!, or the name of a column: of row numbers, or a
// hashtag after an empty cell.
func (r textRow) mayBeComment() bool {
	text := r.content()
	if !strings.HasPrefix(text, "#") {
		return false
	}
	if len(text) > 2 && strings.ContainsRune(",;", rune(text[1])) && unicode.IsLetter(rune(text[2])) {
		return false
	}
	skipped := r.text[:len(r.text)-len(text)]
	if strings.ContainsAny(skipped, ",;\t") && !strings.HasPrefix(text, "# ") && strings.ContainsAny(text, ",;\t") {
		return false
	}
	first := text[:strings.IndexAny(text+" ", " \t,;\"")]
	return first != "#N/A" && !strings.ContainsAny(first, "!?")
}

// isData tells rows of the matrix from the header and from comments. Where rows
// have labels, a label may start with #, as a hashtag does.
func (l *layout) isData(row textRow) bool {
	switch {
	case row.line <= l.headerLine:
		return false
	case !row.mayBeComment():
		return true
	case !l.labelled:
		return false
	}
	fields := l.fields(row.text)
	fits := len(fields) == l.width+1
	switch {
	case strings.HasPrefix(row.text, `"`):
		return fits || l.numberFollowsLabel(fields)
	case l.separator == ' ':
		return l.numberFollowsLabel(fields) && fits
	default:
		return (fits || l.numberFollowsLabel(fields)) && !strings.HasPrefix(row.content(), "# ")
	}
}

func (l *layout) numberFollowsLabel(fields []string) bool {
	if len(fields) < 2 {
		return false
	}
	_, err := l.number(fields[1])
	return err == nil
}

// findLayout looks at the rows that cannot be comments. If those hold no
// numbers, every label may start with #.
func findLayout(rows []textRow, kernel bool) (*layout, error) {
	l, err := layoutOf(slices.DeleteFunc(slices.Clone(rows), textRow.mayBeComment), kernel)
	if !errors.Is(err, errNoNumbers) {
		return l, err
	}
	tagged := slices.DeleteFunc(slices.Clone(rows), func(row textRow) bool {
		own := layout{separator: separatorOf(row.text)}
		return row.mayBeComment() && (strings.HasPrefix(row.content(), "# ") || !own.numberFollowsLabel(own.fields(row.text)))
	})
	l, err = layoutOf(tagged, kernel)
	if err != nil || !l.labelled || !slices.ContainsFunc(tagged, l.isData) {
		return nil, errNoNumbers
	}
	return l, nil
}

// separatorOf ignores what stands in quotes.
func separatorOf(text string) rune {
	var unquoted strings.Builder
	for i, piece := range strings.Split(strings.TrimSpace(text), `"`) {
		if i%2 == 0 {
			unquoted.WriteString(piece)
		}
	}
	for _, separator := range []string{";", ",\t", "\t", ","} {
		if strings.Contains(unquoted.String(), separator) {
			return rune(separator[0])
		}
	}
	return ' '
}

func layoutOf(rows []textRow, kernel bool) (*layout, error) {
	if len(rows) == 0 {
		return nil, errNoNumbers
	}
	second := rows[min(1, len(rows)-1)].text
	l := &layout{separator: separatorOf(second)}
	top := l.fields(rows[0].text)
	hasCorner := l.hasCorner(top) || l.repeatsRowIDs(top, rows[1:])
	hasHeader := hasCorner || l.allNames(top)
	if !hasHeader && len(rows) > 1 && countsUp(top, 0) {
		var err error
		hasHeader, err = l.isNumberedHeader(rows, kernel)
		if err != nil {
			return nil, err
		}
	}
	if hasHeader {
		l.headerLine, rows = rows[0].line, rows[1:]
	}
	if len(rows) == 0 {
		return nil, errNoNumbers
	}
	l.width, l.firstLine = len(l.fields(rows[0].text)), rows[0].line
	// R's write.table leaves the corner out, and quotes its labels.
	fromR := hasHeader && l.width == len(top)+1 && strings.HasPrefix(second, `"`)
	l.labelled = hasCorner || fromR || l.width > 1 && l.startWithNames(rows)
	if l.labelled {
		l.width--
	}
	if l.width < 1 {
		return nil, fmt.Errorf("line %d: %w", l.firstLine, errNoNumbers)
	}
	return l, nil
}

// hasCorner recognizes a header whose first cell stands above the row labels.
func (l *layout) hasCorner(top []string) bool {
	if len(top) < 2 || !namesLabels(top[0]) {
		return false
	}
	// A kernel's columns have the labels of its rows, which may be hashtags.
	names := slices.DeleteFunc(slices.Clone(top[1:]), func(field string) bool { return !l.isName(field) })
	return len(names) > 0 || countsUp(top[1:], 0) || countsUp(top[1:], 1) && top[0] != ""
}

// repeatsRowIDs recognizes the header of a kernel whose items have numbers as their ids.
func (l *layout) repeatsRowIDs(top []string, rows []textRow) bool {
	if len(top) < 3 || len(rows) < 2 || !namesLabels(top[0]) {
		return false
	}
	for i, id := range top[1:min(len(top), len(rows)+1, sampleRows)] {
		_, err := strconv.Atoi(id)
		if err != nil || slices.Index(top, id) != i+1 || slices.Index(l.fields(rows[i].text), id) != 0 {
			return false
		}
	}
	return true
}

// namesLabels reports whether a column with this name holds labels, even if they are numbers.
func namesLabels(name string) bool {
	lower := strings.ToLower(name)
	lastWord := lower[strings.LastIndexAny(lower, " _.")+1:]
	return slices.Contains([]string{"", "#", "index", "item", "unnamed: 0"}, lower) ||
		lastWord == "id" || lastWord == "name" || strings.HasSuffix(name, "Id") // as in item_id and movieId
}

// isNumberedHeader decides whether a first row of 0, 1, 2, … is data or the header
// that pandas writes. pandas gives every float a point or an exponent, so above
// such numbers a row of data would be 0.0, 1.0, 2.0.
func (l *layout) isNumberedHeader(rows []textRow, kernel bool) (bool, error) {
	line, width := rows[0].line, len(l.fields(rows[0].text))
	if kernel && width > 1 {
		return true, nil
	}
	cells, decimals := 0, 0
	for _, row := range rows[1:min(len(rows), sampleRows)] {
		for _, field := range l.fields(row.text) {
			cells++
			if strings.ContainsAny(field, ".,eE") {
				decimals++
			}
		}
	}
	switch {
	case decimals == cells && l.separator != ' ':
		l.note = fmt.Sprintf("line %d is read as a header of column numbers; if it is data, write 0.0 for its 0", line)
		return true, nil
	case decimals > 0 && width > 2:
		return false, fmt.Errorf("line %d: 0, 1, 2, … may be a header of column numbers or data; delete the line, or write 0.0 if it is data", line)
	case decimals == cells || l.separator != ' ':
		l.note = fmt.Sprintf("line %d is read as data; if it is a header of column numbers, delete it", line)
	}
	return false, nil
}

// isName is false of a number, and of what looks like a damaged or missing one.
func (l *layout) isName(field string) bool {
	_, err := l.number(field)
	return errors.Is(err, strconv.ErrSyntax) && strings.ContainsFunc(field, unicode.IsLetter) && !unicode.IsDigit(rune(field[0])) &&
		!slices.Contains([]string{"NA", "N/A", "#N/A", "NULL", "NONE"}, strings.ToUpper(field)) &&
		(field[0] != '#' || !strings.ContainsAny(field, "!?"))
}

func (l *layout) allNames(fields []string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return !l.isName(field) })
}

// startWithNames tells a column of labels from a column of numbers with some bad
// cells. Nearly all its cells must be names, or else some names and no number.
func (l *layout) startWithNames(rows []textRow) bool {
	rows = rows[:min(len(rows), sampleRows)]
	names, numbers := 0, 0
	for _, row := range rows {
		first := append(l.fields(row.text), "")[0]
		_, err := l.number(first)
		if err == nil {
			numbers++
		} else if l.isName(first) {
			names++
		}
	}
	return 4*names > 3*len(rows) || names > 0 && numbers == 0
}

// countsUp recognizes the numbers that stand in for the names of columns.
func countsUp(fields []string, first int) bool {
	for i, field := range fields {
		if field != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// fields splits a row, and drops the empty cells at its end.
func (l *layout) fields(text string) []string {
	var fields []string
	switch {
	case strings.Contains(text, `"`):
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = l.separator
		reader.LazyQuotes = true
		reader.TrimLeadingSpace = l.separator != '\t'
		fields, _ = reader.Read() // with lazy quotes any line parses
	case l.separator == ' ':
		return strings.Fields(text)
	default:
		fields = strings.Split(text, string(l.separator))
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

func (l *layout) number(field string) (float64, error) {
	v, err := decimal.Parse(field)
	if err == nil {
		return v, nil
	}
	field = strings.Replace(field, "−", "-", 1)
	if l.separator == ';' { // the separator of the places that write a decimal comma
		field = strings.Replace(field, ",", ".", 1)
	}
	return decimal.Parse(field)
}
