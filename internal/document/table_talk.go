package document

import "slices"

// AsTalk returns the documents with the records of a chat export or a transcript made into
// paragraphs, since they are one conversation and not many answers. They keep their rows. None is changed.
func AsTalk(docs []*Document) []*Document {
	const leastTurns = 3 // for each speaker; in a survey or a list of tickets, most write once or twice
	names := map[string]bool{}
	records, turns := 0, 0
	for _, d := range docs {
		if !d.hasTurnsAsRecords() {
			continue
		}
		for _, block := range d.Blocks {
			records++
			if block.Speaker != 0 {
				turns, names[d.Speakers[block.Speaker-1]] = turns+1, true
			}
		}
	}
	if turns == 0 || turns < leastTurns*len(names) || 2*turns < records {
		return docs
	}
	docs = slices.Clone(docs)
	for i, d := range docs {
		if d.hasTurnsAsRecords() {
			blocks := slices.Clone(d.Blocks)
			for k := range blocks {
				blocks[k].Kind = Paragraph
			}
			docs[i] = d.withBlocks(blocks, d.Speakers)
		}
	}
	return docs
}

// hasTurnsAsRecords is false where a record holds a whole conversation.
func (d *Document) hasTurnsAsRecords() bool {
	return len(d.Speakers) > 0 && !slices.ContainsFunc(d.Blocks, func(b Block) bool { return b.Kind != Record || b.Continues })
}
