package learn

import (
	"fmt"
	"testing"
)

func TestParseSubsets(t *testing.T) {
	for text, want := range map[string]string{
		"2 0\n1\n":         "[[0 2] [1]] <nil>",
		"2,0\r\n1\r\n\r\n": "[[0 2] [1]] <nil>",
		"2 0\n\n1\n\n":     "[[0 2] [] [1] []] <nil>",
		"1\n0 1 0\n":       "[] line 2: item 0 is listed twice; a line lists the numbers of the chosen items",
	} {
		if got := fmt.Sprint(ParseSubsets(text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
