package infer

import (
	"strings"

	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// vagueness is the share of its worth that a line loses because only those who were there can follow it.
func vagueness(text *textproc.Text, sentence int, hasSubjectLine bool) (share float32) {
	const pointingShare, continuingShare, restartShare = 0.2, 0.2, 0.15
	if !hasSubjectLine && pointsBack(text, sentence) {
		share += pointingShare
	}
	if continues(text, sentence) {
		share += continuingShare
	}
	if strings.Contains(text.String(sentence), "…") {
		share += restartShare
	}
	return share
}

// subjectWords is how many words of substance it takes to name a subject.
const subjectWords = 3

// namesSubject is false for "Let's drop that one" and "The decision is made".
func namesSubject(text *textproc.Text, sentence int) bool {
	return countSubstance(text, sentence) >= subjectWords && !pointsBack(text, sentence)
}

func countSubstance(text *textproc.Text, sentence int) (substance int) {
	for _, token := range text.TokensOf(sentence) {
		if passage.HasSubstance(text, token) {
			substance++
		}
	}
	return substance
}

// pointsBack reports whether a sentence has "it", "this" or "they" before anything that it could stand for.
func pointsBack(text *textproc.Text, sentence int) bool {
	tokens, terms := text.TokensOf(sentence), text.Vocabulary.Terms
	substance := 0
	for at, token := range tokens {
		stem, next := terms[token.Term()].Stem, ""
		if at+1 < len(tokens) && tokens[at+1]&textproc.AfterBreak == 0 {
			next = terms[tokens[at+1].Term()].Stem
		}
		switch stem {
		case "it", "this", "these", "those", "they", "them", "he", "she":
			if !hasWord(" sound seem look feel week month year call meet ", next) { // "it sounds like", "this week"
				return true
			}
		case "that":
			isConjunction := at >= 2 && hasWord(" we i you the a there are ", next) // "agreed that we"
			if !isConjunction && next != "case" {
				return true
			}
		}
		if passage.HasSubstance(text, token) {
			substance++
		}
		if substance == subjectWords || at > 0 && isLabel(text, token) {
			break
		}
	}
	return false
}

// continues is true of the rest of a sentence that began before a pause: "From the account manager."
func continues(text *textproc.Text, sentence int) bool {
	const wholeSentence = 14 // words; a longer one, or one with a comma, has a main clause too
	tokens := text.TokensOf(sentence)
	isPhrase := hasWord(" on from in for with to of at by about which or unless because than ", text.Vocabulary.Terms[tokens[0].Term()].Stem)
	hasComma := strings.Contains(text.String(sentence), ",")
	return tokens[0]&textproc.Capitalized == 0 || isPhrase && !hasComma && len(tokens) < wholeSentence
}

// isLabel is true of a name, a figure or a date.
func isLabel(text *textproc.Text, token textproc.Token) bool {
	return isName(text, token) || text.Vocabulary.Terms[token.Term()].Class.Has(textproc.Number|textproc.Weekday|textproc.Month)
}
