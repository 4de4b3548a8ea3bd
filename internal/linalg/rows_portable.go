//go:build !amd64 || noasm

package linalg

import "gonum.org/v1/gonum/mat"

func combineRowsFast([]float64, *mat.Dense, []int32, []float64) bool { return false }
func dotRowsFast([]float64, *mat.Dense, []int32, []float64) bool     { return false }
func expBelowFast([]float64, float64) int                            { return 0 }

func (*Sparse) gramFast(_, _ *mat.Dense, _, _ int) bool { return false }
