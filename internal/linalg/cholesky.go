package linalg

import (
	"math"

	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// LogDet returns the log determinant of a, reading its upper triangle and
// overwriting a with its Cholesky factor. It reports false unless a is positive definite.
func LogDet(a *mat.SymDense) (logDet float64, ok bool) {
	u, ok := lapack64.Potrf(a.RawSymmetric())
	for i := range u.N {
		logDet += 2 * math.Log(u.Data[i*u.Stride+i])
	}
	return logDet, ok
}

// Invert replaces a, of which it reads the upper triangle, with both triangles
// of its inverse, and returns the log determinant of the original. Unless a is
// positive definite it reports false and leaves a spoiled.
func Invert(a *mat.SymDense) (logDet float64, ok bool) {
	if logDet, ok = LogDet(a); !ok {
		return 0, false
	}
	s := a.RawSymmetric()
	lapack64.Implementation().Dpotri(s.Uplo, s.N, s.Data, max(1, s.Stride))
	for i := range s.N {
		for j := range i {
			s.Data[i*s.Stride+j] = s.Data[j*s.Stride+i]
		}
	}
	return logDet, true
}
