package dpp

import (
	"fmt"
	"slices"
	"strconv"
)

// AppendSet appends a set as one line.
func AppendSet(line []byte, set []int) []byte {
	for i, item := range set {
		if i > 0 {
			line = append(line, ' ')
		}
		line = strconv.AppendInt(line, int64(item), 10)
	}
	return append(line, '\n')
}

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
