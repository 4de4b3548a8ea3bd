package document

import (
	"bytes"
	"image"
	imagecolor "image/color"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
)

// whiteCells are four rows of two cells, named by their column and row.
func whiteCells(row, cell func(inner string) string) (xml string) {
	for _, number := range "1234" {
		xml += row(cell("a"+string(number)) + cell("b"+string(number)))
	}
	return xml
}

func seenWords(d *Document) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(d.Text, "|", "")), " ")
}

func TestWhiteTextIsSeenWhereATableStyleFills(t *testing.T) {
	for _, c := range []struct{ wordPart, wordLook, slidePart, slideLook, want string }{
		{"firstRow", `w:val="0020"`, "firstRow", `firstRow="1"`, "a1 b1"},
		{"firstRow", `w:val="0020" w:firstRow="0"`, "firstRow", "", ""},
		{"lastRow", `w:lastRow="1"`, "lastRow", `lastRow="1"`, "a4 b4"},
		{"lastCol", `w:val="0100"`, "lastCol", `lastCol="1"`, "b1 b2 b3 b4"},
		{"band1Horz", `w:val="0420"`, "band1H", `firstRow="1" bandRow="1"`, "a2 b2 a4 b4"},
		{"band1Horz", `w:val="0400"`, "band1H", `bandRow="1"`, "a1 b1 a3 b3"},
		{"band1Horz", `w:val="0600"`, "band1H", "", ""},
		{"band2Vert", `w:val="0200"`, "band2V", `bandCol="1"`, "b1 b2 b3 b4"},
		{"nwCell", `w:val="00A0"`, "nwCell", `firstRow="1" firstCol="1"`, "a1"},
	} {
		rows := whiteCells(func(s string) string { return "<w:tr>" + s + "</w:tr><w:bookmarkEnd/>" },
			func(s string) string { return "<w:tc>" + wordParagraph("", wordRun(whiteInWord, s)) + "</w:tc>" })
		word := zipped("word/styles.xml", `<w:style w:styleId="A"><w:tblStylePr w:type="`+c.wordPart+`"><w:tcPr><w:shd w:fill="000080"/></w:tcPr></w:tblStylePr></w:style>`,
			"word/document.xml", `<w:tbl><w:tblPr><w:tblStyle w:val="A"/><w:tblLook `+c.wordLook+`/></w:tblPr>`+rows+"</w:tbl>")
		rows = whiteCells(func(s string) string { return "<a:tr>" + s + "</a:tr>" }, func(s string) string {
			return "<a:tc><a:txBody><a:p><a:r><a:rPr>" + solid("FFFFFF") + "</a:rPr><a:t>" + s + "</a:t></a:r></a:p></a:txBody></a:tc>"
		})
		slides := oneSlide(slideTable("<a:tblPr "+c.slideLook+"><a:tableStyleId>{A}</a:tableStyleId></a:tblPr>"+rows), "ppt/tableStyles.xml",
			`<a:tblStyle styleId="{A}"><a:`+c.slidePart+"><a:tcStyle><a:fill>"+solid("000080")+"</a:fill></a:tcStyle></a:"+c.slidePart+"></a:tblStyle>")
		for name, file := range map[string]string{"a.docx": word, "a.pptx": slides} {
			got := seenWords(mustRead(t, name, file, Options{}))
			if got != c.want {
				t.Errorf("%s with %v shows %q", name, c, got)
			}
		}
	}
}

func oneSlide(slide string, parts ...string) string {
	return zipped(append(parts, "ppt/presentation.xml", `<p:sldId r:id="slide"/>`, "ppt/_rels/presentation.xml.rels", relationsOf("slide", "s.xml"),
		"ppt/s.xml", slide, "ppt/_rels/s.xml.rels", relationsOf("image", "picture"))...)
}

func slideTable(inner string) string {
	return "<p:graphicFrame><a:graphic><a:tbl>" + inner + "</a:tbl></a:graphic></p:graphicFrame>"
}

func TestMergedCellsKeepValuesUnderTheirHeaders(t *testing.T) {
	word := func(properties, text string) string {
		return "<w:tc><w:tcPr>" + properties + "</w:tcPr>" + wordParagraph("", wordRun("", text)) + "</w:tc>"
	}
	open := func(attributes, text string) string {
		return "<table:table-cell " + attributes + "><text:p>" + text + "</text:p></table:table-cell>"
	}
	const covered = "<table:covered-table-cell><text:p>No</text:p></table:covered-table-cell>"
	slide := func(attributes, text string) string {
		return "<a:tc " + attributes + "><a:txBody>" + slideText(text) + "</a:txBody></a:tc>"
	}
	rows := func(tag string, rows ...string) string {
		return "<" + tag + ">" + strings.Join(rows, "</"+tag+"><"+tag+">") + "</" + tag + ">"
	}
	for name, file := range map[string]string{
		"a.docx": docxOf("<w:tbl>" + rows("w:tr", word("", "Ferry")+word(`<w:vMerge w:val="restart"/>`, "Oban")+word("", "9"), word("", "Tug")+word("<w:vMerge/>", "No")+word("", "4"),
			word(`<w:gridSpan w:val="2"/>`, "All")+word("", "13"), `<w:trPr><w:gridBefore w:val="2"/></w:trPr>`+word("<w:vMerge/>", "7")) + "</w:tbl>"),
		"a.odt": odtOf("<table:table>" + rows("table:table-row", open("", "Ferry")+open(`table:number-rows-spanned="2"`, "Oban")+open("", "9"), open("", "Tug")+covered+open("", "4"),
			open(`table:number-columns-spanned="2"`, "All")+covered+open("", "13"), open(`table:number-columns-repeated="2"`, "")+open("", "7")) + "</table:table>"),
		"a.pptx": oneSlide(slideTable(rows("a:tr", slide("", "Ferry")+slide(`rowSpan="2"`, "Oban")+slide("", "9"), slide("", "Tug")+slide(`vMerge="1"`, "No")+slide("", "4"),
			slide(`gridSpan="2"`, "All")+slide(`hMerge="1"`, "No")+slide("", "13"), slide("", "")+slide("", "")+slide("", "7")))),
	} {
		wantBlocks(t, mustRead(t, name, file, Options{}), "T Ferry | Oban | 9", "T Tug | Oban | 4", "T All | | 13", "T | | 7")
	}
}

// withAlpha makes the encoder write the opacity of a picture that has no use for it.
type withAlpha struct{ *image.NRGBA }

func (withAlpha) Opaque() bool { return false }

func TestTextUnderAPictureOnASlide(t *testing.T) {
	pixels := image.NewNRGBA(image.Rect(0, 0, 40, 40))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 40 * 40 { // slopes and noise, so that the rows get different filters
		x, y := i%40, i/40
		pixels.SetNRGBA(x, y, imagecolor.NRGBA{uint8(x * y), uint8(random.IntN(1 + y)), uint8(x * (y % 5)), 255})
	}
	var photo, plain, opaque, holed bytes.Buffer
	_ = jpeg.Encode(&photo, pixels, nil)
	_ = png.Encode(&plain, pixels)
	_ = png.Encode(&opaque, withAlpha{pixels})
	pixels.SetNRGBA(30, 30, imagecolor.NRGBA{})
	_ = png.Encode(&holed, pixels)
	for name, c := range map[string]struct {
		file, effect, x string
		isSeen          bool
	}{
		"JPEG":                {photo.String(), "", "0", false},
		"PNG":                 {plain.String(), "", "0", false},
		"PNG with full alpha": {opaque.String(), "", "0", false},
		"PNG with a hole":     {holed.String(), "", "0", true},
		"cut short":           {opaque.String()[:200], "", "0", true},
		"faded":               {photo.String(), `<a:alphaModFix amt="50000"/>`, "0", true},
		"over a part":         {photo.String(), "", "5", true},
	} {
		picture := `<p:pic><p:blipFill><a:blip r:embed="image">` + c.effect + `</a:blip><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr><a:xfrm><a:off x="` + c.x +
			`" y="0"/><a:ext cx="20" cy="20"/></a:xfrm><a:prstGeom prst="rect"/></p:spPr></p:pic>`
		d := mustRead(t, "a.pptx", oneSlide(square(0, 0, "", "", "Under.")+picture+square(0, 0, "", "", "Over."), "ppt/picture", c.file), Options{})
		if d.Text != pick(c.isSeen, "Under.\n\nOver.", "Over.") {
			t.Errorf("%s: %q", name, d.Text)
		}
	}
}
