package document

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
)

// readDOCX reads the body of a Word document with its tracked changes accepted.
// Headers, footers and comments live in other parts and are left out.
func readDOCX(in input) (*Document, error) {
	p, err := openPackage(in.ctx, in.data, DOCX)
	if err != nil {
		return nil, err
	}
	main := p.mainPart("word/document.xml")
	r := docxReader{styles: readWordStyles(p.cursor(p.companion(main, "styles"))), cited: map[string]bool{}}
	r.theme = sync.OnceValue(func() theme { return p.themeOf(main) })
	r.showsPageColor = strings.Contains(p.companion(main, "settings"), "displayBackgroundShape")
	r.xml = p.cursor(p.required(main))
	r.blocks(&officeParagraph{}, docxPlace{background: white})
	for _, kind := range [...]string{"footnote", "endnote"} {
		if r.xml.err == nil && len(r.cited) > 0 {
			r.xml = p.cursor(p.companion(main, kind+"s"))
			r.writeFootnote(func() { r.citedNotes(kind) })
		}
	}
	return r.result(byLine), cmp.Or(p.err, r.xml.err)
}

// citedNotes reads the notes whose marks are seen in the text.
func (r *docxReader) citedNotes(kind string) {
	for name := range r.xml.descendants() {
		if name == kind && r.cited[kind+"Reference"+r.xml.attribute("id")] {
			r.blocks(&officeParagraph{}, docxPlace{background: r.pageColor.over(white)})
		}
	}
}

// readWordStyles gives the styles by their ids.
func readWordStyles(c *xmlCursor) map[string]officeStyle {
	styles := map[string]officeStyle{}
	for name := range c.descendants() {
		if name != "style" {
			continue
		}
		id := c.attribute("styleId")
		var own, builtIn officeStyle
		for name := range c.children() {
			switch name {
			case "name":
				builtIn = styleOfName(c.attribute("val"))
			case "basedOn":
				own.parent = c.attribute("val")
			case "pPr":
				readParagraphProperties(c, &own)
			case "rPr":
				format, _ := readRunProperties(c)
				own.format = format.over(own.format)
			case "tblPr", "trPr", "tcPr", "tblStylePr":
				part := cmp.Or(c.attribute("type"), wholeTable)
				for name := range c.descendants() {
					own.hasWideBands = own.hasWideBands || strings.HasSuffix(name, "BandSize") && c.number("val") > 1
					if name == "shd" {
						own.fills = tableFills{part: shading(c)}.over(own.fills)
					}
				}
			}
		}
		styles[id] = own.over(builtIn)
	}
	return inherited(styles)
}

// shading reads a fill and the pattern over it.
func shading(c *xmlCursor) color {
	switch c.attribute("val") {
	case "nil":
		return 0
	case "solid":
		return hexColor(c.attribute("color"))
	case "clear", "":
		fill := c.attribute("fill")
		return pick(fill == "auto" || fill == "", 0, hexColor(fill))
	}
	return unknownColor
}

// readParagraphProperties returns the paragraph's style, and whether it runs on into
// the next: it is a drop cap, or its end was deleted.
func readParagraphProperties(c *xmlCursor, s *officeStyle) (style string, runsOn bool) {
	const bodyTextLevel = 9
	for name := range c.children() {
		switch name {
		case "pStyle":
			style = c.attribute("val")
		case "outlineLvl":
			if c.number("val") < bodyTextLevel {
				s.kind, s.level = Heading, c.number("val")+1
			}
		case "numPr":
			readNumbering(c, s)
		case "shd":
			s.format.background = shading(c)
		case "framePr":
			runsOn = runsOn || c.attribute("dropCap") == "drop" || c.attribute("dropCap") == "margin"
		case "rPr":
			for name := range c.children() {
				runsOn = runsOn || name == "del" || name == "moveFrom"
			}
		}
	}
	return style, runsOn
}

func readNumbering(c *xmlCursor, s *officeStyle) {
	level := 0
	for name := range c.children() {
		switch {
		case name == "ilvl":
			level = c.number("val") + 1
		case name == "numId" && c.isSwitchedOn() && s.kind == Paragraph:
			s.kind, s.level = Item, level
		}
	}
}

func readRunProperties(c *xmlCursor) (f runFormat, style string) {
	const smallestRise, smallestDrop = 4, 2 // half-points
	highlight, hasEffects := color(0), false
	for name := range c.children() {
		switch name {
		case "rStyle":
			style = c.attribute("val")
		case "b":
			f.set(bold, c.isSwitchedOn())
		case "vanish":
			f.set(hiddenRun, c.isSwitchedOn())
		case "strike":
			f.set(struck, c.isSwitchedOn())
		case "dstrike":
			f.set(doubleStruck, c.isSwitchedOn())
		case "sz":
			size := c.number("val")
			f.size = uint16(size)
			f.set(tinyRun, size > 0 && size < 2*smallestLegible)
		case "color":
			f.color = hexColor(c.attribute("val"))
		case "highlight":
			highlight = pick(c.attribute("val") == "none", 0, namedColor(strings.Replace(c.attribute("val"), "green", "lime", 1)))
		case "shd":
			f.background = shading(c)
		case "outline", "shadow", "emboss", "imprint", "glow":
			hasEffects = hasEffects || c.isSwitchedOn() && c.attribute("rad") != "0" && c.attribute("dist") != "0"
		case "textOutline", "textFill":
			fill := theme{}.fillIn(c)
			hasEffects = hasEffects || fill != 0 && fill != transparent && (name == "textOutline" || !fill.isSolid())
			f.color = pick(name == "textFill" && fill == transparent, fill, f.color)
		case "vertAlign":
			f.set(raisedRun, c.attribute("val") == "superscript")
			f.set(loweredRun, c.attribute("val") == "subscript")
		case "position":
			f.set(nudgedUp, c.number("val") >= smallestRise)
			f.set(nudgedDown, c.number("val") <= -smallestDrop)
		case "rFonts":
			font := c.attribute("ascii")
			if font != "" {
				f.set(symbolFont, font == "Symbol")
			}
		}
	}
	f.background = cmp.Or(highlight, f.background)
	f.color = pick(hasEffects, unknownColor, f.color)
	f.on |= pick(highlight == black, blackHighlight, 0)
	return f, style
}

type docxReader struct {
	officeWriter
	xml    *xmlCursor
	styles map[string]officeStyle
	theme  func() theme
	cited  map[string]bool // the marks of notes, by their tag and id

	showsPageColor bool
	pageColor      color
	hasBackdrop    bool // a drawing lies behind the text of this page
}

// docxPlace says what is around a paragraph.
type docxPlace struct {
	inTable    bool
	background color // of the table, the text box or the page
	// isPrompt is set in a form's field that nobody has filled in.
	isPrompt bool
}

// showsPrompt reads the properties of a form's field.
func showsPrompt(c *xmlCursor) (shows bool) {
	for name := range c.children() {
		shows = shows || name == "showingPlcHdr" && c.isSwitchedOn()
	}
	return shows
}

// blocks reads the paragraphs and tables inside the current element, through p.
func (r *docxReader) blocks(p *officeParagraph, at docxPlace) {
	for name := range r.xml.children() {
		r.block(name, p, &at)
	}
	r.finishRest(p, at)
}

func (r *docxReader) finishRest(p *officeParagraph, at docxPlace) {
	if len(p.text) > 0 {
		r.finish(p, at.inTable)
	}
}

func (r *docxReader) block(name string, p *officeParagraph, at *docxPlace) {
	switch name {
	case "p":
		r.paragraph(p, *at)
	case "tbl":
		r.finishRest(p, *at)
		r.rows(p, &docxTable{tableLook: wordLook(usualWordLook), background: at.background, merged: mergedCells{}})
	case "background":
		r.pageColor = pick(r.showsPageColor && r.xml.closes, hexColor(r.xml.attribute("color")), unknownColor)
		at.background = r.pageColor
	case "altChunk":
		r.embedded++
	case "sdtPr":
		at.isPrompt = showsPrompt(r.xml)
	case "sdtContent":
		if !at.isPrompt {
			r.blocks(p, *at)
		}
	case "del", "moveFrom", "Fallback", "sectPr":
	default:
		r.blocks(p, *at)
	}
}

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

func (r *docxReader) paragraph(p *officeParagraph, at docxPlace) {
	p.officeStyle = officeStyle{}
	runsOn := false
	for name := range r.xml.children() {
		if name != "pPr" {
			r.inline(name, p, at)
			continue
		}
		var id string
		id, runsOn = readParagraphProperties(r.xml, &p.officeStyle)
		style, isDefined := r.styles[id]
		if !isDefined {
			style = styleOfName(id)
		}
		p.officeStyle = p.over(style)
	}
	if !runsOn {
		r.finish(p, at.inTable)
	}
}

// inline reads an element of a paragraph.
func (r *docxReader) inline(name string, p *officeParagraph, at docxPlace) {
	switch name {
	case "r":
		r.run(p, at)
	case "oMath", "oMathPara":
		p.addEquation(officeMath(r.xml))
		p.hasLightText = true
	case "p", "tbl", "txbxContent": // a text box, which is written before the paragraph that anchors it
		r.block(name, &officeParagraph{}, &at)
	case "anchor", "inline", "pict", "wsp":
		r.drawing(p, at)
	case "graphicData":
		r.charts += pick(isChart(r.xml.attribute("uri")) || strings.HasSuffix(r.xml.attribute("uri"), "/diagram"), 1, 0)
		r.drawing(p, at)
	case "footnoteReference", "endnoteReference":
		r.cited[name+r.xml.attribute("id")] = true
	case "commentReference":
		r.comments++
	case "lastRenderedPageBreak":
		r.hasBackdrop = false
	case "OLEObject": // such as a formula of the old equation editor
		r.embedded++
		if strings.HasPrefix(r.xml.attribute("ProgID"), "Equation") {
			p.addEquation("\ufffd")
		}
	case "del", "moveFrom", "Fallback", "sdtPr", "rt":
	default:
		for name := range r.xml.children() {
			r.inline(name, p, at)
		}
	}
}

// drawing reads the text boxes in a drawing. Anything may lie behind one that has no fill.
func (r *docxReader) drawing(p *officeParagraph, at docxPlace) {
	r.hasBackdrop = r.hasBackdrop || isTrue(r.xml.attribute("behindDoc"))
	at.background = unknownColor
	for name := range r.xml.children() {
		style := r.xml.attribute("style")
		r.hasBackdrop = r.hasBackdrop || strings.Contains(style, "z-index:-")
		switch {
		case isTrue(r.xml.attribute("hidden")) || strings.Contains(style, "visibility:hidden"):
			return
		case name == "spPr":
			at.background = r.theme().fillIn(r.xml).over(unknownColor)
		default:
			r.inline(name, p, at)
		}
	}
}

func (r *docxReader) run(p *officeParagraph, at docxPlace) {
	format := p.format
	format.background = format.background.over(pick(r.hasBackdrop, unknownColor, at.background))
	for name := range r.xml.children() {
		switch name {
		case "rPr":
			own, style := readRunProperties(r.xml)
			format = own.over(r.styles[style].format).over(format)
			if format.on&blackHighlight != 0 && !format.color.isSolid() { // the automatic color adapts only to shading
				format.color = black
			}
		case "t":
			r.addRun(p, r.xml.ownText(), format)
		case "sym":
			code, _ := strconv.ParseUint(r.xml.attribute("char"), 16, 16)
			symbol := format
			symbol.set(symbolFont, r.xml.attribute("font") == "Symbol")
			r.addRun(p, string(rune(pick(code <= 0xff, firstFontCode+code, code))), symbol)
		case "tab", "ptab":
			r.addRun(p, "\t", format)
		case "br", "cr":
			r.hasBackdrop = r.hasBackdrop && r.xml.attribute("type") != "page"
			r.addRun(p, "\n", format)
		case "noBreakHyphen":
			r.addRun(p, "-", runFormat{named: symbolFont}.over(format))
		default:
			hasOwnMark := strings.HasSuffix(name, "noteReference") && isTrue(r.xml.attribute("customMarkFollows"))
			if !format.isHidden() { // a drawing does not take the color of its run
				r.inline(name, p, at)
			}
			format.on |= pick(hasOwnMark, hiddenRun, 0)
		}
	}
}
