package linalg

import "gonum.org/v1/gonum/blas/blas64"

//go:generate go run -C generate . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg linalg

// UseInGonum makes gonum's own packages, such as mat, use this package's fast
// routines. That changes global state, so only a main package should call it,
// before any work. This package is as fast without it.
func UseInGonum() { blas64.Use(fastest()) }

// Dot returns the inner product of two vectors of the same length.
func Dot(x, y []float64) float64 { return dot(x, y[:len(x)]) }

// Axpy adds alpha times x to y, which has the same length.
func Axpy(alpha float64, x, y []float64) { axpy(alpha, x, y[:len(x)]) }

// Scale multiplies x by alpha.
func Scale(alpha float64, x []float64) {
	for i := range x {
		x[i] *= alpha
	}
}

// Finite reports whether v is neither infinite nor NaN.
func Finite(v float64) bool { return v-v == 0 }

// UpTo returns the numbers from 0 to n − 1.
func UpTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
