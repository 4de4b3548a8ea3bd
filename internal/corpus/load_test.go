package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dppsum/internal/realdata"
)

type tree map[string]string

func (files tree) write(t *testing.T) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "corpus")
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

const wire = "<DOC>\n<DOCNO> X1 </DOCNO>\n<TEXT>\nThe dam held.\n</TEXT>\n</DOC>\n"

func describe(clusters []*Cluster) string {
	var lines []string
	for _, c := range clusters {
		line := fmt.Sprintf("%s: %d documents, %q", c.ID, len(c.Documents), c.References)
		if c.CutWords > 0 {
			line += fmt.Sprintf(", %v, cut %d", c.Budget, c.CutWords)
		}
		if c.Query != "" {
			line += ", " + c.Query
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestFolderLayouts(t *testing.T) {
	for name, test := range map[string]struct {
		files tree
		want  string
	}{
		"clusters": {tree{
			"README.md": "About.", "a/docs/1.txt": "One.", "a/docs/more/2.txt": "Two.", "a/docs/photo.png": "", "a/refs/r.txt": "\ufeffR.\r\nS.",
			"d01/docs/1": "One.", "d01/refs/100": "T.", "d01/refs/.hidden": "No.", "d01/refs/blank": "\n", "d01/query.txt": "Why\nso?\n",
		}, `a: 2 documents, ["R.\nS."]` + "\n" + `d01: 1 documents, ["T."], Why so?`},
		"one cluster": {tree{"docs/1.txt": "One.", "refs/1.txt": "R."}, `corpus: 1 documents, ["R."]`},
		"2001": {tree{
			"d01a/docs/X1": wire, "d01a/d01aa/50": "<SUM>Short.</SUM>", "d01a/d01aa/perdocs": "<SUM>No.</SUM>",
			"d01a/d01aa/100": "<SUM\nTYPE=\"MULTI\">\n\nA &amp;\r\nB. </SUM>\n",
		}, `d01a: 1 documents, ["A & B."], 665 chars, cut 100`},
		"2002": {tree{
			"docs/d061j/X1": wire, "docs.with.sentence.breaks/d061j/X1.S": wire, "abstracts/d061jb/200e": "<SUM>No.</SUM>",
			"abstracts/d061jb/100": "<SUM>B.</SUM>", "abstracts/d061ji/100": "<SUM>I.</SUM>",
		}, `d061j: 1 documents, ["B." "I."], 665 chars, cut 100`},
		"2003": {tree{
			"docs/d30003t/X1": wire, "refs/D30003.M.100.T.A.html": "A ,\nB .", "refs/D30003.P.10.T.A.X1.html": "No.",
			"refs/D30003.M.100.T.B.html": `<html><a name="1">[1]</a> <a href="#1" id=1>C.</a>` + "\n" + `<a name="2">[2]</a> <a href="#2" id=2>D.</a>`,
			"see/D30003.M.100.T.A":       "A copy.", "runs/D30003.M.100.T.12": "A system.", "peers/D30003.M.100.T.C": "No.", "refs/D30999.M.100.T.A": "No.",
		}, `d30003t: 1 documents, ["A ,\nB ." "C.\nD."], 665 chars, cut 100`},
		"2006": {tree{
			"docs/D0601A/X1": wire, "models/D0601.M.250.A.B": "Café.",
			"duc_topics.sgml": "<topic>\n<num> D0601A </num>\n<title> Dams </title>\n<narr>\nWhich\nheld?\n</narr>\n</topic>",
		}, `D0601A: 1 documents, ["Café."], 250 words, cut 250, Dams. Which held?`},
		"TAC": {tree{
			"docs/D0801A/D0801A-A/X1": wire, "docs/D0801A/D0801A-B/X2": wire, "models/D0801-A.M.100.A.C": "Old.", "models/D0801-B.M.100.A.C": "New.",
			"test_topics.xml.txt": `<topic id = "D0801A"><title> Dams? </title><narrative> Tell. </narrative></topic>`,
		}, `D0801A-A: 1 documents, ["Old."], 665 chars, cut 100, Dams? Tell.` + "\n" + `D0801A-B: 1 documents, ["New."], 665 chars, cut 100, Dams? Tell.`},
	} {
		clusters, err := Load(test.files.write(t))
		if got := describe(clusters); err != nil || got != test.want {
			t.Errorf("%s: got %v\n%s\nwant\n%s", name, err, got, test.want)
		}
	}
}

func TestLoadLines(t *testing.T) {
	root := tree{"c.jsonl": "\ufeff" + `{"id": 5, "documents": ["A."], "references": ["e\u0301\r\nf"], "words": 9}` + "\r\n\r\n" +
		`{"documents": ["A.", "B."], "references": "R."}`}.write(t)
	clusters, err := Load(filepath.Join(root, "c.jsonl"))
	if want := `5: 1 documents, ["é\nf"], 9 words, cut 9` + "\n" + `3: 2 documents, ["R."]`; err != nil || describe(clusters) != want {
		t.Fatalf("got %v\n%s", err, describe(clusters))
	}
	if clusters[0].Corpus != "c.jsonl" {
		t.Errorf("corpus %q", clusters[0].Corpus)
	}
}

func TestErrorsShowTheLayout(t *testing.T) {
	for _, test := range []struct {
		files      tree
		path, want string
	}{
		{tree{"notes.txt": "Hello."}, "", "no clusters found"},
		{tree{"a/docs/1.txt": "One."}, "", "cluster a has no references"},
		{tree{"a/docs/1.txt": "One.", "a/refs/1.txt": "R.", "b/refs/1.txt": "R."}, "", "cluster b has no documents"},
		{tree{"docs/d30001t/X1": wire}, "", "cluster d30001t has no references"},
		{tree{"c.jsonl": `{"id": "x", "documents": ["A."]}`}, "c.jsonl", "cluster x has no references (line 1)"},
		{tree{"c.jsonl": "\n"}, "c.jsonl", "no clusters found"},
		{tree{"c.txt": "Just prose."}, "c.txt", "c.txt: line 1: expected a JSON object"},
	} {
		_, err := Load(filepath.Join(test.files.write(t), test.path))
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), layouts) {
			t.Errorf("%v: got %v", test.files, err)
		}
	}
}

func TestReadSummaries(t *testing.T) {
	var clusters []*Cluster
	for _, id := range []string{"d30001t", "1", "10", "storm", "storm-2", "D0801A-B", "x7a", "x7b"} {
		clusters = append(clusters, &Cluster{ID: id})
	}
	files := tree{
		"D30001.M.100.T.7": "a", "1.txt": "b", "10.txt": "c", "Storm.html": "d", "storm-2": "e", "D0801-B.M": "f", "x7a.s": "g", "x7b.s": "",
		"100.txt": "stray", "README": "stray",
	}
	got, err := Options{}.ReadSummaries(files.write(t), clusters)
	if err != nil || !slices.Equal(got, []string{"a", "b", "c", "d", "e", "f", "g", ""}) {
		t.Errorf("got %q, %v", got, err)
	}
	for name, want := range map[string]string{"x7.s": "fits both x7a", "1.bak": "both summaries of 1;"} {
		files[name] = "extra"
		if _, err := (Options{}).ReadSummaries(files.write(t), clusters); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
		delete(files, name)
	}
	delete(files, "10.txt")
	if _, err := (Options{}).ReadSummaries(files.write(t), clusters); err == nil || !strings.Contains(err.Error(), "1 of 8 clusters, such as 10;") {
		t.Errorf("got %v", err)
	}
}

// unspaced lets the tokenized references of 2003 equal their mended copies.
func unspaced(texts []string) string {
	return strings.Join(strings.Fields(strings.Join(texts, "|")), "")
}

// The suites were made from the same releases by another program.
func TestDUCFoldersAgreeWithTheSuites(t *testing.T) {
	for folder, suite := range map[string]string{
		"2003": "news-2003", "2004": "news-2004", "layouts/2001": "news-2001", "layouts/2002": "news-2002", "layouts/2006": "query",
	} {
		clusters, err := Load(realdata.Path(t, "duc/"+folder))
		if err != nil {
			t.Fatal(err)
		}
		records, err := Load(realdata.Path(t, "suites/"+suite+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(folder, "/") && len(clusters) != len(records) {
			t.Errorf("%s: %d clusters, want %d", folder, len(clusters), len(records))
		}
		for _, c := range clusters {
			want := records[slices.IndexFunc(records, func(r *Cluster) bool { return r.ID == c.ID })]
			if len(c.Documents) != len(want.Documents) || c.Query != want.Query || c.CutWords != want.CutWords ||
				unspaced(c.References) != unspaced(want.References) {
				t.Errorf("%s: got\n%s\nwant\n%s", folder, describe([]*Cluster{c}), describe([]*Cluster{want}))
			}
		}
	}
}

func BenchmarkLoadDUC2004(b *testing.B) {
	path := realdata.Path(b, "duc/2004")
	for _, options := range []Options{{}, {ScoringOnly: true}} {
		b.Run(fmt.Sprint("ScoringOnly=", options.ScoringOnly), func(b *testing.B) {
			for b.Loop() {
				if _, err := options.Load(path); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzNISTMarkup(f *testing.F) {
	f.Add("<SUM a>b</SUM>")
	f.Add(`<topic id="D01A"><title></title><narr>x</narr>`)
	f.Fuzz(func(t *testing.T, text string) {
		addQueries(map[string]string{}, text)
		withoutMarkup(text)
		if key := nistKey(text); nistKey(key) != key {
			t.Errorf("the key %q is not its own key", key)
		}
	})
}
