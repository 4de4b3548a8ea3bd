package infer

import (
	"errors"
	"fmt"
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/textproc"
)

// Decoder names a way to choose sentences from the DPP.
type Decoder string

// The decoders. The zero value means Refine.
const (
	Refine  Decoder = "refine"  // Greedy, then exchanges that raise the same objective
	Greedy  Decoder = "greedy"  // budgeted greedy MAP
	Literal Decoder = "literal" // the greedy rule as the paper prints it
	MBR     Decoder = "mbr"     // the sample most like the other samples
	Sample  Decoder = "sample"  // one random draw
)

// Order names an arrangement of the chosen sentences.
type Order string

// The orders. The zero value means Reading.
const (
	Reading Order = "reading" // Source, but among several documents the story's statement leads
	Source  Order = "source"
	Rank    Order = "rank"
)

// Request says what summary is wanted. The zero value asks for the default one.
type Request struct {
	Budget     budget.Budget
	Text       textproc.Options // for textproc.Analyze, which comes first
	Query      string
	Require    []string
	Seen       *Seen
	Decoder    Decoder
	Order      Order
	Seed       uint64
	Similarity string // "" for the model's own
	Cite       bool   // print where each passage is from, within the budget
	Explain    bool   // fill in each pick's Supporters and Reasons
}

// For fills in what r leaves open from the cluster's own record.
func (r Request) For(cluster *corpus.Cluster) Request {
	tokenizer := r.Budget.Tokenizer
	r.Budget = r.Budget.Or(cluster.Budget)
	r.Budget.Tokenizer = tokenizer
	if r.Query == "" {
		r.Query = cluster.Query
	}
	if r.Text.Language == "" {
		r.Text.Language = cluster.Language
	}
	return r
}

// ErrNoText is the error for input without a letter or digit.
var ErrNoText = errors.New("the input has no text to summarize")

// RequireError says why a summary cannot hold the required words.
type RequireError struct {
	Words    []string      // those that are at fault
	Absent   bool          // the input does not have the word; otherwise it does not fit
	Budget   budget.Budget // what it does not fit in
	Shortest budget.Size   // of the sentences with the word, when one word is at fault
}

func (e *RequireError) Error() string {
	switch {
	case e.Absent:
		return fmt.Sprintf("the required word %q is not in the input", e.Words[0])
	case e.Shortest != (budget.Size{}):
		return fmt.Sprintf("no sentence with the required word %q fits in %v; the shortest has %d characters in %d words",
			e.Words[0], e.Budget, e.Shortest.Chars, e.Shortest.Words)
	}
	return fmt.Sprintf("found no sentences that hold all the required words (%s) and fit in %v together", strings.Join(e.Words, ", "), e.Budget)
}
