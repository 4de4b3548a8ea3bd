package learn

import (
	"math"

	"dppsum/internal/linalg"
)

// smallOrder is the size up to which plain loops beat the calls of a blocked
// factorization. Most of a fit is spent on minors that small.
const smallOrder = 14

// eliminate returns the log determinant of the symmetric m, or −∞ unless m is
// positive definite. It spoils m, or if asked leaves its inverse there.
func eliminate(m linalg.Matrix, invert bool) float64 {
	if m.Rows <= smallOrder {
		return eliminateSmall(m, invert)
	}
	if invert {
		return m.Invert()
	}
	if !m.Cholesky() {
		return math.Inf(-1)
	}
	return m.FactorLogDet()
}

// eliminateSmall is Gauss-Jordan elimination, or without the inverse only its forward half.
func eliminateSmall(m linalg.Matrix, invert bool) float64 {
	// A logarithm is slow, so pivots are multiplied until their product nears the limits of float64.
	logDet, product := 0.0, 1.0
	for p := range m.Rows {
		pivotRow := m.Row(p)
		pivot := pivotRow[p]
		if !(pivot > 1e-200 && pivot < 1e200) {
			return math.Inf(-1)
		}
		product *= pivot
		if product < 1e-100 || product > 1e100 {
			logDet, product = logDet+math.Log(product), 1
		}
		reciprocal := 1 / pivot
		if !invert {
			for i := p + 1; i < m.Rows; i++ {
				subtract(m.Row(i)[i:], pivotRow[i]*reciprocal, pivotRow[i:])
			}
			continue
		}
		pivotRow[p] = 1
		linalg.Scale(reciprocal, pivotRow)
		for i := range m.Rows {
			row := m.Row(i)
			if i != p {
				factor := row[p]
				row[p] = 0
				subtract(row, factor, pivotRow)
			}
		}
	}
	return logDet + math.Log(product)
}

func subtract(y []float64, factor float64, x []float64) {
	for j, value := range x[:len(y)] {
		y[j] -= factor * value
	}
}
