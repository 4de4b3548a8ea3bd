package passage

import "dppsum/internal/textproc"

// amountReader reads the words around a figure that qualify it: "at least", "rose by", "per person".
type amountReader struct {
	bound, change choice // for the next figure; the family is zero if there is none
	afterAmount   bool   // the last word was a figure or its unit
	afterPer      bool
	hasUnit       bool
	hasRate       bool
}

// read takes the next word. It turns the "cent" of "per cent" into the unit that it is.
func (r *amountReader) read(choices []choice, term *textproc.Term, s *sense) []choice {
	isFigure := term.Class.Has(textproc.Number) || s.roles&namesQuantity != 0
	isStop := term.Class.Has(textproc.Stop)
	afterAmount, afterPer := r.afterAmount, r.afterPer
	r.afterAmount, r.afterPer = false, afterAmount && s.roles&opensRate != 0
	switch {
	case afterPer && s.roles&endsPercent != 0:
		s.choice, r.afterAmount = choice{family: unitFamily, member: keyOf("%")}, true
	case afterPer && !isStop && !isFigure:
		choices, r.hasRate = append(choices, choice{family: rateFamily, member: keyOf(term.Stem)}), true
	case afterAmount && s.roles&changesUnit != 0:
		choices = append(choices, choice{family: rateFamily, member: keyOf(term.Stem)})
		r.afterAmount, r.hasRate = true, true
	case afterAmount && s.choice.family == unitFamily:
		r.afterAmount, r.hasUnit = true, true
	case s.qualifier.family == boundFamily:
		r.bound = s.qualifier
	case s.qualifier.family == changeFamily:
		r.change = s.qualifier
	case !isStop && !isFigure:
		r.bound, r.change = choice{}, choice{}
	}
	return choices
}

// appendFigure appends what two statements must not differ in.
func (r *amountReader) appendFigure(choices []choice, f figure) []choice {
	choices = append(choices, choice{family: figureFamily, member: f.key})
	for _, c := range [...]choice{r.bound, r.change, written(unitFamily, f.unit), written(boundFamily, f.bound), written(rateFamily, f.rate), written(issuerFamily, f.issuer)} {
		if c.family != 0 {
			choices = append(choices, c)
		}
	}
	*r = amountReader{afterAmount: true, hasUnit: r.hasUnit || f.unit != "", hasRate: r.hasRate || f.rate != ""}
	return choices
}

// written is the choice of a sign or word, or no choice if there is none.
func written(family uint16, text string) choice {
	if text == "" {
		return choice{}
	}
	return choice{family: family, member: keyOf(text)}
}

// close ends the sentence. "5 mg" is not "5 mg/kg", so the lack of a rate is a choice too.
func (r *amountReader) close(choices []choice) []choice {
	if r.hasUnit && !r.hasRate {
		return append(choices, noRate)
	}
	return choices
}
