package pylist

import (
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
)

func TestParse(t *testing.T) {
	for text, want := range map[string][]string{
		`['a, b', "it's"]`:   {"a, b", "it's"},
		"['a'\n 'b\\n']":     {"a", "b\n"},
		`('caf\xe9',)`:       {"café"},
		`{'a', 'b'}`:         {"a", "b"},
		`["\ud83d\ude00\/"]`: {"😀/"},
		`[['a'], [], ['b']]`: {"a", "b"},
		`[None, 'a', nan]`:   {"a"},
		`[]`:                 nil,
		`set()`:              nil,
	} {
		got, ok := Parse(text)
		if !ok || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "a", "[", "['a'", "['a')", "['a'] said he", "[1]", `{"a": "b"}`, `[["a"]`, "[Nonesuch]"} {
		got, ok := Parse(text)
		if ok {
			t.Errorf("%s is read as %q", text, got)
		}
	}
}

func FuzzJSONListsReadBack(f *testing.F) {
	f.Add("a\"b", "['c']")
	f.Fuzz(func(t *testing.T, first, second string) {
		Parse(first)
		list, err := json.Marshal([]string{first, second})
		if err != nil {
			return // not UTF-8
		}
		got, ok := Parse(string(list))
		if !ok || !slices.Equal(got, []string{first, second}) {
			t.Errorf("%s: got %q, %v", list, got, ok)
		}
	})
}
