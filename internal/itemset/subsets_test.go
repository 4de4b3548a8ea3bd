package itemset

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var subsetFiles = map[string]string{
	"2 0\n1\n":                                         "{[[0 2] [1]] [] } <nil>",
	"2,0\r\n1\r\n\r\n":                                 "{[[0 2] [1]] [] } <nil>",
	"2 0\n\n1\n\n":                                     "{[[0 2] [] [1] []] [] } <nil>",
	"1\n0 1 0\n":                                       "line 2: item 0 is listed twice",
	"1 2\n3\n4 x\n":                                    `line 3: "x" is not an item's number`,
	"1.0e+00 2.0e+00\n":                                "is not an item's number",
	"tea jam\njam\n":                                   "{[[0 1] [0]] [jam tea] } <nil>",
	"tea,red wine,tea\nred wine,,\n":                   "{[[0 1] [0]] [red wine tea] } <nil>",
	"café;\"a;b\"\ncafe\u0301\n":                       "{[[0 1] [1]] [a;b café] } <nil>",
	`["tea", "7 up"]` + "\n[]\n['tea']":                "{[[0 1] [] [1]] [7 up tea] } <nil>",
	"{'a, b', 'c'}\nset()\n('c',)\n":                   "{[[0 1] [] [1]] [a, b c] } <nil>",
	"[red wine, tea]\n[tea]\n":                         "{[[0 1] [1]] [red wine tea] } <nil>",
	"\"a,b c\"\nb c\n":                                 "{[[0 1] [1]] [a b c] } <nil>",
	`"[""a"", ""b""]"` + "\n" + `"[""b""]"`:            "{[[0 1] [1]] [a b] } <nil>",
	"\"b c\" a\n\"b c\"\n":                             "{[[0 1] [1]] [a b c] } <nil>",
	`{"items": ["a", "b"]}`:                            "nested JSON",
	"[\n [0, 1],\n [2]\n]\n":                           "nested JSON",
	"0,1\ntea,jam\njam,\n":                             "{[[0 1] [0]] [jam tea] } <nil>",
	"0,1\n2,0.0\n1,\n":                                 "{[[0 2] [1]] [] } <nil>",
	"0,1\n2\n":                                         "{[[0 1] [2]] [] } <nil>",
	numbered("A#,tea\nA#,jam\n"):                       "column 1 holds ids",
	numbered("T#,tea,jam\n"):                           "column 1 holds ids",
	"item,order\n" + numbered("tea,A#\n"):              "column 2 holds ids",
	numbered("P#,P3\n"):                                "<nil>",
	"sep=;\na\tb;c\nc;d\nd;c;e\nc;e\n":                 "[a b c d e]",
	"items\n" + strings.Repeat("tea\n", 5):             "if it is a header",
	"order,item\n1,tea\n1,jam\n2,tea\n":                "starts with a number",
	"a,b,c\n" + strings.Repeat("True,False,True\n", 3): "table of yes and no",
}

// numbered repeats lines, with a new number in place of # each time.
func numbered(lines string) (text string) {
	for i := range 12 {
		text += strings.ReplaceAll(lines, "#", fmt.Sprint(i))
	}
	return text
}

func TestParseSubsets(t *testing.T) {
	for text, want := range subsetFiles {
		got := fmt.Sprint(ParseSubsets(text, false))
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	got := fmt.Sprint(ParseSubsets("8412345678 007\n007\n", true))
	if got != "{[[0 1] [0]] [007 8412345678] } <nil>" {
		t.Errorf("codes as names give %s", got)
	}
}

func FuzzParseSubsets(f *testing.F) {
	for text := range subsetFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		subsets, err := ParseSubsets(text, true)
		if err != nil {
			return
		}
		for _, set := range subsets.Sets {
			if !slices.IsSorted(set) || len(set) > 0 && set[len(set)-1] >= len(subsets.Names) {
				t.Errorf("%v is no set of %q", set, subsets.Names)
			}
		}
	})
}
