package document

import (
	"iter"
	"slices"
	"strings"
	"time"
)

// mailFacts is what InOrder needs to know of a document that is mail.
type mailFacts struct {
	date   time.Time      // of its first message; zero if unknown
	line   int            // of the file, at which the message starts
	quotes map[int32]bool // the starts of the blocks that are quotations
	// either is the speaker of what its sender or the quoted author wrote, or 0.
	sender, either int32
}

func (m *mailFacts) markQuote(block Block) {
	if m.quotes == nil {
		m.quotes = map[int32]bool{}
	}
	m.quotes[block.Start] = true
}

// InOrder returns the documents with those that are dated mail sorted by date,
// and without the quotations whose original is in another message. All other
// documents keep their places. Those that are turns of one conversation get their speakers. None is changed.
func InOrder(docs []*Document) []*Document {
	docs = slices.Clone(docs)
	findTurnsAcross(docs)
	var places []int
	var dated []*Document
	for i, d := range docs {
		if d.mail != nil && !d.mail.date.IsZero() {
			places, dated = append(places, i), append(dated, d)
		}
	}
	slices.SortStableFunc(dated, func(a, b *Document) int { return a.mail.date.Compare(b.mail.date) })
	for i, place := range places {
		docs[place] = dated[i]
	}
	written := originalsOfQuotes(docs)
	writers := newFirstWriters()
	for i, d := range docs {
		if d.mail != nil && (len(docs) > 1 || len(d.mail.quotes) > 0) {
			docs[i] = d.withoutQuotesOf(written, writers)
		}
	}
	return docs
}

// phrase is a run of words by which a quotation is matched, however it was cut and wrapped.
type phrase [4]string

// originalsOfQuotes tells, for each phrase of a quotation, whether some message has it as its own words.
func originalsOfQuotes(docs []*Document) map[phrase]bool {
	written := map[phrase]bool{}
	for p := range mailPhrases(docs, true) {
		written[p] = false
	}
	if len(written) == 0 {
		return nil
	}
	for p := range mailPhrases(docs, false) {
		_, quoted := written[p]
		if quoted {
			written[p] = true
		}
	}
	return written
}

// mailPhrases yields the phrases of the quotations, or else of the senders' own words.
func mailPhrases(docs []*Document, quoted bool) iter.Seq[phrase] {
	return func(yield func(phrase) bool) {
		for _, d := range docs {
			for _, block := range d.Blocks {
				if d.mail == nil || d.mail.quotes[block.Start] != quoted {
					continue
				}
				for p := range phrasesOf(d.Text[block.Start:block.End]) {
					if !yield(p) {
						return
					}
				}
			}
		}
	}
}

// phrasesOf yields each word of text with the words before it.
func phrasesOf(text string) iter.Seq[phrase] {
	return func(yield func(phrase) bool) {
		var p phrase
		for word := range strings.FieldsSeq(text) {
			p = phrase{p[1], p[2], p[3], word}
			if !yield(p) {
				return
			}
		}
	}
}

func (d *Document) withoutQuotesOf(written map[phrase]bool, writers *firstWriters) *Document {
	blocks, copied := writers.withoutCopies(d)
	blocks = slices.DeleteFunc(blocks, func(block Block) bool {
		if !d.mail.quotes[block.Start] {
			return false
		}
		found, all := 0, 0
		for p := range phrasesOf(d.Text[block.Start:block.End]) {
			found, all = found+oneIf(written[p]), all+1
		}
		return 2*found >= all
	})
	if !copied && len(blocks) == len(d.Blocks) {
		return d
	}
	for i := range blocks {
		if copied && d.mail.either != 0 && blocks[i].Speaker == d.mail.either { // the original is known, and this is not in it
			blocks[i].Speaker = d.mail.sender
		}
	}
	return d.withBlocks(blocks, d.Speakers)
}

// withBlocks returns a copy of a document. One that has rows must keep each block in its place.
func (d *Document) withBlocks(blocks []Block, speakers []string) *Document {
	return &Document{
		Name: d.Name, Text: d.Text, Blocks: blocks, Plain: d.Plain, Speakers: speakers, Notes: d.Notes,
		recordGroups: d.recordGroups, edits: d.edits, marks: d.marks, places: d.places, mail: d.mail,
	}
}
