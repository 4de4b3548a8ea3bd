package infer

import (
	"slices"

	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// favourClauses counts a contract's preferences before screening, which could drop the clauses that they ask for.
// The first licence of a bundle ends where another opens after its grant and its disclaimer.
func (x *Index) favourClauses() favour {
	const mostTokens = 200_000 // more than any contract has
	var words []string
	shares := make([]float32, len(x.Text.Sentences))
	if len(x.Text.Tokens) > mostTokens {
		return favour{shares: shares}
	}
	var hasGranted, hasDisclaimed bool
	for i, grade := range x.Passages().Grades {
		if hasDisclaimed && x.opensLicence(i, &words) {
			return favour{shares: shares}.setAside(i, len(shares))
		}
		for _, n := range x.preferencesOf(int32(i), &words) {
			p := preferences[n]
			hasGranted, hasDisclaimed = hasGranted || p.once > 0, hasDisclaimed || hasGranted && p.name == "disclaimer"
			if grade == passage.Fit {
				// A summary has a few sentences, so a share of it is more than the same share of one.
				shares[i] += float32(p.share + 2*p.once)
			}
		}
	}
	return favour{shares: shares}
}

// opensLicence is true of a copyright line that a grant soon follows.
func (x *Index) opensLicence(sentence int, words *[]string) bool {
	const reach = 4 // sentences
	if x.Text.Units > 1 || !textproc.IsCopyrightLine(x.Text.String(sentence)) {
		return false
	}
	for i := sentence; i <= min(sentence+reach, len(x.Text.Sentences)-1); i++ {
		if slices.ContainsFunc(x.preferencesOf(int32(i), words), func(n int) bool { return preferences[n].once > 0 }) {
			return true
		}
	}
	return false
}

// isBroughtIn reports whether a sentence is printed with the one before it, as its stem or lead-in.
func (x *Index) isBroughtIn(sentence int32) bool {
	set := x.Passages()
	return x.Text.Sentences[sentence].Stem == sentence-1 || set.Introduces(sentence-1) && slices.Contains(set.Context(nil, sentence), sentence-1)
}
