package document

import (
	"path"
	"strconv"
	"strings"
)

// readDOCX reads the body of a Word document with its tracked changes accepted.
// Headers, footers, footnotes and comments live in other parts and are left out.
func readDOCX(in input) (*Document, error) {
	p, err := openPackage(in.data, DOCX)
	if err != nil {
		return nil, err
	}
	main := p.mainPart("word/document.xml")
	r := docxReader{styles: readWordStyles(newXMLCursor(in.ctx, p.optional(path.Dir(main)+"/styles.xml")))}
	r.xml = newXMLCursor(in.ctx, p.required(main))
	if p.err != nil {
		return nil, p.err
	}
	r.blocks(&officeParagraph{}, docxPlace{})
	r.noteCount(r.embedded, "embedded document was not read", "embedded documents were not read")
	return r.result(byLine), r.xml.err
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
			}
		}
		styles[id] = own.over(builtIn)
	}
	return inherited(styles)
}

func isSwitchedOn(c *xmlCursor) bool {
	value := c.attribute("val")
	return value != "0" && value != "false" && value != "off"
}

func isColoured(c *xmlCursor) bool {
	fill := c.attribute("fill")
	return fill != "auto" && !strings.EqualFold(fill, "ffffff") || c.attribute("val") != "clear"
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
			s.format.set(shaded, isColoured(c))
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
		case name == "numId" && isSwitchedOn(c) && s.kind == Paragraph:
			s.kind, s.level = Item, level
		}
	}
}

func readRunProperties(c *xmlCursor) (f runFormat, style string) {
	const smallestLegible = 4 // half-points
	for name := range c.children() {
		switch name {
		case "rStyle":
			style = c.attribute("val")
		case "b":
			f.set(bold, isSwitchedOn(c))
		case "vanish":
			f.set(hiddenRun, isSwitchedOn(c))
		case "strike":
			f.set(struck, isSwitchedOn(c))
		case "dstrike":
			f.set(doubleStruck, isSwitchedOn(c))
		case "sz":
			size := c.number("val")
			f.set(tinyRun, size > 0 && size < smallestLegible)
		case "color":
			colour := c.attribute("val")
			f.set(whiteRun, isNearlyWhite(colour))
			f.set(colouredRun, colour != "000000" && colour != "auto")
		case "highlight", "shd":
			if name == "highlight" {
				f.set(blackHighlight, c.attribute("val") == "black")
			}
			if name == "shd" && isColoured(c) || name == "highlight" && c.attribute("val") != "none" && c.attribute("val") != "white" {
				f.set(shaded, true)
			}
		case "vertAlign":
			f.set(raisedRun, c.attribute("val") == "superscript")
			f.set(loweredRun, c.attribute("val") == "subscript")
		case "position":
			f.set(nudgedUp, c.number("val") >= smallestLegible)
		case "rFonts":
			if font := c.attribute("ascii"); font != "" {
				f.set(symbolFont, font == "Symbol")
			}
		}
	}
	return f, style
}

type docxReader struct {
	officeWriter
	xml      *xmlCursor
	styles   map[string]officeStyle
	embedded int
}

// docxPlace says what is around a paragraph.
type docxPlace struct {
	inTable bool
	shaded  bool // a table, a text box or the page may have a colour
	// isPrompt is set in a form's field that nobody has filled in.
	isPrompt bool
}

// showsPrompt reads the properties of a form's field.
func showsPrompt(c *xmlCursor) (shows bool) {
	for name := range c.children() {
		shows = shows || name == "showingPlcHdr" && isSwitchedOn(c)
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
		r.rows(p, &docxTable{shaded: at.shaded})
	case "background":
		at.shaded = true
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
	rows   int // so far
	shaded bool
}

// rows reads a table, or a wrapper around some of its rows.
func (r *docxReader) rows(p *officeParagraph, table *docxTable) {
	for name := range r.xml.children() {
		switch name {
		case "tr":
			r.row(p, table)
		case "tblStyle": // any but the plain ones may colour some cells
			table.shaded = table.shaded || r.xml.attribute("val") != "TableGrid" && r.xml.attribute("val") != "TableNormal"
		case "shd":
			table.shaded = table.shaded || isColoured(r.xml)
		default:
			r.rows(p, table)
		}
	}
}

func (r *docxReader) row(p *officeParagraph, table *docxTable) {
	row := r.beginRow()
	if r.cells(p, &row, table.shaded) {
		r.endRow(row, roleOfOfficeRow(table.rows))
		table.rows++
	} else if len(r.builder.blocks) > row.firstBlock {
		r.rewind(row.firstBlock)
	}
}

func (r *docxReader) cells(p *officeParagraph, row *tableRow, isShaded bool) (isSeen bool) {
	isSeen = true
	for name := range r.xml.children() {
		switch name {
		case "trPr":
			for name := range r.xml.children() {
				isSeen = isSeen && name != "del" && (name != "hidden" || !isSwitchedOn(r.xml))
			}
		case "tc":
			r.endCell(row, r.cell(p, isShaded))
		default:
			r.cells(p, row, isShaded)
		}
	}
	return isSeen
}

func (r *docxReader) cell(p *officeParagraph, isShaded bool) (columns int) {
	at := docxPlace{inTable: true, shaded: isShaded}
	for name := range r.xml.children() {
		if name != "tcPr" {
			r.block(name, p, &at)
			continue
		}
		for name := range r.xml.children() {
			at.shaded = at.shaded || name == "shd" && isColoured(r.xml)
			if name == "gridSpan" {
				columns = r.xml.number("val")
			}
		}
	}
	r.finishRest(p, at)
	return columns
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
		r.block(name, &officeParagraph{}, &docxPlace{inTable: at.inTable, shaded: true})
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

func (r *docxReader) run(p *officeParagraph, at docxPlace) {
	format := p.format
	for name := range r.xml.children() {
		format.on |= pick(at.shaded, shaded, 0)
		switch name {
		case "rPr":
			own, style := readRunProperties(r.xml)
			format = own.over(r.styles[style].format).over(format)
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
			r.addRun(p, "\n", format)
		case "noBreakHyphen":
			r.addRun(p, "-", runFormat{on: format.on &^ symbolFont})
		default:
			if format.isSeen() {
				r.inline(name, p, at)
			}
		}
	}
}
