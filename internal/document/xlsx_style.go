package document

import (
	"cmp"
	"strconv"
	"strings"
)

// cellStyle is what matters of a cell's font, fill and number format.
type cellStyle struct {
	ofText, ofNumbers runFormat
	numbers           numberFormat
}

type numberFormat uint8

const (
	plainFormat numberFormat = iota
	dateFormat
	timeFormat
	percentFormat
)

// cellColors resolves the ways in which a workbook names a color.
type cellColors struct {
	theme   theme
	indexed []string
}

// usualIndexedColors are those from index 8 on. The first eight also have the indexes from 0 (ECMA-376, 18.8.27).
const usualIndexedColors = "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 800000 008000 000080 808000 800080 008080 C0C0C0 808080 " +
	"9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF " +
	"00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 " +
	"003366 339966 003300 333300 993300 993366 333399 333333"

func newCellColors(t theme, styles string) cellColors {
	colors := cellColors{theme: t}
	for tag := range xmlTags(styles) {
		if tag.name == "rgbColor" && tag.opens {
			colors.indexed = append(colors.indexed, tag.attribute("rgb"))
		}
	}
	if colors.indexed == nil {
		usual := strings.Fields(usualIndexedColors)
		colors.indexed = append(usual[:8:8], usual...)
	}
	return colors
}

func (colors *cellColors) read(tag xmlTag) color {
	themeNames := [...]string{"lt1", "dk1", "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink"}
	digits := tag.attribute("rgb")
	if tag.attribute("indexed") != "" {
		digits = itemAt(colors.indexed, tag.number("indexed"))
	}
	c := hexColor(digits[max(0, len(digits)-len("RRGGBB")):]) // Excel ignores the opacity before them
	if tag.attribute("theme") != "" {
		c = cmp.Or(colors.theme.colors[itemAt(themeNames[:], tag.number("theme"))], unknownColor)
	}
	tint, _ := strconv.ParseFloat(tag.attribute("tint"), 64)
	if tint > 0 {
		return c.withLightness(1-tint, tint)
	}
	return c.withLightness(1+tint, 0)
}

func (colors *cellColors) readFontProperty(tag xmlTag, font *runFormat) {
	switch tag.name {
	case "strike":
		font.set(struck, tag.isSwitchedOn())
	case "sz":
		size := pixels(tag.attribute("val"), 1)
		font.set(tinyRun, size > 0 && size < smallestLegible)
	case "color":
		font.color = colors.read(tag)
	case "name", "rFont":
		font.set(symbolFont, tag.attribute("val") == "Symbol")
	case "vertAlign":
		font.set(raisedRun, tag.attribute("val") == "superscript")
		font.set(loweredRun, tag.attribute("val") == "subscript")
	}
}

func (book *workbook) readStyles(c *xmlCursor) {
	codes := map[string]string{}
	var fonts []runFormat
	var fills []color
	for name := range c.descendants() {
		switch name {
		case "numFmt":
			codes[c.attribute("numFmtId")] = c.attribute("formatCode")
		case "font":
			font := runFormat{color: black}
			for range c.children() {
				book.colors.readFontProperty(c.xmlTag, &font)
			}
			fonts = append(fonts, font)
		case "fill":
			fills = append(fills, book.colors.readFill(c))
		case "dxf":
			keepsColors := true
			for name := range c.children() {
				keepsColors = keepsColors && name != "fill" && name != "numFmt" && (name != "font" || !strings.Contains(c.innerXML(), "color"))
			}
			book.keepsColors = append(book.keepsColors, keepsColors)
		case "cellXfs":
			for range c.children() {
				format, id := itemAt(fonts, c.number("fontId")), c.attribute("numFmtId")
				format.background = itemAt(fills, c.number("fillId")).over(white)
				ofNumbers, ofText := formatsUnder(codes[id], format)
				book.styles = append(book.styles, cellStyle{ofText, ofNumbers, formatOfCode(id, codes[id])})
			}
		}
	}
}

func (colors *cellColors) readFill(c *xmlCursor) (fill color) {
	pattern := ""
	for name := range c.descendants() {
		switch {
		case name == "patternFill", name == "gradientFill":
			pattern = cmp.Or(c.attribute("patternType"), pick(name == "patternFill", "none", name))
			fill = pick(pattern == "none", transparent, unknownColor)
		case name == "fgColor" && pattern == "solid":
			fill = colors.read(c.xmlTag)
		}
	}
	return fill
}

// formatsUnder applies a number format, whose first section is for numbers and whose fourth is for text.
// A section may name a color, or leave out the value, as all do in ";;;".
func formatsUnder(code string, cell runFormat) (ofNumbers, ofText runFormat) {
	const ofAnyValue = "0#?@gdmyhs" // one of these stands for the value; "g" is in "General"
	sections := strings.Split(strings.ToLower(cutSpans(strings.ReplaceAll(code, `\;`, ""), `"`, `"`)), ";")
	first, last := sections[0], sections[len(sections)-1]
	ofNumbers, ofText = withColorOf(first, cell), cell
	hasWords := strings.Trim(code, `"; `) != "" && strings.HasPrefix(code, `"`) // as in "Yes";;"No"
	ofNumbers.set(hiddenRun, code != "" && !hasWords && !strings.ContainsAny(first, ofAnyValue+"["))
	if len(sections) == 4 || strings.Contains(last, "@") {
		ofText = withColorOf(last, cell)
		ofText.set(hiddenRun, !strings.ContainsAny(cutSpans(last, "[", "]"), ofAnyValue))
	}
	return ofNumbers, ofText
}

// withColorOf applies the "[white]" that a section may start with.
func withColorOf(section string, format runFormat) runFormat {
	name, _, found := strings.Cut(strings.TrimPrefix(section, "["), "]")
	if found && (namedColor(name).isSolid() || strings.HasPrefix(name, "color")) {
		format.color = namedColor(name)
	}
	return format
}

// formatOfCode takes a format's number, and its code unless it is built in (ECMA-376, 18.8.30).
func formatOfCode(id, code string) numberFormat {
	number, _ := strconv.Atoi(id)
	letters := strings.ToLower(cutSpans(cutSpans(code, `"`, `"`), "[", "]"))
	switch {
	case strings.Contains(letters, "%"), code == "" && (number == 9 || number == 10):
		return percentFormat
	case strings.ContainsAny(letters, "0#?") && !strings.Contains(letters, "ss"), strings.Contains(code, "[h"):
		return plainFormat
	case strings.ContainsAny(letters, "dy"), strings.Contains(letters, "mmm"):
		return dateFormat
	case strings.Contains(letters, "h"), code == "" && number >= 18 && number <= 21:
		return timeFormat
	case code == "" && (number >= 14 && number <= 22 || number >= 27 && number <= 36 || number >= 50 && number <= 58):
		return dateFormat
	}
	return plainFormat
}
