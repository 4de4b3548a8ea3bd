//go:build !linux

package linalg

func allocate(n int) []float64 { return make([]float64, n) }
