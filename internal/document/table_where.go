package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// condition is an entry of Options.Where.
type condition struct{ field, operator, value string }

// CheckCondition returns an error unless text is a field's name, one of
// = != < <= > >=, and a value. The name and the value may be in quotation marks.
func CheckCondition(text string) error {
	_, err := parseCondition(text)
	return err
}

func parseCondition(text string) (condition, error) {
	text = strings.TrimSpace(text)
	quoted := 0 // the length of a name in quotation marks, which may hold an operator
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		quoted = 1 + strings.IndexByte(text[1:], text[0])
	}
	for at := max(1, quoted); at < len(text); at++ {
		for _, operator := range []string{"==", "!=", "<>", "<=", ">=", "=<", "=>", "=", "<", ">"} {
			value, found := strings.CutPrefix(text[at:], operator)
			if !found {
				continue
			}
			if operator == "<>" || operator == "=<" || operator == "=>" || strings.ContainsAny(text[:1], "=<>") {
				return condition{}, errConditionForm
			}
			return condition{unquoted(text[:at]), strings.Replace(operator, "==", "=", 1), foldedValue(unquoted(value))}, nil
		}
	}
	return condition{}, errConditionForm
}

var errConditionForm = errors.New(`a condition is a field's name, one of = != < <= > >=, and a value, as in "stars<=2"`)

func unquoted(text string) string {
	text = strings.TrimSpace(text)
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	return text
}

// foldedValue gives a cell the form in which it is compared and shown.
func foldedValue(value string) string {
	if !strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return value
	}
	value, _ = clean(value)
	value = strings.TrimSpace(value)
	if !strings.ContainsAny(value, "\n\t") && !strings.Contains(value, "  ") {
		return value
	}
	return strings.Join(strings.Fields(value), " ")
}

func (c condition) String() string { return c.field + c.operator + c.value }

// ordersValues reports whether the condition needs more than equality.
func (c condition) ordersValues() bool { return c.operator != "=" && c.operator != "!=" }

// verdict is what a condition says of one value.
type verdict uint8

const (
	notComparable verdict = iota // a blank or a word in a column of numbers or dates
	fails
	holds
)

// judge tests the distinct values of a column. It tests != as =, and the caller
// inverts that, so that tags!=a means that no tag is a.
func (c condition) judge(values []string) ([]verdict, error) {
	verdicts, err := c.judgeNumbers(values)
	if verdicts == nil && err == nil {
		verdicts, err = c.judgeDates(values)
	}
	if err != nil {
		return nil, err
	}
	filled := slices.IndexFunc(values, func(value string) bool { return value != "" })
	if verdicts == nil && c.ordersValues() && filled >= 0 {
		return nil, fmt.Errorf("%s compares numbers with numbers and dates with dates, not %.80q with %q", c.operator, values[filled], c.value)
	}
	if verdicts == nil {
		verdicts = make([]verdict, len(values))
	}
	for i, value := range values {
		if verdicts[i] == notComparable && !c.ordersValues() {
			verdicts[i] = c.verdictOf(1)
			if strings.EqualFold(value, c.value) {
				verdicts[i] = holds
			}
		}
	}
	return verdicts, nil
}

// verdictOf takes the sign of a value less the condition's.
func (c condition) verdictOf(sign int) verdict {
	if strings.Contains(c.operator, []string{"<", "=", ">"}[sign+1]) {
		return holds
	}
	return fails
}

// judgeNumbers returns nil unless both the condition and the column have a number.
func (c condition) judgeNumbers(values []string) ([]verdict, error) {
	bound, _ := parseNumber(c.value)
	if bound.count == 0 {
		return nil, nil
	}
	column, settled := readNumbers(values)
	if settled == unknownConvention && !strings.Contains(c.value, ",") {
		settled = american
	}
	return judgeReadings(c, values, column, bound.under(settled), cmp.Compare[float64])
}

// judgeDates returns nil unless both the condition and the column have a date.
// A year, month or day in the condition stands for all of it, by the clock of each value's own zone.
func (c condition) judgeDates(values []string) ([]verdict, error) {
	bound, _ := parseDate(c.value)
	precision := time.DateOnly
	year, err := time.Parse("2006", c.value)
	if err == nil {
		bound, precision = reading[time.Time]{[2]time.Time{year}, 1}, "2006"
	} else if _, err := parseMonth(c.value); err == nil {
		precision = "2006-01"
	} else if strings.Contains(c.value, ":") {
		precision = time.DateTime
	}
	if bound.count == 0 {
		return nil, nil
	}
	column, settled := readColumn(values, parseDateOrUnixTime)
	hasZone := precision == time.DateTime && (strings.HasSuffix(c.value, "Z") || strings.ContainsAny(c.value[strings.Index(c.value, ":"):], "+-"))
	return judgeReadings(c, values, column, bound.under(settled), func(value, bound time.Time) int {
		if hasZone {
			return value.Compare(bound)
		}
		return strings.Compare(value.Format(precision), bound.Format(precision))
	})
}

// judgeReadings accepts an ambiguous value only if both its readings get the same verdict.
func judgeReadings[T any](c condition, values []string, column []reading[T], bound reading[T], compare func(a, b T) int) ([]verdict, error) {
	if !slices.ContainsFunc(column, func(r reading[T]) bool { return r.count > 0 }) {
		return nil, nil
	}
	verdicts := make([]verdict, len(column))
	for i, value := range column {
		if value.count == 0 {
			continue
		}
		under := func(way convention) verdict {
			return c.verdictOf(compare(value.under(way).ways[0], bound.under(way).ways[0]))
		}
		verdicts[i] = under(american)
		if max(value.count, bound.count) == 2 && under(european) != verdicts[i] {
			_, isDate := any(bound.ways[0]).(time.Time)
			if value.count == 2 {
				return nil, &AmbiguousError{values[i], isDate}
			}
			return nil, &AmbiguousError{c.value, isDate}
		}
	}
	return verdicts, nil
}
