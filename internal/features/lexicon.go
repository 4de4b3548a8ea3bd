package features

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Lexicon is what the training corpus tells of the common words of one language.
type Lexicon struct {
	Language string `json:"language"`
	Words    Usages `json:"words"`
}

// Usage is zero for a word that is not in the lexicon.
type Usage struct {
	Commonness float64 // grows with the log of the share of stories that use it
	Lift       float64 // log of how much more often references hold it than chance would
}

// Usages is written as one string of stem, commonness and lift, again and again.
type Usages map[string]Usage

func (l *Lexicon) forLanguage(language string) *Lexicon {
	if l == nil || l.Language != language {
		return nil
	}
	return l
}

// MarshalText sorts the stems.
func (u Usages) MarshalText() ([]byte, error) {
	var entries []string
	for _, stem := range slices.Sorted(maps.Keys(u)) {
		entries = append(entries, fmt.Sprintf("%s %g %g", stem, u[stem].Commonness, u[stem].Lift))
	}
	return []byte(strings.Join(entries, "; ")), nil
}

// UnmarshalText reads what MarshalText writes.
func (u *Usages) UnmarshalText(text []byte) error {
	all := string(text)
	*u = make(Usages, strings.Count(all, "; ")+1)
	if all == "" {
		return nil
	}
	for entry := range strings.SplitSeq(all, "; ") {
		stem, numbers, _ := strings.Cut(entry, " ")
		first, second, _ := strings.Cut(numbers, " ")
		commonness, err1 := strconv.ParseFloat(first, 64)
		lift, err2 := strconv.ParseFloat(second, 64)
		if err1 != nil || err2 != nil || math.IsNaN(commonness+lift) {
			return fmt.Errorf("the lexicon entry %q is not a stem and two numbers", entry)
		}
		(*u)[stem] = Usage{commonness, lift}
	}
	return nil
}
