package corpus

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/document"
	"dppsum/internal/source"
)

// batchResult is a line that a batch of summaries wrote.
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
	results, err := o.readResults(path)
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

func (o Options) readResults(path string) ([]batchResult, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	path = source.Entry{Path: path}.Name()
	var results []batchResult
	for line := range document.Lines(file, o.Encoding) {
		if line.Err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, line.Number, line.Err)
		}
		var r batchResult
		err := json.Unmarshal(line.Bytes, &r, jsontext.AllowInvalidUTF8(true))
		if err != nil || r.Summary == nil && r.Error == "" {
			return nil, fmt.Errorf(`%s: line %d: expected a JSON object such as {"id": "storm", "summary": "…"}`, path, line.Number)
		}
		results = append(results, r)
	}
	return results, nil
}

// inSameOrder reports whether each result stands where its cluster does. Then ids may be absent, or repeat.
func inSameOrder(results []batchResult, clusters []*Cluster) bool {
	return slices.EqualFunc(results, clusters, func(r batchResult, c *Cluster) bool {
		return r.id() == c.ID || r.id() == "" && c.RawID == nil
	})
}

func orderByID(results []batchResult, clusters []*Cluster) ([]batchResult, error) {
	byID := map[string][]batchResult{}
	for _, r := range results {
		byID[r.id()] = append(byID[r.id()], r)
	}
	if len(byID[""]) == len(results) && len(results) != len(clusters) {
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
