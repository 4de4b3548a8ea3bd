package passage

import (
	"cmp"
	"embed"
	"strconv"
	"strings"
	"sync"

	"dppsum/internal/textproc"
)

// The lists in words/CODE.txt have a line "name: entry entry ..." each, and "_"
// joins the words of a phrase. words/any.txt applies to every language.
//
//go:embed words/*.txt
var wordFiles embed.FS

// eachList visits the lists of a language.
func eachList(language string, visit func(name string, entries []string)) {
	for _, file := range []string{"any", language} {
		data, _ := wordFiles.ReadFile("words/" + file + ".txt") // a language may have no file
		for line := range strings.Lines(string(data)) {
			name, entries, found := strings.Cut(line, ": ")
			if found && line[0] != '#' {
				visit(name, strings.Fields(entries))
			}
		}
	}
}

// perLanguage returns a function that builds a value for a language on first use.
func perLanguage[T any](build func(language string) T) func(language string) T {
	var built sync.Map
	return func(language string) T {
		value, found := built.Load(language)
		if !found {
			value, _ = built.LoadOrStore(language, sync.OnceValue(func() T { return build(language) }))
		}
		return value.(func() T)()
	}
}

// keyOf is the FNV-1a hash of a stem. It is the same in every text and every run.
func keyOf(stem string) uint32 {
	key := uint32(2166136261)
	for i := range len(stem) {
		key = mix(key, uint32(stem[i]))
	}
	return key
}

func mix(key, next uint32) uint32 { return (key ^ next) * 16777619 }

// role is a set of things that a word does in a statement.
type role uint32

const (
	negates       role = 1 << iota // "not", "never"
	endsNegation                   // after a negation it cancels it: "not only"
	opensClause                    // a negation does not reach past it: "but"
	marksRole                      // it says what part the next word plays: "from", "to"
	marksAgent                     // "by"
	namesSpeaker                   // "I"
	namesQuantity                  // a number word
	measures                       // after a figure it is a unit: "second"
	hedges                         // "may", "reportedly"
	praises                        // "great", "love"
	complains                      // "broke", "refund"
	judges                         // it names a virtue, a fault or another attribute: "friendly", "late", "small"
	isGeneral                      // it says nothing in particular: "product", "awful"
	isTitle                        // before a name it adds nothing: "Dr"
	isArticle                      // "a"
	deniesBefore                   // after a hyphen: "gluten-free"
	opensRate                      // after an amount: "per"
	changesUnit                    // between a figure and its unit: "square"
	endsPercent                    // "cent"
)

// sense is what the lists say about a stem.
type sense struct {
	roles     role
	choice    choice  // its family is zero if the word is in none
	qualifier choice  // what it says of a figure after it
	synonyms  uint32  // the same for the words of an entry of "same"
	value     float64 // of a number word
}

// with merges what another list says of the same stem. The earlier list wins.
func (s sense) with(other sense) sense {
	return sense{
		roles: s.roles | other.roles, value: max(s.value, other.value), choice: cmp.Or(s.choice, other.choice),
		qualifier: cmp.Or(s.qualifier, other.qualifier), synonyms: cmp.Or(s.synonyms, other.synonyms),
	}
}

// usualSenses is about how many stems the English lists have.
const usualSenses = 750

// grammar is what the rule for repeats knows of a language.
type grammar struct {
	senses           map[uint32]sense // by keyOf the stem
	negativePrefixes []string         // "un"
	decimalComma     bool             // "1.200,5" or "1 200,5"
	// Where negation is part of a word, or words have no spaces, it is found in
	// the text: negativeMarks, except as part of falseMarks.
	negativeMarks, falseMarks []string
}

var grammarOf = perLanguage(readGrammar)

func readGrammar(language string) *grammar {
	roles := map[string]role{
		"negation": negates, "ends-negation": endsNegation, "clause": opensClause,
		"preposition": marksRole, "agent": marksRole | marksAgent, "self": namesSpeaker,
		"unit-after-figure": measures, "hedge": hedges,
		"praise": praises | isGeneral, "blame": complains | isGeneral,
		"virtue": praises | judges, "fault": complains | judges, "attribute": judges,
		"mild-virtue": praises, "mild-fault": complains,
		"general": isGeneral, "title": isTitle, "article": isArticle, "denies-before": deniesBefore,
		"per": opensRate, "cent": endsPercent, "before-unit": changesUnit,
	}
	g, stemOf := &grammar{senses: make(map[uint32]sense, usualSenses)}, textproc.NewStemmer(language)
	add := func(synonyms string, s sense) {
		for word := range strings.SplitSeq(synonyms, ",") {
			stem, isWord := stemOf(word)
			if isWord {
				g.senses[keyOf(stem)] = g.senses[keyOf(stem)].with(s)
			}
		}
	}
	family := firstListedFamily
	eachList(language, func(name string, entries []string) {
		switch name {
		case "negative-prefix":
			g.negativePrefixes = entries
		case "negative-mark":
			g.negativeMarks = entries
		case "false-mark":
			g.falseMarks = entries
		case "decimal-mark":
			g.decimalComma = entries[0] == ","
		case "bound", "change":
			qualifier := choice{family: boundFamily}
			if name == "change" {
				qualifier.family = changeFamily
			}
			for _, entry := range entries {
				qualifier.member++
				add(entry, sense{qualifier: qualifier})
			}
		case "same":
			for _, entry := range entries {
				add(entry, sense{synonyms: keyOf(entry)})
			}
		case "count": // from zero; "-" stands for a word that is also an article
			for value, entry := range entries {
				add(entry, sense{roles: namesQuantity, value: float64(value)})
			}
		case "number":
			for _, entry := range entries {
				synonyms, digits, _ := strings.Cut(entry, "=")
				value, _ := strconv.ParseFloat(digits, 64)
				add(synonyms, sense{roles: namesQuantity, value: value})
			}
		case "unit":
			for _, entry := range entries {
				first, _, _ := strings.Cut(entry, ",")
				add(entry, sense{choice: choice{family: unitFamily, member: keyOf(first)}})
			}
		case "opposite", "one-of":
			for member, entry := range entries {
				add(entry, sense{choice: choice{family: family, member: uint32(member), polar: name == "opposite"}})
			}
			family++
		default:
			if roles[name] != 0 {
				for _, entry := range entries {
					add(entry, sense{roles: roles[name]})
				}
			}
		}
	})
	return g
}
