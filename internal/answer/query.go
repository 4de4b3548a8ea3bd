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
	terms      []queryTerm // its content words and identifiers, at most mostTerms
	sequence   []int32     // the text's term for each of its words, or none
	asks       kinds
	exactName  termSet // the identifier, if the question is about nothing else
	keepsStops bool    // it has only stop words, and they are what it looks for
	isBroad    bool    // it asks for an account of something, and not for a fact
	stops      int     // how many of its words are stop words
}

// queryTerm is a word or an identifier to search for.
type queryTerm struct {
	stem     string
	term     int32   // in the text's vocabulary, or none
	variants []int32 // other forms of it, and synonyms
	holders  []int32 // the passages that hold an identifier whole, or that a speaker of this name says
	count    int     // how often the question has it
	// isFrame marks a word that tells how to answer and not what about: "describe".
	isFrame      bool
	isIdentifier bool
	isName       bool // it has a capital inside the question, or a digit
}

// mostTerms lets a set of query terms be one machine word.
const mostTerms = 64

// mostWords bounds the time that a very long question takes. The rest of it is not read.
const mostWords = 1000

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
// points?", asks about the text's own subject.
func (x *Index) parse(question string) *query {
	q := &query{asks: kindsAsked(question)}
	x.addWords(q, question)
	if len(q.terms) == 0 && !strings.Contains(question, "?") && !strings.HasPrefix(strings.ToLower(question), "what") {
		q = &query{keepsStops: true} // "to be or not to be"
		x.addWords(q, question)
	}
	words := q.terms
	names := identifiersIn(question)
	for _, name := range names {
		x.addIdentifier(q, name)
	}
	if len(names) == 1 && len(q.terms) > len(words) {
		var rest query
		x.addWords(&rest, strings.Replace(question, names[0], " ", 1))
		if !rest.hasSubject() {
			q.exactName = 1 << len(words)
		}
	}
	if len(q.sequence) > 0 && !q.hasSubject() {
		var own query
		x.addWords(&own, x.subject())
		q.terms = append(q.terms, own.terms...)
		q.isBroad = true
	}
	if len(q.terms) > mostTerms {
		slices.SortStableFunc(q.terms, func(a, b queryTerm) int { return cmp.Compare(x.rarity(&b), x.rarity(&a)) })
		q.terms, q.exactName = q.terms[:mostTerms], 0
	}
	return q
}

func (q *query) hasSubject() bool {
	return slices.ContainsFunc(q.terms, func(t queryTerm) bool { return !t.isFrame })
}

// addWords adds the words of a question, and then the parts of those in camel case.
func (x *Index) addWords(q *query, question string) {
	words := analyze(question, x.text.Language)
	var parts []string
	for i, token := range words.Tokens[:min(len(words.Tokens), mostWords)] {
		term := words.Vocabulary.Terms[token.Term()]
		t := queryTerm{stem: term.Stem, count: 1, holders: x.spoken[strings.ToLower(term.Word)]}
		t.term, t.variants = x.vocabulary.lookUp(term.Stem)
		if isConstant(strings.ToUpper(term.Word), question) && strings.Contains(question, strings.ToUpper(term.Word)) {
			t.variants = nil // PYTHONHOME is no form of PYTHONPATH
		}
		q.sequence = append(q.sequence, t.term)
		if t.term != none {
			term.Class = x.classes[t.term] // stop words may have been inferred from the text
		}
		capitalized := i > 0 && token&textproc.Capitalized != 0 && !opensSentence(question, term.Word)
		if term.Class.Has(textproc.Stop) && !q.keepsStops {
			if !capitalized || t.holders == nil {
				q.stops++
				continue
			}
			t.term, t.variants = none, nil // it names a speaker, as in "Speaker A"
		}
		t.isName = capitalized || term.Class.Has(textproc.Number)
		use := wordUses()[term.Stem]
		t.isFrame = !capitalized && use != subjectWord
		q.isBroad = q.isBroad || t.isFrame && use == broadWord
		old := slices.IndexFunc(q.terms, func(old queryTerm) bool { return old.stem == t.stem })
		if old >= 0 {
			q.terms[old].count++
			continue
		}
		x.addSynonyms(&t)
		q.terms = append(q.terms, t)
		parts = append(parts, camelParts(term.Word)...)
	}
	if len(parts) > 0 {
		x.addWords(q, strings.ToLower(strings.Join(parts, " ")))
	}
}

// opensSentence reports whether a capital may be due only to the word's place.
func opensSentence(question, word string) bool {
	before, _, _ := strings.Cut(question, " "+word)
	return strings.HasSuffix(before, ".") || strings.HasSuffix(before, "?") || strings.HasSuffix(before, ":")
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
		if term.Class == 0 && wordUses()[term.Stem] == subjectWord {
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
