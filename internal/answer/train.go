package answer

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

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
var (
	without     []string
	hiddenUnits = 40
	steps       = 800
	rate        = 0.01
	decay       = 0.013
)

// anchorQuestions is how many questions a starting model counts for.
const anchorQuestions = 2000

// The targets of a passage that has only one of the two, against 1 for evidence
// that holds an answer. An answer's words may also occur by chance.
var (
	evidenceOnly = 0.5
	answerOnly   = 0.2
)

// Train fits a model, which stays near start if that is not nil. The result does
// not depend on the number of cores. If no example's evidence or answer is among
// the passages that its question finds, Train returns start.
func Train(examples []Example, start *Model, seed uint64) *Model {
	labelled := make([][]network.Example, len(examples))
	parallel.For(len(examples), func(i int) { labelled[i] = examples[i].label(NewIndex(examples[i].Text)) })
	return fit(examples, labelled, start, seed)
}

func fit(examples []Example, labelled [][]network.Example, start *Model, seed uint64) *Model {
	sizes, questions := map[string]float64{}, 0.0
	for i, rows := range labelled {
		if len(rows) > 0 {
			sizes[examples[i].Corpus]++
			questions++
		}
	}
	if questions == 0 {
		return start
	}
	var all []network.Example
	var lists []network.List
	for i, rows := range labelled {
		if len(rows) > 0 {
			all = append(all, rows...)
			lists = append(lists, network.List{Examples: rows, Weight: 1 / math.Sqrt(sizes[examples[i].Corpus])})
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	schedule := network.Schedule{Steps: steps, Rate: rate, Decay: decay}
	var net *network.Net
	var common string
	if start.Check() == nil {
		net, common = &start.Net, start.Common
		schedule.Anchored = true
		schedule.Decay *= 1 + anchorQuestions/questions
	} else {
		net = network.New(featureNames(), without, hiddenUnits, all, random)
		common = findCommon(examples)
	}
	fitted, err := net.FitLists(featureNames(), lists, schedule, random)
	if err != nil {
		return start // only a network that Check refuses can fail
	}
	return &Model{Net: network.Net{Inputs: fitted.Inputs, Output: fitted.Output}, Common: common}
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
		if text = fold(text); text != "" {
			folded = append(folded, text)
		}
	}
	return folded
}
