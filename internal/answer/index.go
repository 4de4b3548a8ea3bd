// Package answer finds the passages of a text that are likely to answer a question.
//
// An Index lists where each term occurs (index.go, vocabulary.go). A question is
// cut into terms (query.go), and BM25 screens the passages that hold them or lie
// near them (search.go). A Model turns the features of the best (features.go)
// into the probability that each is the one that answers (find.go).
package answer

import (
	"strings"
	"sync"
	"unicode"

	"dppsum/internal/document"
	"dppsum/internal/memory"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
)

// Index is a text made ready for questions. It is safe for concurrent use.
type Index struct {
	text       *textproc.Text
	vocabulary vocabulary
	classes    []textproc.Class // of each term, packed to stay in the cache
	passages   []passage
	divisions  [levels]division
	// The passages that hold term t, once for each time, are postings[starts[t]:starts[t+1]].
	starts, postings []int32
	spoken           map[string][]int32 // the passages of each speaker, by each word of the name in lower case
	tallies          sync.Pool          // of *tally
	subject          func() string
}

// passage is what one match stands for: a sentence, a table row or a whole code block.
type passage struct {
	sentence             int32 // its first
	firstToken, endToken int32
	unit                 int32
	heading, stem        int32 // passages, or none
	matchable            bool  // it is neither a heading nor the header of a table
}

const none = textproc.None

// The levels at which a text is divided, from small to large.
const (
	passageLevel = iota
	paragraphLevel
	regionLevel // a run of paragraphs under one heading
	levels
)

// A paragraph or region ends once it has this many tokens, so that a text
// without breaks or headings is still divided.
const (
	longestParagraph = 200
	longestRegion    = 300
)

// division cuts the passages into consecutive groups.
type division struct {
	of         []int32 // each passage's group
	first      []int32 // each group's first passage, and then the number of passages
	lengths    []float32
	meanLength float32
}

// NewIndex indexes a text, in time and memory linear in its size.
func NewIndex(text *textproc.Text) *Index {
	x := &Index{text: text}
	steps := []func(){
		func() { x.vocabulary = newVocabulary(text.Vocabulary.Terms) },
		func() {
			x.divide()
			x.listSpeakers()
			x.countTerms()
			x.post()
		},
	}
	parallel.For(len(steps), func(i int) { steps[i]() })
	x.tallies.New = func() any { return newTally(x) }
	x.subject = sync.OnceValue(x.findSubject)
	return x
}

// divide finds the passages and groups them at each level.
func (x *Index) divide() {
	sentences := x.text.Sentences
	x.passages = memory.Make[passage](len(sentences))[:0]
	for level := range x.divisions {
		x.divisions[level].of = make([]int32, 0, len(sentences))
	}
	passageOf := make([]int32, len(sentences))
	earlier := func(sentence int32, than int) int32 {
		if sentence == none || int(sentence) >= than {
			return none
		}
		return passageOf[sentence]
	}
	for i := range sentences {
		s := &sentences[i]
		if !continuesCode(sentences, i) {
			opened := x.largestOpened(i)
			for level := range x.divisions {
				x.divisions[level].add(level <= opened)
			}
			p := passage{
				sentence: int32(i), unit: s.Unit, firstToken: s.FirstToken, matchable: !isHeading(s),
				heading: earlier(s.Section, i), stem: earlier(s.Stem, i),
			}
			if p.stem != none && sentences[s.Stem].Kind == document.Table {
				x.passages[p.stem].matchable = false
			}
			x.passages = append(x.passages, p)
		}
		passageOf[i] = int32(len(x.passages) - 1)
		x.passages[passageOf[i]].endToken = s.EndToken
		for level := range x.divisions {
			lengths := x.divisions[level].lengths
			lengths[len(lengths)-1] += float32(s.EndToken - s.FirstToken)
		}
	}
	for level := range x.divisions {
		d := &x.divisions[level]
		d.first = append(d.first, int32(len(x.passages)))
		d.meanLength = float32(len(x.text.Tokens)) / float32(max(1, len(d.lengths)))
	}
}

func isHeading(s *textproc.Sentence) bool {
	return s.Role == textproc.Heading || s.Kind == document.Heading
}

// continuesCode reports whether sentence i is a later line of a code block.
func continuesCode(sentences []textproc.Sentence, i int) bool {
	if i == 0 || sentences[i].Kind != document.Code {
		return false
	}
	s, before := &sentences[i], &sentences[i-1]
	return before.Kind == document.Code && before.Document == s.Document && before.Block == s.Block
}

// largestOpened returns the largest level at which sentence i starts a group.
// A heading stays with the paragraph after it, and code with the one before.
func (x *Index) largestOpened(i int) int {
	if i == 0 {
		return regionLevel
	}
	s, before := &x.text.Sentences[i], &x.text.Sentences[i-1]
	opensParagraph := s.Traits.Has(textproc.OpensParagraph) || s.Block != before.Block
	switch {
	case s.Unit != before.Unit:
		return regionLevel
	case isHeading(before):
		return passageLevel
	case isHeading(s):
		return regionLevel
	case s.Kind == document.Code && before.Kind != document.Code:
		return passageLevel
	case !opensParagraph && x.divisions[paragraphLevel].lastLength() < longestParagraph:
		return passageLevel
	case x.divisions[regionLevel].lastLength() < longestRegion:
		return paragraphLevel
	}
	return regionLevel
}

// add puts the next passage in a new group or in the last one.
func (d *division) add(opens bool) {
	if opens {
		d.first = append(d.first, int32(len(d.of)))
		d.lengths = append(d.lengths, 0)
	}
	d.of = append(d.of, int32(len(d.first)-1))
}

func (d *division) lastLength() float32 { return d.lengths[len(d.lengths)-1] }

func (x *Index) listSpeakers() {
	x.spoken = map[string][]int32{}
	words := map[string][]string{} // of each name
	for p := range int32(len(x.passages)) {
		s := x.sentenceOf(p)
		doc := x.text.Documents[s.Document]
		if len(doc.Speakers) == 0 || doc.Blocks[s.Block].Speaker == 0 {
			continue
		}
		name := doc.Speakers[doc.Blocks[s.Block].Speaker-1]
		if words[name] == nil {
			words[name] = strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		}
		for _, word := range words[name] {
			x.spoken[word] = append(x.spoken[word], p)
		}
	}
}

// countTerms leaves in starts[t+1] where the postings of term t will start.
func (x *Index) countTerms() {
	starts := make([]int32, len(x.text.Vocabulary.Terms)+2)
	for _, token := range x.text.Tokens {
		starts[token.Term()+2]++
	}
	for t := 1; t < len(starts); t++ {
		starts[t] += starts[t-1]
	}
	x.starts = starts
	x.classes = make([]textproc.Class, len(x.text.Vocabulary.Terms))
	for id, term := range x.text.Vocabulary.Terms {
		x.classes[id] = term.Class
	}
}

// post fills the postings, which moves each start to its own place.
func (x *Index) post() {
	postings, next := memory.Make[int32](len(x.text.Tokens)), x.starts[1:]
	for p := range int32(len(x.passages)) {
		for _, token := range x.tokensOf(p) {
			postings[next[token.Term()]] = p
			next[token.Term()]++
		}
	}
	x.postings = postings
}

func (x *Index) postingsOf(term int32) []int32 { return x.postings[x.starts[term]:x.starts[term+1]] }

func (x *Index) tokensOf(p int32) []textproc.Token {
	return x.text.Tokens[x.passages[p].firstToken:x.passages[p].endToken]
}

func (x *Index) sentenceOf(p int32) *textproc.Sentence {
	return &x.text.Sentences[x.passages[p].sentence]
}

// sourceOf returns a passage as it is written.
func (x *Index) sourceOf(p int32) string {
	first, last := x.sentenceOf(p), &x.text.Sentences[len(x.text.Sentences)-1]
	if int(p)+1 < len(x.passages) {
		last = &x.text.Sentences[x.passages[p+1].sentence-1]
	}
	return x.text.Documents[first.Document].Text[first.Start:last.End]
}
