package points

import (
	"math"

	"dppsum/internal/memory"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// entry is one non-zero value of a sparse vector.
type entry struct {
	index int32
	value float32
}

// claim is a sentence as the rule for repeats sees it.
type claim struct {
	statement passage.Statement
	tone      passage.Tone
}

func (s *space) claimOf(sentence int32) claim {
	statement := passage.StatementOf(s.text, int(sentence))
	return claim{statement, statement.Tone()}
}

// complains counts a bare negation too, since in a review it mostly is a complaint.
func (c *claim) complains() bool { return c.tone == passage.Complaint || c.tone == passage.Denial }

// contradicts reports whether two claims are different points, however alike their words.
func (c *claim) contradicts(other *claim) bool {
	return c.tone.Opposes(other.tone) || passage.Compare(c.statement, other.statement) == passage.Conflicts
}

// target is a sentence that others are matched against.
type target struct {
	claim
	sentence int32
	vector   []entry
	kinds    kindCounts
	breaks   int // the commas and dashes that part it
}

// matcher finds the cosines of any sentence with a fixed list of targets, in time
// linear in the words that they share. It is not safe for concurrent use.
type matcher struct {
	*space
	targets []target
	holders [][]entry // by column: the targets that hold it, with its value in each

	seen    []int32 // by column: the last call of appendVector that met it
	calls   int32
	sums    []match // by target
	matches []match
}

// match is what a sentence shares with a target.
type match struct {
	target      int32
	shared      int32      // words
	kinds       kindCounts // of those
	first, last int32      // their places among the words of the sentence
	whole       bool       // the sentence has no other words
	cosine      float32
	held        float32 // the share of the target's squared length that is in them
}

func newMatcher(s *space, sentences []int32) *matcher {
	m := &matcher{space: s, holders: memory.Table[[]entry](len(s.weights)), seen: memory.Table[int32](len(s.weights)), sums: make([]match, len(sentences))}
	for i, sentence := range sentences {
		vector := m.appendVector(nil, sentence)
		breaks := 0
		for _, token := range s.text.TokensOf(int(sentence)) {
			if token&textproc.AfterBreak != 0 {
				breaks++
			}
		}
		m.targets = append(m.targets, target{claim: s.claimOf(sentence), sentence: sentence, vector: vector, breaks: breaks})
		for _, e := range vector {
			m.targets[i].kinds[s.kinds[e.index]]++
			m.holders[e.index] = append(m.holders[e.index], entry{int32(i), e.value})
		}
	}
	return m
}

// appendVector appends a sentence's unit vector to an empty slice. Each word counts once.
func (m *matcher) appendVector(vector []entry, sentence int32) []entry {
	m.calls++
	squared := float32(0)
	for _, token := range m.text.TokensOf(int(sentence)) {
		column := m.columns[token.Term()]
		weight := m.weights[column]
		if weight > 0 && m.seen[column] != m.calls {
			m.seen[column] = m.calls
			vector = append(vector, entry{column, weight})
			squared += weight * weight
		}
	}
	length := float32(math.Sqrt(float64(squared)))
	for i := range vector {
		vector[i].value /= length
	}
	return vector
}

// match returns the targets that share a word with a vector. The result is valid until the next call.
func (m *matcher) match(vector []entry) []match {
	m.matches = m.matches[:0]
	for place, e := range vector {
		for _, holder := range m.holders[e.index] {
			sum := &m.sums[holder.index]
			if sum.shared == 0 {
				m.matches = append(m.matches, match{target: holder.index})
				sum.first = int32(place)
			}
			sum.shared++
			sum.last = int32(place)
			sum.kinds[m.kinds[e.index]]++
			sum.cosine += e.value * holder.value
			sum.held += holder.value * holder.value
		}
	}
	for i, found := range m.matches {
		m.matches[i] = m.sums[found.target]
		m.matches[i].target = found.target
		m.matches[i].whole = int(m.matches[i].shared) == len(vector)
		m.sums[found.target] = match{}
	}
	return m.matches
}
