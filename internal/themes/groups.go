package themes

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/document"
)

// Months without records are listed too, so that a chart's time runs evenly,
// unless a stray date stretches the range past this many years.
const longestFilledYears = 10

// Breakdown is the themes' shares in each group of records.
type Breakdown struct {
	Column  string
	ByMonth bool // the column holds dates
	Groups  []Group

	placeOf map[string]int // in Groups, for each of the column's values
}

// Group is the rows that share a value, or a month.
type Group struct {
	Value   string // "" for the rows that have none
	IsMonth bool
	Rows    int
	Shares  []float64 // as Theme.Share; all 0 if no row has a theme
	Sizes   []int     // as Theme.Size
}

// GroupBy sets r.Groups from the column that the documents were read with as
// their document.Options.Group. If most of its values are dates, a group is a month.
func (r *Result) GroupBy(column string) error {
	b := &Breakdown{Column: column, placeOf: map[string]int{}}
	for row := range r.Rows() {
		b.placeOf[r.pile.groupValue(row)] = 0
	}
	values := slices.Sorted(maps.Keys(b.placeOf))
	monthOf, err := document.Months(values)
	if err != nil {
		return fmt.Errorf("column %q: %w", column, err)
	}
	b.ByMonth = len(monthOf) > 0
	months := withGapsFilled(slices.Compact(slices.Sorted(maps.Values(monthOf))))
	others := slices.DeleteFunc(values, func(value string) bool { return monthOf[value] != "" })
	document.SortValues(others)
	for place, name := range slices.Concat(months, others) {
		k := len(r.Themes)
		b.Groups = append(b.Groups, Group{Value: name, IsMonth: place < len(months), Shares: make([]float64, k), Sizes: make([]int, k)})
	}
	for value, month := range monthOf {
		b.placeOf[value], _ = slices.BinarySearch(months, month)
	}
	for i, value := range others {
		b.placeOf[value] = len(months) + i
	}
	r.Groups = b
	r.countGroups()
	return nil
}

// withGapsFilled returns every month from the first of the sorted months to the last.
func withGapsFilled(months []string) []string {
	if len(months) == 0 {
		return nil
	}
	first, firstErr := time.Parse(document.MonthLayout, months[0])
	last, lastErr := time.Parse(document.MonthLayout, months[len(months)-1])
	if firstErr != nil || lastErr != nil || last.Year()-first.Year() > longestFilledYears {
		return months
	}
	var all []string
	for month := first; !month.After(last); month = month.AddDate(0, 1, 0) {
		all = append(all, month.Format(document.MonthLayout))
	}
	return all
}

func (r *Result) countGroups() {
	parts := make([]float64, len(r.Themes))
	for row, main := range r.Model.Main {
		group := r.GroupOf(row)
		group.Rows++
		if main >= 0 {
			group.Sizes[main]++
			r.Model.Mixture(parts, row)
			floats.Add(group.Shares, parts)
		}
	}
	for _, group := range r.Groups.Groups {
		sum := floats.Sum(group.Shares)
		if sum > 0 {
			floats.Scale(1/sum, group.Shares)
		}
	}
}

// GroupOf returns the group of a row, after GroupBy.
func (r *Result) GroupOf(row int) *Group {
	return &r.Groups.Groups[r.Groups.placeOf[r.pile.groupValue(row)]]
}

func (r rows) groupValue(row int) string {
	s := r.opening(row)
	return r.text.Documents[s.Document].Group(int(s.Block))
}
