package rerank

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"dppsum/internal/modelfile"
)

// The versions of the format. A Gaussian model is the same in both, and is written as the first.
const (
	firstVersion = 1
	// deepVersion lets a deep model read several scores, and tags in their normal form.
	deepVersion = 2
)

// maxScoreWeight is far past the weight at which the order is that of the scores.
const maxScoreWeight = 1e6

func header(version int) modelfile.Header {
	return modelfile.Header{Format: "dppsum-rerank", Version: version}
}

// Model is a learned kernel: Gaussian or Deep.
type Model struct {
	modelfile.Header
	Field    Field     `json:"field"`
	Window   int       `json:"window"`
	Training *Training `json:"training,omitempty"`
	Gaussian *Gaussian `json:"gaussian,omitempty"`
	Deep     *Deep     `json:"deep,omitempty"`
}

// LoadModel reads and checks a model file.
func LoadModel(path string) (*Model, error) {
	m := &Model{}
	if err := modelfile.Read(path, header(deepVersion), m); err != nil {
		return nil, err
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("%s: damaged model: %w", path, err)
	}
	if m.Deep != nil {
		m.Deep.tagsAsSpelled = m.Version == firstVersion
	}
	return m, nil
}

func (m *Model) check() error {
	switch {
	case !slices.Contains(fields[:], m.Field):
		return fmt.Errorf("unknown field %q", m.Field)
	case m.Window < 1:
		return errors.New("window must be at least 1")
	case (m.Gaussian == nil) == (m.Deep == nil):
		return errors.New(`it must hold one of "gaussian" and "deep"`)
	case m.Deep != nil:
		return m.Deep.check()
	default:
		return m.Gaussian.check()
	}
}

func (m *Model) kernel(f *Feed) (kernel, error) {
	switch {
	case m.Deep == nil:
		return m.Gaussian.kernel(f), nil
	case f.field != m.Field:
		return kernel{}, fmt.Errorf("the model learned from %q and cannot read %q", m.Field, f.field)
	case f.content.width() != m.Deep.Embedding.Inputs:
		return kernel{}, fmt.Errorf("the model reads vectors of %d numbers, and the feed's have %d", m.Deep.Embedding.Inputs, f.content.width())
	case m.Deep.scoreCount() > 1 && len(f.shares) != m.Deep.scoreCount():
		return kernel{}, fmt.Errorf("the model reads %d scores of each item: %w", m.Deep.scoreCount(), cmp.Or(f.unevenScores, fmt.Errorf("the feed's have %d", len(f.shares))))
	default:
		return m.Deep.kernel(f), nil
	}
}
