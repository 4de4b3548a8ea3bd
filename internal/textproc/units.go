package textproc

// longestWholeRecord is the size in characters past which a document is no mere record.
const longestWholeRecord = 1000

// settleUnits groups the sentences into articles and records, corrects the roles
// that only a whole unit can tell, and counts positions.
func (t *Text) settleUnits(l *lexicon) {
	for rest := t.Sentences; len(rest) > 0; t.Units++ {
		first, n := rest[0], 1
		for n < len(rest) && rest[n].Document == first.Document && !rest[n].Traits.Has(opensRecord) && (rest[n].Traits^first.Traits)&inRecord == 0 {
			n++
		}
		unit := rest[:n]
		rest = rest[n:]
		if n == 1 && (first.Traits.Has(inRecord) || len(t.Documents) > 1 && first.Size.Chars <= longestWholeRecord) {
			unit[0].Traits |= WholeRecord
		}
		t.markReferenceLists(unit, l)
		promoteGuesses(unit)
		position := int32(0)
		for i := range unit {
			s := &unit[i]
			s.Unit, s.Position = int32(t.Units), position
			s.Traits &^= inRecord | opensRecord | guessedRole
			if s.Role == Body {
				position++
			}
		}
	}
}

// markReferenceLists makes apparatus of what follows a heading such as
// "References", for as long as passages with a year or an address keep coming.
func (t *Text) markReferenceLists(unit []Sentence, l *lexicon) {
	const longestEntry = 12 // sentences
	text := t.Documents[unit[0].Document].Text
	for i := 0; i < len(unit); i++ {
		if s := &unit[i]; s.Role == Body || s.Size.Words > 4 || !l.headsReferences(text[s.Start:s.End]) {
			continue
		}
		for from, next := i+1, i+1; next < len(unit) && next-from < longestEntry; {
			end := next + 1
			for end < len(unit) && !unit[end].Traits.Has(OpensParagraph) {
				end++
			}
			entry := text[unit[next].Start:unit[end-1].End]
			if unit[next].Role == Heading && !unit[next].Traits.Has(guessedRole) || l.stopShare(entry) > 0.36 && len(entry) > 150 {
				break
			}
			if next = end; hasYear(entry) || hasContact(entry) {
				for ; from < end; from++ {
					unit[from].Role, unit[from].Traits = Apparatus, unit[from].Traits&^guessedRole
				}
				i = end - 1
			}
		}
	}
}

func (l *lexicon) headsReferences(heading string) bool {
	for heading != "" && !isLetter(heading[0]) && heading[0] < 0x80 { // a section number or "##"
		heading = heading[1:]
	}
	uses, end := l.opening(heading, referencesHead)
	return uses != 0 && len(heading)-end <= 3
}

// promoteGuesses makes Body of guessed headings and scraps where they are the
// text itself: a short record, a page of notes, one answer on each line.
func promoteGuesses(unit []Sentence) {
	var body, headings, scraps, headingCount int
	for i := range unit {
		switch s := &unit[i]; {
		case s.Role == Body:
			body += int(s.Size.Chars)
		case !s.Traits.Has(guessedRole):
		case s.Role == Heading:
			headings, headingCount = headings+int(s.Size.Chars), headingCount+1
		default:
			scraps += int(s.Size.Chars)
		}
	}
	allHeadings := headingCount >= 4 && headings > 2*body || body+scraps == 0
	allScraps := body == 0 || allHeadings
	if !allHeadings && !allScraps {
		return
	}
	for i := range unit {
		if s := &unit[i]; s.Traits.Has(guessedRole) && (s.Role == Scrap || allHeadings) {
			s.Role = Body
		}
	}
}
