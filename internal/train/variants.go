package train

// A corpus has one size of cluster and one of summary, by which the networks
// would otherwise know it, and its queries are answered by all of its documents.
// People bring any size, and ask about a part. So examples are also shown in an
// altered form.

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/parallel"
)

const (
	// variantShare is the part of a corpus's weight that goes to its variants.
	variantShare = 0.3
	// mostVariants is enough for one corpus.
	mostVariants = 80
)

// variants returns altered copies of some examples, and takes their weight from the originals.
func (t *trainer) variants(examples []*example, random *rand.Rand) []*example {
	sizes, met := corpusSizes(examples), map[string]int{}
	var variants []*example
	var weights []float64
	for _, e := range examples {
		stride := 1 + sizes[e.Corpus]/mostVariants
		if met[e.Corpus]%stride == 0 {
			variants, weights = append(variants, e), append(weights, variantShare*float64(stride)*e.weight)
		}
		met[e.Corpus]++
		e.weight *= 1 - variantShare
	}
	seed := random.Uint64()
	parallel.For(len(variants), func(i int) {
		variant := *t.variant(variants[i], examples, rand.New(rand.NewPCG(seed, uint64(i))))
		variant.weight, variant.isVariant, variants[i] = weights[i], true, &variant
	})
	return variants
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
	if random.Float64() < chance && e.request.Budget.Unit != budget.Sentences {
		scale = 0.25 + 0.5*random.Float64()
		cluster.References = slices.Clone(cluster.References)
		for i, reference := range cluster.References {
			words := strings.Fields(reference)
			cluster.References[i] = strings.Join(words[:int(math.Ceil(scale*float64(len(words))))], " ")
		}
	}
	if cluster.Query != "" && len(e.Documents) > 1 {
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
	variant.request.Budget = scaled(e.request.Budget, scale)
	return variant
}
