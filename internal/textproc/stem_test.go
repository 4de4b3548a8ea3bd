package textproc

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kljensen/snowball/english"
)

func TestEnglishShortcutAgreesWithSnowball(t *testing.T) {
	pieces := strings.Fields(`a e i o u y b c d g k l n r s t w x é ' er al ful ll ion tion ation ism alism ant ent ment ement ic ical izer ator
		ed ing ness gener commun arsen new sk atla cosmo bia ande how inn out`)
	r := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		word := ""
		for range 1 + r.IntN(6) {
			word += pieces[r.IntN(len(pieces))]
		}
		if word += []string{"", "s"}[r.IntN(2)]; word[0] == '\'' || strings.Contains(word+"'", "''") {
			continue // the scanner makes no such word
		}
		if got, want := stemEnglish(word), english.Stem(word, true); got != want {
			t.Errorf("stemEnglish(%q) = %q, want %q", word, got, want)
		}
	}
}
