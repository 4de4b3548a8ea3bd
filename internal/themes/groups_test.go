package themes

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dppsum/internal/document"
)

// grouped has a record on baking for each of the first values, and one on sailing for each of the others.
func grouped(t *testing.T, baking, sailing string) (*Result, error) {
	t.Helper()
	table := "text,key\n"
	for value := range strings.SplitSeq(baking, "|") {
		table += "The bakers need flour.," + value + "\n"
	}
	for value := range strings.SplitSeq(sailing, "|") {
		table += "Those sailors lost anchors.," + value + "\n"
	}
	r := mustFind(t, read(t, "a.csv", table, document.Options{Field: "text", Group: "key"}, "en"), of(DefaultMethod, 2))
	return r, r.GroupBy("key")
}

func TestGroups(t *testing.T) {
	for _, c := range []struct {
		baking, sailing string
		byMonth         bool
		want            string
	}{
		{"10|10|10|2", "10||north", false, "2 1 1.00 [1 0]; 10 4 0.75 [3 1]; north 1 0.00 [0 1];  1 0.00 [0 1]"},
		{"2024-11-30|2024-11-02 10:15|2025-02-01|2025-02-01", "2025-02-28|soon|", true,
			"2024-11 2 1.00 [2 0]; 2024-12 0 0.00 [0 0]; 2025-01 0 0.00 [0 0]; 2025-02 3 0.67 [2 1]; soon 1 0.00 [0 1];  1 0.00 [0 1]"},
		{"25/03/2024|01/04/2024", "01/01/1900", true, "1900-01 1 0.00 [0 1]; 2024-03 1 1.00 [1 0]; 2024-04 1 1.00 [1 0]"},
		{"2023|2024", "2024", false, "2023 1 1.00 [1 0]; 2024 2 0.50 [1 1]"},
	} {
		r, err := grouped(t, c.baking, c.sailing)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, g := range r.Groups.Groups {
			got = append(got, fmt.Sprintf("%s %d %.2f %v", g.Value, g.Rows, g.Shares[0], g.Sizes))
		}
		if !slices.Equal(got, strings.Split(c.want, "; ")) || r.Groups.ByMonth != c.byMonth {
			t.Errorf("%s and %s: got %q, by month %t", c.baking, c.sailing, got, r.Groups.ByMonth)
		}
	}
}

func TestAmbiguousDatesAreNotGuessed(t *testing.T) {
	if _, err := grouped(t, "03/04/2024|05/04/2024", "01/02/2024"); err == nil || !strings.Contains(err.Error(), `column "key"`) {
		t.Errorf("got %v", err)
	}
}
