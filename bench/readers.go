package main

import (
	"archive/zip"
	"bufio"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"html"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
)

// format writes paragraphs as one kind of file.
type format struct {
	name, extension string
	records         bool
	write           func(w *bufio.Writer, paragraphs []string)
}

var formats = []format{
	{"UTF-16", "utf16.txt", false, func(w *bufio.Writer, p []string) {
		must(w.WriteString(must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Join(p, "\r\n\r\n")))))
	}},
	{"gzip", "txt.gz", false, func(w *bufio.Writer, p []string) {
		z := gzip.NewWriter(w)
		must(io.WriteString(z, strings.Join(p, "\n\n")))
		check(z.Close())
	}},
	{"Markdown", "md", false, func(w *bufio.Writer, p []string) {
		for section := range slices.Chunk(p, 10) {
			fmt.Fprintf(w, "## A *section* with a [link](#top)\n\n%s\n\n", strings.Join(section, "\n\n"))
		}
	}},
	{"HTML", "html", false, func(w *bufio.Writer, p []string) {
		fmt.Fprintf(w, `<!doctype html><title>News</title><nav><a href="/">Home</a></nav><article>%s</article>`, tagged("<p>%s</p>\n", p))
	}},
	{"NIST SGML", "sgml", false, func(w *bufio.Writer, p []string) {
		fmt.Fprintf(w, "<DOC>\n<DOCNO> 1 </DOCNO>\n<TEXT>\n%s</TEXT>\n</DOC>\n", tagged("<P>\n%s\n</P>\n", p))
	}},
	{"DOCX", "docx", false, func(w *bufio.Writer, p []string) {
		body := `<w:document xmlns:w="` + schemas + `wordprocessingml/2006/main"><w:body>` + tagged("<w:p><w:r><w:t>%s</w:t></w:r></w:p>", p) + "</w:body></w:document>"
		writeZip(w, "_rels/.rels", relationship("officeDocument", "word/document.xml"), "word/document.xml", body)
	}},
	{"PPTX", "pptx", false, writeSlides},
	{"ODT", "odt", false, func(w *bufio.Writer, p []string) {
		body := "<office:document-content><office:body><office:text>" + tagged("<text:p>%s</text:p>", p) + "</office:text></office:body></office:document-content>"
		writeZip(w, "mimetype", "application/vnd.oasis.opendocument.text", "content.xml", body)
	}},
	{"EPUB", "epub", false, writeBook},
	{"reStructuredText", "rst", false, func(w *bufio.Writer, p []string) {
		for section := range slices.Chunk(p, 10) {
			fmt.Fprintf(w, "A *section*\n===========\n\n%s\n\n", strings.Join(section, "\n\n"))
		}
	}},
	{"RSS", "rss", false, func(w *bufio.Writer, p []string) {
		must(w.WriteString("<rss><channel>"))
		for entry := range slices.Chunk(p, 10) {
			fmt.Fprintf(w, "<item><title>News</title><description><![CDATA[%s]]></description></item>\n", tagged("<p>%s</p>", entry))
		}
		must(w.WriteString("</channel></rss>"))
	}},
	{"SRT", "srt", false, func(w *bufio.Writer, p []string) { writeCues(w, "15:04:05,000", p) }},
	{"VTT", "vtt", false, func(w *bufio.Writer, p []string) { must(w.WriteString("WEBVTT\n\n")); writeCues(w, "15:04:05.000", p) }},
	{"CSV", "csv", true, func(w *bufio.Writer, p []string) { writeRows(w, ',', p) }},
	{"TSV", "tsv", true, func(w *bufio.Writer, p []string) { writeRows(w, '\t', p) }},
	{"XLSX", "xlsx", true, writeWorkbook},
	{"JSON", "json", true, func(w *bufio.Writer, p []string) { writeJSON(w, records(p)) }},
	{"JSON Lines", "jsonl", true, func(w *bufio.Writer, p []string) {
		for _, record := range records(p) {
			writeJSON(w, record)
		}
	}},
}

func (b *bench) formatted(f format, size int) string {
	return b.file(fmt.Sprintf("text-%d.%s", size, f.extension), func(w *bufio.Writer) { f.write(w, b.paragraphs(size)) })
}

func (b *bench) readers() {
	t := b.scaling("Readers, on the same news in each format (MB/s and gzip are of the text inside)")
	t.plain = b.text(2500 * kb)
	t.grow("Plain text", b.text(250*kb), b.text(2500*kb), b.summarizer())
	for _, f := range formats {
		summarize := b.summarizer()
		if f.records {
			summarize = b.summarizer("--field", "text")
		}
		t.grow(f.name, b.formatted(f, 250*kb), b.formatted(f, 2500*kb), summarize)
	}
	t.end()

	t = b.versus("Readers, on real files")
	defer t.end()
	compare := func(job, path string) {
		var peers []command
		if filepath.Ext(path) == ".pdf" {
			peers = append(peers, tool("pdftotext", "pdftotext", path, "-"))
		}
		t.compare(job+", "+size(sizeOf(path)), b.summarizer()(path), peers...)
	}
	paper := filepath.Join(b.data, "files", "pdf", "wcep-acl20-paper.pdf")
	compare("A news page", filepath.Join(b.data, "files", "html", "nytimes-1.html"))
	compare("A Wikipedia page", filepath.Join(b.data, "files", "html", "wikipedia.html"))
	compare("A Word document", filepath.Join(b.data, "files", "docx", "docling-word_sample.docx"))
	compare("A paper in PDF", paper)
	if _, err := exec.LookPath("pdfunite"); err == nil {
		compare("The paper ten times", b.cached("papers.pdf", func(path string) {
			check(exec.Command("pdfunite", append(slices.Repeat([]string{paper}, 10), path)...).Run())
		}))
	}
}

func tagged(layout string, paragraphs []string) string {
	var s strings.Builder
	for _, paragraph := range paragraphs {
		fmt.Fprintf(&s, layout, html.EscapeString(paragraph))
	}
	return s.String()
}

func writeCues(w *bufio.Writer, clock string, paragraphs []string) {
	at := func(cue int) string { return time.Time{}.Add(time.Duration(cue) * time.Second).Format(clock) }
	for cue, words := range slices.Collect(slices.Chunk(strings.Fields(strings.Join(paragraphs, " ")), 9)) {
		fmt.Fprintf(w, "%d\n%s --> %s\n%s\n\n", cue+1, at(cue), at(cue+1), strings.Join(words, " "))
	}
}

func writeRows(w *bufio.Writer, separator rune, paragraphs []string) {
	rows := [][]string{{"id", "text"}}
	for i, paragraph := range paragraphs {
		rows = append(rows, []string{fmt.Sprint(i), paragraph})
	}
	table := csv.NewWriter(w)
	table.Comma = separator
	check(table.WriteAll(rows))
}

func records(paragraphs []string) (all []map[string]any) {
	for i, paragraph := range paragraphs {
		all = append(all, map[string]any{"id": i, "text": paragraph})
	}
	return all
}

const schemas = "http://schemas.openxmlformats.org/"

func relationship(kind, target string) string {
	return fmt.Sprintf(`<Relationships xmlns="%[1]spackage/2006/relationships"><Relationship Id="r1" Type="%[1]sofficeDocument/2006/relationships/%s" Target="%s"/></Relationships>`, schemas, kind, target)
}

func writeWorkbook(w *bufio.Writer, paragraphs []string) {
	const spaces = `xmlns="` + schemas + `spreadsheetml/2006/main" xmlns:r="` + schemas + `officeDocument/2006/relationships"`
	rows := tagged(`<row><c t="inlineStr"><is><t>%s</t></is></c></row>`, append([]string{"text"}, paragraphs...))
	writeZip(w, "_rels/.rels", relationship("officeDocument", "xl/workbook.xml"),
		"xl/workbook.xml", `<workbook `+spaces+`><sheets><sheet name="News" sheetId="1" r:id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", relationship("worksheet", "worksheets/sheet1.xml"),
		"xl/worksheets/sheet1.xml", `<worksheet `+spaces+`><sheetData>`+rows+`</sheetData></worksheet>`)
}

func writeSlides(w *bufio.Writer, paragraphs []string) {
	var parts []string
	var list, relations strings.Builder
	for i, slide := range slices.Collect(slices.Chunk(paragraphs, 10)) {
		fmt.Fprintf(&list, `<p:sldId r:id="r%d"/>`, i)
		fmt.Fprintf(&relations, `<Relationship Id="r%d" Type="slide" Target="slides/%[1]d.xml"/>`, i)
		text := tagged("<a:p><a:r><a:t>%s</a:t></a:r></a:p>", slide)
		parts = append(parts, fmt.Sprintf("ppt/slides/%d.xml", i), "<p:sld><p:sp><p:txBody>"+text+"</p:txBody></p:sp></p:sld>")
	}
	writeZip(w, append(parts, "ppt/presentation.xml", "<p:presentation>"+list.String()+"</p:presentation>",
		"ppt/_rels/presentation.xml.rels", "<Relationships>"+relations.String()+"</Relationships>")...)
}

func writeBook(w *bufio.Writer, paragraphs []string) {
	parts := []string{"mimetype", "application/epub+zip", "META-INF/container.xml", `<container><rootfile full-path="book.opf"/></container>`}
	var manifest, spine strings.Builder
	for i, chapter := range slices.Collect(slices.Chunk(paragraphs, 200)) {
		fmt.Fprintf(&manifest, `<item id="c%d" href="%[1]d.xhtml" media-type="application/xhtml+xml"/>`, i)
		fmt.Fprintf(&spine, `<itemref idref="c%d"/>`, i)
		parts = append(parts, fmt.Sprintf("%d.xhtml", i), "<html><body>"+tagged("<p>%s</p>\n", chapter)+"</body></html>")
	}
	writeZip(w, append(parts, "book.opf", "<package><manifest>"+manifest.String()+"</manifest><spine>"+spine.String()+"</spine></package>")...)
}

// writeZip takes names and contents in turn.
func writeZip(w io.Writer, parts ...string) {
	archive := zip.NewWriter(w)
	for part := range slices.Chunk(parts, 2) {
		must(io.WriteString(must(archive.Create(part[0])), part[1]))
	}
	check(archive.Close())
}
