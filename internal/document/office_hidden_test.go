package document

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

const sampleTheme = `<a:theme><a:clrScheme><a:dk1><a:sysClr val="windowText" lastClr="000000"/></a:dk1><a:lt1><a:sysClr val="window" lastClr="FFFFFF"/></a:lt1>
<a:dk2><a:srgbClr val="1F497D"/></a:dk2><a:accent1><a:srgbClr val="4F81BD"/></a:accent1></a:clrScheme>
<a:fillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:fillStyleLst>
<a:bgFillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill><a:gradFill/></a:bgFillStyleLst></a:theme>`

// relationsOf takes kinds and targets in turn. Each kind is also the id.
func relationsOf(pairs ...string) (xml string) {
	for i := 0; i < len(pairs); i += 2 {
		xml += fmt.Sprintf(`<Relationship Id="%s" Type="x/%[1]s" Target="%s"/>`, pairs[i], pairs[i+1])
	}
	return xml
}

func solid(name string) string {
	return `<a:solidFill><a:` + pick(hexColor(name).isSolid(), "srgbClr", "schemeClr") + ` val="` + name + `"/></a:solidFill>`
}

// square makes a shape with a side of 10, on a slide with a side of 100.
func square(x, y int, fill, runProperties, text string) string {
	return fmt.Sprintf(`<p:sp><p:spPr><a:xfrm><a:off x="%d" y="%d"/><a:ext cx="10" cy="10"/></a:xfrm><a:prstGeom prst="rect"/>%s</p:spPr>`+
		`<p:txBody><a:p><a:r><a:rPr>%s</a:rPr><a:t>%s</a:t></a:r></a:p></p:txBody></p:sp>`, x, y, fill, runProperties, text)
}

// themedPPTX has a white master, with a dark square at its lower right corner and titles in white.
func themedPPTX(layout, slide string) string {
	master := `<p:sldMaster><p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>` + square(90, 90, solid("tx2"), "", "No.") +
		`<p:clrMap bg1="lt1" tx1="dk1" tx2="dk2"/><p:titleStyle><a:lvl1pPr><a:defRPr>` + solid("bg1") + `</a:defRPr></a:lvl1pPr></p:titleStyle></p:sldMaster>`
	return zipped("ppt/presentation.xml", `<p:sldId r:id="slide"/><p:sldSz cx="100" cy="100"/>`, "ppt/_rels/presentation.xml.rels", relationsOf("slide", "s.xml"),
		"ppt/s.xml", slide, "ppt/_rels/s.xml.rels", relationsOf("slideLayout", "l.xml", "diagramData", "d.xml"), "ppt/d.xml", "<dgm:pt><dgm:t>"+slideText("Step.")+"</dgm:t></dgm:pt>",
		"ppt/l.xml", layout, "ppt/_rels/l.xml.rels", relationsOf("slideMaster", "m.xml"), "ppt/m.xml", master, "ppt/_rels/m.xml.rels", relationsOf("theme", "t.xml"), "ppt/t.xml", sampleTheme)
}

var sampleColoredSlide = square(0, 0, "", solid("FFFFFF"), "No.") + square(10, 0, "", solid("bg1"), "No.") + square(20, 0, solid("accent1"), solid("4F81BD"), "No.") +
	// PowerPoint shows "accent 1, lighter 40%" as 95B3D7.
	square(30, 0, solid("95B3D7"), `<a:solidFill><a:schemeClr val="accent1"><a:lumMod val="60000"/><a:lumOff val="40000"/></a:schemeClr></a:solidFill>`, "No.") +
	square(40, 0, solid("tx2"), solid("bg1"), "One.") + square(90, 90, "", solid("bg1"), "Two.") +
	`<p:pic><p:spPr><a:xfrm><a:off x="0" y="20"/><a:ext cx="10" cy="10"/></a:xfrm></p:spPr></p:pic>` + square(5, 25, "", solid("bg1"), "Three.") +
	square(50, 0, "", "<a:ln>"+solid("tx1")+"</a:ln>"+solid("bg1"), "Four.") + square(60, 0, "", "<a:ln><a:noFill/></a:ln><a:noFill/>", "No.") +
	square(0, 50, "", "", "No.") + square(0, 50, solid("bg1"), "", "Five.") +
	`<p:grpSp><p:grpSpPr><a:xfrm><a:off x="80" y="50"/><a:ext cx="50" cy="10"/><a:chOff x="500" y="0"/><a:chExt cx="50" cy="10"/></a:xfrm></p:grpSpPr>` +
	square(500, 0, "", "", "Six.") + square(540, 0, "", "", "No.") + "</p:grpSp>"

func TestTextThatASlideDoesNotShow(t *testing.T) {
	d := mustRead(t, "a.pptx", themedPPTX("", sampleColoredSlide), Options{})
	wantBlocks(t, d, "P One.", "P Two.", "P Three.", "P Four.", "P Five.", "P Six.")
	wantNotes(t, d, "2 text boxes that are covered or off their slides were left out", "15 characters in the color of their background were left out")
}

func TestSlideInheritsItsColors(t *testing.T) {
	title := shapeOf(`<p:ph type="title"/>`, slideText("Title"))
	placed := func(x, y int) string {
		return strings.Replace(square(x, y, "", "", ""), "<p:spPr>", `<p:nvSpPr><p:ph type="title"/></p:nvSpPr><p:spPr>`, 1)
	}
	background := func(fill string) string { return "<p:bg><p:bgPr>" + fill + "</p:bgPr></p:bg>" }
	for _, c := range []struct {
		name, layout, slide string
		isSeen              bool
	}{
		{"white on the master's white", placed(0, 0), title, false},
		{"on the master's square", placed(90, 90), title, true},
		{"with that square turned off", placed(90, 90), `<p:sld showMasterSp="0">` + title + "</p:sld>", false},
		{"on the layout's color", background(solid("tx2")) + placed(0, 0), title, true},
		{"on the slide's own white", background(solid("tx2")) + placed(0, 0), background(solid("FFFFFF")) + title, false},
		{"on a picture", placed(0, 0), background("<a:blipFill/>") + title, true},
		{"on the theme's gradient", placed(0, 0), `<p:bg><p:bgRef idx="1002"><a:schemeClr val="bg1"/></p:bgRef></p:bg>` + title, true},
		{"with the roles swapped", placed(0, 0), background(solid("FFFFFF")) + title + `<a:overrideClrMapping bg1="dk1" tx1="lt1"/>`, true},
		{"placed off the slide", background(solid("tx2")) + placed(200, 0), title, false},
		{"under a box that an animation takes away", "", square(0, 0, "", "", "Title") + square(0, 0, solid("bg1"), "", "") + `<p:timing><p:spTgt spid="2"/></p:timing>`, true},
	} {
		if d := mustRead(t, "a.pptx", themedPPTX(c.layout, c.slide), Options{}); (d.Text == "Title") != c.isSeen {
			t.Errorf("%s: got %q", c.name, d.Text)
		}
	}
}

func TestGraphicsOfASlideAreReadOrCounted(t *testing.T) {
	frame := func(properties, kind, inner string) string {
		return `<p:graphicFrame><p:nvGraphicFramePr>` + properties + `</p:nvGraphicFramePr><a:graphic><a:graphicData uri="x/` + kind + `">` + inner + `</a:graphicData></a:graphic></p:graphicFrame>`
	}
	const steps = `<dgm:relIds r:dm="diagramData"/>`
	d := mustRead(t, "a.pptx", themedPPTX("", frame("", "diagram", steps)+frame(`<p:cNvPr hidden="1"/>`, "diagram", steps)+frame("", "chart", "")+frame("", "ole", "")), Options{})
	wantBlocks(t, d, "P Step.")
	wantNotes(t, d, "1 chart or diagram was not read", "1 embedded document was not read")
	wantNotes(t, mustRead(t, "a.pptx", pptxOf(`<p:pic><a:blip r:embed="a"/></p:pic>`), Options{}), "1 slide has pictures and no text")
}

const whiteInWord = `<w:color w:val="FFFFFF"/>`

func wordTextBox(properties, fill, text string) string {
	return `<w:p><w:r><w:drawing><wp:anchor><wp:docPr ` + properties + `/><wps:wsp><wps:spPr>` + fill + `</wps:spPr><w:txbxContent>` +
		wordParagraph("", wordRun(whiteInWord, text)) + `</w:txbxContent></wps:wsp></wp:anchor></w:drawing></w:r></w:p>`
}

var sampleColoredDOCX = wordParagraph(`<w:shd w:val="clear" w:fill="000080"/>`, wordRun(`<w:color w:val="000080"/>`, "No."), wordRun("", "One.")) +
	wordParagraph("", wordRun(`<w:color w:val="FFFF00"/><w:highlight w:val="yellow"/>`, "No."), wordRun(`<w14:textFill><w14:noFill/></w14:textFill>`, "No.")) +
	`<w:tbl><w:tblPr><w:tblStyle w:val="Dark"/></w:tblPr><w:tr><w:tc><w:tcPr><w:shd w:val="clear" w:fill="FFFFFF"/></w:tcPr>` + wordParagraph("", wordRun(whiteInWord, "No.")) + "</w:tc></w:tr></w:tbl>" +
	wordTextBox("", solid("bg1"), "No.") + wordTextBox("", "<a:noFill/>", "Two.") + wordTextBox(`hidden="1"`, solid("000080"), "No.") +
	wordParagraph("", `<w:r><w:drawing><wp:anchor behindDoc="1"><a:graphicData uri="x/chart"/></wp:anchor></w:drawing></w:r>`, wordRun(whiteInWord, "Three.")) +
	wordParagraph("", `<w:r><w:br w:type="page"/></w:r>`, wordRun(whiteInWord, "No."))

func TestColorsInDOCX(t *testing.T) {
	d := mustRead(t, "a.docx", docxOf(sampleColoredDOCX), Options{})
	wantBlocks(t, d, "P One.", "P Two.", "P Three.")
	wantNotes(t, d, "18 characters in the color of their background were left out", "1 chart or diagram was not read")
}

func odtSpan(style, text string) string {
	return `<text:span text:style-name="` + style + `">` + text + "</text:span>"
}

var sampleColoredODT = "<text:p>One." + odtSpan("White", "No.") + odtSpan("Tiny", "No.") + `</text:p><text:p text:style-name="OnNavy">` + odtSpan("Navy", "No.") + odtSpan("White", "Two.") +
	`</text:p><draw:frame draw:style-name="Behind"><draw:object xlink:href="./Object 2"/></draw:frame><text:p>` + odtSpan("White", "Three.") +
	"</text:p><text:soft-page-break/><text:p>" + odtSpan("White", "No.") + odtSpan("Hint", "<text:note><text:p>No.</text:p></text:note>") + "</text:p>"

func TestColorsInODT(t *testing.T) {
	d := mustRead(t, "a.odt", odtOf(sampleColoredODT), Options{})
	wantBlocks(t, d, "P One.", "P Two.", "P Three.")
	wantNotes(t, d, "9 characters in the color of their background were left out", "1 chart or diagram was not read")
}

func TestOnlyCitedFootnotesAreRead(t *testing.T) {
	note := func(kind, id, text string) string {
		return "<w:" + kind + ` w:id="` + id + `">` + wordParagraph("", wordRun("", text)) + "</w:" + kind + ">"
	}
	body := wordParagraph("", wordRun("", "It sailed."), `<w:r><w:footnoteReference w:id="1"/><w:endnoteReference w:id="2"/></w:r><w:del><w:r><w:footnoteReference w:id="2"/></w:r></w:del>`)
	wantBlocks(t, mustRead(t, "a.docx", zipped("word/document.xml", body, "word/footnotes.xml", note("footnote", "1", "At noon.")+note("footnote", "2", "No."),
		"word/endnotes.xml", note("endnote", "2", "To Oban.")), Options{}), "P It sailed.", "N At noon.", "N To Oban.")
}

func TestFootnotesThatPandocWrites(t *testing.T) {
	if _, err := exec.LookPath("pandoc"); err != nil {
		t.Skip(err)
	}
	for _, format := range []string{"docx", "odt"} {
		pandoc := exec.Command("pandoc", "--to", format, "--output", "-")
		pandoc.Stdin = strings.NewReader("It sailed^[At noon.] today.\n\nIt came back.\n")
		file, err := pandoc.Output()
		if err != nil {
			t.Fatal(err)
		}
		wantBlocks(t, mustRead(t, "a."+format, string(file), Options{}), "P It sailed today.", "P It came back.", "N At noon.")
	}
}

const sampleCellStyles = `<numFmts><numFmt numFmtId="170" formatCode="0;0;0;"/><numFmt numFmtId="171" formatCode="[White]@"/><numFmt numFmtId="172" formatCode=";;"/>
<numFmt numFmtId="173" formatCode="_(* #,##0_);_(* \(#,##0\);_(* &quot;-&quot;_);_(@_)"/></numFmts>
<fonts><font/><font><color theme="0"/></font><font><color rgb="FF95B3D7"/></font><font><color indexed="9"/></font><font><sz val="1"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="solid"><fgColor theme="4" tint="0.39997558519241921"/></patternFill></fill></fills>
<cellXfs><xf/><xf fontId="1"/><xf fontId="1" fillId="1"/><xf fontId="2" fillId="1"/><xf fontId="3"/><xf fontId="4"/>
<xf numFmtId="170"/><xf numFmtId="171"/><xf numFmtId="172"/><xf numFmtId="173"/></cellXfs>
<dxfs><dxf><font><b/></font><border><top><color rgb="FF000000"/></top></border></dxf><dxf><fill/></dxf></dxfs>`

func styledXLSX(styles, sheet string) string {
	return zipped("xl/workbook.xml", `<sheet name="S" r:id="worksheet"/>`, "xl/_rels/workbook.xml.rels", relationsOf("worksheet", "s.xml", "theme", "t.xml"),
		"xl/t.xml", sampleTheme, "xl/styles.xml", styles, "xl/s.xml", sheet, "xl/_rels/s.xml.rels", relationsOf("table", "table.xml"),
		"xl/table.xml", `<table id="1" ref="A1:A99"><tableStyleInfo name="TableStyleMedium2"/></table>`)
}

func sampleStyledSheet() string {
	row := func(style int, kind, content string) string {
		return fmt.Sprintf(`<row><c s="%d" t="%s">%s</c></row>`, style, kind, content)
	}
	text := func(style int, text string) string { return row(style, "str", "<v>"+text+"</v>") }
	return "<sheetData>" + text(1, "review") + text(1, "One.") + text(1, "No.") + text(2, "Two.") + text(3, "No.") + text(4, "No.") + text(5, "No.") + text(6, "No.") + text(7, "No.") +
		text(8, "Three.") + row(8, "n", "<v>9</v>") + row(6, "n", "<v>4</v>") + row(9, "n", "<v>5</v>") + text(9, "Six.") +
		row(1, "inlineStr", `<is><r><t>No.</t></r><r><rPr><b/></rPr><t>Seven.</t></r><r><rPr><color rgb="FFFFFFFF"/></rPr><t>No.</t></r></is>`) +
		`</sheetData><conditionalFormatting sqref="C1 A2"><cfRule dxfId="1"/></conditionalFormatting>` +
		`<conditionalFormatting sqref="A3"><cfRule dxfId="0"/><cfRule type="iconSet"/></conditionalFormatting>`
}

func TestTextThatACellDoesNotShow(t *testing.T) {
	d := mustRead(t, "a.xlsx", styledXLSX(sampleCellStyles, sampleStyledSheet()), Options{Field: "review"})
	wantBlocks(t, d, "R One.", "R Two.", "R Three.", "R 4", "R 5", "R Six.", "R Seven.")
	if !strings.Contains(fmt.Sprint(d.Notes), "8 cells have struck-out or hidden text") {
		t.Errorf("the notes are %q", d.Notes)
	}
	const columns = `<cols><col min="5" max="9" hidden="1"/><col min="1" max="2" width="0.1"/></cols>`
	wantError(t, "a.xlsx", styledXLSX("", columns+`<sheetData><row><c t="str"><v>review</v></c></row></sheetData>`), Options{Field: "review"}, "hidden")
}

func FuzzXLSXStyles(f *testing.F) {
	fuzzReader(f, XLSX, func(xml string) string { return styledXLSX(xml, xml) }, sampleCellStyles+sampleStyledSheet(), "<row><v>1</v></c></row>")
}
