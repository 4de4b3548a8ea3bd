package dpp

import "dppsum/internal/linalg"

// Truncate undoes all but the first count picks, so that a local search keeps
// the work that its trials share. It is for a Selection from NewSelection.
func (s *Selection) Truncate(count int) {
	if count >= len(s.picks) {
		return
	}
	factor := s.factor.(*entryFactor)
	for item, row := range factor.rows {
		if len(row) < count {
			continue
		}
		factor.rows[item], s.seen[item] = row[:count], int32(count)
		s.residual[item] = s.diagonal[item] - linalg.Dot(row[:count], row[:count])
		if s.residual[item] <= s.tolerance*s.diagonal[item] {
			s.residual[item] = 0
		}
	}
	s.picks, factor.picks, factor.pivots = s.picks[:count], factor.picks[:count], factor.pivots[:count]
}
