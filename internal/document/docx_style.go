package document

import (
	"cmp"
	"strings"
)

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
