package train

// A corpus has one size of cluster and one of summary, by which the networks
// would otherwise know it, and its queries are answered by all of its documents.
// People bring any size, and ask about a part. So each example is also shown in an
// altered form.

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"dppsum/internal/parallel"
)

// variantShare is the part of an example's weight that goes to its variant.
const variantShare = 0.35

func (t *trainer) withVariants(examples []*example, weights []float64, random *rand.Rand) ([]*example, []float64) {
	seed := random.Uint64()
	variants := make([]*example, len(examples))
	parallel.For(len(examples), func(i int) {
		variants[i] = t.variant(examples[i], examples, rand.New(rand.NewPCG(seed, uint64(i))))
	})
	var scaled []float64
	for _, share := range []float64{1 - variantShare, variantShare} {
		for _, weight := range weights {
			scaled = append(scaled, 2*share*weight)
		}
	}
	return slices.Concat(examples, variants), scaled
}

// variant may keep only some documents, and only the start of each reference.
// With a query it gains documents on other stories, and keeps the query's first sentence.
func (t *trainer) variant(e *example, others []*example, random *rand.Rand) *example {
	const chance = 0.6
	cluster := *e.Cluster
	if n := len(cluster.Documents); n > 3 && random.Float64() < chance {
		size := int(math.Round(2 * math.Pow(float64(n)/3, random.Float64())))
		from := random.IntN(n - size + 1)
		cluster.Documents = cluster.Documents[from : from+size]
	}
	scale := 1.0
	if random.Float64() < chance {
		scale = 0.25 + 0.5*random.Float64()
		cluster.References = slices.Clone(cluster.References)
		for i, reference := range cluster.References {
			words := strings.Fields(reference)
			cluster.References[i] = strings.Join(words[:int(math.Ceil(scale*float64(len(words))))], " ")
		}
	}
	if cluster.Query != "" {
		cluster.Query, _, _ = strings.Cut(cluster.Query, ". ")
		others = slices.DeleteFunc(slices.Clone(others), func(other *example) bool { return other.Corpus != e.Corpus || other.story == e.story })
		for range min(len(others), random.IntN(4)) {
			other := others[random.IntN(len(others))]
			cluster.Documents = slices.Concat(cluster.Documents, other.Documents[:1+random.IntN(len(other.Documents))])
		}
	}
	variant, err := t.newExample(&cluster)
	if err != nil {
		return e // what was kept has no words
	}
	variant.story = e.story
	variant.task.Words = max(1, scale*variant.task.Words)
	return variant
}
