package passage

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// readPairs returns the pairs of testdata/pairs.txt by their kind.
func readPairs(t *testing.T) map[string][]pair {
	t.Helper()
	data, err := os.ReadFile("testdata/pairs.txt")
	if err != nil {
		t.Fatal(err)
	}
	wordings := regexp.MustCompile(`\{(.*?)\|(.*?)\}`)
	pairs, kind := map[string][]pair{}, ""
	for line := range strings.Lines(string(data)) {
		language, both, found := strings.Cut(line, " | ")
		if line[0] == '[' {
			kind = strings.Trim(line, "[]\n")
		} else if found && line[0] != '#' {
			pairs[kind] = append(pairs[kind], pair{language, clean(wordings.ReplaceAllString(both, "$1")), clean(wordings.ReplaceAllString(both, "$2"))})
		}
	}
	return pairs
}

func TestOnlyParaphrasesRepeat(t *testing.T) {
	for kind, pairs := range readPairs(t) {
		if kind == "missed paraphrase" {
			continue
		}
		for _, p := range pairs {
			a, b := statement(p.language, p.a), statement(p.language, p.b)
			repeats := Compare(a, b) == Repeats || Compare(b, a) == Repeats
			if repeats != (kind == "paraphrase") {
				t.Errorf("%s: %q, %q: got %d and %d", kind, p.a, p.b, Compare(a, b), Compare(b, a))
			}
			if kind != "paraphrase" && (says(&a, &b) || says(&b, &a)) {
				t.Errorf("%s: one of %q and %q is taken for seen", kind, p.a, p.b)
			}
		}
	}
}
