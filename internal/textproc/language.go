package textproc

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/kljensen/snowball/hungarian"
	"github.com/kljensen/snowball/norwegian"
	"github.com/kljensen/snowball/swedish"
)

// language is how the words of one language are handled.
type language struct {
	code        string
	aliases     string // its other ISO 639 codes
	stemmer     func(lower string) string
	conventions conventions

	once    sync.Once
	lexicon *lexicon
	cache   wordCache
}

// Both Snowball ports have French, Spanish and Russian. The generated one gives
// the same stems in a quarter of the time.
var languages = sync.OnceValue(func() []*language {
	ordinals, grams := conventions{dottedOrdinals: true}, conventions{usesGrams: true}
	return []*language{
		{code: "ar", aliases: "ara", stemmer: generated(arabic.Stem)},
		{code: "da", aliases: "dan", stemmer: generated(danish.Stem), conventions: ordinals},
		{code: "de", aliases: "deu ger", stemmer: generated(german.Stem), conventions: conventions{dottedOrdinals: true, capitalNouns: true}},
		{code: "el", aliases: "ell gre", stemmer: stemGreek, conventions: conventions{semicolonIsQuestion: true}},
		{code: "en", aliases: "eng", stemmer: stemEnglish, conventions: conventions{listsAbbreviations: true}},
		{code: "es", aliases: "spa", stemmer: generated(spanish.Stem)},
		{code: "fi", aliases: "fin", stemmer: generated(finnish.Stem), conventions: ordinals},
		{code: "fr", aliases: "fra fre", stemmer: generated(french.Stem), conventions: conventions{elides: true}},
		{code: "hi", aliases: "hin", stemmer: stemHindi},
		{code: "hu", aliases: "hun", stemmer: snowball(hungarian.Stem), conventions: ordinals},
		{code: "it", aliases: "ita", stemmer: generated(italian.Stem), conventions: conventions{elides: true}},
		{code: "ja", aliases: "jpn", conventions: grams},
		{code: "ko", aliases: "kor", conventions: grams},
		{code: "nl", aliases: "nld dut", stemmer: generated(dutch.Stem)},
		{code: "no", aliases: "nor nb nn nob nno", stemmer: snowball(norwegian.Stem), conventions: ordinals},
		{code: "pt", aliases: "por", stemmer: generated(portuguese.Stem)},
		{code: "ro", aliases: "ron rum", stemmer: generated(romanian.Stem), conventions: conventions{lower: lowerRomanian}},
		{code: "ru", aliases: "rus", stemmer: generated(russian.Stem), conventions: conventions{lower: lowerRussian}},
		{code: "sv", aliases: "swe", stemmer: snowball(swedish.Stem)},
		{code: "th", aliases: "tha", conventions: conventions{usesGrams: true, infersStops: true, noFullStops: true}},
		{code: "tr", aliases: "tur", stemmer: stemTurkish, conventions: conventions{dottedOrdinals: true, endsInVerbs: true, lower: lowerTurkish}},
		{code: "zh", aliases: "zho chi cmn yue", conventions: grams},
		{conventions: conventions{infersStops: true, elides: true, dottedOrdinals: true}}, // any other
	}
})

// languageOf returns the language with a two-letter code, or the one that stands for all others.
func languageOf(code string) *language {
	all := languages()
	i := slices.IndexFunc(all, func(l *language) bool { return l.code == code })
	if i >= 0 {
		return all[i]
	}
	return all[len(all)-1]
}

func (l *language) words() *lexicon {
	l.once.Do(func() { l.lexicon = readLexicon(l.code, l.conventions) })
	return l.lexicon
}

// Languages lists the languages that have stop words, and stems or n-grams.
func Languages() []string {
	var codes []string
	for _, l := range languages() {
		if l.code != "" {
			codes = append(codes, l.code)
		}
	}
	return codes
}

// ParseLanguage returns the ISO 639 code of a language tag such as "pt-BR". A
// language that is not among Languages is valid, and gets inferred stop words.
func ParseLanguage(code string) (string, error) {
	base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(code), "_", "-"), "-")
	if len(base) < 2 || len(base) > 3 || strings.ContainsFunc(base, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return "", fmt.Errorf("%q is not a language code, such as en, de or pt-BR", code)
	}
	for _, l := range languages() {
		if slices.Contains(strings.Fields(l.aliases), base) {
			return l.code, nil
		}
	}
	return base, nil
}
