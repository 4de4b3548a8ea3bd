package matrixfile

import "dppsum/internal/linalg"

// ParseMatrixMarket reads a real matrix in either layout and any symmetry.
func ParseMatrixMarket(text string) (*linalg.Sparse, error) { return linalg.ParseMatrixMarket(text) }
