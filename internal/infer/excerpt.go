package infer

import (
	"slices"

	"dppsum/internal/features"
	"dppsum/internal/hashtable"
	"dppsum/internal/textproc"
)

// part is some of the candidates, which are judged apart from the rest of the text.
type part struct {
	candidates []int32
	share      float64 // of the summary
}

// describe returns the ground set of a part, at a cost that does not grow with the whole text.
func (c *Candidates) describe(p part) features.Ground {
	sentences := slices.Clone(p.candidates)
	for _, sentence := range p.candidates {
		sentences = append(sentences, c.needs(sentence)...)
	}
	e := newExcerpt(c.Text, sentences)
	muted := make([]bool, len(e.original))
	for i, sentence := range e.original {
		muted[i] = c.set.Muted[sentence]
	}
	choices := features.Choices{Sentences: e.places(p.candidates), Picks: p.share * c.picks, Needs: func(sentence int32) []int32 {
		return e.places(c.needs(e.original[sentence]))
	}}
	choices.Favour = func(sentence int32) float64 { return c.favourOf(e.original[sentence]) }
	choices.Keep = e.places(c.pinnedAmong(p.candidates))
	recipe := c.model.Features()
	ground := recipe.Describe(c.input(recipe.Cluster(e.Text, muted), max(1, p.share*c.words), e.place), c.withRatings(choices))
	ground.Sentences = e.originals(ground.Sentences)
	return ground
}

func (c *Candidates) pinnedAmong(candidates []int32) (pinned []int32) {
	for _, sentence := range candidates {
		if _, found := slices.BinarySearch(c.pinned, sentence); found {
			pinned = append(pinned, sentence)
		}
	}
	return pinned
}

// excerpt is some sentences of a text and their headings, as a text with a vocabulary of its own.
type excerpt struct {
	*textproc.Text
	original []int32 // by sentence: its index in the whole text
}

func newExcerpt(whole *textproc.Text, sentences []int32) excerpt {
	sentences = slices.Clone(sentences)
	last := int32(textproc.None)
	for k := 0; k < len(sentences); k++ {
		if heading := whole.Sentences[sentences[k]].Section; heading != textproc.None && heading != last {
			sentences, last = append(sentences, heading), heading
		}
	}
	slices.Sort(sentences)
	text := *whole
	e := excerpt{&text, slices.Compact(sentences)}
	size := 0
	for _, sentence := range e.original {
		size += len(whole.TokensOf(int(sentence)))
	}
	text.Sentences, text.Tokens = make([]textproc.Sentence, len(e.original)), make([]textproc.Token, 0, size)
	text.Vocabulary, text.Units = new(textproc.Vocabulary), 0
	ids := hashtable.New(min(size, len(whole.Vocabulary.Terms)))
	for i, sentence := range e.original {
		s := whole.Sentences[sentence]
		s.FirstToken = int32(len(text.Tokens))
		for _, token := range whole.TokensOf(int(sentence)) {
			id, isNew := ids.Add(uint64(token.Term()), int32(len(text.Vocabulary.Terms)))
			if isNew {
				text.Vocabulary.Terms = append(text.Vocabulary.Terms, whole.Vocabulary.Terms[token.Term()])
			}
			text.Tokens = append(text.Tokens, token-textproc.Token(token.Term())+textproc.Token(id))
		}
		s.EndToken = int32(len(text.Tokens))
		s.Section, _ = e.place(s.Section)
		s.Stem, _ = e.place(s.Stem)
		if i == 0 || s.Unit != whole.Sentences[e.original[i-1]].Unit {
			text.Units++
		}
		s.Unit = int32(text.Units - 1)
		text.Sentences[i] = s
	}
	return e
}

// place finds a sentence of the whole text in the excerpt, or returns None.
func (e excerpt) place(sentence int32) (int32, bool) {
	at, found := slices.BinarySearch(e.original, sentence)
	if !found {
		return textproc.None, false
	}
	return int32(at), true
}

func (e excerpt) places(sentences []int32) []int32 {
	places := make([]int32, len(sentences))
	for k, sentence := range sentences {
		places[k], _ = e.place(sentence)
	}
	return places
}

func (e excerpt) originals(places []int32) []int32 {
	sentences := make([]int32, len(places))
	for k, place := range places {
		sentences[k] = e.original[place]
	}
	return sentences
}
