package textproc

import (
	"cmp"
	"slices"
	"strings"

	"dppsum/internal/document"
)

// Speaker returns the name of who says or writes a sentence, or "" if nobody is named.
// A subject line is nobody's, since who replies under it may well deny it.
func (t *Text) Speaker(sentence int) string {
	s := &t.Sentences[sentence]
	speaker := t.blockOf(s).Speaker
	if speaker == 0 || s.Kind == document.Heading {
		return ""
	}
	return t.Documents[s.Document].Speakers[speaker-1]
}

// Headings returns the headings above a sentence, outermost first, without the
// marks that make a heading in plain text, such as "##".
func (t *Text) Headings(sentence int) []string {
	var headings []string
	for i := t.Sentences[sentence].Section; i != None; i = t.Sentences[i].Section {
		heading := t.String(int(i))
		if t.Documents[t.Sentences[i].Document].Plain && headingMarks(heading) > 0 {
			heading = strings.TrimSuffix(strings.Trim(heading[headingMarks(heading):], "= "), " "+heading[:headingMarks(heading)])
		}
		headings = append(headings, heading)
	}
	slices.Reverse(headings)
	return headings
}

// Defines reports whether a sentence is part of a definition in markup. Its Section is then the term.
func (t *Text) Defines(sentence int) bool {
	s := &t.Sentences[sentence]
	return s.Section != None && s.Kind != document.Heading && t.blockOf(&t.Sentences[s.Section]).Level >= document.TermLevel
}

func (t *Text) blockOf(s *Sentence) *document.Block {
	return &t.Documents[s.Document].Blocks[s.Block]
}

// outline follows the headings and lists that are open at a place in one document.
type outline struct {
	*Text
	doc        *document.Document
	first, end int32 // the document's sentences
	// trustsGuesses is set when markup names too few headings to be all of them.
	trustsGuesses bool

	sections []section
	lists    []openList
	left     []openList // that a paragraph closed; the next number opens them again
	margin   int32      // the sentence that opens the latest paragraph outside lists, or None
	stem     int32      // of the passage that is being read
	indented int32      // the latest stem of paragraphs that are only indented, or None
	header   int32      // of the table that is being read
}

type section struct {
	heading int32
	rank    int
}

// openList is one level of a nested list.
type openList struct {
	indent  int
	marker  marker // of its latest item
	style   countStyle
	stem    int32
	item    int32 // the first sentence of its latest item
	heading int32 // that opens its latest item, as in "(a) Short Title.--", or None
}

// deepestList bounds the work on a list whose items never line up.
const deepestList = 16

// linkContext gives each sentence its Section and Stem.
func (t *Text) linkContext() {
	o := outline{Text: t}
	for int(o.end) < len(t.Sentences) {
		o.first = o.end
		doc := t.Sentences[o.first].Document
		marked := 0
		for ; int(o.end) < len(t.Sentences) && t.Sentences[o.end].Document == doc; o.end++ {
			if t.Sentences[o.end].Kind == document.Heading {
				marked++
			}
		}
		o.doc = t.Documents[doc]
		o.trustsGuesses = o.doc.Plain || marked <= 1
		o.sections, o.lists, o.stem, o.header = o.sections[:0], o.lists[:0], None, None
		o.left, o.margin, o.indented = o.left[:0], None, None
		for i := o.first; i < o.end; i++ {
			o.link(i)
		}
	}
}

func (o *outline) link(i int32) {
	s := &o.Sentences[i]
	if s.Traits.Has(OpensParagraph) {
		switch {
		case o.isNameLine(i):
			s.Kind, s.Role, s.Traits = document.Paragraph, Body, s.Traits&^Unfinished
		case o.opensSection(i):
			o.openSection(i)
			return
		}
		o.closeTerms(s)
		o.stem = o.stemOfPassage(i)
	}
	s.Section, s.Stem = o.section(), o.stem
	if s.Kind == document.Item && len(o.lists) > 0 && o.isRunInHeading(s) {
		s.Kind, s.Role = document.Heading, Heading
		o.lists[len(o.lists)-1].heading = i
	}
}

// section returns the innermost open heading.
func (o *outline) section() int32 {
	for _, list := range slices.Backward(o.lists) {
		if list.heading != None {
			return list.heading
		}
	}
	if len(o.sections) == 0 {
		return None
	}
	return o.sections[len(o.sections)-1].heading
}

func (o *outline) openSection(i int32) {
	rank := o.rankOf(i)
	for len(o.sections) > 0 && o.sections[len(o.sections)-1].rank >= rank {
		o.sections = o.sections[:len(o.sections)-1]
	}
	o.lists, o.left, o.stem = o.lists[:0], o.left[:0], None
	s := &o.Sentences[i]
	s.Kind, s.Role, s.Section, s.Stem = document.Heading, Heading, o.section(), None
	s.Traits &^= ListItem
	o.sections = append(o.sections, section{i, rank})
}

// closeTerms ends the definitions that the passage which s opens is no part of.
// Markup makes items of a definition, and plain text indents it.
func (o *outline) closeTerms(s *Sentence) {
	for len(o.sections) > 0 {
		last := o.sections[len(o.sections)-1]
		if last.rank < termRank || !o.doc.Plain && s.Kind != document.Paragraph || o.doc.Plain && o.column(s) > o.column(&o.Sentences[last.heading]) {
			return
		}
		o.sections = o.sections[:len(o.sections)-1]
	}
}

// column returns how far from the start of its line s is set.
func (o *outline) column(s *Sentence) int {
	lead := o.doc.Text[max(0, s.Start-widestPage):s.Start]
	return indentOf(lead[strings.LastIndexByte(lead, '\n')+1:])
}

// stemOfPassage finds the stem of the paragraph, item, line of code or row that sentence i opens.
func (o *outline) stemOfPassage(i int32) int32 {
	s := &o.Sentences[i]
	if i > o.first && o.blockOf(s).Speaker != o.blockOf(&o.Sentences[i-1]).Speaker {
		o.lists, o.left = o.lists[:0], o.left[:0]
	}
	continues := i > o.first && o.Sentences[i-1].Kind == s.Kind
	switch s.Kind {
	case document.Item:
		return o.enterItem(i)
	case document.Code:
		if continues && (o.doc.Plain || o.Sentences[i-1].Block == s.Block) {
			return o.stem
		}
		return o.introducer(i)
	case document.Table:
		level := o.blockOf(s).Level
		if continues && (level != 1 || o.Sentences[i-1].Block == s.Block) {
			return o.header
		}
		o.header = None
		if level == 1 || level == 0 && o.looksLikeHeader(s) {
			o.header = i
		}
		return o.introducer(i)
	case document.Paragraph, document.Record:
		if o.isIndentedItem(i) {
			s.Kind, s.Traits = document.Item, s.Traits|ListItem
			return o.indented
		}
		o.enterParagraph(i)
	}
	return None
}

// isIndentedItem recognizes, in plain text, the paragraphs that are set deeper than a line which ends
// in a colon. They are its list or quotation, though they have no markers.
func (o *outline) isIndentedItem(i int32) bool {
	const shortestStem = 4           // words
	const shortList, longest = 4, 60 // sentences; past the second, the indent is the text's own
	s := &o.Sentences[i]
	if !o.doc.Plain || i == o.first || len(o.lists) > 0 || o.margin == None || s.Role == Heading {
		return false
	}
	before := &o.Sentences[i-1]
	goesOn := o.indented != None && before.Stem == o.indented
	if !goesOn && (o.introducer(i) == None || !announces(o.textOf(before)) || before.Size.Words < shortestStem) {
		return false
	}
	margin := o.column(&o.Sentences[o.margin]) + 1
	if goesOn || o.shallowestColumn(s) <= margin {
		return o.shallowestColumn(s) > margin
	}
	o.indented = i - 1
	length := slices.IndexFunc(o.Sentences[i:min(o.end, i+longest)], func(s Sentence) bool {
		return s.Traits.Has(OpensParagraph) && o.shallowestColumn(&s) <= margin
	})
	if length < 0 {
		length = int(o.end - i)
	}
	// The greeting of a speech ends in a colon too, and all the rest may be indented.
	return length < longest && (2*length < int(o.end-o.first) || length <= shortList && int(i)+length < int(o.end) || o.doc.IsMail())
}

// shallowestColumn is the lesser indent of a sentence's first two lines, since a paragraph may have only its first set in.
func (o *outline) shallowestColumn(s *Sentence) int {
	_, below, wraps := strings.Cut(o.textOf(s), "\n")
	if !wraps {
		return o.column(s)
	}
	return min(o.column(s), indentOf(below[:skipSpace(below, 0)]))
}

// enterParagraph closes the lists that the paragraph at i is no part of.
func (o *outline) enterParagraph(i int32) {
	s := &o.Sentences[i]
	if i > o.first && o.Sentences[i-1].Stem != None && o.Sentences[i-1].Role == Apparatus && startsLower(o.textOf(s)) {
		s.Traits |= Leans // "where n is…" ends the sentence that introduced the code
	}
	const shallowest = 2 * tabWidth // of a line that is part of the list above it, whatever the list's indent
	depth := len(o.lists)
	if depth > 0 && o.Sentences[i-1].Block == s.Block && o.column(s) >= shallowest {
		return
	}
	for depth > 0 && !o.isInside(s, o.lists[depth-1]) {
		depth--
	}
	if depth < len(o.lists) && len(o.left) == 0 {
		o.left = append(o.left[:0], o.lists...)
	}
	o.lists = o.lists[:depth]
	if depth == 0 {
		o.margin = i
	}
}

// isInside reports whether a paragraph is part of the latest item of a list. It must be set
// deeper than the item's marker, and than other paragraphs, which may all have their first line indented.
func (o *outline) isInside(s *Sentence, list openList) bool {
	if !o.doc.Plain {
		return tabWidth*int(o.blockOf(s).Level) >= max(1, list.indent)
	}
	column, wraps := o.shallowestColumn(s), strings.Contains(o.textOf(s), "\n")
	return column > list.indent && (wraps || o.margin == None || column > o.column(&o.Sentences[o.margin]))
}

// enterItem finds the list that an item belongs to, or opens one, and returns its stem.
func (o *outline) enterItem(i int32) int32 {
	item := openList{item: i, heading: None}
	item.indent, item.marker = o.markerOf(&o.Sentences[i])
	item.style = item.marker.style()
	item.stem = o.introducer(i)
	if item.stem == None && slices.ContainsFunc(o.left, func(list openList) bool { return list.marker.precedes(item.marker) }) {
		o.lists = append(o.lists[:0], o.left...)
	}
	o.left = o.left[:0]
	// A first item after its stem opens a list, however the lines are indented.
	first := len(item.marker.count) == 1 && isOneOf(item.marker.count[0], "1aAiI")
	if first && item.stem != None && announces(o.textOf(&o.Sentences[item.stem])) && len(o.lists) < deepestList {
		o.lists = append(o.lists, item)
		return item.stem
	}
	// Numbers may be aligned on the right, so one column is no difference.
	for len(o.lists) > 0 && o.lists[len(o.lists)-1].indent > item.indent+1 {
		o.lists = o.lists[:len(o.lists)-1]
	}
	for depth, list := range slices.Backward(o.lists) {
		if list.indent >= item.indent-1 && list.takes(item) || depth+1 == deepestList {
			item.style, item.stem = list.style, list.stem
			o.lists = append(o.lists[:depth], item)
			return item.stem
		}
	}
	if item.stem == None {
		item.stem = o.finishedStem(i)
	}
	o.lists = append(o.lists, item)
	return item.stem
}

// finishedStem finds what governs a list that no unfinished sentence leads up to: the
// outer item if that has a stem itself, or the sentence before if the items are clauses.
func (o *outline) finishedStem(i int32) int32 {
	if len(o.lists) > 0 && o.lists[len(o.lists)-1].stem != None {
		outer := o.lists[len(o.lists)-1]
		if o.Sentences[outer.item].Role != Body {
			return outer.stem
		}
		return outer.item
	}
	isClause := strings.HasSuffix(strings.TrimSuffix(strings.TrimSuffix(o.textOf(&o.Sentences[i]), " and"), " or"), ";")
	if isClause && i > o.first && o.Sentences[i-1].Role == Body && !o.Sentences[i-1].Traits.Has(Unfinished) {
		return i - 1
	}
	return None
}

// takes reports whether item is numbered as this list is. "(i)" is a letter after "(h)".
func (list openList) takes(item openList) bool {
	last, next := list.marker, item.marker
	if last.close != next.close || last.inBrackets != next.inBrackets || last.quoted != next.quoted || firstRune(last.bullet) != firstRune(next.bullet) {
		return false
	}
	return list.style == item.style || last.precedes(next)
}

// markerOf returns how deep the passage that s opens is set, and its list marker.
func (o *outline) markerOf(s *Sentence) (indent int, m marker) {
	const longestLead = 120 // bytes of indent and marker
	block := o.blockOf(s)
	if block.Level > 0 {
		return tabWidth * int(block.Level), m
	}
	from := max(int(block.Start), int(s.Start)-longestLead)
	from += strings.LastIndexByte(o.doc.Text[from:s.Start], '\n') + 1
	start := skipSpace(o.doc.Text, from)
	return indentOf(o.doc.Text[from:start]), cmp.Or(readMarker(o.doc.Text[start:s.End]), capitalMarker(o.doc.Text, start))
}

// introducer returns the sentence before i if it leads up to i, or else None.
func (o *outline) introducer(i int32) int32 {
	if i == o.first {
		return None
	}
	before, s := &o.Sentences[i-1], &o.Sentences[i]
	if !isProse(before.Kind) || !before.Traits.Has(Unfinished) || o.blockOf(before).Speaker != o.blockOf(s).Speaker {
		return None
	}
	text := o.textOf(before)
	if announces(text) || before.Role != Apparatus && !strings.HasSuffix(text, ";") &&
		(s.Kind == document.Code || s.Kind == document.Item && (before.Kind == document.Item || before.Role == Body && o.doc.IsMail()) || startsLower(o.textOf(s))) {
		return i - 1
	}
	return None
}

// announces reports whether a sentence ends in the colon or dash that comes before a list.
func announces(sentence string) bool {
	last := lastRune(sentence)
	return last == ':' || last == '：' || last == '—' || strings.HasSuffix(sentence, "--")
}

// looksLikeHeader judges the first row of a table that has no markup.
func (o *outline) looksLikeHeader(row *Sentence) bool {
	return o.underline(row) != 0 || !hasDigit(o.textOf(row))
}

func (o *outline) textOf(s *Sentence) string { return o.doc.Text[s.Start:s.End] }
