package pdf

import (
	"bytes"
	"compress/gzip"
	"flag"
	"os"
	"strings"
	"testing"
	"unicode"
)

var update = flag.Bool("update", false, "write the collections from Adobe's CMap files")

func TestCollectionsHaveTheirFirstLetters(t *testing.T) {
	for _, c := range []struct {
		collection string
		id         uint32
		want       string
	}{{"Japan1", 34, "A"}, {"Japan1", 1125, "亜"}, {"GB1", 940, "啊"}, {"CNS1", 595, "一"}, {"Korea1", 1086, "가"}, {"Korea1", 1 << 16, ""}, {"Identity", 34, ""}} {
		if got := textOfID(c.collection, c.id); got != c.want {
			t.Errorf("id %d of %s is %q, want %q", c.id, c.collection, got, c.want)
		}
	}
}

// The package poppler-data installs Adobe's files.
func TestCollectionsAreAdobes(t *testing.T) {
	for _, collection := range []string{"Japan1", "GB1", "CNS1", "Korea1"} {
		source, err := os.ReadFile("/usr/share/poppler/cMap/Adobe-" + collection + "/Adobe-" + collection + "-UCS2")
		if err != nil {
			t.Skip(err)
		}
		m := parseCharacterMap(string(source))
		texts := make([]string, m.text[len(m.text)-1].high+1)
		for id := range texts {
			text, _ := m.textOf(uint32(id))
			texts[id] = strings.TrimFunc(text, func(r rune) bool {
				return r < ' ' || r == unicode.ReplacementChar || unicode.Is(unicode.Variation_Selector, r)
			})
			if got := textOfID(collection, uint32(id)); got != texts[id] && !*update {
				t.Fatalf("id %d of %s is %q, want %q", id, collection, got, texts[id])
			}
		}
		if *update {
			writeCollection(t, collection, texts)
		}
	}
}

func writeCollection(t *testing.T, collection string, texts []string) {
	t.Helper()
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write([]byte(strings.Join(texts, "\n")))
	_ = w.Close()
	if err := os.WriteFile("collections/"+collection+".gz", packed.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}
