package document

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
