package answer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

const manual = "# Quillet\n\nQuillet counts the words in files. It never changes a file.\n\n" +
	"## Installing\n\nOn Ubuntu, Quillet is in the archive:\n\n```\nsudo apt-get update\nsudo apt-get install quillet\n```\n\n" +
	"## Choosing files\n\nYou can exclude a file by its name, and exclude a file by its size.\n\n" +
	"A long list of patterns, one on each line of some other text, is better given with `--exclude-file` than on the command line.\n\n" +
	"Use `--exclude-file-size` for large ones.\n\n" +
	"## Network\n\nThe setting `maxRetries` bounds the attempts. The default is five.\n\n" +
	"## Licence\n\nAnyone may copy this program.\n"

func readMarkdown(t testing.TB, source string) *textproc.Text {
	doc, err := document.Read(context.Background(), "manual.md", []byte(source), document.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return textproc.Analyze([]*document.Document{doc}, textproc.Options{Language: "en"})
}

// madeUpExamples ask for a fact that follows the sentence which names its subject.
func madeUpExamples(count int) []Example {
	random := rand.New(rand.NewPCG(1, 1))
	var examples []Example
	for range count {
		var paragraphs, towns, facts []string
		for range 6 {
			town := "T" + strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprint(100000+random.IntN(900000)))
			fact := fmt.Sprintf("It opened in %d.", 1700+random.IntN(300))
			paragraphs = append(paragraphs, "The harbour of "+town+" lies on a wide bay. "+fact+" Many boats go there in summer.")
			towns, facts = append(towns, town), append(facts, fact)
		}
		k := random.IntN(len(towns))
		text := analyzeTexts("en", strings.Join(paragraphs, "\n\n"))
		examples = append(examples, Example{Text: text, Query: "When was " + towns[k] + " built?", Answers: facts[k : k+1]})
	}
	return examples
}

var madeUpModel = sync.OnceValue(func() *Model { return Train(madeUpExamples(leastOfLanguage), nil, 1) })

func found(text *textproc.Text, m *Model, query string) []string {
	var sentences []string
	for _, match := range NewIndex(text).Find(m, query, 100) {
		sentences = append(sentences, text.String(int(match.Sentence)))
	}
	return sentences
}

func sameMatch(a, b Match) bool { return a.Sentence == b.Sentence && a.Probability == b.Probability }

func TestBestMatch(t *testing.T) {
	text := readMarkdown(t, manual)
	for query, want := range map[string]string{
		"install on Ubuntu":        "sudo apt-get update",
		"--exclude-file":           "A long list",
		"What is `exclude-file`?":  "A long list",
		"--exclude-file-size":      "Use ",
		"maxRetries":               "The setting",
		"max_retries":              "The setting",
		"How many retries?":        "The setting",
		"omit a file by name":      "You can exclude",
		"never":                    "It never changes",
		"licence":                  "Anyone may copy",
		"What are the main points": "",
	} {
		if got := found(text, nil, query); len(got) == 0 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%q finds %q", query, got)
		}
	}
}

func TestOnlyPassagesThatBearOnTheQuestion(t *testing.T) {
	got := found(readMarkdown(t, manual), nil, "network attempts")
	if len(got) != 2 || got[1] != "The default is five." {
		t.Errorf("got %q", got)
	}
}

func TestExactNameLeavesOutItsParts(t *testing.T) {
	if got := found(readMarkdown(t, manual), nil, "--exclude-file-size"); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestRefusal(t *testing.T) {
	text, m := readMarkdown(t, manual), &Model{Common: "file line name size"}
	for query, refused := range map[string]bool{
		"":                                   true,
		"?!":                                 true,
		"Who painted the Sistine Chapel?":    true,
		"How do I file my taxes?":            true,
		"Summarize the discussion on whales": true,
		"file":                               false,
		"Does it run on Ubuntu or Fedora?":   false,
		"Summarize the discussion on the size of whales": false,
	} {
		if got := found(text, m, query); (got == nil) != refused {
			t.Errorf("%q finds %q", query, got)
		}
	}
}

func TestSpeakerIsFoundByName(t *testing.T) {
	text := analyzeTexts("en", strings.Repeat("Mira: We should raise the price.\nOtto: The price must stay low.\n", 4))
	matches := NewIndex(text).Find(nil, "What did Otto say about the price?", 1)
	if len(matches) == 0 || text.Speaker(int(matches[0].Sentence)) != "Otto" {
		t.Errorf("got %v", matches)
	}
}

func TestOtherLanguages(t *testing.T) {
	for _, c := range []struct{ language, text, query, want string }{
		{"zh", "渡轮早上九点出发。图书馆每个星期一关门。", "图书馆什么时候关门？", "图书馆"},
		{"pl", "Prom odpływa wcześnie rano. Biblioteka jest zamknięta w poniedziałki.", "godziny biblioteki", "Biblioteka"},
	} {
		if got := found(analyzeTexts(c.language, c.text), nil, c.query); len(got) == 0 || !strings.HasPrefix(got[0], c.want) {
			t.Errorf("%q finds %q", c.query, got)
		}
	}
}

func TestTrainingFindsAnAnswerThatSharesNoWord(t *testing.T) {
	for _, e := range madeUpExamples(leastOfLanguage + 10)[leastOfLanguage:] {
		if got := found(e.Text, madeUpModel(), e.Query); len(got) == 0 || got[0] != e.Answers[0] {
			t.Errorf("%q finds %q", e.Query, got)
		}
	}
}

func TestTrainingDoesNotDependOnCores(t *testing.T) {
	want := madeUpModel()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.GOMAXPROCS(0)%3 + 1))
	if !reflect.DeepEqual(Train(madeUpExamples(leastOfLanguage), nil, 1), want) {
		t.Error("the models differ")
	}
}

func TestModelStoresOnlyWordsOfManyTexts(t *testing.T) {
	private := Example{Text: analyzeTexts("en", "The harbour password is swordfish.")}
	common := findCommon(append(madeUpExamples(leastOfLanguage), slices.Repeat([]Example{private}, 50)...))
	if !isListed(common, "harbour") || strings.Contains(common, "swordfish") {
		t.Errorf("it stores %q", common)
	}
}

func TestFewExamplesLeaveTheStartNearlyAsItWas(t *testing.T) {
	examples := madeUpExamples(2)
	wrong := Example{Text: examples[0].Text, Query: examples[0].Query, Evidence: []string{"lies on a wide bay"}}
	tuned := Train([]Example{wrong}, madeUpModel(), 1)
	if got := found(examples[1].Text, tuned, examples[1].Query); got[0] != examples[1].Answers[0] || reflect.DeepEqual(tuned, madeUpModel()) {
		t.Errorf("got %q", got)
	}
	if Train(nil, madeUpModel(), 1) != madeUpModel() {
		t.Error("without examples the start must be returned")
	}
}

func TestSavedModel(t *testing.T) {
	data, err := json.Marshal(madeUpModel())
	if err != nil {
		t.Fatal(err)
	}
	var loaded, damaged Model
	if err := json.Unmarshal(data, &loaded); err != nil || loaded.Check() != nil {
		t.Fatal(err, loaded.Check())
	}
	x := NewIndex(readMarkdown(t, manual))
	if got, want := x.Find(&loaded, "exclude files", 9), x.Find(madeUpModel(), "exclude files", 9); !slices.EqualFunc(got, want, sameMatch) {
		t.Errorf("got %v, want %v", got, want)
	}
	if damaged.Check() == nil {
		t.Error("an empty model passes")
	}
	if err := json.Unmarshal([]byte(strings.Replace(string(data), `"length"`, `"width"`, 1)), &damaged); err != nil || damaged.Check() == nil {
		t.Errorf("an unknown feature passes: %v", err)
	}
}

func TestExplain(t *testing.T) {
	e := madeUpExamples(1)[0]
	x := NewIndex(e.Text)
	why := x.Find(madeUpModel(), e.Query, 1)[0].Explain()
	if !slices.ContainsFunc(why, func(c Contribution) bool { return c.Name == "share with previous" && c.Effect > 0 }) {
		t.Errorf("got %v", why)
	}
	if why := (Match{}).Explain(); why != nil {
		t.Errorf("a sentence that is not found has %v", why)
	}
}

// Questions are asked at once of one index, and must get what a fresh one gives.
func TestAnyQuestionGetsSoundMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	pieces := append(strings.Fields(manual+" 図書館 -a - :: ./ \xff \x00 1990s İ"), "\n\n", "\n\n# ", "\n```\n", "\n- ", "\n| a | b |\n|---|---|\n| ")
	words := func(most int) string {
		var b strings.Builder
		for range random.IntN(most) {
			b.WriteString(pieces[random.IntN(len(pieces))] + " ")
		}
		return b.String()
	}
	for range 40 {
		text := readMarkdown(t, "Quillet. "+strings.ReplaceAll(strings.ToValidUTF8(words(400), ""), "\x00", ""))
		shared := NewIndex(text)
		var asking sync.WaitGroup
		for _, query := range []string{words(3), words(3), words(10), words(3000)} {
			asking.Go(func() {
				matches, sum := shared.Find(madeUpModel(), query, 20), 0.0
				for i, m := range matches {
					sum += m.Probability
					isSound := m.Probability > 0 && m.Probability <= matches[max(0, i-1)].Probability && sum < 1+1e-9
					if !isSound || isHeading(&text.Sentences[m.Sentence]) || continuesCode(text.Sentences, int(m.Sentence)) {
						t.Errorf("%q: match %d of %v", query, i, matches)
					}
				}
				if fresh := NewIndex(text).Find(madeUpModel(), query, 20); !slices.EqualFunc(matches, fresh, sameMatch) {
					t.Errorf("%q: got %v, want %v", query, matches, fresh)
				}
			})
		}
		asking.Wait()
	}
	if got := found(analyzeTexts("en"), madeUpModel(), "anything"); got != nil {
		t.Errorf("an empty text gives %q", got)
	}
}

func TestBestAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for size := 1; size < 40; size++ {
		var all []scored
		b := newBest(size)
		for id := range int32(300) {
			score := float32(random.IntN(50))
			all = append(all, scored{id, score})
			b.offer(id, score)
		}
		slices.SortStableFunc(all, func(p, q scored) int { return cmp.Compare(q.score, p.score) })
		if got, want := b.sorted(), all[:size]; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestIsListed(t *testing.T) {
	words := strings.Fields(numberStems)
	for end := range len(words) + 1 {
		for i, word := range words {
			if list := strings.Join(words[:end], " "); isListed(list, word) != (i < end) || isListed(list, word[1:]) {
				t.Errorf("%q in %q", word, list)
			}
		}
	}
}

func TestEachSynonymIsOneContentWord(t *testing.T) {
	words, text := strings.Fields(synonyms), analyze(synonyms, "en")
	if len(words) != len(text.Tokens) || len(words) != strings.Count(synonyms, " ")+strings.Count(synonyms, "\n") {
		t.Fatalf("%d words are %d tokens", len(words), len(text.Tokens))
	}
	for _, token := range text.Tokens {
		if term := text.Vocabulary.Terms[token.Term()]; term.Class.Has(textproc.Stop) {
			t.Errorf("%q is a stop word", term.Word)
		}
	}
	if got := found(analyzeTexts("en", "Cats sleep a lot.\n\nRemove the directory by hand."), nil, "delete folder"); len(got) == 0 || got[0] != "Remove the directory by hand." {
		t.Errorf("got %q", got)
	}
}

func TestBM25(t *testing.T) {
	text := analyzeTexts("en", "Ferries leave daily. Tickets cost little.\n\nTrains leave hourly. Buses leave rarely.")
	// Of three words, "ferries" is in one sentence of four and "leave" in three.
	want := math.Log(1+3.5/1.5) + math.Log(1+1.5/3.5)
	if got := scoreSentences(text, "when do ferries leave", false)[0]; math.Abs(float64(got)-want) > 1e-5 {
		t.Errorf("score %g, want %g", got, want)
	}
	for byParagraph, want := range map[bool][]int{false: {0, 2}, true: {0, 1}} {
		if got := BM25(text, "when do ferries leave", budget.Limit{Unit: budget.Sentences, Capacity: 2}, byParagraph); !slices.Equal(got, want) {
			t.Errorf("by paragraph %v: got %v", byParagraph, got)
		}
	}
}
