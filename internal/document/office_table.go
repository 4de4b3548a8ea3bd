package document

import (
	"maps"
	"math"
)

// This file holds what the tables of DOCX, PPTX and ODT share: the fills of a style, and merged cells.

// tableFills gives the color of each part of a table that its style fills. The parts have Word's names.
type tableFills map[string]color

const wholeTable = "wholeTable"

func (f tableFills) over(outer tableFills) tableFills {
	if len(f) == 0 || len(outer) == 0 {
		return pick(len(f) == 0, outer, f)
	}
	both := maps.Clone(outer)
	maps.Copy(both, f)
	return both
}

// tableLook is a table's style, and the parts of it that are switched on.
type tableLook struct {
	fills                                                             tableFills
	firstRow, lastRow, firstColumn, lastColumn, rowBands, columnBands bool
}

// cellPlace counts from 0. Further header rows count as the first.
type cellPlace struct {
	row, column           int
	inLastRow, endsItsRow bool
}

// fillAt gives 0 for a cell that the style does not fill.
func (l *tableLook) fillAt(at cellPlace) (fill color) {
	if len(l.fills) == 0 {
		return 0
	}
	top, bottom := l.firstRow && at.row == 0, l.lastRow && at.inLastRow
	left, right := l.firstColumn && at.column == 0, l.lastColumn && at.endsItsRow
	for _, part := range [...]struct { // each lies over those before it
		name    string
		applies bool
	}{
		{wholeTable, true},
		{pick((at.column-oneIf(l.firstColumn))%2 == 0, "band1Vert", "band2Vert"), l.columnBands && !left && !right},
		{pick((at.row-oneIf(l.firstRow))%2 == 0, "band1Horz", "band2Horz"), l.rowBands && !top && !bottom},
		{"firstCol", left}, {"lastCol", right}, {"firstRow", top}, {"lastRow", bottom},
		{"nwCell", top && left}, {"neCell", top && right}, {"swCell", bottom && left}, {"seCell", bottom && right},
	} {
		if part.applies {
			fill = l.fills[part.name].over(fill)
		}
	}
	return fill
}

// doubtBands is for bands that are wider than one row or column. Any text then counts as seen on them.
func (l *tableLook) doubtBands() {
	for _, name := range [...]string{"band1Vert", "band2Vert", "band1Horz", "band2Horz"} {
		if l.fills[name] != 0 {
			l.fills = tableFills{wholeTable: unknownColor}
		}
	}
}

// mergedCells are those that reach down from the rows above, by their column.
type mergedCells map[int]mergedCell

type mergedCell struct {
	text     string
	rowsLeft int
}

// untilNextCell is the height of a cell in Word, where each row says whether it goes on.
const untilNextCell = math.MaxInt

// endTallCell is endCell for a cell that spans some rows. As in HTML, only a short text is repeated in them.
func (w *officeWriter) endTallCell(row *tableRow, merged mergedCells, columns, rows int) {
	column, first := len(row.cellEnds), row.blocksSoFar()
	w.endCell(row, columns)
	delete(merged, column)
	if rows <= 1 {
		return
	}
	cell := mergedCell{rowsLeft: rows - 1}
	if len(w.blocks) == first+1 && w.blocks[first].End-w.blocks[first].Start <= longestSpread {
		cell.text = string(w.text[w.blocks[first].Start:w.blocks[first].End])
	}
	merged[column] = cell
}

// endCoveredCell writes a cell that is part of a merged one. What it holds itself is not shown.
func (w *officeWriter) endCoveredCell(row *tableRow, merged mergedCells, columns int) {
	above := merged[len(row.cellEnds)]
	if above.rowsLeft > 0 {
		w.add(Paragraph, above.text)
		merged[len(row.cellEnds)] = mergedCell{above.text, above.rowsLeft - 1}
	}
	w.endCell(row, columns)
}

func (row *tableRow) blocksSoFar() int {
	if len(row.cellEnds) == 0 {
		return row.firstBlock
	}
	return row.cellEnds[len(row.cellEnds)-1]
}
