package textproc

import (
	"embed"
	"strings"
	"unicode"
	"unicode/utf8"
)

//go:embed languages/*.txt
var wordLists embed.FS

// lexicon is what the rules know of one language's words. It is read from
// languages/CODE.txt, where a line "[name]" starts one of the sections that
// sectionEntry lists, words are set apart by white space, and "_" joins a phrase.
type lexicon struct {
	entries map[string]entry
	habits
}

// habits are the ways in which a language's spelling departs from English.
type habits struct {
	infersStops    bool // its stop list is short or missing
	elides         bool // an apostrophe ends a word: "l'eau"
	dottedOrdinals bool // "am 12. Juni"
	semicolonAsks  bool // ";" is the question mark
	noFullStops    bool
	fewShortForms  bool // its abbreviations are nearly all listed
}

type entry struct {
	base  string // of an irregular form
	uses  use
	class Class
}

// use is a set of things that a word or phrase tells the rules.
type use uint32

const (
	title          use = 1 << iota // an abbreviation that never ends a sentence: "Dr."
	abbreviation                   // one that may: "Inc."
	beforeNumber                   // an abbreviation only before a number: "No."
	linking                        // a sentence does not end with it: "of", "the"
	clauseOpener                   // unpunctuated speech is best cut before it
	finiteVerb                     // headings seldom have it
	leaning                        // a sentence that opens with it needs the one before
	leaningAside                   // it does so also between commas: "however"
	standalone                     // a longer opening that does not lean after all: "this year"
	dummySubject                   // it leans unless a dummySign follows: "it"
	dummySign                      // "that", "to"
	label                          // before a colon it opens apparatus: "Source"
	figure                         // before a number it opens a caption
	byline                         // before names it opens a byline
	notice                         // a sentence that opens with it is apparatus
	closingNotice                  // a sentence that ends with it is apparatus
	referencesHead                 // the heading of a list of references
	greeting                       // it opens or closes a letter
	clitic                         // dropped after an apostrophe: "s"
	stopCharacter                  // n-grams that hold it are stop terms
	startsPhrase                   // a longer entry begins with it
	hasCapitalForm                 // written with capitals it is another word: "US", "May"
)

func sectionEntry(name string) entry {
	return map[string]entry{
		"stop": {class: Stop}, "linking": {class: Stop, uses: linking}, "auxiliary": {class: Stop, uses: finiteVerb},
		"third-person": {class: Stop | Pronoun}, "first-person": {class: Stop | Pronoun | FirstPerson},
		"saying": {class: Saying}, "weekday": {class: Weekday}, "month": {class: Month},
		"title": {uses: title}, "abbreviation": {uses: abbreviation}, "before-number": {uses: beforeNumber},
		"clause-opener": {uses: clauseOpener}, "leaning": {uses: leaning}, "leaning-aside": {uses: leaning | leaningAside},
		"standalone": {uses: standalone}, "dummy-subject": {uses: dummySubject}, "dummy-sign": {uses: dummySign},
		"label": {uses: label}, "figure": {uses: figure}, "byline": {uses: byline}, "notice": {uses: notice},
		"closing-notice": {uses: closingNotice}, "references": {uses: referencesHead},
		"greeting": {uses: greeting}, "clitic": {uses: clitic}, "stop-character": {uses: stopCharacter},
	}[name]
}

// readLexicon returns an empty lexicon for a language that has no word list.
func readLexicon(code string, h habits) *lexicon {
	data, _ := wordLists.ReadFile("languages/" + code + ".txt")
	l := &lexicon{entries: make(map[string]entry, len(data)/8), habits: h}
	var section entry
	for word := range strings.FieldsSeq(string(data)) {
		if word[0] == '[' {
			section = sectionEntry(strings.Trim(word, "[]"))
		} else if base, forms, irregular := strings.Cut(word, "="); irregular {
			for form := range strings.SplitSeq(forms, ",") {
				l.add(form, entry{base: base})
			}
		} else {
			l.add(word, section)
		}
	}
	return l
}

func (l *lexicon) add(word string, e entry) {
	old := l.entries[word]
	if e.base == "" {
		e.base = old.base
	}
	l.entries[word] = entry{e.base, old.uses | e.uses, old.class | e.class}
	if i := strings.LastIndexByte(word, '_'); i > 0 {
		l.add(word[:i], entry{uses: startsPhrase})
	} else if isUpper(word[0]) {
		l.add(strings.ToLower(word), entry{uses: hasCapitalForm})
	}
}

// appendLower appends word in lower case.
func appendLower(to []byte, word string) []byte {
	for _, r := range word {
		if r >= utf8.RuneSelf {
			to = utf8.AppendRune(to, unicode.ToLower(r))
		} else if c := byte(r); isUpper(c) {
			to = append(to, c|0x20)
		} else {
			to = append(to, c)
		}
	}
	return to
}

// lookUp finds a word in any case.
func (l *lexicon) lookUp(word string) entry {
	var buffer [2 * longestWord]byte
	return l.entries[string(appendLower(buffer[:0], word))]
}

func (l *lexicon) is(word string, any use) bool { return l.lookUp(word).uses&any != 0 }

// opening returns the uses of the longest entry that starts text and has one of
// the wanted uses, and where that entry ends.
func (l *lexicon) opening(text string, wanted use) (found use, foundEnd int) {
	var buffer [2 * longestWord]byte
	phrase := buffer[:0]
	for word, end := nextWord(text, 0); word != ""; word, end = nextWord(text, end) {
		if isUnspaced(firstRune(word)) {
			return l.unspacedOpening(word, end-len(word), wanted)
		}
		phrase = appendLower(phrase, word)
		uses := l.entries[string(phrase)].uses
		if uses&wanted != 0 {
			found, foundEnd = uses&wanted, end
		}
		if uses&startsPhrase == 0 {
			break
		}
		phrase = append(phrase, '_')
	}
	return found, foundEnd
}

func (l *lexicon) unspacedOpening(run string, start int, wanted use) (use, int) {
	const longestEntry = 36
	for prefix := head(run, longestEntry); prefix != ""; prefix = head(prefix, len(prefix)-1) {
		if uses := l.entries[prefix].uses & wanted; uses != 0 {
			return uses, start + len(prefix)
		}
	}
	return 0, 0
}

// withoutClitic drops a possessive or a contracted verb.
func (l *lexicon) withoutClitic(word string) string {
	for i := len(word) - 1; i > 0 && len(word)-i <= 6; i-- {
		if word[i] != '\'' && word[i] != 0xe2 {
			continue
		}
		if r, size := runeAt(word, i); (r == '\'' || r == '’') && l.is(word[i+size:], clitic) {
			return word[:i]
		}
	}
	return word
}

// fold makes the spellings of a word alike: "Don’t" and "don't", "U.N" and "UN".
func (l *lexicon) fold(word string) string {
	word = strings.ToLower(word)
	if byteAt(word, 1) == '.' && isLetter(word[0]) {
		if _, listed := l.entries[word]; listed {
			return word
		}
		if joined := strings.ReplaceAll(word, ".", ""); l.entries[joined].class == 0 {
			return joined
		}
	}
	return strings.ReplaceAll(word, "’", "'")
}

// gramClass tells which n-grams carry grammar and not content.
func (l *lexicon) gramClass(gram string, kind script) Class {
	if kind == hiragana {
		return Stop
	}
	for i, r := range gram {
		if l.entries[gram[i:i+utf8.RuneLen(r)]].uses&stopCharacter != 0 {
			return Stop
		}
	}
	return l.entries[gram].class
}
