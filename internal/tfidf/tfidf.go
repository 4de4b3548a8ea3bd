// Package tfidf turns stem ids into weighted unit vectors.
package tfidf

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
	"dppsum/internal/textproc"
)

// Counts returns how often each content word occurs in each of the token runs
// that tokensOf gives for 0 ≤ row < rows. Columns are term ids.
func Counts(vocabulary *textproc.Vocabulary, rows int, tokensOf func(row int) []textproc.Token) *linalg.Sparse {
	terms := vocabulary.Terms
	// entry holds where a term was last written, plus one; a stop word holds -1.
	entry := make([]int32, len(terms))
	for id := range terms {
		if terms[id].Class.Has(textproc.Stop) {
			entry[id] = -1
		}
	}
	tokens := 0
	for row := range rows {
		tokens += len(tokensOf(row))
	}
	expected := tokens * 6 / 10
	start, index, value := make([]int32, rows+1), make([]int32, 0, expected), make([]float64, 0, expected)
	for row := range rows {
		first := start[row]
		for _, token := range tokensOf(row) {
			switch term := token.Term(); {
			case entry[term] > first:
				value[entry[term]-1]++
			case entry[term] >= 0:
				index, value = append(index, term), append(value, 1)
				entry[term] = int32(len(index))
			}
		}
		start[row+1] = int32(len(index))
	}
	return &linalg.Sparse{Rows: rows, Cols: len(terms), Start: start, Index: index, Value: value}
}

// Weight is the smoothed inverse frequency of a term found in holders of total rows.
func Weight(holders, total int) float64 {
	return 1 + math.Log(float64(1+total)/float64(1+holders))
}

// IDF returns each column's Weight among the rows of counts.
func IDF(counts *linalg.Sparse) []float64 {
	idf := make([]float64, counts.Cols)
	for _, column := range counts.Index {
		idf[column]++
	}
	var rare [8]float64 // most terms are rare, and a logarithm is slow
	for holders := range rare {
		rare[holders] = Weight(holders, counts.Rows)
	}
	for column, holders := range idf {
		if int(holders) < len(rare) {
			idf[column] = rare[int(holders)]
		} else {
			idf[column] = Weight(int(holders), counts.Rows)
		}
	}
	return idf
}

// Normalize weights counts by idf and scales each row to unit length, in place.
// Empty rows stay empty.
func Normalize(counts *linalg.Sparse, idf []float64) {
	for row := range counts.Rows {
		columns, values := counts.Row(row)
		squared := 0.0
		for k, column := range columns {
			values[k] *= idf[column]
			squared += values[k] * values[k]
		}
		if squared > 0 {
			floats.Scale(1/math.Sqrt(squared), values)
		}
	}
}
