package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
)

// layouts ends the errors for a corpus that is not laid out as one.
const layouts = `A corpus is one of:
  a .jsonl file, a cluster a line   {"id": "storm", "documents": ["…"], "references": ["…"]}
  a folder of clusters              CORPUS/storm/docs/article.txt
                                    CORPUS/storm/refs/summary.txt
  a DUC or TAC folder               CORPUS/docs/d30001t/APW19981016.0240
                                    CORPUS/models/D30001.M.100.T.A`

// Options steer the reading of corpora. The zero value suits most.
type Options struct {
	Encoding string // see document.Decode
	// ScoringOnly leaves out the documents of folders whose language is known
	// without them, since scoring has no other use for them.
	ScoringOnly bool
}

// Load reads corpora with the default options.
func Load(paths ...string) ([]*Cluster, error) { return Options{}.Load(paths...) }

// Load reads the clusters of each corpus, in order. Every cluster has an id and
// at least one reference.
func (o Options) Load(paths ...string) ([]*Cluster, error) {
	var all []*Cluster
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(absolute)
		var clusters []*Cluster
		if info.IsDir() {
			clusters, err = o.loadFolder(path, name)
		} else {
			clusters, err = o.loadLines(path)
		}
		if err != nil {
			return nil, err
		}
		if len(clusters) == 0 {
			return nil, fmt.Errorf("%s: no clusters found. %s", path, layouts)
		}
		for _, c := range clusters {
			c.Corpus = name
		}
		all = append(all, clusters...)
	}
	return all, nil
}

// keepReferences drops the blank references, and reports whether any is left.
func (c *Cluster) keepReferences() bool {
	c.References = slices.DeleteFunc(c.References, func(text string) bool { return strings.TrimSpace(text) == "" })
	return len(c.References) > 0
}

// loadLines names a cluster that has no id by its line.
func (o Options) loadLines(path string) ([]*Cluster, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var clusters []*Cluster
	type result struct {
		cluster *Cluster
		line    int
		err     error
	}
	for r := range parallel.Stream(document.Lines(file, o.Encoding), func(line document.Line) result {
		if line.Err != nil {
			return result{nil, line.Number, line.Err}
		}
		c, err := ParseRecord(line.Bytes)
		for i, reference := range c.References {
			c.References[i] = document.FromText("", reference).Text
		}
		return result{c, line.Number, err}
	}) {
		switch {
		case r.err != nil && clusters == nil:
			return nil, fmt.Errorf("%s: line %d: %w. %s", path, r.line, r.err, layouts)
		case r.err != nil:
			return nil, fmt.Errorf("%s: line %d: %w", path, r.line, r.err)
		case r.cluster.ID == "":
			r.cluster.ID = strconv.Itoa(r.line)
		}
		if !r.cluster.keepReferences() {
			return nil, fmt.Errorf("%s: cluster %s has no references (line %d). %s", path, r.cluster.ID, r.line, layouts)
		}
		clusters = append(clusters, r.cluster)
	}
	return clusters, nil
}
