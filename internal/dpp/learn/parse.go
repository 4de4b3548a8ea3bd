package learn

import (
	"fmt"
	"slices"

	"dppsum/internal/dpp"
)

// ParseSubsets reads a subset from each line; an empty line is the empty set.
// Where the only empty lines end the text, an editor is the likelier cause than
// chance, and they are dropped.
func ParseSubsets(text string) ([][]int, error) {
	subsets, err := dpp.ParseSets(text, MaxItems)
	if err != nil {
		return nil, fmt.Errorf("%w (a line lists the items of one subset; at most %d items can be learned)", err, MaxItems)
	}
	for t, subset := range subsets {
		slices.Sort(subset)
		for k := 1; k < len(subset); k++ {
			if subset[k] == subset[k-1] {
				return nil, fmt.Errorf("line %d: item %d is listed twice; a line lists the numbers of the chosen items", t+1, subset[k])
			}
		}
	}
	first := slices.IndexFunc(subsets, func(subset []int) bool { return len(subset) == 0 })
	if first >= 0 && !slices.ContainsFunc(subsets[first:], func(subset []int) bool { return len(subset) > 0 }) {
		return subsets[:first], nil
	}
	return subsets, nil
}
