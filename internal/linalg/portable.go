//go:build !amd64 || noasm

package linalg

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"
)

func fastest() blas.Float64 { return gonum.Implementation{} }

func dot(x, y []float64) float64         { return floats.Dot(x, y) }
func axpy(alpha float64, x, y []float64) { floats.AddScaled(y, alpha, x) }
func transpose(dst, src Matrix)          { transposePlain(dst, src) }

func (s *Scaling) apply(dst, x []float64) { s.applyPlain(dst, x) }
