package rouge

import "slices"

// nltkPorter stems a lower-case ASCII word of at least four letters as NLTK's
// PorterStemmer does by default, which is what rouge-score uses.
func nltkPorter(word string) string {
	base := nltkException(word)
	if base != "" {
		return base
	}
	w := stem(word)
	if len(w) == 4 && (w.ends("ies") || w.ends("ied")) {
		return word[:3]
	}
	w = w.withoutPlural()
	isShortVerb := len(w) == 4 && w.ends("ed") || len(w) == 5 && w.ends("ing")
	w = w.withoutTense()
	if isShortVerb && w.isVowelAndConsonant() {
		w = append(w, 'e')
	}
	last := len(w) - 1
	if last > 1 && w.ends("y") && !w[:last].endsInVowel() {
		w[last] = 'i'
	}
	w = w.replace(1, rule{"alli", "al"})
	if w.ends("logi") {
		w = w.replace(1, rule{"ogi", "og"})
	} else if w.ends("fulli") {
		w = w.replace(1, rule{"fulli", "ful"})
	} else {
		w = w.replace(1, step2...)
	}
	w = w.replace(1, step3...)
	switch {
	case w.ends("sion"), w.ends("tion"):
		w = w.replace(2, rule{"ion", ""})
	case w.ends("ent"):
		w = w.replace(2, rule{"ement", ""}, rule{"ment", ""}, rule{"ent", ""})
	default:
		w = w.replace(2, step4...)
	}
	if w.ends("e") && w[:len(w)-1].isVowelAndConsonant() {
		return string(w)
	}
	return string(w.withoutFinalLetter())
}

func nltkException(word string) string {
	switch word {
	case "skies":
		return "sky"
	case "dying", "lying", "tying":
		return word[:1] + "ie"
	case "innings", "outings", "cannings":
		return word[:len(word)-1]
	}
	if slices.Contains([]string{"news", "inning", "outing", "canning", "howe", "proceed", "exceed", "succeed"}, word) {
		return word
	}
	return ""
}

func (w stem) endsInVowel() bool {
	_, vowels := w.shape()
	return vowels&1 == 1
}

// isVowelAndConsonant is NLTK's addition to isShort, for words such as "use".
func (w stem) isVowelAndConsonant() bool {
	_, vowels := w.shape()
	return len(w) == 2 && vowels == 0b10
}
