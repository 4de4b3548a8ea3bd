package themes

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
	"dppsum/internal/topics"
)

// The texts are model-written: three subjects, and sentences made from their words.
var subjects = [][]string{
	{"bakers", "ovens", "loaves", "flour", "crusts", "bakeries"},
	{"sailors", "anchors", "harbours", "masts", "tides", "voyages"},
	{"astronomers", "comets", "galaxies", "telescopes", "orbits", "planets"},
}

func paragraph(subject, n int) string {
	word := func(i int) string { return subjects[subject][(n+i)%6] }
	return fmt.Sprintf("Some %s depend on the %s and on the %s. But those %s, %s and %s need %s, %s and %s.",
		word(0), word(1), word(2+n/6%3), word(0), word(1), word(2), word(3), word(4), word(5))
}

// subjectTexts takes the subjects in turn.
func subjectTexts(count int) (texts []string) {
	for n := range count {
		texts = append(texts, paragraph(n%3, n/3))
	}
	return texts
}

func find(t *testing.T, opts Options, texts ...string) *Result {
	t.Helper()
	var docs []*document.Document
	for i, text := range texts {
		docs = append(docs, document.FromText(fmt.Sprint("doc", i), text))
	}
	return mustFind(t, textproc.Analyze(docs, textproc.Options{Language: "en"}), opts)
}

func mustFind(t testing.TB, text *textproc.Text, opts Options) *Result {
	t.Helper()
	opts.Words = cmp.Or(opts.Words, 4)
	r, err := Find(text, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func of(method string, k int) Options { return Options{Method: method, Options: topics.Options{K: k}} }

// subjectOf fails unless all of a theme's words are of one subject.
func subjectOf(t *testing.T, theme Theme) int {
	t.Helper()
	subject := slices.IndexFunc(subjects, func(words []string) bool { return slices.Contains(words, theme.Words[0].Name) })
	for _, word := range theme.Words {
		if subject < 0 || !slices.Contains(subjects[subject], word.Name) {
			t.Fatalf("the words %v are not of one subject", theme.Words)
		}
	}
	return subject
}

func TestEachMethodLabelsItsThemes(t *testing.T) {
	texts := subjectTexts(36)
	for _, method := range topics.Methods() {
		t.Run(method, func(t *testing.T) {
			r, seen := find(t, of(method, 3), texts...), map[int]bool{}
			for _, theme := range r.Themes {
				subject, s := subjectOf(t, theme), theme.Sentence
				seen[subject] = true
				if theme.Size != 12 || theme.Documents[0].Index%3 != subject {
					t.Errorf("subject %d has %d documents, first %v", subject, theme.Size, theme.Documents[0])
				}
				source := slices.IndexFunc(r.Text.Documents, func(d *document.Document) bool { return d.Name == s.Source })
				// The sentence that opens with "But" has more of the words, but cannot stand alone.
				if !strings.HasPrefix(s.Text, "Some") || source%3 != subject || texts[source][s.Start:s.End] != s.Text {
					t.Errorf("subject %d has the sentence %+v", subject, s)
				}
			}
			if len(seen) != 3 || r.Unit != Document {
				t.Errorf("found the subjects %v by %s", seen, r.Unit)
			}
		})
	}
}

func TestOneLongTextIsCutIntoPassages(t *testing.T) {
	var book strings.Builder
	for n := range 60 {
		book.WriteString(paragraph(n/20, n) + "\n\n")
	}
	r := find(t, of(DefaultMethod, 3), book.String())
	if r.Unit != Passage || len(r.Themes) != 3 || r.Name(0) != "line 1" {
		t.Fatalf("%d themes by %s from %s", len(r.Themes), r.Unit, r.Name(0))
	}
	for _, theme := range r.Themes {
		subjectOf(t, theme)
	}
	whole := of(DefaultMethod, 3)
	whole.By = Document
	if r := find(t, whole, book.String()); len(r.Themes) != 1 || r.Rows() != 1 || r.Name(0) != "doc0" {
		t.Errorf("by document: %d themes in %d rows", len(r.Themes), r.Rows())
	}
}

func TestThemesDoNotShareASentence(t *testing.T) {
	const both = "The bakers sell loaves and flour to sailors with anchors and masts. "
	var texts []string
	for range 4 {
		texts = append(texts, both+"The bakers knead dough. The loaves need yeast.", both+"The sailors mend ropes. The masts need tar.")
	}
	r := find(t, of(DefaultMethod, 2), texts...)
	if a, b := r.Themes[0].Sentence.Text, r.Themes[1].Sentence.Text; a == b || a == "" || b == "" {
		t.Errorf("the sentences are %q and %q", a, b)
	}
}

func TestWordsTakeTheirUsualForm(t *testing.T) {
	r := find(t, of(DefaultMethod, 1), "Warmly they spoke of it. Oceans feel the warming. Ice feels the warming of the oceans.")
	var words []string
	for _, word := range r.Themes[0].Words {
		words = append(words, word.Name)
	}
	if words[0] != "warming" || !slices.Contains(words, "oceans") || !slices.Contains(r.Vocabulary, "warming") {
		t.Errorf("the words are %v, of %v", words, r.Vocabulary)
	}
}

func TestAFewWordsOfNoLanguageAreNotAllStopWords(t *testing.T) {
	var docs []*document.Document
	for n := range 80 {
		docs = append(docs, document.FromText("log", []string{"Zorvak quenth blixo.", "Trundle vask omrip."}[n%2]))
	}
	r, err := Find(textproc.Analyze(docs, textproc.Options{Language: "und"}), Options{Method: DefaultMethod, Words: 5})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Themes) != 2 || len(r.Themes[0].Words) != 3 {
		t.Errorf("the themes are %+v", r.Themes)
	}
}

func TestEachThemeSpellsAWordAsItsOwnDocumentsDo(t *testing.T) {
	r := mustFind(t, lines(t, "en",
		"Manchester United won the football match", "The goal by United won the football match", "Fans of United saw a goal in the football match",
		"The oil unit was sold at auction", "The firm lost its oil unit at auction", "An auction of the oil unit hurt the firm",
	), Options{Method: DefaultMethod, Words: 8})
	for row, want := range map[int]string{0: "United", 3: "unit"} {
		words := wordsOf(r.Themes[r.Model.Main[row]])
		if !slices.Contains(words, want) {
			t.Errorf("%v lacks %s", words, want)
		}
	}
}

func TestStopWordsAreLeftOutInAllTheirForms(t *testing.T) {
	opts := of(DefaultMethod, 3)
	opts.StopWords = "# not sailors\r\nBaker, oven\r\ncomet\r\n"
	r := mustFind(t, lines(t, "en", subjectTexts(36)...), opts)
	for word, want := range map[string]bool{"bakers": false, "ovens": false, "comets": false, "sailors": true} {
		if slices.Contains(r.Vocabulary, word) != want {
			t.Errorf("%s: want %t in %v", word, want, r.Vocabulary)
		}
	}
}

func TestRecordsStayWhole(t *testing.T) {
	long := strings.Join(subjectTexts(30), " ")
	r := mustFind(t, lines(t, "en", long, "", long, "Bakers."), of(DefaultMethod, 5))
	excerpt := r.Excerpt(1)
	if r.Rows() != 3 || excerpt.Row != 3 || len([]rune(excerpt.Text)) > excerptChars || !strings.HasPrefix(long, strings.TrimSuffix(excerpt.Text, "…")) {
		t.Errorf("%d rows, the second %+v", r.Rows(), excerpt)
	}
}

// shortAnswers has one answer in a hundred on the third subject, all at the end.
func shortAnswers(tb testing.TB, count int) *textproc.Text {
	random := rand.New(rand.NewPCG(1, 1))
	answers := make([]string, count)
	for i := range answers {
		words := subjects[i%2]
		if i >= count-count/100 {
			words = subjects[2]
		}
		answers[i] = fmt.Sprintf("The %s need %s and %s.", words[0], words[1+random.IntN(5)], words[1+random.IntN(5)])
	}
	return lines(tb, "en", answers...)
}

func TestALargePileIsFittedOnASampleAndCountedWhole(t *testing.T) {
	const count = leastSample * 3 / 2
	r := mustFind(t, shortAnswers(t, count), of(SearchMethod, 12))
	rare := 0
	for _, theme := range r.Themes {
		if theme.Size > 0 && slices.Contains(subjects[2], theme.Words[0].Name) {
			rare += theme.Size
		}
	}
	if r.FittedRows != leastSample || r.Rows() != count || r.WithoutTheme() > 0 || rare != count/100 {
		t.Errorf("%d of %d rows fitted, %d without a theme, %d on the rare subject", r.FittedRows, r.Rows(), r.WithoutTheme(), rare)
	}
}

func BenchmarkAMillionAnswers(b *testing.B) {
	text := shortAnswers(b, 1_000_000)
	b.ReportAllocs()
	for b.Loop() {
		mustFind(b, text, of(DefaultMethod, 10))
	}
}
