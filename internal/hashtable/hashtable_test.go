package hashtable

import (
	"math/rand/v2"
	"testing"
)

func TestAgreesWithMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for capacity := range 200 {
		table, want := New(capacity), map[uint64]int32{}
		for range capacity {
			key, value := random.Uint64N(300), random.Int32()-1<<30
			_, had := want[key]
			if !had {
				want[key] = value
			}
			held, isNew := table.Add(key, value)
			if held != want[key] || isNew == had {
				t.Fatalf("Add(%d) = %d, %v; want %d, %v", key, held, isNew, want[key], !had)
			}
		}
		for key := range uint64(300) {
			value, found := table.Get(key)
			wanted, has := want[key]
			if value != wanted || found != has {
				t.Fatalf("Get(%d) = %d, %v; want %d, %v", key, value, found, wanted, has)
			}
		}
	}
}
