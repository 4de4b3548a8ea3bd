package document

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

func wordRun(properties, text string) string {
	return "<w:r><w:rPr>" + properties + "</w:rPr><w:t>" + text + "</w:t></w:r>"
}

func wordParagraph(properties string, runs ...string) string {
	return "<w:p><w:pPr>" + properties + "</w:pPr>" + strings.Join(runs, "") + "</w:p>"
}

const sampleOMML = `<w:p><w:r><w:t>It is 2</w:t></w:r><m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>3</m:t></m:r></m:den></m:f>
<m:r><m:t>+</m:t></m:r><m:sSup><m:e><m:d><m:dPr><m:begChr m:val="["/><m:endChr m:val="]"/></m:dPr><m:e><m:r><m:t>a-1</m:t></m:r><m:r><m:t>0</m:t></m:r></m:e></m:d></m:e>
<m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup><w:del><m:r><m:t>+9</m:t></m:r></w:del></m:oMath><w:r><w:t>.</w:t></w:r></w:p>`

func TestDOCXKeepsNumbersTrue(t *testing.T) {
	const up = `<w:vertAlign w:val="superscript"/>`
	d := mustRead(t, "a.docx", docxOf(sampleOMML+wordParagraph("", wordRun("", "Take 5 "), `<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>`, wordRun("", "g or 10"),
		wordRun(up, "-"), wordRun(up, "3"), wordRun(`<w:rFonts w:ascii="Symbol"/>`, " a"), wordRun("", " in 2"), wordRun(`<w:position w:val="6"/>`, "4"), wordRun("", " as in 2019"), wordRun(up, "4"), wordRun("", "."),
		`<w:r><w:sym w:font="Wingdings" w:char="F04A"/></w:r>`)), Options{})
	wantBlocks(t, d, "P It is 2 1/3+[a-10]².", "P Take 5 µg or 10⁻³ α in 2⁴ as in 2019.")
	wantNotes(t, d, "1 symbol of a picture font has no character")
}

func TestHiddenDOCX(t *testing.T) {
	const styles = `<w:styles><w:style w:styleId="Hint"><w:rPr><w:vanish/></w:rPr></w:style><w:style w:styleId="Sub"><w:basedOn w:val="Hint"/></w:style></w:styles>`
	const white = `<w:color w:val="FFFFFF"/>`
	body := wordParagraph(`<w:pStyle w:val="Sub"/>`, wordRun("", "No."), wordRun(`<w:vanish w:val="0"/>`, "One.")) +
		wordParagraph("", wordRun(`<w:rStyle w:val="Hint"/>`, "No."), wordRun(white, "No."), wordRun(`<w:sz w:val="2"/>`, "No."), wordRun("<w:dstrike/>", "No.")) +
		wordParagraph(`<w:shd w:val="clear" w:fill="000080"/>`, wordRun(white, "Two.")) +
		"<w:tbl><w:tr><w:tc>" + wordParagraph("", wordRun(white, "No.")) + `</w:tc><w:tc><w:tcPr><w:shd w:val="clear" w:fill="000080"/></w:tcPr>` +
		wordParagraph("", wordRun(white, "Port")) + "</w:tc></w:tr></w:tbl>" +
		wordParagraph(`<w:framePr w:dropCap="drop"/>`, wordRun("", "T")) + wordParagraph("<w:rPr><w:del/></w:rPr>", wordRun("", "hree is")) + wordParagraph("", wordRun("", " whole."))
	wantBlocks(t, mustRead(t, "a.docx", zipped("word/document.xml", body, "word/styles.xml", styles), Options{}), "P One.", "P Two.", "T | Port", "P Three is whole.")
}

const cellSentence = "The board agreed to mend the pier before the winter storms."

var sampleWordTable = func() string {
	row := func(properties string, cells ...string) string {
		for i, text := range cells {
			cells[i] = "<w:tc>" + wordParagraph("", wordRun("", text)) + "</w:tc>"
		}
		return "<w:tr><w:trPr>" + properties + "</w:trPr>" + strings.Join(cells, "") + "</w:tr>"
	}
	return "<w:tbl>" + row("", "Item", "Result") + row("", "Fares", "9") + row("<w:del/>", "No", "1") + row("", "Pier", cellSentence) + "</w:tbl>"
}()

func TestDOCXStructure(t *testing.T) {
	const code = `<w:pStyle w:val="SourceCode"/>`
	wantOutline(t, mustRead(t, "a.docx", docxOf(wordParagraph(`<w:pStyle w:val="Heading2"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>`, wordRun("", "Pier"))+
		wordParagraph(`<w:pStyle w:val="ListParagraph"/><w:numPr><w:ilvl w:val="1"/><w:numId w:val="2"/></w:numPr>`, wordRun("", "Paint it."))+
		wordParagraph(code, wordRun("", "if a:"))+wordParagraph(code, wordRun("", "    sail()"))+sampleWordTable), Options{}),
		"H2 Pier", "I2 Paint it.", "X if a:\n    sail()", "T1 Item | Result", "T2 Fares | 9", "T2 Pier", "P "+cellSentence)
}

func shapeOf(properties, paragraphs string) string {
	return "<p:sp><p:nvSpPr>" + properties + "</p:nvSpPr><p:txBody>" + paragraphs + "</p:txBody></p:sp>"
}

func slideText(text string) string { return "<a:p><a:r><a:t>" + text + "</a:t></a:r></a:p>" }

var sampleSlide = "<p:sld><p:spTree>" +
	shapeOf(`<p:ph idx="1"/>`, slideText("Fares")+`<a:p><a:pPr lvl="1"/><a:r><a:t>Up 10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>2</a:t></a:r><a:r><a:rPr strike="sngStrike"/><a:t>No</a:t></a:r></a:p>`) +
	shapeOf(`<p:ph type="title"/>`, slideText("Ferries")) + shapeOf(`<p:ph type="sldNum"/>`, slideText("1")) + shapeOf(`<p:cNvPr hidden="1"/>`, slideText("No.")) +
	`<p:sp><p:spPr><a:xfrm><a:off x="200" y="0"/><a:ext cx="5" cy="5"/></a:xfrm></p:spPr><p:txBody>` + slideText("No.") + `</p:txBody></p:sp>` +
	"<p:grpSp>" + shapeOf("", slideText("Boxed.")) + "</p:grpSp><p:graphicFrame><a:graphic><a:tbl><a:tr><a:tc><a:txBody>" + slideText("Port") + "</a:txBody></a:tc><a:tc><a:txBody>" +
	slideText("Fare") + "</a:txBody></a:tc></a:tr></a:tbl></a:graphic></p:graphicFrame></p:spTree></p:sld>"

// pptxOf gives the first slide notes, and names the slides' parts against their order.
func pptxOf(slides ...string) string {
	files := []string{fmt.Sprintf("ppt/slides/_rels/%d.xml.rels", len(slides)), `<Relationship Id="n" Type="x/notesSlide" Target="../notes.xml"/>`,
		"ppt/notes.xml", "<p:notes>" + shapeOf(`<p:ph type="body"/>`, slideText("Say it slowly.")) + shapeOf(`<p:ph type="sldNum"/>`, slideText("1")) + "</p:notes>"}
	var list, relations string
	for i, slide := range slides {
		list += fmt.Sprintf(`<p:sldId id="9" r:id="r%d"/>`, i)
		relations += fmt.Sprintf(`<Relationship Id="r%d" Type="x/slide" Target="slides/%d.xml"/>`, i, len(slides)-i)
		files = append(files, fmt.Sprintf("ppt/slides/%d.xml", len(slides)-i), slide)
	}
	return zipped(append(files, "ppt/presentation.xml", list+`<p:sldSz cx="100" cy="100"/>`, "ppt/_rels/presentation.xml.rels", relations)...)
}

func TestPPTX(t *testing.T) {
	for _, name := range []string{"a.pptx", "stdin"} {
		d := mustRead(t, name, pptxOf(sampleSlide, `<?xml version="1.0"?><p:sld show="0">`+shapeOf("", slideText("No."))+"</p:sld>", shapeOf("", slideText("The end."))), Options{})
		wantOutline(t, d, "H1 Ferries", "I1 Fares", "I2 Up 10²", "P Boxed.", "T1 Port | Fare", "P Say it slowly.", "P The end.")
		wantNotes(t, d, "1 hidden slide was left out", "1 text box that is covered or off its slide was left out")
		if page := locate(d, "The end").Page; page != 3 {
			t.Errorf("slide %d, want 3", page)
		}
	}
}

func odtOf(body string) string {
	return zipped("mimetype", "application/vnd.oasis.opendocument.text", "Object 1/content.xml", `<math><mfrac><mn>1</mn><mn>3</mn></mfrac></math>`,
		"Object 2/content.xml", "<chart:chart/>", "styles.xml", `<style:style style:name="Hint"><style:text-properties text:display="none"/></style:style>`,
		"content.xml", `<office:document-content><office:automatic-styles><style:style style:name="P2" style:parent-style-name="Hint"/>
		<style:style style:name="Up"><style:text-properties style:text-position="super 58%"/></style:style>
		<style:style style:name="Cut"><style:text-properties style:text-line-through-style="solid"/></style:style>
		<style:style style:name="White"><style:text-properties fo:color="#FEFEFE"/></style:style>
		<style:style style:name="Navy"><style:text-properties fo:color="#000080"/></style:style>
		<style:style style:name="OnNavy"><style:paragraph-properties fo:background-color="#000080"/></style:style>
		<style:style style:name="Tiny"><style:text-properties fo:font-size="1pt"/></style:style>
		<style:style style:name="Behind"><style:graphic-properties style:run-through="background"/></style:style>
		</office:automatic-styles><office:body><office:text>`+body+`</office:text></office:body></office:document-content>`)
}

const sampleODT = `<text:tracked-changes><text:changed-region text:id="c"><text:deletion><text:p>No.</text:p></text:deletion></text:changed-region></text:tracked-changes>
<text:h text:outline-level="2">Ferries</text:h><text:p text:style-name="P2">No.</text:p><text:section text:display="none"><text:p>No.</text:p></text:section>
<text:p>It took<text:s/>10<text:span text:style-name="Up">6</text:span> <text:span text:style-name="Cut">no </text:span>cars<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Or vans.</text:p></text:note-body></text:note>,
or <draw:frame><draw:object xlink:href="./Object 1"/></draw:frame> of<office:annotation><text:p>No.</text:p></office:annotation> all.</text:p>
<text:list><text:list-item><text:p>Deck:</text:p><text:list><text:list-item><text:p>Two hands.</text:p></text:list-item></text:list></text:list-item></text:list>
<table:table><table:table-header-rows><table:table-row><table:table-cell><text:p>Port</text:p></table:table-cell><table:table-cell><text:p>Fare</text:p></table:table-cell></table:table-row></table:table-header-rows></table:table>`

func TestODT(t *testing.T) {
	for _, name := range []string{"a.odt", "stdin"} {
		wantOutline(t, mustRead(t, name, odtOf(sampleODT), Options{}), "H2 Ferries", "P It took 10⁶ cars, or 1/3 of all.", "I1 Deck:", "I2 Two hands.", "T1 Port | Fare", "N Or vans.")
	}
	wantError(t, "a.odt", zipped("META-INF/manifest.xml", "<manifest:encryption-data/>"), Options{}, "password")
}

func TestFormatsThatPandocWritesReadAlike(t *testing.T) {
	if _, err := exec.LookPath("pandoc"); err != nil {
		t.Skip(err)
	}
	const source = "# Ferries\n\nIt took 10^6^ cars and ~~no~~ H~2~O to *Oban*.\n\n- Deck:\n    - Two hands.\n\n| Port | Fare |\n|---|---|\n| Mull | 9 |\n"
	for _, format := range []string{"html", "gfm", "docx", "odt", "epub", "pptx"} {
		pandoc := exec.Command("pandoc", "--to", format, "--output", "-", "--metadata", "pagetitle=Ferries", "--slide-level", "1")
		pandoc.Stdin = strings.NewReader(source)
		file, err := pandoc.Output()
		if err != nil {
			t.Fatal(err)
		}
		wantBlocks(t, mustRead(t, "a."+strings.Replace(format, "gfm", "md", 1), string(file), Options{}),
			"H Ferries", "P It took 10⁶ cars and H₂O to Oban.", "I Deck:", "I Two hands.", "T Port | Fare", "T Mull | 9")
	}
}

func TestDOCXShowsItsGaps(t *testing.T) {
	prompt := `<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>` + wordParagraph("", wordRun("", "Click to enter text.")) + `</w:sdtContent></w:sdt>`
	body := prompt + wordParagraph("", wordRun("", "We paid "), wordRun(`<w:highlight w:val="black"/>`, "Secret"), wordRun(`<w:color w:val="FEFEFE"/>`, "Secret"),
		wordRun("", " at "), `<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>`, wordRun("", " a day."))
	wantBlocks(t, mustRead(t, "a.docx", docxOf(body), Options{}), "P We paid █ at \ufffd a day.")
}

func TestArchivesAsOtherProgramsWriteThem(t *testing.T) {
	slide := shapeOf("", slideText("It sailed."))
	for _, top := range []string{"", "./", "talk/"} {
		data := zipped(top+"[Content_Types].xml", "", top+"ppt/presentation.xml", `<ns0:sldId id="9" ns1:id="slide"/>`,
			top+"ppt/_rels/presentation.xml.rels", relationsOf("slide", "/ppt/s.xml"), top+"ppt/s.xml", slide)
		for _, name := range []string{"a.pptx", "a.docx"} {
			wantBlocks(t, mustRead(t, name, data, Options{}), "P It sailed.")
		}
	}
}

func TestPartsOutsideTheTextAreCounted(t *testing.T) {
	wantNotes(t, mustRead(t, "a.rst", "It sailed.\n\n.. include:: crew.rst\n", Options{}), "1 included file was not read")
	wantNotes(t, mustRead(t, "a.md", "It sailed.\n\n```{include} crew.md\n```\n", Options{}), "1 included file was not read")
	wantNotes(t, mustRead(t, "a.epub", zipped("META-INF/container.xml", `<rootfile full-path="a.opf"/>`,
		"a.opf", `<item id="a" href="a.svg" media-type="image/svg+xml"/><itemref idref="a"/>`), Options{}), "1 page is a picture, and was not read")
}
