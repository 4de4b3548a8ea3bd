package document

import (
	"cmp"
	"slices"
	"strings"
)

// This file finds where the shapes of a slide are, and what lies behind their text.

// rectangle is in the units of the slide. The zero value means that a place is not known.
type rectangle struct{ left, top, right, bottom float64 }

func (r rectangle) overlaps(other rectangle) bool {
	return r.left < other.right && other.left < r.right && r.top < other.bottom && other.top < r.bottom
}

func (r rectangle) contains(other rectangle) bool {
	return r.left <= other.left && other.right <= r.right && r.top <= other.top && other.bottom <= r.bottom
}

// moved maps a rectangle from the coordinates of a group to those around it.
func (r rectangle) moved(from, to rectangle) rectangle {
	if r == (rectangle{}) || to == (rectangle{}) || from.right <= from.left || from.bottom <= from.top {
		return rectangle{}
	}
	x, y := (to.right-to.left)/(from.right-from.left), (to.bottom-to.top)/(from.bottom-from.top)
	return rectangle{to.left + (r.left-from.left)*x, to.top + (r.top-from.top)*y, to.left + (r.right-from.left)*x, to.top + (r.bottom-from.top)*y}
}

// levelColors are the colors of text at each level of a list.
type levelColors [9]color

func sameColors(c color) levelColors { return levelColors{c, c, c, c, c, c, c, c, c} }

func (l levelColors) over(outer levelColors) levelColors {
	for i := range l {
		l[i] = cmp.Or(l[i], outer[i])
	}
	return l
}

// shape is a text box, a picture, a table or the like.
type shape struct {
	placeholder, index string // such as "title" or "body"; both are "" for a shape that fills none
	bounds             rectangle
	fillsBounds        bool // it is an upright rectangle
	fill               color
	picture            string // the id of its file, if no effect lets anything show through it
	textColors         levelColors
	text, graphic      string // as XML
}

// slide is a slide, a layout or a master.
type slide struct {
	theme                      theme
	shapes                     []shape // from back to front, without the hidden ones
	background                 color
	titleColors, bodyColors    levelColors // of a master
	hidesInherited, isAnimated bool
}

func (s *slide) read(c *xmlCursor) {
	for name := range c.children() {
		s.hidesInherited = s.hidesInherited || isFalse(c.attribute("showMasterSp"))
		switch name {
		case "bg":
			for range c.descendants() {
				s.background = cmp.Or(s.background, s.theme.fill(c))
			}
		case "titleStyle":
			s.titleColors = s.theme.levelColors(c)
		case "bodyStyle":
			s.bodyColors = s.theme.levelColors(c)
		case "timing":
			s.isAnimated = strings.Contains(c.innerXML(), "spTgt")
		case "sp", "pic", "graphicFrame", "pt":
			s.readShape(c)
		case "grpSp":
			s.readGroup(c)
		case "Fallback", "extLst", "cxnSp":
		default:
			s.read(c)
		}
	}
}

func (s *slide) readGroup(c *xmlCursor) {
	first := len(s.shapes)
	var group shape
	var inner rectangle
	for name := range c.children() {
		switch name {
		case "nvGrpSpPr":
			if !group.readIdentity(c) {
				return
			}
		case "grpSpPr":
			for name := range c.children() {
				if name == "xfrm" {
					isMirrored := isTrue(c.attribute("flipH")) || isTrue(c.attribute("flipV"))
					inner = group.readPlace(c)
					group.fillsBounds = group.fillsBounds && !isMirrored
				}
			}
		case "sp", "pic", "graphicFrame":
			s.readShape(c)
		case "grpSp":
			s.readGroup(c)
		case "AlternateContent":
			s.read(c)
		}
	}
	for i := range s.shapes[first:] {
		member := &s.shapes[first+i]
		// In a group that is turned, a member may be anywhere.
		member.bounds = pick(group.fillsBounds, member.bounds.moved(inner, group.bounds), group.bounds)
		member.fillsBounds = member.fillsBounds && group.fillsBounds
	}
}

func (s *slide) readShape(c *xmlCursor) {
	var sh shape
	var styleColors levelColors
	if c.name == "pic" || c.name == "graphicFrame" {
		sh.fill = unknownColor
	}
	for name := range c.children() {
		switch {
		case strings.HasPrefix(name, "nv") && !sh.readIdentity(c):
			return
		case name == "xfrm":
			sh.readPlace(c)
		case name == "blipFill":
			sh.picture = plainPicture(c)
		case name == "spPr":
			sh.readOutline(c, s.theme)
		case name == "style":
			for name := range c.children() {
				sh.fill = cmp.Or(sh.fill, s.theme.fill(c))
				if name == "fontRef" {
					styleColors = sameColors(s.theme.colorIn(c))
				}
			}
		case name == "txBody", name == "t":
			sh.readText(c, s.theme)
		case name == "graphic":
			sh.graphic = c.innerXML()
		}
	}
	sh.textColors = sh.textColors.over(styleColors)
	s.shapes = append(s.shapes, sh)
}

// readIdentity finds the placeholder that a shape fills, and reports whether the shape is shown.
func (sh *shape) readIdentity(c *xmlCursor) (isShown bool) {
	isShown = true
	for name := range c.descendants() {
		switch name {
		case "cNvPr":
			isShown = !isTrue(c.attribute("hidden"))
		case "ph":
			sh.placeholder, sh.index = cmp.Or(c.attribute("type"), "body"), cmp.Or(c.attribute("idx"), "0")
		}
	}
	return isShown
}

// readPlace sets the bounds. Of a group it returns them in the coordinates of its members.
func (sh *shape) readPlace(c *xmlCursor) (inner rectangle) {
	sh.fillsBounds = c.number("rot") == 0
	for name := range c.children() {
		r := pick(strings.HasPrefix(name, "ch"), &inner, &sh.bounds)
		if strings.HasSuffix(name, "ff") { // "off" or "chOff"
			r.left, r.top = float64(c.number("x")), float64(c.number("y"))
		} else {
			r.right, r.bottom = r.left+float64(c.number("cx")), r.top+float64(c.number("cy"))
		}
	}
	if !sh.fillsBounds { // a square that holds it at any angle
		r := sh.bounds
		halfWidth, halfHeight := (r.right-r.left)/2, (r.bottom-r.top)/2
		sh.bounds = rectangle{r.left - halfHeight, r.top - halfWidth, r.right + halfHeight, r.bottom + halfWidth}
	}
	return inner
}

func (sh *shape) readOutline(c *xmlCursor, t theme) {
	for name := range c.children() {
		switch name {
		case "xfrm":
			sh.readPlace(c)
		case "prstGeom", "custGeom":
			sh.fillsBounds = sh.fillsBounds && c.attribute("prst") == "rect"
		case "blipFill":
			sh.fill, sh.picture = unknownColor, plainPicture(c)
		default:
			sh.fill = cmp.Or(sh.fill, t.fill(c))
		}
	}
}

// plainPicture gives the id of a fill's picture, or "" if it is made transparent or leaves a margin.
func plainPicture(c *xmlCursor) (id string) {
	for name := range c.descendants() {
		isFaded := strings.HasPrefix(name, "alpha") && (c.attribute("amt") != "" || name != "alphaModFix")
		switch {
		case name == "blip":
			id = c.attribute("embed")
		case isFaded, name == "clrChange", name == "svgBlip", name == "srcRect" && strings.Contains(c.attributes, `"-`), name == "fillRect" && strings.Contains(c.attributes, "="):
			return ""
		}
	}
	return id
}

// readText keeps the paragraphs for later, when all the shapes around them are known.
func (sh *shape) readText(c *xmlCursor, t theme) {
	sh.text = c.innerXML()
	body := newXMLCursor(c.ctx, sh.text)
	for name := range body.children() {
		switch name {
		case "lstStyle":
			sh.textColors = t.levelColors(body)
		case "p":
			return
		}
	}
}

func (t theme) levelColors(c *xmlCursor) (colors levelColors) {
	for name := range c.children() {
		level := -1
		if len(name) == len("lvl1pPr") {
			level = strings.IndexByte("123456789", name[len("lvl")])
		}
		for name := range c.children() {
			if name == "defRPr" && level >= 0 {
				format, _ := t.runProperties(c)
				colors[level] = format.color
			}
		}
	}
	return colors
}

func (sh *shape) isTitle() bool { return sh.placeholder == "title" || sh.placeholder == "ctrTitle" }

func (sh *shape) isFooter() bool {
	return sh.placeholder == "sldNum" || sh.placeholder == "dt" || sh.placeholder == "ftr" || sh.placeholder == "hdr"
}

// mostShapes are searched for a placeholder or an overlap, which keeps the work linear.
const mostShapes = 500

// inherit gives a layout what it leaves to its master, or a slide what it leaves to its layout.
func (s *slide) inherit(from *slide, isMaster bool) {
	s.background = cmp.Or(s.background, from.background)
	s.titleColors, s.bodyColors = from.titleColors, from.bodyColors
	models := from.shapes[:min(len(from.shapes), mostShapes)]
	for i := range s.shapes {
		sh := &s.shapes[i]
		if sh.placeholder == "" {
			continue
		}
		at := slices.IndexFunc(models, func(model shape) bool { return !isMaster && model.index == sh.index })
		if at < 0 {
			at = slices.IndexFunc(models, func(model shape) bool {
				return model.placeholder != "" && model.isTitle() == sh.isTitle() && (model.placeholder == sh.placeholder || !model.isFooter() && !sh.isFooter())
			})
		}
		if at >= 0 {
			sh.bounds, sh.fill = cmp.Or(sh.bounds, models[at].bounds), cmp.Or(sh.fill, models[at].fill)
			sh.textColors = sh.textColors.over(models[at].textColors)
		}
		sh.textColors = sh.textColors.over(pick(sh.isTitle(), from.titleColors, from.bodyColors))
	}
	var drawn []shape
	for _, model := range from.shapes {
		if model.placeholder == "" && !s.hidesInherited && model.fill.over(0) != 0 && len(drawn) <= mostShapes {
			drawn = append(drawn, shape{bounds: model.bounds, fillsBounds: model.fillsBounds, fill: model.fill})
		}
	}
	s.shapes = append(drawn, s.shapes...)
}

// behind gives the color under a shape, if it is the same everywhere.
func (s *slide) behind(index int) (found color) {
	bounds := s.shapes[index].bounds
	add := func(fill color) { found = pick(found == 0 || found.vanishesOn(fill), fill, unknownColor) }
	for i := index - 1; i >= 0 && found != unknownColor; i-- {
		under := &s.shapes[i]
		isPlaced := bounds != rectangle{} && under.bounds != rectangle{}
		switch {
		case index-i > mostShapes:
			return unknownColor
		case under.fill.over(0) == 0, isPlaced && !under.bounds.overlaps(bounds):
		case isPlaced && under.fillsBounds && under.bounds.contains(bounds):
			add(under.fill)
			return found
		default:
			add(under.fill)
		}
	}
	add(s.background.over(white))
	return found
}

// isCovered reports whether a solid rectangle or an opaque picture lies over all of a shape. An animation may take it away.
func (s *slide) isCovered(index int, isOpaque func(picture string) bool) bool {
	bounds, above := s.shapes[index].bounds, s.shapes[index+1:]
	return !s.isAnimated && bounds.right > bounds.left && slices.ContainsFunc(above[:min(len(above), mostShapes)], func(cover shape) bool {
		return cover.fillsBounds && cover.bounds.contains(bounds) && (cover.fill.isSolid() || cover.picture != "" && isOpaque(cover.picture))
	})
}
