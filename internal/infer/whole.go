package infer

import (
	"slices"

	"dppsum/internal/document"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// takeWhole pins all of the prose if it fits, less small talk and what repeats.
func (c *Candidates) takeWhole() bool {
	text, role := c.Text, c.set.Role
	if c.request.Seen == nil {
		role = max(role, textproc.Scrap)
	}
	earlier, printed := passage.NewIndex(), map[string]int32{}
	taken, cost := map[int32]bool{}, 0
	for i := range int32(len(text.Sentences)) {
		s := &text.Sentences[i]
		if s.Role > role || c.seen(i) || text.Speaker(int(i)) != "" && passage.IsSmallTalk(text, int(i)) {
			continue
		}
		line := passage.Line(text, int(i))
		if same, ok := printed[line]; ok && c.set.SameContext(same, i) {
			continue
		}
		statement, repeats := passage.StatementOf(text, int(i)), false
		earlier.Find(statement, func(other int32, relation passage.Relation) {
			repeats = repeats || relation == passage.Repeats && text.Sentences[other].Document != s.Document && c.set.SameContext(other, i)
		})
		if repeats {
			continue
		}
		printed[line] = i
		earlier.Add(i, statement)
		members := []int32{i}
		if !c.inlinesContext() {
			members = c.context(members, i)
			if c.set.Introduces(i) && int(i)+1 < len(text.Sentences) && text.Sentences[i+1].Unit == s.Unit && text.Sentences[i+1].Kind != document.Heading {
				members = append(members, i+1) // an address or a command completes it
			}
		} else if c.set.Introduces(i) {
			members = nil
		}
		for _, sentence := range members {
			if !taken[sentence] {
				taken[sentence] = true
				cost += c.passage(sentence, true).Cost
			}
		}
		if cost > c.Limit.Capacity || s.Kind == document.Code {
			return false
		}
	}
	if len(taken) == 0 {
		return false
	}
	c.whole, c.alone = true, taken
	for sentence := range taken {
		c.Sentences = append(c.Sentences, sentence)
	}
	slices.Sort(c.Sentences)
	c.pinned = slices.Clone(c.Sentences)
	return true
}
