package rouge

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/textproc"
)

// Token numbers a stem within one Scorer, from 0 in order of first appearance.
type Token int32

// bytesPerWord is a guess, by which room for tokens is made.
const bytesPerWord = 5

// tokenize returns the tokens of a text, without cutting it.
func (s *Scorer) tokenize(text string) []Token {
	return s.appendTokens(make([]Token, 0, len(text)/bytesPerWord+1), text)
}

func (s *Scorer) appendTokens(tokens []Token, text string) []Token {
	start := 0
	flush := func(end int) {
		if start < end {
			tokens = append(tokens, s.token(text[start:end]))
		}
	}
	for at, r := range text {
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z', '0' <= r && r <= '9':
		case r < utf8.RuneSelf || !s.options.AllLetters || !unicode.In(r, unicode.L, unicode.M, unicode.N):
			flush(at)
			_, size := utf8.DecodeRuneInString(text[at:])
			start = at + size
		case isUnspaced(r):
			flush(at)
			start = at
			flush(at + utf8.RuneLen(r))
			start += utf8.RuneLen(r)
		}
	}
	flush(len(text))
	return tokens
}

func (s *Scorer) token(word string) Token {
	token, known := s.words[word]
	if known {
		return token
	}
	stem := strings.ToLower(word)
	base, isIrregular := s.options.Irregular[stem]
	switch {
	case s.options.AllLetters, len(stem) <= 3, s.options.Stemmer == NoStemmer:
	case isIrregular:
		stem = base
	case s.options.Stemmer == NLTK:
		stem = nltkPorter(stem)
	default:
		stem = porter(stem)
	}
	token, known = s.stems[stem]
	if !known {
		token = Token(len(s.stems))
		s.stems[stem] = token
	}
	s.words[word] = token
	return token
}

// cutText is a text, cut and tokenized.
type cutText struct {
	tokens []Token
	// lines are what ROUGE-Lsum aligns. Under a byte limit they run on past tokens.
	lines [][]Token
}

func (s *Scorer) read(text string) cutText {
	p := cutText{tokens: make([]Token, 0, len(text)/bytesPerWord+1)}
	words, bytes := s.options.CutWords, s.options.CutBytes
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		start := len(p.tokens)
		if s.options.CutBytes == 0 {
			if s.options.CutWords > 0 {
				line, words = s.firstWords(line, words)
			}
			p.tokens = s.appendTokens(p.tokens, line)
			p.lines = append(p.lines, p.tokens[start:])
			continue
		}
		// ROUGE-1.5.5 forgets to add up the bytes of ROUGE-Lsum's lines, so only a
		// line that alone reaches the limit ends them.
		p.tokens = s.appendTokens(p.tokens, line[:min(len(line), max(bytes, 0))])
		p.lines = append(p.lines, s.tokenize(line[:min(len(line), s.options.CutBytes)]))
		bytes -= len(line)
		if len(line) >= s.options.CutBytes {
			break
		}
	}
	return p
}

// firstWords keeps at most limit words of a line and returns how many of those are left.
func (s *Scorer) firstWords(line string, limit int) (kept string, left int) {
	inWord := false
	for at, r := range line {
		if unicode.IsSpace(r) && (r < utf8.RuneSelf || s.options.AllLetters) {
			inWord = false
			continue
		}
		alone := s.options.AllLetters && isUnspaced(r)
		if !inWord || alone {
			if limit == 0 {
				return line[:at], 0
			}
			limit--
		}
		inWord = !alone
	}
	return line, limit
}

// isUnspaced reports whether a budget counts r as a word by itself, so that a cut agrees with it.
func isUnspaced(r rune) bool { return r >= utf8.RuneSelf && textproc.Measure("a"+string(r)).Words > 1 }
