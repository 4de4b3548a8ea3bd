package answer

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"dppsum/internal/network"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
)

// Example is a question about a text, with the passages that answer it, the
// answers themselves, or both.
type Example struct {
	Text              *textproc.Text
	Query             string
	Evidence, Answers []string
	Corpus            string // corpora get a weight by the square root of their size
}

// The network's size and schedule, chosen by cross-validation. More decay does
// better on kinds of text that training lacks, and less on those that it has.
const (
	hiddenUnits = 40
	steps       = 800
	rate        = 0.01
	decay       = 0.013
)

// mostExamples bounds the memory of training. The steps would not draw many more.
const mostExamples = 10_000

// anchorQuestions is how many questions a starting model counts for.
const anchorQuestions = 2000

// The targets of a passage that has only one of the two, against 1 for evidence
// that holds an answer. An answer's words may also occur by chance.
const (
	evidenceOnly = 0.5
	answerOnly   = 0.2
)

// Train fits a model, which stays near start if that is not nil. The result does
// not depend on the number of cores. If no example's evidence or answer is among
// the passages that its question finds, Train returns start.
func Train(examples []Example, start *Model, seed uint64) *Model {
	random := rand.New(rand.NewPCG(seed, 0))
	if len(examples) > mostExamples {
		examples = slices.Clone(examples)
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		examples = examples[:mostExamples]
	}
	lists := labelAll(examples)
	if len(lists) == 0 {
		return start
	}
	schedule := network.Schedule{Steps: steps, Rate: rate, Decay: decay}
	var m Model
	if start.Check() == nil {
		m = *start
		schedule.Anchored = true
		schedule.Decay *= 1 + anchorQuestions/float64(len(lists))
	} else {
		var all []network.Example
		for _, list := range lists {
			all = append(all, list.Examples...)
		}
		m = Model{Net: *network.New(featureNames(), nil, hiddenUnits, all, random), Common: findCommon(examples)}
	}
	fitted, err := m.Net.FitLists(featureNames(), lists, schedule, random)
	if err != nil {
		return start // only a network that Check refuses can fail
	}
	m.Net = network.Net{Inputs: fitted.Inputs, Output: fitted.Output}
	return &m
}

// labelAll returns a list for each example that can be learned from.
func labelAll(examples []Example) []network.List {
	indexes := map[*textproc.Text]func() *Index{}
	sizes := map[string]float64{}
	for _, e := range examples {
		indexes[e.Text] = sync.OnceValue(func() *Index { return NewIndex(e.Text) })
		sizes[e.Corpus]++
	}
	lists := make([]network.List, len(examples))
	parallel.For(len(examples), func(i int) {
		e := examples[i]
		lists[i] = network.List{Examples: e.label(indexes[e.Text]()), Weight: 1 / math.Sqrt(sizes[e.Corpus])}
	})
	return slices.DeleteFunc(lists, func(list network.List) bool { return list.Examples == nil })
}

// label returns the example's candidates with their targets, or nothing if none is evidence.
func (e Example) label(x *Index) []network.Example {
	s := x.newSearch(e.Query, leastCandidates)
	defer s.close()
	if len(s.candidates) == 0 {
		return nil
	}
	evidence, answers := foldAll(e.Evidence), foldAll(e.Answers)
	targets, total := make([]float64, len(s.candidates)), 0.0
	for i, c := range s.candidates {
		targets[i] = target(fold(s.sourceOf(c.id)), evidence, answers)
		total += targets[i]
	}
	if total == 0 {
		return nil
	}
	rows := s.features()
	labelled := make([]network.Example, len(rows))
	for i := range rows {
		targets[i] /= total
		labelled[i] = network.Example{Row: rows[i][:], Target: targets[i : i+1]}
	}
	return labelled
}

// target says how far a passage is evidence. All texts are folded.
func target(passage string, evidence, answers []string) float64 {
	isEvidence := slices.ContainsFunc(evidence, func(e string) bool { return overlaps(passage, e) })
	hasAnswer := slices.ContainsFunc(answers, func(a string) bool { return overlaps(passage, a) })
	switch {
	case isEvidence && (hasAnswer || len(answers) == 0), hasAnswer && len(evidence) == 0:
		return 1
	case isEvidence:
		return evidenceOnly
	case hasAnswer:
		return answerOnly
	}
	return 0
}

// overlaps reports whether a passage holds a quoted text, or is a real part of
// it. The two need not be cut into sentences alike.
func overlaps(passage, quoted string) bool {
	const leastShared = 30 // bytes, about five words
	if strings.Contains(passage, quoted) {
		return true
	}
	if len(passage) < leastShared || len(quoted) < leastShared {
		return false
	}
	return strings.Contains(quoted, passage) ||
		strings.Contains(passage, quoted[:leastShared]) && strings.Contains(quoted, passage[len(passage)-leastShared:]) ||
		strings.Contains(quoted, passage[:leastShared]) && strings.Contains(passage, quoted[len(quoted)-leastShared:])
}

// fold drops the differences of case and white space.
func fold(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

func foldAll(texts []string) []string {
	var folded []string
	for _, text := range texts {
		text = fold(text)
		if text != "" {
			folded = append(folded, text)
		}
	}
	return folded
}
