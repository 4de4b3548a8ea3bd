package dpp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParseSets(t *testing.T) {
	for text, want := range map[string]string{
		"0 2\r\n\r\n[1, 3]\r\n": "[[0 2] [] [1 3]]",
		"4,0-2":                 "[[4 0 1 2]]",
		"0\n1.5":                `line 2: "1.5" is not an item`,
		"-1":                    `"-1" is not an item`,
		"0-999999999999":        "no item 999999999999",
		"0-4 0-4":               "twice",
	} {
		if got := fmt.Sprint(ParseSets(text, 5)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParseSet(f *testing.F) {
	f.Add("[0, 3-5]")
	f.Fuzz(func(t *testing.T, text string) {
		if set, err := ParseSet(text, 9); err == nil && !slices.Equal(must(ParseSet(string(AppendSet(nil, set)), 9)), set) {
			t.Errorf("%v does not read back", set)
		}
	})
}
