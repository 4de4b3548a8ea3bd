package itemset

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dppsum/internal/linalg"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestParseSets(t *testing.T) {
	for text, want := range map[string]string{
		"0 2\r\n\r\n[1, 3]\r\n": "[[0 2] [] [1 3]]",
		"0\r\r\n1\r\r\n":        "[[0] [1]]",
		"4,0-2":                 "[[4 0 1 2]]",
		"0\n1.5":                `line 2: "1.5" is not an item`,
		"-1":                    `"-1" is not an item`,
		"0-999999999999":        "no item 999999999999",
		"0-4 0-4":               "twice",
	} {
		if got := fmt.Sprint(ParseSets(text, func(line string) ([]int, error) { return ParseSet(line, 5) })); !strings.Contains(got, want) {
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

func TestNamedSets(t *testing.T) {
	names := must(NewNames([]string{"whole milk", "café", "salt, fine", `12" single`, "tea"}))
	for text, want := range map[string]string{
		"whole milk":                    "[0]",
		"tea, whole milk,,":             "[4 0]",
		"tea cafe\u0301":                "[4 1]",
		"salt, fine\ttea":               "[2 4]",
		`["caf\u00e9", "salt, fine"]`:   "[1 2]",
		`['tea', 'whole milk']`:         "[4 0]",
		`('salt, fine', 'tea')`:         "[2 4]",
		"":                              "[]",
		"tea;milk":                      `no item is named "milk"`,
		names.FormatSet(linalg.UpTo(5)): "[0 1 2 3 4]",
		names.FormatSet([]int{2}):       "[2]",
	} {
		got := fmt.Sprint(names.ParseSet(text))
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if _, err := NewNames([]string{"é", "e\u0301"}); err == nil {
		t.Error("one name is accepted twice")
	}
	if _, err := NewNames([]string{"a", " "}); err == nil {
		t.Error("a blank name is accepted")
	}
}
