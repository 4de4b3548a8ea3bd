package points

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

func sentences(n int) Request { return Request{Capacity: n, Cost: func(int32) int { return 1 }} }

func words(text *textproc.Text, n int) Request {
	return Request{Capacity: n, Cost: func(i int32) int { return int(text.Sentences[i].Size.Words) }}
}

func records(t testing.TB, lines []string) *textproc.Text {
	t.Helper()
	doc, err := document.Read(context.Background(), "answers.txt", []byte(strings.Join(lines, "\n")), document.Options{Lines: true})
	if err != nil {
		t.Fatal(err)
	}
	return textproc.Analyze([]*document.Document{doc}, textproc.Options{Language: "en"})
}

// planted is a point that a known share of some model-written reviews make.
type planted struct {
	word     string // only its wordings have it
	share    int
	wordings []string
}

var speakerReviews = []planted{
	{"", 40, []string{"Love it", "Love it!", "Great product", "Works great", "Awesome", "Love this thing"}},
	{"sound", 20, []string{"The sound quality is great", "Great sound quality", "Amazing sound quality for music"}},
	{"set", 14, []string{"Very easy to set up", "It was easy to set up", "Easy to set up and use"}},
	{"kids", 10, []string{"My kids love the games", "The kids enjoy its games", "Fun games for the kids"}},
	{"alarm", 7, []string{"A great morning alarm", "Perfect as my morning alarm"}},
	{"recipes", 6, []string{"Great for recipes in the kitchen", "I love the recipes in my kitchen"}},
	{"wifi", 3, []string{"The wifi connection keeps disconnecting", "It keeps disconnecting from our wifi", "Wifi disconnects every day"}},
}

// reviews returns n records, and how many make each point.
func reviews(n int) (lines []string, counts map[string]int) {
	random := rand.New(rand.NewPCG(1, 2))
	counts = map[string]int{}
	for range n {
		draw := random.IntN(100)
		for _, p := range speakerReviews {
			draw -= p.share
			if draw < 0 {
				line := p.wordings[random.IntN(len(p.wordings))]
				if random.IntN(4) == 0 {
					line = fmt.Sprintf("%s. Order ref%d came in box%d.", strings.TrimSuffix(line, "!"), random.IntN(n), random.IntN(n))
				}
				lines = append(lines, line)
				counts[p.word]++
				break
			}
		}
	}
	return lines, counts
}

func plantedIn(line string) string {
	for _, p := range speakerReviews[1:] {
		if strings.Contains(strings.ToLower(line), p.word) {
			return p.word
		}
	}
	return ""
}

func TestPlantedPointsAreFoundAndCounted(t *testing.T) {
	for _, n := range []int{300, 20_000} { // with and without sampling
		lines, counts := reviews(n)
		text := records(t, lines)
		var found []string
		for _, point := range Choose(text, sentences(4)) {
			word := plantedIn(text.String(int(point.Sentence)))
			found = append(found, word)
			for _, supporter := range point.Supporters {
				if plantedIn(text.String(int(supporter))) != word {
					t.Fatalf("%q supports %q", text.String(int(supporter)), text.String(int(point.Sentence)))
				}
			}
			if 10*len(point.Supporters) < 6*counts[word] {
				t.Errorf("%q has %d supporters of %d", word, len(point.Supporters), counts[word])
			}
		}
		// "Love it" is the commonest but empty, and the complaint displaces two commoner points of praise.
		if !slices.Equal(found, []string{"sound", "set", "kids", "wifi"}) {
			t.Errorf("%d records: the points are %q", n, found)
		}
	}
}

func TestOppositesAreTwoPoints(t *testing.T) {
	for _, pair := range [][2]string{
		{"I would recommend this ferry to a friend.", "I would not recommend this ferry to a friend."},
		{"The battery life is great.", "The battery life is terrible."},
		{"The app connects to my phone.", "The app never connects to my phone."},
	} {
		text := records(t, append(slices.Repeat(pair[:], 5), "The coffee was good."))
		points := Choose(text, sentences(2))
		if len(points) != 2 || len(points[0].Supporters) != 5 || len(points[1].Supporters) != 5 {
			t.Errorf("%q: got %+v", pair, points)
		}
		if got := Support(text, []int32{0})[0]; !slices.Equal(got, []int32{0, 2, 4, 6, 8}) {
			t.Errorf("%q is supported by %v", pair[0], got)
		}
	}
}

func TestAShortPickNeedsItsWords(t *testing.T) {
	text := records(t, []string{
		"Love the harbour tour", "Love it", "Love the harbour", "Love the castle tour", "The harbour tour starts at the pier",
		"After a long day in the rain, the kids and their cousins all loved the harbour tour",
		"Great castle, steep stairs, strong coffee, a museum of maps, and then a tour of the harbour",
	})
	if got := Support(text, []int32{0})[0]; !slices.Equal(got, []int32{0, 5}) {
		t.Errorf("got %v", got)
	}
}

func TestAFaultIsCountedInAnyWording(t *testing.T) {
	text := records(t, []string{
		"Tickets are too expensive for a short crossing.", "Too expensive", "Expensive tickets and no discount for students or pensioners.",
		"The coffee is expensive on the upper deck.", "Tickets are not expensive.", "Tickets are cheap for a short crossing.",
		"The room was small but clean.", "A clean room with a view of the harbour and the old town.",
	})
	if got := slices.Concat(Support(text, []int32{0, 6})...); !slices.Equal(got, []int32{0, 1, 2, 6}) {
		t.Errorf("got %v", got)
	}
}

func TestARecordCountsOnce(t *testing.T) {
	text := records(t, []string{"The cabin was dirty.", "The queue was slow.", "The queue was slow. The cabin was dirty. The cabin was so dirty."})
	got := Support(text, []int32{0, 1})
	if len(got[0])+len(got[1]) != 3 {
		t.Errorf("got %v", got)
	}
}

func TestAnArticleSupportsWhatItRepeats(t *testing.T) {
	filler := strings.Repeat(" The council also discussed schools, roads and the price of ferry tickets.", 10)
	var docs []*document.Document
	for _, lead := range []string{
		"The storm killed twelve people on the island.", "On the island, 12 people were killed in the storm.",
		"The storm killed seven people on the island.", "The storm closed the school.",
	} {
		docs = append(docs, document.FromText("", lead+filler))
	}
	got := Support(textproc.Analyze(docs, textproc.Options{}), []int32{0})[0]
	if !slices.Equal(got, []int32{0, 11}) {
		t.Errorf("got %v", got)
	}
}

func TestRequestIsKept(t *testing.T) {
	lines, _ := reviews(6000)
	text := records(t, append(lines, "The remote control arrived cracked."))
	last := int32(len(text.Sentences) - 1)
	for _, capacity := range []int{0, 1, 4, 9, 30} {
		r := words(text, capacity)
		r.Usable = func(i int32) bool { return plantedIn(text.String(int(i))) != "sound" }
		cost := 0
		for _, point := range Choose(text, r) {
			cost += r.Cost(point.Sentence)
			if !r.Usable(point.Sentence) || !slices.Contains(point.Supporters, point.Sentence) {
				t.Errorf("picked %+v", point)
			}
		}
		if cost > capacity || cost == 0 && capacity > 0 {
			t.Errorf("%d words for a capacity of %d", cost, capacity)
		}
	}
	pinned, rare := sentences(2), sentences(2)
	pinned.Pinned = []int32{last}
	rare.Usable = func(i int32) bool { return i == last }
	for _, r := range []Request{pinned, rare} {
		points := Choose(text, r)
		if len(points) > 2 || points[len(points)-1].Sentence != last {
			t.Errorf("got %d points without the last sentence", len(points))
		}
	}
}

func TestSuits(t *testing.T) {
	lines, _ := reviews(1000)
	many, few := records(t, lines), records(t, lines[:5])
	articles := records(t, slices.Repeat([]string{strings.Repeat("The council met again to talk about the harbour wall. ", 40)}, 30))
	for _, c := range []struct {
		text      *textproc.Text
		sentences int
		want      bool
	}{{many, 5, true}, {many, 1, false}, {many, 500, false}, {few, 3, false}, {articles, 5, false}} {
		if Suits(c.text, sentences(c.sentences)) != c.want {
			t.Errorf("%d of %d records: want %v", c.sentences, c.text.Units, c.want)
		}
	}
}

func BenchmarkChoose(b *testing.B) {
	for _, n := range []int{3000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			lines, _ := reviews(n)
			text := records(b, lines)
			b.ReportAllocs()
			for b.Loop() {
				Choose(text, sentences(10))
			}
		})
	}
}

func TestASentenceThatManyRepeatIsACandidate(t *testing.T) {
	const repeated = "The harbour lift has no ramp."
	var lines []string
	for i := range mostVoices {
		lines = append(lines, fmt.Sprintf("Cabin c%d has window w%d.", i, i))
	}
	for place := 1; place < 5; place++ { // wherever its first copy is
		text := records(t, slices.Concat(lines[:place], slices.Repeat([]string{repeated}, 3), lines[place:mostVoices-3]))
		if !slices.Contains(candidatesOf(text, voicesOf(text), sentences(1)), int32(place)) {
			t.Errorf("it is left out at %d", place)
		}
	}
}

func TestLongRecordsAreReviewsIfTheyArePersonal(t *testing.T) {
	for sentence, want := range map[string]bool{"I took my camera to the harbour. ": true, "The council met at the harbour again. ": false} {
		if Applies(records(t, slices.Repeat([]string{strings.Repeat(sentence, 50)}, 20))) != want {
			t.Errorf("%q: want %v", sentence, want)
		}
	}
}

func TestAListOfPointsIsNoPoint(t *testing.T) {
	lines := []string{"Cheap paper, fast printing, sharp photos", "Cheap paper, cheap paper, cheap paper!"}
	lines = append(lines, slices.Repeat([]string{"Cheap paper", "Fast printing", "Sharp photos"}, 5)...)
	for _, point := range Choose(records(t, lines), sentences(3)) {
		if point.Sentence < 2 {
			t.Errorf("%q is picked", lines[point.Sentence])
		}
	}
}
