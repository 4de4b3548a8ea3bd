package textproc

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/document"
)

// Detection reads sampleSpots stretches of sampleBytes, spread over the input.
const (
	sampleSpots = 8
	sampleBytes = 256
)

// DetectLanguage returns the ISO 639 code of the documents' main language, or ""
// if it is not among Languages. The script decides where it can, and otherwise
// the share of each language's stop words. Text in ASCII that is too short or too
// poor in function words to tell counts as English.
func DetectLanguage(docs []*document.Document) string {
	sample := sampleOf(docs)
	candidates := candidatesFor(sample)
	if len(candidates) == 1 && strings.Contains("zh ja ko th el", candidates[0]) {
		return candidates[0]
	}
	words := make([]string, 0, len(sample)/4)
	var signs []string   // words after a number or before a full stop, as months and abbreviations are
	var openers []string // of the sentences of a short text, in lower case
	accented, afterNumber := 0, false
	opensSentence := true
	for word, end := nextWord(sample, 0); word != ""; word, end = nextWord(sample, end) {
		if afterNumber || byteAt(sample, end) == '.' {
			signs = append(signs, word)
		}
		afterNumber = hasDigit(word)
		if opensSentence && len(sample) < sampleBytes && startsUpper(word) && hasLower(word) {
			openers = append(openers, strings.ToLower(word))
		}
		opensSentence = byteAt(sample, end) == '.'
		if !afterNumber {
			words = append(words, word)
		}
		if utf8.RuneCountInString(word) < len(word) {
			accented++
		}
	}
	best, english := evidence{}, evidence{}
	for _, code := range candidates {
		e := weigh(code, words, signs)
		if e.distinct > 0 { // a short text has no evidence to spare, and a first capital shows no name
			e.distinct += weigh(code, openers, nil).distinct
		}
		if code == "en" {
			english = e
			if e.share >= 0.3 && (e.distinct >= 12 || accented == 0 && e.distinct >= 5) {
				return code // without reading any other word list
			}
		}
		if e.score() > best.score() {
			best = e
		}
	}
	foreign := accented*10 > len(words)
	// Two stop words are enough in a sentence if they make half of it, and are not English.
	const clearLead = 0.5
	twoSuffice := accented > 0 || opensSentence && best.share-english.share >= clearLead
	switch {
	case best.code != "en" && best.distinct < min(len(words)/16, 11), best.code == "ru" && len(words) > 60 && !strings.ContainsAny(sample, "ыЫ"):
		// A few short words that the languages happen to share.
	case best.share >= best.needed(len(words)) && (best.distinct >= 3 || best.distinct == 2 && twoSuffice || foreign):
		return best.code
	}
	rivalled := best.distinct >= 4 && best.score() > 3*english.score()
	if english.code != "" && !foreign && (len(words) < 30 || best.code == "en" && best.distinct >= 5 || !rivalled && passesForEnglish(words)) {
		return "en"
	}
	return ""
}

// passesForEnglish tells headlines, keywords and terse answers from the prose of
// an unlisted language, which has short words of its own and is spelled otherwise.
func passesForEnglish(words []string) bool {
	lexicon := languageOf("en").words()
	familiar, strange := 0, 0
	for _, word := range words {
		switch stop := lexicon.lookUp(word).class.Has(Stop); {
		case stop && len(word) > 2, hasEnglishSpelling(strings.ToLower(word)):
			familiar++
		case !stop && (len(word) <= 3 && hasLower(word) || isOneOf(word[len(word)-1], "aiuq")):
			strange++
		}
	}
	return 4*familiar >= len(words) || familiar >= strange || 4*strange < len(words)
}

func hasEnglishSpelling(word string) bool {
	n := len(word)
	return n > 3 && (isOneOf(word[n-1], "sy") && !isOneOf(word[n-2], "aiou") ||
		slices.ContainsFunc([]string{"ed", "ing", "ion", "er", "ce", "ve", "w"}, func(end string) bool { return strings.HasSuffix(word, end) }) ||
		slices.ContainsFunc([]string{"th", "wh", "ght", "ck", "ea", "oo", "ct"}, func(pair string) bool { return strings.Contains(word, pair) }))
}

// evidence is how well a sample's words fit one language's stop list.
type evidence struct {
	code     string
	share    float64 // of the words
	distinct int     // stop words of two letters or more that cannot be parts of names
}

func (e evidence) score() float64 { return e.share * float64(e.distinct) }

// needed is the share below which the text is more likely in a related language.
func (e evidence) needed(words int) float64 {
	share := 0.27
	if strings.Contains("ar fi hu ru tr", e.code) { // they inflect where others use function words
		share = 0.15
	}
	if words < 60 {
		return share * 0.7
	}
	return share
}

func weigh(code string, words, signs []string) evidence {
	lexicon := languageOf(code).words()
	var seen [256]bool // by a byte of the hash, which counts closely enough
	hits, distinct := 0, 0
	for _, word := range words {
		if lexicon.lookUp(word).class.Has(Stop) {
			hits++
			mark := &seen[keyOf(head(word, keyBytes)).hash()>>56]
			if len(word) > 1 && !*mark && (!startsUpper(word) || !hasLower(word)) {
				*mark, distinct = true, distinct+1
			}
		}
	}
	// A date or an abbreviation that English does not have tells as much as a stop word, or more.
	for _, word := range signs[:min(len(signs), len(words)-hits)] {
		if code == "en" {
			break
		}
		own, english := lexicon.lookUp(word), languageOf("en").words().lookUp(word)
		if own.class.Has(Month) && english == (entry{}) {
			hits, distinct = hits+1, distinct+2
		} else if own.uses&title != 0 && english.uses&(title|abbreviation) == 0 && len(word) > 1 {
			hits, distinct = hits+1, distinct+1
		}
	}
	return evidence{code, float64(hits) / float64(max(1, len(words))), distinct}
}

// sampleOf leaves out code and tables.
func sampleOf(docs []*document.Document) string {
	size := 0
	for _, doc := range docs {
		size += len(doc.Text)
	}
	var sample strings.Builder
	sample.Grow(min(size, sampleSpots*sampleBytes) + 64)
	stride := max(size/sampleSpots, sampleBytes)
	passed, next, wanted := 0, 0, sampleBytes
	for _, doc := range docs {
		for _, block := range doc.Blocks {
			if block.Kind == document.Code || block.Kind == document.Table {
				continue
			}
			for next < passed+int(block.End) {
				from := runeStart(doc.Text, max(next-passed, int(block.Start)))
				piece := doc.Text[from:runeStart(doc.Text, min(from+wanted+3, int(block.End)))]
				sample.WriteString(piece)
				sample.WriteByte(' ')
				next = max(next+1, passed+from+len(piece))
				wanted -= len(piece)
				if wanted <= 0 {
					next, wanted = next+stride-sampleBytes, sampleBytes
				}
			}
		}
		passed += len(doc.Text)
	}
	return sample.String()
}

// candidatesFor lists the languages that are written in the sample's main script.
func candidatesFor(sample string) []string {
	scripts := [...]struct {
		table     *unicode.RangeTable
		weight    int // about how many Latin letters one character says
		languages string
	}{
		{unicode.Latin, 1, "en fr es de it pt nl sv no da hu fi ro tr"},
		{unicode.Cyrillic, 1, "ru"}, {unicode.Greek, 1, "el"}, {unicode.Arabic, 1, "ar"}, {unicode.Devanagari, 2, "hi"},
		{unicode.Han, 4, "zh"}, {unicode.Hiragana, 4, "ja"}, {unicode.Katakana, 4, "ja"}, {unicode.Hangul, 3, "ko"}, {unicode.Thai, 1, "th"},
		{unicode.Letter, 1, ""},
	}
	const hanAt, hiraganaAt = 5, 6
	var counts [len(scripts)]int
	for _, r := range sample {
		if r <= unicode.MaxASCII {
			if isLetter(byte(r)) {
				counts[0]++
			}
			continue
		}
		for i, s := range scripts {
			if unicode.Is(s.table, r) {
				counts[i] += s.weight
				break
			}
		}
	}
	if counts[hiraganaAt]*10 > counts[hanAt] {
		counts[hiraganaAt] += counts[hanAt]
	}
	best := 0
	for i, count := range counts {
		if count > counts[best] {
			best = i
		}
	}
	return strings.Fields(scripts[best].languages)
}
