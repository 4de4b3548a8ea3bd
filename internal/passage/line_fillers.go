package passage

import (
	"slices"
	"strings"
	"unicode"
)

// spoken is a word of speech with the punctuation that follows it.
type spoken struct {
	word, marks string
	usage       usage
	quoted      bool // what a speaker quotes stays as it is
}

func (s spoken) hasDigit() bool { return strings.ContainsFunc(s.word, unicode.IsDigit) }

func (s spoken) isNumber() bool { return s.usage&isCount != 0 || s.hasDigit() }

// withoutFillers drops hesitations, asides and words that are said twice.
func withoutFillers(line string, w *wording) string {
	var buffer [64]spoken
	words := appendSpoken(buffer[:0], line, w)
	if len(words) > 1 && words[0].usage&hesitation != 0 && words[0].marks == "" && strings.EqualFold(words[0].word, words[1].word) {
		words[0].quoted, words[1].quoted = true, true // "Uh uh" may mean no
	}
	kept := words[:0]
	for i := 0; i < len(words); {
		length := fillerLength(kept, words[i:], w)
		if length > 0 {
			i += length
			closeGap(kept, words[i-1].marks, i == len(words))
			continue
		}
		kept = append(kept, words[i])
		i++
		if w.knowsDoubles {
			kept = withoutStutter(kept)
		}
	}
	if len(kept) == len(words) || len(kept) == 0 {
		return line
	}
	var out strings.Builder
	out.Grow(len(line))
	for i, s := range kept {
		if i > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(s.word)
		out.WriteString(s.marks)
	}
	return out.String()
}

func appendSpoken(words []spoken, line string, w *wording) []spoken {
	hasQuotes := strings.ContainsAny(line, "\"“”`")
	inQuote := false
	for field := range strings.SplitSeq(line, " ") {
		end := len(field)
		for end > 0 && strings.IndexByte(",.?!;:", field[end-1]) >= 0 {
			end--
		}
		end = len(strings.TrimSuffix(field[:end], "…"))
		s := spoken{word: field[:end], marks: field[end:], quoted: inQuote}
		s.usage = w.usage[strings.ToLower(s.word)]
		if hasQuotes {
			for _, r := range field {
				if strings.ContainsRune("\"“”`", r) {
					inQuote, s.quoted = !inQuote, true
				}
			}
		}
		words = append(words, s)
	}
	return words
}

// fillerLength returns how many words at the start of rest are a filler.
func fillerLength(before, rest []spoken, w *wording) int {
	first := rest[0]
	if first.quoted || first.usage&(hesitation|opensAside) == 0 {
		return 0
	}
	previous := spoken{marks: ","} // the start sets a filler apart as a comma does
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	if first.usage&hesitation != 0 {
		mayBeUnit := first.usage&alsoUnit != 0 || first.word != strings.ToLower(first.word) // "50 Ah"
		partsNumbers := len(rest) > 1 && previous.isNumber() && rest[1].isNumber()          // "2 uh 300"
		isUnit := mayBeUnit && previous.marks == "" && (previous.hasDigit() || previous.usage&isCount != 0 && first.marks != ",")
		isUnit = isUnit || first.usage&alsoUnit != 0 && awaitsUnit(before)
		isName := first.word[1:] != strings.ToLower(first.word[1:]) || previous.usage&beforeName != 0
		inCompound := previous.word == "-" || len(rest) > 1 && rest[1].word == "-" // "uh - huh" means yes
		if isUnit || partsNumbers || isName || inCompound {
			return 0
		}
		return 1
	}
	length, phrase := 1, first.word
	if first.marks == "" && len(rest) > 1 {
		length, phrase = 2, first.word+" "+rest[1].word
	}
	closing := rest[length-1].marks
	setApart := previous.marks == "," && (closing == "," || closing == "." && length > 1 && len(before) > 0)
	meansAbout := length == 1 && slices.ContainsFunc(rest[1:min(len(rest), 3)], spoken.isNumber) // "like, 50", "like, a million"
	if setApart && !meansAbout && w.is(phrase, aside) {
		return length
	}
	return 0
}

// awaitsUnit is true after "measured in" and "tens of".
func awaitsUnit(words []spoken) bool {
	last := len(words) - 1
	if last > 0 && words[last].word == "of" {
		last--
	}
	return last >= 0 && words[last].usage&opensUnit != 0 && words[last].marks == ""
}

// closeGap mends the punctuation where a filler with the given marks was dropped.
// A comma before it stays unless it cannot be meant: "No, um, we ship" needs it.
func closeGap(kept []spoken, marks string, atEnd bool) {
	if len(kept) == 0 {
		return
	}
	last := &kept[len(kept)-1]
	switch {
	case last.marks != "" && last.marks != ",":
	case marks != "" && marks != "," && (atEnd || marks[0] != '.'):
		last.marks = marks
	case last.usage&takesObject != 0:
		last.marks = ""
	}
}

// withoutStutter drops the last words if they repeat those just before them.
func withoutStutter(words []spoken) []spoken {
	const longestStutter = 3 // words
	last := len(words) - 1
	if last > 0 && isFalseStart(words[last-1], words[last]) {
		words[last-1].word += words[last].word[len(words[last-1].word):]
		words[last-1].marks, words[last-1].usage = words[last].marks, words[last].usage
		return words[:last]
	}
	for length := 1; length <= longestStutter && 2*length <= len(words); length++ {
		first, second := words[len(words)-2*length:len(words)-length], words[len(words)-length:]
		if isStutter(first, second) && (length > 1 || !isMeantDouble(words)) {
			first[length-1].marks = second[length-1].marks
			return words[:len(words)-length]
		}
	}
	return words
}

// isFalseStart reports whether a word is said again with a short verb on it: "it it's", "I, I'll".
func isFalseStart(first, second spoken) bool {
	bare, verb, found := strings.Cut(second.word, "'")
	isWhole := first.marks == "" || first.marks == "," && first.usage&needsMore != 0
	return found && verb != "" && verb != "t" && isWhole && !first.quoted && len(bare) == len(first.word) && strings.EqualFold(bare, first.word) && (bare == "I" || bare == strings.ToLower(bare))
}

func isStutter(first, second []spoken) bool {
	last := len(first) - 1
	mayBeMeant := true
	for i, s := range second {
		if len(s.word) != len(first[i].word) || !strings.EqualFold(s.word, first[i].word) {
			return false
		}
		// Names and spelled letters are doubled on purpose: "Bora Bora", "A A batteries".
		isI := s.word == "I" || strings.HasPrefix(s.word, "I'") || strings.HasPrefix(s.word, "I’")
		isPlain := isI || strings.IndexFunc(s.word, unicode.IsLower) == 0 && (len(s.word) > 1 || s.usage&needsMore != 0)
		if !isPlain || s.quoted || s.hasDigit() || i < last && (s.marks != "" || first[i].marks != "") {
			return false
		}
		mayBeMeant = mayBeMeant && s.usage&doubles != 0
	}
	// A comma may part two clauses: "If you want it, it works".
	end := first[last]
	if end.marks == "…" || end.marks == "..." {
		return !mayBeMeant || end.usage&takesObject != 0
	}
	return !mayBeMeant && (end.marks == "" || end.marks == "," && end.usage&(needsMore|doublesAfter) != 0)
}

// isMeantDouble reports whether the first of the two last words closes an earlier phrase: "turn it on on Monday".
func isMeantDouble(words []spoken) bool {
	const reach = 4        // words
	const longestSmall = 3 // letters
	last := len(words) - 1
	// A word of substance may end one clause and go on with the next: "those who can't can't".
	stem, verb, _ := strings.Cut(strings.ReplaceAll(words[last].word, "’", "'"), "'")
	if verb == "t" || words[last].usage == 0 && len(stem) > longestSmall {
		return true
	}
	opens := func(s spoken) bool { return s.usage&opensDouble != 0 }
	return words[last].usage&doublesAfter != 0 && slices.ContainsFunc(words[max(0, last-reach):last], opens)
}
