// Package infer chooses the summary of a text, given a model and a request.
//
// It goes in stages, and each returns a new value. An Index holds what no request
// changes. Candidates are the passages that a request allows. A problem is a DPP
// over the best of them, and a decoder turns it into picks.
package infer

import (
	"sync"
	"unicode/utf8"

	"dppsum/internal/answer"
	"dppsum/internal/features"
	"dppsum/internal/model"
	"dppsum/internal/passage"
	"dppsum/internal/points"
	"dppsum/internal/textproc"
)

// Index is a text that is ready to be summarized many times, from many goroutines.
// Each part is built when a request first needs it.
type Index struct {
	Text  *textproc.Text
	model *model.Model

	Passages         func() *passage.Set
	cluster          func() *features.Cluster
	answers          func() *answer.Index
	chars            func() int
	isRecords        func() bool
	census           func() census
	kind             func() kind
	favour           func() favour
	usualWeight      func() float64 // of the ratings
	minutes          func() minutes
	subjects         func() []int32
	openers          func() map[int32]bool
	needsSubjectLine func() bool
}

// NewIndex returns ErrNoText for a text without a sentence. m may be nil if With supplies it later.
func NewIndex(text *textproc.Text, m *model.Model) (*Index, error) {
	if len(text.Sentences) == 0 {
		return nil, ErrNoText
	}
	x := &Index{Text: text}
	x.Passages = sync.OnceValue(func() *passage.Set { return passage.NewSet(text) })
	x.answers = sync.OnceValue(func() *answer.Index { return answer.NewIndex(text) })
	x.isRecords = sync.OnceValue(func() bool { return points.Applies(text) && !x.isConversation() })
	x.favour = sync.OnceValue(x.findFavour)
	x.minutes = sync.OnceValue(x.takeMinutes)
	x.openers = sync.OnceValue(x.findOpeners)
	x.needsSubjectLine = sync.OnceValue(x.leansOnSubjectLine)
	x.census = sync.OnceValue(func() census { return takeCensus(text) })
	x.usualWeight = sync.OnceValue(x.findUsualWeight)
	x.kind = sync.OnceValue(x.findKind)
	x.chars = sync.OnceValue(func() (chars int) {
		for _, doc := range text.Documents {
			chars += utf8.RuneCountInString(doc.Text)
		}
		return chars
	})
	return x.With(m), nil
}

// With returns an index of the same text for another model.
func (x *Index) With(m *model.Model) *Index {
	other := *x
	other.model = m
	other.cluster = sync.OnceValue(func() *features.Cluster { return m.Features().Cluster(x.Text, x.Passages().Muted) })
	other.subjects = sync.OnceValue(other.findSubjects)
	return &other
}
