package textproc

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestZZ(t *testing.T) {
	show := func(gold []goldSplit, lang string, only bool) {
		want, got := boundaries(gold, Options{lang, Rules})
		for i, g := range gold {
			at := func(n int) string {
				k := 0
				for j := 0; j < len(g.Text); j++ {
					if !isSpace(g.Text[j]) {
						k++
					}
					if k == n {
						return strings.ToValidUTF8(g.Text[max(0, j-40):j+1]+" ‖"+g.Text[j+1:min(len(g.Text), j+30)], "")
					}
				}
				return ""
			}
			for _, e := range got[i] {
				if !slices.Contains(want[i], e) {
					fmt.Printf("%s FP %q\n", g.Lang, at(e))
				}
			}
			for _, e := range want[i] {
				if s := at(e); !slices.Contains(got[i], e) && (!only || strings.Contains(s, ". ‖")) {
					fmt.Printf("%s FN %q\n", g.Lang, s)
				}
			}
		}
	}
	for _, lang := range []string{"en", "de", "fr", "zh"} {
		show(readData[goldSplit](t, "sentences/ud-"+lang+".jsonl"), lang, true)
	}
	codes := map[string]string{"english": "en", "arabic": "ar", "danish": "da", "deutsch": "de", "dutch": "nl", "french": "fr", "greek": "el", "hindi": "hi", "italian": "it", "japanese": "ja", "chinese": "zh", "russian": "ru", "spanish": "es"}
	for _, g := range readData[goldSplit](t, "sentences/golden-rules.jsonl") {
		show([]goldSplit{g}, codes[g.Lang], false)
	}
}
func BenchmarkZZ(b *testing.B) {
	for _, n := range []string{"zh", "en"} {
		data, _ := os.ReadFile("/tmp/talk-" + n + ".txt")
		b.Run(n, func(b *testing.B) { benchmarkAnalyze(b, Options{}, plain(string(data))) })
	}
}
func BenchmarkZZRead(b *testing.B) {
	texts, _ := suiteTexts(b, "news-2003")
	for b.Loop() {
		plain(texts...)
	}
}
func BenchmarkZZCl(b *testing.B) {
	_, clusters := suiteTexts(b, "news-2003")
	benchmarkAnalyze(b, Options{}, clusters...)
}
