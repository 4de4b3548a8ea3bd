package corpus

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/source"
)

// layouts ends the errors for a corpus that is not laid out as one.
const layouts = `A corpus is one of:
  a .jsonl file, a cluster a line   {"id": "storm", "documents": ["…"], "references": ["…"]}
  a table or JSON records           with a field of texts and a field of summaries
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
	// TextFields and SummaryFields name the columns or keys of a data set. With
	// either, every file is read as one.
	TextFields, SummaryFields []string
	// HasBudget says that the caller has a budget, so a data set needs none.
	HasBudget bool
	// Note, if set, is told what was skipped or assumed.
	Note func(text string)
}

// Load reads corpora with the default options.
func Load(paths ...string) ([]*Cluster, error) { return Options{}.Load(paths...) }

// Load reads the clusters of each corpus, in order. Every cluster has an id and
// at least one reference.
func (o Options) Load(paths ...string) ([]*Cluster, error) {
	var all []*Cluster
	for _, path := range paths {
		inFolder, err := isFolder(path)
		if err != nil {
			return nil, err
		}
		absolute, err := filepath.Abs(source.Entry{Path: path}.Name())
		if err != nil {
			return nil, err
		}
		name := filepath.Base(absolute)
		var clusters []*Cluster
		switch {
		case inFolder && (o.TextFields != nil || o.SummaryFields != nil) && len(paths) == 1:
			err = fmt.Errorf("%s is a folder; name the files of the data set, as in %s", path, filepath.Join(path, "train*"))
		case inFolder:
			clusters, err = o.loadFolder(path, name)
		case o.TextFields != nil, o.SummaryFields != nil, isTable(path):
			clusters, err = o.loadDataSet(path)
		default:
			clusters, err = o.loadRecords(path)
		}
		if err != nil {
			return nil, err
		}
		if len(clusters) == 0 {
			return nil, fmt.Errorf("%s: no clusters found. %s", source.Entry{Path: path}.Name(), layouts)
		}
		for _, c := range clusters {
			c.Corpus, c.Documents = name, document.InOrder(c.Documents)
		}
		all = append(all, clusters...)
	}
	return all, nil
}

// NamedPaths returns the files and folders that the clusters' records name by path.
func NamedPaths(clusters []*Cluster) []string {
	var paths []string
	for _, c := range clusters {
		paths = append(paths, c.paths...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func isFolder(path string) (bool, error) {
	if path == source.Stdin {
		return false, nil
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir(), err
}

// open also takes source.Stdin.
func open(path string) (io.ReadCloser, error) {
	if path == source.Stdin {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(path)
}

// keepReferences drops the blank references, and reports whether any is left.
func (c *Cluster) keepReferences() bool {
	c.References = slices.DeleteFunc(c.References, func(text string) bool { return strings.TrimSpace(text) == "" })
	return len(c.References) > 0
}

func (o Options) notef(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}

func (o Options) tell(report *source.Report) {
	for _, message := range report.Messages() {
		o.notef("%s", message)
	}
}

// extensionOf is in lower case, and looks past ".gz".
func extensionOf(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

func isTable(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx"}, extensionOf(path))
}
