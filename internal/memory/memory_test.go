package memory

import (
	"slices"
	"testing"
)

func TestGrowKeepsTheValues(t *testing.T) {
	for _, room := range []int{0, 1, leastAdvised} {
		grown := Grow([]string{"a", "b"}, room)
		if !slices.Equal(grown, []string{"a", "b"}) || cap(grown) != 2+room {
			t.Errorf("with room for %d: %q, capacity %d", room, grown, cap(grown))
		}
	}
}

func TestPoolGivesOnlyZeros(t *testing.T) {
	var pool Pool[int]
	for _, n := range []int{0, 5, 2, 5, 9, 0, 9} {
		values := pool.Get(n)
		if !slices.Equal(values, make([]int, n)) {
			t.Fatalf("Get(%d) = %v", n, values)
		}
		for i := range values {
			values[i] = 7
		}
		pool.Put(values)
	}
}
