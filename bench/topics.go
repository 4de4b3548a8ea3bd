package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dppsum/internal/corpus"
)

func (b *bench) topics() {
	t := b.scaling("`topics` from text, 5 KB a file")
	for _, format := range []string{"text", "json", "html"} {
		t.grow("`--format "+format+"`", b.folder(mb, 200), b.folder(10*mb, 2000), func(path string) command {
			return b.dppsum("topics", path, "--format", format)
		})
	}
	t.end()

	t = b.scaling("`topics` on short answers, 100,000 and a million")
	for _, flags := range []string{"--format text", "--format csv", "--query prices"} {
		t.grow("`"+flags+"`", b.shortAnswers(100_000), b.shortAnswers(1_000_000), func(path string) command {
			return b.dppsum(append([]string{"topics", "--lines", path}, strings.Fields(flags)...)...)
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
	for _, method := range []string{"lsi", "ppca", "nmf", "nmf-kl", "lda", "plsi", "nuclear", "poisson", "bernoulli", "sparse", "stc"} {
		matrix := "tfidf.mtx"
		if slices.Contains([]string{"poisson", "bernoulli", "plsi", "lda", "stc"}, method) {
			matrix = "counts.mtx"
		}
		ours := b.dppsum("topics", "--matrix", filepath.Join(work, matrix), "--method", method, "-k", "20")
		if slices.Contains([]string{"lsi", "ppca", "nmf", "nmf-kl", "lda"}, method) {
			t.compare("`"+method+"`", ours, sklearn("fit", method))
		} else {
			t.compare("`"+method+"`", ours)
		}
	}
}

// shortAnswers has a line for each answer: the start of one argument and the end of another on the same subject.
func (b *bench) shortAnswers(count int) string {
	const fewestWords, mostWords = 2, 8 // of each part
	return b.file(fmt.Sprintf("short-answers-%d.txt", count), func(w *bufio.Writer) {
		subjects := must(corpus.Load(b.suite("opinions")))
		random := rand.New(rand.NewPCG(1, 1))
		for range count {
			arguments := subjects[random.IntN(len(subjects))].Documents
			draw := func() (words []string, taken int) {
				words = strings.Fields(arguments[random.IntN(len(arguments))].Text)
				return words, min(len(words), fewestWords+random.IntN(mostWords-fewestWords+1))
			}
			first, opening := draw()
			second, closing := draw()
			must(fmt.Fprintln(w, strings.Join(slices.Concat(first[:opening], second[len(second)-closing:]), " ")))
		}
	})
}
