package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

func (b *bench) topics() {
	t := b.scaling("`topics` from text, 5 KB a file")
	for _, format := range []string{"text", "json", "html"} {
		t.grow("`--format "+format+"`", b.folder(mb, 200), b.folder(10*mb, 2000), func(path string) command {
			return b.dppsum("topics", path, "--format", format)
		})
	}
	t.end()

	work := filepath.Join(b.work, "topics")
	sklearn := func(args ...string) command {
		return b.script("scikit-learn", "topics_sklearn.py", append([]string{work}, args...)...)
	}
	if _, err := os.Stat(filepath.Join(work, "names.json")); err != nil {
		suites := append(must(filepath.Glob(b.suite("news-*"))), b.suite("query"))
		if _, err := sklearn(append([]string{"build"}, suites...)...).run(); err != nil {
			fmt.Printf("Skipped `topics --matrix`, whose matrix scikit-learn builds: %v\n\n", err)
			return
		}
	}
	t = b.versus("`topics --matrix -k 20`, on the news and query articles")
	defer t.end()
	for _, method := range []string{"lsi", "ppca", "nmf", "nmf-kl", "lda", "plsi", "nuclear", "poisson", "sparse", "stc"} {
		matrix := "tfidf.mtx"
		if slices.Contains([]string{"poisson", "plsi", "lda", "stc"}, method) {
			matrix = "counts.mtx"
		}
		ours := b.dppsum("topics", "--matrix", filepath.Join(work, matrix), "--method", method, "-k", "20")
		if slices.Contains([]string{"lsi", "ppca", "nmf", "nmf-kl", "lda"}, method) {
			t.compare("`"+method+"`", "2 times faster", ours, sklearn("fit", method))
		} else {
			t.compare("`"+method+"`", "", ours)
		}
	}
}
