package rouge

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dppsum/internal/realdata"
)

func readAll(t *testing.T, pattern ...string) []string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(pattern...))
	if len(paths) == 0 {
		t.Fatalf("nothing matches %v", pattern)
	}
	var texts []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func TestMatchesThePerlScriptOnDUC2004(t *testing.T) {
	data := realdata.Path(t, ".")
	irregular, err := LoadIrregular(filepath.Join(data, "rouge/wordnet"))
	if err != nil {
		t.Fatal(err)
	}
	limits := map[string]Options{
		"100 words": {Irregular: irregular, CutWords: 100},
		"665 bytes": {Irregular: irregular, CutBytes: 665},
	}
	rows := strings.Split(strings.TrimSpace(readAll(t, data, "rouge/expected.tsv")[0]), "\n")[1:]
	if len(rows) != 1200 {
		t.Fatalf("%d rows, want 1200", len(rows))
	}
	for _, row := range rows {
		fields := strings.Split(row, "\t")
		limit, system, cluster, name := fields[0], fields[1], fields[2], fields[3]
		if name == "ROUGE-L" {
			name = Lsum.String()
		}
		references := readAll(t, data, "duc/2004/models", strings.ToUpper(cluster)+".*")
		scores := NewScorer(references, limits[limit]).Score(readAll(t, data, "published", system, cluster+"*")[0])
		got := "no such metric"
		for metric, s := range scores {
			if Metric(metric).String() == name {
				got = fmt.Sprintf("%.5f %.5f %.5f", s.Recall, s.Precision, s.F)
			}
		}
		if got != strings.Join(fields[4:], " ") {
			t.Errorf("%s: got %s", row, got)
		}
	}
}
