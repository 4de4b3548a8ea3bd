// Package textproc turns the blocks of documents into sentences with offsets
// and their words into stem ids.
//
// Blocks are cut into spans of bounded size (span.go), spans into passages by
// their layout (layout.go), and passages into sentences (split.go). Each
// sentence is scanned into tokens (scan.go) and given a role (role.go), which
// its article or record as a whole may overrule (units.go). Last, it is linked
// to its heading and its stem (context.go).
package textproc

import (
	"dppsum/internal/budget"
	"dppsum/internal/document"
)

// Text is a cluster of documents, analysed.
type Text struct {
	Documents  []*document.Document
	Language   string     // an ISO 639 code, or "" when it is unknown
	Sentences  []Sentence // in source order; each has a letter or digit, and so a token
	Tokens     []Token    // of all sentences, back to back
	Units      int        // how many articles and records hold a sentence
	Vocabulary *Vocabulary
	splitter   Splitter
}

// Sentence is a stretch of one document.
type Sentence struct {
	Document             int32 // index into Text.Documents
	Start, End           int32 // bytes of the document's Text, without outer space, dateline or list marker
	FirstToken, EndToken int32 // range of Text.Tokens
	Unit                 int32 // its article or record, counted from 0 across the cluster
	Position             int32 // how many Body sentences come before it in its unit
	Block                int32 // index into its document's Blocks, which knows the speaker
	// Section is the heading above it, as an index into Text.Sentences, or None.
	// A heading's Section is the heading of higher rank above that.
	Section int32
	// Stem is the sentence that introduces its list item or code block, or the
	// header of its table row, or None. A stem may have a stem of its own.
	Stem   int32
	Size   budget.Size
	Kind   document.Kind // what markup or layout says that it is part of
	Role   Role
	Traits Traits
}

// None stands where there is no sentence.
const None = -1

// Role says whether a sentence is running text or the apparatus around it.
type Role uint8

// Only Body is fit for a summary. The others are in the order in which to fall
// back on them when an input has nothing better.
const (
	Body      Role = iota
	Scrap          // "Why?", "Thanks.": too little to stand alone, and not a whole record
	Heading        // a title or section heading
	Apparatus      // byline, caption, dateline, list number, reference entry, code, table row, wire note
)

// Traits is a set of facts about a sentence.
type Traits uint16

// The traits.
const (
	OpensParagraph Traits = 1 << iota
	WholeRecord           // it is all of its record, or all of a short document among others
	ListItem
	Leans       // it needs the sentence before: "But", "However", "He", "This"
	HasQuote    // some of it is quoted
	OpenQuote   // printed alone it leaves a quotation mark or bracket unpaired
	InsideQuote // it lies wholly in a longer quotation and shows no mark of it
	Question
	Exclamation
	Unfinished // no final punctuation, or a final colon
	Fragment   // a piece of unpunctuated or endless text, cut to a sentence's length

	// These pass from the shards to groupUnits, which clears them.
	inRecord
	opensRecord
	guessedRole // the role rests on the sentence's shape alone
)

// Has reports whether any of the given traits is in the set.
func (t Traits) Has(any Traits) bool { return t&any != 0 }

// Token is one word: a term id, with marks in the high bits.
type Token uint32

// The marks of a token.
const (
	Capitalized Token = 1 << (31 - iota)
	Quoted            // inside quotation marks
	AfterBreak        // punctuation other than a hyphen or apostrophe parts it from the word before
	termMask    = AfterBreak - 1
)

// Term is the token's index into Vocabulary.Terms.
func (t Token) Term() int32 { return int32(t & termMask) }

// Vocabulary numbers the stems of a text in order of first appearance. The
// stop words of records in other languages may follow.
type Vocabulary struct {
	Terms []Term
}

// Term is a stem, or a character n-gram in scripts written without spaces.
type Term struct {
	Stem  string // lower case
	Word  string // a word of the input that has this stem, for display
	Class Class
}

// Class is a set of facts about a term.
type Class uint8

// The classes. A term may be in several.
const (
	Stop        Class = 1 << iota
	Number            // has a digit
	Pronoun           // personal or possessive, of any person
	FirstPerson       // a pronoun of the first or second person
	Saying            // "said", "told", "according"
	Weekday           // also "today", "yesterday", "tomorrow"
	Month
	Link // any web or e-mail address; it is a stop term too
)

// Has reports whether any of the given classes is in the set.
func (c Class) Has(any Class) bool { return c&any != 0 }

// TokensOf returns the tokens of sentence i.
func (t *Text) TokensOf(i int) []Token {
	return t.Tokens[t.Sentences[i].FirstToken:t.Sentences[i].EndToken]
}
