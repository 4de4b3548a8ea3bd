package textproc

import (
	"strings"

	"dppsum/internal/document"
)

// The ranks of headings. A heading closes the sections of its own rank and of greater ones.
const (
	titleRank    = iota
	divisionRank // "PART II", "Chapter 3"
	subtitleRank
	sectionRank                   // the first level of markup, "3", "SEC. 3.", a version, a line in capitals
	minorRank   = sectionRank + 8 // nothing tells its rank
	termRank    = minorRank + 1   // the term of a definition, or a program's option
)

// opensSection reports whether sentence i, which opens a passage, is a heading with text under it.
func (o *outline) opensSection(i int32) bool {
	s := &o.Sentences[i]
	if s.Kind == document.Heading {
		return true
	}
	if s.Role == Body && !s.Traits.Has(Unfinished) || !o.trustsGuesses || i+1 == o.end || s.Kind > document.Item {
		return false
	}
	next := &o.Sentences[i+1]
	if !next.Traits.Has(OpensParagraph) || o.blockOf(s).Speaker != 0 || isAttribution(o.textOf(s)) {
		return false
	}
	if s.Kind == document.Item { // "2. Methods", unless it is one of a list of names
		_, m := o.markerOf(s)
		return (s.Role == Heading || o.isSetApart(i)) && m.count != "" && !o.isSiblingItem(i+1, m) && !o.isSiblingItem(i-1, m)
	}
	if isVersionLine(o.textOf(s)) && (next.Kind == document.Item || next.Role == Heading || s.Role != Body) {
		return true
	}
	return s.Role == Heading && !startsLower(o.textOf(s)) && (next.Kind == document.Paragraph || o.introducer(i+1) == None)
}

// isAttribution is true of a line such as "-- Mark Twain". It belongs to the text
// above it, so as a heading it would give the text below to the wrong author.
func isAttribution(line string) bool {
	const dashes = "-–—―"
	name := strings.TrimLeft(line, dashes)
	return len(line)-len(name) > 1 && startsUpper(strings.TrimSpace(name)) && !strings.ContainsRune(dashes, lastRune(name))
}

// isSetApart reports whether sentence i is a short line with no stop, between blank lines.
func (o *outline) isSetApart(i int32) bool {
	s := &o.Sentences[i]
	text := o.textOf(s)
	return s.Size.Words <= longestHeading && startsUpper(text) && wordBefore(text) != "" && !strings.Contains(text, "\n") &&
		o.Sentences[i+1].Block != s.Block && (i == o.first || o.Sentences[i-1].Block != s.Block && o.introducer(i) == None)
}

func (o *outline) isSiblingItem(i int32, m marker) bool {
	if i < o.first || o.Sentences[i].Kind != document.Item {
		return false
	}
	_, other := o.markerOf(&o.Sentences[i])
	return other.style() == m.style()
}

func (o *outline) rankOf(i int32) int {
	s := &o.Sentences[i]
	text := o.textOf(s)
	level := o.blockOf(s).Level
	if level >= document.TermLevel && s.Kind == document.Heading {
		return termRank + int(level) - document.TermLevel
	}
	if level == 0 && startsWithOption(text) {
		return termRank
	}
	if level > 0 && s.Kind == document.Heading {
		return sectionRank + int(level) - 1
	}
	marks := headingMarks(text)
	if marks > 0 {
		return sectionRank + marks - 1
	}
	underline := o.underline(s)
	if underline != 0 {
		return sectionRank + strings.IndexByte("=-~*+#_|", underline)
	}
	rank, _ := divisionLabel(text)
	if rank > 0 {
		return rank
	}
	number := text[:len(text)-len(strings.TrimLeft(text, "0123456789."))]
	switch {
	case isVersionLine(text), strings.Contains(text, debianVersionSign), s.Kind == document.Item:
		return sectionRank
	case number != "" && len(number) < len(text) && skipDigits(number, 0) <= 2:
		return sectionRank + strings.Count(strings.TrimRight(number, "."), ".")
	case i == o.first && (s.Size.Words > 2 || i+1 < o.end && o.Sentences[i+1].Role != Body):
		return titleRank
	case isCapitals(text):
		return sectionRank
	}
	return minorRank
}

// headingMarks counts the "#" or "=" that open a heading of Markdown or a wiki.
func headingMarks(line string) int {
	if line[0] != '#' && line[0] != '=' {
		return 0
	}
	marks := len(line) - len(strings.TrimLeft(line, line[:1]))
	if line[0] == '#' && byteAt(line, marks) != ' ' || line[0] == '=' && !strings.HasSuffix(line, "==") {
		return 0
	}
	return marks
}

// underline returns the first character of a rule on the line below s, or 0.
func (o *outline) underline(s *Sentence) byte {
	const reach = 200
	_, below, _ := strings.Cut(head(o.doc.Text[s.End:], reach), "\n")
	below = strings.TrimSpace(below[:lineEnd(below, 0)])
	if !isRule(below) {
		return 0
	}
	return below[0]
}

// divisionLabel reads the "SEC. 2." or "Chapter IV" that text starts with. The rank is 0 if there is none.
func divisionLabel(text string) (rank int, rest string) {
	if !isUpper(byteAt(text, 0)) {
		text = strings.TrimLeft(text, "`“")
	}
	label, rest, _ := strings.Cut(head(text, longestDivisionHeading), " ")
	switch label {
	case "TITLE", "Title", "PART", "Part", "CHAPTER", "Chapter", "BOOK", "Book", "APPENDIX", "Appendix":
		rank = divisionRank
	case "Subtitle", "SUBTITLE", "ARTICLE", "Article":
		rank = subtitleRank
	case "SEC.", "SECTION", "Section", "§":
		rank = sectionRank
	default:
		return 0, ""
	}
	number := wordAt(rest, 0)
	if number == "" || !isDigit(number[0]) && !isRoman(number) && (len(number) > 1 || !isUpper(number[0])) {
		return 0, ""
	}
	return rank, strings.TrimLeft(rest[len(number):], "0123456789.")
}

// longestDivisionHeading is in bytes: three lines of a statute.
const longestDivisionHeading = 240

// isDivisionHeading recognizes a passage such as "SEC. 2. FINDINGS.", which its
// full stops would cut into sentences, but not "Section 2 is repealed."
func (l *lexicon) isDivisionHeading(text string) bool {
	if len(text) > longestDivisionHeading {
		return false
	}
	rank, rest := divisionLabel(text)
	if rank == 0 {
		return false
	}
	rest = strings.TrimLeft(rest, " \n:-–—")
	return !hasLower(rest) || l.isTitleCase(rest) && !strings.Contains(rest, ". ")
}

// debianVersionSign is in each line that heads an entry of a Debian changelog.
const debianVersionSign = "; urgency="

// isVersionLine recognizes what heads an entry of a changelog: "v1.2", "[1.2.0] -
// 2024-05-01", "Version 8.1 (3 May 2024)".
func isVersionLine(line string) bool {
	const longest = 80
	if len(line) > longest || strings.IndexByte(line, '.') < 0 {
		return false
	}
	for place, word := range strings.Fields(line) {
		version := strings.TrimLeft(word, "[(v")
		major := skipDigits(version, 0)
		if major == 0 || byteAt(version, major) != '.' || !isDigit(byteAt(version, major+1)) {
			continue
		}
		before, rest, _ := strings.Cut(line, word)
		named := place > 0 || version != word
		return place <= 3 && !hasDigit(before) && (hasYear(rest) || rest == "" && (named || strings.Count(version, ".") > 1))
	}
	return false
}

// isRunInHeading recognizes the "Short Title." of "(a) Short Title.--This Act may be cited as".
func (o *outline) isRunInHeading(s *Sentence) bool {
	if !s.Traits.Has(OpensParagraph) || s.Size.Words > longestHeading {
		return false
	}
	return o.doc.Text[s.End-1] == '.' && hasAnyPrefix(o.doc.Text[s.End:], "--", "—")
}
