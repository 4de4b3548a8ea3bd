package textproc

import (
	"slices"

	"dppsum/internal/memory"
)

// arena gives each shard a part of one array, so that joining their results
// needs no second copy.
type arena[T any] struct {
	whole []T
	room  []int
	parts [][]T // a part that outgrows its room moves out of the array
}

func newArena[T any](room []int) arena[T] {
	total := 0
	for _, n := range room {
		total += n
	}
	a := arena[T]{whole: memory.Make[T](total), room: room}
	rest := a.whole
	for _, n := range room {
		a.parts, rest = append(a.parts, rest[:0:n]), rest[n:]
	}
	return a
}

// join returns the parts back to back.
func (a arena[T]) join() []T {
	if len(a.parts) == 1 {
		return a.parts[0]
	}
	for i, part := range a.parts {
		if len(part) > a.room[i] {
			return slices.Concat(a.parts...)
		}
	}
	joined := a.whole[:len(a.parts[0])]
	for _, part := range a.parts[1:] {
		joined = append(joined, part...)
	}
	return joined
}

// roomFor guesses, a little too high, how many tokens and sentences each run has.
func (src *source) roomFor(runs [][]span) (tokens, sentences []int) {
	const bytesPerSentence, bytesPerLaterSentence, spare = 90, 400, 16 // a later sentence is not the first of its block
	bytesPerToken := 5
	if src.lexicon.usesGrams {
		bytesPerToken = 3
	}
	for _, run := range runs {
		size, blocks := 0, 0
		for _, s := range run {
			size, blocks = size+int(s.end-s.start), blocks+int(s.blocks)
		}
		tokens = append(tokens, size/bytesPerToken+spare)
		sentences = append(sentences, max(size/bytesPerSentence, blocks+size/bytesPerLaterSentence)+spare)
	}
	return tokens, sentences
}
