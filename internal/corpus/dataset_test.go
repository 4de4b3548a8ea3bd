package corpus

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestDataSets(t *testing.T) {
	const want = `x: 2 documents, ["It's held." "Dam held well."]` + "\n" + `y: 1 documents, ["Rain."]`
	files := tree{
		"a.csv":   "id,text,sum\nx,\"['It held. All cheered.', 'So it did.']\",\"[\"\"It's held.\"\", 'Dam held well.']\"\ny,It rained.,Rain.\nz,No summary.,\n",
		"a.tsv":   "id\ttext\tsum\tsum\nx\tIt held. All cheered. ||||| So it did.\tIt's held.\tDam held well.\ny\tIt rained.\tRain.\t\nz\t\tNo text.\t\n",
		"a.json":  `{"data": [{"id": "x", "text": ["It held. All cheered.", "So it did."], "sum": ["It's held.", "Dam held well."]}, {"id": "y", "text": "It rained.", "sum": "Rain.", "n": NaN}, {"text": "No summary."}]}`,
		"a.jsonl": `{"id": "x", "text": ["It held. All cheered.", "So it did."], "sum": "[\"It\\u0027s held.\", \"Dam held well.\"]"}` + "\n" + `{"id": "y", "text": "It rained.", "sum": ["Rain."]}` + "\n" + `{"text": null, "sum": "No text."}`,
	}
	root := files.write(t)
	for name := range files {
		var notes string
		options := Options{TextFields: []string{"text"}, SummaryFields: []string{"sum"}, Note: func(text string) { notes += text + "\n" }}
		clusters, err := options.Load(filepath.Join(root, name))
		if err != nil || describe(clusters) != want || clusters[0].Budget.String() != "2 words" {
			t.Errorf("%s: got %v\n%s", name, err, describe(clusters))
		}
		if !strings.Contains(notes, "skipped 1 record with no text or no summary") || !strings.Contains(notes, "using 2 words") {
			t.Errorf("%s: the notes are %s", name, notes)
		}
	}
	for _, name := range []string{"a.csv", "a.json", "a.jsonl"} {
		if _, err := Load(filepath.Join(root, name)); !errors.Is(err, ErrFields) || !strings.Contains(err.Error(), `sum"`) {
			t.Errorf("%s without fields: %v", name, err)
		}
	}
}

func TestAListOfSentencesIsOneDocument(t *testing.T) {
	root := tree{"a.jsonl": `{"source": ["We study dams.", "They hold, e.g. in rain."], "target": ["Dams hold."]}`}.write(t)
	clusters, err := Options{TextFields: []string{"source"}, SummaryFields: []string{"target"}, HasBudget: true}.Load(filepath.Join(root, "a.jsonl"))
	if err != nil || describe(clusters) != `1: 1 documents, ["Dams hold."]` || clusters[0].Budget.Unit != "" {
		t.Errorf("got %v, %s", err, describe(clusters))
	}
}

func TestQuestionsMayNameFiles(t *testing.T) {
	const question = `{"documents": [{"path": "manual"}], "query": "How?", "answers": ["So"], "tokens": 50}`
	root := tree{"manual/a.md": "So.", "manual/b.txt": "Thus.", "q.json": "[\n" + question + ",\n" + question + "]", "out.jsonl": strings.Replace(question, "manual", "../x", 1)}.write(t)
	clusters, err := Load(filepath.Join(root, "q.json"))
	if err != nil || describe(clusters[1:]) != `2: 2 documents, ["So"], How?` || clusters[0].Documents[0] != clusters[1].Documents[0] {
		t.Fatalf("got %v, %s", err, describe(clusters))
	}
	named := NamedPaths(clusters)
	if len(named) != 1 || named[0] != filepath.Join(root, "manual") {
		t.Errorf("the named paths are %q", named)
	}
	if _, err := Load(filepath.Join(root, "out.jsonl")); err == nil || !strings.Contains(err.Error(), "inside the corpus's own folder") {
		t.Errorf("got %v", err)
	}
	if _, err := ParseRecord([]byte(question)); err == nil {
		t.Error("a record of a batch named a file")
	}
}

func TestSummariesOfABatch(t *testing.T) {
	clusters := []*Cluster{{ID: "1"}, {ID: "3"}}
	for lines, want := range map[string][]string{
		`{"id": null, "summary": "A."}|{"id": null, "error": "no text"}`:                     {"A.", ""},
		`{"id": 3, "summary": "B."}|{"id": 9, "summary": "C."}|{"id": "1", "summary": "A."}`: {"A.", "B."},
		`{"id": 1, "summary": "A."}`: nil,
		`{"id": 3, "summary": "A."}|{"id": 3, "summary": "B."}|{"id": 1, "summary": "C."}`: nil,
		`{"id": 1, "text": "A."}|{"id": 3, "text": "B."}`:                                  nil,
	} {
		root := tree{"out": strings.ReplaceAll(lines, "|", "\n")}.write(t)
		got, err := Options{}.ReadSummaries(filepath.Join(root, "out"), clusters)
		if !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%s: got %q, %v", lines, got, err)
		}
	}
}

func TestAReferenceKeepsItsSpeakers(t *testing.T) {
	const turns = "Ann Lee: We ship today.\nBo Chen: Not before noon.\nAnn Lee: Then at one.\nBo Chen: That is fine."
	clusters, err := Load(tree{"docs/1.txt": turns, "refs/1.txt": turns}.write(t))
	if err != nil || len(clusters[0].Documents[0].Speakers) != 2 || clusters[0].References[0] != turns {
		t.Errorf("got %v, %s", err, describe(clusters))
	}
}

func TestARecordMayHoldNaN(t *testing.T) {
	c, err := ParseRecord([]byte(`{"id": "NaN", "score": -Infinity, "query": NaN, "documents": ["NaN is no Infinity."]}`))
	if err != nil || c.ID != "NaN" || c.Query != "" || c.Documents[0].Text != "NaN is no Infinity." {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestSummariesInOneFile(t *testing.T) {
	clusters := []*Cluster{{ID: "a", RawID: []byte(`"a"`)}, {ID: "b"}, {ID: "c"}}
	files := tree{
		"plain.txt":  "\ufeff[A] won.<n>B.\r\n\r\nC.\r\n\r\n",
		"texts.json": `["[A] won.\nB.", "", "C."]`,
		"list.json":  `[{"id": "c", "summary": "C."}, {"id": "b", "summary": ""}, {"id": "a", "summary": "[A] won.\nB."}]`,
		"ids.csv":    ",id,summary\n0,c,C.\n1,b,\n2,a,\"[A] won.\nB.\"\n",
		"order.tsv":  "n\tsummary\n0\t\"[A] won.\nB.\"\n1\t\n2\tC.\n",
	}
	root := files.write(t)
	for name := range files {
		got, err := Options{}.ReadSummaries(filepath.Join(root, name), clusters)
		if !slices.Equal(got, []string{"[A] won.\nB.", "", "C."}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	_, err := Options{}.ReadSummaries(filepath.Join(root, "plain.txt"), clusters[:2])
	if err == nil || !strings.Contains(err.Error(), "3 summaries without ids for 2 clusters") {
		t.Errorf("got %v", err)
	}
}

func TestLayoutsOfDataSets(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"articles.jsonl", `{"articles": [{"id": 7, "text": "It held. All cheered."}, {"id": 8, "text": "So it did."}], "sum": "Held."}`, `1: 2 documents, ["Held."]`},
		{"pairs.jsonl", `{"parts": [{"id": 7, "text": "It held.", "sum": "Held."}, {"id": 8, "text": "It fell.", "sum": "Fell."}]}`, `7: 1 documents, ["Held."]` + "\n" + `8: 1 documents, ["Fell."]`},
		{"sections.csv", "text,sum\n\"[['It held. All cheered.'], ['So it did.', None]]\",Held.\n", `2: 2 documents, ["Held."]`},
		{"arxiv.csv", "text,sum\nit held .,\"['<S>it held .</S>', '<S>all cheered .</S>']\"\n", `2: 1 documents, ["it held .\nall cheered ."]`},
		{"entities.csv", "text,sum\nIt held.,\"['It&#39;s <s>not </s>whole.']\"\n", `2: 1 documents, ["It's whole."]`},
		{"index.json", `{"0": {"text": ["It held.", "All cheered."], "sum": "Held."}, "1": {"text": ["It fell.", "All ran."], "sum": "Fell."}}`, `1: 1 documents, ["Held."]` + "\n" + `2: 1 documents, ["Fell."]`},
		{"marks.jsonl", `{"text": "it held .", "sum": ["<t>it held .</t>", "<t>all cheered .</t>"]}`, `1: 1 documents, ["it held .\nall cheered ."]`},
	} {
		root := tree{c.name: c.file}.write(t)
		clusters, err := Options{TextFields: []string{"text"}, SummaryFields: []string{"sum"}}.Load(filepath.Join(root, c.name))
		if err != nil || describe(clusters) != c.want {
			t.Errorf("%s: got %v, %s", c.name, err, describe(clusters))
		}
	}
}
