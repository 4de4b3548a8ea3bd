package linalg

// Scaling holds each element of a vector to a range of its own, and then standardizes it.
type Scaling struct{ low, high, mean, scale []float64 }

// Add appends the rule for one more element: (x held to [low, high] − mean) × scale.
func (s *Scaling) Add(low, high, mean, scale float64) {
	s.low, s.high = append(s.low, low), append(s.high, high)
	s.mean, s.scale = append(s.mean, mean), append(s.scale, scale)
}

// Apply writes the scaled x to dst, which may be x. NaN counts as too high.
func (s *Scaling) Apply(dst, x []float64) { s.apply(dst[:len(s.low)], x[:len(s.low)]) }

func (s *Scaling) applyPlain(dst, x []float64) {
	for k, value := range x {
		if !(value < s.high[k]) {
			value = s.high[k]
		}
		dst[k] = (max(value, s.low[k]) - s.mean[k]) * s.scale[k]
	}
}
