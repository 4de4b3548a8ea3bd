package document

import (
	"strconv"
	"strings"
)

type docxTable struct {
	tableLook
	rows       int // so far
	place      cellPlace
	background color
	merged     mergedCells
}

// usualWordLook switches on the first row, the first column and the bands of rows.
const usualWordLook = `val="04A0"`

// wordLook reads the attributes of tblLook. Old files have only a number, with a bit for each.
func wordLook(attributes string) tableLook {
	tag := xmlTag{attributes: attributes}
	bits, _ := strconv.ParseUint(tag.attribute("val"), 16, 16)
	isOn := func(name string, bit uint64) bool {
		return !isFalse(tag.attribute(name)) && (tag.attribute(name) != "" || bits&bit != 0)
	}
	return tableLook{nil, isOn("firstRow", 0x20), isOn("lastRow", 0x40), isOn("firstColumn", 0x80), isOn("lastColumn", 0x100), !isOn("noHBand", 0x200), !isOn("noVBand", 0x400)}
}

// rows reads a table, or a wrapper around some of its rows.
func (r *docxReader) rows(p *officeParagraph, table *docxTable) {
	for name := range r.xml.children() {
		switch name {
		case "tr":
			r.row(p, table)
		case "tblStyle":
			style, isDefined := r.styles[r.xml.attribute("val")]
			table.fills = style.fills
			if !isDefined && r.xml.attribute("val") != "TableGrid" {
				table.background = unknownColor
			}
			if style.hasWideBands {
				table.doubtBands()
			}
		case "tblStyleRowBandSize", "tblStyleColBandSize":
			if r.xml.number("val") > 1 {
				table.doubtBands()
			}
		case "tblLook":
			look := wordLook(r.xml.attributes)
			look.fills = table.fills
			table.tableLook = look
		case "tblGrid":
		case "shd":
			table.background = pick(table.background == unknownColor, unknownColor, shading(r.xml).over(table.background))
		default:
			r.rows(p, table)
		}
	}
}

func (r *docxReader) row(p *officeParagraph, table *docxTable) {
	row := r.beginRow()
	table.place.inLastRow = table.lastRow && r.xml.isLast()
	defer func() { table.place.row++ }()
	if r.cells(p, &row, table) {
		r.endRow(row, roleOfOfficeRow(table.rows))
		table.rows++
	} else if len(r.builder.blocks) > row.firstBlock {
		r.rewind(row.firstBlock)
	}
}

func (r *docxReader) cells(p *officeParagraph, row *tableRow, table *docxTable) (isSeen bool) {
	isSeen = true
	background := table.background
	for name := range r.xml.children() {
		switch name {
		case "trPr":
			for name := range r.xml.children() {
				isSeen = isSeen && name != "del" && (name != "hidden" || !r.xml.isSwitchedOn())
				switch {
				case name == "tblHeader" && r.xml.isSwitchedOn() && table.place.row == 1:
					table.place.row = 0
				case name == "gridBefore" && r.xml.number("val") > 0: // the row starts further to the right
					r.endCell(row, r.xml.number("val"))
				}
			}
		case "tblPrEx":
			background = pick(strings.Contains(r.xml.innerXML(), "shd "), unknownColor, background)
		case "tc":
			table.place.column, table.place.endsItsRow = len(row.cellEnds), table.lastColumn && r.xml.isLast()
			r.cell(p, row, table.merged, table.fillAt(table.place).over(background))
		default:
			r.cells(p, row, table)
		}
	}
	return isSeen
}

func (r *docxReader) cell(p *officeParagraph, row *tableRow, merged mergedCells, background color) {
	columns, rows, isCovered := 1, 1, false
	at := docxPlace{inTable: true, background: background}
	for name := range r.xml.children() {
		if name != "tcPr" {
			r.block(name, p, &at)
			continue
		}
		for name := range r.xml.children() {
			switch name {
			case "shd":
				at.background = shading(r.xml).over(at.background)
			case "gridSpan":
				columns = r.xml.number("val")
			case "vMerge":
				rows, isCovered = untilNextCell, r.xml.attribute("val") != "restart" && merged[len(row.cellEnds)].rowsLeft > 0
			}
		}
		if isCovered {
			r.endCoveredCell(row, merged, columns)
			return
		}
	}
	r.finishRest(p, at)
	r.endTallCell(row, merged, columns, rows)
}
