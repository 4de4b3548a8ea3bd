package main

import (
	"bufio"
	"fmt"
	"iter"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"dppsum/internal/corpus"
)

// summarizer returns the command that summarizes a path with these flags.
func (b *bench) summarizer(flags ...string) func(path string) command {
	return func(path string) command { return b.dppsum(append([]string{"summarize", path}, flags...)...) }
}

func ots(path string) command { return tool("ots", "ots", "--ratio=1", path) }

func (b *bench) sumy(path string) command { return b.script("sumy LexRank", "sumy_lexrank.py", path) }

func (b *bench) summarize() {
	t, summarize := b.versus("Summarizing"), b.summarizer()
	defer t.end()
	article := b.file("article.txt", func(w *bufio.Writer) {
		longest := slices.MaxFunc(b.articles(), func(x, y string) int { return len(x) - len(y) })
		must(w.WriteString(strings.ToValidUTF8(longest[:min(len(longest), 25*kb)], "")))
	})
	cluster := filepath.Join(b.data, "duc", "2004", "docs", "d30001t")
	t.compare("Start-up: `--help`", b.dppsum("--help"))
	t.compare("One article, "+size(sizeOf(article)), summarize(article), gzip6(article), ots(article), b.sumy(article))
	t.compare("One DUC cluster", summarize(cluster), b.sumy(cluster))
	t.compare("250 KB of news", summarize(b.text(250*kb)), ots(b.text(250*kb)), gzip6(b.text(250*kb)))
}

func (b *bench) large() {
	t, summarize := b.versus("Large inputs"), b.summarizer()
	defer t.end()
	for _, bytes := range []int{2500 * kb, 10 * mb, 100 * mb} {
		text, name := b.text(bytes), size(float64(bytes))
		t.compare(name+", one file", summarize(text), gzip6(text))
		t.compare(name+", 10,000 files", summarize(b.folder(bytes, 10_000)), gzip6(text))
	}
}

func (b *bench) texts() {
	t := b.scaling("Other kinds of text")
	defer t.end()
	for _, kind := range []struct{ name, patterns string }{
		{"Novels", "gutenberg/austen* gutenberg/melville*"},
		{"Speeches", "state_union/*.txt inaugural/*.txt"},
		{"Reviews", "movie_reviews/*/*.txt"},
		{"French", "europarl_raw/french/*"},
		{"German", "europarl_raw/german/*"},
		{"Finnish", "europarl_raw/finnish/*"},
		{"Greek", "europarl_raw/greek/*"},
		{"Portuguese", "machado/romance/*"},
	} {
		texts := b.nltkTexts(strings.Fields(kind.patterns)...)
		t.grow(kind.name, b.filled(kind.name, 250*kb, texts), b.filled(kind.name, 2500*kb, texts), b.summarizer())
	}
	t.grow("Chinese", b.filled("Chinese", 180*kb, b.chinese), b.filled("Chinese", 1800*kb, b.chinese), b.summarizer())
}

// chinese yields the talk of the meetings-zh suite, and then the Sinica treebank's clauses without their numbers and spaces.
func (b *bench) chinese(yield func(string) bool) {
	for _, cluster := range must(corpus.Load(b.suite("meetings-zh"))) {
		for line := range strings.Lines(cluster.Documents[0].Text) {
			_, words, _ := strings.Cut(line, ": ")
			if !yield(words + "\n") {
				return
			}
		}
	}
	for text := range b.nltkTexts("sinica_treebank/raw") {
		for line := range strings.Lines(text) {
			_, clause, _ := strings.Cut(line, " ")
			if !yield(strings.Join(strings.Fields(clause), "")) {
				return
			}
		}
	}
}

func (b *bench) shapes() {
	t := b.scaling("Awkward shapes")
	defer t.end()
	grow := func(job, name string, large int, pieces iter.Seq[string]) {
		t.grow(job, b.filled(name, large/10, pieces), b.filled(name, large, pieces), b.summarizer())
	}
	words := strings.FieldsFunc(read(b.text(10*mb)), func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') })
	word := func(i int) string { return words[i%len(words)] }
	grow("One endless line, no punctuation", "endless", 10*mb, counted(func(i int) string { return word(i) + " " }))
	grow("A million one-word lines", "one-word", 5900*kb, counted(func(i int) string { return word(i) + "\n" }))
	const sentence = "The ferry leaves the north pier at noon.\n"
	grow("A million copies of a sentence", "copies", 1_000_000*len(sentence), counted(func(int) string { return sentence }))
	grow("No repeated word", "distinct", 10*mb, counted(distinctWord))
	grow("Random Chinese characters", "han", 10*mb, randomHan)
}

// distinctWord spells a different word for each i, in sentences of twelve.
func distinctWord(i int) string {
	var word []byte
	for n := i * 7_368_787 % (26 * 26 * 26 * 26 * 26 * 26); len(word) < 6; n /= 26 {
		word = append(word, 'a'+byte(n%26))
	}
	switch i % 12 {
	case 0:
		word[0] -= 'a' - 'A'
	case 11:
		word = append(word, '.')
	}
	return string(word) + " "
}

// randomHan yields sentences whose characters follow Zipf's law.
func randomHan(yield func(string) bool) {
	random := rand.New(rand.NewPCG(1, 1))
	zipf := rand.NewZipf(random, 1.1, 8, 5000)
	for {
		sentence := make([]rune, 10+random.IntN(30))
		for i := range sentence {
			sentence[i] = '一' + rune(zipf.Uint64())
		}
		if !yield(string(sentence) + "。") {
			return
		}
	}
}

func (b *bench) options() {
	t, small, large := b.scaling("Decoders, formats and flags of `summarize`"), b.text(250*kb), b.text(2500*kb)
	t.grow("Defaults", small, large, b.summarizer())
	for _, flags := range []string{
		"--decode greedy", "--decode literal", "--decode mbr", "--decode sample", "--format json", "--format html",
		"--ratio 0.2", "--words 1000", "--query hurricane", "--tokens 200", "--cite", "--similarity none", "--similarity poisson --ratio 0.02", "--require government", "--splitter punkt", "--lines",
		"--similarity projection", "--similarity lsi", "--similarity nmf", "--similarity lda",
	} {
		t.grow("`"+flags+"`", small, large, b.summarizer(strings.Fields(flags)...))
	}
	t.grow("`--seen` 25 KB", small, large, b.summarizer("--seen", b.text(25*kb)))
	t.grow("`--each`, 5 KB a file", b.folder(250*kb, 50), b.folder(2500*kb, 500), b.summarizer("--each"))
	t.grow("`--each --seen` 250 KB", b.folder(250*kb, 50), b.folder(2500*kb, 500), b.summarizer("--each", "--seen", small))
	t.end()
	long, usual := b.measure(b.summarizer("--ratio", "0.2")(large)), b.measure(b.summarizer()(large))
	fmt.Printf("`--ratio 0.2` of 2.5 MB takes %s times as long as the default budget.\n\n", ratio(long.seconds, usual.seconds))
}

func (b *bench) batch() {
	t := b.newTable("`summarize --batch`", "Records", "Input", "Time", "Records a second", "Peak")
	defer t.end()
	row := func(kind string, count int, write func(w *bufio.Writer, i int)) {
		c := b.dppsum("summarize", "--batch")
		c.stdin = b.file(fmt.Sprintf("batch-%s-%d.jsonl", strings.Fields(kind)[0], count), func(w *bufio.Writer) {
			for i := range count {
				write(w, i)
			}
		})
		job := fmt.Sprint(count, " ", kind)
		r := t.time(job, c)
		printRow(job, size(sizeOf(c.stdin)), duration(r.seconds), ratio(float64(count), r.seconds), size(r.peak))
	}
	clusters, articles := slices.Collect(strings.Lines(read(b.suite("news-2003"))+read(b.suite("news-2004")))), b.articles()
	for _, count := range []int{200, 2000} {
		row("DUC clusters", count, func(w *bufio.Writer, i int) { must(w.WriteString(clusters[i%len(clusters)])) })
	}
	for _, count := range []int{10_000, 100_000} {
		row("short texts", count, func(w *bufio.Writer, i int) {
			article := articles[i%len(articles)]
			writeJSON(w, map[string]any{"id": i, "words": 30, "documents": []string{article[:min(len(article), kb)]}})
		})
	}
}

func (b *bench) train() {
	t := b.versus("Training and scoring")
	defer t.end()
	duc2003, duc2004, model := filepath.Join(b.data, "duc", "2003"), filepath.Join(b.data, "duc", "2004"), filepath.Join(b.work, "model.json")
	train := func(args ...string) command { return b.dppsum(append([]string{"train", "-o", model}, args...)...) }
	t.compare("`train --recipe paper`, DUC 2003", train(duc2003, "--recipe", "paper"),
		b.script("NumPy", "dpp_numpy.py", "train", b.suite("news-2003")))
	t.compare("with `--optimizer lbfgs`", train(duc2003, "--recipe", "paper", "--optimizer", "lbfgs"))
	t.compare("`train`, the sample corpus", train(filepath.Join("corpora", "sample")))
	t.compare("`train`, DUC 2003", train(duc2003))
	t.compare("`train`, DUC 2001 to 2003 and 2006", train(b.suite("news-2001"), b.suite("news-2002"), duc2003, b.suite("query")))
	t.compare("`train`, 893 earnings calls", train(b.suite("earnings")))
	t.compare("`train`, 2,605 abstracts", train(b.suite("tldr")))
	t.compare("`inspect`", b.dppsum("inspect"))
	eval := func(args ...string) command {
		return b.dppsum(append([]string{"eval", "--wordnet", filepath.Join(b.data, "rouge", "wordnet")}, args...)...)
	}
	t.compare("`eval --summaries`, DUC 2004", eval(duc2004, "--summaries", filepath.Join(b.data, "published", "DPP")))
	t.compare("`eval`, DUC 2004", eval(duc2004))
	t.compare("with all four baselines", eval(duc2004, "--baseline", "lead,lexrank,mmr,oracle"))
	t.compare("`eval`, 532 articles", eval(b.suite("single")))
}
