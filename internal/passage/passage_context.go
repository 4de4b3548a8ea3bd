package passage

// A sentence's context is what governs its meaning: the stem of its list ("The
// licensee may not:"), the header of its table, and the version of its changelog
// entry. It is never printed without these.

import (
	"slices"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// deepestContext bounds a chain of stems or headings.
const deepestContext = 8

// Context appends the sentences that govern one, innermost first.
func (s *Set) Context(context []int32, sentence int32) []int32 {
	sentences := s.Text.Sentences
	stem, speaker := sentences[sentence].Stem, s.Text.Speaker(int(sentence))
	for depth := 0; stem != textproc.None && depth < deepestContext && s.Text.Speaker(int(stem)) == speaker; depth++ {
		context = append(context, stem)
		stem = sentences[stem].Stem
	}
	if len(s.versions) == 0 || speaker != "" {
		return context
	}
	// The headings between an entry and its version, such as "Removed", govern it too.
	withoutHeadings := len(context)
	heading := sentences[sentence].Section
	for depth := 0; heading != textproc.None && depth < deepestContext; depth++ {
		context = append(context, heading)
		several, isVersion := s.versions[heading]
		if isVersion && (several || sentences[sentence].Kind == document.Item) {
			return context
		}
		heading = sentences[heading].Section
	}
	return context[:withoutHeadings]
}

// SameContext reports whether the same words govern two sentences. The same item
// under "You may:" and under "You may not:" is no repeat.
func (s *Set) SameContext(a, b int32) bool {
	return slices.EqualFunc(s.Context(nil, a), s.Context(nil, b), func(a, b int32) bool {
		return a == b || s.Text.String(int(a)) == s.Text.String(int(b))
	})
}

// findVersions takes headings with a version for a changelog's when they stand side
// by side. One by itself may be a title, as in "What is new in Python 3.11".
func findVersions(text *textproc.Text) map[int32]bool {
	type parent struct{ document, heading int32 }
	versions, last := map[int32]bool{}, map[parent]int32{}
	for i := range int32(len(text.Sentences)) {
		s := &text.Sentences[i]
		if s.Role == textproc.Body || !isHeadingOfNext(text, int(i)) {
			continue
		}
		isVersion, isBare := namesVersion(text, int(i))
		if !isVersion {
			continue
		}
		above := parent{s.Document, s.Section}
		if sibling, found := last[above]; found {
			versions[i], versions[sibling] = true, true
		} else if isBare {
			versions[i] = false
		}
		last[above] = i
	}
	return versions
}

func isHeadingOfNext(text *textproc.Text, sentence int) bool {
	return sentence+1 < len(text.Sentences) && int(text.Sentences[sentence+1].Section) == sentence
}

// namesVersion recognizes "1.2.0", "[1.2] - 2024-03-01", "v2.0" and "Release 3.1
// (May 2020)", and not the numbered heading "3.1 Results". A bare version has
// at most one word beside it.
func namesVersion(text *textproc.Text, heading int) (isVersion, isBare bool) {
	const mostOtherWords = 6
	otherWords := 0
	for _, token := range text.TokensOf(heading) {
		if !text.Vocabulary.Terms[token.Term()].Class.Has(textproc.Number | textproc.Month | textproc.Weekday | textproc.Stop) {
			otherWords++
		}
	}
	words := strings.Fields(strings.ToLower(text.String(heading)))
	for at, word := range words {
		bare := strings.Trim(word, "[]():,#")
		if bare == "unreleased" {
			return true, true
		}
		major, minor, _ := strings.Cut(strings.TrimPrefix(bare, "v"), ".")
		if major == "" || minor == "" || strings.Trim(major, "0123456789") != "" || minor[0] < '0' || minor[0] > '9' {
			continue
		}
		if at > 0 && slices.Contains([]string{"section", "sec.", "chapter", "article", "figure", "table", "example", "appendix", "step", "§"}, words[at-1]) {
			break
		}
		return otherWords == 0 || otherWords <= mostOtherWords && (at > 0 || word[0] == 'v' || word[0] == '['), otherWords <= 1
	}
	return false, false
}
