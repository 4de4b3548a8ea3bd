package infer

// Among documents on unrelated subjects, what is central to all says little about
// any. So each subject is judged by itself, and gets a sentence before any gets a second.

import (
	"slices"

	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

const (
	// All pairs of documents are compared. Past fewDocuments that is done only for a summary that could visit them all.
	fewDocuments, mostDocuments = 64, 1000
	// relatedCosine is the least between two documents on one subject. Where most documents
	// share a subject, the others are likely side stories, and sideCosine is enough.
	relatedCosine, sideCosine, mostShare = 0.1, 0.03, 0.6
	// subjectTokens is how much of a document's start tells its subject.
	subjectTokens = 400
)

// findSubjects numbers each document's subject by its first document, or returns nil if all share one.
func (x *Index) findSubjects() []int32 {
	text := x.Text
	n := len(text.Documents)
	if n < 2 || n > mostDocuments || x.isRecords() || isOneConversation(text) {
		return nil
	}
	type stretch struct{ from, to int32 }
	starts := make([]stretch, n)
	for i := range text.Sentences {
		s := &text.Sentences[i]
		if start := &starts[s.Document]; start.to == 0 {
			*start = stretch{s.FirstToken, s.EndToken}
		} else if start.to-start.from < subjectTokens {
			start.to = s.EndToken
		}
	}
	vectors := tfidf.Counts(text.Vocabulary, n, func(doc int) []textproc.Token { return text.Tokens[starts[doc].from:starts[doc].to] })
	tfidf.Normalize(vectors, x.cluster().Specificity())
	cosines, dense := make([][]float64, n), make([]float64, vectors.Cols)
	for doc := range n {
		vectors.AddRow(dense, 1, doc)
		for other := range doc {
			cosines[doc] = append(cosines[doc], vectors.RowDot(other, dense))
		}
		vectors.AddRow(dense, -1, doc)
	}
	subjects := linked(cosines, relatedCosine)
	if _, count := commonest(slices.Clone(subjects)); count > 2 && float64(count) >= mostShare*float64(n) {
		subjects = linked(cosines, sideCosine)
	}
	// Short texts on one subject, such as reviews, share few words. Any two that do show that they are such.
	const shortTokens, leastSentences = 100, 2
	isShort := len(text.Tokens) < shortTokens*n
	if slices.Max(subjects) == 0 || isShort && (!slices.Equal(subjects, identity(n)) || len(text.Sentences) < leastSentences*n) {
		return nil
	}
	return subjects
}

func identity(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// linked joins documents by single linkage.
func linked(cosines [][]float64, least float64) []int32 {
	subjects := identity(len(cosines))
	for doc, row := range cosines {
		for other, cosine := range row {
			first, second := min(subjects[doc], subjects[other]), max(subjects[doc], subjects[other])
			for k := 0; k <= doc && cosine >= least && first != second; k++ {
				if subjects[k] == second {
					subjects[k] = first
				}
			}
		}
	}
	return subjects
}

// isOneConversation is true of messages under one subject line. A reply need not repeat the words that it answers.
func isOneConversation(text *textproc.Text) bool {
	subject := int32(textproc.None)
	for i, s := range text.Sentences {
		if s.Role != textproc.Body || s.Position > 0 {
			continue
		}
		if text.Speaker(i) == "" || s.Section == textproc.None {
			return false
		}
		key := subjectKey(text, s.Section)
		if subject != textproc.None && subject != key {
			return false
		}
		subject = key
	}
	return true
}

func (c *Candidates) subjectOf(sentence int32) int32 {
	return c.subjects()[c.Text.Sentences[sentence].Document]
}

// bySubject divides a part among its subjects. It returns nil if it has only one.
func (c *Candidates) bySubject(whole part) (parts []part) {
	n := len(c.Text.Documents)
	if c.question != nil || c.whole || n > fewDocuments && float64(n) > squeeze*c.picks || c.subjects() == nil {
		return nil
	}
	places, documents := map[int32]int{}, map[int32]bool{}
	for _, sentence := range whole.candidates {
		at, found := places[c.subjectOf(sentence)]
		if !found {
			at = len(parts)
			places[c.subjectOf(sentence)], parts = at, append(parts, part{})
		}
		parts[at].candidates = append(parts[at].candidates, sentence)
		if doc := c.Text.Sentences[sentence].Document; !documents[doc] {
			documents[doc] = true
			parts[at].share++
		}
	}
	if len(parts) < 2 {
		return nil
	}
	for k := range parts {
		// Half of the summary is shared equally, and half by the number of documents.
		share := whole.share * (1/float64(len(parts)) + parts[k].share/float64(len(documents))) / 2
		parts[k].share = max(share, min(1, 1/c.picks))
	}
	return parts
}

// squeeze is how many more sentences than usual a summary can hold by taking short ones.
const squeeze = 1.5

// coverSubjects makes each subject a concept that outweighs any second sentence.
// When there is no room for all, that would favour the shortest sentences, and
// instead no subject gets more than one.
func (p *problem) coverSubjects(weight float64) {
	c := p.candidates
	if len(p.grounds) < 2 {
		return
	}
	if float64(len(p.grounds)) > squeeze*c.picks*p.capacity/float64(c.Limit.Capacity) {
		p.oneForEach = true
		return
	}
	holders := make([][]int, len(p.grounds))
	for k := range p.items {
		if it := &p.items[k]; it.candidate {
			holders[it.ground] = append(holders[it.ground], k)
		}
	}
	for _, items := range holders {
		p.coverage.addConcept(items, weight*min(c.words, longWords))
	}
}
