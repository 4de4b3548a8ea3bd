package infer

import (
	"cmp"
	"slices"

	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

const bookTokens = 15_000

// isNovel is true of a long story. The sentence model has learned from short ones, and a book is beyond it.
func (x *Index) isNovel() bool {
	return x.kind() == story && x.Text.Units == 1 && len(x.Text.Tokens) > bookTokens
}

// isLongGuide is true of a book that explains, whatever its chapters' summaries make it seem.
func (x *Index) isLongGuide() bool {
	return x.kind()&exposition != 0 && len(x.Text.Tokens) > 3*bookTokens
}

// favourCharacters favours, in a book, the narration in which each main
// character first appears, and disfavours dialogue, which needs its scene.
func (x *Index) favourCharacters() favour {
	const characters, mentions, laterMentions = 8, 2, 8
	const firstShare, portraitShare, incidentShare, dialogueShare = 0.4, 0.6, -0.4, -0.6
	const opening, shortestOpening = 3, 8 // sentences; words
	text := x.Text
	balance := make([]int32, len(text.Vocabulary.Terms)) // uses with a capital inside a sentence, less those without
	for i := range text.Sentences {
		for _, token := range text.TokensOf(i)[1:] {
			if isName(text, token) && token&textproc.AfterBreak == 0 {
				balance[token.Term()]++
			} else if token&textproc.Capitalized == 0 {
				balance[token.Term()]--
			}
		}
	}
	terms := identity(len(balance))
	slices.SortStableFunc(terms, func(a, b int32) int { return cmp.Compare(balance[b], balance[a]) })
	met := map[int32]int{}
	for _, term := range terms[:min(characters, len(terms))] {
		met[term] = 0
	}
	shares := make([]float32, len(text.Sentences))
	start := firstChapter(text)
	for i, s := range text.Sentences {
		if i < start {
			continue
		}
		s.Position -= text.Sentences[start].Position
		if s.Traits.Has(textproc.HasQuote | textproc.InsideQuote) {
			shares[i] = dialogueShare
			continue
		}
		shares[i] = incidentShare
		from, to := x.Passages().Span(int32(i))
		if x.Passages().Grades[i] != passage.Fit || to-from > 1 {
			continue
		}
		if s.Position < opening && s.Size.Words >= shortestOpening {
			shares[i] = portraitShare / float32(1+s.Position)
		}
		tokens := text.TokensOf(i)
		for at, token := range tokens {
			count, isMain := met[token.Term()]
			switch {
			case !isMain || count >= laterMentions || token&textproc.Capitalized == 0:
				continue
			case isPortrait(text, tokens, at):
				shares[i], met[token.Term()] = max(shares[i], portraitShare), laterMentions
			case count < mentions:
				shares[i] = max(shares[i], firstShare/float32(1+count))
			}
			met[token.Term()]++
		}
	}
	return favour{shares: shares}.setAside(0, start)
}

// firstChapter returns the heading of chapter 1, or 0. A table of contents may have it earlier.
func firstChapter(text *textproc.Text) (heading int) {
	const frontPart = 8 // one part in so many
	for i, s := range text.Sentences[:len(text.Sentences)/frontPart] {
		tokens, terms := text.TokensOf(i), text.Vocabulary.Terms
		if s.Role == textproc.Heading && len(tokens) > 1 && terms[tokens[0].Term()].Stem == "chapter" && hasWord(" 1 i one ", terms[tokens[1].Term()].Stem) {
			heading = i
		}
	}
	return heading
}

// isPortrait reports whether a sentence says who the name at a place is: "Ana was a pilot", "Ana, a pilot", "named Ana".
func isPortrait(text *textproc.Text, tokens []textproc.Token, at int) bool {
	stem := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return text.Vocabulary.Terms[tokens[i].Term()].Stem
	}
	isArticle := func(i int) bool { return stem(i) == "a" || stem(i) == "an" || stem(i) == "the" }
	next := at + 1
	for joined(text, tokens, next) {
		next++
	}
	if next < len(tokens) && tokens[next]&textproc.AfterBreak != 0 {
		return isArticle(next)
	}
	return (stem(next) == "was" || stem(next) == "is") && isArticle(next+1) || stem(at-1) == "name" || stem(at-1) == "call"
}
