package pdf

import (
	"math"
	"slices"
	"strings"
)

// color is red, green and blue from 0 to 1. That of a pattern, an image or a spot ink is not known.
type color struct {
	r, g, b float32
	known   bool
}

func gray(level float32) color { return color{level, level, level, true} }

// colorOf reads the components of a gray, RGB or CMYK color.
func colorOf(n matrix, count int) color {
	switch count {
	case 1:
		return gray(float32(n[0]))
	case 3:
		return color{float32(n[0]), float32(n[1]), float32(n[2]), true}
	case 4:
		return color{float32((1 - n[0]) * (1 - n[3])), float32((1 - n[1]) * (1 - n[3])), float32((1 - n[2]) * (1 - n[3])), true}
	}
	return color{}
}

func (c color) looksLike(d color) bool {
	const faintest = 0.04 // the least contrast that can be read on a screen
	return c.known && d.known && max(c.r-d.r, d.r-c.r, c.g-d.g, d.g-c.g, c.b-d.b, d.b-c.b) < faintest
}

func (c color) isDark() bool { return c.known && c.r+c.g+c.b < 1 }

// brush is how shapes are filled, or how they are outlined.
type brush struct {
	color   color
	opacity float32
}

// paint is the part of the graphics state that decides what can be seen.
type paint struct {
	fill, stroke brush
	lineWidth    float64
	clip         box
	textMode     int
	// What lies below a fill may still show, because of a blend mode, a soft mask, or
	// for as long as a translucent form is drawn or the clipping path is no rectangle.
	blended, masked, seeThrough bool
}

// subpath is known by its bounds alone.
type subpath struct {
	box
	x, y    float64 // its last point
	points  int
	slanted bool // it has a curve, or a line that is neither level nor upright
}

func (s subpath) isRectangle() bool { return !s.slanted && (s.points == 4 || s.points == 5) }

// paintOperator runs the operators for paths and colors.
func (p *painter) paintOperator(operator string, n *matrix, operands []token, resources dict) {
	switch operator {
	case "m":
		p.moveTo(n[0], n[1])
	case "l":
		p.lineTo(n[0], n[1], false)
	case "c":
		p.lineTo(n[4], n[5], true)
		p.lineTo(n[2], n[3], true)
		p.lineTo(n[0], n[1], true)
	case "v", "y":
		p.lineTo(n[2], n[3], true)
		p.lineTo(n[0], n[1], true)
	case "re":
		p.moveTo(n[0], n[1])
		p.lineTo(n[0]+n[2], n[1], false)
		p.lineTo(n[0]+n[2], n[1]+n[3], false)
		p.lineTo(n[0], n[1]+n[3], false)
	case "W", "W*":
		p.clipDue = true
	case "f", "F", "f*":
		p.fillPath()
		p.endPath()
	case "B", "B*", "b", "b*":
		p.fillPath()
		fallthrough
	case "S", "s":
		p.strokePath()
		fallthrough
	case "n":
		p.endPath()
	case "sh":
		p.addShape(shape{box: p.clip})
	case "w":
		p.lineWidth = n[0]
	case "g", "rg", "k":
		p.fill.color = colorOf(*n, len(operands))
	case "G", "RG", "K":
		p.stroke.color = colorOf(*n, len(operands))
	case "cs":
		p.fill.color = color{known: p.file.isPlainSpace(firstName(operands), resources)}
	case "CS":
		p.stroke.color = color{known: p.file.isPlainSpace(firstName(operands), resources)}
	case "sc", "scn":
		if p.fill.color.known {
			p.fill.color = colorOf(*n, len(operands))
		}
	case "SC", "SCN":
		if p.stroke.color.known {
			p.stroke.color = colorOf(*n, len(operands))
		}
	case "gs":
		p.setState(as[dict](p.file, as[dict](p.file, resources["ExtGState"])[firstName(operands)]))
	}
}

func firstName(operands []token) name {
	if len(operands) == 0 {
		return ""
	}
	return name(operands[0].text)
}

// isPlainSpace reports whether the components of a color space are gray, RGB or CMYK.
func (f *file) isPlainSpace(key name, resources dict) bool {
	space := f.list(as[dict](f, resources["ColorSpace"])[key])
	if len(space) > 0 {
		key = as[name](f, space[0])
	}
	return slices.Contains([]name{"DeviceGray", "DeviceRGB", "DeviceCMYK", "CalGray", "CalRGB", "ICCBased"}, key)
}

func (p *painter) setState(state dict) {
	f := p.file
	p.fill.opacity = float32(f.number(state["ca"], float64(p.fill.opacity)))
	p.stroke.opacity = float32(f.number(state["CA"], float64(p.stroke.opacity)))
	p.lineWidth = f.number(state["LW"], p.lineWidth)
	if state["BM"] != nil {
		p.blended = as[name](f, state["BM"]) != "Normal"
	}
	if state["SMask"] != nil {
		p.masked = as[name](f, state["SMask"]) != "None"
	}
}

func (p *painter) moveTo(x, y float64) {
	x, y = p.transform.apply(x, y)
	if len(p.path) == maxShapes {
		p.path[maxShapes-1].slanted = true
		return
	}
	p.path = append(p.path, subpath{box: point(x, y), x: x, y: y, points: 1})
}

func (p *painter) lineTo(x, y float64, curved bool) {
	const straight = 0.1 // points by which a level or upright line may lean
	if len(p.path) == 0 {
		return
	}
	s := &p.path[len(p.path)-1]
	x, y = p.transform.apply(x, y)
	s.slanted = s.slanted || curved || math.Abs(x-s.x) > straight && math.Abs(y-s.y) > straight
	s.box = s.union(point(x, y))
	s.x, s.y = x, y
	s.points++
}

func (p *painter) isOpaque() bool {
	return p.fill.opacity >= 1 && !p.blended && !p.masked && !p.seeThrough
}

func (p *painter) fillPath() {
	if p.fill.opacity == 0 {
		return
	}
	for i, s := range p.path {
		// Subpaths that overlap may cut holes in each other.
		const mostCompared = 16
		solid := s.isRectangle() && p.isOpaque() && p.fill.color.known && len(p.path) <= mostCompared
		for j := 0; solid && j < len(p.path); j++ {
			solid = j == i || !s.meets(p.path[j].box)
		}
		p.addShape(shape{box: s.box, color: p.fill.color, solid: solid, straight: !s.slanted})
	}
}

func (p *painter) strokePath() {
	half := p.lineWidth * math.Sqrt(math.Abs(p.transform[0]*p.transform[3]-p.transform[1]*p.transform[2])) / 2
	line := func(b box, straight bool) {
		if b.width() > b.height() {
			b = b.grown(0, half)
		} else {
			b = b.grown(half, 0)
		}
		p.addShape(shape{box: b, color: p.stroke.color, straight: straight})
	}
	for _, s := range p.path {
		switch {
		case p.stroke.opacity == 0:
		case s.isDot():
			p.addShape(shape{box: s.box, color: p.stroke.color})
		case s.isRectangle():
			line(box{s.x0, s.y0, s.x1, s.y0}, true)
			line(box{s.x0, s.y1, s.x1, s.y1}, true)
			line(box{s.x0, s.y0, s.x0, s.y1}, true)
			line(box{s.x1, s.y0, s.x1, s.y1}, true)
		case s.points == 2 && !s.slanted, 2*half > thickestRule:
			line(s.box, !s.slanted)
		}
	}
}

func (p *painter) endPath() {
	if p.clipDue && len(p.path) > 0 {
		bounds := p.path[0].box
		for _, s := range p.path {
			bounds = bounds.union(s.box)
		}
		p.clip = p.clip.intersection(bounds)
		p.seeThrough = p.seeThrough || len(p.path) > 1 || !p.path[0].isRectangle()
	}
	p.path, p.clipDue = p.path[:0], false
}

func (p *painter) addShape(s shape) {
	s.box = s.intersection(p.clip)
	if s.isEmpty() || p.marks.layerOffFrom > 0 || !s.straight && !s.image && !s.isDot() && s.length() < thickestRule {
		return
	}
	if s.isRule() {
		p.spans.noticeRule(s.box)
	}
	p.canvas.add(s)
}

// addImage takes an image that has no holes as opaque.
func (p *painter) addImage(isOpaque bool) {
	m := &p.transform
	isUpright := m[1] == 0 && m[2] == 0 || m[0] == 0 && m[3] == 0
	p.addShape(shape{box: m.around(box{0, 0, 1, 1}), image: true, solid: isOpaque && isUpright && p.isOpaque()})
}

// isOpaqueImage reports whether an image has no mask, or one that lets nothing through.
func (f *file) isOpaqueImage(image dict) bool {
	const longestPlainMask = 2048 // bytes; one of a single value packs into less
	mask := as[*stream](f, image["SMask"])
	if mask == nil || len(mask.raw) > longestPlainMask || mask.dict["Decode"] != nil {
		return mask == nil && image["Mask"] == nil && image["SMaskInData"] == nil && image["ImageMask"] != true
	}
	opacities, _ := f.decode(mask)
	return opacities != "" && strings.Count(opacities, "\xff") == len(opacities)
}

// ink returns how text of the given size would now be drawn.
func (p *painter) ink(size float64) ink {
	const faintest = 0.04 // opacity
	k := ink{color: p.fill.color, clip: p.clip, size: size, shapesBelow: len(p.canvas.shapes)}
	switch mode := p.textMode; {
	case mode == 3, mode == 0 && p.fill.opacity < faintest:
		k.invisible = true
	case mode == 2 && p.stroke.color == p.fill.color: // made bold by an outline
	case mode != 0 || p.blended:
		k.color = color{}
	}
	return k
}

// addAnnotations draws the marks that a reviewer put over text to take it out.
func (p *painter) addAnnotations(annotations array) {
	f := p.file
	for _, annotation := range annotations {
		number, _ := annotation.(reference)
		if f.objects[number] != nil && strings.Contains(f.objects[number].text, "/Link") { // they are many, and not worth parsing
			continue
		}
		entries := as[dict](f, annotation)
		kind := as[name](f, entries["Subtype"])
		isFilled := kind == "Square" && len(as[array](f, entries["IC"])) > 0 && f.number(entries["CA"], 1) >= 1 && entries["BM"] == nil
		const hiddenFlag = 2
		if !isFilled && kind != "StrikeOut" && kind != "Redact" || int(f.number(entries["F"], 0))&hiddenFlag != 0 {
			continue
		}
		cover := shape{box: f.box(entries["Rect"], box{}), solid: true}
		if kind != "StrikeOut" {
			cover.color = gray(0)
		}
		corners := as[array](f, entries["QuadPoints"])
		if len(corners) == 0 {
			p.canvas.add(cover)
		}
		for ; len(corners) >= 8 && f.charge(64); corners = corners[8:] {
			quad := point(f.number(corners[0], 0), f.number(corners[1], 0))
			for i := 2; i < 8; i += 2 {
				quad = quad.union(point(f.number(corners[i], 0), f.number(corners[i+1], 0)))
			}
			cover.box = quad
			p.canvas.add(cover)
		}
	}
}
