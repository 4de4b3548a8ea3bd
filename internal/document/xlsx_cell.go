package document

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
)

// cellText is the text of a cell: one string, or runs that may have their own fonts.
type cellText struct {
	text string // of the first run
	runs []cellRun
}

type cellRun struct {
	text string
	font *runFormat // nil for the cell's own
}

func (book *workbook) readSharedStrings(xml string) {
	item := textGatherer{colors: &book.colors}
	for tag := range xmlTags(xml) {
		item.add(tag)
		if tag.name == "si" && tag.closes {
			book.strings = append(book.strings, item.take())
		}
	}
}

// textGatherer gathers the runs of a string, without their phonetic readings.
type textGatherer struct {
	cellText
	colors   *cellColors
	value    string // of a cell, which counts only if it has no runs
	phonetic bool
	font     *runFormat // of the current run
}

func (t *textGatherer) add(tag xmlTag) {
	switch {
	case tag.name == "rPh":
		t.phonetic = !tag.closes
	case !tag.opens:
	case tag.name == "v" && !tag.closes:
		t.value = tag.text()
	case tag.name == "t" && !tag.closes && !t.phonetic:
		t.addRun(withoutEscapes(tag.text()))
	case tag.name == "r":
		t.font = nil
	case tag.name == "rPr":
		t.font = &runFormat{}
	case t.font != nil:
		t.colors.readFontProperty(tag, t.font)
	}
}

func (t *textGatherer) addRun(text string) {
	if t.runs == nil && t.text != "" {
		t.runs = []cellRun{{text: t.text}}
	}
	if t.runs != nil || t.font != nil {
		t.runs = append(t.runs, cellRun{text, t.font})
	}
	t.text = cmp.Or(t.text, text)
}

// take returns the string, and starts the next.
func (t *textGatherer) take() cellText {
	whole := t.cellText
	if whole.text == "" {
		whole.text = withoutEscapes(t.value)
	}
	*t = textGatherer{colors: t.colors}
	return whole
}

// shown gives the runs that are seen on the cell's background, and reports whether any is not.
func (t cellText) shown(cell runFormat) (text string, isCut bool) {
	if t.runs == nil {
		if cell.on&symbolFont != 0 {
			t.text = strings.Map(fromSymbolFont, t.text)
		}
		return pick(cell.isSeen(), t.text, ""), !cell.isSeen() && t.text != ""
	}
	var out inlineText
	for _, run := range t.runs {
		format := cell
		if run.font != nil {
			format = run.font.over(runFormat{on: cell.on & hiddenRun, background: cell.background})
			format.color = cmp.Or(format.color, black)
		}
		if format.on&symbolFont != 0 {
			run.text = strings.Map(fromSymbolFont, run.text)
		}
		switch {
		case !format.isSeen() && (format.isHidden() || strings.TrimSpace(run.text) != ""):
			isCut = true
		case format.on&(raisedRun|loweredRun) != 0:
			out.add(run.text, pick(format.on&raisedRun != 0, raised, lowered))
		default:
			out.add(run.text, verbatim)
		}
	}
	return out.take(), isCut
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

// cellValue gives what a cell shows, with dates as 2024-12-31, and reports whether it has text that is not seen.
func (sh *sheet) cellValue(cell xmlTag, content cellText, column, row int) (text string, isCut bool) {
	style := itemAt(sh.styles, cell.number("s"))
	format := style.ofText
	switch cell.attribute("t") {
	case "s":
		i, err := strconv.Atoi(content.text)
		if err != nil || i < 0 || i >= len(sh.strings) {
			return "", false
		}
		content = sh.strings[i]
	case "e": // an error, such as #N/A
		return "", false
	case "b":
		content.text = strings.ToUpper(strconv.FormatBool(isTrue(content.text)))
	case "", "n":
		content.text, format = sh.shownNumber(content.text, style.numbers), style.ofNumbers
	}
	text, isCut = content.shown(format)
	if isCut && sh.mayRecolor(column, row) {
		format.background = unknownColor
		return content.shown(format)
	}
	return text, isCut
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
