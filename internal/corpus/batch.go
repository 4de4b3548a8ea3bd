package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/document"
	"dppsum/internal/source"
)

// batchResult is a system's summary of one cluster, as a line of a batch has it.
type batchResult struct {
	ID      jsontext.Value `json:"id"`
	Summary *string        `json:"summary"`
	Error   string         `json:"error"`
}

// id is "" for a result that has none.
func (r batchResult) id() string {
	if r.ID.Kind() == 'n' {
		return ""
	}
	return plainText(r.ID)
}

// readBatch returns the summary of each cluster. A record that failed has an empty one.
func (o Options) readBatch(path string, clusters []*Cluster) ([]string, error) {
	results, err := o.readResults(path, len(clusters))
	if err != nil {
		return nil, err
	}
	path = source.Entry{Path: path}.Name()
	if !inSameOrder(results, clusters) {
		results, err = orderByID(results, clusters)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	summaries := make([]string, len(clusters))
	var failed []string
	for i, r := range results {
		if r.Summary == nil {
			failed = append(failed, clusters[i].ID)
			continue
		}
		summaries[i] = document.CleanText(*r.Summary)
	}
	if failed != nil {
		o.notef("%s: a score of 0 for %s", path, source.Listed(failed, "record that failed", "records that failed"))
	}
	return summaries, nil
}

// readResults takes a table, JSON, or plain text with a summary a line. It expects count of them.
func (o Options) readResults(path string, count int) ([]batchResult, error) {
	if isTable(path) {
		return o.readResultTable(path)
	}
	return source.Parse(path, o.Encoding, func(text string) ([]batchResult, error) {
		records, unit := document.Lines(strings.NewReader(text), ""), "line"
		if extensionOf(path) == ".json" {
			list, err := splitList(text)
			if err != nil {
				return nil, err
			}
			if list != nil {
				records, unit = list, "record"
			}
		} else if extensionOf(path) != ".jsonl" && !strings.HasPrefix(strings.TrimSpace(text), "{") {
			return plainResults(text, count), nil
		}
		var results []batchResult
		for record := range records {
			var r batchResult
			var target any = &r
			if jsontext.Value(record.Bytes).Kind() == '"' {
				target = &r.Summary
			}
			err := json.Unmarshal(record.Bytes, target, jsontext.AllowInvalidUTF8(true))
			if err != nil || r.Summary == nil && r.Error == "" {
				return nil, fmt.Errorf(`%s %d: expected a JSON object such as {"id": "storm", "summary": "…"}`, unit, record.Number)
			}
			results = append(results, r)
		}
		return results, nil
	})
}

// plainResults takes an empty line as an empty summary, unless it is one too many at the end.
func plainResults(text string, count int) (results []batchResult) {
	for line := range strings.Lines(text) {
		summary := strings.TrimSpace(sentenceMarks().Replace(line))
		if summary != "" || len(results) < count {
			results = append(results, batchResult{Summary: &summary})
		}
	}
	return results
}

func (o Options) readResultTable(path string) (results []batchResult, err error) {
	rows, err := o.readRows(path, document.RowRequest{Required: []string{"summary"}, Optional: []string{"id"}})
	for _, row := range rows {
		id, _ := jsontext.AppendQuote(nil, document.CleanText(strings.Join(row.Values[1], " "))) // the text is valid UTF-8
		results = append(results, batchResult{ID: id, Summary: new(strings.Join(row.Values[0], "\n"))})
	}
	return results, err
}

// inSameOrder reports whether each result stands where its cluster does. Then ids may be absent, or repeat.
func inSameOrder(results []batchResult, clusters []*Cluster) bool {
	hasIDs := slices.ContainsFunc(results, func(r batchResult) bool { return r.id() != "" })
	return slices.EqualFunc(results, clusters, func(r batchResult, c *Cluster) bool {
		return r.id() == c.ID || r.id() == "" && (c.RawID == nil || !hasIDs)
	})
}

func orderByID(results []batchResult, clusters []*Cluster) ([]batchResult, error) {
	byID := map[string][]batchResult{}
	for _, r := range results {
		byID[r.id()] = append(byID[r.id()], r)
	}
	if len(byID[""]) == len(results) {
		return nil, fmt.Errorf("there are %d summaries without ids for %d clusters", len(results), len(clusters))
	}
	var ordered []batchResult
	var missing []string
	seen := map[string]bool{}
	for _, c := range clusters {
		found := byID[c.ID]
		if len(found) > 1 || seen[c.ID] {
			return nil, fmt.Errorf("the id %s is used twice, so the summaries must be in the order of the corpus, one for each cluster", c.ID)
		}
		if found == nil {
			missing = append(missing, c.ID)
		}
		seen[c.ID] = true
		ordered = append(ordered, found...)
	}
	if missing != nil {
		return nil, fmt.Errorf("no summary for %d of %d clusters, such as %s", len(missing), len(clusters), missing[0])
	}
	return ordered, nil
}
