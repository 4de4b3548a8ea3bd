package document

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

const maxColumns = 16384 // Excel's own limit

// sheet is one worksheet.
type sheet struct {
	*workbook
	xml           string
	hiddenColumns [maxColumns]bool
	skipHidden    bool          // take the cells of hidden columns as empty
	used          []bool        // by column; if it is set, the other cells are not decoded
	merges        map[int][]int // by column, the first and last rows of each merged range, in order
	struck        map[int]int   // by column, how many cells lost text in the last call of rows
	recolored     []cellRange   // where a table's style or a condition may give other colors than the cell's own
}

// cellRange has its columns from 0 and its rows from 1.
type cellRange struct{ left, top, right, bottom int }

// rangeOf reads "B2:D9", "B2" or "B:D".
func rangeOf(reference string) cellRange {
	from, to, _ := strings.Cut(reference, ":")
	to = cmp.Or(to, from)
	return cellRange{columnIndex(from, 0), rowIndex(from), columnIndex(to, maxColumns), cmp.Or(rowIndex(to), math.MaxInt)}
}

func newSheet(p *officePackage, part string, book *workbook) *sheet {
	sh := &sheet{workbook: book, xml: p.required(part), merges: map[int][]int{}}
	var reach [maxColumns]int // for each column, the end of the longest hidden range that starts there
	for tag := range xmlTags(sh.xml) {
		if tag.name == "sheetData" {
			break
		}
		if tag.name == "col" && isFolded(tag, "width") {
			first := min(max(tag.number("min"), 1), maxColumns) - 1
			reach[first] = max(reach[first], tag.number("max"))
		}
	}
	end := 0
	for column := range maxColumns {
		end = max(end, reach[column])
		sh.hiddenColumns[column] = column < end
	}
	sh.findRecolored(p, part)
	return sh
}

// isFolded reports whether a row or a column is hidden, or too narrow to show a letter.
func isFolded(tag xmlTag, size string) bool {
	const narrowest = 0.5 // characters of a column's width, or points of a row's height
	return isTrue(tag.attribute("hidden")) || pixels(tag.attribute(size), 1) < narrowest
}

// afterRows yields the tags that follow the cells.
func (sh *sheet) afterRows() iter.Seq[xmlTag] {
	return xmlTags(sh.xml[max(strings.LastIndex(sh.xml, "sheetData"), 0):])
}

func (sh *sheet) findRecolored(p *officePackage, part string) {
	ofRules := "" // the cells that the next rules are for
	for tag := range sh.afterRows() {
		references := ""
		switch tag.name {
		case "conditionalFormatting":
			ofRules = tag.attribute("sqref")
		case "cfRule":
			if tag.opens && sh.mayShowText(tag) {
				references, ofRules = ofRules, ""
			}
		case "sqref": // of a newer kind of condition
			references = tag.following
		case "picture": // behind the whole sheet
			references = ":"
		}
		for reference := range strings.FieldsSeq(references) {
			sh.recolored = append(sh.recolored, rangeOf(reference))
		}
	}
	for _, r := range p.relations(part) {
		if r.kind != "table" && r.kind != "pivotTable" {
			continue
		}
		source := p.optional(r.target)
		table := firstTag(source, pick(r.kind == "table", "table", "location"))
		cells := rangeOf(table.attribute("ref"))
		if strings.Contains(source, "TableStyleLight") || strings.Contains(source, "TableStyleMedium") { // only their header is dark
			cells.bottom = cells.top
		}
		sh.recolored = append(sh.recolored, cells)
	}
}

// mayShowText reports whether a rule of conditional formatting changes a color. Its condition is not computed.
func (book *workbook) mayShowText(rule xmlTag) bool {
	kind := rule.attribute("type")
	return kind == "colorScale" || kind == "dataBar" || rule.attribute("dxfId") != "" && !itemAt(book.keepsColors, rule.number("dxfId"))
}

func (sh *sheet) mayRecolor(column, row int) bool {
	const mostRanges = 1000 // that are searched for each cell
	return len(sh.recolored) > mostRanges || slices.ContainsFunc(sh.recolored, func(r cellRange) bool {
		return r.left <= column && column <= r.right && r.top <= row && row <= r.bottom
	})
}

// fillMerged makes a cell that spans several rows of these columns give its value to each of them.
func (sh *sheet) fillMerged(columns []int, headerRow int) {
	if len(columns) == 0 {
		return
	}
	for tag := range sh.afterRows() {
		if tag.name != "mergeCell" || !tag.opens {
			continue
		}
		merged := rangeOf(tag.attribute("ref"))
		if slices.Contains(columns, merged.left) && merged.top > headerRow {
			sh.merges[merged.left] = append(sh.merges[merged.left], merged.top, merged.bottom)
		}
	}
	for _, bounds := range sh.merges {
		slices.Sort(bounds)
	}
}

func (sh *sheet) struckIn(columns []int) (count int) {
	for _, column := range columns {
		count += sh.struck[column]
	}
	return count
}

// rows yields the cells of the first columns, as they are shown.
func (sh *sheet) rows(width int) iter.Seq[row] {
	return func(yield func(row) bool) {
		var r row
		var cell xmlTag
		content := textGatherer{colors: &sh.colors}
		column := -1
		above := map[int]string{} // the value of the merged range that each column is in
		sh.struck = map[int]int{}
		for tag := range xmlTags(sh.xml) {
			switch {
			case tag.name == "row" && tag.opens:
				r = row{cells: r.cells[:0], number: cmp.Or(tag.number("r"), r.number+1), hidden: isFolded(tag, "ht"), ragged: true}
				column = -1
			case tag.name == "row":
				if r.filled() > 0 && !yield(sh.withMerged(r, above)) {
					return
				}
			case tag.name == "c" && tag.opens:
				cell, column = tag, columnIndex(tag.attribute("r"), column+1)
			case tag.name == "c":
				text := content.take()
				if column < 0 || column >= width || sh.skipHidden && sh.hiddenColumns[column] {
					continue
				}
				if sh.used != nil && !sh.used[column] {
					r.set(column, unread(text.text))
					continue
				}
				value, isCut := sh.cellValue(cell, text, column, r.number)
				if isCut && !r.hidden {
					sh.struck[column]++
				}
				r.set(column, value)
			default:
				content.add(tag)
			}
		}
	}
}

// useOnly spares the other columns their decoding, and makes the header look as the rows will.
func (sh *sheet) useOnly(columns []int, h header) {
	sh.used = make([]bool, len(h.cells))
	for _, column := range columns {
		sh.used[column] = true
	}
	for _, cells := range append(h.labels, h.cells) {
		for column := range min(len(cells), len(sh.used)) {
			if !sh.used[column] {
				cells[column] = unread(cells[column])
			}
		}
	}
}

// unread keeps of a cell only whether it is empty.
func unread(text string) string {
	if text == "" {
		return ""
	}
	return "…"
}

func (r *row) set(column int, text string) {
	if text != "" {
		r.cells = append(r.cells, make([]string, max(0, column+1-len(r.cells)))...)
		r.cells[column] = text
	}
}

func (sh *sheet) withMerged(r row, above map[int]string) row {
	for column, bounds := range sh.merges {
		at, isBound := slices.BinarySearch(bounds, r.number)
		switch {
		case at%2 == 1:
			r.set(column, above[column])
		case isBound && column < len(r.cells):
			above[column] = r.cells[column]
		default:
			delete(above, column)
		}
	}
	return r
}

// columnIndex reads the letters of a reference such as "AB12".
func columnIndex(reference string, otherwise int) int {
	column := 0
	for i := 0; i < min(len(reference), 4) && isASCIILetter(reference[i]); i++ {
		column = 26*column + int(reference[i]|0x20-'a') + 1
	}
	if column == 0 {
		return otherwise
	}
	return column - 1
}

// rowIndex reads its digits.
func rowIndex(reference string) int {
	number, _ := strconv.Atoi(strings.TrimLeft(reference, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	return number
}
