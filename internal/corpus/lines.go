package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
	"dppsum/internal/source"
)

// loadRecords reads cluster records from JSON Lines or a JSON list. One that
// has no id is named by its line, or by its place in the list.
func (o Options) loadRecords(path string) ([]*Cluster, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	records, unit := document.Lines(file, o.Encoding), "line"
	if extensionOf(path) == ".json" {
		list, err := source.Parse(path, o.Encoding, splitList)
		if err != nil {
			return nil, err
		}
		if list != nil {
			records, unit = list, "record"
		}
	}
	var clusters []*Cluster
	name := source.Entry{Path: path}.Name()
	named := map[string][]*document.Document{}
	for r := range parallel.Stream(records, parseCorpusRecord) {
		mayBeDataSet := clusters == nil && (errors.Is(r.err, errNoDocuments) || errors.Is(r.err, io.ErrUnexpectedEOF))
		if mayBeDataSet && path != source.Stdin {
			_, err := Options{Encoding: o.Encoding}.readExamples(path)
			if errors.Is(err, ErrFields) {
				return nil, err // it lists the fields
			}
		}
		if r.err == nil {
			r.err = o.readNamedFiles(r.cluster, filepath.Dir(path), named)
		}
		_, isEncoding := errors.AsType[document.EncodingError](r.err)
		switch {
		case r.err != nil && clusters == nil && !isEncoding:
			return nil, fmt.Errorf("%s: %s %d: %w. %s", name, unit, r.number, r.err, layouts)
		case r.err != nil:
			return nil, fmt.Errorf("%s: %s %d: %w", name, unit, r.number, r.err)
		case r.cluster.ID == "":
			r.cluster.ID = strconv.Itoa(r.number)
		}
		if !r.cluster.keepReferences() {
			return nil, fmt.Errorf("%s: cluster %s has no references (%s %d). %s", name, r.cluster.ID, unit, r.number, layouts)
		}
		clusters = append(clusters, r.cluster)
	}
	return clusters, nil
}

// splitList returns the elements of a JSON list, or nil for other text.
func splitList(text string) (iter.Seq[document.Line], error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "[") {
		return nil, nil
	}
	data := []byte(text)
	decoder := document.NewJSONDecoder(data)
	var records []document.Line
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		var value jsontext.Value
		value, err = readValue(decoder, data)
		records = append(records, document.Line{Number: len(records) + 1, Bytes: value})
	}
	if err == nil && strings.TrimSpace(text[decoder.InputOffset():]) != "]" {
		err = errors.New("more follows the list")
	}
	if err != nil {
		return nil, fmt.Errorf("record %d: not valid JSON: %w", len(records), err)
	}
	return slices.Values(records), nil
}

type parsedRecord struct {
	cluster *Cluster
	number  int
	err     error
}

func parseCorpusRecord(line document.Line) parsedRecord {
	if line.Err != nil {
		return parsedRecord{nil, line.Number, line.Err}
	}
	c, err := parseRecord(line.Bytes, true)
	// A question needs no references of its own.
	if !c.keepReferences() {
		c.References = []string{strings.Join(c.Evidence, "\n")}
	}
	if !c.keepReferences() {
		c.References = slices.Clone(c.Answers)
	}
	for i, reference := range c.References {
		c.References[i] = document.CleanText(reference)
	}
	return parsedRecord{c, line.Number, err}
}

// readNamedFiles adds the documents that a record names by path. Records often
// share them, so each path is read once.
func (o Options) readNamedFiles(c *Cluster, folder string, named map[string][]*document.Document) error {
	for i, path := range c.paths {
		// A downloaded corpus must not reach the user's other files.
		if !filepath.IsLocal(path) {
			return fmt.Errorf("the path %q must lead to a place inside the corpus's own folder", path)
		}
		c.paths[i] = filepath.Join(folder, path)
		if named[path] == nil {
			docs, report, err := source.ReadAll(context.Background(), c.paths[i:i+1], document.Options{Encoding: o.Encoding})
			if err := errors.Join(append(report.Failed, err)...); err != nil {
				return err
			}
			o.tell(report)
			named[path] = docs
		}
		c.Documents = append(c.Documents, named[path]...)
	}
	return nil
}
