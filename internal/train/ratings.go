package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"dppsum/internal/document"
	"dppsum/internal/features"
	"dppsum/internal/infer"
	"dppsum/internal/lexicon"
	"dppsum/internal/model"
	"dppsum/internal/network"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
)

// Labelled is a text with a reader's ratings of some of its sentences.
type Labelled struct {
	Documents []*document.Document
	// RatingOf finds a sentence by its text.
	RatingOf func(sentence string) (rating features.Rating, found bool)
}

// ratedText is a Labelled, analysed.
type ratedText struct {
	*example
	genre     features.Genre
	sentences *features.Sentences
	rows      []int // of the sentences that have labels
	labels    []features.Rating
}

// Rater learns to rate sentences as the labels do. As for the sentence model, the
// cues learn what a network without them gets wrong, and a second network has them as features.
func Rater(labelled []Labelled) (*features.Rater, error) {
	texts, err := parallel.Map(labelled, analyseLabelled)
	if err != nil {
		return nil, err
	}
	texts = slices.DeleteFunc(texts, func(t *ratedText) bool { return t.genre == features.Unrated })
	for story, t := range texts {
		t.story = story
	}
	var raters byPart[features.Rater]
	for part := range raters {
		raters[part].Worth = make([]*lexicon.Lexicon, features.Genres)
	}
	plain, err := fitRatings(texts, raters)
	if err != nil {
		return nil, err
	}
	learnRatingCues(texts, plain, &raters)
	whole := &raters[lexiconParts]
	whole.Net, err = fitRatings(texts, raters)
	return whole, err
}

func analyseLabelled(l Labelled) (*ratedText, error) {
	text := textproc.Analyze(l.Documents, textproc.Options{})
	index, err := infer.NewIndex(text, &model.Model{Search: model.Search{Ratings: 1}})
	if err != nil {
		return nil, err
	}
	c, err := index.Candidates(infer.Request{})
	if err != nil {
		return nil, err
	}
	t := &ratedText{example: &example{cluster: features.NewCluster(text, index.Passages().Muted, nil).With(nil)}, genre: index.Genre()}
	choices, labels := c.Choices(), map[int32]features.Rating{}
	for _, sentence := range choices.Sentences {
		rating, found := l.RatingOf(text.String(int(sentence)))
		if found {
			labels[sentence], choices.Keep = rating, append(choices.Keep, sentence)
		}
	}
	t.sentences = features.NewSentences(c.Input(t.cluster), choices)
	for k := range t.sentences.Len() {
		rating, found := labels[t.sentences.Sentence(k)]
		if found {
			t.rows, t.labels = append(t.rows, k), append(t.labels, rating)
		}
	}
	return t, nil
}

func (t *ratedText) examples(r *features.Rater, weight float64) (examples []network.Example) {
	fill := t.sentences.RatingRows(r, t.genre)
	for n, k := range t.rows {
		row := make([]float64, len(features.RatingNames()))
		fill(k, row)
		examples = append(examples, network.Example{Row: row, Target: []float64{t.labels[n].Worth, t.labels[n].Reliance}, Weight: weight})
	}
	return examples
}

// fitRatings describes each text by cues that were learned without it, and also by none, as other languages must be.
func fitRatings(texts []*ratedText, raters byPart[features.Rater]) (*network.Net, error) {
	const hidden, withoutCues = 16, 0.2
	var examples []network.Example
	none := &features.Rater{Worth: make([]*lexicon.Lexicon, features.Genres)}
	for _, t := range texts {
		examples = append(examples, t.examples(&raters[partOf(t.example)], 1)...)
		examples = append(examples, t.examples(none, withoutCues)...)
	}
	names, random := features.RatingNames(), rand.New(rand.NewPCG(1, 1))
	// These two come from the model's own lexicon, which differs from model to model.
	net := network.New(names, []string{"commonness", "summary_lift"}, hidden, examples, random)
	return net.Fit(names, examples, network.Schedule{Steps: 6000, Rate: 0.01, Decay: 0.001}, random)
}

func learnRatingCues(texts []*ratedText, plain *network.Net, raters *byPart[features.Rater]) {
	// The residuals are scaled to suit the penalties of the regression.
	const worthScale, relianceScale = 5, 3
	examples := make([]*example, len(texts))
	worthRows, relianceRows := make([][]cueRow, len(texts)), make([][]cueRow, len(texts))
	var genres []features.Genre // by row
	for at, t := range texts {
		examples[at] = t.example
		for n, e := range t.examples(&raters[0], 1) {
			guess := plain.Predict(1, len(e.Row), func(_ int, row []float64) { copy(row, e.Row) })
			sentence := t.sentences.Sentence(t.rows[n])
			worthRows[at] = append(worthRows[at], cueRow{t.cluster.Cues(nil, sentence), float32(worthScale * (e.Target[0] - guess[0])), 1})
			relianceRows[at] = append(relianceRows[at], cueRow{t.cluster.RelianceCues(nil, sentence), float32(relianceScale * (e.Target[1] - guess[1])), 1})
			genres = append(genres, t.genre)
		}
	}
	worthColumns, worth := newRidge(examples, worthRows)
	relianceColumns, reliance := newRidge(examples, relianceRows)
	parallel.For(len(raters), func(skipped int) {
		raters[skipped].Reliance = lexiconOf(relianceColumns, reliance.solve(relianceColumns, make([]float32, len(relianceColumns)), skipped))
		// Each genre's cues start from those of all genres.
		shared := worth.solve(worthColumns, make([]float32, len(worthColumns)), skipped)
		raters[skipped].Worth[features.Unrated] = lexiconOf(worthColumns, shared)
		for genre := features.Unrated + 1; genre < features.Genres; genre++ {
			own := worth
			own.weights = slices.Clone(worth.weights)
			for row := range own.weights {
				if genres[row] != genre {
					own.weights[row] = 0
				}
			}
			weights := own.solve(worthColumns, shared, skipped)
			for k := range weights {
				weights[k] -= shared[k]
			}
			raters[skipped].Worth[genre] = lexiconOf(worthColumns, weights)
		}
	})
}

func lexiconOf(columns []*cueColumn, weights []float32) *lexicon.Lexicon {
	const least = 0.025 // smaller weights would double the lists, and change nothing
	lists := map[string]lexicon.Weights{}
	for k, column := range columns {
		name, weight := column.kind.String(), math.Round(100*float64(weights[k]))/100
		if lists[name] == nil {
			lists[name] = lexicon.Weights{}
		}
		if math.Abs(weight) > least {
			lists[name][column.phrase] = weight
		}
	}
	return lexicon.New("en", lists)
}
