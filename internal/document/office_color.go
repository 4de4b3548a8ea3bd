package document

import (
	"cmp"
	"strings"
)

// theme holds the colors that the parts of an Office file refer to by name.
type theme struct {
	colors     map[string]color // by names such as "dk1" and "accent2"
	plainFills map[int]bool     // the numbered fills that are just the color which they are given
	roles      xmlTag           // its attributes give the name for a role such as "bg1"
}

// themeOf reads the theme that a part refers to. Without one, text is black on white.
func (p *officePackage) themeOf(part string) theme {
	const probe, firstBackgroundFill = black | 0x123456, 1001
	t := theme{colors: map[string]color{"dk1": black, "lt1": white, "phClr": probe}, plainFills: map[int]bool{}}
	t.roles.attributes = `bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2"`
	c := p.cursor(p.optional(p.related(part, "theme")))
	for name := range c.descendants() {
		switch name {
		case "clrScheme":
			for name := range c.children() {
				t.colors[name] = t.colorIn(c)
			}
		case "fillStyleLst", "bgFillStyleLst":
			number := pick(name == "fillStyleLst", 1, firstBackgroundFill)
			for range c.children() {
				t.plainFills[number] = t.fill(c) == probe
				number++
			}
		case "objectDefaults", "extraClrSchemeLst": // other schemes follow, which are not in use
			return t
		}
	}
	return t
}

// colorIn reads the color inside the current element.
func (t theme) colorIn(c *xmlCursor) (found color) {
	for name := range c.children() {
		value := c.attribute("val")
		switch name {
		case "srgbClr", "sysClr":
			found = hexColor(cmp.Or(c.attribute("lastClr"), value))
		case "schemeClr":
			found = cmp.Or(t.colors[cmp.Or(t.roles.attribute(value), value)], unknownColor)
		default:
			found = namedColor(strings.ToLower(value))
		}
		for change := range c.children() {
			found = changedColor(found, change, c.attribute("val"))
		}
	}
	return found
}

func changedColor(c color, change, amount string) color {
	share := pixels(amount, 1) / pick(strings.HasSuffix(amount, "%"), 1.0, 100000)
	switch {
	case change == "alpha":
		return c.withOpacity(share)
	case change == "lumMod" && share >= 0:
		return c.withLightness(share, 0)
	case change == "lumOff" && share >= -1:
		return c.withLightness(1, share)
	}
	return pick(c == transparent, c, unknownColor)
}

// fill reads the current element, and gives 0 if it is no fill.
func (t theme) fill(c *xmlCursor) color {
	switch c.name {
	case "noFill":
		return transparent
	case "solidFill":
		return cmp.Or(t.colorIn(c), unknownColor)
	case "gradFill", "blipFill", "pattFill", "grpFill":
		return unknownColor
	case "fillRef", "bgRef":
		number := c.number("idx")
		if number%1000 == 0 {
			return transparent
		}
		return pick(t.plainFills[number], t.colorIn(c), unknownColor)
	}
	return 0
}

// fillIn gives the fill among the children of the current element, or 0.
func (t theme) fillIn(c *xmlCursor) (found color) {
	for range c.children() {
		found = cmp.Or(found, t.fill(c))
	}
	return found
}
