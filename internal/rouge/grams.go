package rouge

// gram is a pair of tokens, or one token alone.
type gram uint64

func pair(first, second Token) gram { return gram(first+1)<<32 | gram(second) }

// appendGrams lists what a metric other than L counts.
func appendGrams(grams []gram, metric Metric, tokens []Token) []gram {
	for i, token := range tokens {
		later := tokens[i+1:]
		// ROUGE-1.5.5's SU4 leaves out the unigram of the last token.
		if metric == R1 || metric == SU4 && len(later) > 0 {
			grams = append(grams, gram(token))
		}
		reach := [Metrics]int{R2: 1, SU4: 5}[metric]
		for _, second := range later[:min(reach, len(later))] {
			grams = append(grams, pair(token, second))
		}
	}
	return grams
}

// gramTable counts the grams of every reference.
type gramTable struct {
	rows   map[gram]int32
	counts []int32 // a row for each gram, a column for each reference
	total  int
	// Scratch for one summary: its grams, and how often each row has been met.
	grams []gram
	met   []int32
}

func newGramTable(metric Metric, references []passage) *gramTable {
	var grams []gram
	ends := make([]int, len(references))
	for r, reference := range references {
		grams = appendGrams(grams, metric, reference.tokens)
		ends[r] = len(grams)
	}
	t := &gramTable{rows: make(map[gram]int32, len(grams)), total: len(grams), grams: grams}
	width, start := len(references), 0
	t.counts = make([]int32, 0, len(grams)*min(width, 4))
	for r, end := range ends {
		for _, g := range grams[start:end] {
			row, ok := t.rows[g]
			if !ok {
				row = int32(len(t.rows))
				t.rows[g] = row
				t.counts = append(t.counts, make([]int32, width)...)
			}
			t.counts[int(row)*width+r]++
		}
		start = end
	}
	t.met = make([]int32, len(t.rows))
	return t
}

// Overlap scores tokens as they are, with no cut, by R1, R2 or SU4.
func (s *Scorer) Overlap(metric Metric, tokens []Token) Score {
	if s.grams[metric] == nil {
		s.grams[metric] = newGramTable(metric, s.references)
	}
	t, width, hits := s.grams[metric], len(s.references), 0
	t.grams = appendGrams(t.grams[:0], metric, tokens)
	clear(t.met)
	for _, g := range t.grams {
		row, ok := t.rows[g]
		if !ok {
			continue
		}
		t.met[row]++
		for _, count := range t.counts[int(row)*width:][:width] {
			if count >= t.met[row] {
				hits++
			}
		}
	}
	return newScore(hits, t.total, len(t.grams)*width)
}
