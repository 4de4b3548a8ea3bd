package document

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unsafe"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

const twoParagraphs = "The café opened\nin May.\n\nIt closed in June.\n"

func TestSavedFormsReadAlike(t *testing.T) {
	for name, data := range map[string]string{
		"bom":        byteOrderMark + twoParagraphs,
		"crlf":       strings.ReplaceAll(twoParagraphs, "\n", "\r\n"),
		"crcrlf":     strings.ReplaceAll(twoParagraphs, "\n", "\r\r\n"),
		"cr":         strings.ReplaceAll(twoParagraphs, "\n", "\r"),
		"utf-16":     utf16LE(twoParagraphs),
		"decomposed": strings.ReplaceAll(twoParagraphs, "é", "e\u0301"),
		"no-break":   strings.ReplaceAll(twoParagraphs, " ", "\u00a0"),
		"coloured":   strings.NewReplacer("café", "\x1b[1;31mcafé\x1b(B\x1b[m", "It", "\x1b]8;;http://x\x1b\\It\x1b]8;;\a").Replace(twoParagraphs),
		"invisible":  strings.ReplaceAll(twoParagraphs, "opened", "o\u00adpen\u200bed\u202e\a"),
		"a.TXT.gz":   gzipped(twoParagraphs),
		"joined.gz":  gzipped(twoParagraphs[:30]) + gzipped(twoParagraphs[30:]),
	} {
		d := mustRead(t, name, data, Options{})
		wantBlocks(t, d, "P The café opened\nin May.", "P It closed in June.")
		if line := locate(d, "closed").Line; line != 4 {
			t.Errorf("%s: line %d, want 4", name, line)
		}
	}
}

func TestCleanTextIsNotCopied(t *testing.T) {
	data := []byte(byteOrderMark + twoParagraphs)
	d, err := Read(t.Context(), "a.txt", data, Options{})
	if err != nil || unsafe.StringData(d.Text) != &data[len(byteOrderMark)] {
		t.Errorf("the text was copied, or %v", err)
	}
}

func TestLocateGivesTheFilesOwnBytes(t *testing.T) {
	words := rapid.SampledFrom([]string{"ab", "e\u0301", "\u1112\u1161\u11ab", "x\u00ady", "né", "中", "A\u030a\u0301z", "\u2126"})
	gaps := rapid.SampledFrom([]string{" ", "\r\n", "\r\n> ", "\n>\n>> ", "\r\n\r\n", "\u00a0", "\x1b[0m \x1b[31m", "\u2028", "\ufeff ", strings.Repeat(" ", 1500)})
	rapid.Check(t, func(r *rapid.T) {
		file := rapid.SampledFrom([]string{"", byteOrderMark, "\x1b[1m"}).Draw(r, "start")
		var want []Location
		for range rapid.IntRange(1, 20).Draw(r, "count") {
			word := words.Draw(r, "word")
			want = append(want, Location{Start: len(file), End: len(file) + len(word), Line: 1 + strings.Count(file, "\n") + strings.Count(file, "\u2028")})
			file += word + gaps.Draw(r, "gap")
		}
		d, at := mustRead(t, "a.txt", file, Options{}), 0
		for i, word := range strings.Fields(d.Text) {
			at += strings.Index(d.Text[at:], word) + len(word)
			if got := d.Locate(at-len(word), at); got != want[i] {
				r.Fatalf("word %d is at %+v, want %+v", i, got, want[i])
			}
		}
	})
}

func TestWordwiseScanAgreesWithBytewise(t *testing.T) {
	for c := range 256 {
		for at := range 17 {
			text := []byte("plain\ttext~\n and more")
			text[at] = byte(c)
			want := at
			if isPlainASCII(byte(c)) {
				want = len(text)
			}
			if got := skipPlainASCII(string(text), 0); got != want {
				t.Fatalf("byte %#x at %d: stopped at %d", c, at, got)
			}
		}
	}
}

func TestFoldingAgreesWithFields(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := strings.TrimSpace(rapid.StringOfN(rapid.SampledFrom([]rune("abcdefgh!à中   \n\t")), 0, 60, -1).Draw(r, "text"))
		if got := string(appendFolded(nil, text)); got != strings.Join(strings.Fields(text), " ") {
			r.Fatalf("got %q", got)
		}
	})
}

func TestEveryCharacterIsCleaned(t *testing.T) {
	var all strings.Builder
	for r := range rune(0x20000) {
		all.WriteString("e" + string(r))
		if d := FromText("", "e"+string(r)); isStable(r) || r < 0x3100 {
			checkPromises(t, d)
		}
	}
	checkPromises(t, FromText("", all.String()))
}

func TestEncodings(t *testing.T) {
	wantError(t, "a.txt", "Fine.\nCaf\xe9.", Options{}, "line 2", "UTF-8")
	wantError(t, "a.txt", byteOrderMark+"Caf\xe9.", Options{}, "not valid")
	wantError(t, "a.txt", "Caf\xe9.", Options{Encoding: "utf-8"}, "not valid")
	wantError(t, "a.txt", "a\x82", Options{Encoding: "shift_jis"}, "shift_jis")
	wantError(t, "a.txt", utf16LE("Hello.")[2:], Options{}, "UTF-16")
	wantBlocks(t, mustRead(t, "a.txt", "Caf\xe9.", Options{Encoding: "Latin1"}), "P Café.")
	wantBlocks(t, mustRead(t, "a.txt", utf16LE("Café.")[2:], Options{Encoding: "utf-16le"}), "P Café.")
	wantBlocks(t, mustRead(t, "a.txt", utf16LE("Caf\ufffd."), Options{Encoding: "latin1"}), "P Caf\ufffd.")
}

func TestLinesOption(t *testing.T) {
	wantBlocks(t, mustRead(t, "a", "# one\r\n \r\ntwo \r\n", Options{Lines: true}), "R # one", "R two")
	wantBlocks(t, mustRead(t, "a.md", "one\n*two*\n", Options{Lines: true}), "R one", "R two")
}

func describe(lines func(func(Line) bool)) (got []string) {
	for line := range lines {
		got = append(got, fmt.Sprintf("%d %s %v", line.Number, line.Bytes, line.Err != nil))
	}
	return got
}

func TestLines(t *testing.T) {
	const text = "oné\r\n\r\n two\rthree\n \nfour"
	want := []string{"1 oné false", "3  two false", "4 three false", "6 four false"}
	for _, data := range []string{text, byteOrderMark + text, utf16LE(text), gzipped(text + "\n\n")} {
		for _, r := range []io.Reader{strings.NewReader(data), iotest.OneByteReader(strings.NewReader(data))} {
			if got := describe(Lines(r, "")); !slices.Equal(got, want) {
				t.Errorf("%q gave %q", data, got)
			}
		}
	}
}

func TestLinesGoOnAfterABadOne(t *testing.T) {
	want := []string{"1 abc false", "2  true", "3 d false"}
	if got := describe(Lines(strings.NewReader("abc\n\xff\nd"), "")); !slices.Equal(got, want) {
		t.Errorf("invalid bytes gave %q", got)
	}
	if got := describe(splitLines(strings.NewReader("abc\n"+strings.Repeat("x", 9000)+"\r\nd"), 3)); !slices.Equal(got, want) {
		t.Errorf("a long line gave %q", got)
	}
	if got := describe(Lines(io.MultiReader(strings.NewReader("abc\nd"), iotest.ErrReader(errors.New("gone"))), "")); !slices.Equal(got, want[:2]) {
		t.Errorf("a failing reader gave %q", got)
	}
}

func TestLinesDoNotWaitForMore(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	go func() { _, _ = io.WriteString(w, "first\n") }()
	for line := range Lines(r, "") {
		if string(line.Bytes) != "first" {
			t.Errorf("got %+v", line)
		}
		break
	}
}

func TestQuotedMailLosesItsMarks(t *testing.T) {
	const mail = "Ana wrote:\r\n> The river rose and\r\n> the road is shut.\r\n>\r\n> > Is it safe?\r\nIt is.\r\n\r\n>>> 1 + 1\r\n\r\n> 5 m is deep."
	d := FromText("", mail)
	want := []string{"Ana wrote:", "The river rose and\nthe road is shut.", "Is it safe?", "It is.", ">>> 1 + 1", "> 5 m is deep."}
	if len(d.Blocks) != len(want) {
		t.Fatalf("got %v in %q", d.Blocks, d.Text)
	}
	for i, block := range d.Blocks {
		if got := d.Text[block.Start:block.End]; got != want[i] {
			t.Errorf("got %q, want %q", got, want[i])
		}
	}
	if at := d.Locate(int(d.Blocks[2].Start), int(d.Blocks[2].End)); mail[at.Start:at.End] != want[2] || at.Line != 5 {
		t.Errorf("got %+v", at)
	}
}

func TestStableCharactersNeverCompose(t *testing.T) {
	for r := range rune(0x10000) {
		if s := string(r); isStable(r) && (!norm.NFC.IsNormalString(s) || !norm.NFC.PropertiesString(s).BoundaryBefore()) {
			t.Errorf("%U", r)
		}
	}
}

func TestStarsOfAnOutline(t *testing.T) {
	d := mustRead(t, "NEWS", "* Changes\n\n** The pier is longer.\n\n*** It has lamps.\n** The gate is new.\n", Options{})
	wantBlocks(t, d, "P * Changes", "P The pier is longer.", "P It has lamps.\n* The gate is new.")
	if at := locate(d, "It has"); at.Line != 5 || at.Start != 39 {
		t.Errorf("located at %+v", at)
	}
	for _, redacted := range []string{"** Ltd pays the rent.\n", "* Rent\n*** Ltd pays it.\n** Ltd too.\n*** shall sign.\n** shall pay.\n", "* Rent\n** shall pay it.\n"} {
		if text := strings.Repeat(redacted, 4); FromText("", text).Text != text {
			t.Errorf("%q lost its stars", redacted)
		}
	}
}
