package rouge

import "bytes"

// This is Porter's algorithm of 1980 as ROUGE-1.5.5 has it, which no library
// does: it has the later -bli and -logi rules, and its step 4 removes up to
// three suffixes in a row.

type rule struct{ suffix, replacement string }

// Where one suffix ends another, the longer comes first.
var (
	step2 = []rule{
		{"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"}, {"anci", "ance"}, {"izer", "ize"},
		{"bli", "ble"}, {"alli", "al"}, {"entli", "ent"}, {"eli", "e"}, {"ousli", "ous"},
		{"ization", "ize"}, {"ation", "ate"}, {"ator", "ate"}, {"alism", "al"}, {"iveness", "ive"},
		{"fulness", "ful"}, {"ousness", "ous"}, {"aliti", "al"}, {"iviti", "ive"}, {"biliti", "ble"},
		{"logi", "log"},
	}
	step3 = []rule{
		{"icate", "ic"}, {"ative", ""}, {"alize", "al"}, {"iciti", "ic"}, {"ical", "ic"}, {"ful", ""}, {"ness", ""},
	}
	step4 = []rule{
		{"al", ""}, {"ance", ""}, {"ence", ""}, {"er", ""}, {"ic", ""}, {"able", ""}, {"ible", ""}, {"ant", ""},
		{"ement", ""}, {"ou", ""}, {"ism", ""}, {"ate", ""}, {"iti", ""}, {"ous", ""}, {"ive", ""}, {"ize", ""},
	}
)

// porter stems a lower-case ASCII word of at least four letters.
func porter(word string) string {
	w := stem(word).withoutPlural().withoutTense()
	if w.ends("y") && w[:len(w)-1].hasVowel() {
		w[len(w)-1] = 'i'
	}
	w = w.replace(1, step2...).replace(1, step3...).replace(2, step4...).replace(2, rule{"ment", ""})
	if w.ends("sion") || w.ends("tion") {
		w = w.replace(2, rule{"ion", ""})
	} else {
		w = w.replace(2, rule{"ent", ""})
	}
	return string(w.withoutFinalLetter())
}

// withoutFinalLetter is step 5.
func (w stem) withoutFinalLetter() stem {
	if w.ends("e") {
		rest := w[:len(w)-1]
		if rest.measure() > 0 && !rest.isShort() {
			w = rest
		}
	}
	if w.ends("ll") && w.measure() > 1 {
		w = w[:len(w)-1]
	}
	return w
}

type stem []byte

func (w stem) withoutPlural() stem {
	switch {
	case w.ends("sses"), w.ends("ies"):
		return w[:len(w)-2]
	case w.ends("s") && !w.ends("ss"):
		return w[:len(w)-1]
	}
	return w
}

func (w stem) withoutTense() stem {
	if w.ends("eed") {
		return w.replace(1, rule{"eed", "ee"})
	}
	rest, found := bytes.CutSuffix(w, []byte("ed"))
	if !found {
		rest, found = bytes.CutSuffix(w, []byte("ing"))
	}
	if !found || !stem(rest).hasVowel() {
		return w
	}
	w = rest
	last := len(w) - 1
	switch {
	case w.ends("at"), w.ends("bl"), w.ends("iz"):
		return append(w, 'e')
	case last > 0 && w[last] == w[last-1] && !w.endsInAny("aeiouylsz"):
		return w[:last]
	case w.isShort():
		return append(w, 'e')
	}
	return w
}

// replace applies the first rule whose suffix ends w, provided that what
// precedes the suffix has at least the given measure.
func (w stem) replace(measure int, rules ...rule) stem {
	for _, r := range rules {
		if !w.ends(r.suffix) {
			continue
		}
		rest := w[:len(w)-len(r.suffix)]
		if rest.measure() >= measure {
			return append(rest, r.replacement...)
		}
		break
	}
	return w
}

func (w stem) ends(suffix string) bool {
	at := len(w) - len(suffix)
	return at >= 0 && w[len(w)-1] == suffix[len(suffix)-1] && string(w[at:]) == suffix
}

func (w stem) endsInAny(letters string) bool { return bytes.ContainsAny(w[len(w)-1:], letters) }

// shape returns how often a consonant follows a vowel, and a bit for each of the
// last letters, the final one lowest, that is set for a vowel.
func (w stem) shape() (measure int, vowels uint) {
	for i, letter := range w {
		afterVowel := vowels&1 == 1
		vowels <<= 1
		switch {
		case letter == 'a', letter == 'e', letter == 'i', letter == 'o', letter == 'u', letter == 'y' && i > 0 && !afterVowel:
			vowels |= 1
		case afterVowel:
			measure++
		}
	}
	return measure, vowels
}

func (w stem) measure() int {
	measure, _ := w.shape()
	return measure
}

func (w stem) hasVowel() bool {
	measure, vowels := w.shape()
	return measure > 0 || vowels != 0
}

// isShort reports whether w is one syllable that ends like "hop".
func (w stem) isShort() bool {
	measure, vowels := w.shape()
	return measure == 1 && len(w) >= 3 && vowels&0b111 == 0b010 && !w.endsInAny("wxy")
}
