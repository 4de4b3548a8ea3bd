package main

import (
	"bufio"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/corpus"
	"dppsum/internal/document"
)

const (
	kb = 1000
	mb = 1000 * kb
)

// cached returns the path of an input, which build makes the first time.
func (b *bench) cached(name string, build func(path string)) string {
	path := filepath.Join(b.work, name)
	if _, err := os.Stat(path); err != nil {
		check(os.RemoveAll(path + ".part"))
		build(path + ".part")
		check(os.Rename(path+".part", path))
	}
	return path
}

func (b *bench) file(name string, write func(*bufio.Writer)) string {
	return b.cached(name, func(path string) {
		file := must(os.Create(path))
		w := bufio.NewWriter(file)
		write(w)
		check(w.Flush())
		check(file.Close())
	})
}

// filled writes pieces up to the size, and cuts the last at a character.
func (b *bench) filled(name string, size int, pieces iter.Seq[string]) string {
	return b.file(fmt.Sprintf("%s-%d.txt", name, size), func(w *bufio.Writer) {
		for piece := range pieces {
			if len(piece) >= size {
				must(w.WriteString(strings.ToValidUTF8(piece[:size], "")))
				return
			}
			must(w.WriteString(piece))
			size -= len(piece)
		}
	})
}

func read(path string) string { return string(must(os.ReadFile(path))) }

func writeJSON(w *bufio.Writer, value any) {
	check(json.MarshalWrite(w, value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)))
	check(w.WriteByte('\n'))
}

func (b *bench) suite(name string) string { return filepath.Join(b.data, "suites", name+".jsonl") }

// articles returns the documents of the news and query suites.
func (b *bench) articles() []string {
	if b.news == nil {
		for _, name := range []string{"news-2001", "news-2002", "news-2003", "news-2004", "query"} {
			for _, cluster := range must(corpus.Load(b.suite(name))) {
				for _, d := range cluster.Documents {
					b.news = append(b.news, strings.TrimSpace(d.Text)+"\n\n")
				}
			}
		}
	}
	return b.news
}

// nltkTexts yields the files of nltk_data that match the patterns, if it is installed.
func (b *bench) nltkTexts(patterns ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if b.nltk == "" {
			return
		}
		for _, pattern := range patterns {
			for _, path := range must(filepath.Glob(filepath.Join(b.nltk, pattern))) {
				data, encoding := must(os.ReadFile(path)), "utf-8"
				if !utf8.Valid(data) {
					encoding = "windows-1252"
				}
				if !yield(document.FromText("", must(document.Decode(data, encoding))).Text + "\n\n") {
					return
				}
			}
		}
	}
}

// english yields the news, then the English of nltk_data, about 50 MB in all,
// and after that the same texts spliced, so that few sentences come twice.
func (b *bench) english(yield func(string) bool) {
	others := b.nltkTexts("reuters/t*/*", "abc/*.txt", "state_union/*.txt", "inaugural/*.txt", "europarl_raw/english/*", "movie_reviews/*/*.txt", "gutenberg/*.txt")
	for round := 0; ; round++ {
		for _, texts := range []iter.Seq[string]{slices.Values(b.articles()), others} {
			for text := range texts {
				if !yield(splice(text, round)) {
					return
				}
			}
		}
	}
}

// splice joins the first half of each sentence to the second half of the one shift places on.
func splice(text string, shift int) string {
	if shift == 0 {
		return text
	}
	sentences := strings.SplitAfter(text, ".")
	middle := func(s string) int { return strings.LastIndexByte(s[:len(s)/2], ' ') + 1 }
	var spliced strings.Builder
	last := len(sentences) - 1
	for i, s := range sentences[:last] {
		other := sentences[(i+shift)%last]
		spliced.WriteString(s[:middle(s)] + other[middle(other):])
	}
	return spliced.String() + sentences[last]
}

// text is news up to 12 MB, and other English beyond.
func (b *bench) text(size int) string { return b.filled("text", size, b.english) }

// folder is text cut into files, at the end of a sentence where one is near.
func (b *bench) folder(size, files int) string {
	return b.cached(fmt.Sprintf("text-%d-in-%d", size, files), func(path string) {
		check(os.Mkdir(path, 0o777))
		rest := read(b.text(size))
		for left := files; left > 0; left-- {
			end := len(rest)
			share := len(rest) / left
			if left > 1 {
				at := strings.LastIndex(rest[share/2:share], ". ") + 1
				if at == 0 {
					at = strings.IndexAny(rest[share/2:], " \n")
				}
				end = share/2 + at + 1
			}
			check(os.WriteFile(filepath.Join(path, fmt.Sprintf("%05d.txt", files-left)), []byte(rest[:end]), 0o666))
			rest = rest[end:]
		}
	})
}

// paragraphs returns those of text, each on one line.
func (b *bench) paragraphs(size int) (paragraphs []string) {
	for paragraph := range strings.SplitSeq(read(b.text(size)), "\n\n") {
		words := strings.Fields(paragraph)
		if len(words) > 0 {
			paragraphs = append(paragraphs, strings.Join(words, " "))
		}
	}
	return paragraphs
}

// counted yields piece(0), piece(1) and so on without end.
func counted(piece func(i int) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; yield(piece(i)); i++ {
		}
	}
}
