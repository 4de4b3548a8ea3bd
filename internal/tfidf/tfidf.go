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
	m := &linalg.Sparse{
		Rows: rows, Cols: len(terms), Start: make([]int32, rows+1),
		Index: make([]int32, 0, expected), Value: make([]float64, 0, expected),
	}
	for row := range rows {
		for _, token := range tokensOf(row) {
			switch term := token.Term(); {
			case entry[term] > m.Start[row]:
				m.Value[entry[term]-1]++
			case entry[term] >= 0:
				m.Index, m.Value = append(m.Index, term), append(m.Value, 1)
				entry[term] = int32(len(m.Index))
			}
		}
		m.Start[row+1] = int32(len(m.Index))
	}
	return m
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
	for column, holders := range idf {
		idf[column] = Weight(int(holders), counts.Rows)
	}
	return idf
}

// Normalize weights counts by idf and scales each row to unit length, in place.
// Empty rows stay empty.
func Normalize(counts *linalg.Sparse, idf []float64) {
	for row := range counts.Rows {
		columns, values := counts.Row(row)
		for k, column := range columns {
			values[k] *= idf[column]
		}
		if squared := floats.Dot(values, values); squared > 0 {
			floats.Scale(1/math.Sqrt(squared), values)
		}
	}
}
