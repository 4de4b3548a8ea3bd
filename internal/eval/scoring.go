package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"dppsum/internal/corpus"
	"dppsum/internal/rouge"
	"dppsum/internal/textproc"
)

// Scoring says how summaries are scored. The zero value cuts where each corpus
// says, and knows no irregular forms.
type Scoring struct {
	Irregular rouge.Irregular
	Cut       *Cut // when set, it replaces the corpus's own
	Best      bool // see rouge.Options
	Stemmer   rouge.Stemmer
}

// Cut is where summaries and references end for scoring. The zero value is no cut.
type Cut struct{ Words, Bytes int }

// Options returns the settings for one cluster. An empty language is detected.
func (s Scoring) Options(c *corpus.Cluster, language string) rouge.Options {
	cut := Cut{Words: c.CutWords}
	if s.Cut != nil {
		cut = *s.Cut
	}
	if language == "" {
		language = textproc.DetectLanguage(c.Documents)
	}
	// Text too short to tell is English if ROUGE-1.5.5 could read all its letters.
	english := language == "en" || language == "" && !slices.ContainsFunc(c.References, hasOtherLetters)
	return rouge.Options{Irregular: s.Irregular, AllLetters: !english, CutWords: cut.Words, CutBytes: cut.Bytes, Best: s.Best, Stemmer: s.Stemmer}
}

func hasOtherLetters(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
}

// ErrTooLong is matched by the error for texts that can be scored only with a cut.
var ErrTooLong = errors.New("too long to align")

// checkSize refuses uncut texts whose ROUGE-Lsum could take half a gigabyte: its
// table has a bit for each pair of a summary's and a reference's words.
func checkSize(summary string, references []string, options rouge.Options) error {
	const mostPairs = 1e11 // of bytes, as of two texts of 50,000 words
	for _, reference := range references {
		if options.CutWords == 0 && options.CutBytes == 0 && float64(len(summary))*float64(len(reference)) > mostPairs {
			return fmt.Errorf("a summary of %d bytes and a reference of %d are %w", len(summary), len(reference), ErrTooLong)
		}
	}
	return nil
}
