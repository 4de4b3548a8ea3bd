package document

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// cue is a piece of SRT or WebVTT, with its times in milliseconds.
type cue struct {
	start, end int
	lines      []cueLine
}

type cueLine struct {
	text    string
	number  int
	speaker string
	newTurn bool // it opened with a dash or ">>"
}

// A pause in milliseconds that ends a paragraph after a full sentence, and one that ends it anyway.
const (
	shortPause = 2000
	longPause  = 8000
)

// readSubtitles joins cues into paragraphs, one for each turn of speech.
func readSubtitles(in input) (*Document, error) {
	text, _ := clean(in.text)
	cues := parseCues(text)
	if len(cues) == 0 && strings.TrimSpace(text) != "" && !strings.HasPrefix(text, "WEBVTT") {
		return nil, errors.New("damaged subtitles: no line gives times, as in 00:00:01,000 --> 00:00:04,000")
	}
	nameSpeakers(cues)
	dropSounds(cues)
	dropTranslation(cues)
	mendInterruptions(cues)
	var b builder
	var speakers speakerList
	var previous cue
	for _, c := range cues {
		pause := c.start - previous.end
		if pause > longPause || pause > shortPause && b.endsClause() || in.Lines {
			b.end()
		}
		for _, line := range c.lines {
			text := newWords(line, previous.lines, pause < shortPause)
			if text == "" {
				continue
			}
			speaker := speakers.number(line.speaker)
			if line.newTurn && text == line.text || speaker != b.speaker || opensSentence(text) && endsInLowerCase(b.text) {
				b.end()
			}
			b.speaker = speaker
			rest := strings.TrimLeft(text, ".…")
			if b.open && rest != text && rest != "" { // "..." only bridged two cues
				b.trimEllipsis()
				text = rest
			}
			b.from(line.number, c.start)
			b.lineBreak(text)
			b.write(Paragraph, text)
		}
		if len(c.lines) > 0 {
			previous = c
		}
	}
	b.speakers = speakers.names
	return b.document(byTime), nil
}

// newWords drops a line that the last cue showed, or the part of it that it
// showed: live captions roll up, or grow a word at a time.
func newWords(line cueLine, shown []cueLine, adjacent bool) string {
	const mostLines = 4 // on a screen
	shown = shown[max(0, len(shown)-mostLines):]
	sameVoice := func(other cueLine) bool { return other.speaker == line.speaker || line.speaker == "" }
	if slices.ContainsFunc(shown, func(other cueLine) bool { return other.text == line.text && sameVoice(other) }) {
		return ""
	}
	if len(shown) == 0 || !adjacent || !sameVoice(shown[len(shown)-1]) {
		return line.text
	}
	return strings.TrimPrefix(line.text, shown[len(shown)-1].text+" ")
}

func (b *builder) trimEllipsis() {
	block := &b.blocks[len(b.blocks)-1]
	text := asString(b.text[max(block.Start, b.marks[len(b.marks)-1].at):])
	rest := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(text, "..."), "…"), " ")
	if rest != "" {
		b.text = b.text[:len(b.text)-len(text)+len(rest)]
		block.End = int32(len(b.text))
	}
}

// mendInterruptions moves the rest of a sentence ahead of what another voice said over it.
func mendInterruptions(cues []cue) {
	for i := 2; i < len(cues); i++ {
		before, between, after := cues[i-2].lines, cues[i-1].lines, cues[i].lines
		if len(before) > 0 && len(between) > 0 && len(after) > 0 && cues[i].start-cues[i-2].end < shortPause &&
			before[0].speaker == after[0].speaker && between[0].speaker != after[0].speaker && after[0].speaker != "" &&
			endsInLowerCase(asBytes(before[len(before)-1].text)) {
			cues[i-1], cues[i] = cues[i], cues[i-1]
		}
	}
}

// opensSentence and endsInLowerCase find the sentences of English captions that leave out full stops.
func opensSentence(text string) bool {
	switch text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))] {
	case "And", "But", "So", "We", "You", "They", "He", "She", "It", "This", "That", "There", "These", "What", "Now", "Then", "If", "When":
		return true
	}
	return false
}

func endsInLowerCase(text []byte) bool { return len(text) > 0 && text[len(text)-1]-'a' < 26 }

func looksLikeSRT(head string) bool {
	head = head[:min(len(head), 128)]
	if !strings.Contains(head, "-->") {
		return false
	}
	lines := strings.FieldsFunc(head, func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.ContainsFunc(lines[:min(len(lines), 2)], func(line string) bool {
		_, ok := parseTiming(line)
		return ok
	})
}

func parseCues(text string) []cue {
	var cues []cue
	inCue, number, last := false, 0, ""
	for line := range strings.Lines(text) {
		number++
		c, ok := parseTiming(line)
		if ok {
			n := len(cues) - 1
			if inCue && isDigits(last) && len(cues[n].lines) > 0 { // a counter with no blank line before it
				cues[n].lines = cues[n].lines[:len(cues[n].lines)-1]
			}
			cues, inCue = append(cues, c), true
		} else if strings.TrimSpace(line) == "" {
			// Automatic captions open a cue with a line of one space.
			inCue = inCue && line != "\n" && strings.Contains(last, "-->")
		} else if inCue {
			cues[len(cues)-1].addLine(line, number)
		}
		last = strings.TrimSpace(line)
	}
	return cues
}

// addLine takes a line of the file, in which several voices may speak.
func (c *cue) addLine(text string, number int) {
	for text != "" {
		end := 0
		if strings.IndexByte(text, '<') >= 0 { // few lines have a tag, and this search is much faster
			end = strings.Index(text[1:], "<v ") + 1
		}
		end = pick(end == 0, len(text), end)
		spoken := parseCueLine(text[:end], number)
		if spoken.text != "" || spoken.speaker != "" {
			c.lines = append(c.lines, spoken)
		}
		text = text[end:]
	}
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func parseTiming(line string) (c cue, ok bool) {
	from, rest, found := strings.Cut(line, "-->")
	if !found {
		return c, false
	}
	to, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	to, _, _ = strings.Cut(to, "\t")
	c.start, c.end = parseTime(strings.TrimSpace(from)), parseTime(to)
	return c, c.start >= 0 && c.end >= 0
}

// parseTime reads [hours:]minutes:seconds[.fraction], or returns -1.
func parseTime(stamp string) int {
	seconds, fields := 0.0, 0
	for field := range strings.SplitSeq(strings.Replace(stamp, ",", ".", 1), ":") {
		value, err := strconv.ParseFloat(field, 64)
		fields++
		if err != nil {
			return -1
		}
		seconds = 60*seconds + value
	}
	if fields < 2 || fields > 3 || !(seconds >= 0 && seconds < 2e6) {
		return -1
	}
	return int(seconds*1000 + 0.5)
}

// parseCueLine takes the tags and the marks of a new turn from a line.
func parseCueLine(text string, number int) cueLine {
	line := cueLine{number: number}
	if strings.ContainsAny(text, "<{&") {
		line.speaker = voiceOf(text)
		text = cutSpans(cutSpans(text, "<rt>", "</rt>"), "<rp>", "</rp>")      // how the characters before it are read
		if strings.Contains(text, "</s") || strings.Contains(text, "</del>") { // raised, lowered or struck out
			text = withoutRecordTags(text)
		}
		text = html.UnescapeString(cutSpans(withoutTags(text), `{\`, "}"))
	}
	line.text = strings.TrimSpace(text)
	rest := strings.TrimLeft(line.text, "-–—> ")
	isMinus := len(line.text) > 1 && line.text[0] != '>' && isDigit(line.text[1])
	if rest != line.text && !isMinus {
		line.text, line.newTurn = rest, true
	}
	return line
}

// voiceOf reads the name in WebVTT's "<v Ana>" or "<v.loud Ana>".
func voiceOf(line string) string {
	_, tag, _ := strings.Cut(line, "<v")
	tag, _, _ = strings.Cut(tag, ">")
	classes, name, _ := strings.Cut(tag, " ")
	if classes != "" && classes[0] != '.' {
		return ""
	}
	name, _ = clean(html.UnescapeString(name))
	return strings.TrimSpace(name)
}

// dropSounds keeps the spoken words: no song lines, and no sounds in brackets, which may take two lines.
func dropSounds(cues []cue) {
	for i := range cues {
		lines := cues[i].lines
		for j := range lines {
			text := lines[j].text
			if text != "" && text[0] < utf8.RuneSelf && text[0] != '(' && !strings.Contains(text, "[") {
				continue
			}
			unclosed := strings.Count(text, "[") > strings.Count(text, "]") || strings.HasPrefix(text, "(") && !strings.Contains(text, ")")
			if unclosed && j+1 < len(lines) && strings.ContainsAny(lines[j+1].text, ")]") {
				text, lines[j+1].text = text+" "+lines[j+1].text, ""
			}
			labelled := strings.HasPrefix(text, "[") && unicode.IsUpper(initialRune(text[1:])) // perhaps with who speaks
			text = strings.TrimSpace(withoutSounds(text))
			first, _ := utf8.DecodeRuneInString(text)
			lines[j].newTurn = lines[j].newTurn || labelled && unicode.IsUpper(first) && lines[j].speaker == ""
			if first == '(' && strings.IndexByte(text, ')') == len(text)-1 || first == '（' && strings.HasSuffix(text, "）") || first == '♪' || first == '♫' {
				text = ""
			}
			lines[j].text = text
		}
		cues[i].lines = slices.DeleteFunc(lines, func(line cueLine) bool { return line.text == "" })
	}
}

// withoutSounds cuts what is in square brackets, unless that is only numbers.
func withoutSounds(text string) string {
	if strings.IndexByte(text, '[') < 0 {
		return text
	}
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "[")
		inner, after, closed := strings.Cut(rest, "]")
		if !closed {
			return kept.String() + text
		}
		isNumbers := strings.ContainsFunc(inner, isDigitRune) && strings.Trim(inner, "0123456789,.-− ") == ""
		kept.WriteString(pick(isNumbers, text[:len(text)-len(after)], before))
		text = after
	}
}

func withoutTags(text string) string {
	var kept strings.Builder
	for {
		upToEnd, after, closed := strings.Cut(text, ">")
		if !closed {
			return kept.String() + text
		}
		start := strings.LastIndexByte(upToEnd, '<')
		tag := text[start+1:]
		isComparison := start < 0 || tag[0] == ' ' || isDigit(tag[0]) && strings.Contains(upToEnd[start:], " ")
		kept.WriteString(text[:pick(isComparison, len(upToEnd)+1, start)])
		text = after
	}
}

// dropTranslation keeps only the upper track of subtitles in which most cues
// pair a line in the Latin script with one in another.
func dropTranslation(cues []cue) {
	isLatin := func(line cueLine) bool {
		return !strings.ContainsFunc(line.text, func(r rune) bool { return r >= 0x370 && unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
	}
	paired := 0
	for _, c := range cues {
		n := len(c.lines)
		if n > 1 && isLatin(c.lines[0]) != isLatin(c.lines[n-1]) {
			paired++
		}
	}
	if 2*paired <= len(cues) {
		return
	}
	for i, c := range cues {
		lower := slices.IndexFunc(c.lines, func(line cueLine) bool { return isLatin(line) != isLatin(c.lines[0]) })
		if lower < 0 {
			lower = (len(c.lines) + 1) / 2
		}
		cues[i].lines = c.lines[:lower]
	}
}
