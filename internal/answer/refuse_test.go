package answer

import "testing"

// TestRefusalRates asks each question of its own text, and then of a text on something else.
func TestRefusalRates(t *testing.T) {
	m := &Model{Common: findCommon(examplesOf(readSuites(t, trainingSuites()...)))}
	indexes := indexCache{}
	refusals := func(questions []question, textOf func(i int) question) float64 {
		refused, asked := 0.0, 0.0
		for i, q := range questions {
			other := textOf(i)
			if other.Text.Language == q.Text.Language {
				refused += truth(indexes.of(other).Find(m, q.Query, 1) == nil)
				asked++
			}
		}
		return 100 * refused / asked
	}
	manuals := readManuals(t)
	for _, name := range append(trainingSuites(), "meetings-query", "stories-query", "query", "manuals") {
		questions := manuals
		if name != "manuals" {
			questions = readSuite(t, name)
		}
		own := refusals(questions, func(i int) question { return questions[i] })
		t.Logf("%-15s refused on its own text %4.1f%%", name, own)
		if own > 3 {
			t.Errorf("%s: too many real questions are refused", name)
		}
		switch name {
		case "qa-hotpot", "qa-nq", "qa-squad", "qa-languages":
			const apart = 23 // records, which is past the questions on one article
			other := refusals(questions, func(i int) question { return questions[(i+apart)%len(questions)] })
			t.Logf("%-15s refused on another text %4.1f%%", name, other)
			if other < 50 {
				t.Errorf("%s: too few questions on another subject are refused", name)
			}
		}
	}
}
