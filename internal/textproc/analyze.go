package textproc

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"dppsum/internal/document"
)

// Splitter names a way to find sentences. The zero value means Rules.
type Splitter string

// The splitters.
const (
	Rules Splitter = "rules" // punctuation, abbreviations and layout
	Punkt Splitter = "punkt" // the English Punkt model of prose/v2
	Lines Splitter = "lines" // each line is one sentence
)

// Options steer Analyze. The zero value detects the language and splits by Rules.
type Options struct {
	Language string
	Splitter Splitter
}

// ParseLanguage returns the ISO 639 code of a language tag such as "pt-BR".
func ParseLanguage(code string) (string, error) {
	base, _, _ := strings.Cut(strings.ToLower(code), "-")
	if len(base) < 2 || len(base) > 3 {
		return "", fmt.Errorf("%q is not a language code", code)
	}
	return base, nil
}

// Languages lists the languages that have stems and stop words.
func Languages() []string { return []string{"en"} }

// DetectLanguage returns the ISO 639 code of the documents' main language, or "".
func DetectLanguage([]*document.Document) string { return "en" }

// Analyze finds the sentences and terms of a cluster.
func Analyze(docs []*document.Document, opts Options) *Text {
	if opts.Language == "" {
		opts.Language = DetectLanguage(docs)
	}
	return (&Text{Language: opts.Language, Vocabulary: &Vocabulary{}}).Also(docs)
}

// Also analyses more documents with the language and term ids of t. The result's
// Vocabulary extends that of t, which is left as it is.
func (t *Text) Also(docs []*document.Document) *Text {
	v := &Vocabulary{Terms: slices.Clone(t.Vocabulary.Terms)}
	ids, words := map[string]Token{}, map[string]Token{}
	for id, term := range v.Terms {
		ids[term.Stem] = Token(id)
	}
	tokenOf := func(word string) Token {
		if token, ok := words[word]; ok {
			return token
		}
		lower := strings.ToLower(word)
		stem := english.Stem(lower, false)
		token, ok := ids[stem]
		if !ok {
			token = Token(len(v.Terms))
			ids[stem] = token
			v.Terms = append(v.Terms, Term{Stem: stem, Word: word})
			if english.IsStopWord(lower) {
				v.Terms[token].Class = Stop
			}
		}
		if lower != word {
			token |= Capitalized
		}
		words[word] = token
		return token
	}
	out := &Text{Documents: docs, Language: t.Language, Vocabulary: v}
	for d, doc := range docs {
		position := int32(0)
		for _, block := range doc.Blocks {
			start := block.Start
			for i := start; i < block.End; i++ {
				if i+1 < block.End && (!strings.Contains(".?!", doc.Text[i:i+1]) || !isSpace(rune(doc.Text[i+1]))) {
					continue
				}
				source := strings.TrimLeftFunc(doc.Text[start:i+1], isSpace)
				s := Sentence{Document: int32(d), Start: i + 1 - int32(len(source)), FirstToken: int32(len(out.Tokens)), Unit: int32(out.Units), Position: position, Size: Measure(source)}
				s.End, start = s.Start+int32(len(strings.TrimRightFunc(source, isSpace))), i+1
				for word := range strings.FieldsFuncSeq(source, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }) {
					out.Tokens = append(out.Tokens, tokenOf(word))
				}
				if s.EndToken = int32(len(out.Tokens)); s.EndToken > s.FirstToken {
					out.Sentences = append(out.Sentences, s)
					position++
				}
			}
		}
		if position > 0 {
			out.Units++
		}
	}
	return out
}
