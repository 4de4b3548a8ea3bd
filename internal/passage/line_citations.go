package passage

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"dppsum/internal/document"
)

// authorYear matches one work in a citation. Its groups are the authors, "et al."
// and the letter after the year.
var authorYear = sync.OnceValue(func() *regexp.Regexp {
	const (
		opening = `(?:(?:e\.g\.|cf\.|see|see also|see,? e\.g\.),? )?`
		name    = `(?:(?:van|von|de|der|den|del|di|da|la|le) )*\p{Lu}[\pL'’-]+(?: \p{Lu}[\pL'’-]+)?`
		authors = `(` + name + `(?:(?:,|,? and|,? &) ` + name + `)*)`
		year    = `(?:1[89]|20)\d\d`
		pages   = `(?:(?:, pp?\.|:) ?\d+(?:[-–]\d+)?)?`
	)
	return regexp.MustCompile(`^` + opening + authors + `(,? et\.? al\.?)? ?,? ?` + year + `([a-f])?(?:, ?(?:` + year + `[a-f]?|[a-f]))*` + pages + `$`)
})

// surroundings are a few pages of a document, so that a search in them takes constant time.
type surroundings struct {
	near string
	end  string // where its references are
}

func around(text string, at int) surroundings {
	const reach = 16 << 10
	return surroundings{text[max(0, at-reach):min(len(text), at+reach)], text[max(0, len(text)-2*reach):]}
}

// lists reports whether a reference has that author, as in "Smith, J." or "Ann Smith. 2020".
func (s surroundings) lists(author string) bool {
	for rest, found := s.end, true; found; {
		_, rest, found = strings.Cut(rest, author)
		if len(rest) > len(", J.") && (rest[:2] == ", " && rest[3] == '.' || rest[:2] == ". " && mayHoldYear(rest[2:4])) {
			return true
		}
	}
	return false
}

// withoutCitations drops citations by author and year, unless the grammar needs
// them. nearby is the text around the line.
func withoutCitations(line string, nearby surroundings, w *wording) string {
	var out strings.Builder
	done := 0
	for at := 0; ; {
		skipped := strings.IndexAny(line[at:], "([")
		if skipped < 0 {
			break
		}
		open := at + skipped
		length := strings.IndexAny(line[open+1:], "()[]")
		if length < 0 {
			break
		}
		at = open + 1 + length
		if line[at] == '(' || line[at] == '[' {
			continue
		}
		before := strings.TrimSuffix(line[:open], " ")
		partsNumbers := strings.TrimRightFunc(before, unicode.IsDigit) != before && strings.IndexFunc(strings.TrimPrefix(line[at+1:], " "), unicode.IsDigit) == 0
		if canEnd(before, w) && !partsNumbers && isCitation(line[open+1:at], nearby, w) {
			out.WriteString(line[done:max(done, len(before))])
			done = at + 1
			if strings.IndexFunc(line[done:], unicode.IsLetter) == 0 {
				out.WriteByte(' ')
			}
		}
	}
	if done == 0 {
		return line
	}
	return out.String() + line[done:]
}

// canEnd reports whether the words before a citation stand without it. They do
// not in "as shown in (Yao, 2022)", or when the citation is the subject.
func canEnd(before string, w *wording) bool {
	last := before[strings.LastIndexByte(before, ' ')+1:]
	return last != "" && !strings.ContainsAny(last[len(last)-1:], ",;:(") && !w.is(last, takesObject) && !document.AwaitsObject(before)
}

// mayHoldYear spares most texts the loading of the word lists and of authorYear.
func mayHoldYear(text string) bool {
	return strings.Contains(text, "19") || strings.Contains(text, "20") || strings.Contains(text, "18")
}

func isCitation(inside string, nearby surroundings, w *wording) bool {
	if !mayHoldYear(inside) {
		return false
	}
	certain, likely := false, strings.Contains(inside, ";")
	for work := range strings.SplitSeq(inside, ";") {
		groups := authorYear().FindStringSubmatch(strings.TrimSpace(work))
		if groups == nil {
			return false
		}
		hasEtAl := groups[2] != ""
		for name := range strings.FieldsSeq(groups[1]) {
			if !hasEtAl && w.is(strings.TrimSuffix(name, ","), notAnAuthor) {
				return false
			}
		}
		certain = certain || hasEtAl || groups[3] != ""
		likely = likely || certain || strings.Contains(groups[1], " and ") || strings.Contains(groups[1], "&") || nearby.lists(groups[1])
	}
	// "(Paris, 2019)" has the form of a citation. It is one only in a text that cites, and lists that author.
	return certain || likely && strings.Contains(nearby.near, " et al")
}
