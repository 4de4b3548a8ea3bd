package infer

import (
	"dppsum/internal/document"
	"dppsum/internal/features"
	"dppsum/internal/textproc"
)

// kind is a set of kinds of text.
type kind uint8

const (
	prose kind = 1 << iota // none of the others
	talk
	story
	manual
	statute
	contract // or licence
	anyKind  = ^kind(0)
)

// findKind judges a sample of the text.
func findKind(text *textproc.Text) kind {
	// Stories have about twice the pronouns of news, and manuals have almost none.
	// A manual is much code, lists, tables and headings.
	const structureShare, manySections = 0.25, 8
	const sample, spokenShare, quotedShare, pronounShare, legalShare, contractShare = 200, 0.5, 0.15, 0.075, 0.2, 0.15
	var sampled, sections, structure, sentences, spoken, quoted, binding, agreeing, tokens, pronouns float64
	isPaper, section := false, int32(textproc.None)
	for i := 0; i < len(text.Sentences); i += 1 + len(text.Sentences)/sample {
		s := &text.Sentences[i]
		if s.Kind != document.Paragraph && s.Kind != document.Record && s.Kind != document.Note {
			structure++
		}
		sampled++
		if s.Section != section {
			sections, section = sections+1, s.Section
		}
		isPaper = isPaper || features.InOwnSummary(text, int32(i))
		if s.Role != textproc.Body {
			continue
		}
		sentences++
		if text.Speaker(i) != "" && s.Section == textproc.None {
			spoken++
		}
		if s.Traits.Has(textproc.HasQuote | textproc.InsideQuote) {
			quoted++
		}
		binds, agrees := false, false
		for _, token := range text.TokensOf(i) {
			term := &text.Vocabulary.Terms[token.Term()]
			binds, agrees = binds || isLegalStem(term.Stem), agrees || isContractStem(term.Stem)
			tokens++
			if term.Class.Has(textproc.Pronoun) {
				pronouns++
			}
		}
		if binds {
			binding++
		}
		if agrees {
			agreeing++
		}
	}
	switch {
	case spoken > spokenShare*sentences:
		return talk
	case binding > legalShare*sentences && agreeing > contractShare*sentences:
		return contract
	case binding > legalShare*sentences:
		return statute
	case quoted > quotedShare*sentences && pronouns > pronounShare*tokens:
		return story
	case !isPaper && text.Units == 1 && (structure > structureShare*sampled || sections >= manySections):
		return manual
	}
	return prose
}

func isLegalStem(stem string) bool {
	switch stem {
	case "shall", "herebi", "herein", "hereund", "hereof", "thereof", "licens", "licenc", "license", "licensor", "warranti", "liabl", "liabil", "oblig", "copyright", "pursuant", "notwithstand":
		return true
	}
	return false
}

func isContractStem(stem string) bool {
	switch stem {
	case "agreement", "agre", "parti", "licens", "licenc", "license", "licensor", "warranti", "you", "your", "tenant", "buyer", "supplier", "employe", "custom":
		return true
	}
	return false
}
