package main

import (
	"bufio"
	"fmt"
	"path/filepath"

	"dppsum/internal/rerank/simulated"
)

func (b *bench) rerank() {
	t := b.versus("`rerank`, on simulated feeds")
	defer t.end()
	const width = 64
	for _, field := range []string{"vector", "tags", "text"} {
		feed := func(items int) string {
			return b.file(fmt.Sprintf("feed-%s-%d.jsonl", field, items), func(w *bufio.Writer) {
				for _, item := range simulated.New(field, width, 1).Feed(items) {
					writeJSON(w, item)
				}
			})
		}
		compare := func(job string, args ...string) {
			t.compare(job, b.dppsum(append([]string{"rerank"}, args...)...), b.script("NumPy", "rerank_numpy.py", args...))
		}
		for _, items := range []int{1000, 10_000, 100_000} {
			compare(fmt.Sprintf("%d items by %s", items, field), feed(items))
		}
		compare("the first 50 of them", feed(100_000), "-k", "50")
	}
	for _, size := range []struct{ feeds, items int }{{500, 20}, {5000, 20}, {100, 100}, {100, 1000}} {
		log := b.file(fmt.Sprintf("clicks-%dx%d.jsonl", size.feeds, size.items), func(w *bufio.Writer) {
			world := simulated.New("tags", 0, 1)
			for range size.feeds {
				writeJSON(w, world.Session(size.items, 0.2))
			}
		})
		feeds := fmt.Sprintf("%d feeds of %d", size.feeds, size.items)
		t.compare("`--batch`, "+feeds, b.dppsum("rerank", "--batch", log))
		for _, method := range []string{"grid", "deep"} {
			t.compare(fmt.Sprintf("`fit --method %s`, %s", method, feeds),
				b.dppsum("rerank", "fit", log, "--method", method, "-o", filepath.Join(b.work, "feed-model.json")))
		}
	}
}
