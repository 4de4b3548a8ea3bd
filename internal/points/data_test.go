package points

import (
	"slices"
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/realdata"
	"dppsum/internal/rouge"
	"dppsum/internal/textproc"
)

// cluster is a record of the suites `opinions`, `reviews` and `products`.
type cluster struct {
	ID         string   `json:"id"`
	Documents  []string `json:"documents"`
	References []string `json:"references"`
	Words      int      `json:"words"`
	KeyPoints  []struct {
		Documents []int32 `json:"documents"`
	} `json:"key_points"`
}

func loadSuite(t *testing.T, name string) []cluster {
	t.Helper()
	return realdata.Records[cluster](t, "suites/"+name+".jsonl")
}

func (c cluster) text() *textproc.Text {
	var docs []*document.Document
	for _, text := range c.Documents {
		docs = append(docs, document.FromText("", text))
	}
	return textproc.Analyze(docs, textproc.Options{Language: "en"})
}

// tally sums how well five picks match the labelled key points.
type tally struct {
	clusters, reach float64
	// Supporters other than the picks themselves: all, those of picks that
	// have a key point, and those that share one with their pick.
	supporters, judged, right float64
}

func (y *tally) add(c cluster) {
	text := c.text()
	pointsOf := func(sentence int32) (points []int) {
		for k, point := range c.KeyPoints {
			if slices.Contains(point.Documents, text.Sentences[sentence].Document) {
				points = append(points, k)
			}
		}
		return points
	}
	reached := map[int]bool{}
	for _, point := range Choose(text, sentences(5)) {
		own := pointsOf(point.Sentence)
		for _, k := range own {
			reached[k] = true
		}
		for _, supporter := range point.Supporters {
			if supporter == point.Sentence {
				continue
			}
			y.supporters++
			if len(own) > 0 {
				y.judged++
			}
			if slices.ContainsFunc(pointsOf(supporter), func(k int) bool { return slices.Contains(own, k) }) {
				y.right++
			}
		}
	}
	y.clusters++
	y.reach += float64(len(reached)) / float64(len(c.KeyPoints))
}

// meanRouge returns ROUGE-1 and ROUGE-2 in percent, at each cluster's length in words.
func meanRouge(t *testing.T, clusters []cluster, cut bool) (mean [2]rouge.Score) {
	t.Helper()
	irregular, err := rouge.LoadIrregular(realdata.Path(t, "rouge/wordnet"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range clusters {
		text := c.text()
		var lines []string
		for _, point := range Choose(text, words(text, c.Words)) {
			lines = append(lines, text.String(int(point.Sentence)))
		}
		options := rouge.Options{Irregular: irregular}
		if cut {
			options.CutWords = c.Words
		}
		scores := rouge.NewScorer(c.References, options).Score(strings.Join(lines, "\n"))
		for k, metric := range []rouge.Metric{rouge.R1, rouge.R2} {
			mean[k].Recall += 100 * scores[metric].Recall / float64(len(clusters))
			mean[k].F += 100 * scores[metric].F / float64(len(clusters))
		}
	}
	return mean
}

// The constants were chosen on the clusters named "train", and the others are held out.
func TestFivePicksOnOpinions(t *testing.T) {
	var all, heldOut tally
	for _, c := range loadSuite(t, "opinions") {
		all.add(c)
		if !strings.HasPrefix(c.ID, "train") {
			heldOut.add(c)
		}
	}
	for name, y := range map[string]tally{"all": all, "held out": heldOut} {
		reach, precision := 100*y.reach/y.clusters, 100*y.right/y.judged
		t.Logf("%s: %.1f%% of key points; of %.0f supporters, %.1f%% are right, or %.1f%% if a pick with no key point has none",
			name, reach, y.supporters, precision, 100*y.right/y.supporters)
		if reach < 60 || precision < 75 {
			t.Errorf("%s: reach is %.1f and precision %.1f, want 60 and 75", name, reach, precision)
		}
	}
}

// Points score worse than the general decoder where a summary is to be a gist, so they must not be used there.
func TestGistsAreLeftToTheGeneralDecoder(t *testing.T) {
	for _, suite := range []string{"reviews", "products"} {
		clusters := loadSuite(t, suite)
		for _, c := range clusters {
			text := c.text()
			if Suits(text, words(text, c.Words)) {
				t.Errorf("%s is given to points", c.ID)
			}
		}
		mean := meanRouge(t, clusters, suite == "reviews")
		t.Logf("%s by points: recall %.1f / %.1f, F1 %.1f / %.1f", suite, mean[0].Recall, mean[1].Recall, mean[0].F, mean[1].F)
	}
}
