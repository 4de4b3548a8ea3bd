package textproc

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/turkish"
)

// snowball adapts a stemmer of kljensen/snowball.
func snowball(stem func(word string, stemStopWords bool) string) func(string) string {
	return func(word string) string { return stem(word, true) }
}

// generated adapts a stemmer of blevesearch/snowballstem.
func generated(stem func(*snowballstem.Env) bool) func(string) string {
	return func(word string) string {
		env := snowballstem.NewEnv(word)
		stem(env)
		return env.Current()
	}
}

// lowerRomanian writes the cedillas that the stemmer expects for the commas of modern spelling.
func lowerRomanian(word string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(word), "ș", "ş"), "ț", "ţ")
}

// lowerRussian drops the dots of "ё", which most writers leave out.
func lowerRussian(word string) string { return strings.ReplaceAll(strings.ToLower(word), "ё", "е") }

// lowerTurkish makes "ı" of "I", and "i" of "İ".
func lowerTurkish(word string) string { return strings.ToLowerSpecial(unicode.TurkishCase, word) }

// stemTurkish also unites "Istanbul", as other keyboards type it, with "İstanbul".
func stemTurkish(word string) string {
	stem := generated(turkish.Stem)(word)
	rest, dotless := strings.CutPrefix(stem, "ı")
	if dotless {
		return "i" + rest
	}
	return stem
}

// stemEnglish spares Snowball the words, about half of them, that have none of
// its suffixes but perhaps a plural's "s".
func stemEnglish(word string) string {
	rest := word
	n := len(word)
	if n > 4 && word[n-1] == 's' && !isOneOf(word[n-2], "aeiousy'") && strings.ContainsAny(word[:n-2], "aeiou") {
		rest = word[:n-1]
	}
	if !hasEnglishSuffix(rest) {
		return rest
	}
	return generated(english.Stem)(word)
}

func hasEnglishSuffix(word string) bool {
	// Most suffixes are removed only after two syllables.
	late := func(suffix string) bool {
		rest, ok := strings.CutSuffix(word, suffix)
		return ok && closedSyllables(rest) >= 2
	}
	switch word[len(word)-1] {
	case 's', 'e', 'y', 'i', '\'':
		return true
	case 'd':
		return strings.HasSuffix(word, "ed")
	case 'g':
		return strings.HasSuffix(word, "ing")
	case 'l':
		return strings.HasSuffix(word, "al") || strings.HasSuffix(word, "ful") || late("l") && strings.HasSuffix(word, "ll")
	case 'r':
		return late("er") || strings.HasSuffix(word, "izer") || strings.HasSuffix(word, "ator")
	case 'n':
		return late("ion")
	case 'm':
		return late("ism")
	case 't':
		return late("ant") || late("ent")
	case 'c':
		return late("ic")
	}
	return false
}

// closedSyllables counts the vowels that a consonant follows, with "y" as both.
func closedSyllables(s string) (n int) {
	for i := 1; i < len(s); i++ {
		if isOneOf(s[i-1], "aeiouy") && !isOneOf(s[i], "aeiou") {
			n++
		}
	}
	return n
}

// Snowball's Go ports have no Greek or Hindi. Removing the longest ending of a
// noun, adjective or common verb form unites most forms of a word.
const (
	greekEndings = "ηθηκαν ηθηκε ονταν ονται ουσαν ουμε ουσε ηκαν ησαν ησει ησεισ ησουν εται ματοσ ματων ματα ηκε ησε ουν ουσ εισ εων εωσ ιεσ ιων ιου ιασ " +
		"ιοσ μα ια ιο οσ ησ ασ εσ ων ου οι ει αν υσ α ε η ι ο υ ω"
	hindiEndings = "ाएंगे ाएंगी ियों ियां ियाँ ाओं ाएं ाएँ ेंगे ेंगी ाया ाये ाता ाती ाते ाना ाने ेगा ेगी ाई ाए ों ें ीं ता ती ते ना नी ने कर ा ी े ि ो ु ू"
)

func stemGreek(word string) string {
	return stripEnding(strings.Map(plainGreek, word), greekSuffixes(), 3)
}

func stemHindi(word string) string {
	return stripEnding(strings.ReplaceAll(word, "\u093c", ""), hindiSuffixes(), 2) // writers differ on the nukta
}

var (
	greekSuffixes = sync.OnceValue(func() []string { return strings.Fields(greekEndings) })
	hindiSuffixes = sync.OnceValue(func() []string { return strings.Fields(hindiEndings) })
)

// plainGreek drops the accent, which moves as a word is inflected, and the final form of sigma.
func plainGreek(r rune) rune {
	const marked, plain = "άέήίόύώϊϋΐΰς", "αεηιουωιυιυσ"
	i := strings.IndexRune(marked, r)
	if i >= 0 {
		return firstRune(plain[i:])
	}
	return r
}

// stripEnding removes the longest ending that leaves at least keep characters.
func stripEnding(word string, endings []string, keep int) string {
	stem := word
	for _, ending := range endings {
		rest, ok := strings.CutSuffix(word, ending)
		if ok && len(rest) < len(stem) && utf8.RuneCountInString(rest) >= keep {
			stem = rest
		}
	}
	return stem
}
