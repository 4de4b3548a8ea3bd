package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/document"
	"dppsum/internal/features"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

// requirement is a word with the sentences that hold it, and the best ways to include one.
type requirement struct {
	holders []int32
	options []span
}

// require pins sentences that hold all the words, or says why none can.
func (t *Task) require(words []string, m *model.Model) error {
	if len(words) == 0 {
		return nil
	}
	if t.spans == nil {
		t.spans = make([]span, len(t.Text.Sentences))
	}
	cluster := features.NewCluster(t.Input, m.Features().Background())
	needs := make([]requirement, len(words))
	for k, word := range words {
		holders := t.holdersOf(word)
		if len(holders) == 0 {
			return fmt.Errorf("the required word %q is not in the input", word)
		}
		shortest := slices.MinFunc(holders, func(a, b int32) int { return cmp.Compare(t.Cost(a), t.Cost(b)) })
		if t.Cost(shortest) > t.Limit.Capacity {
			return fmt.Errorf("no sentence with the required word %q fits in %v; the shortest has %d characters in %d words",
				word, t.budget, t.Text.Sentences[shortest].Size.Chars, t.Text.Sentences[shortest].Size.Words)
		}
		needs[k] = requirement{holders, append(t.optionsAmong(holders, cluster, m), span{shortest, shortest + 1})}
	}
	steps := 100_000
	pins, ok := t.satisfy(needs, t.pinned, &steps)
	if !ok && t.whole {
		// A required heading has no room beside all the prose.
		t.whole = false
		pins, ok = t.satisfy(needs, nil, &steps)
	}
	if !ok {
		return fmt.Errorf("found no sentences that hold all the required words (%s) and fit in %v together", strings.Join(words, ", "), t.budget)
	}
	if t.overlong {
		t.candidates, t.overlong = nil, false
		clear(t.spans)
	}
	slices.Sort(pins)
	for _, sentence := range pins {
		if t.spans[sentence].to == 0 {
			t.addAlone(sentence)
		}
	}
	slices.Sort(t.candidates)
	t.pinned = pins
	return nil
}

// holdersOf finds the sentences with the word as it is written, in any case, or
// failing those, with another form of it.
func (t *Task) holdersOf(word string) []int32 {
	folded := strings.ToLower(strings.Join(strings.Fields(document.FromText("", word).Text), " "))
	var holders []int32
	for i := range t.Text.Sentences {
		if containsWord(strings.ToLower(t.Text.String(i)), folded) {
			holders = append(holders, int32(i))
		}
	}
	wanted := t.tokensOf(word)
	if len(holders) > 0 || len(wanted) == 0 {
		return holders
	}
	sameTerm := func(a, b textproc.Token) bool { return a.Term() == b.Term() }
	for i := range t.Text.Sentences {
		for tokens := t.Text.TokensOf(i); len(tokens) >= len(wanted); tokens = tokens[1:] {
			if slices.EqualFunc(tokens[:len(wanted)], wanted, sameTerm) {
				holders = append(holders, int32(i))
				break
			}
		}
	}
	if len(holders) > 0 {
		t.notes = append(t.notes, fmt.Sprintf("%q is not in the input, so another form of it was required", word))
	}
	return holders
}

func containsWord(sentence, word string) bool {
	joins := func(a, b rune) bool {
		inWord := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }
		return inWord(a) && inWord(b) && textproc.Measure(string(a)+string(b)).Words == 1
	}
	first, size := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(word)
	for from := 0; word != ""; {
		at := strings.Index(sentence[from:], word)
		if at < 0 {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(sentence[:from+at])
		after, _ := utf8.DecodeRuneInString(sentence[from+at+len(word):])
		if !joins(before, first) && !joins(last, after) {
			return true
		}
		from += at + size
	}
	return false
}

// optionsAmong ranks the holders: candidates by quality, with their spans, and
// then any others, running text first.
func (t *Task) optionsAmong(holders []int32, cluster *features.Cluster, m *model.Model) []span {
	const others = 20
	choices := t.Choices()
	choices.Sentences, choices.Keep = nil, nil
	choices.Span = func(sentence int32) (int32, int32) { return sentence, sentence + 1 }
	var rest []int32
	for _, sentence := range holders {
		if t.spans[sentence].to > 0 && !t.overlong {
			choices.Sentences = append(choices.Sentences, sentence)
		} else if t.Cost(sentence) <= t.Limit.Capacity {
			rest = append(rest, sentence)
		}
	}
	var options []span
	if len(choices.Sentences) > 0 {
		ground, merit := m.Features().Describe(cluster, choices), map[span]float64{}
		for item, sentence := range ground.Sentences {
			members := t.spans[sentence]
			options, merit[members] = append(options, members), quality(m, ground.Features.RawRowView(item))/float64(members.to-members.from)
		}
		slices.SortStableFunc(options, func(a, b span) int { return cmp.Compare(merit[b], merit[a]) })
	}
	slices.SortStableFunc(rest, func(a, b int32) int { return cmp.Compare(t.Text.Sentences[a].Role, t.Text.Sentences[b].Role) })
	for _, sentence := range rest[:min(others, len(rest))] {
		options = append(options, span{sentence, sentence + 1})
	}
	return options
}

// satisfy searches depth first, best options first, for at most steps tries.
func (t *Task) satisfy(needs []requirement, pins []int32, steps *int) ([]int32, bool) {
	cost := 0
	for _, sentence := range pins {
		cost += t.Cost(sentence)
	}
	if *steps--; *steps < 0 || cost > t.Limit.Capacity {
		return nil, false
	}
	unmet := slices.IndexFunc(needs, func(need requirement) bool {
		return !slices.ContainsFunc(pins, func(pin int32) bool {
			_, holds := slices.BinarySearch(need.holders, pin)
			return holds
		})
	})
	if unmet < 0 {
		return pins, true
	}
	for _, option := range needs[unmet].options {
		more := slices.Clone(pins)
		for sentence := option.from; sentence < option.to; sentence++ {
			if !slices.Contains(pins, sentence) {
				more = append(more, sentence)
			}
		}
		if found, ok := t.satisfy(needs, more, steps); ok {
			return found, true
		}
	}
	return nil, false
}
