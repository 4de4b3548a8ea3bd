package points

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"dppsum/internal/dpp"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

const (
	// A number is added to each count, since small counts are mostly luck of
	// wording. Up to fewVoices it is mostSmoothing, so that coverage decides. With more
	// voices a shared point has many backers, and it falls towards leastSmoothing.
	fewVoices, mostSmoothing, leastSmoothing = 200, 10, 2
	// Among very few voices a handful is no luck, so it is at most mostSmoothingShare of them.
	mostSmoothingShare = 0.1
	// coverageDecay is how fast a voice loses weight as its links to the picks add up.
	coverageDecay = 8
	// leastCoverage is that of a candidate that is near no voice.
	leastCoverage = 0.01
	// diversityWeight is that of log det S. It is high because few cosines are near 1.
	diversityWeight = 4
	// leastResidual keeps log det S finite, so that any budget can be filled.
	leastResidual = 1e-9
	// costWeight is under 1 so that a point is not put in its shortest words only.
	costWeight = 0.7
	// balanceStep is what a shared complaint gains for each pick of praise
	// beyond the picks of complaint. It makes up for about twice the backers.
	balanceStep = 1.2

	// detailWeight favours more words. Without it the shortest wording wins, which the most records hold.
	// It falls past fewVoices, since large counts need no such help.
	detailWeight = 0.3
	// The penalties of specificity.
	namesNothing  = 6.0 // "Love it" comes after any point that is shared
	namesOneThing = 0.5 // "Love the lid"
	needsContext  = 0.3 // "But it broke", or a question
	partOfRecord  = 0.6 // the rest of its record may say something else
	listsPoints   = 1.0 // "Small, cheap, good screen" is several points
	losesWords    = 1.0 // it breaks off, or most of its words are stop words, which no supporter is held to
)

// Choose returns the distinct points that fit the request, those with the most
// supporters first. It returns none if no usable sentence fits. Time is linear
// in the text, and the result is the same in every run.
func Choose(text *textproc.Text, r Request) []Point {
	s := newSpace(text)
	voices := voicesOf(text)
	c := newChooser(s, newGraph(s, voices, candidatesOf(text, voices, r)), r)
	for item := range r.Pinned {
		c.add(item)
	}
	for len(c.points) < MostPoints {
		item := c.best()
		if item < 0 {
			break
		}
		c.add(item)
	}
	picks := make([]int32, len(c.points))
	for i, point := range c.points {
		picks[i] = point.Sentence
	}
	for i, supporters := range support(s, picks, c.ofPicks) {
		c.points[i].Supporters = supporters
	}
	slices.SortStableFunc(c.points, func(a, b Point) int { return cmp.Compare(len(b.Supporters), len(a.Supporters)) })
	return c.points
}

// chooser is the state of the greedy search. Items are the graph's candidates.
type chooser struct {
	*profiles
	ofPicks     []profile
	selection   *dpp.Selection // nil for S = I
	costs       []int
	terms       []Terms        // by item; they may be out of date, and so too high
	open        []bool         // by item: no pick repeats it or speaks for it
	uncovered   []float32      // by voice: what is left of its weight
	counted     map[int32]bool // the records that back a pick
	smoothing   float64        // what is added to each count
	leastShared int            // how many backers make a complaint a shared one
	left        int            // of the capacity
	praise      int            // picks of praise, less those of complaint
	points      []Point
}

func newChooser(s *space, g *graph, r Request) *chooser {
	items := len(g.candidates)
	c := &chooser{
		profiles: newProfiles(g, len(s.weights)), costs: make([]int, items), terms: make([]Terms, items), open: make([]bool, items),
		uncovered: slices.Clone(g.weights), counted: map[int32]bool{}, left: r.Capacity,
	}
	voices := float64(len(g.weights))
	c.smoothing = max(leastSmoothing, min(mostSmoothing, mostSmoothingShare*voices))
	c.leastShared = 1
	if voices > fewVoices {
		c.smoothing, c.leastShared = max(leastSmoothing, mostSmoothing*fewVoices/voices), 2
	}
	if !r.Independent {
		c.selection = dpp.NewSelection(similarity{c.profiles})
	}
	detail := detailWeight * min(1, fewVoices/max(1, voices))
	for item := range g.candidates {
		t := &g.candidates[item]
		c.costs[item], c.open[item] = r.Cost(t.sentence), true
		c.terms[item].Specificity = specificity(s, t) + detail*math.Log(1+float64(len(t.vector)))
		c.terms[item].Brevity = -costWeight * math.Log(float64(max(1, c.costs[item])))
		c.update(item)
	}
	return c
}

// specificity is highest for a whole record that names several things.
func specificity(s *space, t *target) float64 {
	named := float64(t.kinds.named()) - float64(t.kinds[subject])/2 // the common subject counts half
	penalty := 0.0
	switch {
	case named < 1, len(t.vector) <= verdictWords && hasLink(s.text, t.sentence): // the point is behind the link
		penalty = namesNothing
	case named < 2:
		penalty = namesOneThing
	}
	traits := s.text.Sentences[t.sentence].Traits
	if traits.Has(textproc.Leans | textproc.OpenQuote | textproc.Question | textproc.Fragment) {
		penalty += needsContext
	}
	if !traits.Has(textproc.WholeRecord) {
		penalty += partOfRecord
	}
	const mostTokensPerWord = 4
	line := s.text.String(int(t.sentence))
	if strings.HasSuffix(line, "…") || len(s.text.TokensOf(int(t.sentence))) > mostTokensPerWord*len(t.vector) {
		penalty += losesWords
	}
	if t.isList() {
		penalty += listsPoints
	}
	return -penalty
}

func hasLink(text *textproc.Text, sentence int32) bool {
	return slices.ContainsFunc(text.TokensOf(int(sentence)), func(token textproc.Token) bool {
		return text.Vocabulary.Terms[token.Term()].Class.Has(textproc.Link)
	})
}

// update brings the terms that fall with each pick up to date.
func (c *chooser) update(item int) {
	coverage, backers := float32(0), 0.0
	for _, link := range c.links[item] {
		coverage += c.uncovered[link.index] * link.value
	}
	for _, voice := range c.backers[item] {
		if !c.counted[c.units[voice]] {
			backers++
		}
	}
	c.terms[item].Support = math.Log(1 + backers/c.smoothing)
	c.terms[item].Coverage = math.Log(float64(coverage) + leastCoverage)
	if c.selection != nil {
		c.terms[item].Diversity = diversityWeight * math.Log(max(leastResidual, c.selection.Gain(item)))
	}
}

// best returns the open item with the highest score that fits, or -1. An update
// only lowers a score, so most items need none.
func (c *chooser) best() int {
	var items []int
	for item, open := range c.open {
		if !open || c.costs[item] > c.left {
			continue
		}
		items = append(items, item)
		if c.candidates[item].complains() && len(c.backers[item]) >= c.leastShared {
			c.terms[item].Balance = balanceStep * float64(max(0, c.praise))
		}
	}
	scores := make([]float64, len(c.terms))
	for _, item := range items {
		scores[item] = c.terms[item].Sum()
	}
	slices.SortFunc(items, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	best := -1
	for _, item := range items {
		if best >= 0 && c.terms[item].Sum() <= c.terms[best].Sum() {
			break
		}
		c.update(item)
		if best < 0 || c.terms[item].Sum() > c.terms[best].Sum() {
			best = item
		}
	}
	return best
}

func (c *chooser) add(item int) {
	pick := &c.candidates[item]
	c.update(item)
	c.points = append(c.points, Point{Sentence: pick.sentence, Terms: c.terms[item]})
	c.ofPicks = append(c.ofPicks, c.of(item))
	c.left -= c.costs[item]
	if c.selection != nil {
		c.selection.Add(item)
	}
	if pick.tone == passage.Praise {
		c.praise++
	} else if pick.complains() {
		c.praise--
	}
	for _, link := range c.links[item] {
		c.uncovered[link.index] *= float32(math.Exp(-coverageDecay * float64(link.value)))
	}
	spokenFor := map[int32]bool{pick.sentence: true}
	for _, voice := range c.backers[item] {
		c.counted[c.units[voice]] = true
		spokenFor[c.sentences[voice]] = true
	}
	for other, open := range c.open {
		t := &c.candidates[other]
		c.open[other] = open && !spokenFor[t.sentence] && passage.Compare(t.statement, pick.statement) != passage.Repeats
	}
}
