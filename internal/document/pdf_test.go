package document

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// twoColumns draws row by row across the gutter, so that the order of drawing is no help.
func twoColumns(left, right []string) (content string) {
	for i := range left {
		content += set("R", 10, 72, 680-12*i, left[i]) + set("R", 10, 320, 680-12*i, right[i])
	}
	return content
}

func samplePDF() string {
	margins := func(page int) string {
		return set("R", 9, 72, 760, fmt.Sprint("Harbour Report ", page)) + set("R", 9, 300, 40, fmt.Sprint(page))
	}
	return pdfOf("", nil,
		margins(1)+set("B", 18, 150, 710, "The Year of the Harbour Ferry")+twoColumns(
			[]string{"The ferry made more crossings than ex-", "pected, and its well-known master, a long-", "serving officer, was thanked at a dinner by"},
			[]string{"Islanders and visitors. Fares stayed the", "same for a third year, though the long-serving", "crew asked for a rise and the board will"},
		)+set("R", 7, 72, 90, "A note in small type."),
		margins(2)+set("R", 10, 72, 700, "answer them in the spring.")+set("R", 10, 72, 670, "\x95 Paint the hull.", "\x95 Mend the ramp.")+
			set("M", 10, 72, 630, "sail --now")+set("R", 10, 72, 600, "Figure 1: The ramp.")+
			set("R", 10, 72, 570, "Cars", "Vans")+set("R", 10, 200, 570, "90", "12")+"BT /R 10 Tf 0 1 -1 0 30 300 Tm (Draft) Tj ET",
	)
}

func TestPDFLayout(t *testing.T) {
	d := mustRead(t, "stdin", samplePDF(), Options{})
	wantBlocks(t, d, "H The Year of the Harbour Ferry",
		"P The ferry made more crossings than expected, and its well-known master, a long-serving officer, was thanked at a dinner by Islanders and visitors. "+
			"Fares stayed the same for a third year, though the long-serving crew asked for a rise and the board will answer them in the spring.",
		"N A note in small type.", "I Paint the hull.", "I Mend the ramp.", "X sail --now", "C Figure 1: The ramp.", "T Cars | 90", "T Vans | 12", "N Draft")
	if first, second := locate(d, "Fares").Page, locate(d, "answer").Page; first != 1 || second != 2 {
		t.Errorf("pages %d and %d", first, second)
	}
}

func TestPDFText(t *testing.T) {
	composite := []string{"<</Subtype/Type0/Encoding/Identity-H/ToUnicode 4 0 R/DescendantFonts[<</DW 500/W[1[500 500]]>>]>>",
		pdfStream("", "1 beginbfchar <0001> <FB01> endbfchar 2 beginbfrange <0002> <0003> [<006E> <0065>] <0010> <0012> <05D0> endbfrange")}
	named := []string{"<</Subtype/Type1/BaseFont/Courier/Encoding<</Differences[1/f_i/eacute/uni0416/acute]>>>>"}
	for _, c := range []struct {
		objects       []string
		content, want string
	}{
		{nil, `/R 10 Tf [(W) 80 (e) -280 (sail \(so\157n\).)] TJ`, "We sail (soon)."},
		{nil, `/R 10 Tf (It sank.) Tj /R 7 Tf 4 Ts (12) Tj 0 Ts /R 10 Tf ( It rose.) Tj`, "It sank. It rose."},
		{nil, "/R 10 Tf (One) Tj ET BI /W 1 ID (\xff EI\xff EI BT 94 700 Td (more.) Tj", "One more."},
		{nil, `/R 10 Tf /Span <</ActualText (ti)>> BDC (#) Tj EMC (de.) Tj /Artifact <</Type/Pagination>> BDC (7) Tj EMC`, "tide."},
		{nil, `/R 10 Tf 12 TL (It sailed --) Tj (late.) '`, "It sailed -- late."},
		{composite, "/F 10 Tf <000100020003> Tj", "fine"},
		{composite, "/F 10 Tf <001200110010> Tj", "אבג"},
		{named, `/F 10 Tf [(\1n\2 \3 caf\4) 600 (e)] TJ`, "finé Ж café"},
		{[]string{"<</Subtype/Type0/Encoding/90ms-RKSJ-H>>"}, "/F 10 Tf <914441> Tj", "船A"},
	} {
		wantBlocks(t, mustRead(t, "a.pdf", pdfOf("", c.objects, "BT 72 700 Td "+c.content+" ET"), Options{}), "P "+c.want)
	}
}

func TestPDFSetWithoutHyphenationKeepsItsHyphens(t *testing.T) {
	lines := append(slices.Repeat([]string{"the ferry sailed on and on and"}, 100), "the ferry was by now quite worn-", "out.")
	if d := mustRead(t, "a.pdf", pdfOf("", nil, set("R", 5, 72, 700, lines...)), Options{}); !strings.HasSuffix(d.Text, "worn-out.") {
		t.Errorf("got %q", d.Text)
	}
}

func TestPDFUpdatesAndForms(t *testing.T) {
	form := func(words string) string { return pdfStream("/Subtype/Form", set("R", 10, 72, 700, words)+"/X Do") }
	file := pdfOf("/XObject<</X 3 0 R>>", []string{form("Old words.")}, "/X Do")
	wantBlocks(t, mustRead(t, "a.pdf", file+"3 0 obj "+form("New words.")+" endobj\n%%EOF", Options{}), "P New words.")
}

// The files in testdata are samplePDF as rewritten by qpdf.
func TestPDFPackings(t *testing.T) {
	want := outline(mustRead(t, "a.pdf", samplePDF(), Options{}))
	for _, name := range []string{"object-streams", "rc4-40", "rc4-128", "aes-128", "aes-256", "password"} {
		data, err := os.ReadFile("testdata/" + name + ".pdf")
		if err != nil {
			t.Fatal(err)
		}
		if name == "password" {
			wantError(t, name, string(data), Options{}, "encrypted")
		} else {
			wantBlocks(t, mustRead(t, name, string(data), Options{}), want...)
		}
	}
}

func TestPDFRefusals(t *testing.T) {
	whole := samplePDF()
	wantError(t, "a.pdf", whole[:len(whole)/2], Options{}, "damaged", "cut short")
	wantError(t, "a.pdf", "<html>Not found</html>", Options{}, "damaged")
	wantError(t, "a.pdf", strings.Replace(whole, "101 0 obj <<", "101 0 obj <</Filter/FlateDecode", 1), Options{}, "damaged")
	wantError(t, "a.pdf", pdfOf("/XObject<</X 3 0 R>>", []string{pdfStream("/Subtype/Image", "x")}, "/X Do"), Options{}, "scan")
	wantError(t, "a.pdf", pdfOf("", []string{"<</Subtype/Type0>>"}, "BT /F 9 Tf <00010002> Tj ET"), Options{}, "fonts", "OCR")

	var forms []string
	var names string
	for i := range 30 {
		forms = append(forms, pdfStream("/Subtype/Form", fmt.Sprintf("/X%d Do /X%[1]d Do", i+1)))
		names += fmt.Sprintf("/X%d %d 0 R", i, 3+i)
	}
	wantError(t, "a.pdf", pdfOf("/XObject<<"+names+">>", forms, "/X0 Do"), Options{}, "limit")
}
