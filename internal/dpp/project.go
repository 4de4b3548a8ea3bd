package dpp

import (
	"math/rand/v2"

	"dppsum/internal/linalg"
)

// Project returns feature rows in fewer dimensions, by a Gaussian random
// projection (Gillenwater, Kulesza and Taskar, 2012). Volumes change a little.
// Each row keeps its length, which is the item's quality.
func Project(rows linalg.Matrix, dimensions int, rng *rand.Rand) linalg.Matrix {
	if dimensions >= rows.Cols {
		return rows
	}
	projected := linalg.RowProducts(rows, gaussianMatrix(dimensions, rows.Cols, rng))
	projected.EachRow(func(i int, row []float64) {
		after := length(row)
		if after > 0 {
			linalg.Scale(length(rows.Row(i))/after, row)
		}
	})
	return projected
}

func gaussianMatrix(rows, cols int, rng *rand.Rand) linalg.Matrix {
	m := linalg.NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = rng.NormFloat64()
	}
	return m
}
