package dppsum

import (
	"fmt"
	"slices"
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

// IndexOptions steer [NewIndex]. The zero value suits most.
type IndexOptions struct {
	Model    *Model // nil is the built-in model
	Language string // a code such as "en"; "" detects it
	Splitter string // how sentences are found: "rules" (the default), "punkt" or "lines"
}

func (o IndexOptions) check() (textproc.Options, error) {
	settings := textproc.Options{Splitter: textproc.Splitter(o.Splitter)}
	if o.Language != "" {
		var err error
		settings.Language, err = textproc.ParseLanguage(o.Language)
		if err != nil {
			return settings, &OptionError{Option: "Language", Problem: err.Error()}
		}
	}
	return settings, oneOf("Splitter", settings.Splitter, textproc.Rules, textproc.Punkt, textproc.Lines)
}

// Budget is a hard limit on [Summary.Text]. The zero value is the model's own
// budget, or else 665 characters. Its Tokenizer is "o200k_base" (the default) or "cl100k_base".
type Budget = budget.Budget

// Chars allows n code points, line breaks included.
func Chars(n int) Budget { return Budget{Unit: budget.Chars, Amount: float64(n)} }

// Bytes allows n bytes of UTF-8.
func Bytes(n int) Budget { return Budget{Unit: budget.Bytes, Amount: float64(n)} }

// Words allows n words. In scripts written without spaces, each character is one.
func Words(n int) Budget { return Budget{Unit: budget.Words, Amount: float64(n)} }

// Sentences allows n passages.
func Sentences(n int) Budget { return Budget{Unit: budget.Sentences, Amount: float64(n)} }

// Tokens allows n tokens of a language model.
func Tokens(n int) Budget { return Budget{Unit: budget.Tokens, Amount: float64(n)} }

// Ratio allows a share of the input's characters, above 0 and at most 1.
func Ratio(share float64) Budget { return Budget{Unit: budget.Ratio, Amount: share} }

// Request says what summary is wanted. The zero value asks for the default one.
type Request struct {
	Budget  Budget
	Query   string   // a question, keywords or a topic; only what bears on it is returned
	Require []string // words or phrases that the summary must hold
	Seen    *Seen    // what to leave out
	Cite    bool     // put each passage's source after it, within the budget
	Explain bool     // fill in each sentence's Support, Supporters and Why

	Order      string // "reading" (the default), "source" or "rank"
	Decoder    string // "refine" (the default), "greedy", "literal", "mbr" or "sample"
	Seed       uint64 // for "mbr" and "sample"
	Similarity string // "tfidf", "none" or a factorization such as "lsi"; "" is the model's own
}

func (r Request) check() (infer.Request, error) {
	request := infer.Request{
		Budget: r.Budget, Query: strings.TrimSpace(r.Query), Require: r.Require, Cite: r.Cite, Explain: r.Explain,
		Order: infer.Order(r.Order), Decoder: infer.Decoder(r.Decoder), Seed: r.Seed, Similarity: r.Similarity,
	}
	switch {
	case r.Budget.Tokenizer.Check() != nil:
		return request, &OptionError{Option: "Budget", Problem: r.Budget.Tokenizer.Check().Error()}
	case (r.Budget.Unit != "" || r.Budget.Amount != 0) && !r.Budget.Valid():
		return request, &OptionError{Option: "Budget", Problem: fmt.Sprintf("%g %q is no length", r.Budget.Amount, r.Budget.Unit)}
	case slices.ContainsFunc(r.Require, func(word string) bool { return strings.TrimSpace(word) == "" }):
		return request, &OptionError{Option: "Require", Problem: "a word is empty"}
	}
	for _, err := range []error{
		oneOf("Order", request.Order, infer.Reading, infer.Source, infer.Rank),
		oneOf("Decoder", request.Decoder, infer.Refine, infer.Greedy, infer.Literal, infer.MBR, infer.Sample),
		oneOf("Similarity", r.Similarity, model.Similarities()...),
	} {
		if err != nil {
			return request, err
		}
	}
	return request, nil
}

// oneOf allows the empty value too.
func oneOf[T ~string](option string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return &OptionError{Option: option, Problem: fmt.Sprintf("%q is none of %q", value, allowed)}
}
