package document

import "strings"

// nameSpeakers moves the names that start the lines of cues into their speakers,
// and gives the lines without a name theirs, where that is sure.
func nameSpeakers(cues []cue) {
	nameFromParentheses(cues)
	labels, labelled, tagged := map[string]int{}, 0, 0
	for _, c := range cues {
		for i, line := range c.lines {
			name := labelOfLine(line.text).name
			if name != "" {
				labels[name]++
				labelled += oneIf(i == 0)
			}
			tagged += oneIf(i == 0 && line.speaker != "")
		}
	}
	if 2*tagged > len(cues) {
		carrySpeakers(cues)
		return
	}
	// Meeting software names the speaker of every cue, in whatever way people call themselves.
	everyCue := 2*labelled > len(cues)
	ownLines := !everyCue && namesFillFirstLines(cues)
	if len(labels) == 0 && tagged == 0 && !ownLines {
		return
	}
	for _, c := range cues {
		for i := range c.lines {
			line := &c.lines[i]
			start := labelOfLine(line.text)
			switch name := start.name; {
			case ownLines && i == 0:
				line.speaker, line.text = line.text, ""
			case name == "" || start.timed || line.speaker != "":
			case everyCue && i == 0 && (labels[name] > 1 || looksLikeName(name) && !isFieldName(name) || !strings.Contains(name, " ") || looksLikeHandle(name)),
				looksLikeName(name) && !isFieldName(name) && (labels[name] > 1 || strings.Contains(name, " ") || name == strings.ToUpper(name)):
				line.speaker, line.text = name, line.text[start.size:]
			}
		}
	}
	carrySpeakers(cues)
}

// nameFromParentheses reads Google Meet's captions, in which "(Ana)" stands above the words of
// nearly every cue. A film has its sounds in that form, but in few cues.
func nameFromParentheses(cues []cue) {
	const fewestCues = 3
	isName := func(text string) bool { return strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") }
	unnamed := 0
	for _, c := range cues {
		unnamed += oneIf(len(c.lines) < 2 || !isName(c.lines[0].text))
		if 4*unnamed > len(cues) || len(cues) < fewestCues {
			return
		}
	}
	for _, c := range cues {
		for i, line := range c.lines {
			if isName(line.text) && i+1 < len(c.lines) && (i == 0 || looksLikeName(line.text[1:]) || line.text == "()") {
				c.lines[i] = cueLine{number: line.number, speaker: tidyName(line.text[1 : len(line.text)-1]), newTurn: true}
			}
		}
	}
}

func labelOfLine(text string) turnStart {
	if !strings.Contains(text, ":") && !strings.Contains(text, "：") {
		return turnStart{}
	}
	return readTurnStart(text)
}

// namesFillFirstLines recognizes the transcripts of Teams, in which a name is the first line of each cue.
func namesFillFirstLines(cues []cue) bool {
	names := map[string]bool{}
	for _, c := range cues {
		if len(c.lines) < 2 || !looksLikeName(c.lines[0].text) || tidyName(c.lines[0].text) == "" {
			return false
		}
		names[c.lines[0].text] = true
	}
	return len(names) < len(cues)
}

// carrySpeakers gives a line the speaker of the line before if it goes on with
// that sentence, or if the file names each speaker only when they start to speak.
// A film's subtitles name only the few who are not seen.
func carrySpeakers(cues []cue) {
	named, repeated, firstNamed := 0, 0, false
	last := ""
	for i, c := range cues {
		if len(c.lines) == 0 || c.lines[0].speaker == "" {
			continue
		}
		firstNamed = firstNamed || i == 0
		named, repeated, last = named+1, repeated+oneIf(c.lines[0].speaker == last), c.lines[0].speaker
	}
	namesChanges := firstNamed && (repeated == 0 || 2*named <= len(cues) && 4*repeated <= named)
	speaker, ended := "", true
	for _, c := range cues {
		for i := range c.lines {
			line := &c.lines[i]
			if line.speaker == "" && !line.newTurn && (i > 0 || !ended || namesChanges) {
				line.speaker = speaker
			}
			speaker, ended = line.speaker, endsSentence(line.text)
		}
	}
}
