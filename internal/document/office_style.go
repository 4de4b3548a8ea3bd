package document

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/document/notation"
)

// This file holds what the readers of DOCX, PPTX and ODT share.

// effect is a property of a run that bears on what it says.
type effect uint16

const (
	bold effect = 1 << iota
	hiddenRun
	struck
	doubleStruck
	tinyRun
	blackHighlight
	raisedRun
	loweredRun
	nudgedUp // by some points, which may make an exponent or only adjust a line
	nudgedDown
	symbolFont
	overlined
)

// runFormat turns some effects on or off, and leaves the rest to an outer format.
type runFormat struct {
	named, on         effect
	color, background color  // an automatic color, which suits any background, is unknownColor
	size              uint16 // in half-points; 0 if it is not known
}

func (f *runFormat) set(e effect, on bool) {
	f.named |= e
	f.on = f.on&^e | pick(on, e, 0)
}

func (f runFormat) over(outer runFormat) runFormat {
	return runFormat{f.named | outer.named, f.on | outer.on&^f.named, cmp.Or(f.color, outer.color), f.background.over(outer.background), cmp.Or(f.size, outer.size)}
}

func (f runFormat) isHidden() bool { return f.on&(hiddenRun|struck|doubleStruck|tinyRun) != 0 }

func (f runFormat) isSeen() bool { return !f.isHidden() && !f.color.vanishesOn(f.background) }

// smallestLegible is the least size of text, in points.
const smallestLegible = 2

// officeStyle is a named style, or the properties of one paragraph.
type officeStyle struct {
	format       runFormat
	kind         Kind
	level        int
	parent       string
	isBackdrop   bool // of a frame that lies behind the text
	hasWideBands bool // of a table: they are more than one row or column
	fills        tableFills
}

func (s officeStyle) over(outer officeStyle) officeStyle {
	if s.kind == Paragraph || s.kind == Item && outer.kind != Paragraph { // a numbered heading is still a heading
		s.level = pick(outer.kind == Item, cmp.Or(s.level, outer.level), outer.level)
		s.kind = outer.kind
	}
	s.format = s.format.over(outer.format)
	s.fills, s.hasWideBands = s.fills.over(outer.fills), s.hasWideBands || outer.hasWideBands
	return s
}

// inherited gives each style what it leaves to its ancestors.
func inherited(styles map[string]officeStyle) map[string]officeStyle {
	const longestChain = 16 // a damaged file may have a loop
	resolved := make(map[string]officeStyle, len(styles))
	for name, style := range styles {
		parent := style.parent
		for steps := 0; parent != "" && steps < longestChain; steps++ {
			style = style.over(styles[parent])
			parent = styles[parent].parent
		}
		resolved[name] = style
	}
	return resolved
}

// styleOfName knows the built-in styles, whose names are English in every language.
func styleOfName(name string) officeStyle {
	name = strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_20_", ""), " ", ""))
	stem, level := strings.TrimRight(name, "0123456789"), 1
	if len(name) == len(stem)+1 {
		level = max(1, int(name[len(stem)]-'0'))
	}
	switch stem {
	case "heading", "title", "tocheading", "contentsheading":
		return officeStyle{kind: Heading, level: level}
	case "subtitle":
		return officeStyle{kind: Heading, level: 2}
	case "definitionterm":
		return officeStyle{kind: Heading, level: TermLevel}
	case "caption", "imagecaption", "tablecaption", "figurecaption":
		return officeStyle{kind: Caption}
	case "code", "sourcecode", "htmlpreformatted", "preformattedtext", "macro":
		return officeStyle{kind: Code}
	case "toc", "contents", "index", "tableoffigures", "bibliography", "endnotebibliography", "footnotetext", "endnotetext", "header", "footer", "author", "date":
		return officeStyle{kind: Note}
	}
	if strings.HasPrefix(stem, "list") || stem == "definition" || stem == "definitiondefinition" {
		return officeStyle{kind: Item, level: level}
	}
	return officeStyle{}
}

// officeParagraph gathers the text of a paragraph.
type officeParagraph struct {
	officeStyle
	inlineText
	hasLightText bool
	wasNudged    bool   // the last run was raised, and is no exponent
	lineSize     uint16 // of the last run that was on the line
}

// settingOf tells a run that is nudged to make an exponent or an index from one that only adjusts a line.
func (p *officeParagraph) settingOf(text string, format runFormat) setting {
	const usualSize = 22 // half-points
	if format.on&(nudgedUp|nudgedDown) != 0 && len(p.text) > 0 {
		isSmall := format.size > 0 && float64(format.size) < largestScript*float64(cmp.Or(p.lineSize, usualSize))
		isPower := format.on&nudgedUp != 0 && !p.wasNudged && strings.Trim(text, "0123456789-−") == ""
		if isPower || isSmall && len(text) <= longestScript {
			return pick(format.on&nudgedUp != 0, raised, lowered)
		}
	}
	if format.on&(raisedRun|loweredRun) != 0 {
		return pick(format.on&raisedRun != 0, raised, lowered)
	}
	p.wasNudged, p.lineSize = format.on&nudgedUp != 0, format.size
	return onLine
}

// officeWriter writes paragraphs as blocks.
type officeWriter struct {
	builder
	code      []byte // the lines of code so far, each a paragraph of the file
	footnotes builder

	// What could not be used.
	pictures int // characters of picture fonts, which have no text
	blended  int // characters in the color of their background
	charts   int
	embedded int
	comments int
}

func (w *officeWriter) addRun(p *officeParagraph, text string, format runFormat) {
	if text == "" || format.isHidden() {
		return
	}
	if !format.isSeen() && strings.TrimSpace(text) != "" {
		w.blended += utf8.RuneCountInString(text)
		isBlackedOut := format.background.vanishesOn(black) && format.color != transparent
		text = pick(isBlackedOut, pick(strings.HasSuffix(asString(p.text), blackBar), "", blackBar), " ")
	}
	if format.on&symbolFont != 0 {
		text = strings.Map(fromSymbolFont, text)
	}
	if format.on&overlined != 0 {
		text = withBar(text)
	}
	if strings.IndexByte(text, privateUseByte) >= 0 {
		text = strings.Map(w.withoutPicture, text)
	}
	p.hasLightText = p.hasLightText || format.on&bold == 0 && strings.TrimSpace(text) != ""
	p.add(text, pick(p.kind == Code, verbatim, p.settingOf(text, format)))
}

// Office programs keep the characters of symbol and picture fonts at these private codes.
const (
	firstFontCode  = 0xf000
	lastFontCode   = 0xf0ff
	privateUseByte = 0xef // starts them in UTF-8
)

func fromSymbolFont(r rune) rune {
	if r <= 0xff && !unicode.IsSpace(r) || r >= firstFontCode && r <= lastFontCode {
		return cmp.Or(notation.Symbol(byte(r)), r)
	}
	return r
}

func (w *officeWriter) withoutPicture(r rune) rune {
	if r < firstFontCode || r > lastFontCode {
		return r
	}
	w.pictures++
	return ' '
}

// finish writes a paragraph. Outside a table, a short one in bold is a heading.
func (w *officeWriter) finish(p *officeParagraph, inTable bool) {
	const longestHeading = 120 // bytes
	text := p.take()
	if p.kind == Code {
		w.code = append(append(w.code, text...), '\n')
		return
	}
	w.finishCode()
	text = strings.TrimSpace(text)
	if text == blackBar && !inTable {
		return
	}
	kind, level := p.kind, p.level
	if kind == Paragraph && !inTable && !p.hasLightText && len(text) < longestHeading && !strings.HasSuffix(text, ".") {
		kind, level = Heading, TermLevel-1
	}
	w.writeLines(kind, pick(kind == Item || kind == Heading, max(level, 1), 0), text)
	p.hasLightText = false
}

func (w *officeWriter) finishCode() {
	if len(w.code) > 0 {
		w.builder.code(asString(w.code))
		w.code = w.code[:0]
	}
}

// beginRow and endCell keep code on its own side of a cell's edge.
func (w *officeWriter) beginRow() tableRow {
	w.finishCode()
	return w.builder.beginRow()
}

func (w *officeWriter) endCell(row *tableRow, columns int) {
	w.finishCode()
	w.builder.endCell(row, columns)
}

// writeFootnote keeps apart the blocks that write makes.
func (w *officeWriter) writeFootnote(write func()) {
	body, code := w.builder, w.code
	w.builder, w.code, w.footnotes = w.footnotes, nil, builder{}
	write()
	w.finishCode()
	w.footnotes, w.builder, w.code = w.builder, body, code
}

func (w *officeWriter) result(places placeKind) *Document {
	w.finishCode()
	w.noteCount(w.pictures, "symbol of a picture font has no character", "symbols of a picture font have no character")
	w.noteCount(w.blended, "character in the color of its background was left out", "characters in the color of their background were left out")
	w.noteCount(w.charts, "chart or diagram was not read", "charts or diagrams were not read")
	w.noteCount(w.embedded, "embedded document was not read", "embedded documents were not read")
	w.noteCount(w.comments, "comment was left out", "comments were left out")
	d := w.article(places)
	if len(w.footnotes.blocks) == 0 {
		return d
	}
	// The footnotes come last, so that they are no part of a list or of a speaker's turn.
	offset := int32(len(d.Text) + len("\n\n"))
	d.Text += "\n\n" + asString(w.footnotes.text)
	for _, block := range w.footnotes.blocks {
		d.Blocks = append(d.Blocks, Block{Start: offset + block.Start, End: offset + block.End, Kind: Note})
	}
	return d
}

// isChart knows the address that says what a graphic holds.
func isChart(uri string) bool {
	return strings.HasSuffix(uri, "/chart") || strings.HasSuffix(uri, "/chartex")
}

// roleOfOfficeRow takes the first row for the header. Authors seldom mark one,
// and lay out prose in tables with and without it.
func roleOfOfficeRow(index int) rowRole { return pick(index == 0, firstRow, plainRow) }
