package document

import (
	"errors"
	"strings"
	"testing"
)

func TestTooManyPartsAreRefusedBeforeTheyAreParsed(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"a.md":   {strings.Repeat("- a\n", MaxRecords+1), ErrTooManyRecords},
		"a.html": {strings.Repeat("<p>a", maxElements+1), errTooManyElements},
	} {
		if _, err := Read(t.Context(), name, []byte(c.text), Options{}); !errors.Is(err, c.want) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestALongListIsReadInPieces(t *testing.T) {
	const items = longestList / 8
	for _, item := range []string{"- The ferry\n  left.\n", "1. The ferry\n   left.\n"} {
		text := strings.Repeat(item, items)
		pieces, _ := splitMarkdown(text)
		d := mustRead(t, "a.md", text, Options{})
		if len(pieces) < 2 || len(d.Blocks) != items || d.Blocks[items-1].Kind != Item {
			t.Errorf("%q gave %d pieces and %d blocks", item, len(pieces), len(d.Blocks))
		}
	}
}
