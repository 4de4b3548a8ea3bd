package answer

import (
	"errors"
	"fmt"
	"math"

	"dppsum/internal/network"
)

// Model gives the probability that a passage is evidence for an answer. It is
// plain data, and holds no word of the texts that it learned from.
type Model struct {
	Net network.Net `json:"net"`
}

// Check returns an error if the model is damaged or names an unknown feature.
func (m *Model) Check() error {
	if m == nil {
		return errors.New("the model for questions is missing")
	}
	if _, err := m.bound(); err != nil {
		return fmt.Errorf("the model for questions: %w", err)
	}
	return nil
}

// bound returns a copy of the network that is ready to predict.
func (m *Model) bound() (*network.Net, error) {
	net := &network.Net{Inputs: m.Net.Inputs, Output: m.Net.Output}
	return net, net.Bind(featureNames(), 1)
}

// predict returns each row's probability. Without a sound model it ranks by the screen alone.
func (m *Model) predict(rows []row) []float64 {
	if m != nil {
		if net, err := m.bound(); err == nil {
			return net.Predict(len(rows), allFeatures, func(i int, to []float64) { copy(to, rows[i][:]) })
		}
	}
	probabilities := make([]float64, len(rows))
	for i := range rows {
		probabilities[i] = 0.5 * math.Exp(-rows[i][screenRank])
	}
	return probabilities
}
