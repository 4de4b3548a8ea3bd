package document

// A reply may repeat an earlier message with no mark at all. Only the earlier message shows whose words those are.

import (
	"hash/maphash"
	"iter"
)

// shortestCopy is the fewest letters of a sentence that two people do not write alike by chance.
const shortestCopy = 32

// firstWriters knows who first wrote each sentence, by the hash of its letters.
type firstWriters struct {
	seed    maphash.Seed
	names   map[uint64]string
	letters []byte // scratch
}

func newFirstWriters() *firstWriters {
	return &firstWriters{seed: maphash.MakeSeed(), names: map[uint64]string{}}
}

// isCopy reports whether somebody else wrote a sentence before. If nobody did, it notes the writer.
func (w *firstWriters) isCopy(sentence, writer string) bool {
	w.letters = w.letters[:0]
	for i := range len(sentence) {
		if sentence[i] >= 'A' || isDigit(sentence[i]) {
			w.letters = append(w.letters, sentence[i])
		}
	}
	if len(w.letters) < shortestCopy {
		return false
	}
	key := maphash.Bytes(w.seed, w.letters)
	first, found := w.names[key]
	if !found {
		w.names[key] = writer
	}
	return found && first != writer
}

// withoutCopies cuts the sentences that others wrote first out of a message's own
// blocks. The messages must come in order. It reports whether there were any.
func (w *firstWriters) withoutCopies(d *Document) (blocks []Block, copied bool) {
	blocks = make([]Block, 0, len(d.Blocks))
	for _, block := range d.Blocks {
		if block.Kind == Paragraph && block.Speaker != 0 && !d.mail.quotes[block.Start] {
			for start, end := range roughSentences(d.Text, block) {
				if !w.isCopy(d.Text[start:end], d.Speakers[block.Speaker-1]) {
					continue
				}
				if block.Start < start {
					blocks = append(blocks, Block{Start: block.Start, End: start, Speaker: block.Speaker})
				}
				block.Start, copied = end, true
			}
		}
		if block.Start < block.End {
			blocks = append(blocks, block)
		}
	}
	return blocks, copied
}

// roughSentences cuts a block after each stop that white space follows.
func roughSentences(text string, block Block) iter.Seq2[int32, int32] {
	return func(yield func(start, end int32) bool) {
		start := block.Start
		for i := start + 1; i <= block.End; i++ {
			if i < block.End && (text[i] > ' ' || text[i-1] != '.' && text[i-1] != '?' && text[i-1] != '!') {
				continue
			}
			if !yield(start, i) {
				return
			}
			start = i
		}
	}
}
