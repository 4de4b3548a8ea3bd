package document

// A transcript may be a table within a page, with a column for who speaks and one for what is said.

import (
	"slices"
	"strings"
)

// turnColumns are those of the table that is being written.
type turnColumns struct {
	speaker, words int
	count          int // of all its columns; 0 if it is no transcript
	firstBlock     int
	names          speakerList
}

// cellLabel returns the text of a cell that is as short as a name, or "".
func (b *builder) cellLabel(row tableRow, column int) string {
	blocks := b.cell(row, column)
	if len(blocks) != 1 || blocks[0].End-blocks[0].Start > longestName {
		return ""
	}
	return strings.TrimSuffix(string(b.text[blocks[0].Start:blocks[0].End]), ":")
}

func (b *builder) findTurnColumns(header tableRow) {
	find := func(names ...string) int {
		for column := range header.cellEnds {
			if slices.Contains(names, strings.ToLower(b.cellLabel(header, column))) {
				return column
			}
		}
		return -1
	}
	t := &b.turns
	t.speaker, t.words = find("speaker", "person", "participant"), find("text", "transcript", "dialogue", "utterance", "speech")
	t.count, t.firstBlock = pick(t.speaker < 0 || t.words < 0, 0, len(header.cellEnds)), header.firstBlock
}

// takeTurn gives the words of a row to its speaker, if the table is a transcript.
func (b *builder) takeTurn(row tableRow) bool {
	t := &b.turns
	if row.firstBlock <= t.firstBlock { // a table around it ends its row
		t.count = 0
	}
	if len(row.cellEnds) != t.count {
		return false
	}
	speaker := t.names.number(b.cellLabel(row, t.speaker))
	b.speakers = t.names.names
	var kept []Block
	for column := range t.count {
		blocks := b.cell(row, column)
		if column != t.words && (len(blocks) == 0 || !b.isProseCell(blocks, plainRow)) {
			continue // a name, a time or a number
		}
		for _, block := range blocks {
			block.Speaker = pick(column == t.words, speaker, 0)
			kept = append(kept, block)
		}
	}
	b.blocks = append(b.blocks[:row.firstBlock], kept...)
	return true
}
