package document

import (
	"cmp"
	"strings"
	"sync"
)

// readPPTX reads each slide that is shown: its title, its other text, and then the speaker's notes.
func readPPTX(in input) (*Document, error) {
	p, err := openPackage(in.ctx, in.data, PPTX)
	if err != nil {
		return nil, err
	}
	main := p.mainPart("ppt/presentation.xml")
	r := pptxReader{archive: p, layouts: map[[2]string]*slide{}, opaquePictures: map[string]bool{}}
	r.tableStyles = sync.OnceValue(func() map[string]string { return tableStylesIn(p.cursor(p.companion(main, "tableStyles"))) })
	parts := p.targets(main)
	var slides []string
	for tag := range xmlTags(p.required(main)) {
		switch {
		case tag.name == "sldSz" && tag.opens:
			r.area.right, r.area.bottom = float64(tag.number("cx")), float64(tag.number("cy"))
		case tag.name == "sldId" && parts[tag.attribute(":id")] != "":
			slides = append(slides, parts[tag.attribute(":id")])
		}
	}
	for i, part := range slides {
		r.from(0, i+1)
		r.slide(part)
		if p.err != nil {
			return nil, p.err
		}
	}
	r.noteCount(r.hiddenSlides, "hidden slide was left out", "hidden slides were left out")
	r.noteCount(r.unseenShapes, "text box that is covered or off its slide was left out", "text boxes that are covered or off their slides were left out")
	r.noteCount(r.pictureSlides, "slide has pictures and no text", "slides have pictures and no text")
	return r.result(byPage), p.err
}

type pptxReader struct {
	officeWriter
	archive *officePackage
	area    rectangle
	layouts map[[2]string]*slide // by their part, and by the roles that a slide gives the colors
	theme   theme                // of the slide that is being read

	tableStyles    func() map[string]string // as XML, by their ids
	opaquePictures map[string]bool          // by their part

	hiddenSlides, unseenShapes, pictureSlides int
}

// within runs read on some XML, and keeps its error.
func (r *pptxReader) within(source string, read func(*xmlCursor)) {
	c := r.archive.cursor(source)
	read(c)
	r.archive.err = cmp.Or(r.archive.err, c.err)
}

func (r *pptxReader) parse(source string, t theme) *slide {
	s := &slide{theme: t}
	r.within(source, s.read)
	return s
}

// layoutOf gives a slide's layout, with what that inherits from its master.
func (r *pptxReader) layoutOf(part string, roles xmlTag) *slide {
	p := r.archive
	key := [2]string{p.related(part, "slideLayout"), roles.attributes}
	if r.layouts[key] == nil {
		masterPart := p.related(key[0], "slideMaster")
		source, master, t := p.optional(key[0]), p.optional(masterPart), p.themeOf(masterPart)
		t.roles = cmp.Or(roles, firstTag(source, "overrideClrMapping"), firstTag(master, "clrMap"), t.roles)
		r.layouts[key] = r.parse(source, t)
		r.layouts[key].inherit(r.parse(master, t), true)
	}
	return r.layouts[key]
}

func (r *pptxReader) slide(part string) {
	source := r.archive.required(part)
	for root := range xmlTags(source) {
		if isFalse(root.attribute("show")) {
			r.hiddenSlides++
			return
		}
		break
	}
	layout := r.layoutOf(part, firstTag(source, "overrideClrMapping"))
	r.theme = layout.theme
	if r.archive.related(part, "themeOverride") != "" {
		r.theme.colors = nil
	}
	s := r.parse(source, r.theme)
	s.inherit(layout, false)
	before, targets := len(r.blocks), r.archive.targets(part)
	for _, wantsTitle := range [...]bool{true, false} { // a title may be anywhere among the shapes
		for i := range s.shapes {
			if s.shapes[i].isTitle() == wantsTitle && !s.shapes[i].isFooter() {
				r.shape(s, i, targets)
			}
		}
	}
	if len(r.blocks) == before && strings.Contains(source, "blip ") {
		r.pictureSlides++
	}
	for tag := range xmlTags(r.archive.optional(r.archive.related(part, "comments"))) {
		r.comments += oneIf(tag.opens && (tag.name == "cm" || tag.name == "reply"))
	}
	for _, sh := range r.parse(r.archive.optional(r.archive.related(part, "notesSlide")), r.theme).shapes {
		if sh.placeholder == "body" || sh.placeholder == "" && !strings.Contains(sh.text, `"slidenum"`) { // the speaker sees the notes without their colors
			r.text(sh.text, Paragraph, levelColors{}, unknownColor)
		}
	}
}

func (r *pptxReader) shape(s *slide, index int, targets map[string]string) {
	sh := &s.shapes[index]
	if sh.text == "" && sh.graphic == "" {
		return
	}
	isOffSlide := r.area != rectangle{} && sh.bounds != rectangle{} && !r.area.overlaps(sh.bounds) && !r.area.contains(sh.bounds)
	if isOffSlide || s.isCovered(index, func(picture string) bool { return r.isOpaque(targets[picture]) }) {
		r.unseenShapes += oneIf(strings.Contains(sh.text+sh.graphic, "t>"))
		return
	}
	if sh.graphic != "" {
		r.within(sh.graphic, func(c *xmlCursor) { r.graphic(c, s.behind(index), targets) })
		return
	}
	kind := pick(sh.placeholder == "body" || sh.placeholder == "obj", Item, Paragraph)
	colors := sh.textColors.over(sameColors(cmp.Or(r.theme.colors[r.theme.roles.attribute("tx1")], unknownColor)))
	r.text(sh.text, pick(sh.isTitle(), Heading, kind), colors, sh.fill.over(s.behind(index)))
}

func (r *pptxReader) isOpaque(picture string) bool {
	isOpaque, isKnown := r.opaquePictures[picture]
	if !isKnown {
		isOpaque = isOpaquePicture(r.archive.bytesOf(picture))
		r.opaquePictures[picture] = isOpaque
	}
	return isOpaque
}

// graphic reads a table or the text of SmartArt.
func (r *pptxReader) graphic(c *xmlCursor, background color, targets map[string]string) {
	var look tableLook
	rows, merged := 0, mergedCells{}
	for name := range c.descendants() {
		switch name {
		case "graphicData":
			r.charts += oneIf(isChart(c.attribute("uri")))
			r.embedded += oneIf(strings.HasSuffix(c.attribute("uri"), "/ole"))
		case "relIds":
			for _, point := range r.parse(r.archive.optional(targets[c.attribute("dm")]), r.theme).shapes {
				r.text(point.text, Paragraph, levelColors{}, unknownColor)
			}
		case "tblPr":
			look = r.tableLook(c)
		case "tr":
			r.tableRow(c, &look, merged, background, rows)
			rows++
		}
	}
}

// text writes the paragraphs of a shape or a cell.
func (r *pptxReader) text(source string, kind Kind, colors levelColors, background color) {
	r.within(source, func(c *xmlCursor) {
		var p officeParagraph
		for name := range c.children() {
			if name == "p" {
				p.officeStyle, p.hasLightText = officeStyle{kind: kind, level: 1, format: runFormat{background: background}}, true
				r.inlines(c, &p, &colors)
				r.finish(&p, false)
			}
		}
	})
}

func (r *pptxReader) inlines(c *xmlCursor, p *officeParagraph, colors *levelColors) {
	for name := range c.children() {
		switch name {
		case "pPr":
			readBullet(c, &p.officeStyle)
		case "r", "fld":
			p.format.color = colors[min(max(p.level, 1), len(colors))-1]
			r.run(c, p)
		case "br":
			p.add("\n", onLine)
		case "oMath", "oMathPara":
			p.addEquation(officeMath(c))
		case "Fallback", "endParaRPr":
		default:
			r.inlines(c, p, colors)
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
	format, hasSymbols := p.format, false
	for name := range c.children() {
		switch name {
		case "rPr":
			format, hasSymbols = r.theme.runProperties(c)
			format = format.over(p.format)
		case "t":
			text := c.ownText()
			if hasSymbols {
				text = strings.Map(func(r rune) rune { return pick(r >= firstFontCode, fromSymbolFont(r), r) }, text)
			}
			r.addRun(p, text, format)
		}
	}
}

// runProperties also reports whether the font is Symbol for the private codes alone.
func (t theme) runProperties(c *xmlCursor) (f runFormat, hasSymbols bool) {
	baseline := strings.TrimLeft(c.attribute("baseline"), "0%")
	f.set(loweredRun, strings.HasPrefix(baseline, "-"))
	f.set(raisedRun, baseline != "" && baseline[0] != '-')
	f.set(struck, c.attribute("strike") == "sngStrike" || c.attribute("strike") == "dblStrike")
	size := c.number("sz") // hundredths of a point
	f.set(tinyRun, size > 0 && size < 100*smallestLegible)
	showsAnyway := false
	for name := range c.children() {
		switch name {
		case "ln":
			showsAnyway = showsAnyway || t.fillIn(c).over(0) != 0
		case "effectLst", "hlinkClick": // a shadow or a glow; the theme's color for links
			showsAnyway = showsAnyway || name == "hlinkClick" || strings.Contains(c.innerXML(), "<")
		case "highlight":
			f.background = t.colorIn(c)
		case "sym":
			hasSymbols = c.attribute("typeface") == "Symbol"
		case "latin":
			f.set(symbolFont, c.attribute("typeface") == "Symbol")
		default:
			f.color = cmp.Or(f.color, t.fill(c))
		}
	}
	f.color = pick(showsAnyway, unknownColor, f.color)
	return f, hasSymbols
}
