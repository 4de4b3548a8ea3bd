package rouge

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPorter(t *testing.T) {
	for pair := range strings.FieldsSeq(`caresses:caress ponies:poni agreed:agre feed:feed motoring:motor sing:sing hopping:hop
		falling:fall filing:file sized:size happy:happi relational:relat possibly:possibl apology:apolog hopefulness:hope
		electrical:electr adoption:adopt opinion:opinion controlling:control rate:rate cease:ceas yelled:yell
		agreement:agreem environmental:environ professional:profess`) {
		if word, want, _ := strings.Cut(pair, ":"); porter(word) != want {
			t.Errorf("%s: got %s, want %s", word, porter(word), want)
		}
	}
}

func TestWorkedExamples(t *testing.T) {
	for _, test := range []struct {
		name, summary, references string
		options                   Options
		metric                    Metric
		recall, precision         float64
	}{
		{"counts are clipped", "a a a b", "a b c a d", Options{}, R1, 3. / 5, 3. / 4},
		{"references are pooled", "a b", "a|a b c d e", Options{}, R1, 3. / 6, 3. / 4},
		{"pairs cross lines", "A\nb, c", "a b\nd", Options{}, R2, 1. / 2, 1. / 2},
		{"short words keep their ends", "Cats was", "cat wa", Options{}, R1, 1. / 2, 1. / 2},
		{"irregular forms", "geese went", "goose go", Options{Irregular: Irregular{"went": "go"}}, R1, 1. / 2, 1. / 2},
		{"lines unite", "a b x\nc d", "c d a b e", Options{}, Lsum, 4. / 5, 4. / 5},
		{"ROUGE-L knows no lines", "a b x\nc d", "c d a b e", Options{}, L, 2. / 5, 2. / 5},
		{"the best reference", "a b", "x|a b c d e|a", Options{Best: true}, R1, 1, 1. / 2},
		{"one line does not", "a b x c d", "c d a b e", Options{}, Lsum, 2. / 5, 2. / 5},
		{"skips, without the last unigram", "a x b", "a b", Options{}, SU4, 2. / 2, 2. / 5},
		{"a skip of five is too far", "a 1 2 3 4 5 b", "a b", Options{}, SU4, 1. / 2, 1. / 26},
		{"words are cut on both sides", "a-b\nc d", "a c d", Options{CutWords: 2}, R1, 2. / 2, 2. / 3},
		{"joints cost no bytes", "ab\ncde", "ab\ncd", Options{CutBytes: 4}, R1, 1, 1},
		{"English drops accents", "niño", "ni o", Options{}, R1, 1, 1},
		{"all letters", "Ο Niño नमस्ते cats", "ο niño नमस्ते cat", Options{AllLetters: true}, R1, 3. / 4, 3. / 4},
		{"characters are words", "大桥关闭了", "大桥开放", Options{AllLetters: true, CutWords: 3}, R2, 1. / 2, 1. / 2},
		{"nothing", "", "a|?", Options{}, L, 0, 0},
	} {
		got := NewScorer(strings.Split(test.references, "|"), test.options).Score(test.summary)[test.metric]
		if !(math.Abs(got.Recall-test.recall) < 1e-5 && math.Abs(got.Precision-test.precision) < 1e-5) {
			t.Errorf("%s: got %+v, want %.5f and %.5f", test.name, got, test.recall, test.precision)
		}
	}
}

func randomText(random *rand.Rand, words, kinds int) string {
	var text []string
	for range words {
		text = append(text, string(rune('a'+random.IntN(kinds)%26))+string(rune('a'+random.IntN(kinds)/26)))
	}
	return strings.Join(text, " ")
}

func TestAScorerCanBeReused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	references := []string{randomText(random, 30, 8), randomText(random, 20, 8)}
	shared := NewScorer(references, Options{CutWords: 25})
	for range 50 {
		summary := randomText(random, random.IntN(40), 12)
		want := NewScorer(references, Options{CutWords: 25}).Score(summary)
		if shared.Score(summary) != want {
			t.Fatalf("%q scores differently the second time", summary)
		}
	}
}

func TestLoadIrregular(t *testing.T) {
	dir := t.TempDir()
	if _, err := LoadIrregular(dir); err == nil {
		t.Error("an empty folder was accepted")
	}
	for name, list := range map[string]string{"noun": "axes ax axis\r\n\r\n", "adv": "best well\n", "verb": "", "adj": "best good"} {
		if err := os.WriteFile(filepath.Join(dir, name+".exc"), []byte(list), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if forms, err := LoadIrregular(dir); err != nil || len(forms) != 2 || forms["axes"] != "ax" || forms["best"] != "good" {
		t.Errorf("got %v, %v", forms, err)
	}
}

func FuzzScore(f *testing.F) {
	f.Add("The geese flew.\nYyyy 大桥 eeds", "Flying geese", uint8(3), uint8(0), true)
	f.Add("ies sses\n\xff", "é", uint8(0), uint8(1), false)
	f.Fuzz(func(t *testing.T, summary, reference string, words, bytes uint8, allLetters bool) {
		options := Options{AllLetters: allLetters, CutWords: int(words), CutBytes: int(bytes)}
		for metric, s := range NewScorer([]string{reference}, options).Score(summary) {
			if !(min(s.Recall, s.Precision, s.F) >= 0 && max(s.Recall, s.Precision, s.F) <= 1) {
				t.Errorf("%v: %+v", Metric(metric), s)
			}
		}
	})
}

func BenchmarkScore(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	var texts []string
	for range 5 {
		texts = append(texts, randomText(random, 100, 100))
	}
	for b.Loop() {
		NewScorer(texts[1:], Options{CutWords: 100}).Score(texts[0])
	}
}
