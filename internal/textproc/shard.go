package textproc

import (
	"slices"

	"dppsum/internal/document"
)

// shard analyses a run of spans on one core.
type shard struct {
	*source
	scanner
	sentences []Sentence
	block     document.Block // the one that is being read
	opening   int            // the first token of the passage that is being read
	lines     []line         // scratch
	passages  []passage      // scratch
}

func newShard(src *source, terms *termTable) *shard {
	return &shard{source: src, scanner: scanner{terms: terms, elides: src.lexicon.elides}}
}

func (s *shard) addSpan(sp span) {
	for i, block := range s.docs[sp.doc].Blocks[sp.block : sp.block+sp.blocks] {
		if block.Start < block.End {
			s.addBlock(span{sp.doc, sp.block + int32(i), 1, max(sp.start, block.Start), min(sp.end, block.End)})
		}
	}
}

// addBlock takes a span that lies in one block.
func (s *shard) addBlock(sp span) {
	first := len(s.sentences)
	s.block = s.docs[sp.doc].Blocks[sp.block]
	opensBlock := sp.start == s.block.Start
	for _, p := range s.layOut(sp) {
		label := s.lexicon.abstractLabelSize(s.docs[sp.doc].Text, p)
		if label > 0 && p.kind == document.Paragraph && s.splitter != Lines {
			s.addPassage(sp.doc, passage{p.start, p.start + len("Abstract"), document.Heading})
			p.start += label
		}
		s.addPassage(sp.doc, p)
	}
	added := s.sentences[first:]
	if len(added) == 0 {
		return
	}
	for i := range added {
		added[i].Block = sp.block
	}
	if !opensBlock && isProse(added[0].Kind) {
		added[0].Traits &^= OpensParagraph
	}
	if s.block.Kind == document.Heading && s.block.Speaker != 0 && opensBlock { // each message of a mailbox is a unit
		added[0].Traits |= opensRecord
	}
	if s.block.Kind == document.Record {
		for i := range added {
			added[i].Traits |= inRecord
		}
		if opensBlock && !s.block.Continues {
			added[0].Traits |= opensRecord
		}
	}
}

func (s *shard) addPassage(doc int32, p passage) {
	text := s.docs[doc].Text[:p.end]
	whole := p
	if p.isProse() {
		p = s.lexicon.examine(s.docs[doc].Text, p, s.block.Speaker != 0)
	}
	s.quotes, s.opening = quotes{}, len(s.tokens)
	first := len(s.sentences)
	cutter := s.sentenceCutter(int(doc), text, p.start)
	for start := p.start; start < p.end; {
		end, next := p.end, p.end
		if s.splitter != Lines && p.kind != document.Heading && p.kind != document.Code && p.kind != document.Table {
			end, next = cutter.next(start)
		}
		if s.splitter != Lines && isTooLong(text[start:end]) {
			for start < end {
				cut := s.lexicon.fragmentEnd(text[:end], start)
				s.addSentence(doc, &p, start, cut, Fragment)
				start = cut
			}
		} else {
			s.addSentence(doc, &p, start, end, 0)
		}
		start = next
	}
	if len(s.sentences) == first && whole.end-whole.start <= longestSentence { // its only words may be those that were trimmed
		s.addSentence(doc, &whole, whole.start, whole.end, 0)
	}
	if len(s.sentences) > first {
		s.sentences[first].Traits |= OpensParagraph
	}
}

func (s *shard) addSentence(doc int32, p *passage, start, end int, traits Traits) {
	text := s.docs[doc].Text
	start, end = trim(text, start, end)
	first := len(s.tokens)
	c := candidate{text: text[start:end], passage: p, terms: s.terms, lexicon: s.lexicon}
	c.marks = s.scan(text, start, end)
	c.tokens, c.before = s.tokens[first:], s.tokens[max(s.opening, first-antecedentReach):first]
	if len(c.tokens) == 0 {
		return
	}
	c.alone, c.opensDocument = start == p.start && end == p.end, start <= int(s.docs[doc].Blocks[0].Start)+2
	c.plain, c.spoken = s.docs[doc].Plain, s.block.Speaker != 0 || !s.docs[doc].Plain && len(s.docs[doc].Speakers) > 0
	c.traits = traits | c.marks.traits | s.lexicon.endingTraits(c.text)
	if p.kind == document.Item {
		c.traits |= ListItem
	}
	c.opener, c.openerEnd = s.lexicon.opening(c.text, notice|toEditors|byline|leaning|leaningComma|phraseOpener|standalone|dummySubject)
	role := c.role()
	if role != Apparatus && c.leans() {
		c.traits |= Leans
	}
	if len(s.sentences) == cap(s.sentences) {
		s.sentences = slices.Grow(s.sentences, len(s.sentences)) // append would grow by a quarter, and copy far more
	}
	s.sentences = append(s.sentences, Sentence{
		Document: doc, Start: int32(start), End: int32(end),
		FirstToken: int32(first), EndToken: int32(len(s.tokens)),
		Size: Measure(c.text), Kind: p.kind, Role: role, Traits: c.traits,
	})
}
