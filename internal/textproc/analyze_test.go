package textproc

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"dppsum/internal/document"
)

// trickyPieces combine into text that reaches most rules.
var trickyPieces = append(strings.Fields(`The ferry But It that he said Dr U.S a I A 1 25 1999 OSLO (AP) By Photo Figure References internationalization
	. . . ? ! ... , : ; " ' '' “ ” ‘ ’ « » ( ) [ ] [1] - -- — • | = { } # :) é ß İ й ; 河 水 。 「 」 の ホ 강 น้ำ नदी । ． ³ § 《 》 Ա Fed IV www :// @`),
	" ", " ", " ", " ", " ", " ", " ", ". ", ". ", "\n", "\n", "\n\n", "\t", "`", "``", "```", "1. ", "2. ", "\u0301", "\u200d")

func checkInvariants(t *testing.T, text *Text) {
	t.Helper()
	previous, terms := Sentence{}, int32(0)
	for i, s := range text.Sentences {
		source := text.Documents[s.Document].Text[s.Start:s.End]
		switch {
		case s.Document < previous.Document || s.Document == previous.Document && s.Start < previous.End:
			t.Fatalf("%q is out of order", source)
		case s.FirstToken != previous.EndToken || s.EndToken <= s.FirstToken:
			t.Fatalf("%q has tokens %d to %d", source, s.FirstToken, s.EndToken)
		case source != strings.Trim(strings.ToValidUTF8(source, ""), " \n\t"):
			t.Fatalf("%q has outer space or a broken character", source)
		case s.Size != Measure(text.String(i)) || int(s.Size.Bytes) != len(text.String(i)):
			t.Fatalf("%q has size %v", source, s.Size)
		case s.Traits >= inRecord || int(s.Unit) >= text.Units:
			t.Fatalf("%q has traits %b and unit %d", source, s.Traits, s.Unit)
		case text.splitter != Lines && s.Size.Chars > 2*longestSentence:
			t.Fatalf("a sentence has %d characters", s.Size.Chars)
		}
		previous = s
	}
	for _, token := range text.Tokens {
		if strings.HasSuffix(text.Vocabulary.Terms[token.Term()].Stem, " (stop)") {
			return // a second term comes last, wherever it is used
		}
		if token.Term() > terms {
			t.Fatalf("term %d comes before term %d", token.Term(), terms)
		}
		terms = max(terms, token.Term()+1)
	}
	stems := map[string]bool{"": true}
	for _, term := range text.Vocabulary.Terms {
		stems[term.Stem] = true
	}
	if int(previous.EndToken) != len(text.Tokens) || int(terms) != len(text.Vocabulary.Terms) || len(stems) != int(terms)+1 {
		t.Fatalf("%d terms are used, of %d with %d stems", terms, len(text.Vocabulary.Terms), len(stems)-1)
	}
	for d, doc := range text.Documents {
		if strings.ContainsFunc(doc.Text, func(r rune) bool { return r < 0x80 && isAlnum(byte(r)) }) &&
			!slices.ContainsFunc(text.Sentences, func(s Sentence) bool { return int(s.Document) == d }) {
			t.Fatalf("%q has no sentence", doc.Text)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		f.Add(randomText(r, trickyPieces, 60), uint8(r.Uint32()))
	}
	f.Fuzz(func(t *testing.T, input string, choice uint8) {
		opts := Options{Language: append(Languages(), "", "pl")[int(choice/4)%(len(Languages())+2)]}
		docs := plain(input)
		switch choice % 4 {
		case 1:
			opts.Splitter = Lines
		case 2:
			docs[0].Plain = false
			for i := range docs[0].Blocks {
				docs[0].Blocks[i].Kind = document.Kind((i + len(input)) % int(document.Note+1))
			}
		}
		checkInvariants(t, Analyze(docs, opts))
	})
}

func TestRandomTextKeepsTheInvariants(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	texts := make([]string, 3000)
	for i := range texts {
		texts[i] = randomText(r, trickyPieces, 16)
	}
	for _, opts := range []Options{{"en", Rules}, {"de", Rules}, {"el", Rules}, {"en", Punkt}, {"th", Lines}} {
		checkInvariants(t, Analyze(plain(texts...), opts))
	}
}

func TestAwkwardShapesKeepTheInvariants(t *testing.T) {
	for name, shape := range awkwardShapes {
		t.Run(name, func(t *testing.T) { checkInvariants(t, Analyze(shape(100_000), Options{})) })
	}
}

func TestEstimateOfSentences(t *testing.T) {
	for _, name := range []string{"one-sentence", "wrapped", "chinese", "small-documents"} {
		docs := awkwardShapes[name](2_500_000)
		got, want := estimateSentences(docs, Options{}, 100_000), len(Analyze(docs, Options{}).Sentences)
		if 20*got < 19*want || 20*got > 21*want {
			t.Errorf("%s: estimated %d sentences of %d", name, got, want)
		}
	}
}

func TestResultDoesNotDependOnCores(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	docs := slices.Concat(awkwardShapes["no-repeats"](300_000), plain(randomText(r, trickyPieces, 200_000)), awkwardShapes["small-documents"](300_000))
	want, _ := analyze(t.Context(), docs, Options{Language: "en"}, nil, 1)
	var runs sync.WaitGroup
	for _, cores := range []int{2, 3, 7} {
		runs.Go(func() {
			if got, _ := analyze(t.Context(), docs, Options{Language: "en"}, nil, cores); !reflect.DeepEqual(got, want) {
				t.Errorf("%d cores give another result than one", cores)
			}
		})
	}
	runs.Wait()
}

// The fast path needs keyBytes of text past a word, so a short text that ends
// with its sentence takes the general path all the way.
func TestFastScanAgreesWithGeneralScan(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	terms := newTermTable(languageOf("en"), nil, 0, 0)
	for range 50_000 {
		text := head(randomText(r, trickyPieces, 12), keyBytes)
		general, fast := scanner{terms: terms}, scanner{terms: terms}
		general.scan(text, 0, len(text))
		fast.scan(text+strings.Repeat("\n", 2*keyBytes), 0, len(text))
		if !slices.Equal(fast.tokens, general.tokens) {
			t.Fatalf("%q: got %x, want %x", text, fast.tokens, general.tokens)
		}
	}
}

func TestEightBytesAtATime(t *testing.T) {
	for at := range 8 {
		for c := range 256 {
			bytes := []byte("abcDEF12")
			bytes[at] = byte(c)
			text, wantWord, wantStop := string(bytes), 8, 8
			if !isAlnum(byte(c)) {
				wantWord = at
			}
			if c >= 0x80 || isOneOf(byte(c), ".?!") {
				wantStop = at
			}
			if prefix, n := alnumPrefix(load8(text, 0)); n != wantWord || prefix != keyOf(text[:n]).low() || indexStop(text, 0) != wantStop {
				t.Errorf("%q: a word of %d and a stop at %d", text, n, indexStop(text, 0))
			}
			if c < 0x80 && lowerKeyOf(text) != keyOf(strings.ToLower(text)) {
				t.Errorf("%q is lowered wrongly", text)
			}
		}
	}
}
