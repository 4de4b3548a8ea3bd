package infer

// Preferences are what readers want and references cannot teach: no corpus that
// the built-in model may learn from has licences, and ROUGE does not see a caption.
// Each adds or takes a share of a sentence's worth. The phrases are English.

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// preference matches phrases in the lower-case words of a sentence. In them "#" is
// any number, "^" the sentence's start, and "," any punctuation between two words.
type preference struct {
	name    string
	kind    kind
	share   float64
	phrases string
}

var preferences = []preference{
	{"caption_or_pointer", anyKind, -0.4, "figure #|fig , #|table #|section #|chapter #|appendix|pictured|file photo|, left ,|, right ,|, centre ,|, center ,|^ above ,|" +
		"is seen|are seen|shown above|shown below|see below|see above|as follows|the following|listed below|described below|described above|rest of this|rest of the paper"},
	{"definition", legal, -0.6, ", means|, shall mean|, refers to|, is defined|the term ,|definitions|shall have the meaning|has the meaning"},
	{"duty_or_right", legal, 0.3, "shall|must|may not|you may|hereby grants|hereby granted|agrees to|agree to|is not liable|in no event|without warranty|permission is|are permitted"},
	{"decision", talk, 0.35, "decided|decision|we agree|agreed|consensus|propose|proposal is|we should|we will|we , ll|i will|i , ll|let , s go with|go ahead with|move forward with|action item|plan is to|we , re going to"},
}

// phraseIndex lists, by their first word, the phrases of all the preferences.
var phraseIndex = sync.OnceValue(func() map[string][]phrase {
	index := map[string][]phrase{}
	for k, p := range preferences {
		for text := range strings.SplitSeq(p.phrases, "|") {
			words := strings.Fields(text)
			index[words[0]] = append(index[words[0]], phrase{words, k})
		}
	}
	return index
})

type phrase struct {
	words      []string
	preference int
}

// spell appends a sentence's words as the phrases of preferences spell them.
func spell(words []string, sentence string) []string {
	words, sentence = append(words, "^"), strings.ToLower(sentence)
	start := -1
	for at, r := range sentence {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if inWord && start < 0 {
			start = at
		}
		if inWord {
			continue
		}
		if start >= 0 {
			words, start = appendWord(words, sentence[start:at]), -1
		}
		if r != ' ' && words[len(words)-1] != "," {
			words = append(words, ",")
		}
	}
	if start >= 0 {
		words = appendWord(words, sentence[start:])
	}
	return words
}

func appendWord(words []string, word string) []string {
	if word[0] <= '9' {
		word = "#"
	}
	return append(words, word)
}

// matches returns a bit for each preference that has a phrase among the words.
func matches(words []string) (set uint) {
	index := phraseIndex()
	for at, word := range words {
		for _, p := range index[word] {
			if len(p.words) <= len(words)-at && slices.Equal(p.words, words[at:at+len(p.words)]) {
				set |= 1 << p.preference
			}
		}
	}
	return set
}

func (p *problem) addPreferences() {
	// A glyph that could not be read, or a word under a black bar, spoils a sentence.
	const unreadableShare = -0.6
	c := p.candidates
	var words []string
	for k := range p.items {
		it := &p.items[k]
		if !it.candidate {
			continue
		}
		whole := X[13] * p.balance.Coverage * p.words(it)
		if strings.ContainsAny(it.Text, "\ufffd█") {
			it.add("unreadable", unreadableShare*whole)
		}
		words = spell(words[:0], c.Text.String(int(it.Sentence)))
		set := matches(words)
		for n, preference := range preferences {
			if set>>n&1 != 0 && (preference.kind == anyKind || c.kind()&preference.kind != 0) {
				it.add(preference.name, preference.share*whole)
			}
		}
	}
	p.findIntroducers()
}
