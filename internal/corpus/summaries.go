package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"dppsum/internal/parallel"
	"dppsum/internal/source"
)

// ReadSummaries returns a system's summary of each cluster, from a folder of
// text files or from one file that has them all.
func (o Options) ReadSummaries(path string, clusters []*Cluster) ([]string, error) {
	inFolder, err := isFolder(path)
	if err != nil {
		return nil, err
	}
	if !inFolder {
		return o.readBatch(path, clusters)
	}
	return o.readSummaryFolder(path, clusters)
}

// readSummaryFolder gives a file to the cluster whose id starts its name, ignoring
// case and the letters after the id's last digit. Files of no cluster are passed over.
func (o Options) readSummaryFolder(dir string, clusters []*Cluster) ([]string, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	owners := newOwners(clusters)
	entries := make([]source.Entry, len(clusters))
	for _, entry := range source.List([]string{dir}) {
		found := owners.of(filepath.Base(entry.Path))
		if len(found) == 0 {
			continue
		}
		c := clusters[found[0]]
		if len(found) > 1 {
			other := clusters[found[1]]
			return nil, fmt.Errorf("%s: the name fits both %s in %s and %s in %s", entry.Path, c.ID, c.Corpus, other.ID, other.Corpus)
		}
		earlier := entries[found[0]].Path
		if earlier != "" {
			return nil, fmt.Errorf("%s and %s are both summaries of %s; give each system a folder of its own", earlier, entry.Path, c.ID)
		}
		entries[found[0]] = entry
	}
	var missing []string
	for i, entry := range entries {
		if entry.Path == "" {
			missing = append(missing, clusters[i].ID)
		}
	}
	if missing != nil {
		return nil, fmt.Errorf("%s: no summary for %d of %d clusters, such as %s; a file's name must start with its cluster's id, as in %[4]s.txt",
			dir, len(missing), len(clusters), missing[0])
	}
	return parallel.Map(entries, o.readSummary)
}

// owners holds the indexes of the clusters under each way to write their ids.
type owners map[string][]int

func newOwners(clusters []*Cluster) owners {
	whole, short := owners{}, owners{}
	for i, c := range clusters {
		id := strings.ToLower(c.ID)
		whole[id] = append(whole[id], i)
		key := nistKey(id)
		trimmed := strings.TrimRight(id, letters)
		if key == "" && trimmed != "" && isNumber(trimmed[len(trimmed)-1:]) {
			key = trimmed
		}
		if key != "" {
			short[key] = append(short[key], i)
		}
	}
	for id, found := range whole {
		short[id] = found
	}
	return short
}

// of tries the longest start of name first, and never splits a number: 10.txt is not of cluster 1.
func (o owners) of(name string) []int {
	name = strings.ToLower(name)
	for end := len(name); end > 0; end-- {
		found := o[name[:end]]
		if found != nil && (end == len(name) || !isNumber(name[end-1:end+1])) {
			return found
		}
	}
	return nil
}
