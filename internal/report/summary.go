package report

import (
	"encoding/json"
	"io"

	"dppsum/internal/infer"
	"dppsum/internal/network"
)

// SummaryText writes one sentence a line.
func SummaryText(w io.Writer, summary *infer.Summary) error {
	if len(summary.Picks) == 0 {
		return nil
	}
	_, err := io.WriteString(w, Printable(summary.String())+"\n")
	return err
}

// Result is a summary in its JSON form.
type Result struct {
	ID        json.RawMessage  `json:"id"`
	Summary   string           `json:"summary"`
	Language  string           `json:"lang,omitempty"`
	Sentences []ResultSentence `json:"sentences"`
	Notes     []string         `json:"notes,omitempty"`
}

// ResultSentence is one sentence of a Result, with where it came from and why.
type ResultSentence struct {
	Text    string         `json:"text"`
	Source  string         `json:"source"`
	Start   int            `json:"start"`
	End     int            `json:"end"`
	Line    int            `json:"line,omitempty"`
	Page    int            `json:"page,omitempty"`
	Row     int            `json:"row,omitempty"`
	Time    string         `json:"time,omitempty"`
	Cut     bool           `json:"cut,omitempty"`
	Rank    int            `json:"rank"`
	Quality float64        `json:"quality"`
	Support int            `json:"support"`
	Why     []infer.Reason `json:"why"`
}

// Failure stands in for the Result of a record that has none.
type Failure struct {
	ID    json.RawMessage `json:"id"`
	Error string          `json:"error"`
}

// NewResult traces each sentence back to its source. A nil id is written as null.
func NewResult(id json.RawMessage, summary *infer.Summary) Result {
	result := Result{ID: id, Summary: summary.String(), Language: summary.Text.Language, Sentences: []ResultSentence{}, Notes: summary.Notes}
	for _, pick := range summary.Picks {
		sentence := &summary.Text.Sentences[pick.Sentence]
		doc := summary.Text.Documents[sentence.Document]
		at := doc.Locate(int(sentence.Start), int(sentence.End))
		why := make([]infer.Reason, len(pick.Reasons))
		for k, reason := range pick.Reasons {
			why[k] = infer.Reason{Feature: reason.Feature, Contribution: network.Round(reason.Contribution) + 0} // adding 0 turns -0 into 0
		}
		result.Sentences = append(result.Sentences, ResultSentence{
			Text: pick.Text, Source: doc.Name, Start: at.Start, End: at.End, Line: at.Line, Page: at.Page, Row: at.Row, Time: at.Time,
			Cut: pick.Cut, Rank: pick.Rank, Quality: network.Round(pick.Quality), Support: pick.Support, Why: why,
		})
	}
	return result
}
