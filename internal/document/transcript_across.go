package document

import "strings"

// longestBareTurn is the size in bytes past which a labelled text must sound like
// speech to be a turn. An article has a label too: "New Delhi: The bank…".
const longestBareTurn = 500

// findTurnsAcross replaces the documents that are one turn each by copies with their
// speakers. One alone cannot tell a name from any other label, so all are weighed together.
func findTurnsAcross(docs []*Document) {
	c := &cast{}
	var turns []int
	conversations, bare := 0, 0
	for i, d := range docs {
		conversations += oneIf(len(d.Speakers) > 0 && d.mail == nil)
		start, words := d.openingTurn()
		if start.name == "" {
			continue
		}
		c.openings++
		c.add(start, words)
		turns = append(turns, i)
		mayBePlace := start.name == strings.ToUpper(start.name) && start.name != strings.ToLower(start.name) // "OSLO: "
		isName := looksLikeName(start.name) && !isFieldName(start.name) && !mayBePlace
		bare += oneIf(isName && len(d.Blocks) == 1 && len(words) <= longestBareTurn && endsSentence(words))
	}
	if c.turns == 0 || c.turns+conversations < 2 || 3*(c.turns+conversations) < 2*len(docs) {
		return
	}
	isSpoken := c.isConversation() && 3*c.personal >= len(c.order)
	if !isSpoken && (3*bare < 2*len(turns) || len(c.turnsOf)+conversations < 2) {
		return
	}
	for _, i := range turns {
		d := docs[i]
		t := turnCutter{cast: c, text: d.Text, ended: true, longTurns: true}
		blocks, speakers := t.cut(d.Blocks, transcriptLines(d.Text, 0))
		if len(speakers) > 0 {
			docs[i] = d.withBlocks(blocks, speakers)
		}
	}
}

// openingTurn reads the label of a document's first paragraph, unless that is a headline.
func (d *Document) openingTurn() (start turnStart, words string) {
	if len(d.Speakers) > 0 || d.mail != nil || d.HasRows() || len(d.Blocks) == 0 || d.Blocks[0].Kind != Paragraph {
		return turnStart{}, ""
	}
	paragraph := d.Text[d.Blocks[0].Start:d.Blocks[0].End]
	line, _, _ := strings.Cut(paragraph[:min(len(paragraph), 2*longestName)], "\n")
	start = labelOfLine(line)
	if len(d.Blocks) > 1 && !endsSentence(paragraph) {
		return turnStart{}, ""
	}
	return start, strings.TrimSpace(paragraph[start.size:])
}
