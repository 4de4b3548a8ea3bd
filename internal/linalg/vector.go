package linalg

import "gonum.org/v1/gonum/floats"

// Dot returns the inner product of two vectors of the same length.
func Dot(x, y []float64) float64 { return floats.Dot(x, y) }

// Axpy adds alpha times x to y, which has the same length.
func Axpy(alpha float64, x, y []float64) { floats.AddScaled(y, alpha, x) }
