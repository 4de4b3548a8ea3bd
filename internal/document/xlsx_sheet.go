package document

import (
	"iter"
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
}

func newSheet(xml string, book *workbook) *sheet {
	sh := &sheet{workbook: book, xml: xml, merges: map[int][]int{}}
	next := 0 // ranges are in order, which keeps the work linear
	for tag := range xmlTags(xml) {
		if tag.name == "sheetData" {
			break
		}
		if tag.name == "col" && tag.opens && (isTrue(tag.attribute("hidden")) || tag.attribute("width") == "0") {
			first, _ := strconv.Atoi(tag.attribute("min"))
			last, _ := strconv.Atoi(tag.attribute("max"))
			if first == last || first > next {
				for column := max(first, 1); column <= min(last, maxColumns); column++ {
					sh.hiddenColumns[column-1] = true
				}
				next = max(next, last)
			}
		}
	}
	return sh
}

// fillMerged makes a cell that spans several rows of these columns give its value to each of them.
func (sh *sheet) fillMerged(columns []int, headerRow int) {
	if len(columns) == 0 {
		return
	}
	end := strings.LastIndex(sh.xml, "sheetData>")
	for tag := range xmlTags(sh.xml[max(end, 0):]) {
		if tag.name != "mergeCell" || !tag.opens {
			continue
		}
		from, to, _ := strings.Cut(tag.attribute("ref"), ":")
		if column := columnIndex(from, -1); slices.Contains(columns, column) && rowIndex(from) > headerRow {
			sh.merges[column] = append(sh.merges[column], rowIndex(from), rowIndex(to))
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
		var content richText
		column := -1
		above := map[int]string{} // the value of the merged range that each column is in
		sh.struck = map[int]int{}
		for tag := range xmlTags(sh.xml) {
			switch {
			case tag.name == "row" && tag.opens:
				r = row{cells: r.cells[:0], number: r.number + 1, ragged: true}
				r.hidden = isTrue(tag.attribute("hidden")) || tag.attribute("ht") == "0"
				if number, err := strconv.Atoi(tag.attribute("r")); err == nil {
					r.number = number
				}
				column = -1
			case tag.name == "row":
				if r.filled() > 0 && !yield(sh.withMerged(r, above)) {
					return
				}
			case tag.name == "c" && tag.opens:
				cell, column = tag, columnIndex(tag.attribute("r"), column+1)
			case tag.name == "c":
				text := content.take()
				if column >= width || sh.skipHidden && sh.hiddenColumns[column] {
					continue
				}
				if sh.used != nil && !sh.used[column] {
					r.set(column, unread(text.text))
					continue
				}
				value := sh.cellValue(cell, text)
				if value.struck && !r.hidden {
					sh.struck[column]++
				}
				r.set(column, value.text)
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
