package document

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

// tableOf makes a table whose records are the letters from a on, with the values in a column "v".
func tableOf(values string) string {
	table := "text\tv\n"
	for i, value := range strings.Split(values, "|") {
		table += fmt.Sprintf("%c\t%s\n", 'a'+i, value)
	}
	return table
}

func TestWhere(t *testing.T) {
	for _, c := range []struct{ values, where, want string }{
		{"1|2.0|10||n/a", "v<=2", "ab"},
		{"1|2.0|10||n/a", "v != 2", "acde"},
		{"1|2.0|10||n/a", "v=N/A", "e"},
		{"1|2.0|10||n/a", "v=", "d"},
		{"4,5|1.234,5|1.000|-3", "v>4.6", "bc"},
		{"$1,234|1,234.50|−2|1 500", `"v">=1234.5`, "bd"},
		{"1.234|2", "v<2", "a"},
		{"1,234|7", "v>1", "ab"},
		{"12345678901234567|12345678901234568", "v==12345678901234567", "a"},
		{"New  York|new york|York", "V='New York'", "ab"},
		{"2024-03-31 14:00|2024-04-01|2023-12-31T23:00:00-05:00", "v<=2024-03-31", "ac"},
		{"2024-03-31 14:00|2024-04-01|2023-12-31T23:00:00-05:00", "v=2024", "ab"},
		{"2024-03-31 14:00|2024-04-01|2023-12-31T23:00:00-05:00", "v<2024-01-01T00:00:00Z", ""},
		{"03/04/2024|25/03/2024", "v=2024-04", "a"},
		{"03/04/2024|3/25/2024 9:15 AM", "v=March 2024", "ab"},
		{"03/04/2024|25/03/2024", "v>01/04/2024", "a"},
		{"03.04.2024|01.02.24", "v>=2024-04-01", "a"},
		{"03/04/2024|05/06/2023", "v>=2024-01-01", "a"},
		{"31-Jul-18|May 5, 2019|3 June 2018", "v<2018-08-01", "ac"},
		{"1704412800|1711893600000", "v>2024-02-01", "b"},
	} {
		d := mustRead(t, "a.tsv", tableOf(c.values), Options{Field: "text", Where: []string{c.where}})
		if got := strings.Join(recordTexts(d), ""); got != c.want {
			t.Errorf("%s on %s kept %q, want %q", c.where, c.values, got, c.want)
		}
	}
}

func TestWhereDoesNotGuess(t *testing.T) {
	for _, c := range []struct{ values, where, want string }{
		{"03/04/2024|05/06/2024", "v>=2024-04-01", `"03/04/2024" may have its day or its month first`},
		{"03/04/2024|25/03/2024|03/25/2024", "v>=2024-04-01", "may have its day"},
		{"2024-03-20", "v>03/04/2024", `"03/04/2024" may have its day`},
		{"1,234|7", "v>5", `"1,234" may have a decimal mark`},
		{"low|high", "v>low", "compares numbers with numbers"},
		{"1|2", "v<two", "compares numbers with numbers"},
		{"1|2", "w<2", `no field "w"; the fields are "text", "v"`},
		{"1|2", "v", "a condition is"},
		{"1|2", "v=>2", "a condition is"},
		{"1|2", "<=2", "a condition is"},
	} {
		wantError(t, "a.tsv", tableOf(c.values), Options{Field: "text", Where: []string{c.where}}, c.want)
	}
}

func TestGroups(t *testing.T) {
	for values, want := range map[string]string{
		"10|2||2|n/a|-1":                   "-1:f7 2:b3d5 10:a2 n/a:e6 :c4 ",
		"25/03/2024|02/04/2024|01/01/2025": "25/03/2024:a2 02/04/2024:b3 01/01/2025:c4 ",
		"Week 10|week 2|apple":             "apple:c4 week 2:b3 Week 10:a2 ",
	} {
		got := ""
		for _, group := range Groups([]*Document{mustRead(t, "a.tsv", tableOf(values), Options{Field: "text", Group: "v"})}) {
			d := group.Documents[0]
			got += d.Group(0) + ":"
			for i, text := range recordTexts(d) {
				got += fmt.Sprint(text, d.Locate(int(d.Blocks[i].Start), int(d.Blocks[i].End)).Row)
			}
			got += " "
		}
		if got != want {
			t.Errorf("%s: got %q", values, got)
		}
	}
}

func TestParseDates(t *testing.T) {
	dates, err := ParseDates([]string{"03/04/2024", "25/03/2024", "soon", "3.5", "1.2.3"})
	if err != nil || dates[0].Month() != time.April || !dates[2].IsZero() || !dates[3].IsZero() || !dates[4].IsZero() {
		t.Errorf("got %v, %v", dates, err)
	}
	_, err = ParseDates([]string{"03/04/2024"})
	if _, ok := errors.AsType[*AmbiguousError](err); !ok {
		t.Errorf("got %v", err)
	}
}
