package dpp

import (
	"fmt"
	"slices"
)

// CheckItems returns an error unless the items are below n and differ.
func CheckItems(items []int, n int) error {
	sorted := slices.Sorted(slices.Values(items))
	for i, item := range sorted {
		if item < 0 || item >= n {
			return fmt.Errorf("there is no item %d: the items are 0 to %d", item, n-1)
		}
		if i > 0 && item == sorted[i-1] {
			return fmt.Errorf("item %d is listed twice", item)
		}
	}
	return nil
}
