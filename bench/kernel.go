package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/dpp/learn"
	"dppsum/internal/itemset"
	"dppsum/internal/linalg"
	"dppsum/internal/matrixfile"
)

func (b *bench) kernel() {
	b.kernelFit()
	b.kernelFitLowRank()
	folder := filepath.Join(b.work, "kernel")
	numpy := func(args ...string) command { return b.script("NumPy", "dpp_numpy.py", args...) }
	if _, err := os.Stat(filepath.Join(folder, "features-5000x128.npy")); err != nil {
		if _, err := numpy("make", folder).run(); err != nil {
			fmt.Printf("Skipped the other `kernel` jobs, whose matrices NumPy builds: %v\n\n", err)
			return
		}
	}
	t := b.versus("`kernel`")
	defer t.end()
	for _, job := range []struct {
		name, args string
		peer       bool
	}{
		{"A DPP sample, N = 1000", "sample gaussian-1000", true},
		{"A DPP sample, N = 2000", "sample gaussian-2000", true},
		{"A k-DPP sample, k = 20, N = 1000", "sample gaussian-1000 -k 20", true},
		{"A k-DPP sample, k = 20, N = 2000", "sample gaussian-2000 -k 20", true},
		{"1,001 of those", "sample gaussian-2000 -k 20 -n 1001", true},
		{"One by MCMC", "sample gaussian-2000 -k 20 --method mcmc", false},
		{"k = 20 from 100,000 × 64 features", "sample features-100000x64 --as features -k 20", true},
		{"Greedy 50 from 5,000 × 128 features", "map features-5000x128 --as features -k 50", true},
		{"Greedy 50 from 100,000 × 64 features", "map features-100000x64 --as features -k 50", true},
		{"Greedy 50, N = 2000", "map gaussian-2000 -k 50", true},
		{"Marginals, N = 1000", "marginals gaussian-1000", true},
		{"Marginals, N = 2000", "marginals gaussian-2000", true},
		{"Marginals of the complement, 100,000 × 64 features", "marginals features-100000x64 --as features --complement", false},
		{"A log-probability, N = 2000", "logprob gaussian-2000 --subset 0-19", false},
		{"Rank and expected size, N = 2000", "info gaussian-2000", false},
		{"L to K as text, N = 1000", "convert gaussian-1000", false},
	} {
		args := strings.Fields(job.args)
		args[1] = filepath.Join(folder, args[1]+".npy")
		if ours := b.dppsum(append([]string{"kernel"}, args...)...); job.peer {
			t.compare(job.name, ours, numpy(args...))
		} else {
			t.compare(job.name, ours)
		}
	}
}

// kernelFit learns from the draws of a Gaussian kernel on random points.
func (b *bench) kernelFit() {
	t := b.versus("`kernel fit`, on subsets of about 7 of 50 items")
	defer t.end()
	const n = 50
	random, points, kernel := rand.New(rand.NewPCG(1, 1)), linalg.NewMatrix(n, 2), linalg.NewMatrix(n, n)
	for i := range n {
		copy(points.Row(i), []float64{random.Float64(), random.Float64()})
		for j := range i + 1 {
			kernel.Row(j)[i] = 0.3 * math.Exp(-math.Pow(floats.Distance(points.Row(i), points.Row(j), 2)/0.2, 2)/2)
		}
	}
	kernel.Mirror()
	pointsFile := b.file("fit-points.npy", func(w *bufio.Writer) { check(matrixfile.WriteNPY(w, points)) })
	kernelFile := b.file("fit-kernel.npy", func(w *bufio.Writer) { check(matrixfile.WriteNPY(w, kernel)) })
	for _, method := range []string{"lbfgs", "picard", "em", "gaussian", "gaussian-quality", "polynomial"} {
		for _, count := range []string{"1000", "10000"} {
			subsets := b.file("fit-subsets-"+count+".txt", func(w *bufio.Writer) {
				must(w.Write(must(exec.Command(b.program, "kernel", "sample", kernelFile, "-n", count).Output())))
			})
			ours := b.dppsum("kernel", "fit", subsets, "--method", method)
			if learn.Method(method).NeedsPoints() {
				ours.args = append(ours.args, "--points", pointsFile)
			}
			t.compare(fmt.Sprintf("`%s`, %s subsets", method, count), ours)
		}
	}
}

// kernelFitLowRank learns from baskets of independent items, of which a few are common and most are rare.
func (b *bench) kernelFitLowRank() {
	t := b.versus("`kernel fit --rank 10`, on baskets of about 10")
	defer t.end()
	for _, n := range []int{3000, 30_000} {
		baskets := b.file(fmt.Sprintf("fit-baskets-%d.txt", n), func(w *bufio.Writer) {
			random := rand.New(rand.NewPCG(1, 1))
			for range n {
				basket := make([]int, 1+random.IntN(19))
				for k := range basket {
					basket[k] = int(math.Pow(float64(n), random.Float64()))
				}
				slices.Sort(basket)
				must(w.Write(itemset.AppendSet(nil, slices.Compact(basket))))
			}
		})
		t.compare(fmt.Sprintf("%d items, and as many baskets", n), b.dppsum("kernel", "fit", baskets, "--rank", "10", "--as", "low-rank"))
	}
}
