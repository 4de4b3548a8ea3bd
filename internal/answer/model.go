package answer

import (
	"errors"
	"fmt"
	"math"

	"dppsum/internal/network"
)

// Model tells how likely each candidate is to answer a question. It is plain data.
type Model struct {
	Net network.Net `json:"net"`
	// Common lists the stems that many texts share, in order and parted by spaces.
	Common string `json:"common,omitempty"`
}

// Check returns an error if the model is damaged or names an unknown feature.
func (m *Model) Check() error {
	if _, err := m.bound(); err != nil {
		return fmt.Errorf("the model for questions: %w", err)
	}
	return nil
}

// bound returns a copy of the network that is ready to predict.
func (m *Model) bound() (*network.Net, error) {
	if m == nil {
		return nil, errors.New("it is missing")
	}
	net := &network.Net{Inputs: m.Net.Inputs, Output: m.Net.Output}
	return net, net.Bind(featureNames(), 1)
}

// predict returns probabilities for the rows that sum to 1. Without a sound
// model they follow the screen alone.
func (m *Model) predict(rows []row) []float64 {
	var probabilities []float64
	net, err := m.bound()
	if err == nil {
		probabilities = net.Predict(len(rows), allFeatures, func(i int, to []float64) { copy(to, rows[i][:]) })
	} else {
		for i := range rows {
			probabilities = append(probabilities, math.Exp(-rows[i][screenRank])/2)
		}
	}
	network.Softmax(probabilities)
	return probabilities
}
