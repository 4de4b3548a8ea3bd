package document

import (
	"maps"
	"slices"
)

// MonthLayout is how a group of dates is named.
const MonthLayout = "2006-01"

// Months returns the month of each value that is a date, or nothing unless most are.
func Months(values []string) (map[string]string, error) {
	dates, err := ParseDates(values)
	if err != nil {
		return nil, err
	}
	monthOf, others := map[string]string{}, 0
	for i, date := range dates {
		if !date.IsZero() {
			monthOf[values[i]] = date.Format(MonthLayout)
		} else if values[i] != "" {
			others++
		}
	}
	if len(monthOf) <= others {
		return nil, nil
	}
	return monthOf, nil
}

// GroupsByMonth is Groups, but if most values are dates, a group is a month.
func GroupsByMonth(docs []*Document) ([]Group, error) {
	used := map[string]bool{}
	for _, d := range docs {
		for _, place := range d.groupOf {
			used[d.groupValues[place]] = true
		}
	}
	monthOf, err := Months(slices.Sorted(maps.Keys(used)))
	if err != nil {
		return nil, err
	}
	renamed := slices.Clone(docs)
	for i, d := range docs {
		if monthOf != nil && d.groupOf != nil {
			renamed[i] = d.withGroupsRenamed(monthOf)
		}
	}
	return Groups(renamed), nil
}

// withGroupsRenamed joins the groups that get the same name. Those that get none keep theirs.
func (d *Document) withGroupsRenamed(names map[string]string) *Document {
	all := make([]int32, len(d.Blocks))
	for i := range all {
		all[i] = int32(i)
	}
	renamed := d.withRecords(all)
	renamed.groupValues = nil
	places := map[string]int32{}
	for block := range renamed.groupOf {
		name, found := names[d.Group(block)]
		if !found {
			name = d.Group(block)
		}
		place, found := places[name]
		if !found {
			place = int32(len(places))
			places[name] = place
			renamed.groupValues = append(renamed.groupValues, name)
		}
		renamed.groupOf[block] = place
	}
	return renamed
}
