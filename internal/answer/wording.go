package answer

import (
	"strings"
	"sync"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// frameWords tell how to answer, or point at the input itself. They weigh
// little, and a question is not refused because the input lacks them.
const frameWords = `summarize summarise summary overview describe description explain discuss discussion
	detail identify include mention talk think opinion view suggest recommend propose conclude conclusion decide decision
	happen significance significant importance important main key point idea topic theme role relationship characteristic
	plot setting character story passage text document article paper meeting group team whole
	say tell ask give know want need please kind type example thing way`

// frameStems holds the stems of frameWords.
var frameStems = sync.OnceValue(func() map[string]bool {
	text := textproc.Analyze([]*document.Document{document.FromText("", frameWords)}, textproc.Options{Language: "en"})
	stems := map[string]bool{}
	for _, term := range text.Vocabulary.Terms {
		stems[term.Stem] = true
	}
	return stems
})

// kinds says what sort of thing a question asks for.
type kinds struct{ time, number, person, place bool }

// The phrases that ask for each sort of thing. "_" stands for a word's edge.
const (
	timePhrases = `_when_ _what_year _which_year _what_date _what_century _what_month _what_decade _date_
		_wann_ _welchem_jahr _cuándo _qué_año _quand_ _quelle_année _quando_ _când_ _ce_an_ _когда_ _каком_году _πότε_
		_ne_zaman _hangi_yıl _khi_nào _năm_nào _متى_ _أي_عام _कब_ _किस_वर्ष 何时 什么时候 哪一年 哪年 いつ 何年 เมื่อใด เมื่อไ ปีใด ปีอะไร`
	numberPhrases = `_how_many _how_much _how_long _how_old _how_far _how_large _how_big _percent _number_of _population
		_wie_viel _cuánt _combien _quant _câți_ _câte_ _сколько _πόσ _kaç_ _bao_nhiêu _كم_ _कितन 多少 几 いくつ 何人 กี่ เท่าไ เท่าใด`
	personPhrases = `_who_ _whom_ _whose_ _name_ _wer_ _quién _qui_ _quem_ _cine_ _кто_ _ποιος_ _kim _ai_ _कौन_ _किसने 谁 誰 ใคร`
	placePhrases  = `_where_ _what_city _what_country _which_city _which_country _wo_ _dónde _où_ _onde_ _unde_ _где_ _πού_ _nere _đâu_
		_أين_ _कहाँ_ _कहां_ 哪里 どこ ที่ไหน ที่ใด`
)

func kindsAsked(question string) kinds {
	words := strings.FieldsFunc(strings.ToLower(question), func(r rune) bool { return r <= ' ' || strings.ContainsRune(`?¿؟.,:;!'"`, r) })
	joined := "_" + strings.Join(words, "_") + "_"
	has := func(phrases string) bool {
		for phrase := range strings.FieldsSeq(phrases) {
			if strings.Contains(joined, phrase) {
				return true
			}
		}
		return false
	}
	return kinds{time: has(timePhrases), number: has(numberPhrases), person: has(personPhrases), place: has(placePhrases)}
}
