package rerank

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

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

// WriteReport says what was learned and how it did.
func (m *Model) WriteReport(w io.Writer) error {
	var b strings.Builder
	t := m.Training
	g := m.Gaussian
	if g != nil {
		fmt.Fprintf(&b, "Gaussian kernel on %s from %d feeds: alpha %g, sigma %g, score weight %g\n", m.Field, t.Feeds, g.Alpha, g.Sigma, g.ScoreWeight)
	} else {
		fmt.Fprintf(&b, "Deep Gramian kernel on %s from %d feeds: %d weights\n", m.Field, t.Feeds, m.Deep.Quality.Size()+m.Deep.Embedding.Size())
		fmt.Fprintf(&b, "Scores read from each item: %d\n", m.Deep.scoreCount())
	}
	if t.HeldOut == 0 {
		fmt.Fprintf(&b, "No held-out gain: that needs a log of at least %d feeds.\n", 2*heldOutEvery)
	} else {
		fmt.Fprintf(&b, "Mean cumulative gain of the first %d places on %d held-out feeds, with 95%% intervals:\n", scoredPlaces(m.Window), t.HeldOut)
	}
	for i, r := range t.Results {
		fmt.Fprintf(&b, "  %-14s %.4f", r.Order, r.Gain)
		base := t.Results[0].Gain
		if i > 0 && base > 0 {
			fmt.Fprintf(&b, "  %+5.1f%% ± %.1f%% over score order", 100*r.Lift/base, 100*r.Margin/base)
		}
		b.WriteByte('\n')
	}
	_, err := io.WriteString(w, b.String())
	return err
}
