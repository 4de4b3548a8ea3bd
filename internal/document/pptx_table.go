package document

import (
	"cmp"
	"strings"
)

func tableStylesIn(c *xmlCursor) map[string]string {
	// These two fill no cell. PowerPoint knows its own styles even if the file does not hold them.
	styles := map[string]string{"{2D5ABB26-0587-4C30-8999-92F81FD0307C}": "", "{5940675A-B579-460E-94D1-54222C63F5DA}": ""}
	for name := range c.descendants() {
		if name == "tblStyle" {
			id := c.attribute("styleId")
			styles[id] = c.innerXML()
		}
	}
	return styles
}

// tableLook reads a table's properties.
func (r *pptxReader) tableLook(c *xmlCursor) tableLook {
	isOn := func(name string) bool { return isTrue(c.attribute(name)) }
	look := tableLook{tableFills{}, isOn("firstRow"), isOn("lastRow"), isOn("firstCol"), isOn("lastCol"), isOn("bandRow"), isOn("bandCol")}
	for name := range c.children() {
		if name != "tableStyleId" {
			look.fills[wholeTable] = pick(name == "tableStyle" || r.theme.fill(c).over(0) != 0, unknownColor, look.fills[wholeTable])
			continue
		}
		style, isKnown := r.tableStyles()[strings.ToUpper(c.ownText())]
		if !isKnown {
			look.fills[wholeTable] = unknownColor
		}
		r.within(style, func(c *xmlCursor) { r.theme.readTableFills(c, look.fills) })
	}
	return look
}

func (t theme) readTableFills(c *xmlCursor, fills tableFills) {
	for part := range c.children() {
		switch {
		case part == "wholeTbl", part == "tblBg":
			part = wholeTable
		case strings.HasPrefix(part, "band"): // such as "band1H"
			part += pick(strings.HasSuffix(part, "H"), "orz", "ert")
		}
		for name := range c.descendants() {
			switch name {
			case "fill":
				fills[part] = t.fillIn(c).over(fills[part])
			case "fillRef":
				fills[part] = t.fill(c).over(fills[part])
			}
		}
	}
}

func (r *pptxReader) tableRow(c *xmlCursor, look *tableLook, merged mergedCells, background color, index int) {
	at := cellPlace{row: index, inLastRow: look.lastRow && c.isLast()}
	row := r.beginRow()
	for name := range c.children() {
		if name != "tc" {
			continue
		}
		if isTrue(c.attribute("hMerge")) || isTrue(c.attribute("vMerge")) {
			r.endCoveredCell(&row, merged, 1)
			continue
		}
		at.column, at.endsItsRow = len(row.cellEnds), look.lastColumn && c.isLast()
		rows := c.number("rowSpan")
		text, fill := "", color(0)
		for name := range c.children() {
			switch name {
			case "txBody":
				text = c.innerXML()
			case "tcPr":
				fill = r.theme.fillIn(c)
			}
		}
		r.text(text, Paragraph, levelColors{}, cmp.Or(fill, look.fillAt(at)).over(background))
		r.endTallCell(&row, merged, 1, rows)
	}
	r.endRow(row, roleOfOfficeRow(index))
}
