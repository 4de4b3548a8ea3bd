package textproc

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
)

// longestStemmed is the size in bytes past which a word is taken as it is.
const longestStemmed = 64

// stem returns the stem of a word in lower case.
func (l *language) stem(word string) string {
	if l.stemmer == nil || len(word) > longestStemmed || l.stable != nil && l.stable(word) {
		return word
	}
	return l.stems.get(word, l.stemmer)
}

// stemCache keeps stems from one call to the next, since stemming a word costs
// as much as scanning fifty. It is split so that cores seldom wait on each other.
type stemCache struct {
	used  atomic.Bool
	parts [16]struct {
		sync.Mutex
		stems map[string]string
	}
}

// stemsPerPart bounds a part of the cache, which starts afresh when it is full.
const stemsPerPart = 3500

func (c *stemCache) get(word string, stemmer func(string) string) string {
	part := &c.parts[maphash.String(lowSeed, word)%uint64(len(c.parts))]
	part.Lock()
	stem, ok := part.stems[word]
	part.Unlock()
	if ok {
		return stem
	}
	word = strings.Clone(word) // or the cache would keep its document alive
	if stem = stemmer(word); stem == "" {
		stem = word
	} else if strings.HasPrefix(word, stem) {
		stem = word[:len(stem)]
	}
	part.Lock()
	defer part.Unlock()
	if part.stems == nil {
		part.stems = map[string]string{}
	} else if len(part.stems) >= stemsPerPart {
		clear(part.stems)
	}
	part.stems[word] = stem
	return stem
}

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

// isEnglishStem reports that a word ends in none of the suffixes that Snowball
// removes. It spares the stemmer a third of all words.
func isEnglishStem(word string) bool {
	if len(word) <= 2 {
		return true
	}
	ends := func(suffix string) bool { return strings.HasSuffix(word, suffix) }
	switch word[len(word)-1] {
	case 's', 'e', 'y', 'i':
		return false
	case 'd':
		return !ends("ed")
	case 'g':
		return !ends("ing")
	case 'l':
		return !ends("al") && !ends("ful") && !ends("ll")
	case 'r':
		return !ends("er") && !ends("ator")
	case 'n':
		return !ends("ion")
	case 'm':
		return !ends("ism")
	case 't':
		return !ends("ant") && !ends("ent")
	case 'c':
		return !ends("ic")
	}
	return true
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
	if i := strings.IndexRune(marked, r); i >= 0 {
		return firstRune(plain[i:])
	}
	return r
}

// stripEnding removes the longest ending that leaves at least keep characters.
func stripEnding(word string, endings []string, keep int) string {
	stem := word
	for _, ending := range endings {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) < len(stem) && utf8.RuneCountInString(rest) >= keep {
			stem = rest
		}
	}
	return stem
}
