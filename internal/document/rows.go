package document

import "strings"

// tableRow is a row that is being written. Its cells are written as ordinary
// blocks, because only its end shows whether it holds data or running text.
type tableRow struct {
	firstBlock int
	cellEnds   []int // how many blocks there were after each cell
}

// What makes a cell running text, which a table only lays out.
const (
	longCell          = 300 // bytes, whatever they say
	cellSentenceBytes = 50  // of a finished sentence, in a table with no marked header
)

func (b *builder) beginRow() tableRow {
	b.end()
	return tableRow{firstBlock: len(b.blocks)}
}

// endCell closes a cell that spans the given number of columns.
func (b *builder) endCell(row *tableRow, columns int) {
	const widestSpan = 64 // a file may claim any number
	b.end()
	for range min(max(columns, 1), widestSpan) {
		row.cellEnds = append(row.cellEnds, len(b.blocks))
	}
}

// cell returns the blocks of a row's cell.
func (b *builder) cell(row tableRow, column int) []Block {
	from := row.firstBlock
	if column > 0 {
		from = row.cellEnds[column-1]
	}
	return b.blocks[from:row.cellEnds[column]]
}

// rowRole says what is known of a row from the markup of its table.
type rowRole uint8

const (
	plainRow rowRole = iota // of a table that may hold data or prose
	firstRow                // of such a table; it is the header unless it holds prose
	dataRow                 // under a header
	headerRow
)

// endRow joins the cells into one block, unless one of them is running text.
// Then the prose stays as it is, and the other cells become short rows.
func (b *builder) endRow(row tableRow, role rowRole) {
	b.end()
	if row.firstBlock == len(b.blocks) {
		return
	}
	if role == headerRow || role == firstRow {
		b.findTurnColumns(row)
	} else if b.takeTurn(row) {
		return
	}
	var labels [][]Block
	cells := make([]string, 0, len(row.cellEnds))
	hasProse := false
	for column := range row.cellEnds {
		blocks := b.cell(row, column)
		switch {
		case len(blocks) == 0:
			cells = append(cells, "")
		case b.isProseCell(blocks, role):
			hasProse = true
		default:
			labels = append(labels, blocks)
			cells = append(cells, asString(b.text[blocks[0].Start:blocks[len(blocks)-1].End]))
		}
	}
	if hasProse {
		markAsLabels(labels)
		return
	}
	for i, cell := range cells {
		cells[i] = strings.Clone(cell) // the row is written over them
	}
	b.rewind(row.firstBlock)
	b.row(cells, role == headerRow || role == firstRow)
}

func (b *builder) isProseCell(blocks []Block, role rowRole) bool {
	if blocks[len(blocks)-1].End-blocks[0].Start >= longCell {
		return true
	}
	for _, block := range blocks {
		text := asString(b.text[block.Start:block.End])
		if role <= firstRow && isProse(block.Kind) && len(text) >= cellSentenceBytes && endsInStop(text) {
			return true
		}
	}
	return false
}

func markAsLabels(cells [][]Block) {
	for _, blocks := range cells {
		for i := range blocks {
			if blocks[i].Kind == Paragraph {
				blocks[i].Kind, blocks[i].Level = Table, bodyRowLevel
			}
		}
	}
}

// rewind takes back the blocks from the given one on. What is written next has their origin.
func (b *builder) rewind(block int) {
	start := b.blocks[block].Start
	b.blocks, b.text = b.blocks[:block], b.text[:max(0, int(start)-len("\n\n"))]
	for len(b.marks) > 0 && b.marks[len(b.marks)-1].at > start {
		b.marks = b.marks[:len(b.marks)-1]
	}
	if len(b.marks) > 0 {
		last := b.marks[len(b.marks)-1]
		b.origin, b.markDue = mark{line: last.line, place: last.place}, false
	}
}
