package dpp

import (
	"fmt"
	"math"
	"testing"

	"dppsum/internal/linalg"
)

func gaussianKernel(n, dimensions int) linalg.Matrix {
	m := gaussianMatrix(n, dimensions, seeded(31)).RowGram()
	squares := m.Diagonal()
	m.EachRow(func(i int, row []float64) {
		for j, product := range row {
			row[j] = math.Exp(-(squares[i] + squares[j] - 2*product) / float64(2*dimensions))
		}
	})
	return m
}

func BenchmarkFirstSample(b *testing.B) {
	for _, e := range []example{
		{"full rank 2000", gaussianKernel(2000, 10), Likelihood},
		{"middle rank 2000", gaussianKernel(2000, 3), Likelihood},
		{"low rank 2000", gaussianKernel(2000, 2), Likelihood},
		{"features 100000", gaussianMatrix(100_000, 64, seeded(32)), Features},
	} {
		b.Run(e.name, func(b *testing.B) {
			for b.Loop() {
				must(must(New(e.m, e.form)).Sampler(Sampling{Size: 20})).Sample(seeded(1))
			}
		})
	}
}

func BenchmarkFurtherSample(b *testing.B) {
	for _, shape := range [][2]int{{200, 6}, {2000, 20}, {2000, 100}} {
		b.Run(fmt.Sprint(shape), func(b *testing.B) {
			p, rng := must(New(gaussianKernel(shape[0], 10), Likelihood)), seeded(1)
			sampler := must(p.Sampler(Sampling{Size: shape[1], Count: 20}))
			for b.Loop() {
				sampler.Sample(rng)
			}
		})
	}
}

func BenchmarkGreedy(b *testing.B) {
	for _, shape := range [][2]int{{5000, 128}, {100_000, 64}} {
		b.Run(fmt.Sprint(shape), func(b *testing.B) {
			p := must(New(gaussianMatrix(shape[0], shape[1], seeded(33)), Features))
			for b.Loop() {
				must(p.MAP(Limits{Size: 50}))
			}
		})
	}
}
