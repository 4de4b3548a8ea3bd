package document

import (
	"cmp"
	"path"
	"strings"
)

// readODT reads the body of an OpenDocument text with its tracked changes
// accepted. Headers, footers and comments are left out.
func readODT(in input) (*Document, error) {
	p, err := openPackage(in.ctx, in.data, ODT)
	if err != nil {
		return nil, err
	}
	if p.parts["encrypted-package"] != nil || strings.Contains(p.optional("META-INF/manifest.xml"), "encryption-data") {
		return nil, errPassword
	}
	r := odtReader{archive: p, styles: map[string]officeStyle{}}
	r.readStyles(p.cursor(p.optional("styles.xml")))
	r.xml = p.cursor(p.required("content.xml"))
	for name := range r.xml.descendants() {
		switch name {
		case "automatic-styles":
			r.readStyles(r.xml)
		case "body":
			r.styles = inherited(r.styles)
			r.blocks(odtPlace{background: r.pageColor.over(white)})
		}
	}
	return r.result(byLine), cmp.Or(p.err, r.xml.err)
}

type odtReader struct {
	officeWriter
	archive     *officePackage
	xml         *xmlCursor
	styles      map[string]officeStyle
	pageColor   color
	hasBackdrop bool // a frame lies behind the text of this page
	inFootnote  bool
	inDeletion  bool // between the marks of a deletion that is kept in place
	deletions   map[string]bool
}

func (r *odtReader) readStyles(c *xmlCursor) {
	for name := range c.descendants() {
		if name == "page-layout-properties" {
			fill := odtFill(c).over(white)
			r.pageColor = pick(r.pageColor == 0 || r.pageColor == fill, fill, unknownColor)
		}
		if name != "style" {
			continue
		}
		id := c.attribute("name")
		style := styleOfName(id)
		style.parent = c.attribute("parent-style-name")
		if style.kind == Item || id == "Heading" || id == "Index" { // these are also the parents of other kinds of style
			style.kind = Paragraph
		}
		for name := range c.children() {
			if name == "text-properties" {
				readTextProperties(c, &style.format)
			}
			style.isBackdrop = style.isBackdrop || c.attribute("run-through") == "background"
			fill := odtFill(c)
			r.pageColor = pick(name == "drawing-page-properties" && fill.over(white) != white, unknownColor, r.pageColor)
			style.format.background = cmp.Or(fill, style.format.background)
		}
		r.styles[id] = style
	}
}

// odtFill reads the background from a style's properties, and gives 0 if they have none.
func odtFill(c *xmlCursor) (fill color) {
	value, kind := cmp.Or(c.attribute("background-color"), c.attribute("fill-color")), c.attribute("fill")
	switch {
	case kind != "" && kind != "none" && kind != "solid", pixels(c.attribute("opacity"), 1) < 1:
		fill = unknownColor
	case value == "transparent" && kind == "solid":
		fill = hexColor(c.attribute("fill-color"))
	case value != "" && value != "transparent" && (kind != "none" || c.attribute("background-color") != ""):
		fill = hexColor(value)
	}
	for name := range c.children() {
		if name == "background-image" && (c.attribute("href") != "" || !c.closes) {
			fill = unknownColor
		}
	}
	return fill
}

func readTextProperties(c *xmlCursor, f *runFormat) {
	set := func(property string, e effect, isOn func(value string) bool) {
		value := c.attribute(property)
		if value != "" {
			f.set(e, isOn(value))
		}
	}
	set("font-weight", bold, func(value string) bool { return value == "bold" })
	set("display", hiddenRun, func(value string) bool { return value == "none" })
	set("text-line-through-style", struck, func(value string) bool { return value != "none" })
	set("text-overline-style", overlined, func(value string) bool { return value != "none" })
	set("font-size", tinyRun, func(value string) bool { return pixels(value, usualFontSize) < smallestLegible*pixelsPerPoint })
	if c.attribute("color") != "" {
		f.color = hexColor(c.attribute("color"))
	}
	if isTrue(c.attribute("use-window-font-color")) || isTrue(c.attribute("text-outline")) || isSet(c.attribute("text-shadow")) {
		f.color = unknownColor
	}
	f.color = pick(isZero(c.attribute("opacity")), transparent, f.color)
	set("font-name", symbolFont, func(value string) bool { return strings.TrimRight(value, "0123456789") == "Symbol" })
	// A position is "super", "sub" or a percentage, and then a size.
	set("text-position", raisedRun, func(value string) bool {
		return strings.HasPrefix(value, "super") || value[0] >= '1' && value[0] <= '9'
	})
	set("text-position", loweredRun, func(value string) bool { return strings.HasPrefix(value, "sub") || value[0] == '-' })
}

// odtPlace says what is around a paragraph.
type odtPlace struct {
	depth            int // of lists
	inTable, inIndex bool
	background       color
}

func (r *odtReader) blocks(at odtPlace) {
	for name := range r.xml.children() {
		inner := at
		switch name {
		case "p", "h":
			r.paragraph(at)
			continue
		case "table":
			r.rows(at, new(int), mergedCells{})
			continue
		case "tracked-changes":
			r.readChanges()
			continue
		case "annotation", "forms", "title", "desc", "number", "image":
			continue
		case "change-start", "change-end":
			r.markChange(name)
		case "section":
			display := r.xml.attribute("display")
			if display == "none" || display == "condition" && r.xml.attribute("is-hidden") == "true" {
				continue
			}
			inner = r.shadedBy(at)
		case "list":
			inner.depth++
		case "index-body":
			inner.inIndex = true
		case "soft-page-break":
			r.hasBackdrop = false
		case "frame", "custom-shape", "g", "rect", "ellipse":
			var equations officeParagraph
			r.frame(&equations, at)
			r.finish(&equations, at.inTable)
			continue
		}
		r.blocks(inner)
	}
}

// readChanges lists the deletions. Most programs move the deleted text into this list, which is not read as text.
func (r *odtReader) readChanges() {
	r.deletions = map[string]bool{}
	id := ""
	for name := range r.xml.descendants() {
		switch name {
		case "changed-region":
			id = r.xml.attribute("id")
		case "deletion":
			r.deletions[id] = true
		}
	}
}

func (r *odtReader) markChange(name string) {
	if r.deletions[r.xml.attribute("change-id")] {
		r.inDeletion = name == "change-start"
	}
}

// rows reads a table, or a group of its rows.
func (r *odtReader) rows(at odtPlace, count *int, merged mergedCells) {
	at.inTable = true
	at = r.shadedBy(at)
	for name := range r.xml.children() {
		if name != "table-row" {
			r.rows(at, count, merged)
			continue
		}
		visibility := r.xml.attribute("visibility")
		if visibility == "collapse" || visibility == "filter" {
			continue
		}
		row, inRow := r.beginRow(), r.shadedBy(at)
		for name := range r.xml.children() {
			repeats, rows := 1, 1
			if strings.Contains(r.xml.attributes, "number-") { // rare, and this test is cheaper than the two look-ups
				repeats, rows = r.xml.number("number-columns-repeated"), r.xml.number("number-rows-spanned")
			}
			switch name {
			case "table-cell":
				r.blocks(r.shadedBy(inRow))
				r.endTallCell(&row, merged, repeats, rows)
			case "covered-table-cell":
				r.endCoveredCell(&row, merged, repeats)
			}
		}
		r.endRow(row, roleOfOfficeRow(*count))
		*count++
	}
}

// shadedBy adds the color that the current element may have.
func (r *odtReader) shadedBy(at odtPlace) odtPlace {
	at.background = r.styles[r.xml.attribute("style-name")].format.background.over(at.background)
	return at
}

func (r *odtReader) paragraph(at odtPlace) {
	p := officeParagraph{officeStyle: r.styles[r.xml.attribute("style-name")]}
	switch {
	case at.inIndex:
		p.kind = Note
	case r.xml.name == "h":
		p.kind, p.level = Heading, r.xml.number("outline-level")
	case at.depth > 0 && p.kind == Paragraph:
		p.kind, p.level = Item, at.depth
	}
	p.format.background = p.format.background.over(pick(r.hasBackdrop, unknownColor, at.background))
	if r.spans(&p, p.format, at) {
		r.finish(&p, at.inTable)
	}
}

// spans reads the content of a paragraph or of a part of it, and reports whether the paragraph is shown.
func (r *odtReader) spans(p *officeParagraph, format runFormat, at odtPlace) (isShown bool) {
	const mostSpaces = 200 // a file may claim any number
	isShown = true
	add := func(text string) {
		if !r.inDeletion {
			r.addRun(p, text, format)
		}
	}
	r.xml.mixedContent(func(text string) { add(strings.ReplaceAll(text, "\n", " ")) }, func(name string) {
		switch name {
		case "s":
			add(strings.Repeat(" ", min(max(r.xml.number("c"), 1), mostSpaces)))
		case "tab":
			add("\t")
		case "line-break":
			add("\n")
		case "change-start", "change-end":
			r.markChange(name)
		case "hidden-paragraph":
			isShown = isShown && r.xml.attribute("is-hidden") != "true"
		case "frame", "custom-shape", "g", "rect", "ellipse":
			if !format.isHidden() && !r.inDeletion {
				r.frame(p, at)
			}
		case "soft-page-break":
			r.hasBackdrop = false
		case "note":
			if !format.isHidden() && !r.inDeletion && isShown {
				r.note()
			}
		case "annotation":
			r.comments++
		case "ruby-text", "number", "script", "title", "desc":
		default:
			if name != "hidden-text" || r.xml.attribute("is-hidden") == "false" {
				isShown = r.spans(p, r.styles[r.xml.attribute("style-name")].format.over(format), at) && isShown
			}
		}
	})
	return isShown
}

func (r *odtReader) note() {
	if r.inFootnote { // only a damaged file has one inside another
		return
	}
	r.inFootnote = true
	r.writeFootnote(func() { r.blocks(odtPlace{background: r.pageColor.over(white)}) })
	r.inFootnote = false
}

// frame reads an equation into the paragraph, or a text box before it.
func (r *odtReader) frame(p *officeParagraph, at odtPlace) {
	if r.xml.attribute("display") == "none" {
		return
	}
	style := r.styles[r.xml.attribute("style-name")]
	r.hasBackdrop = r.hasBackdrop || style.isBackdrop
	at.background, at.depth = style.format.background.over(unknownColor), 0
	for name := range r.xml.children() {
		switch name {
		case "object", "object-ole":
			r.object(p)
		case "p", "h":
			r.paragraph(at)
		case "text-box", "list":
			r.blocks(at)
		case "frame", "custom-shape", "g", "rect", "ellipse", "a":
			r.frame(p, at)
		}
	}
}

func (r *odtReader) object(p *officeParagraph) {
	address := r.xml.attribute("href")
	source := r.xml.innerXML()
	if address != "" {
		source = r.archive.optional(path.Join(address, "content.xml"))
	}
	equation := equationIn(r.xml.ctx, source)
	switch {
	case equation != "":
		p.addEquation(equation)
		p.hasLightText = true
	case strings.Contains(source, "<chart:"):
		r.charts++
	default:
		r.embedded++
	}
}
