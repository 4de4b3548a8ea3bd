package model

import (
	_ "embed"
	"sync"

	"github.com/go-json-experiment/json"

	"dppsum/internal/features"
	"dppsum/internal/model/flat"
)

// raterCompiled is rater.json as CompileRater writes it.
//
//go:embed rater.bin
var raterCompiled []byte

// builtinRater is nil if its types have changed and it was not compiled again.
var builtinRater = sync.OnceValue(func() *features.Rater {
	r := new(features.Rater)
	if !flat.Decode(raterCompiled, r) || r.Bind() != nil {
		return nil
	}
	return r
})

// Rater returns what rates sentences. It is learned from labels and not from a corpus, so all models share it.
func (m *Model) Rater() *features.Rater {
	if m.rater != nil {
		return m.rater
	}
	return builtinRater()
}

// WithRater returns a copy of the model with another Rater.
func (m *Model) WithRater(r *features.Rater) *Model {
	other := *m
	other.rater = r
	return &other
}

// CompileRater turns a Rater's JSON into the form that loads at once.
func CompileRater(source []byte) ([]byte, error) {
	r := new(features.Rater)
	if err := json.Unmarshal(source, r); err != nil {
		return nil, err
	}
	if err := r.Bind(); err != nil {
		return nil, err
	}
	for _, l := range append(r.Worth, r.Reliance) {
		l.Lists = nil
	}
	return flat.Encode(r)
}
