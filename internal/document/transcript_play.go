package document

// A play opens each speech with "Ham. " or "HAMLET. ", or with "HAMLET" before a tab or on a line of
// its own. Prose has such lines too, so they must come back and open most of the paragraphs.

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
)

// play is what a sample of a text shows of its labels.
type play struct {
	sample string
	// labelsAt is, for each indent, how far the lines with a label outweigh the others.
	labelsAt        map[int]int
	namesStandAlone bool            // most labels are all of their line
	isWord          map[string]bool // of each label: the sample also has it in small letters
}

// findPlay returns nil unless text is a play. It reads two places, past any preface, since one may be a long speech.
func findPlay(text string) *play {
	const sampleBytes = 4 << 10
	if len(text) <= 2*sampleBytes {
		return playOf(text)
	}
	return cmp.Or(playOf(text[len(text)/4:][:sampleBytes]), playOf(text[len(text)/2:][:sampleBytes]))
}

func playOf(sample string) *play {
	const (
		fewestTurns = 6
		otherLine   = 3 // the weight of a line with no label
	)
	labels, alone := 0, 0
	for line := range strings.Lines(sample) {
		label := readPlayLabel(line)
		labels, alone = labels+oneIf(label.name != ""), alone+oneIf(label.size == len(line))
	}
	if labels < fewestTurns {
		return nil
	}
	p := &play{sample: sample, labelsAt: map[int]int{}, isWord: map[string]bool{}, namesStandAlone: 2*alone > labels}
	for start, end := range lineRanges(sample) {
		if start < end {
			p.labelsAt[indentOf(sample[start:end])] += pick(readPlayLabel(sample[start:end]).name != "", 1, -otherLine)
		}
	}
	var c cast
	for line := range p.lines(sample) {
		c.openings += oneIf(line.closes || line.name != "")
		c.add(line.turnStart, firstLine(sample[line.start+line.size:]))
	}
	if c.turns < fewestTurns || len(c.turnsOf) < 2 || 2*len(c.turnsOf) > c.turns || 2*c.turns < c.openings || 3*c.personal < len(c.order) || c.isForm() {
		return nil
	}
	return p
}

// lines yields the lines of text with the speeches that they open. A paragraph
// with no label may be a stage direction, so it is nobody's.
func (p *play) lines(text string) iter.Seq[transcriptLine] {
	return func(yield func(transcriptLine) bool) {
		above, afterBlank, belowName, inCast := "", true, false, false
		for start, end := range lineRanges(text) {
			if start == end {
				afterBlank = true
				continue
			}
			content := text[start:end]
			line := transcriptLine{turnStart: readPlayLabel(content), start: start, end: end, afterBlank: afterBlank}
			indent := indentOf(content)
			isDirection := isStageDirection(content[indent:])
			if afterBlank && line.name == "" && p.namesStandAlone && !isDirection && isBareName(content) {
				line.turnStart = turnStart{name: content[indent:], size: len(content), official: true}
			}
			line.titled = indent > 0 && p.labelsAt[indent] > 0
			inCast = opensCast(content) || inCast && !endsCast(content[indent:], start)
			isSure := line.titled || line.size == len(content) || line.name == strings.ToUpper(line.name)
			mayOpenSpeech := line.name != "" && !inCast && !isDirection && !belowName
			if !mayOpenSpeech || !isSure && (!afterBlank && !endsSentence(above) || p.hasWord(line.name)) {
				line.turnStart = turnStart{}
				line.closes = !belowName && afterBlank || isDirection
			}
			if !yield(line) {
				return
			}
			above, afterBlank, belowName = content, false, line.size == len(content)
		}
	}
}

func isStageDirection(line string) bool {
	return hasAnyPrefix(line, "Enter ", "Re-enter ", "Exit", "Exeunt", "Flourish", "Alarum") || line == "Dies"
}

// isBareName accepts a line such as "Nurse" or "First Citizen".
func isBareName(line string) bool {
	return looksLikeName(line) && !endsSentence(line) && !hasAnyPrefix(line, "ACT ", "SCENE ")
}

// opensCast knows the heading of the list of persons, whose names open no speeches.
func opensCast(line string) bool {
	return strings.EqualFold(strings.Trim(line, " ."), "Dramatis Personae")
}

// endsCast reports whether the play itself has begun by the line at an offset.
func endsCast(line string, offset int) bool {
	const longestCast = 8 << 10 // bytes
	return offset >= longestCast || hasAnyPrefix(strings.ToUpper(line), "ACT ", "SCENE", "PROLOGUE", "ENTER ")
}

// hasWord tells "Well." and "Right." from names.
func (p *play) hasWord(label string) bool {
	const mostLabels = 1000 // it keeps the time linear
	found, known := p.isWord[label]
	if !known && len(p.isWord) < mostLabels {
		found = isPersonal(label) || strings.Contains(p.sample, " "+strings.ToLower(label)+" ")
		p.isWord[label] = found
	}
	return found
}

// readPlayLabel reads up to three words with capitals, which end at a full stop or are all of their line.
func readPlayLabel(line string) turnStart {
	const longest, mostSpaces = 28, 2
	rest := line[indentOf(line):]
	end, spaces := 0, 0
	for ; end < len(rest) && rest[end] != '.' && rest[end] != '\n' && rest[end] != '\t'; end++ {
		opensWord := end == 0 || rest[end-1] == ' '
		spaces += oneIf(rest[end] == ' ')
		if end == longest || spaces > mostSpaces || opensWord && !unicode.IsUpper(initialRune(rest[end:])) && (end == 0 || !isDigit(rest[end])) {
			return turnStart{}
		}
	}
	name, words := rest[:end], strings.TrimPrefix(rest[end:], ".")
	speech := strings.TrimLeft(words, " \t\n")
	switch {
	case len(name) < 2, strings.ContainsAny(name, ",()"), tidyName(name) == "", isShortTitle(name), hasAnyPrefix(strings.ToUpper(name), "ACT ", "SCENE ", "ENTER ", "EXIT", "EXEUNT"):
		return turnStart{}
	case speech == "" && name != strings.ToUpper(name):
		return turnStart{}
	case speech != "" && rest[end] == '\t' && (name == strings.ToUpper(name) || !strings.Contains(speech, "\t")) && strings.ContainsFunc(speech, unicode.IsLetter): // and no row of a table
	case speech != "" && (words[0] != ' ' || unicode.IsLower(initialRune(speech)) || isDigit(speech[0]) || len(speech) > 2 && speech == strings.ToUpper(speech)):
		return turnStart{}
	}
	return turnStart{name: name, size: len(line) - len(speech), official: true}
}
