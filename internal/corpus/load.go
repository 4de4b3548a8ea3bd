package corpus

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"dppsum/internal/parallel"
)

// Load reads the clusters of each corpus, in order. Every cluster has an id,
// documents and references.
func Load(paths ...string) ([]*Cluster, error) {
	var all []*Cluster
	for _, path := range paths {
		clusters, err := loadLines(path)
		if err != nil {
			return nil, err
		}
		for _, c := range clusters {
			c.Corpus = filepath.Base(path)
		}
		all = append(all, clusters...)
	}
	return all, nil
}

func loadLines(path string) ([]*Cluster, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	type record struct {
		number int
		line   []byte
	}
	var records []record
	for i, line := range bytes.Split(content, []byte("\n")) {
		if len(bytes.TrimSpace(line)) > 0 {
			records = append(records, record{i + 1, line})
		}
	}
	return parallel.Map(records, func(r record) (*Cluster, error) {
		c, err := ParseRecord(r.line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, r.number, err)
		}
		if c.ID == "" {
			c.ID = strconv.Itoa(r.number)
		}
		return c, nil
	})
}
