package infer

// A meeting is read for its decisions, its proposals and who will do what.
var talkPreferences = []preference{
	{"open_point", talk, -0.05, 0, "need to decide|have to decide|need to make a|can you|could you|do you|don , t know|not sure|next topic|next item|agenda"},
	{"decision", talk, 0.15, 0.06, "decided|decision is|final decision|we agree|agreed|have consensus|consensus is|no objection|no objections|no opposition|" +
		"approved|rejected|reject|rejecting|accepted|adopted|resolved that|leaning towards|move forward with|go ahead with|settled|" +
		"conclusion is|let , s go with|we , ll go with|we will go with|we are going with|we , re going with|motion carries|so ordered"},
	{"commitment", talk, 0.1, 0, "propose|proposal is|suggest|we will|i will|action item|plan is|deadline|by next|by tomorrow"},
}

// minutes are what the course of a meeting says about its sentences.
type minutes struct {
	shares []float32       // see favour; nil for other kinds of text
	needs  map[int32]int32 // for a decision that does not name its subject, the line that does
}

func (x *Index) takeMinutes() minutes { return minutes{} }

// agendaLine returns the line that says what a decision is about, if it needs one.
func (c *Candidates) agendaLine(sentence int32) []int32 {
	if c.request.Query != "" {
		return nil
	}
	line, found := c.minutes().needs[sentence]
	if !found {
		return nil
	}
	return []int32{line}
}
