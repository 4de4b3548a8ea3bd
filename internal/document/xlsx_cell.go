package document

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
)

// sharedString is the text of a cell.
type sharedString struct {
	text   string
	struck bool // some text was struck out, and is left out
	styled bool // its runs have their own fonts, which replace the cell's
}

func sharedStrings(xml string) (shared []sharedString) {
	var item richText
	for tag := range xmlTags(xml) {
		item.add(tag)
		if tag.name == "si" && tag.closes {
			shared = append(shared, item.take())
		}
	}
	return shared
}

// richText gathers the runs of a string, without their phonetic readings.
type richText struct {
	sharedString
	joined   strings.Builder // used from the second run on
	value    string          // of a cell, which counts only if it has no runs
	phonetic bool
	// The font of the current run.
	strike bool
	shift  string
}

func (t *richText) add(tag xmlTag) {
	switch tag.name {
	case "rPh":
		t.phonetic = !tag.closes
	case "r":
		t.strike, t.shift = false, ""
	case "rPr":
		t.styled = true
	case "strike":
		t.strike = t.strike || tag.opens && isOn(tag)
	case "vertAlign":
		if tag.opens {
			t.shift = tag.attribute("val")
		}
	case "v":
		if !tag.closes {
			t.value = tag.text()
		}
	case "t":
		if !tag.closes && !t.phonetic {
			t.addRun(tag.text())
		}
	}
}

// isOn reads a switch such as <strike/> or <strike val="0"/>.
func isOn(tag xmlTag) bool {
	value := tag.attribute("val")
	return value == "" || isTrue(value)
}

func (t *richText) addRun(text string) {
	if t.strike {
		t.struck = true
		return
	}
	if t.shift == "superscript" || t.shift == "subscript" {
		text = shifted(t.shift == "superscript", t.text, text)
	}
	if t.text == "" {
		t.text = text
		return
	}
	if t.joined.Len() == 0 {
		t.joined.WriteString(t.text)
	}
	t.joined.WriteString(text)
	t.text = t.joined.String()
}

// take returns the string, and starts the next.
func (t *richText) take() sharedString {
	s := t.sharedString
	if s.text == "" && !s.struck {
		s.text = t.value
	}
	*t = richText{}
	s.text = withoutEscapes(s.text)
	return s
}

// withoutEscapes undoes those such as _x000D_.
func withoutEscapes(text string) string {
	const length = len("_x000D_")
	w := rewriter{source: text}
	for at := 0; ; at++ {
		next := strings.Index(text[at:], "_x")
		at += next
		if next < 0 || at+length > len(text) {
			return w.result()
		}
		code, err := strconv.ParseUint(text[at+2:at+length-1], 16, 16)
		if err == nil && text[at+length-1] == '_' {
			w.replace(at, at+length, string(rune(code)))
			at += length - 1
		}
	}
}

// cellStyle is what matters of a cell's font and number format.
type cellStyle struct {
	strike bool
	format numberFormat
}

type numberFormat uint8

const (
	plainFormat numberFormat = iota
	dateFormat
	timeFormat
	percentFormat
	blankFormat // ";;;", which shows nothing
)

func cellStyles(xml string) (styles []cellStyle) {
	codes := map[string]string{}
	var struckFonts []bool
	section := ""
	for tag := range xmlTags(xml) {
		switch {
		case tag.name == "fonts", tag.name == "cellXfs", tag.name == "numFmts":
			section = tag.name
			if tag.closes {
				section = ""
			}
		case !tag.opens:
		case section == "numFmts":
			codes[tag.attribute("numFmtId")] = tag.attribute("formatCode")
		case section == "fonts" && tag.name == "font":
			struckFonts = append(struckFonts, false)
		case section == "fonts" && tag.name == "strike" && struckFonts != nil:
			struckFonts[len(struckFonts)-1] = isOn(tag)
		case section == "cellXfs" && tag.name == "xf":
			font, _ := strconv.Atoi(tag.attribute("fontId"))
			id := tag.attribute("numFmtId")
			styles = append(styles, cellStyle{font >= 0 && font < len(struckFonts) && struckFonts[font], formatOfCode(id, codes[id])})
		}
	}
	return styles
}

// formatOfCode takes a format's number, and its code unless it is built in (ECMA-376, 18.8.30).
func formatOfCode(id, code string) numberFormat {
	number, _ := strconv.Atoi(id)
	letters := strings.ToLower(cutSpans(cutSpans(code, `"`, `"`), "[", "]"))
	switch {
	case code == ";;;":
		return blankFormat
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

// cellValue gives what a cell shows, with dates as 2024-12-31.
func (book *workbook) cellValue(cell xmlTag, content sharedString) sharedString {
	var style cellStyle
	if book.styles != nil {
		i, _ := strconv.Atoi(cmp.Or(cell.attribute("s"), "0"))
		if i >= 0 && i < len(book.styles) {
			style = book.styles[i]
		}
	}
	switch cell.attribute("t") {
	case "s":
		i, err := strconv.Atoi(content.text)
		if err != nil || i < 0 || i >= len(book.strings) {
			return sharedString{}
		}
		content = book.strings[i]
	case "e": // an error, such as #N/A
		return sharedString{}
	case "b":
		content.text = strings.ToUpper(strconv.FormatBool(isTrue(content.text)))
	case "", "n":
		content.text = book.shownNumber(content.text, style.format)
	}
	if style.format == blankFormat || style.strike && !content.styled {
		return sharedString{struck: content.text != ""}
	}
	return content
}

func (book *workbook) shownNumber(text string, format numberFormat) string {
	const (
		shownDigits = 15      // Excel keeps 17, as in 4.0999999999999996
		lastDay     = 2958465 // of the year 9999
	)
	if format == plainFormat && len(text) <= shownDigits {
		return text
	}
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil, format == plainFormat && !strings.Contains(text, "."):
		return text
	case format == percentFormat:
		return strconv.FormatFloat(100*number, 'g', shownDigits, 64) + "%"
	case format != dateFormat && format != timeFormat, !(number >= 0 && number <= lastDay):
		return strconv.FormatFloat(number, 'g', shownDigits, 64)
	}
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if book.date1904 {
		start = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	const secondsPerDay = 24 * 60 * 60
	seconds := int64(math.Round(number * secondsPerDay))
	date := time.Unix(start.Unix()+seconds, 0).UTC()
	switch {
	case format == timeFormat:
		return date.Format(time.TimeOnly)
	case seconds%secondsPerDay == 0:
		return date.Format(time.DateOnly)
	}
	return date.Format(time.DateTime)
}
