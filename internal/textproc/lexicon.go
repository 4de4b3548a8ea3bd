package textproc

import (
	"cmp"
	"embed"
	"strings"
	"sync"
)

//go:embed languages/*.txt
var wordLists embed.FS

// lexicon is what the rules know of one language's words. It is read from
// languages/CODE.txt, where a line "[name]" starts one of the sections,
// words are set apart by white space, "_" joins a phrase, and
// "go=went,gone" gives irregular forms.
type lexicon struct {
	entries wordTable[entry]
	bases   []string // of irregular forms, from 1
	conventions

	longestUnspaced int // bytes of an entry in a script without spaces
}

// conventions are the ways in which a language's spelling departs from English.
type conventions struct {
	infersStops         bool // its stop list is short or missing
	usesGrams           bool // its terms are character n-grams
	elides              bool // an apostrophe ends a word: "l'eau"
	dottedOrdinals      bool // "am 12. Juni"
	endsInVerbs         bool // so a sentence seldom ends in a number
	semicolonIsQuestion bool // ";" is the question mark
	noFullStops         bool
	capitalNouns        bool // all nouns have a capital, so one tells nothing of where a sentence starts
	listsAbbreviations  bool // its abbreviations are nearly all listed

	// lower, if set, replaces strings.ToLower. It also unites the letters that have two spellings.
	lower func(string) string
}

type entry struct {
	uses  use
	base  uint16 // index into lexicon.bases
	class Class
}

// use is a set of things that a word or phrase tells the rules.
type use uint32

const (
	title          use = 1 << iota // an abbreviation that never ends a sentence: "Dr."
	abbreviation                   // one that may: "Inc."
	beforeNumber                   // an abbreviation only before a number: "No."
	beforeLetter                   // a letter after it is no initial: "vitamin"
	linking                        // a sentence does not end with it: "of", "the"
	continuing                     // nor does one often start with it: "and", "than"
	article                        // a number after it is an ordinal: "der", "zum"
	clauseOpener                   // unpunctuated speech is best cut before it
	finiteVerb                     // headings seldom have it
	leaning                        // a sentence that opens with it needs the one before
	leaningAside                   // it does so also between commas: "however"
	leaningComma                   // it does so only before a comma: "Second,"
	pointing                       // it does not at the start of a text: "this"
	phraseOpener                   // it may open a phrase that comes before the subject: "after"
	subjectPronoun                 // "he", "their"
	standalone                     // a longer opening that does not lean after all: "this year"
	dummySubject                   // it leans unless a dummySign follows: "it"
	dummySign                      // "that", "to"
	label                          // before a colon it opens apparatus: "Source"
	figure                         // before a number it opens a caption
	byline                         // before names it opens a byline
	notice                         // a sentence that opens with it is apparatus
	toEditors                      // before a colon it opens a wire service's note
	closingNotice                  // a sentence that ends with it is apparatus
	referencesHead                 // the heading of a list of references
	creditsHead                    // the heading of a section about the document itself: "Acknowledgments"
	relational                     // a noun that is always of something: "default", "reason"
	greeting                       // it opens or closes a letter
	clitic                         // dropped after an apostrophe: "s"
	stopCharacter                  // n-grams that hold it are stop terms
	startsPhrase                   // a longer entry begins with it
	hasCapitalForm                 // written with capitals it is another word: "US", "May"
)

var sections = sync.OnceValue(func() map[string]entry {
	return map[string]entry{
		"stop": {class: Stop}, "linking": {class: Stop, uses: linking}, "auxiliary": {class: Stop, uses: finiteVerb},
		"third-person": {class: Stop | Pronoun}, "first-person": {class: Stop | Pronoun | FirstPerson},
		"saying": {class: Saying}, "weekday": {class: Weekday}, "month": {class: Month},
		"title": {uses: title}, "abbreviation": {uses: abbreviation}, "before-number": {uses: beforeNumber},
		"clause-opener": {uses: clauseOpener}, "leaning": {uses: leaning}, "leaning-aside": {uses: leaning | leaningAside},
		"standalone": {uses: standalone}, "dummy-subject": {uses: dummySubject}, "dummy-sign": {uses: dummySign},
		"label": {uses: label}, "figure": {uses: figure}, "byline": {uses: byline}, "notice": {uses: notice},
		"closing-notice": {uses: closingNotice}, "references": {uses: referencesHead},
		"leaning-comma": {uses: leaningComma}, "pointing": {uses: pointing}, "phrase-opener": {uses: phraseOpener},
		"subject-pronoun": {uses: subjectPronoun}, "before-letter": {uses: beforeLetter}, "to-editors": {uses: toEditors},
		"continuing": {uses: continuing}, "credits": {uses: creditsHead}, "relational": {uses: relational},
		"article": {uses: article}, "greeting": {uses: greeting}, "clitic": {uses: clitic}, "stop-character": {uses: stopCharacter},
	}
})

// readLexicon reads other.txt for a language that has no word list.
func readLexicon(code string, spelling conventions) *lexicon {
	data, _ := wordLists.ReadFile("languages/" + cmp.Or(code, "other") + ".txt")
	l := &lexicon{entries: newWordTable[entry](len(data) / 9), bases: []string{""}, conventions: spelling}
	var section entry
	for word := range strings.FieldsSeq(string(data)) {
		base, forms, irregular := strings.Cut(word, "=")
		if word[0] == '[' {
			section = sections()[strings.Trim(word, "[]")]
		} else if irregular {
			for form := range strings.SplitSeq(forms, ",") {
				l.add(form, entry{base: uint16(len(l.bases))})
			}
			l.bases = append(l.bases, base)
		} else {
			l.add(word, section)
			if l.lower != nil {
				l.add(l.lower(word), section)
			}
		}
	}
	return l
}

func (l *lexicon) add(word string, e entry) {
	word = strings.ReplaceAll(word, "_", " ")
	key := keyOf(word)
	old := l.entries.slot(key).value
	l.entries.put(key, entry{old.uses | e.uses, max(old.base, e.base), old.class | e.class})
	lastSpace := strings.LastIndexByte(word, ' ')
	first, size := runeAt(word, 0)
	switch {
	case lastSpace > 0:
		l.add(word[:lastSpace], entry{uses: startsPhrase})
	case isUnspaced(first):
		l.longestUnspaced = max(l.longestUnspaced, len(word))
		if size < len(word) {
			l.add(word[:size], entry{uses: startsPhrase})
		}
	case isUpper(word[0]):
		l.add(strings.ToLower(word), entry{uses: hasCapitalForm})
	}
}

// exact finds a word as it is written, and lookUp in any case. Both return the
// zero entry for a word that is not listed.
func (l *lexicon) exact(word string) entry  { return l.entries.slot(keyOf(word)).value }
func (l *lexicon) lookUp(word string) entry { return l.entries.slot(lowerKeyOf(word)).value }

func (l *lexicon) is(word string, any use) bool { return l.lookUp(word).uses&any != 0 }

// opening returns the uses of the longest entry that starts text and has one of
// the wanted uses, and where that entry ends.
func (l *lexicon) opening(text string, wanted use) (found use, foundEnd int) {
	r, size := runeAt(text, 0)
	if size > 2 && scriptOf(r) > spaced && isUnspaced(r) && l.exact(text[:size]).uses == 0 {
		return 0, 0
	}
	word, end := nextWord(text, 0)
	if isUnspaced(firstRune(word)) {
		return l.unspacedOpening(word, end-len(word), wanted)
	}
	for phrase := word; word != ""; {
		uses := l.lookUp(phrase).uses
		if uses&wanted != 0 {
			found, foundEnd = uses&wanted, end
		}
		if uses&startsPhrase == 0 {
			break
		}
		previous := end
		word, end = nextWord(text, end)
		if end-len(word) == previous+1 && text[previous] == ' ' && strings.HasSuffix(text[:previous], phrase) {
			phrase = text[previous-len(phrase) : end] // the usual case needs no copy
		} else {
			phrase += " " + word
		}
	}
	return found, foundEnd
}

func (l *lexicon) unspacedOpening(run string, start int, wanted use) (use, int) {
	for prefix := head(run, l.longestUnspaced); prefix != ""; prefix = head(prefix, len(prefix)-1) {
		uses := l.exact(prefix).uses & wanted
		if uses != 0 {
			return uses, start + len(prefix)
		}
	}
	return 0, 0
}
