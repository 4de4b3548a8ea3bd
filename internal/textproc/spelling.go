package textproc

// Spellings returns, by stem, the form that the given sentences use most. A
// Term's own Word is only the first that was met. Scripts written without
// spaces have one form for each term, and are left out.
func (t *Text) Spellings(sentences []int) map[string]string {
	terms := newTermTable(languageOf(t.Language), nil, 0, 0)
	words := scanner{terms: terms, elides: terms.lexicon.elides}
	votes := map[string]int{}
	for _, i := range sentences {
		// The first word's capital says little, so the others count for more.
		for text, at, vote := t.String(i), 0, 1; at < len(text); {
			r, size := runeAt(text, at)
			if scriptOf(r) == spaced {
				size = words.wordEnd(text, at) - at
				votes[terms.lexicon.withoutClitic(text[at:at+size])] += vote
				vote = 4
			}
			at += size
		}
	}
	spellings := map[string]string{}
	for word, count := range votes {
		stem := terms.language.termOf(word).Stem
		best := spellings[stem]
		if count > votes[best] || count == votes[best] && word > best {
			spellings[stem] = word
		}
	}
	return spellings
}
