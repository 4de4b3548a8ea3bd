package features

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"dppsum/internal/textproc"
)

// Sentences describes each sentence of the evidence for the sentence model.
type Sentences struct {
	*view
	entries []sentence
}

// sentence is what the sentence model's features are made of.
type sentence struct {
	place
	content
	traits                                           textproc.Traits
	centrality, nearCentrality                       float32 // relative to the mean sentence's
	cue, standardCue, headingCue                     float32
	overEarlier, overLater, earlyPersonal            float32
	cueBefore, cueAfter, nearCue                     float32
	relevance, besideRelevance                       float32
	nearRelevance, answer, nearAnswer                float32
	farRelevance, farAnswer, earlierRelevance        float32
	closeRelevance, closeAnswer, asked, speakerShare float32
}

// prescreenSize is how many sentences of a long text the sentence model judges as choices.
func prescreenSize(picks float64) int { return int(200 + 20*picks) }

// NewSentences measures the sentences of an input, or a sample of a long one.
func NewSentences(in Input, choices Choices) *Sentences {
	v := newView(in, choices, prescreenSize(choices.Picks))
	s := &Sentences{view: v, entries: make([]sentence, len(v.evidence))}
	s.measurePlaces()
	s.measureContent()
	s.measureCues()
	s.measureOrder()
	s.measureSpeakers()
	for k, i := range v.evidence {
		e := &s.entries[k]
		e.traits = v.Text.Sentences[i].Traits
		e.centrality = float32(v.Centrality[i] / v.meanCentrality)
		e.nearCentrality = float32(around(v.Centrality, i, nearSentences) / v.meanCentrality)
		if v.relevance != nil {
			e.relevance = float32(v.relativeRelevance(int(i)))
			e.besideRelevance = v.relevanceAround(i, 1)
			e.closeRelevance = v.relevanceAround(i, nearSentences)
			e.nearRelevance = v.relevanceAround(i, farSentences)
			e.farRelevance = v.relevanceAround(i, itemSentences)
			// A subject is named when it comes up, and is then discussed without its name.
			e.earlierRelevance = v.relevanceAround(max(0, i-farSentences), farSentences)
		}
		if v.Answers != nil {
			e.closeAnswer = logAnswer(around(v.Answers, i, nearSentences))
			e.farAnswer = logAnswer(around(v.Answers, i, itemSentences))
			e.answer, e.nearAnswer = logAnswer(v.Answers[i]), logAnswer(around(v.Answers, i, farSentences))
		}
	}
	return s
}

// How far a sentence's surroundings reach on each side. A topic lasts longer than a point, and an item of an agenda longer still.
const nearSentences, farSentences, itemSentences = 4, 20, 70

// around is the mean of the values within reach of a sentence, without its own.
func around[T float32 | float64](values []T, sentence int32, reach int) float64 {
	near := values[max(0, int(sentence)-reach):min(len(values), int(sentence)+reach+1)]
	sum, least := T(0), T(0)
	for _, value := range near {
		sum += value
		least += min(0, value) // rounding must not make a sum of positive values negative
	}
	return max(float64(least), float64(sum-values[sentence])) / float64(max(1, len(near)-1))
}

// relevanceAround is 1 where the sentences within reach are as close to the query as the mean one.
func (v *view) relevanceAround(sentence int32, reach int) float32 {
	return float32(math.Sqrt(around(v.relevance, sentence, reach) / v.meanRelevance))
}

// logAnswer is 0 for a sentence that does not bear on the query.
func logAnswer(probability float64) float32 {
	const least = 1e-4
	return float32(quickLog(1 + max(0, probability)/least))
}

func (s *Sentences) measureCues() {
	if s.lexicon == nil || len(s.entries) == 0 {
		return
	}
	var cues []Cue
	all := make([]float64, len(s.entries))
	section, headingCue := int32(textproc.None), float32(0)
	for k, i := range s.evidence {
		if s.Text.Sentences[i].Section != section {
			cues = s.headingCues(cues[:0], i)
			section, headingCue = s.Text.Sentences[i].Section, weigh(s.lexicon, cues)
		}
		cues = s.phraseCues(cues[:0], s.Text.TokensOf(int(i)))
		e := &s.entries[k]
		e.cue, e.headingCue = s.wordCues[i]+weigh(s.lexicon, cues), headingCue
		e.cueBefore, e.cueAfter = s.wordCues[max(0, i-1)], s.wordCues[min(int(i)+1, len(s.wordCues)-1)]
		e.nearCue = float32(around(s.wordCues, i, nearSentences))
		all[k] = float64(e.cue)
	}
	const leastDeviation = 0.05
	mean, deviation := stat.PopMeanStdDev(all, nil)
	for k := range s.entries {
		s.entries[k].standardCue = float32((all[k] - mean) / (leastDeviation + deviation))
	}
}

// measureOrder compares each sentence with those before and after it in its unit.
// Writers state a result first, and then go into its details in much the same words.
func (s *Sentences) measureOrder() {
	const lowCue = -0.3 // stands in where there is no other sentence
	opensUnit := func(k int) bool {
		return k == 0 || k == s.Len() || s.Text.Sentences[s.evidence[k]].Unit != s.Text.Sentences[s.evidence[k-1]].Unit
	}
	var highest, personal float32
	for k := range s.entries {
		if opensUnit(k) {
			highest, personal = lowCue, 0
		}
		e := &s.entries[k]
		e.overEarlier, highest = e.cue-highest, max(highest, e.cue)
		if e.firstPerson > 0 {
			personal++
			e.earlyPersonal = 1 / personal
		}
	}
	for k := s.Len() - 1; k >= 0; k-- {
		if opensUnit(k + 1) {
			highest = lowCue
		}
		e := &s.entries[k]
		e.overLater, highest = e.cue-highest, max(highest, e.cue)
	}
}

func (s *Sentences) measureSpeakers() {
	if s.shape.spoken == 0 {
		return
	}
	type voice struct{ sentences, asked float32 }
	voices, anyAsked := map[string]*voice{}, float32(0)
	for _, i := range s.evidence {
		name := s.Text.Speaker(int(i))
		if voices[name] == nil {
			voices[name] = &voice{asked: float32(indicator(s.Asked != nil && s.Asked(name)))}
			anyAsked = max(anyAsked, voices[name].asked)
		}
		voices[name].sentences++
	}
	for k, i := range s.evidence {
		v := voices[s.Text.Speaker(int(i))]
		s.entries[k].speakerShare, s.entries[k].asked = v.sentences/float32(len(s.entries)), 2*v.asked-anyAsked
	}
}

// Len is the number of sentences that are described.
func (s *Sentences) Len() int { return len(s.entries) }

// Sentence returns the index in the text of the k-th.
func (s *Sentences) Sentence(k int) int32 { return s.evidence[k] }

// Fill writes the features of the k-th.
func (s *Sentences) Fill(k int, values []float64) {
	s.entries[k].describe(&row{values: values}, &s.shape)
}

// SentenceNames lists the inputs of the sentence model.
func SentenceNames() []string {
	return namesOf(func(r *row) { new(sentence).describe(r, new(shape)) })
}

func (e *sentence) describe(r *row, s *shape) {
	r.put("constant", 1)
	e.place.describe(r)
	e.content.describe(r)
	r.put("centrality", float64(e.centrality))
	r.put("nearby_centrality", float64(e.nearCentrality))
	r.put("cue", float64(e.cue))
	r.put("cue_in_input", float64(e.standardCue))
	r.put("cue_of_heading", float64(e.headingCue))
	r.put("cue_before", float64(e.cueBefore))
	r.put("cue_after", float64(e.cueAfter))
	r.put("cue_over_earlier", float64(e.overEarlier))
	r.put("cue_over_later", float64(e.overLater))
	r.put("first_person_early", float64(e.earlyPersonal))
	r.put("cue_nearby", float64(e.nearCue))
	r.put("query_relevance", float64(e.relevance))
	r.put("relevance_beside", float64(e.besideRelevance))
	r.put("nearby_relevance", float64(e.nearRelevance))
	r.put("query_answer", float64(e.answer))
	r.put("query_answer_nearby", float64(e.nearAnswer))
	r.put("relevance_close_by", float64(e.closeRelevance))
	r.put("query_answer_close_by", float64(e.closeAnswer))
	r.put("relevance_far_around", float64(e.farRelevance))
	r.put("query_answer_far_around", float64(e.farAnswer))
	r.put("relevance_before", float64(e.earlierRelevance))
	r.put("speaker_in_query", float64(e.asked))
	r.put("speaker_share", float64(e.speakerShare))
	e.describeForm(r)
	s.describe(r)
}

func (e *sentence) describeForm(r *row) {
	r.flag("quotation", e.traits.Has(textproc.HasQuote|textproc.InsideQuote))
	r.flag("leaning_opener", e.traits.Has(textproc.Leans))
	r.flag("question", e.traits.Has(textproc.Question|textproc.Exclamation))
	r.flag("unfinished", e.traits.Has(textproc.Unfinished))
	r.flag("list_item", e.traits.Has(textproc.ListItem))
}
