package document

import (
	"archive/zip"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// repeated fills about 2 MB with a pattern, whose %s is a random sentence of a dozen words.
func repeated(pattern string) string {
	words := strings.Fields("the ferry of a harbour board said that fares would rise in spring and islanders were not pleased with timetable")
	random := rand.New(rand.NewPCG(1, 2))
	var out strings.Builder
	for out.Len() < 2<<20 {
		sentence := "Then"
		for range 11 {
			sentence += " " + words[random.IntN(len(words))]
		}
		fmt.Fprintf(&out, pattern, sentence+".")
	}
	return out.String()
}

func BenchmarkRead(b *testing.B) {
	text := repeated("%s %[1]s\n%[1]s\n\n")
	for _, c := range []struct{ name, data string }{
		{"plain.txt", text},
		{"crlf.txt", strings.ReplaceAll(text, "\n", "\r\n")},
		{"curly.txt", strings.ReplaceAll(text, "ferry", "“ferry”")},
		{"chinese.txt", strings.Repeat("渡轮在春天开了，岛上的人很高兴。\n", 40000)},
		{"utf16.txt", utf16LE(text)},
		{"text.gz", gzipped(text)},
		{"wire.sgml", "<DOC><TEXT>" + repeated("<P>\n   %s\n%[1]s\n</P>\n")},
		{"notes.md", repeated("## Part\n\n%s *Really* [so](http://x).\n%[1]s\n\n- %[1]s\n\n")},
		{"film.srt", repeated("1\n00:00:01,000 --> 00:00:02,000\n%s\n\n")},
		{"report.docx", docxOf(repeated(`<w:p><w:r><w:rPr><w:lang w:val="en"/></w:rPr><w:t>%s</w:t></w:r></w:p>`))},
		{"links.md", repeated("%s [So][a].\n\n") + repeated("[%s]: http://x\n")},
		{"page.html", "<article>" + repeated("<p>%s %[1]s <em>%[1]s</em></p>\n")},
		{"guide.rst", repeated("Part\n====\n\n%s *Really* ``so``.\n%[1]s\n\n- %[1]s\n\n")},
		{"news.rss", "<rss><channel>" + repeated("<item><title>News</title><description>&lt;p&gt;%s %[1]s %[1]s&lt;/p&gt;</description></item>\n") + "</channel></rss>"},
		{"book.epub", epubOf(repeated("<p>%s %[1]s <em>%[1]s</em></p>\n"))},
		{"report.odt", odtOf(repeated(`<text:p text:style-name="P1"><text:span text:style-name="T1">%s</text:span></text:p>`))},
		{"talk.pptx", pptxOf(shapeOf("", repeated(`<a:p><a:r><a:rPr lang="en"/><a:t>%s</a:t></a:r></a:p>`)))},
		{"rows.csv", "id,review\n" + repeated("7,\"%s\"\n")},
		{"rows.jsonl", repeated(`{"id": 7, "review": "%s"}` + "\n")},
		{"rows.xlsx", xlsxOf("", `<row><c t="str"><v>review</v></c></row>`+repeated(`<row><c t="str"><v>%s</v></c></row>`))},
	} {
		b.Run(c.name, func(b *testing.B) { benchmarkFiles(b, map[string]string{c.name: c.data}) })
	}
	for _, format := range []string{"html", "pdf"} {
		b.Run("real."+format, func(b *testing.B) {
			files := realFiles(b, "files/"+format+"/*")
			maps.DeleteFunc(files, func(path, _ string) bool { return strings.HasSuffix(path, ".article.html") })
			benchmarkFiles(b, files)
		})
	}
}

func benchmarkFiles(b *testing.B, files map[string]string) {
	names, size := slices.Sorted(maps.Keys(files)), 0
	for _, data := range files {
		size += unpackedSize(data)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, name := range names {
			options := Options{}
			if strings.HasPrefix(name, "rows") {
				options.Field = "review"
			}
			if _, err := Read(b.Context(), name, asBytes(files[name]), options); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// unpackedSize is the fair measure for archives, as the made-up text packs unusually well.
func unpackedSize(data string) (size int) {
	if plain, err := Unpack([]byte(data)); err == nil && strings.HasPrefix(data, gzipMagic) {
		return len(plain)
	}
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		return len(data)
	}
	for _, file := range archive.File {
		size += int(file.UncompressedSize64)
	}
	return size
}

func BenchmarkLines(b *testing.B) {
	data := repeated("%s\n")
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		for line := range Lines(strings.NewReader(data), "") {
			if line.Err != nil {
				b.Fatal(line.Err)
			}
		}
	}
}
