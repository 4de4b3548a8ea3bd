package answer

import (
	"strings"
	"sync"
)

// wordUse says what a word does in a question.
type wordUse uint8

const (
	subjectWord wordUse = iota
	// A frame word tells how to answer. It weighs little, and a question is not
	// refused because the input lacks it.
	frameWord
	// A broad word is a frame word that asks for an account, or points at the input itself.
	broadWord
)

// The English words of each use.
const (
	frameWords = `explain detail identify include mention talk think opinion view suggest recommend propose consider
		conclude conclusion decide decision happen significance significant importance important contribute
		main key point idea topic theme role relationship characteristic approach
		plot setting character protagonist passage text document article paper group team whole wrap
		say tell ask give know want need please kind type example thing way`
	broadWords = `summarize summarise summary overview describe discuss discussion story meeting`
)

// wordUses holds the uses by stem.
var wordUses = sync.OnceValue(func() map[string]wordUse {
	uses := map[string]wordUse{}
	for use, words := range map[wordUse]string{frameWord: frameWords, broadWord: broadWords} {
		text := analyze(words, "en")
		for _, token := range text.Tokens {
			uses[text.Vocabulary.Terms[token.Term()].Stem] = use
		}
	}
	return uses
})

// kinds says what sort of thing a question asks for.
type kinds struct{ time, number, person bool }

// The phrases that ask for each sort of thing. "_" stands for a word's edge.
const (
	timePhrases = `_when_ _what_year _which_year _what_date _what_century _what_month _what_decade _date_
		_wann_ _welchem_jahr _cuándo _qué_año _quand_ _quelle_année _quando_ _când_ _ce_an_ _когда_ _каком_году _πότε_
		_ne_zaman _hangi_yıl _khi_nào _năm_nào _متى_ _أي_عام _कब_ _किस_वर्ष 何时 什么时候 哪一年 哪年 いつ 何年 เมื่อใด เมื่อไ ปีใด ปีอะไร`
	numberPhrases = `_how_many _how_much _how_long _how_old _how_far _how_large _how_big _percent _number_of _population
		_wie_viel _cuánt _combien _quant _câți_ _câte_ _сколько _πόσ _kaç_ _bao_nhiêu _كم_ _कितन 多少 几 いくつ 何人 กี่ เท่าไ เท่าใด`
	personPhrases = `_who_ _whom_ _whose_ _name_ _wer_ _quién _qui_ _quem_ _cine_ _кто_ _ποιος_ _kim _ai_ _कौन_ _किसने 谁 誰 ใคร`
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
	return kinds{time: has(timePhrases), number: has(numberPhrases), person: has(personPhrases)}
}

// numberStems are the stems of English numbers that are written as words, in order.
const numberStems = "billion dozen eight eleven five four half hundr million nine seven six ten thousand three twelv twenti two"
