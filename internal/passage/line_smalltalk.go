package passage

import (
	"strings"

	"dppsum/internal/textproc"
)

// chatter is how a word or a pair of words is used in conversation.
type chatter uint8

const (
	vague  chatter = 1 + iota // it names no subject: "thing", "guess"
	ritual                    // it greets, thanks or runs the meeting: "hello", "next slide"
)

// chatterOf gives a language's chatter by the key of a stem, or the mixed keys of two.
var chatterOf = perLanguage(readChatter)

func readChatter(language string) map[uint32]chatter {
	type listed struct {
		first, words int
		kind         chatter
	}
	var words []string
	var phrases []listed
	kinds := map[string]chatter{"vague": vague, "hesitation": vague, "ritual": ritual}
	eachList(language, func(name string, entries []string) {
		if kinds[name] == 0 {
			return
		}
		for _, entry := range entries {
			parts := strings.Split(entry, "_")
			phrases = append(phrases, listed{len(words), len(parts), kinds[name]})
			words = append(words, parts...)
		}
	})
	keys := make([]uint32, len(words))
	stemOf := textproc.NewStemmer(language)
	for i, word := range words {
		stem, isWord := stemOf(word)
		if isWord {
			keys[i] = keyOf(stem)
		}
	}
	byKey := make(map[uint32]chatter, len(phrases))
	for _, p := range phrases {
		key := keys[p.first]
		if p.words > 1 {
			key = pairKey(key, keys[p.first+1])
		}
		byKey[key] = max(byKey[key], p.kind)
	}
	return byKey
}

func pairKey(first, second uint32) uint32 { return mix(mix(0, first), second) }

// IsSmallTalk reports whether a speaker's sentence is a greeting, thanks, a
// sign-off, procedure or broken-off talk. It counts the words of substance:
// those that are left without stop words, vague words and set phrases. Any
// sentence needs one, and a set phrase or a broken end must be outweighed by more.
func IsSmallTalk(text *textproc.Text, sentence int) bool {
	const (
		perRitual   = 3 // "Thanks for the fix to the parser's cache" has news
		whenCutOff  = 4
		whenAsking  = 2 // "Any questions?", "Channel three?"
		ritualsThat = 2 // more set phrases than this ask for no more substance
	)
	if text.Speaker(sentence) == "" {
		return false
	}
	substance, names, rituals := weigh(text, sentence)
	needed := 1
	switch {
	case rituals > 0:
		return substance < perRitual*min(rituals, ritualsThat) // the names are of those who are greeted
	case isCutOff(text, sentence):
		needed = whenCutOff
	case text.Sentences[sentence].Traits.Has(textproc.Question):
		needed = whenAsking
	}
	return substance+names < needed
}

// weigh counts a sentence's words of substance, its names and its set phrases.
func weigh(text *textproc.Text, sentence int) (substance, names, rituals int) {
	unspaced := &wordingOf(text.Language).unspaced
	if unspaced.phrases != nil {
		substance, rituals = unspaced.weigh(text.String(sentence))
		if rituals > 0 {
			substance /= 2 // no capitals show which words are the names of those who are greeted
		}
		return substance, 0, rituals
	}
	chatter := chatterOf(text.Language)
	terms, tokens := text.Vocabulary.Terms, text.TokensOf(sentence)
	for i := 0; i < len(tokens); i++ {
		term := &terms[tokens[i].Term()]
		key := keyOf(term.Stem)
		kind := chatter[key]
		if i+1 < len(tokens) {
			paired := chatter[pairKey(key, keyOf(terms[tokens[i+1].Term()].Stem))]
			if paired != 0 {
				kind = paired
				i++
			}
		}
		switch {
		case kind == ritual:
			rituals++
		case kind == vague || term.Class.Has(textproc.Stop):
		case len(term.Stem) == 1 && !term.Class.Has(textproc.Number): // the start of a word that was given up
		case i > 0 && tokens[i]&textproc.Capitalized != 0 && !term.Class.Has(textproc.Weekday|textproc.Month):
			names++
		default:
			substance++
		}
	}
	return substance, names, rituals
}

// isCutOff reports whether a sentence ends in a dash, a comma or a word that needs another.
func isCutOff(text *textproc.Text, sentence int) bool {
	s := &text.Sentences[sentence]
	source := text.Documents[s.Document].Text[s.Start:s.End]
	for _, end := range []string{",", "-", "–", "—", "…", "..."} {
		if strings.HasSuffix(source, end) {
			return true
		}
	}
	last := source[strings.LastIndexAny(source, " \n")+1:]
	return wordingOf(text.Language).is(strings.TrimSuffix(last, "."), needsMore|hesitation)
}

// isLooseTalk reports whether a speaker's sentence has substance, and still makes no statement by
// itself. It was interrupted, or it goes on after an interruption, or a pronoun is most of what it says.
func isLooseTalk(text *textproc.Text, sentence int) bool {
	const withPronoun = 3 // words of substance
	s := &text.Sentences[sentence]
	source := text.Documents[s.Document].Text[s.Start:s.End]
	isInterrupted := strings.HasPrefix(source, "--") || strings.HasSuffix(source, "--") || strings.HasSuffix(source, "—") || strings.HasSuffix(source, "-.") || strings.HasSuffix(source, "…")
	if isInterrupted || !text.Documents[s.Document].IsMail() && (strings.HasSuffix(source, ",") || restarts(source) || resumes(text, sentence)) {
		return true
	}
	if !opensWithPronoun(text, sentence) {
		return false
	}
	substance, names, _ := weigh(text, sentence)
	return substance+names < withPronoun
}

// resumes reports whether a sentence starts in lower case, and its speaker's last one was cut off.
func resumes(text *textproc.Text, sentence int) bool {
	const reach = 4 // sentences by others
	if text.TokensOf(sentence)[0]&textproc.Capitalized != 0 || text.Sentences[sentence].Stem != textproc.None {
		return false
	}
	for i := sentence - 1; i >= max(0, sentence-reach); i-- {
		if text.Speaker(i) == text.Speaker(sentence) {
			return text.Sentences[i].Traits.Has(textproc.Unfinished) && isCutOff(text, i)
		}
	}
	return false
}

// restarts reports whether a transcriber has marked a word or phrase that was given up: "in Te-, in Florida".
func restarts(source string) bool {
	return strings.Contains(source, "-, ") || strings.Contains(source, ", - ")
}

// opensWithPronoun reports whether "it", "they" or "that" comes before any word that it could stand for.
func opensWithPronoun(text *textproc.Text, sentence int) bool {
	chatter := chatterOf(text.Language)
	for _, token := range text.TokensOf(sentence) {
		term := &text.Vocabulary.Terms[token.Term()]
		switch {
		case term.Class&(textproc.Pronoun|textproc.FirstPerson) == textproc.Pronoun, term.Stem == "that", term.Stem == "this":
			return true
		case !term.Class.Has(textproc.Stop) && chatter[keyOf(term.Stem)] != vague:
			return false
		}
	}
	return false
}

// HasSubstance is false for a stop word, and for one that names no subject, such as "thing".
func HasSubstance(text *textproc.Text, token textproc.Token) bool {
	term := &text.Vocabulary.Terms[token.Term()]
	return !term.Class.Has(textproc.Stop) && chatterOf(text.Language)[keyOf(term.Stem)] != vague
}
