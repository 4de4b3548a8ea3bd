// Package itemset reads and writes sets of items as text, by their numbers or by their names.
package itemset

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
)

// ParseSet reads items below n, separated by spaces, commas or semicolons. Brackets
// and quotes around them are passed over, and 3-5 stands for 3, 4, 5. Whoever
// uses the set checks it for repeats.
func ParseSet(text string, n int) ([]int, error) {
	var set []int
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;[](){}"`, r) }) {
		// pandas writes whole numbers as 4.0 in a column that has empty cells.
		first, last, isRange := strings.Cut(strings.TrimSuffix(field, ".0"), "-")
		if !isRange {
			last = first
		}
		from, fromErr := strconv.Atoi(first)
		to, toErr := strconv.Atoi(last)
		switch {
		case fromErr != nil || toErr != nil || to < from:
			return nil, fmt.Errorf("%.40q is not an item's number, counted from 0", field)
		case to >= n:
			return nil, dpp.CheckItems([]int{to}, n)
		case len(set)+to-from >= n:
			return nil, dpp.CheckItems(append(set, linalg.UpTo(to + 1)[from:]...), n) // one is there twice
		}
		for item := from; item <= to; item++ {
			set = append(set, item)
		}
	}
	return set, nil
}

// maxFromRanges bounds the items that ranges such as 0-999999 add to a text of sets.
const maxFromRanges = 1 << 25

// ParseSets reads a set from each line with parse. An empty line is the empty set.
func ParseSets(text string, parse func(line string) ([]int, error)) ([][]int, error) {
	var sets [][]int
	listed := 0
	for line := range Lines(text) {
		set, err := parse(line)
		listed += len(set)
		if listed > len(text)+maxFromRanges {
			err = fmt.Errorf("the ranges hold more than the limit of %d items in all", maxFromRanges)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", len(sets)+1, err)
		}
		sets = append(sets, set)
	}
	return sets, nil
}

// Lines splits a text of sets at any kind of line end. Python's csv module
// writes CR CR LF on Windows, which is one line end and no empty set.
func Lines(text string) iter.Seq[string] {
	return strings.Lines(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text))
}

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
