package points

// opposedShare is what is left of the similarity of two candidates that contradict each other.
const opposedShare = 0.5

// similarity is the DPP's S. Two wordings of a point often share no word, so it compares their profiles.
type similarity struct{ *profiles }

// Len is the number of candidates.
func (s similarity) Len() int { return len(s.candidates) }

// At is the cosine of two profiles, lowered for opposites, which are two points.
func (s similarity) At(i, j int) float64 {
	if i == j {
		return 1
	}
	a, b, sum := s.of(i), s.of(j), float32(0)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].index < b[0].index:
			a = a[1:]
		case a[0].index > b[0].index:
			b = b[1:]
		default:
			sum += a[0].value * b[0].value
			a, b = a[1:], b[1:]
		}
	}
	if s.candidates[i].contradicts(&s.candidates[j].claim) {
		return opposedShare * float64(sum)
	}
	return float64(sum)
}
