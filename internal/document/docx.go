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
		r.charts += oneIf(isChart(r.xml.attribute("uri")) || strings.HasSuffix(r.xml.attribute("uri"), "/diagram"))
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
