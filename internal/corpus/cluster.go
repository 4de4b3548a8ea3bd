// Package corpus reads clusters and their references from JSON Lines, from data
// sets in tables, from DUC and TAC folders, and from folders of docs/ and refs/.
package corpus

import (
	"dppsum/internal/budget"
	"dppsum/internal/document"
)

// Cluster is a set of documents that share one summary.
type Cluster struct {
	Corpus     string // the base name of what it was read from; ids repeat across corpora
	ID         string
	RawID      []byte // the id of a record as it was written, so that a number stays one; nil without an id
	Documents  []*document.Document
	References []string // their lines are kept, since ROUGE-Lsum takes a line as a sentence
	Query      string
	Answers    []string      // the query is answered by a text that holds any of them
	Evidence   []string      // the sentences that answer the query
	Language   string        // "" when it is to be detected
	Budget     budget.Budget // zero when the corpus states none
	CutWords   int           // where scoring cuts the texts; 0 when the corpus states none

	paths []string // of documents that a corpus record names
}
