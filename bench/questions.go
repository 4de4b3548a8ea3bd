package main

import (
	"bufio"
	"fmt"
	"strconv"

	"dppsum/internal/corpus"
)

// queries writes a number of the questions of qa-nq, one a line.
func (b *bench) queries(count int) string {
	return b.file(fmt.Sprintf("queries-%d.txt", count), func(w *bufio.Writer) {
		clusters := must(corpus.Load(b.suite("qa-nq")))
		for i := range count {
			must(fmt.Fprintln(w, clusters[i%len(clusters)].Query))
		}
	})
}

func (b *bench) questions() {
	const question, many = "who won the nobel peace prize", 2000
	t := b.scaling("Questions, with 100 words or 150 tokens for each")
	for _, job := range [][]string{
		{"--query", question, "--words", "100"},
		{"--query", question, "--tokens", "150"},
		{"--queries", b.queries(many), "--words", "100"},
		{"--queries", b.queries(many), "--tokens", "150"},
	} {
		name := fmt.Sprintf("`%s`, `%s`", job[0], job[2])
		if job[0] == "--queries" {
			name += ", " + strconv.Itoa(many) + " questions"
		}
		t.grow(name, b.text(100*kb), b.text(10*mb), func(path string) command {
			return b.dppsum(append([]string{"summarize", path}, job...)...)
		})
	}
	t.end()

	// The difference between the two runs is the time of the further questions.
	t = b.newTable("Questions on 10 MB, beside a search engine", "Program", "To the first answer", "Each further question", "Peak")
	defer t.end()
	text := b.text(10 * mb)
	row := func(name string, asking func(queries string) command) {
		one, all := t.time(name, asking(b.queries(1))), t.time(name, asking(b.queries(many)))
		printRow(name, duration(one.seconds), duration(max(0, all.seconds-one.seconds)/(many-1)), size(all.peak))
	}
	row("dppsum", func(queries string) command {
		return b.dppsum("summarize", text, "--queries", queries, "--words", "100")
	})
	row("SQLite FTS5", func(queries string) command { return b.script("SQLite FTS5", "questions_fts5.py", text, queries) })
}
