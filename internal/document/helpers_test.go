package document

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// outline gives each block as the initial of its kind (X for code) and its text.
func outline(d *Document) (blocks []string) {
	for _, b := range d.Blocks {
		blocks = append(blocks, fmt.Sprintf("%c %s", "PIRHCXTN"[b.Kind], d.Text[b.Start:b.End]))
	}
	return blocks
}

func mustRead(t testing.TB, name, data string, options Options) *Document {
	t.Helper()
	d, err := Read(t.Context(), name, []byte(data), options)
	if err != nil {
		t.Fatal(err)
	}
	checkPromises(t, d)
	return d
}

func wantBlocks(t *testing.T, d *Document, want ...string) {
	t.Helper()
	if got := outline(d); !slices.Equal(got, want) {
		t.Errorf("%s has the blocks\n%q\nwant\n%q", d.Name, got, want)
	}
}

func wantError(t *testing.T, name, data string, options Options, parts ...string) (unsupported bool) {
	t.Helper()
	_, err := Read(t.Context(), name, []byte(data), options)
	for _, part := range append(parts, name+": ") {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("reading %s gave the error %v, want one with %q", name, err, part)
		}
	}
	return errors.Is(err, ErrUnsupported)
}

func locate(d *Document, words string) Location {
	start := strings.Index(d.Text, words)
	return d.Locate(start, start+len(words))
}

// checkPromises tests what the comments on Document say.
func checkPromises(t testing.TB, d *Document) {
	t.Helper()
	if !utf8.ValidString(d.Text) || norm.NFC.String(d.Text) != d.Text {
		t.Fatalf("text is not valid NFC: %+q", d.Text)
	}
	for _, r := range d.Text {
		if (unicode.IsSpace(r) || unicode.IsControl(r)) && r != ' ' && r != '\n' && r != '\t' {
			t.Fatalf("text holds %U", r)
		}
	}
	end := int32(0)
	for _, b := range d.Blocks {
		if b.Start < end || b.End <= b.Start || int(b.End) > len(d.Text) {
			t.Fatalf("block %v follows offset %d in a text of %d bytes", b, end, len(d.Text))
		}
		if at := d.Locate(int(b.Start), int(b.End)); at.Start >= at.End {
			t.Fatalf("block %v is located at %v", b, at)
		}
		end = b.End
	}
}

func gzipped(data string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return out.String()
}

func utf16LE(text string) string {
	out := []byte("\xff\xfe")
	for _, r := range text {
		out = append(out, byte(r), byte(r>>8))
	}
	return string(out)
}

// zipped takes names and contents in turn. Short ones are stored, which keeps fuzzing quick.
func zipped(files ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for file := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: file[0]}
		if len(file[1]) > 1<<16 {
			header.Method = zip.Deflate
		}
		w, _ := archive.CreateHeader(header)
		_, _ = w.Write([]byte(file[1]))
	}
	_ = archive.Close()
	return out.String()
}

func docxOf(body string) string {
	return zipped("word/document.xml", `<?xml version="1.0"?><w:document xmlns:w="w"><w:body>`+body+`</w:body></w:document>`,
		"word/styles.xml", `<w:styles><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>
		<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="berschrift1"/></w:style></w:styles>`)
}

func xlsxOf(sharedStrings string, sheets ...string) string {
	files := []string{"xl/sharedStrings.xml", "<sst>" + sharedStrings + "</sst>"}
	var list, relations string
	for i, rows := range sheets {
		list += fmt.Sprintf(`<sheet name="S" r:id="r%d"/>`, i)
		relations += fmt.Sprintf(`<Relationship Id="r%d" Type="x/worksheet" Target="worksheets/%[1]d.xml"/>`, i)
		files = append(files, fmt.Sprintf("xl/worksheets/%d.xml", i), "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
	}
	return zipped(append(files, "xl/workbook.xml", "<workbook><sheets>"+list+"</sheets></workbook>",
		"xl/_rels/workbook.xml.rels", "<Relationships>"+relations+"</Relationships>")...)
}

// pdfOf makes a file with a page for each content stream. /R is Helvetica, /B
// its bold and /M Courier; extra is added to the resources.
func pdfOf(extra string, objects []string, pages ...string) string {
	var out, kids strings.Builder
	out.WriteString("%PDF-1.7\n")
	for i, object := range objects {
		fmt.Fprintf(&out, "%d 0 obj %s endobj\n", 3+i, object)
	}
	for i, content := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", 100+2*i)
		fmt.Fprintf(&out, "%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R>> endobj\n%[2]d 0 obj %s endobj\n", 100+2*i, 101+2*i, pdfStream("", content))
	}
	font := func(key, base string) string {
		return "/" + key + "<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/" + base + ">>"
	}
	fmt.Fprintf(&out, "2 0 obj <</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 612 792]/Resources<</Font<<%s/F 3 0 R>>%s>>>> endobj\n",
		kids.String(), len(pages), font("R", "Helvetica")+font("B", "Helvetica-Bold")+font("M", "Courier"), extra)
	return out.String() + "1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\ntrailer <</Root 1 0 R>>\n%%EOF\n"
}

func pdfStream(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// set draws lines from a point downwards.
func set(font string, size, x, y int, lines ...string) string {
	return fmt.Sprintf("BT /%s %d Tf %g TL %d %d Td (%s) Tj ET\n", font, size, 1.2*float64(size), x, y, strings.Join(lines, ") Tj T* ("))
}
