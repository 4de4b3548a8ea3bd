package infer

// Ratings say which sentences a reader wants, and which would puzzle without the one before.

import (
	"cmp"
	"math"
	"slices"

	"dppsum/internal/features"
	"dppsum/internal/passage"
)

// Genre says whose ratings serve the text.
func (x *Index) Genre() features.Genre {
	switch x.kind() {
	case paper:
		return features.Report
	case manual:
		return features.Manual
	case contract:
		return features.Contract
	case speech:
		return features.Speech
	case thread:
		return features.Thread
	case changelog:
		return features.Changelog
	}
	return features.Unrated
}

// ratingWeight is the share of its worth that a sentence gains for a rating that is higher by 1.
func (c *Candidates) ratingWeight() float64 {
	if c.question != nil || c.Genre() == features.Unrated {
		return 0
	}
	// The sentence model has learned from many papers and short plain texts, and ratings add less there.
	const usual, ofPaper, shortText = 3, 1.2, 2000 // words
	weight := usual * c.model.Search.Ratings
	if c.kind() == paper {
		weight = ofPaper * c.model.Search.Ratings
	}
	if c.kind()&(speech|exposition) != 0 && c.Text.Documents[0].Plain {
		weight *= math.Pow(min(1, float64(len(c.Text.Tokens))/shortText), 2)
	}
	return weight
}

// relianceWeight is what a sentence that surely needs the one before loses without it, as a share of ratingWeight.
const relianceWeight = 0.4

// withRatings asks for the choices to be rated, if ratings count.
func (c *Candidates) withRatings(choices features.Choices) features.Choices {
	weight := c.ratingWeight()
	if weight == 0 || c.model.Rater() == nil {
		return choices
	}
	choices.Genre, choices.Rater = c.Genre(), c.model.Rater()
	choices.ShareOf = func(rating features.Rating) float64 {
		const alone = 0.3 // how often a sentence is picked without the one before
		return weight * (rating.Worth - features.DetailWorth - alone*relianceWeight*rating.Reliance)
	}
	return choices
}

func (p *problem) addRatings() {
	const leastWords = 8 // are added to a sentence's length, since a short one has least to stand on
	c := p.candidates
	weight := c.ratingWeight() * p.balance.Coverage
	if p.grounds[0].Ratings == nil {
		return
	}
	level := p.ratingLevel()
	stems := make([]float64, len(p.items)) // a stem is rated as its best item is
	for k := range p.items {
		it := &p.items[k]
		if !it.candidate {
			continue
		}
		rating := p.ratingOf(k)
		it.add("rating", weight*(rating.Worth-level)*p.words(it))
		for _, other := range it.needs {
			if p.items[other].Sentence == c.Text.Sentences[it.Sentence].Stem {
				stems[other] = max(stems[other], rating.Worth-level)
			}
		}
		from, _ := c.set.Span(it.Sentence)
		if from < it.Sentence || c.Text.Sentences[it.Sentence].Position == 0 {
			continue
		}
		owed := debt{price: weight * relianceWeight * rating.Reliance * (p.words(it) + leastWords)}
		if k > 0 && p.items[k-1].Sentence == it.Sentence-1 {
			owed.payers = []int{k - 1}
		}
		it.debts = append(it.debts, owed)
	}
	for k, gain := range stems {
		if !p.items[k].candidate {
			p.items[k].worth += weight * gain * p.words(&p.items[k])
		}
	}
}

// ratingOf lets no rating lift what a rule holds back.
func (p *problem) ratingOf(k int) features.Rating {
	it := &p.items[k]
	rating := p.grounds[it.ground].Ratings[it.row]
	if it.rejected || p.candidates.grade(it.Sentence) != passage.Fit {
		rating.Worth = min(rating.Worth, features.DetailWorth)
	}
	return rating
}

// ratingLevel is the rating that neither adds nor takes. It lies a little under that of the last of the
// best rated that fill the budget, so a short summary is not padded, and a long one can still be filled.
func (p *problem) ratingLevel() float64 {
	const margin, highest = 0.05, 0.5
	type rated struct{ worth, cost float64 }
	var order []rated
	for k := range p.items {
		if p.items[k].candidate {
			order = append(order, rated{p.ratingOf(k).Worth, p.items[k].cost})
		}
	}
	slices.SortFunc(order, func(a, b rated) int { return cmp.Compare(b.worth, a.worth) })
	level, spare := 0.0, p.capacity
	for k := 0; k < len(order) && spare > 0; k++ {
		level, spare = order[k].worth, spare-order[k].cost
	}
	return min(level-margin, highest)
}
