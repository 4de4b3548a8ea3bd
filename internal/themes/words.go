package themes

import (
	"math"
	"strings"
	"unicode"

	"dppsum/internal/linalg"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

// chooseWords gives a column to each term that could name a subject and is in enough rows.
func (p *pile) chooseWords(holders []int, least int) {
	const noSubject = textproc.Stop | textproc.Pronoun | textproc.Saying | textproc.Weekday
	p.column, p.words = make([]int32, len(holders)), nil
	for id, term := range p.vocabulary.Terms {
		p.column[id] = -1
		if holders[id] >= least && !term.Class.Has(noSubject) && len(term.Stem) > 1 && strings.ContainsFunc(term.Stem, unicode.IsLetter) {
			p.column[id], p.words = int32(len(p.words)), append(p.words, term.Word)
		}
	}
}

// weigh returns unit tf-idf rows. Counts are damped, or one repeated name would be a theme.
func (p *pile) weigh(counts *linalg.Sparse) *linalg.Sparse {
	weighted := counts.CloneValues()
	for i, count := range weighted.Value {
		if count > 1 {
			weighted.Value[i] = 1 + math.Log(count)
		}
	}
	tfidf.Normalize(weighted, p.idf)
	return weighted
}

// respell gives each listed word the form that it mostly has in the themes' main
// documents: "warming" for a theme on climate, though "warmly" came first.
func (p *pile) respell(r *Result) {
	const sightings = 12 // of each word in each theme
	var sentences []int
	wanted, stems := make([]int, len(p.words)), map[int32]string{}
	for t, theme := range r.Themes {
		for _, word := range theme.Words {
			wanted[word.Index] = sightings
		}
		for _, row := range r.Model.TopDocuments(t, searchedDocuments) {
			for i := p.first[row.Index]; i < p.first[row.Index+1]; i++ {
				useful := false
				for _, token := range p.text.TokensOf(i) {
					if column := p.column[token.Term()]; column >= 0 && wanted[column] > 0 {
						wanted[column]--
						useful, stems[column] = true, p.text.Vocabulary.Terms[token.Term()].Stem
					}
				}
				if useful {
					sentences = append(sentences, i)
				}
			}
		}
	}
	spellings := p.text.Spellings(sentences)
	for column, stem := range stems {
		if word, ok := spellings[stem]; ok {
			r.Vocabulary[column] = word
		}
	}
	for _, theme := range r.Themes {
		for i, word := range theme.Words {
			theme.Words[i].Name = r.Vocabulary[word.Index]
		}
	}
}
