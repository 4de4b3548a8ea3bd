package document

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/itlightning/dateparse"
)

// AmbiguousError says that a value can be read in two ways, and that nothing
// else in its column shows which is meant.
type AmbiguousError struct {
	Value  string
	IsDate bool // otherwise it is a number
}

func (e *AmbiguousError) Error() string {
	if e.IsDate {
		return fmt.Sprintf("the date %q may have its day or its month first; write dates as 2024-12-31", e.Value)
	}
	return fmt.Sprintf("the number %q may have a decimal mark or a mark between thousands; write numbers as 1234.5", e.Value)
}

// ParseDates reads the values of one column as dates. What is no date becomes
// the zero time. One value such as 25/03/2024 shows the order of day and month
// for all; without one, 03/04/2024 gives an *AmbiguousError.
func ParseDates(values []string) ([]time.Time, error) {
	column, _ := readColumn(values, parseDate)
	dates := make([]time.Time, len(values))
	for i, date := range column {
		if date.count == 2 {
			return nil, &AmbiguousError{Value: values[i], IsDate: true}
		}
		dates[i] = date.ways[0]
	}
	return dates, nil
}

// convention is one of the two ways in which the world writes dates and numbers.
type convention int

const (
	unknownConvention convention = iota - 1
	american                     // 12/31/2024 and 1,234.5
	european                     // 31/12/2024 and 1.234,5
)

// reading holds what a value may mean: nothing, one thing, or one under each convention.
type reading[T any] struct {
	ways  [2]T
	count int
}

func (r reading[T]) under(c convention) reading[T] {
	if r.count < 2 || c == unknownConvention {
		return r
	}
	return reading[T]{ways: [2]T{r.ways[c]}, count: 1}
}

// valueParser reads a value, and says which convention its form proves, if any.
type valueParser[T any] func(value string) (reading[T], convention)

// readColumn reads each value under the convention that the column proves. A
// column that proves none, or both, keeps its ambiguous values.
func readColumn[T any](values []string, parse valueParser[T]) ([]reading[T], convention) {
	readings := make([]reading[T], len(values))
	var proven [2]bool
	for i, value := range values {
		var c convention
		readings[i], c = parse(value)
		if c != unknownConvention {
			proven[c] = true
		}
	}
	if proven[american] == proven[european] {
		return readings, unknownConvention
	}
	settled := american
	if proven[european] {
		settled = european
	}
	for i := range readings {
		readings[i] = readings[i].under(settled)
	}
	return readings, settled
}

// combine makes one reading of the results under the two conventions.
func combine[T any](ways [2]T, valid [2]bool, same bool) (reading[T], convention) {
	switch {
	case valid[american] && valid[european] && !same:
		return reading[T]{ways, 2}, unknownConvention
	case valid[american] && valid[european]:
		return reading[T]{ways, 1}, unknownConvention
	case valid[american]:
		return reading[T]{ways, 1}, american
	case valid[european]:
		return reading[T]{[2]T{ways[european]}, 1}, european
	}
	return reading[T]{}, unknownConvention
}

// readNumbers is readColumn for numbers. Where nothing proves a convention, a
// point is a decimal point, as in every programming language.
func readNumbers(values []string) ([]reading[float64], convention) {
	readings, settled := readColumn(values, parseNumber)
	for i, value := range values {
		if !strings.Contains(value, ",") {
			readings[i] = readings[i].under(american)
		}
	}
	return readings, settled
}

// parseNumber allows a currency sign or a percent sign beside the number.
func parseNumber(value string) (reading[float64], convention) {
	const signs = "$€£¥₹% "
	value = strings.Trim(strings.Replace(value, "−", "-", 1), signs)
	unsigned, negative := strings.CutPrefix(value, "-")
	unsigned = strings.TrimLeft(unsigned, "+"+signs)
	var ways [2]float64
	var valid [2]bool
	ways[american], valid[american] = parseDecimal(unsigned, ".", ",")
	ways[european], valid[european] = parseDecimal(unsigned, ",", ".")
	if negative {
		ways = [2]float64{-ways[0], -ways[1]}
	}
	return combine(ways, valid, ways[0] == ways[1])
}

func parseDecimal(text, point, thousands string) (float64, bool) {
	const exactDigits = 15 // a longer run of digits is an identifier, which a float would round
	if text == "" || strings.Trim(text, "0123456789.,' eE+-") != "" {
		return 0, false
	}
	whole, fraction, hasPoint := strings.Cut(text, point)
	mark := strings.IndexAny(whole, thousands+"' ")
	if mark >= 0 {
		groups := strings.Split(whole, whole[mark:mark+1])
		if mark == 0 || mark > 3 || whole[0] == '0' {
			return 0, false
		}
		for _, group := range groups[1:] {
			if len(group) != 3 {
				return 0, false
			}
		}
		whole = strings.Join(groups, "")
	}
	if len(whole) > exactDigits && !hasPoint {
		return 0, false
	}
	number, err := strconv.ParseFloat(whole, 64)
	if hasPoint {
		number, err = strconv.ParseFloat(whole+"."+fraction, 64)
	}
	return number, err == nil
}

// parseDate reads a date with or without a time. One without a zone is in UTC.
func parseDate(value string) (reading[time.Time], convention) {
	const longest = 64
	number, _ := parseNumber(value)
	if value == "" || len(value) > longest || number.count > 0 || !strings.ContainsAny(value, " -/.年") {
		return reading[time.Time]{}, unknownConvention
	}
	var ways [2]time.Time
	var valid [2]bool
	mark := strings.IndexFunc(value, func(r rune) bool { return r < '0' || r > '9' })
	numeric := (mark == 1 || mark == 2) && len(value) > mark+1 && strings.Contains("/-.", value[mark:mark+1]) && isDigit(value[mark+1])
	if !numeric {
		date, ok := parseDateAs(value, american)
		return combine([2]time.Time{date, date}, [2]bool{ok, ok}, true)
	}
	dotted := value[mark] == '.' // only those who put the day first write 31.12.2024
	value = strings.Replace(value, value[mark:mark+1], "/", 2)
	ways[european], valid[european] = parseDateAs(value, european)
	if !dotted {
		ways[american], valid[american] = parseDateAs(value, american)
	}
	return combine(ways, valid, ways[0].Equal(ways[1]))
}

// parseDateOrUnixTime also reads seconds and milliseconds since 1970, as pandas
// and many sites write dates. Only a date to compare with shows that a number is one.
func parseDateOrUnixTime(value string) (reading[time.Time], convention) {
	const leastSeconds, leastMilliseconds, mostMilliseconds = 1e8, 1e11, 1e14 // the years 1973, 1973 and 5138
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || !(number >= leastSeconds && number < mostMilliseconds) {
		return parseDate(value)
	}
	if number < leastMilliseconds {
		number *= 1000
	}
	return reading[time.Time]{[2]time.Time{time.UnixMilli(int64(number)).UTC()}, 1}, unknownConvention
}

func parseDateAs(value string, c convention) (time.Time, bool) {
	date, err := dateparse.ParseIn(value, time.UTC, dateparse.PreferMonthFirst(c == american))
	if err != nil {
		date, err = parseMonth(value)
	}
	return date, err == nil && date.Year() > 0
}

func parseMonth(value string) (month time.Time, err error) {
	for _, layout := range []string{"2006-01", "2006/01", "1/2006", "January 2006", "Jan 2006"} {
		month, err = time.Parse(layout, value)
		if err == nil {
			break
		}
	}
	return month, err
}
