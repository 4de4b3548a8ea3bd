package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/document"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// requirement is a word with the sentences that hold it, and the best ways to include one.
type requirement struct {
	holders []int32
	options []option
}

// option is a sentence, with or without those that it leans on.
type option struct {
	sentence int32
	alone    bool
}

// require pins sentences that hold all the required words, or says why none can.
func (c *Candidates) require() error {
	words := c.request.Require
	if len(words) == 0 {
		return nil
	}
	needs := make([]requirement, len(words))
	for k, word := range words {
		holders := c.holdersOf(word)
		if len(holders) == 0 {
			return &RequireError{Words: []string{word}, Absent: true}
		}
		shortest := slices.MinFunc(holders, func(a, b int32) int {
			return cmp.Compare(c.Text.Sentences[a].Size.Chars, c.Text.Sentences[b].Size.Chars)
		})
		needs[k] = requirement{holders, append(c.optionsAmong(holders), option{shortest, true})}
		if _, ok := c.satisfy(needs[k:k+1], nil); !ok {
			return c.requireInline(words, word, shortest)
		}
	}
	var start []option
	for _, sentence := range c.pinned {
		start = append(start, option{sentence, true})
	}
	pins, ok := c.satisfy(needs, start)
	if !ok && c.whole {
		// A required heading has no room beside all the prose.
		c.whole, c.pinned = false, nil
		pins, ok = c.satisfy(needs, nil)
	}
	if !ok {
		return &RequireError{Words: words, Budget: c.request.Budget}
	}
	c.pin(pins)
	return nil
}

// requireInline is the last way to hold one word: on one line with what governs its sentence.
func (c *Candidates) requireInline(words []string, word string, sentence int32) error {
	line := c.inline(sentence)
	if len(words) > 1 || line.Cost > c.Limit.Capacity {
		return &RequireError{Words: []string{word}, Budget: c.request.Budget, Shortest: textproc.Measure(line.Printed())}
	}
	c.Sentences, c.pinned, c.whole, c.overlong = []int32{sentence}, nil, false, true
	return nil
}

func (c *Candidates) pin(pins []option) {
	if c.overlong {
		c.Sentences, c.overlong = nil, false
	}
	if len(c.Sentences) == 0 {
		c.notes = slices.DeleteFunc(c.notes, func(note string) bool { return strings.HasPrefix(note, "nothing is new") })
	}
	c.pinned, c.alone = c.membersOf(pins), map[int32]bool{}
	for _, sentence := range c.pinned {
		c.alone[sentence] = !slices.ContainsFunc(c.leanedOn(sentence), func(other int32) bool { return slices.Contains(c.pinned, other) })
	}
	for _, pin := range pins {
		c.alone[pin.sentence] = c.alone[pin.sentence] || pin.alone
	}
	c.Sentences = slices.Concat(c.Sentences, c.pinned)
	slices.Sort(c.Sentences)
	c.Sentences = slices.Compact(c.Sentences)
}

func (c *Candidates) leanedOn(sentence int32) (others []int32) {
	for from, to := c.set.Span(sentence); from < to; from++ {
		if from != sentence {
			others = append(others, from)
		}
	}
	return others
}

// holdersOf finds the sentences with the word as it is written, in any case, or
// failing those, with another form of it.
func (c *Candidates) holdersOf(word string) []int32 {
	folded := strings.ToLower(foldSpace(document.FromText("", word).Text))
	var holders []int32
	for i := range c.Text.Sentences {
		if containsWord(strings.ToLower(passage.Line(c.Text, i)), folded) {
			holders = append(holders, int32(i))
		}
	}
	wanted := tokensOf(c.Text, word)
	if len(holders) > 0 || len(wanted) == 0 {
		return holders
	}
	sameTerm := func(a, b textproc.Token) bool { return a.Term() == b.Term() }
	for i := range c.Text.Sentences {
		for tokens := c.Text.TokensOf(i); len(tokens) >= len(wanted); tokens = tokens[1:] {
			if slices.EqualFunc(tokens[:len(wanted)], wanted, sameTerm) {
				holders = append(holders, int32(i))
				break
			}
		}
	}
	if len(holders) > 0 {
		c.notes = append(c.notes, fmt.Sprintf("%q is not in the input, so another form of it was required", word))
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

// optionsAmong returns the best holders with their spans, and then alone.
func (c *Candidates) optionsAmong(holders []int32) (options []option) {
	const most = 20
	type scored struct {
		sentence int32
		flaws    int
		score    float64
	}
	all := make([]scored, len(holders))
	for k, sentence := range holders {
		from, to := c.set.Span(sentence)
		all[k] = scored{sentence, int(c.set.Grades[sentence]) + int(c.Text.Sentences[sentence].Role), c.cluster().ScreenScore(sentence, c.words) / float64(to-from)}
		if _, isCandidate := slices.BinarySearch(c.Sentences, sentence); !isCandidate {
			all[k].flaws++
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Or(cmp.Compare(a.flaws, b.flaws), cmp.Compare(b.score, a.score)) })
	for _, alone := range []bool{false, true} {
		for _, holder := range all[:min(most, len(all))] {
			if alone || len(c.leanedOn(holder.sentence)) > 0 || holder.flaws == 0 {
				options = append(options, option{holder.sentence, alone})
			}
		}
	}
	return options
}

// membersOf returns, in source order, all that is printed for some options.
func (c *Candidates) membersOf(options []option) (members []int32) {
	for _, o := range options {
		members = append(members, o.sentence)
		for _, other := range c.needs(o.sentence) {
			if !o.alone || !slices.Contains(c.leanedOn(o.sentence), other) {
				members = append(members, other)
			}
		}
	}
	slices.Sort(members)
	return slices.Compact(members)
}

// satisfy searches depth first, best options first, for a bounded number of tries.
func (c *Candidates) satisfy(needs []requirement, start []option) ([]option, bool) {
	tries := 20_000
	costs := map[int32]int{}
	var search func(pins []option) ([]option, bool)
	search = func(pins []option) ([]option, bool) {
		members, cost := c.membersOf(pins), 0
		for _, sentence := range members {
			if costs[sentence] == 0 {
				costs[sentence] = c.passage(sentence, true).Cost
			}
			cost += costs[sentence]
		}
		if tries--; tries < 0 || cost > c.Limit.Capacity {
			return nil, false
		}
		unmet := slices.IndexFunc(needs, func(need requirement) bool {
			return !slices.ContainsFunc(members, func(member int32) bool {
				_, holds := slices.BinarySearch(need.holders, member)
				return holds
			})
		})
		if unmet < 0 {
			return pins, true
		}
		for _, o := range needs[unmet].options {
			if found, ok := search(append(slices.Clip(pins), o)); ok {
				return found, true
			}
		}
		return nil, false
	}
	return search(start)
}
