package answer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// query is a question in the terms of one index.
type query struct {
	terms    []queryTerm // its content words and identifiers, at most mostTerms
	sequence []int32     // the text's term for each of its words, or none
	asks     kinds
	stops    int // how many of its words are stop words
}

// queryTerm is a word or an identifier to search for.
type queryTerm struct {
	stem     string
	term     int32   // in the text's vocabulary, or none
	variants []int32 // other forms of it
	holders  []int32 // for an identifier, the passages that hold it whole
	count    int     // how often the question has it
	// isFrame marks a word that tells how to answer and not what about: "describe".
	isFrame      bool
	isIdentifier bool
	isName       bool // it has a capital inside the question, or a digit
}

// mostTerms lets a set of query terms be one machine word.
const mostTerms = 64

// termSet has a bit for each of query.terms.
type termSet = uint64

func (t *queryTerm) isFound() bool {
	return t.term != none || len(t.variants) > 0 || len(t.holders) > 0
}

// analyze cuts a few words into terms as the text was cut. Text.Also would copy the vocabulary.
func analyze(words, language string) *textproc.Text {
	words = strings.Join(strings.Fields(document.FromText("", words).Text), " ")
	// The first word keeps a number or a name at the start from being taken for a label.
	const opening = "a, "
	doc := &document.Document{Text: opening + words}
	doc.Blocks = []document.Block{{End: int32(len(doc.Text))}}
	language = cmp.Or(language, "und") // an empty one would be detected
	text := textproc.Analyze([]*document.Document{doc}, textproc.Options{Language: language, Splitter: textproc.Lines})
	text.Tokens = text.Tokens[min(1, len(text.Tokens)):]
	return text
}

// parse reads a question. One that names no subject, as in "What are the main
// points?", and shares no word with the text, asks about the text's own subject.
func (x *Index) parse(question string) *query {
	q := &query{asks: kindsAsked(question)}
	words := analyze(question, x.text.Language)
	q.sequence = make([]int32, len(words.Tokens))
	for i, token := range words.Tokens {
		term := words.Vocabulary.Terms[token.Term()]
		q.sequence[i], _ = x.vocabulary.lookUp(term.Stem)
		if x.isStop(term, q.sequence[i]) {
			q.stops++
		} else {
			x.addWord(q, term, i > 0 && token&textproc.Capitalized != 0)
		}
	}
	for _, name := range identifiersIn(question) {
		x.addIdentifier(q, name)
	}
	if len(words.Tokens) > 0 && !slices.ContainsFunc(q.terms, func(t queryTerm) bool { return !t.isFrame }) {
		x.addWords(q, x.subject())
	}
	if len(q.terms) > mostTerms {
		slices.SortStableFunc(q.terms, func(a, b queryTerm) int { return cmp.Compare(x.rarity(&b), x.rarity(&a)) })
		q.terms = q.terms[:mostTerms]
	}
	return q
}

// isStop prefers the text's own class, since stop words may have been inferred from it.
func (x *Index) isStop(term textproc.Term, id int32) bool {
	if id != none {
		term = x.text.Vocabulary.Terms[id]
	}
	return term.Class.Has(textproc.Stop)
}

func (x *Index) addWords(q *query, words string) {
	text := analyze(words, x.text.Language)
	for _, token := range text.Tokens {
		if term := text.Vocabulary.Terms[token.Term()]; !term.Class.Has(textproc.Stop) {
			x.addWord(q, term, false)
		}
	}
}

func (x *Index) addWord(q *query, term textproc.Term, capitalized bool) {
	if i := slices.IndexFunc(q.terms, func(t queryTerm) bool { return t.stem == term.Stem }); i >= 0 {
		q.terms[i].count++
		return
	}
	t := queryTerm{stem: term.Stem, count: 1, isName: capitalized || term.Class.Has(textproc.Number)}
	t.isFrame = !capitalized && frameStems()[term.Stem]
	t.term, t.variants = x.vocabulary.lookUp(term.Stem)
	q.terms = append(q.terms, t)
	if parts := camelParts(term.Word); parts != nil {
		x.addWords(q, strings.ToLower(strings.Join(parts, " ")))
	}
}

// rarity is 0 for a term that the text lacks, and at most 1.
func (x *Index) rarity(t *queryTerm) float64 {
	switch {
	case t.term != none:
		return 1 / float64(1+len(x.postingsOf(t.term)))
	case t.isFound():
		return 1 / float64(2+len(t.holders))
	}
	return 0
}

// findSubject returns the words that the text keeps coming back to.
func (x *Index) findSubject() string {
	const subjectWords = 12
	best := newBest(subjectWords)
	terms := x.text.Vocabulary.Terms
	for id, term := range terms {
		if term.Class == 0 && !frameStems()[term.Stem] {
			count := float64(len(x.postingsOf(int32(id))))
			best.offer(int32(id), float32(count*math.Log(1+float64(len(x.passages))/max(1, count))))
		}
	}
	var words []string
	for _, term := range best.sorted() {
		words = append(words, terms[term.id].Word)
	}
	return strings.Join(words, " ")
}
