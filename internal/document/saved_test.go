package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// These inputs are model-written, in the markup with which LibreOffice, Word, pandoc, groff and mail programs save them.

func TestMovedTextKeepsItsMeaning(t *testing.T) {
	const want = "It is 10^2.5 times log₁₀ of 1 1/2 µg."
	spans := `It is 10<span style="font-size:0.8em;position:relative;top:-0.33em">2.5</span> times log` +
		`<span style="font-size:0.8em;position:relative;top:0.08em">10</span> of 1<span style="vertical-align:super">1</span>/<sub>2</sub> µg.`
	run := func(properties, text string) string {
		return "<w:r><w:rPr>" + properties + "</w:rPr><w:t>" + text + "</w:t></w:r>"
	}
	const up, down = `<w:position w:val="8"/><w:sz w:val="19"/>`, `<w:position w:val="-2"/><w:sz w:val="19"/>`
	for name, data := range map[string]string{
		"a.html": "<p>" + spans,
		"a.md":   spans,
		"b.md":   "It is 10^2.5^ times [log]{.underline}~10~ of 1^1^/~2~ µg.",
		"a.srt":  "1\n00:00:01,000 --> 00:00:02,000\nIt is <s>not </s>10<sup>2.5</sup> times log<sub>10</sub> of 1<sup>1</sup>/<sub>2</sub> µg.\n",
		"a.docx": docxOf("<w:p>" + run("", "It is 10") + run(up, "2.5") + run("", " times log") + run(down, "10") + run("", " of 1") + run(up, "1") +
			run("", "/") + run(down, "2") + run("", " µg.") + `<w:r><w:footnoteReference w:customMarkFollows="1" w:id="3"/><w:t>7</w:t></w:r></w:p>`),
	} {
		wantBlocks(t, mustRead(t, name, data, Options{}), "P "+want)
	}
	wantBlocks(t, mustRead(t, "a.tsv", "text\n"+spans, Options{Field: "text"}), "R "+want)
	cell := `<si><t>text</t></si><si><r><t>Add 1</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r><r><t>/</t></r>` +
		`<r><rPr><vertAlign val="subscript"/></rPr><t>2</t></r><r><rPr><rFont val="Symbol"/></rPr><t> m</t></r><r><t>g.</t></r></si>`
	rows := `<row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="2"><c r="A2" t="s"><v>1</v></c></row>`
	wantBlocks(t, mustRead(t, "a.xlsx", xlsxOf(cell, rows), Options{Field: "text"}), "R Add 1 1/2 µg.")

	// A run of the line's own size is only adjusted.
	const same = `<w:sz w:val="19"/>`
	wantBlocks(t, mustRead(t, "a.docx", docxOf("<w:p>"+run(same, "Room ")+run(down, "12")+run(same, " is free.")+"</w:p>"), Options{}), "P Room 12 is free.")
	const typed = "Take x^2+y^2 for ~5 to ~10 or 10~20~30 in ~/a and b~c."
	wantBlocks(t, mustRead(t, "a.md", typed, Options{}), "P "+typed)
}

func TestMoreHiddenText(t *testing.T) {
	const spans = `It is <span style="font-size:1pt">not </span><span style="color:#fff">never </span>by <span style="color:#000;background:#000">Ana</span> alone.`
	wantBlocks(t, mustRead(t, "a.html", "<p>"+spans, Options{}), "P It is by █ alone.")
	wantBlocks(t, mustRead(t, "a.md", spans, Options{}), "P It is by █ alone.")
	wantBlocks(t, mustRead(t, "a.tsv", "text\n"+spans, Options{Field: "text"}), "R It is by █ alone.")
	wantBlocks(t, mustRead(t, "a.html", "<p>It is <span popover>not </span>done.", Options{}), "P It is done.")
	wantBlocks(t, mustRead(t, "a.qmd", "It is ~not at all~ [never ]{.hidden}done.\n\n::: {.hidden}\nA secret.\n:::\n\nThe end.", Options{}), "P It is done.", "P The end.")
	wantBlocks(t, mustRead(t, "a.rst", "It is done.\n\n.. container:: hidden\n\n   A secret.\n", Options{}), "P It is done.")

	row := func(text string) string {
		return `<w:tr><w:tc><w:p><w:r><w:t>Seen</w:t></w:r><w:r><w:rPr><w:color w:val="FFFFFF"/></w:rPr><w:t> ` + text + `</w:t></w:r></w:p></w:tc></w:tr>`
	}
	for part, want := range map[string][]string{
		"":          {"T Seen", "T Seen"},
		"firstRow":  {"T Seen head", "T Seen"},
		"band1Horz": {"T Seen", "T Seen body"},
		"band2Horz": {"T Seen", "T Seen"},
		"firstCol":  {"T Seen head", "T Seen body"},
		"lastRow":   {"T Seen", "T Seen"},
	} {
		fill := pick(part == "", "", `<w:tblStylePr w:type="`+part+`"><w:tcPr><w:shd w:val="clear" w:fill="4472C4"/></w:tcPr></w:tblStylePr>`)
		data := zipped("word/styles.xml", `<w:styles><w:style w:styleId="A">`+fill+`</w:style><w:style w:styleId="B"><w:basedOn w:val="A"/></w:style></w:styles>`,
			"word/document.xml", `<w:document><w:body><w:tbl><w:tblPr><w:tblStyle w:val="B"/></w:tblPr>`+row("head")+row("body")+`</w:tbl></w:body></w:document>`)
		wantBlocks(t, mustRead(t, "a.docx", data, Options{}), want...)
	}
}

func TestCommentsAreCounted(t *testing.T) {
	for name, data := range map[string]string{
		"a.docx": docxOf(`<w:p><w:r><w:t>Done.</w:t></w:r><w:r><w:commentReference w:id="0"/></w:r></w:p>`),
		"a.odt":  zipped("content.xml", `<office:body><text:p>Done.<office:annotation><text:p>Is it?</text:p></office:annotation></text:p></office:body>`),
	} {
		d := mustRead(t, name, data, Options{})
		if d.Text != "Done." || !slices.Equal(d.Notes, []string{"1 comment was left out"}) {
			t.Errorf("%s gives %q with the notes %q", name, d.Text, d.Notes)
		}
	}
}

func wantSaid(t *testing.T, d *Document, want ...string) {
	t.Helper()
	var got []string
	for _, block := range d.Blocks {
		if block.Kind != Heading {
			speaker := itemAt(d.Speakers, int(block.Speaker)-1)
			got = append(got, speaker+": "+strings.Join(strings.Fields(d.Text[block.Start:block.End]), " "))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s has the turns\n%q\nwant\n%q", d.Name, got, want)
	}
}

func TestAnyNameInAnyLayout(t *testing.T) {
	turns := []string{"Amara Diallo: We cannot ship it yet.", "sam: I think the valve passed.", "jt_42: Can you repeat the test?",
		"Amara Diallo: I will do it today.", "iPhone (2): Please send me the report.", "sam: I will send it."}
	for name, layout := range map[string]string{
		"a.html":       "<h2>Part</h2><p>%[1]s: %[2]s</p>",
		"table.html":   "<table><tr><td>%[1]s:<td>%[2]s</table>",
		"slack.md":     "**%[1]s** 10:0%[3]d AM\n%[2]s\n1 reply\n2 days agoView thread\n\n",
		"telegram.txt": "%[1]s, [04.03.2025 10:0%[3]d]\n%[2]s\n\n",
		"otter.txt":    "%[1]s  0:0%[3]d  \n%[2]s\n\n",
		"discord.txt":  "[3/4/2025 10:0%[3]d AM] %[1]s\n%[2]s\n\n{Reactions}\n👍 (2)\n\n",
		"german.txt":   "10:0%[3]d:11 Von %[1]s an Alle:\n\t%[2]s\n",
		"zoom.srt":     "%[3]d\n00:00:0%[3]d,000 --> 00:00:0%[3]d,900\n%[1]s: %[2]s\n\n",
	} {
		data := ""
		for i, turn := range turns {
			speaker, words, _ := strings.Cut(turn, ": ")
			data += fmt.Sprintf(layout, speaker, words, i)
		}
		wantSaid(t, mustRead(t, name, data, Options{}), turns...)
	}
	wantSaid(t, mustRead(t, "pre.html", "<pre>"+strings.Join(turns, "\n"), Options{}), turns...)

	call := []string{"Customer: My pump leaks.", "Support Agent: Did you replace the seal", "Customer: No, I did not.", "Support Agent: I will send you one."}
	wantSaid(t, mustRead(t, "a.txt", strings.Join(call, " "), Options{}), call...)
	wantSaid(t, mustRead(t, "a.tsv", "text\n"+strings.Join(call, " "), Options{Field: "text"}), call...)
	const review = "Pros: I love its weight. Cons: my battery died. Pros: I paid little."
	wantSaid(t, mustRead(t, "a.txt", review, Options{}), ": "+review)

	wantSaid(t, mustRead(t, "a.vtt", "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ana>Is it [3, 4]? [coughs]</v> <v Bo>No, x <3 or y> 2.</v>\n", Options{}),
		"Ana: Is it [3, 4]?", "Bo: No, x <3 or y> 2.")
}

func TestOnlyTheSendersWords(t *testing.T) {
	const own, other = "We will not ship 10⁶ pumps.", "The pumps are ready to ship."
	for name, rest := range map[string]string{
		"portuguese": "\n" + own + "\n\nDe: Lena <l@example.org>\nEnviada em: 3 de março de 2025 09:00\nPara: Bo\nAssunto: Pump\n\n" + other,
		"korean":     "\n" + own + "\n\n보낸 사람: Lena <l@example.org>\n보낸 날짜: 2025년 3월 3일 09:00\n받는 사람: Bo <b@example.org>\n제목: Pump\n\n" + other,
		"polish":     "\n" + own + "\n\nW dniu 3.03.2025 o 09:00, Lena pisze:\n> " + other,
		"banner":     "\nCAUTION: This email came from outside. Do not click links or\nopen attachments.\n\n" + own,
		"motto":      "\n" + own + "\n\nBo Lund | Head of Pumps\nWe build pumps that last for ever.",
		"flowed":     "Content-Type: text/plain; format=flowed; delsp=yes\n\nWe will  \nnot sh \nip 10⁶ pumps.\n",
		"alternative": "Content-Type: multipart/alternative; boundary=b\n\n--b\nContent-Type: text/plain\n\nWe will now not ship 106 pumps.\n" +
			"--b\nContent-Type: text/html\n\n<div>We will <strike>now</strike> not ship 10<sup>6</sup> pumps.</div>\n--b--\n",
	} {
		wantSaid(t, mustRead(t, name+".eml", "From: Bo Lund <b@example.org>\nSubject: Pump\n"+rest, Options{}), "Bo Lund: "+own)
	}
	wantSaid(t, mustRead(t, "a.eml", "From: Bo <b@example.org>\nSubject: Pump\n\nIt is safe only at\n>5 bar.\n", Options{}), "Bo: It is safe only at >5 bar.")
}

func TestPDFLinesThatMislead(t *testing.T) {
	const full = "The owner of the bridge must do two things this year, which are to paint it and"
	for content, want := range map[string][]string{
		set("R", 10, 72, 700, full) + "1 0 0 1 0.001 0 cm " + set("R", 10, 72, 688, `\(2\) to mend the bolts of the deck that were put there in the years of the pre-`, "and post-war work."): {
			"P " + full + " (2) to mend the bolts of the deck that were put there in the years of the pre- and post-war work."},
		set("R", 10, 72, 700, full, "Bolts must be new.") + set("R", 10, 50, 688, "15"): {"P " + full + " Bolts must be new.", "N 15"},
		// groff draws a bar in pieces.
		set("R", 10, 72, 700, "It is") + set("R", 10, 93, 706, "a + b") + set("R", 10, 101, 693, "2") + set("R", 10, 119, 700, "in all of them.") +
			"0.4 w 92 702.6 m 100 702.6 l S 100 702.6 m 108 702.6 l S 108 702.6 m 116 702.6 l S": {"P It is (a + b)/2 in all of them."},
	} {
		wantBlocks(t, mustRead(t, "a.pdf", pdfOf("", nil, content), Options{}), want...)
	}
}

func TestSymbolsMinusWithoutWidthsTouchesItsNumber(t *testing.T) {
	symbol := []string{"<</Type/Font/Subtype/Type1/BaseFont/Symbol>>"}
	content := "BT /F 10 Tf 72 700 Td (-) Tj /R 10 Tf 5.49 0 Td (80 degrees is cold.) Tj ET"
	wantBlocks(t, mustRead(t, "a.pdf", pdfOf("", symbol, content), Options{}), "P −80 degrees is cold.")
}

func TestTooManyJSONLinesAreRefusedUnread(t *testing.T) {
	_, err := Read(t.Context(), "a.jsonl", []byte(strings.Repeat("{\n", MaxRecords+1)), Options{Field: "text"})
	if !errors.Is(err, ErrTooManyRecords) {
		t.Errorf("got the error %v", err)
	}
}
