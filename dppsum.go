// Package dppsum makes extractive summaries, and cuts texts down to what answers
// a question, with determinantal point processes.
//
// Read documents with [ReadPaths], [Read] or [FromText], index them once with
// [NewIndex], and call [Index.Summarize] as often as needed, from any number of
// goroutines. The package opens no network connection and changes no global state.
package dppsum

import (
	"context"
	"fmt"
	"slices"

	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

// Model says which sentences matter. It is safe for concurrent use.
type Model struct{ model *model.Model }

// LoadModel reads a model file that "dppsum train" wrote. An empty path gives the built-in model.
func LoadModel(path string) (*Model, error) {
	m, err := model.Load(path)
	if err != nil {
		return nil, err
	}
	return &Model{m}, nil
}

// Index is a set of documents that is ready to be summarized. It is safe for
// concurrent use, and keeps the work that no request changes.
type Index struct {
	index *infer.Index
	text  textproc.Options
}

// NewIndex finds the sentences and words of documents, in time and memory linear
// in their size. It returns [ErrNoText] if they have no letter or digit.
func NewIndex(ctx context.Context, docs []*Document, options IndexOptions) (_ *Index, err error) {
	defer recoverFault(&err)
	settings, err := options.check()
	if err != nil {
		return nil, err
	}
	if slices.Contains(docs, nil) {
		return nil, &OptionError{Option: "documents", Problem: "one is nil"}
	}
	text, err := textproc.AnalyzeContext(ctx, document.AsTalk(document.InOrder(docs)), settings)
	if err != nil {
		return nil, err
	}
	m := options.Model
	if m == nil || m.model == nil {
		m, err = LoadModel("")
		if err != nil {
			return nil, err
		}
	}
	index, err := infer.NewIndex(text, m.model)
	if err != nil {
		return nil, err
	}
	settings.Language = text.Language
	return &Index{index, settings}, nil
}

// Summarize returns one summary of all the documents. The same request gives the
// same summary on any number of cores.
func (x *Index) Summarize(ctx context.Context, request Request) (_ *Summary, err error) {
	defer recoverFault(&err)
	r, err := request.check()
	if err != nil {
		return nil, err
	}
	r.Seen = request.Seen.analysed(x.text)
	summary, err := x.index.Summarize(ctx, r)
	if err != nil {
		return nil, err
	}
	return newSummary(summary), nil
}

// recoverFault keeps a fault in one call from ending the caller's other work.
func recoverFault(err *error) {
	fault := recover()
	if fault != nil {
		*err = fmt.Errorf("%w: %v", ErrInternal, fault)
	}
}
