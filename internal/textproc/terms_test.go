package textproc

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// spell writes a text's stems, with "-" before each stop term.
func spell(t *Text) string {
	var words []string
	for _, token := range t.Tokens {
		term := t.Vocabulary.Terms[token.Term()]
		if term.Class.Has(Stop) {
			term.Stem = "-" + term.Stem
		}
		words = append(words, term.Stem)
	}
	return strings.Join(words, " ")
}

func TestStems(t *testing.T) {
	for _, c := range []struct{ lang, text, want string }{
		{"en", "The children's ferries took 1,200.5 tons, he said", "-the child ferri take 1200.5 ton -he -say"},
		{"en", "They’re willing, but O'Neil doesn't also", "-they willing -but o'neil -not -also"},
		{"en", "The U.S. and the US told us of the U.N. in May", "-the u.s. -and -the u.s. tell -us -of -the un -in may."},
		{"en", "well-known internationalizations of cafés", "well know internation -of café"},
		{"fr", "L'eau des rivières montait", "-l eau -des rivi mont"},
		{"de", "Die Häuser am Fluss", "-die haus -am fluss"},
		{"es", "Los barcos llegaron", "-los barc lleg"},
		{"ru", "Лодки и лодками", "лодк -и лодк"},
		{"sv", "Båtarna och båten", "båt -och båt"},
		{"el", "Η κυβέρνηση της κυβέρνησης", "-η κυβερνησ -της κυβερνησ"},
		{"hi", "लड़का और लड़कों", "लडक -और लडक"},
		{"zh", "城墙的高度3米", "城墙 -墙的 -的高 高度 3 米"},
		{"ja", "東京のホテル", "東京 -の ホテ テル"},
		{"ko", "서울에서", "서울 울에 -에서"},
		{"th", "ประเทศ", "ประเ ระเท ะเทศ"},
	} {
		if got := spell(Analyze(plain(c.text), Options{Language: c.lang})); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestClassesAndMarks(t *testing.T) {
	text := Analyze(plain(`On Mondays in June, we told her "No 3rd half-hour"`), Options{})
	want := []struct {
		class Class
		marks Token
	}{
		{Stop, Capitalized}, {Weekday, Capitalized}, {Stop, 0}, {Month, Capitalized}, {Stop | Pronoun | FirstPerson, AfterBreak}, {Saying, 0},
		{Stop | Pronoun, 0}, {Stop, Capitalized | Quoted | AfterBreak}, {Number, Quoted}, {0, Quoted}, {0, Quoted},
	}
	if len(text.Tokens) != len(want) {
		t.Fatalf("got %q", spell(text))
	}
	for i, token := range text.Tokens {
		if term := text.Vocabulary.Terms[token.Term()]; term.Class != want[i].class || token&^termMask != want[i].marks {
			t.Errorf("%q has class %b and marks %x", term.Word, term.Class, token&^termMask)
		}
	}
}

func TestAlsoExtendsTheVocabulary(t *testing.T) {
	text := Analyze(plain("The ferries sank."), Options{})
	before := slices.Clone(text.Vocabulary.Terms)
	query := text.Also(plain("ferry crews"))
	if got := []int32{query.Tokens[0].Term(), query.Tokens[1].Term()}; !slices.Equal(got, []int32{1, 3}) {
		t.Errorf("got ids %v", got)
	}
	if !reflect.DeepEqual(text.Vocabulary.Terms, before) || !reflect.DeepEqual(query.Vocabulary.Terms[:3], before) {
		t.Error("the first vocabulary changed")
	}
}

func TestInferredStopWords(t *testing.T) {
	text := Analyze(plain("Rzeka wylała w nocy i zalała drogę. Woda stoi w młynie i na polach. "+
		"Straż czeka na moście i w porcie, bo woda rośnie. Wysoka woda zostanie na łąkach, a brudna woda w piwnicach."), Options{})
	var stops []string
	for _, term := range text.Vocabulary.Terms {
		if term.Class.Has(Stop) {
			stops = append(stops, term.Stem)
		}
	}
	if want := []string{"w", "i", "na"}; text.Language != "" || !slices.Equal(stops, want) {
		t.Errorf("language %q, stop words %q, want %q", text.Language, stops, want)
	}
}

func contentOf(text *Text, sentence int) (words []string) {
	for _, token := range text.TokensOf(sentence) {
		if term := text.Vocabulary.Terms[token.Term()]; !term.Class.Has(Stop) {
			words = append(words, term.Stem)
		}
	}
	return words
}

func TestLinksAreNotWords(t *testing.T) {
	text := Analyze(plain("The boat (https://t.co/a8?x=1) at www.example.org/boat, bit.ly/x or ana.berg@example.org is Node.js/Go."), Options{})
	if got, want := contentOf(text, 0), []string{"boat", "node", "js", "go"}; !slices.Equal(got, want) || text.Sentences[0].Traits.Has(OpenQuote) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachRecordHasItsOwnStopWords(t *testing.T) {
	text := Analyze(plain(filler, filler, "The plants die in the war.", "Die Fahrt war kurz und das Boot ist alt.", "Le pont est dans la ville."), Options{})
	last := len(text.Sentences) - 1
	for i, want := range [][]string{{"plant", "die", "war"}, {"fahrt", "kurz", "boot", "alt"}, {"pont", "vill"}} {
		if got := contentOf(text, last-2+i); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSpellingsOfALetterShareAStem(t *testing.T) {
	for lang, pairs := range map[string]string{"ro": "științele ştiinţele Și şi", "ru": "Берёзы березы", "tr": "IŞIKLAR ışıklar İSTANBUL Istanbul KIZLAR kızlar"} {
		tokens := Analyze(plain(pairs), Options{Language: lang}).Tokens
		for pair := range slices.Chunk(tokens, 2) {
			if pair[0].Term() != pair[1].Term() {
				t.Errorf("%s: the words of %q have the terms %x", lang, pairs, tokens)
			}
		}
	}
}

func TestDetectLanguage(t *testing.T) {
	for want, texts := range map[string][]string{
		"en": {filler, "Too expensive", "a", "12 34", "Die hard fans", "Los Angeles de facto ban", "Café prices up", "Van der Berg wins in Den Haag", "la la la",
			strings.Repeat("Storm closes northern ports\nBank cuts rates again\nMayor opens new bridge\nFerry strike ends\n", 5),
			strings.Repeat("slow delivery\ngreat screen\nbad fit\nprice\nbattery life\n", 8), strings.Repeat("python rust java linux kernel\n", 9)},
		"fr": {"Le fleuve a débordé dans la nuit et la route est fermée."},
		"es": {"El río creció durante la noche y la carretera está cerrada."},
		"de": {"Der Fluss ist in der Nacht gestiegen und die Straße ist gesperrt.", "Am 3. Oktober erwartet Dr. Roth ca. 40 Besucher.", "Dr. Weber kommt am 3. Oktober um ca. 15 Uhr."},
		"it": {"Il fiume è salito durante la notte e la strada è chiusa."},
		"pt": {"O rio subiu durante a noite e a estrada não está aberta."},
		"nl": {"De rivier is in de nacht gestegen en de weg is niet open."},
		"sv": {"Floden steg under natten och vägen är inte öppen."},
		"no": {"Elva steg mye i natt, og noen av veiene ble stengt etter flommen."},
		"da": {"Floden steg meget i nat, og nogle af vejene blev lukket efter stormen."},
		"hu": {"A folyó az éjjel kiöntött, és az út még nem járható."},
		"ru": {"Река поднялась за ночь, и дорога на мельницу уже закрыта."},
		"el": {"Το ποτάμι ανέβηκε τη νύχτα."},
		"hi": {"नदी का पानी रात में बढ़ गया और सड़क बंद है।"},
		"ar": {"ارتفع النهر في الليل ولم يكن من الممكن الوصول إلى القرية."},
		"zh": {"河水在夜里上涨，NASA 发布了照片。"},
		"ja": {"川の水位が夜の間に上がった。"},
		"ko": {"강물이 밤사이 불어났다."},
		"th": {"น้ำในแม่น้ำสูงขึ้น"},
		"":   {"הנהר עלה בלילה והכביש נסגר.", strings.Repeat("Air sungai naik pada malam hari dan jalan ke desa itu ditutup. ", 4)},
	} {
		for _, text := range texts {
			if got := DetectLanguage(plain(text)); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestParseLanguage(t *testing.T) {
	for tag, want := range map[string]string{"EN": "en", "pt-BR": "pt", "zh_TW": "zh", "deu": "de", "nb": "no", "pl": "pl", "english": "", "e1": "", "": ""} {
		if got, err := ParseLanguage(tag); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", tag, got, err)
		}
	}
}

func TestWordListsAreWellFormed(t *testing.T) {
	for _, code := range Languages() {
		data, err := fs.ReadFile(wordLists, fmt.Sprintf("languages/%s.txt", code))
		if err != nil {
			t.Fatal(err)
		}
		if string(data) != plain(string(data))[0].Text {
			t.Errorf("%s is not in the normal form of documents", code)
		}
		for word := range strings.FieldsSeq(string(data)) {
			if _, known := sections()[strings.Trim(word, "[]")]; word[0] == '[' && !known && word != "[irregular]" {
				t.Errorf("%s has the unknown section %s", code, word)
			}
		}
	}
}

func TestTableAgreesWithAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	table, want := newWordTable[int](0), map[string]int{}
	for i := 1; i < 20_000; i++ {
		word := "x" + randomText(r, []string{"a", "b", "河", "é"}, 12)
		if got := table.slot(keyOf(word)).value; got != want[word] {
			t.Fatalf("%q has %d, want %d", word, got, want[word])
		}
		table.put(keyOf(word), i)
		want[word] = i
	}
}
