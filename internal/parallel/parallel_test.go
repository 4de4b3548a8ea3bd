package parallel

import (
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestChunksCoverEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 64, 1000} {
		visits := make([]int, n)
		Chunks(n, 64, func(from, to int) {
			for i := from; i < to; i++ {
				visits[i]++
			}
		})
		if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("n = %d: visits %v", n, visits)
		}
	}
}

func TestMapReturnsTheEarliestError(t *testing.T) {
	_, err := Map([]int{2, 3, 4, 5}, func(n int) (int, error) {
		if n%2 == 1 {
			return 0, fmt.Errorf("%d is odd", n)
		}
		return n, nil
	})
	if err == nil || err.Error() != "3 is odd" {
		t.Errorf("got %v", err)
	}
}

func TestStreamKeepsOrderAndReadsLittleAhead(t *testing.T) {
	var read atomic.Int64
	endless := func(yield func(int64) bool) {
		for yield(read.Add(1)) {
		}
	}
	next := int64(1)
	for square := range Stream(endless, func(n int64) int64 { return n * n }) {
		if ahead := read.Load() - next; square != next*next || ahead > int64(4*runtime.GOMAXPROCS(0)+2) {
			t.Fatalf("result %d is %d, with %d items read ahead", next, square, ahead)
		}
		if next++; next > 1000 {
			break
		}
	}
}
