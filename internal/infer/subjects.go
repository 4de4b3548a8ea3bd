package infer

// Among documents on unrelated subjects, what is central to all says little about
// any. So each subject is judged by itself, and gets a sentence before any gets a second.

import (
	"slices"

	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

const (
	// mostSubjectDocuments bounds the comparison of all pairs. No short summary could visit more.
	mostSubjectDocuments = 64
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
	if n < 2 || n > mostSubjectDocuments || x.isRecords() || isOneConversation(text) {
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
	subject := []textproc.Token(nil)
	for i, s := range text.Sentences {
		if s.Role != textproc.Body || s.Position > 0 {
			continue
		}
		if text.Speaker(i) == "" || s.Section == textproc.None {
			return false
		}
		tokens := text.TokensOf(int(s.Section))
		if subject != nil && subject[len(subject)-1].Term() != tokens[len(tokens)-1].Term() {
			return false
		}
		subject = tokens
	}
	return true
}

func (c *Candidates) subjectOf(sentence int32) int32 {
	return c.subjects()[c.Text.Sentences[sentence].Document]
}

// subjectParts returns a part for each subject, or nil if there is only one.
func (c *Candidates) subjectParts() (parts []part) {
	if c.question != nil || c.whole || c.subjects() == nil {
		return nil
	}
	parts = make([]part, len(c.Text.Documents))
	for _, sentence := range c.Sentences {
		p := &parts[c.subjectOf(sentence)]
		p.candidates = append(p.candidates, sentence)
	}
	for sentence := range int32(len(c.Text.Sentences)) {
		p := &parts[c.subjectOf(sentence)]
		p.context = append(p.context, sentence)
	}
	parts = slices.DeleteFunc(parts, func(p part) bool { return len(p.candidates) == 0 })
	if len(parts) < 2 {
		return nil
	}
	for k := range parts {
		// Half of the summary is shared equally, and half by the number of documents.
		documents := 0
		for _, subject := range c.subjects() {
			if subject == c.subjectOf(parts[k].candidates[0]) {
				documents++
			}
		}
		share := (1/float64(len(parts)) + float64(documents)/float64(len(c.subjects()))) / 2
		parts[k].share = max(share, min(1, 1/c.picks))
	}
	return parts
}

// coverSubjects makes each subject a concept that outweighs any second sentence.
// When there is no room for all, that would favour the shortest sentences, and
// instead no subject gets more than one.
func (p *problem) coverSubjects(weight float64) {
	// A summary can hold this many more sentences than usual by taking short ones.
	const squeeze = 1.5
	c := p.candidates
	if len(p.grounds) < 2 {
		return
	}
	if float64(len(p.grounds)) > squeeze*c.picks {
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
		p.coverage.addConcept(items, weight*c.words)
	}
}
