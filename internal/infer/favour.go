package infer

import (
	"cmp"
	"math"
	"slices"

	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// favour is a share of each sentence's worth that its kind of text adds or takes.
// Screening counts it too, or the sentences that it favours would never reach the decoder.
type favour struct {
	name   string // of its term in the objective; "" if it serves only for screening
	shares []float32
}

func (x *Index) findFavour() favour {
	// The sentence model has learned from short stories, and a book is beyond it.
	// A text that is larger than any meeting or contract is not searched for phrases.
	const bookTokens, mostTokens = 15_000, 200_000
	isOne, tokens := x.Text.Units == 1, len(x.Text.Tokens)
	switch kind := x.kind(); {
	case isOne && x.Passages().HasReleases():
		return favour{"newest_release", x.favourNewest()}
	case kind == story && isOne && tokens > bookTokens:
		return favour{"characters", x.favourCharacters()}
	case x.minutes().shares != nil:
		return favour{"talk", x.minutes().shares}
	case kind&(talk|speech|contract) != 0 && tokens <= mostTokens:
		return favour{"", x.favourPhrases()}
	case kind == manual:
		return favour{"introduction", x.favourIntroduction()}
	}
	return favour{}
}

// favourNewest is for a changelog, which is read for its latest releases.
func (x *Index) favourNewest() []float32 {
	const newestShare, olderShare = 0.8, -0.55
	shares := make([]float32, len(x.Text.Sentences))
	for i := range shares {
		if _, age := x.Passages().Release(int32(i)); age >= 0 {
			shares[i] = olderShare + (newestShare-olderShare)/float32(1+age)
		}
	}
	return shares
}

// favourIntroduction is for a manual, which says what it is about in its first
// sentences, and then goes into details that mean little by themselves.
func (x *Index) favourIntroduction() []float32 {
	const firstShare, introduction, definitionShare = 0.7, 10, 0.7 // the introduction is counted in sentences
	text := x.Text
	shares, isDefined := make([]float32, len(text.Sentences)), false
	for i := range shares {
		position := float64(text.Sentences[i].Position) / introduction
		shares[i] = float32(firstShare / math.Sqrt(1+position*position))
		if !isDefined && position < 2 && x.Passages().Grades[i] == passage.Fit && x.opensWithSubject(i) {
			shares[i], isDefined = shares[i]+definitionShare, true
		}
	}
	return shares
}

// opensWithSubject recognizes "Cobra is a library for…" in a text whose first line has "Cobra".
func (x *Index) opensWithSubject(sentence int) bool {
	const reach, leastWords = 4, 7
	tokens, terms := x.Text.TokensOf(sentence), x.Text.Vocabulary.Terms
	return len(tokens) >= leastWords && slices.ContainsFunc(tokens[:reach], func(token textproc.Token) bool {
		isInTitle := slices.ContainsFunc(x.Text.TokensOf(0), func(other textproc.Token) bool { return other.Term() == token.Term() })
		return isInTitle && !terms[token.Term()].Class.Has(textproc.Stop|textproc.Number)
	})
}

func (x *Index) favourPhrases() []float32 {
	var words []string
	shares := make([]float32, len(x.Text.Sentences))
	for i, grade := range x.Passages().Grades {
		if grade > passage.Loose {
			continue
		}
		for _, n := range x.preferencesOf(int32(i), &words) {
			// A summary has a few sentences, so a share of it is more than the same share of one.
			shares[i] += float32(preferences[n].share + 2*preferences[n].once)
		}
	}
	return shares
}

// favourCharacters favours, in a book, the narration in which each main
// character first appears, and disfavours dialogue, which needs its scene.
func (x *Index) favourCharacters() []float32 {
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
	for i, s := range text.Sentences {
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
	return shares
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
