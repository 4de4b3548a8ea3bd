package corpus

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/parallel"
	"dppsum/internal/source"
	"dppsum/internal/textproc"
)

// ErrFields is matched by the error for a data set whose fields must be named.
var ErrFields = errors.New("the fields of the data set are needed")

type fieldsError struct{ error }

func (fieldsError) Is(target error) bool { return target == ErrFields }
func (e fieldsError) Unwrap() error      { return e.error }

// example is a row of a data set.
type example struct {
	number    int
	id, query string
	texts     [][]string // for each text field, its list
	summaries []string
}

// loadDataSet reads a table or JSON records, with a cluster in each row.
func (o Options) loadDataSet(path string) ([]*Cluster, error) {
	examples, err := o.readExamples(path)
	if err != nil {
		return nil, err
	}
	path = source.Entry{Path: path}.Name()
	sentenceLists := holdSentences(examples)
	if sentenceLists {
		o.notef("%s: each list of texts is taken as the sentences of one document", path)
	}
	if slices.ContainsFunc(examples, func(e example) bool { return len(e.summaries) > max(1, len(o.SummaryFields)) }) {
		o.notef("%s: each item in a list of summaries is taken as a whole reference", path)
	}
	clusters := make([]*Cluster, len(examples))
	parallel.For(len(examples), func(i int) { clusters[i] = examples[i].cluster(sentenceLists) })
	if !o.HasBudget && len(clusters) > 0 {
		length := referenceBudget(clusters)
		for _, c := range clusters {
			c.Budget = length
		}
		o.notef("%s states no budget; using %v, the median length of its references", path, length)
	}
	return clusters, nil
}

func (o Options) readExamples(path string) ([]example, error) {
	textFields, summaryFields := o.TextFields, o.SummaryFields
	if textFields == nil {
		textFields = []string{"documents"}
	}
	if summaryFields == nil {
		summaryFields = []string{"references"}
	}
	request := document.RowRequest{Required: slices.Concat(textFields, summaryFields), Optional: []string{"id", "query"}}
	rows, err := o.readRows(path, request)
	missing, noField := errors.AsType[*document.FieldError](err)
	if noField && !slices.Contains(slices.Concat(o.TextFields, o.SummaryFields), missing.Field) {
		return nil, fieldsError{err}
	}
	if err != nil {
		return nil, err
	}
	path = source.Entry{Path: path}.Name()
	var examples []example
	var skipped []string
	for _, row := range joinParts(rows, len(textFields), len(request.Required)) {
		extra := row.Values[len(request.Required):]
		e := example{number: row.Number, id: document.CleanText(strings.Join(extra[0], " "))}
		e.query = foldSpace(document.CleanRecord(strings.Join(extra[1], " ")))
		for _, values := range row.Values[:len(textFields)] {
			list := withWords(itemsOf(values))
			if list != nil {
				e.texts = append(e.texts, list)
			}
		}
		for _, values := range row.Values[len(textFields):len(request.Required)] {
			e.summaries = append(e.summaries, withWords(joinMarked(itemsOf(values)))...)
		}
		if e.texts == nil || e.summaries == nil {
			skipped = append(skipped, "row "+strconv.Itoa(row.Number))
			continue
		}
		examples = append(examples, e)
	}
	if skipped != nil {
		o.notef("%s: skipped %s", path, source.Listed(skipped, "record with no text or no summary", "records with no text or no summary"))
	}
	return examples, nil
}

func (o Options) readRows(path string, request document.RowRequest) ([]document.Row, error) {
	entry := source.Entry{Path: path}
	data, err := entry.Bytes()
	if err != nil {
		return nil, err
	}
	rows, notes, err := document.ReadRows(context.Background(), entry.Name(), data, document.Options{Encoding: o.Encoding}, request)
	for _, note := range notes {
		o.notef("%s: %s", entry.Name(), note)
	}
	return rows, err
}

func (e example) cluster(sentenceLists bool) *Cluster {
	c := &Cluster{ID: e.id, Query: e.query, References: e.summaries}
	if c.ID == "" {
		c.ID = strconv.Itoa(e.number)
	}
	for _, list := range e.texts {
		if sentenceLists {
			list = []string{strings.Join(list, "\n\n")}
		}
		for _, text := range list {
			c.Documents = append(c.Documents, document.FromText(fmt.Sprint("document ", len(c.Documents)+1), text))
		}
	}
	return c
}

// holdSentences reports whether a data set's lists are of sentences rather than
// of documents. It is decided once for all rows, by nine items in ten.
func holdSentences(examples []example) bool {
	items, longer := 0, 0
	for _, e := range examples {
		for _, list := range e.texts {
			if len(list) == 1 {
				continue
			}
			for _, text := range list {
				items++
				if hasSecondSentence(text) {
					longer++
				}
			}
		}
	}
	return items > 0 && longer <= items/10
}

// hasSecondSentence is a rough test, which is enough for a vote. It must also work on text in lower case.
func hasSecondSentence(text string) bool {
	const longestSentence = 1000 // bytes
	if len(text) > longestSentence || strings.Contains(text, "\n") || strings.Count(text, "。") > 1 {
		return true
	}
	for _, stop := range []string{". ", "! ", "? "} {
		for _, after, found := strings.Cut(text, stop); found; _, after, found = strings.Cut(after, stop) {
			first, _ := utf8.DecodeRuneInString(after)
			if unicode.IsUpper(first) {
				return true
			}
		}
	}
	return false
}

// referenceBudget is the median length of the references, in words.
func referenceBudget(clusters []*Cluster) budget.Budget {
	var lengths []int32
	for _, c := range clusters {
		for _, reference := range c.References {
			lengths = append(lengths, textproc.Measure(foldSpace(reference)).Words)
		}
	}
	slices.Sort(lengths)
	return budget.Budget{Unit: budget.Words, Amount: float64(max(1, lengths[len(lengths)/2]))}
}
