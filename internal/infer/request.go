// Package infer chooses the summary of a cluster, given a model and a budget.
package infer

import (
	"errors"
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// Decoder names a way to choose sentences from the DPP.
type Decoder string

// The decoders. The zero value means Refine.
const (
	Refine  Decoder = "refine"  // Greedy, then exchanges that raise the expected coverage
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
	Seen       []*document.Document
	Decoder    Decoder
	Order      Order
	Seed       uint64
	Similarity string // "" for the model's own
	Explain    bool   // fill in each pick's Support and Reasons
}

// For fills in what r leaves open from the cluster's own record.
func (r Request) For(cluster *corpus.Cluster) Request {
	r.Budget = r.Budget.Or(cluster.Budget)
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

// Summary is the answer to a Request.
type Summary struct {
	Text  *textproc.Text
	Picks []Pick // in the requested order; empty only when Seen leaves nothing new
	// Quality holds q for each sentence of Text that was in the ground set, and 0 for the others.
	Quality []float64
	Notes   []string // what the user should know about the result
}

// Pick is a sentence of a summary.
type Pick struct {
	Sentence int    // index into Summary.Text.Sentences
	Text     string // as printed
	Cut      bool   // Text is only the start of the sentence
	Rank     int    // from 1
	Quality  float64
	Support  int // how many documents or records say much the same, its own included
	Reasons  []Reason

	gist float64 // see features.Ground
}

// Reason is how far one feature lifts a sentence's log q² above the ground set's mean.
type Reason struct {
	Feature      string  `json:"feature"`
	Contribution float64 `json:"contribution"`
}

// Lines returns the sentences as printed.
func (s *Summary) Lines() []string {
	lines := make([]string, len(s.Picks))
	for i, pick := range s.Picks {
		lines[i] = pick.Text
	}
	return lines
}

// String returns the text to which the budget applies.
func (s *Summary) String() string { return strings.Join(s.Lines(), "\n") }
