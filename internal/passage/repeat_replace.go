package passage

// No list holds all the words that exclude each other: "landlord" and "tenant",
// "gross" and "net". So a word in another's place is a difference, unless the two
// are known to mean the same.

import "slices"

// isEditedCopy reports whether a replaced word is most likely an editor's synonym. That
// is so in a long sentence that two documents share. Within one document it is meant.
func isEditedCopy(a, b *Statement, o overlap) bool {
	longSentence := 8 // content words
	if a.inPairs {
		longSentence *= 2
	}
	return a.document != b.document && o.shared >= longSentence
}

// replacesOneThing reports whether all that a adds to b stands in one place, where b says something else.
func replacesOneThing(a, b *Statement) bool {
	const longestThing = 3 // words; a Chinese word is up to three pairs of characters
	isOwn := func(w word) bool { return b.find(w.key) < 0 }
	first := slices.IndexFunc(a.words, isOwn)
	if first < 0 {
		return false
	}
	own, other := replaced(a, b, first)
	if len(other) == 0 || max(len(own), len(other)) > longestThing {
		return false
	}
	return !slices.ContainsFunc(a.words[first+len(own):], isOwn) && !meanTheSame(own, other)
}

// replaced returns the run of words around a's word i that b lacks, and the
// words that b has in their place, between the same shared neighbours.
func replaced(a, b *Statement, i int) (own, other []word) {
	const reach = 4 // a name may have several words
	from, to := i, i+1
	for from > 0 && i-from < reach && b.find(a.words[from-1].key) < 0 {
		from--
	}
	for to < len(a.words) && to-i < reach && b.find(a.words[to].key) < 0 {
		to++
	}
	left, right := -1, len(b.words)
	if from > 0 {
		left = b.find(a.words[from-1].key)
	}
	if to < len(a.words) && b.find(a.words[to].key) >= 0 {
		right = b.find(a.words[to].key)
	}
	if right-left < 2 {
		return nil, nil
	}
	own, other = a.words[from:to], b.words[left+1:right]
	isShared := func(w word) bool { return a.find(w.key) >= 0 }
	sameRole := other[0].marker == own[0].marker || other[0].marker == a.words[i].marker
	if slices.ContainsFunc(other, isShared) || !sameRole && !meanTheSame(own, other) {
		return nil, nil
	}
	return own, other
}

// meanTheSame reports whether two runs of words are listed synonyms, or a name and its initials.
func meanTheSame(a, b []word) bool {
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, w := range a {
		isSynonym := func(other word) bool { return w.meaning != 0 && other.meaning == w.meaning }
		if !slices.ContainsFunc(b, isSynonym) && !abbreviates(w, b) {
			return false
		}
	}
	return true
}

// abbreviates reports whether a word is the initials of a name among some words: "US", "United States".
func abbreviates(short word, words []word) bool {
	const mostLetters = 4 // that an opening holds
	if short.traits&isName == 0 {
		return false
	}
	for start := range words {
		initials := uint32(0)
		for k, w := range words[start:min(len(words), start+mostLetters)] {
			initials |= w.opening & 0xff << (8 * k)
			if k > 0 && initials == short.opening {
				return true
			}
		}
	}
	return false
}
