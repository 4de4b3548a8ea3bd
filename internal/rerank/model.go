package rerank

import (
	"errors"
	"fmt"
	"slices"

	"dppsum/internal/modelfile"
)

func header() modelfile.Header { return modelfile.Header{Format: "dppsum-rerank", Version: 1} }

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
	if err := modelfile.Read(path, header(), m); err != nil {
		return nil, err
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("%s: damaged model: %w", path, err)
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
	default:
		return m.Deep.kernel(f), nil
	}
}
