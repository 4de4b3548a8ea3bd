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
	// Half of all tokens are stop words, in no order that a branch could predict, so they are counted out.
	content := make([]uint8, len(terms))
	for id := range terms {
		if !terms[id].Class.Has(textproc.Stop) {
			content[id] = 1
		}
	}
	size := 0
	for row := range rows {
		for _, token := range tokensOf(row) {
			size += int(content[token.Term()])
		}
	}
	start, index, value := make([]int32, rows+1), make([]int32, size+1), make([]float64, size)
	written := make([]int32, len(terms)) // where a term's latest entry is, plus one
	next := int32(0)
	for row := range rows {
		first, end := next, next
		for _, token := range tokensOf(row) {
			index[end] = token.Term()
			end += int32(content[token.Term()])
		}
		for _, term := range index[first:end] {
			if written[term] <= first {
				index[next] = term
				next++
				written[term] = next
			}
			value[written[term]-1]++
		}
		start[row+1] = next
	}
	return &linalg.Sparse{Rows: rows, Cols: len(terms), Start: start, Index: index[:next], Value: value[:next]}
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
	return Weights(idf, counts.Rows)
}

// Weights turns each term's count of holders into its Weight, in place.
func Weights(holders []float64, total int) []float64 {
	var rare [8]float64 // most terms are rare, and a logarithm is slow
	for count := range rare {
		rare[count] = Weight(count, total)
	}
	for term, count := range holders {
		if int(count) < len(rare) {
			holders[term] = rare[int(count)]
		} else {
			holders[term] = Weight(int(count), total)
		}
	}
	return holders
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
