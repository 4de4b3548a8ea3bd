// Package points summarizes many short texts, such as reviews and survey answers.
// It finds the distinct points that they make, and who makes each.
//
// A sample of the records is linked to candidate sentences by tf-idf cosine
// (graph.go). Greedy MAP then picks from a DPP in which a candidate's quality is
// the weight of the records that it would newly speak for (choose.go), and two
// candidates are alike if the records near them use the same words
// (profile.go). Last, every record is matched against the picks (support.go).
//
// The constants were chosen on the `train` clusters of the `opinions` suite, and
// by reading the points of reviews.
package points

import (
	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// MostPoints is the most that Choose returns. A longer list is no longer one of
// shared points, and is better left to the general decoder.
const MostPoints = 200

// LeastPoints is the fewest that make a list.
const LeastPoints = 2

// Request says what may be chosen.
type Request struct {
	// Capacity bounds the sum of the picks' costs.
	Capacity int
	Cost     func(sentence int32) int
	// Usable, if set, says which sentences may be picked. All still count as supporters.
	Usable func(sentence int32) bool
	// Pinned sentences are picked first, whatever they cost.
	Pinned []int32
	// Independent sets S = I, for ablations.
	Independent bool
}

// Point is a sentence that speaks for some records.
type Point struct {
	Sentence int32
	// Supporters has one sentence of each record that makes the point, in source
	// order. The pick is among them.
	Supporters []int32
	Terms      Terms
}

// Terms are the logarithms whose sum was the highest when a point was picked.
// All but Diversity make up log q², given the earlier picks.
type Terms struct {
	Support     float64 // how many make the point, of those that no earlier pick speaks for
	Coverage    float64 // how near it is to the records that are far from the earlier picks
	Diversity   float64 // the change in log det S, weighted
	Specificity float64 // it names something, and can be read alone
	Balance     float64 // it is a shared complaint, and the earlier picks are mostly praise
	Brevity     float64 // the price of its cost
}

// Sum is the score of the pick.
func (t Terms) Sum() float64 {
	return t.Support + t.Coverage + t.Diversity + t.Specificity + t.Balance + t.Brevity
}

// Applies reports whether a text is many short texts: records, or tiny documents.
// A handful of reviews has too few voices to count, and reads better as prose.
func Applies(text *textproc.Text) bool {
	const leastRecords, leastDocuments = 10, 20
	if hasRecords(text) {
		return text.Units >= leastRecords && areShort(text)
	}
	return text.Units >= leastDocuments && areShort(text)
}

// Suits reports whether a request is for a list of points. One with room for less
// than two sentences asks for the gist, and one with room for more than MostPoints for
// a share of the text. The general decoder does both better.
func Suits(text *textproc.Text, r Request) bool {
	const probes = 200
	if !Applies(text) {
		return false
	}
	count, cost := min(probes, len(text.Sentences)), 0
	for k := range count {
		cost += r.Cost(int32(k * len(text.Sentences) / count))
	}
	room := float64(r.Capacity) * float64(count) / float64(max(1, cost))
	return room >= LeastPoints && min(room, float64(len(text.Sentences))) <= MostPoints
}

// hasRecords looks at the middle sentence, since a README may lie beside the tables.
func hasRecords(text *textproc.Text) bool {
	if len(text.Sentences) == 0 {
		return false
	}
	s := &text.Sentences[len(text.Sentences)/2]
	return text.Documents[s.Document].Blocks[s.Block].Kind == document.Record
}

// areShort reports whether the units are answers and reviews, and not articles.
func areShort(text *textproc.Text) bool {
	// The longest mean length in tokens. Files must be shorter, since nothing else says that they are answers.
	const longestRecord, longestReview, longestDocument = 200, 800, 80
	if hasRecords(text) {
		return len(text.Tokens) <= longestRecord*text.Units || len(text.Tokens) <= longestReview*text.Units && isPersonal(text)
	}
	return len(text.Tokens) <= longestDocument*text.Units
}

// isPersonal reports whether the writers speak of themselves and to the reader, outside quotations.
func isPersonal(text *textproc.Text) bool {
	const probes, leastShare = 20_000, 0.02 // of the tokens; reviews have about twice that
	looked, personal := 0, 0
	for i := 0; i < len(text.Tokens); i += 1 + len(text.Tokens)/probes {
		token := text.Tokens[i]
		looked++
		if token&textproc.Quoted == 0 && text.Vocabulary.Terms[token.Term()].Class.Has(textproc.FirstPerson) {
			personal++
		}
	}
	return float64(personal) >= leastShare*float64(looked)
}
