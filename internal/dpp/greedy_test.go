package dpp

import (
	"math"
	"slices"
	"testing"

	"dppsum/internal/linalg"
)

// plainGreedy takes each step by trying every item's determinant.
func plainGreedy(l linalg.Matrix, picks []int, limits Limits) []int {
	left := limits.Budget
	for len(picks) != limits.Size {
		best, bestScore := -1, 0.0
		for item := range l.Rows {
			gain := det(l.Principal(append(slices.Clone(picks), item))) / det(l.Principal(picks))
			score := gain
			if limits.Costs != nil {
				score /= limits.Costs[item]
			}
			unlimited, fits := limits.Size == AnySize && limits.Costs == nil, limits.Costs == nil || limits.Costs[item] <= left
			if gain > 1e-9 && fits && score > bestScore && (!unlimited || gain > 1) {
				best, bestScore = item, score
			}
		}
		if best < 0 {
			break
		}
		if picks = append(picks, best); limits.Costs != nil {
			left -= limits.Costs[best]
		}
	}
	return picks
}

func TestMAPTakesTheBestStepEachTime(t *testing.T) {
	rng := seeded(21)
	for trial := range 60 {
		b := gaussianMatrix(14, 3+rng.IntN(14), rng)
		l, costs := b.RowGram(), make([]float64, b.Rows)
		for i := range costs {
			costs[i] = 0.5 + 3*rng.Float64()
		}
		for _, p := range []*Process{must(New(b, Features)), must(New(l, Likelihood))} {
			for _, limits := range []Limits{{Size: 0}, {Size: 3}, {Size: AnySize}, {AnySize, costs, 9}, {2, costs, 9}} {
				if got, want := must(p.MAP(limits)), plainGreedy(l, nil, limits); !slices.Equal(got, want) {
					t.Fatalf("trial %d, %v: picked %v, want %v", trial, limits, got, want)
				}
			}
			if got, want := must(must(p.Include([]int{5})).MAP(Limits{Size: 3})), plainGreedy(l, []int{5}, Limits{Size: 3}); !slices.Equal(got, want) {
				t.Fatalf("trial %d, given item 5: picked %v, want %v", trial, got, want)
			}
		}
	}
}

func TestMAPOfALowRankKernelIsThatOfItsMatrix(t *testing.T) {
	p := must(New(lowRankExample(seeded(23), 12, 3), LowRank))
	for _, p := range []*Process{p, p.Complement()} {
		for _, size := range []int{AnySize, 5} {
			got, want := must(p.MAP(Limits{Size: size})), plainGreedy(must(p.Matrix(Likelihood)), nil, Limits{Size: size})
			if !slices.Equal(got, want) {
				t.Errorf("size %d: picked %v, want %v", size, got, want)
			}
		}
	}
}

func TestGainIsARatioOfDeterminants(t *testing.T) {
	l := gaussianMatrix(9, 6, seeded(22)).RowGram()
	s := NewSelection(denseEntries{l})
	for step, pick := range []int{7, 2, 4, 0, 8, 5} {
		if !s.Add(pick) {
			t.Fatalf("item %d was refused", pick)
		}
		for item := step % 2; item < l.Rows; item += 2 { // the others fall behind
			want := det(l.Principal(append(slices.Clone(s.Picks()), item))) / det(l.Principal(s.Picks()))
			if got := s.Gain(item); math.Abs(got-want) > 1e-9 {
				t.Errorf("after %v, item %d gains %g, want %g", s.Picks(), item, got, want)
			}
		}
	}
	if s.Add(1) {
		t.Error("added an item beyond the rank")
	}
}

func TestGreedyTiesAndRefusals(t *testing.T) {
	got := NewSelection(denseEntries{linalg.Identity(5)}).Extend(Greedy{Count: 3, Accept: func(item int) bool { return item != 1 }})
	if !slices.Equal(got, []int{0, 2, 3}) {
		t.Errorf("picked %v", got)
	}
}

func TestMAPOfAMarginalKernelIsPossible(t *testing.T) {
	for _, e := range smallExamples()[5:] {
		if set := must(must(New(e.m, e.form)).MAP(Limits{Size: AnySize})); enumerate(e.m, e.form)[maskOf(set)] == 0 {
			t.Errorf("%s: %v has probability zero", e.name, set)
		}
	}
}

// With many items the vectors are updated in sweeps, which must not change the picks.
func TestVectorsAndEntriesPickAlike(t *testing.T) {
	b := gaussianMatrix(3000, 24, seeded(23))
	want := NewSelection(newFeatureKernel(b)).Extend(Greedy{})
	if got := must(must(New(b, Features)).MAP(Limits{Size: 24})); !slices.Equal(got, want) {
		t.Errorf("picked %v, want %v", got, want)
	}
}
