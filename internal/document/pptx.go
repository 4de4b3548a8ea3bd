package document

import (
	"cmp"
	"context"
	"strings"
)

// readPPTX reads each slide that is shown: its title, its other text, and then the speaker's notes.
func readPPTX(in input) (*Document, error) {
	p, err := openPackage(in.data, PPTX)
	if err != nil {
		return nil, err
	}
	main := p.mainPart("ppt/presentation.xml")
	r := pptxReader{ctx: in.ctx, archive: p}
	parts := p.targets(main)
	var slides []string
	for tag := range xmlTags(p.required(main)) {
		switch {
		case tag.name == "sldSz" && tag.opens:
			r.width, r.height = tag.number("cx"), tag.number("cy")
		case tag.name == "sldId" && parts[tag.attribute("r:id")] != "":
			slides = append(slides, parts[tag.attribute("r:id")])
		}
	}
	for i, slide := range slides {
		r.from(0, i+1)
		r.slide(slide)
		if err := cmp.Or(p.err, r.err); err != nil {
			return nil, err
		}
	}
	r.noteCount(r.hidden, "hidden slide was left out", "hidden slides were left out")
	return r.result(byPage), p.err
}

type pptxReader struct {
	officeWriter
	ctx           context.Context
	archive       *officePackage
	width, height int
	hidden        int
	err           error
}

// slidePass says which shapes to read. A title may be anywhere among them, so it has its own pass.
type slidePass uint8

const (
	titlePass slidePass = iota
	bodyPass
	notesPass
)

func (r *pptxReader) slide(part string) {
	source := r.archive.required(part)
	for tag := range xmlTags(source) {
		if show := tag.attribute("show"); show == "0" || show == "false" {
			r.hidden++
			return
		}
		break
	}
	r.part(source, titlePass)
	r.part(source, bodyPass)
	relations := r.archive.relations(part)
	for _, related := range relations {
		if related.kind == "diagramData" {
			r.part(r.archive.optional(related.target), bodyPass)
		}
	}
	for _, related := range relations {
		if related.kind == "notesSlide" {
			r.part(r.archive.optional(related.target), notesPass)
		}
	}
}

func (r *pptxReader) part(source string, pass slidePass) {
	c := newXMLCursor(r.ctx, source)
	r.shapes(c, pass, false)
	r.err = cmp.Or(r.err, c.err)
}

// shapes reads the shapes inside the current element. A group has its own coordinates.
func (r *pptxReader) shapes(c *xmlCursor, pass slidePass, inGroup bool) {
	for name := range c.children() {
		switch name {
		case "sp", "graphicFrame", "pt":
			r.shape(c, pass, inGroup)
		case "nvGrpSpPr":
			if _, isHidden := readShapeProperties(c); isHidden {
				return
			}
		case "Fallback", "timing", "extLst", "pic":
		default:
			r.shapes(c, pass, inGroup || name == "grpSp")
		}
	}
}

// readShapeProperties gives the placeholder that a shape fills, if any, such as "title" or "body".
func readShapeProperties(c *xmlCursor) (placeholder string, isHidden bool) {
	for name := range c.descendants() {
		switch name {
		case "cNvPr":
			isHidden = c.attribute("hidden") == "1" || c.attribute("hidden") == "true"
		case "ph":
			placeholder = cmp.Or(c.attribute("type"), "body")
		}
	}
	return placeholder, isHidden
}

// kindOfShape says what a shape's paragraphs are, and whether this pass reads them.
func kindOfShape(placeholder string, pass slidePass) (kind Kind, isRead bool) {
	switch {
	case pass == notesPass:
		return Paragraph, placeholder == "body"
	case placeholder == "title" || placeholder == "ctrTitle":
		return Heading, pass == titlePass
	case placeholder == "sldNum" || placeholder == "dt" || placeholder == "ftr" || placeholder == "hdr":
		return Note, false
	}
	return pick(placeholder == "body" || placeholder == "obj", Item, Paragraph), pass == bodyPass
}

func (r *pptxReader) shape(c *xmlCursor, pass slidePass, inGroup bool) {
	kind, isRead := kindOfShape("", pass)
	for name := range c.children() {
		switch {
		case strings.HasPrefix(name, "nv"):
			placeholder, isHidden := readShapeProperties(c)
			kind, isRead = kindOfShape(placeholder, pass)
			isRead = isRead && !isHidden
		case !isRead:
		case name == "spPr" || name == "xfrm":
			isRead = inGroup || r.isOnSlide(c)
		case name == "txBody" || name == "t":
			r.paragraphs(c, kind)
		case name == "graphic":
			r.table(c)
		}
	}
}

func (r *pptxReader) isOnSlide(c *xmlCursor) bool {
	left, top, right, bottom := 0, 0, 0, 0
	for name := range c.descendants() {
		switch {
		case name == "off":
			left, top = c.number("x"), c.number("y")
		case name == "ext" && c.attribute("cx") != "":
			right, bottom = left+c.number("cx"), top+c.number("cy")
		}
	}
	return r.width == 0 || left < r.width && top < r.height && right >= 0 && bottom >= 0
}

func (r *pptxReader) table(c *xmlCursor) {
	count := 0
	for name := range c.descendants() {
		if name != "tr" {
			continue
		}
		row := r.beginRow()
		for name := range c.children() {
			if name != "tc" {
				continue
			}
			isCovered := c.attribute("hMerge") == "1" || c.attribute("vMerge") == "1"
			for name := range c.children() {
				if name == "txBody" && !isCovered {
					r.paragraphs(c, Paragraph)
				}
			}
			r.endCell(&row, 1)
		}
		r.endRow(row, roleOfOfficeRow(count))
		count++
	}
}

func (r *pptxReader) paragraphs(c *xmlCursor, kind Kind) {
	var p officeParagraph
	for name := range c.children() {
		if name == "p" {
			p.officeStyle, p.hasLightText = officeStyle{kind: kind, level: 1}, true
			r.inlines(c, &p)
			r.finish(&p, false)
		}
	}
}

func (r *pptxReader) inlines(c *xmlCursor, p *officeParagraph) {
	for name := range c.children() {
		switch name {
		case "pPr":
			readBullet(c, &p.officeStyle)
		case "r", "fld":
			r.run(c, p)
		case "br":
			p.add("\n", onLine)
		case "oMath", "oMathPara":
			p.addEquation(officeMath(c))
		case "Fallback", "endParaRPr":
		default:
			r.inlines(c, p)
		}
	}
}

func readBullet(c *xmlCursor, s *officeStyle) {
	if s.kind == Heading {
		return
	}
	s.level = c.number("lvl") + 1
	for name := range c.children() {
		switch name {
		case "buNone":
			s.kind = Paragraph
		case "buChar", "buAutoNum", "buBlip":
			s.kind = Item
		}
	}
}

func (r *pptxReader) run(c *xmlCursor, p *officeParagraph) {
	const smallestLegible = 200 // hundredths of a point
	var format runFormat
	hasSymbols := false // the font is Symbol for the private codes alone
	for name := range c.children() {
		switch name {
		case "rPr":
			baseline := strings.TrimLeft(c.attribute("baseline"), "0%")
			format.set(loweredRun, strings.HasPrefix(baseline, "-"))
			format.set(raisedRun, baseline != "" && baseline[0] != '-')
			format.set(struck, c.attribute("strike") == "sngStrike" || c.attribute("strike") == "dblStrike")
			size := c.number("sz")
			format.set(tinyRun, size > 0 && size < smallestLegible)
			hasOutline := false
			for name := range c.children() {
				hasOutline = hasOutline || name == "ln"
				format.on |= pick(!hasOutline && (name == "noFill" || name == "solidFill" && isClear(c)), hiddenRun, 0)
				if name != "sym" && name != "latin" {
					continue
				}
				isSymbol := c.attribute("typeface") == "Symbol"
				hasSymbols = hasSymbols || name == "sym" && isSymbol
				format.on |= pick(name == "latin" && isSymbol, symbolFont, 0)
			}
		case "t":
			text := c.ownText()
			if hasSymbols {
				text = strings.Map(func(r rune) rune { return pick(r >= firstFontCode, fromSymbolFont(r), r) }, text)
			}
			r.addRun(p, text, format)
		}
	}
}

// isClear reports whether a fill is wholly transparent.
func isClear(c *xmlCursor) (isZero bool) {
	for name := range c.descendants() {
		isZero = isZero || name == "alpha" && c.attribute("val") == "0"
	}
	return isZero
}
