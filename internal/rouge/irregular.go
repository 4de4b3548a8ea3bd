package rouge

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Irregular maps forms such as "went" and "geese" to their base forms.
type Irregular map[string]string

// LoadIrregular reads the exception lists in a WordNet folder. An empty name
// gives no forms.
func LoadIrregular(dir string) (Irregular, error) {
	if dir == "" {
		return nil, nil
	}
	forms := Irregular{}
	// The order matters: the last entry for a form wins.
	for _, name := range []string{"noun.exc", "adv.exc", "verb.exc", "adj.exc"} {
		list, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, fmt.Errorf("%s is not a folder of WordNet exception lists: %w", dir, err)
		}
		for line := range strings.Lines(string(list)) {
			form, bases, ok := strings.Cut(strings.TrimSpace(line), " ")
			if ok {
				forms[form], _, _ = strings.Cut(bases, " ")
			}
		}
	}
	return forms, nil
}
