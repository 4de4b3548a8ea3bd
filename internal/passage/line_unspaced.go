package passage

// Chinese and Japanese have no spaces, so their fillers and set phrases are found in the text itself.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// phraseUse is a set of facts about a phrase.
type phraseUse uint16

const (
	alwaysFills  phraseUse = 1 << iota // "嗯"
	fillsOpening                       // a filler at the start of a clause: "就是说"
	fillsAlone                         // the same if no noun can follow, for it also means "that": "那个"
	isNoNoun                           // a pronoun or a conjunction: "我们", "然后"
	joinsClauses                       // the clause starts after it: "然后"
	neverDoubles                       // twice in a row it is a stutter
	isVague
	isRitual
	isPlainWord // it only hides a shorter phrase: "呃逆", hiccup
)

type phrase struct {
	text string
	use  phraseUse
}

// unspacedWording holds a language's phrases by their first character, the longest first.
type unspacedWording struct{ phrases map[rune][]phrase }

func (u *unspacedWording) add(list string, entries []string) {
	use := map[string]phraseUse{
		"hesitation-text": alwaysFills | isVague, "opening-text": fillsOpening | isVague, "pointing-text": fillsAlone | neverDoubles | isVague,
		"pronoun-text": isNoNoun | neverDoubles | isVague, "conjunction-text": isNoNoun | joinsClauses | neverDoubles | isVague,
		"vague-text": isVague, "ritual-text": isRitual, "plain-text": isPlainWord,
	}[list]
	if use == 0 {
		return
	}
	if u.phrases == nil {
		u.phrases = map[rune][]phrase{}
	}
	for _, entry := range entries {
		first, _ := utf8.DecodeRuneInString(entry)
		u.phrases[first] = append(u.phrases[first], phrase{entry, use})
		slices.SortStableFunc(u.phrases[first], func(a, b phrase) int { return cmp.Compare(len(b.text), len(a.text)) })
	}
}

// next returns the longest listed phrase that starts a text, or else its first character.
func (u *unspacedWording) next(text string) phrase {
	first, size := utf8.DecodeRuneInString(text)
	for _, p := range u.phrases[first] {
		if strings.HasPrefix(text, p.text) {
			return p
		}
	}
	return phrase{text: text[:size]}
}

const pauses = "，、, "

// withoutFillers drops hesitations, and words that are said twice. What a speaker quotes stays.
func (u *unspacedWording) withoutFillers(line string) string {
	if u.phrases == nil || strings.ContainsAny(line, "“「『\"") {
		return line
	}
	var kept strings.Builder
	opensClause := true
	for rest := line; rest != ""; {
		p := u.next(rest)
		rest = rest[len(p.text):]
		afterPause := strings.TrimLeft(rest, pauses)
		standsAlone := len(afterPause) < len(rest) && rest[0] != ' ' || u.next(rest).use&(isNoNoun|alwaysFills|fillsOpening) != 0
		isFiller := p.use&alwaysFills != 0 || opensClause && (p.use&fillsOpening != 0 || p.use&fillsAlone != 0 && standsAlone)
		isFiller = isFiller && !partsNumerals(kept.String(), afterPause)
		isStutter := p.use&neverDoubles != 0 && u.next(rest).text == p.text
		if isFiller && opensClause {
			rest = afterPause
		}
		if !isFiller && !isStutter {
			kept.WriteString(p.text)
			opensClause = p.use&joinsClauses != 0 || p.text == "，" || p.text == "、"
		}
	}
	if !strings.ContainsFunc(kept.String(), unicode.IsLetter) {
		return line
	}
	return kept.String()
}

// partsNumerals is true around the "嗯" of "二十嗯五", which is not "二十五".
func partsNumerals(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, pauses))
	next, _ := utf8.DecodeRuneInString(after)
	return isNumeral(last) && isNumeral(next)
}

func isNumeral(r rune) bool {
	return unicode.IsDigit(r) || strings.ContainsRune("零一二两三四五六七八九十百千万亿億", r)
}

// weigh counts words of substance and set phrases. A word is taken to have two characters.
func (u *unspacedWording) weigh(sentence string) (substance, rituals int) {
	const wordBytes = 6 // also a fair length for a word in Latin letters
	// A sentence rambles if it is long and mostly vague. A short one may be a decision.
	const longSentence, mostVague = 45, 0.45 // bytes, and their share
	length, bytes, vagueBytes := len(sentence), 0, 0
	for sentence != "" {
		p := u.next(sentence)
		sentence = sentence[len(p.text):]
		first, _ := utf8.DecodeRuneInString(p.text)
		switch {
		case p.use&isRitual != 0:
			rituals++
		case p.use&isVague != 0:
			vagueBytes += len(p.text)
		case (unicode.IsLetter(first) || unicode.IsDigit(first)) && !unicode.Is(unicode.Hiragana, first):
			bytes += len(p.text)
		}
	}
	if length >= longSentence && float64(vagueBytes) > mostVague*float64(length) {
		return 0, rituals
	}
	return (bytes + wordBytes/2) / wordBytes, rituals
}
