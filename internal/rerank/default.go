package rerank

import (
	"math"
	"slices"
)

// The default kernel moves near copies apart and otherwise trusts the scores.
// docs/rerank.md says on what data its constants were chosen.
const (
	// alphaPower makes α rise quickly with diversity, so that at the default an
	// exact copy of a pick loses more than the whole range of merit.
	alphaPower = 5
	// vectorReach is 2σ² over the feed's wide distance. Good items have close
	// vectors, and a wider kernel pushes them out for poor ones.
	vectorReach = 0.18
	// The weights on the merit. Two texts on one event share few of their words, and
	// the tags' similarity is raised to a high power, so both need a light weight.
	vectorWeight = 1
	tagsWeight   = 0.12
	textWeight   = 0.15
	// longFeed is the length from which texts get their whole weight. In a shorter
	// feed the whole range of merit is only a few ranks, and should cost less.
	longFeed = 100
)

func defaultKernel(f *Feed, diversity float64) kernel {
	alpha := 1 - math.Pow(1-diversity, alphaPower)
	// Breadth is 0 up to the default diversity, where only near copies repel, and
	// then rises, slowly at first, to 1, where any likeness counts.
	excess := max(0, (diversity-DefaultDiversity)/(1-DefaultDiversity))
	breadth := excess * excess
	if f.field == Vector {
		narrow := math.Sqrt(vectorReach * f.wideDistance() / 2)
		g := Gaussian{Alpha: alpha, Sigma: math.Pow(narrow, 1-breadth), ScoreWeight: vectorWeight}
		return g.kernel(f)
	}
	weight := textWeight * math.Sqrt(min(1, float64(len(f.unseen))/longFeed))
	if f.field == Tags {
		weight = tagsWeight
	}
	// Items with no term in common do not repel. A pick then leaves most gains as
	// they were, and greedy MAP need not look at those items again.
	return kernel{f.weightedMerits(weight), func(i, j int) float64 {
		s := f.content.similarity(i, j)
		nearness := s * s * s
		if f.field == Tags { // different items often share half of their few tags
			nearness *= s * s
		}
		return alpha * ((1-breadth)*nearness + breadth*s)
	}}
}

const (
	// distanceSample is how many items, spread over the feed, measure its distances.
	distanceSample = 32
	// wideShare is high, so that a feed that is mostly copies still shows how far apart different items are.
	wideShare = 0.9
	// leastWideDistance keeps the items of a feed of nothing but copies close to each other.
	leastWideDistance = 0.1
)

// wideDistance is the distance that most pairs of items are within. It sets the
// scale: some embeddings give unrelated items a cosine of 0, and others 0.8.
func (f *Feed) wideDistance() float64 {
	count := min(f.Len(), distanceSample)
	distances := []float64{0}
	for a := range count {
		for b := range a {
			distances = append(distances, 1-f.content.similarity(a*f.Len()/count, b*f.Len()/count))
		}
	}
	slices.Sort(distances)
	return max(leastWideDistance, distances[int(wideShare*float64(len(distances)))])
}
