package document

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"

	"dppsum/internal/realdata"
)

// realFiles reads the files under $DPPSUM_DATA that match a pattern.
func realFiles(t testing.TB, pattern string) map[string]string {
	paths, _ := filepath.Glob(realdata.Path(t, pattern))
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	files := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = string(data)
	}
	return files
}

func proseOf(d *Document) (blocks []string) {
	for _, b := range d.Blocks {
		if b.Kind == Paragraph || b.Kind == Item {
			blocks = append(blocks, d.Text[b.Start:b.End])
		}
	}
	return blocks
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func TestRealPagesGiveTheirArticle(t *testing.T) {
	pages := realFiles(t, "files/html/*.html")
	// Digits are left out of the comparison, because the articles keep their footnote marks.
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, strings.ReplaceAll(norm.NFC.String(text), "citation needed", ""))
	}
	for path, page := range pages {
		article, isPage := pages[strings.TrimSuffix(path, "html")+"article.html"]
		if !isPage {
			continue
		}
		root, err := html.Parse(strings.NewReader(article))
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		for n := range root.Descendants() {
			if n.Type == html.TextNode {
				text.WriteString(n.Data)
			}
		}
		want, kept := letters(text.String()), 0
		for _, block := range proseOf(mustRead(t, path, page, Options{})) {
			if kept += len(letters(block)); !strings.Contains(want, letters(block)) {
				t.Errorf("%s: not in the article: %s", filepath.Base(path), block)
			}
		}
		t.Logf("%s: prose is %d%% of the article", filepath.Base(path), 100*kept/len(want))
		if 2*kept < len(want) {
			t.Errorf("%s: most of the article is missing", filepath.Base(path))
		}
	}
}

func TestRealPDFsAgreeWithPdftotext(t *testing.T) {
	files := realFiles(t, "files/pdf/*.pdf")
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip(err)
	}
	for path, data := range files {
		reference, err := exec.Command("pdftotext", path, "-").Output()
		if err != nil {
			t.Fatal(err)
		}
		want := wordsOf(string(reference))
		if len(want) == 0 {
			wantError(t, path, data, Options{}, "scan")
			continue
		}
		got := wordsOf(mustRead(t, path, data, Options{}).Text)
		unused, hits := map[string]int{}, 0
		for _, word := range want {
			unused[word]++
		}
		for _, word := range got {
			if unused[word]--; unused[word] >= 0 {
				hits++
			}
		}
		f1 := 2 * float64(hits) / float64(len(got)+len(want))
		if t.Logf("%s: F1 %.3f", filepath.Base(path), f1); f1 < 0.95 {
			t.Errorf("%s: F1 is under 0.95", filepath.Base(path))
		}
	}
}

func TestRealFilesHaveCleanProse(t *testing.T) {
	for _, pattern := range []string{"files/docx/*", "files/subtitles/*", "duc/200?/docs/*/*", "duc/layouts/*/docs/*/*", "duc/layouts/2001/*/docs/*"} {
		for path, data := range realFiles(t, pattern) {
			d := mustRead(t, path, data, Options{})
			prose := strings.Join(proseOf(d), "\n")
			if prose == "" || d.Plain {
				t.Errorf("%s: no prose, or read as plain text", path)
			}
			for _, debris := range []string{"<", "-->", "&UR", "&QL", "&AMP", "&HT", "\n(STORY", "\nnn\n"} {
				if strings.Contains(prose, debris) {
					t.Errorf("%s: prose holds %q", path, debris)
				}
			}
		}
	}
}
