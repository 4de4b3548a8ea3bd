package document

import (
	"slices"
	"strings"
	"testing"
)

const sampleSGML = `
<DOC>
<DOCNO> XY0001 </DOCNO>
<HEADER>a01 &Cx1f; taf-z</HEADER>
<HL>
   Ferry Returns
   ----
   By A. Writer
</HL>
<LEADPARA> The ferry sailed.;   It was full. </LEADPARA>
<TEXT>
 &UR; By A. WRITER &QC;
   Smith &AMP; Sons built it
for < 3 million. &QL;
<ANNOTATION>
   (STORY CAN END HERE)
</ANNOTATION>
<P>
   Fares rose.
</P>
   nn
<!-- <P> Not this. </P> -->
   (ab/cd)
   NYT-10-18-98 1742EDT
</TEXT>
<TRAILER>AP-NY</TRAILER>
</DOC>`

func TestSGML(t *testing.T) {
	d := mustRead(t, "XY0001.0240", sampleSGML, Options{})
	wantBlocks(t, d, "H Ferry Returns", "P The ferry sailed.", "P It was full.", "P Smith & Sons built it for < 3 million.", "P Fares rose.")
	if line := locate(d, "for <").Line; line != 14 {
		t.Errorf("line %d, want 14", line)
	}
	wantBlocks(t, mustRead(t, "XY0002", "<DOC><BODY><SLUG>x</SLUG><HEADLINE>Ferry</HEADLINE> TO EDITORS: pay.\n &HT; It sailed.</BODY><TRAILER>x</TRAILER></DOC>", Options{}),
		"H Ferry", "P It sailed.")
}

const sampleMarkdown = "---\ntitle: \"Ferries\"\ntags: [sea]\n---\n" + `# The *old* ferry

[![build](b.svg)](http://x) [![size](s.svg)](http://y)

It sailed[^1] to [Oban](http://o) with ~~ten~~ **nine** \*cars\* &amp; a
van.[2] See ` + "`a[1].b[^c]`" + `. ![photo](p.png)

- [x] Paint the hull.
  > Twice.

| Year | Cars |
|------|-----:|
| 1990 | 9    |

` + "```go\nsail()\n```" + `

<div><p>Raw <b>markup</b>.</p><!-- no --></div>

[^1]: Barely.

渡轮
开了。

## References

1. A. Writer. Ferries. 1990.
`

func TestMarkdown(t *testing.T) {
	for name, lineEnd := range map[string]string{"a.MD": "\r\n", "stdin": "\r"} {
		d := mustRead(t, name, strings.ReplaceAll(sampleMarkdown, "\n", lineEnd), Options{})
		wantBlocks(t, d, "H Ferries", "H The old ferry", "P It sailed to Oban with nine *cars* & a van. See a[1].b[^c].",
			"I Paint the hull.", "I Twice.", "T Year | Cars", "T 1990 | 9", "X sail()", "P Raw markup.", "N Barely.",
			"P 渡轮开了。", "H References", "N A. Writer. Ferries. 1990.")
		if line := locate(d, "van").Line; line != 10 {
			t.Errorf("line %d, want 10", line)
		}
	}
}

func TestLongMarkdownIsReadInPieces(t *testing.T) {
	const copies = 3 * markdownPiece / 50
	d := mustRead(t, "a.md", "- Author: Al\n- Date: May\n\n"+strings.Repeat("See [it][far].\n\n```\none\n\ntwo\n```\n\n<!-- a\n\nremark -->\n\n", copies)+"[Far]: http://x\n\nEnd.", Options{})
	wantBlocks(t, d, slices.Concat([]string{"N Author: Al", "N Date: May"}, slices.Repeat([]string{"P See it.", "X one\n\ntwo"}, copies), []string{"P End."})...)
	if line := locate(d, "End.").Line; line != 6+12*copies {
		t.Errorf("line %d, want %d", line, 6+12*copies)
	}
}

var longSentence = strings.TrimSpace(strings.Repeat("The ferry, which is old, crossed the sound again. ", 12))

var sampleHTML = `<!-- saved --><!DOCTYPE html><html><head><title>Ferries</title><script>var a = "<p>No.</p>"</script></head><body>
<nav><a href="/">Home</a></nav><div class="sidebar"><a href="/a">Ten things</a> <a href="/b">More things</a></div>
<article><p>` + longSentence + `</p>
<table class="infobox"><tr><th>Built</th><td>1990</td></tr></table>
<p>It  is <em>red</em>,<sup class="reference"><a href="#n1">[1]</a></sup> and 9&nbsp;m<sup>2</sup>
wide.<br><br>Fares rose.[2]</p>
<figure><img src="a.png"><figcaption>The ferry at dawn.</figcaption></figure>
<p>Read more: <a href="/c">Another ferry sails.</a></p><p hidden>Hidden.</p>
<h2>Crew<a href="#crew">#</a></h2><ul><li>Two sailors work on it, in all weathers.</li></ul><pre>sail(a[1])</pre>
</article><footer>All rights reserved.</footer></body></html>`

func TestHTML(t *testing.T) {
	for _, name := range []string{"a.HTM", "stdin"} {
		wantBlocks(t, mustRead(t, name, sampleHTML, Options{}), "H Ferries", "P "+longSentence, "T Built | 1990",
			"P It is red, and 9 m² wide.", "P Fares rose.", "C The ferry at dawn.", "N Read more: Another ferry sails.",
			"H Crew", "I Two sailors work on it, in all weathers.", "X sail(a[1])")
	}
	wantBlocks(t, mustRead(t, "stdin", "<p>One.</p>", Options{}), "P One.")
	wantBlocks(t, mustRead(t, "a.html", "<table><tr><td>"+longSentence+"</td></tr></table>", Options{}), "P "+longSentence)
}

func TestHTMLCharset(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	for _, page := range []string{
		`<meta charset="iso-8859-1"><p>Caf` + "\xe9.",
		padding + `<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=macintosh"><p>Caf` + "\x8e.",
		`<?xml version="1.0" encoding="windows-1252"?><html><p>Caf` + "\xe9.",
		padding + "<p>Café.",
		`<meta charset="utf-16"><p>Café.`,
		utf16LE(`<meta charset="iso-8859-1"><p>Café.`),
	} {
		wantBlocks(t, mustRead(t, "stdin", page, Options{}), "P Café.")
	}
	wantError(t, "a.html", "<p>Caf\xe9.", Options{}, "not valid UTF-8")
}

func TestCitations(t *testing.T) {
	for text, want := range map[string]string{
		"It sank.[1][2] It rose [3, 4].":   "It sank. It rose [3, 4].",
		"As shown in [3], a[1] is [0, 1].": "As shown in [3], a[1] is [0, 1].",
		"Take items[1], then a[2,1].":      "Take items[1], then a[2,1].",
		"[1] Smith":                        "[1] Smith",
	} {
		if got := withoutCitations(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

const sampleDOCX = `<w:p><w:pPr><w:pStyle w:val="Mine"/></w:pPr><w:r><w:t>Ferries</w:t></w:r></w:p><w:p/>
<w:p><w:r><w:t xml:space="preserve">Cars &amp; </w:t></w:r><w:del><w:r><w:delText>bikes</w:delText><w:t>no</w:t></w:r></w:del>
<w:ins><w:r><w:t>va</w:t></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText><w:t>ns</w:t><w:tab/><w:t>fit.</w:t><w:footnoteReference w:id="1"/></w:r>
<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>12</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden.</w:t></w:r>
<w:r><mc:Choice><w:p><w:r><w:t>Boxed.</w:t></w:r></w:p></mc:Choice><mc:Fallback><w:p><w:r><w:t>Boxed.</w:t></w:r></w:p></mc:Fallback></w:r></w:p>
<w:p><w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr><w:r><w:t>Paint it.</w:t></w:r></w:p>
<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Fares</w:t></w:r></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Adult</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
<w:p><w:r><w:t>Table 1: Fares.</w:t></w:r></w:p>`

func TestDOCX(t *testing.T) {
	for _, name := range []string{"a.DOCX", "stdin"} {
		wantBlocks(t, mustRead(t, name, docxOf(sampleDOCX), Options{}),
			"H Ferries", "P Boxed.", "P Cars & vans fit.", "I Paint it.", "H Fares", "T Adult", "C Table 1: Fares.")
	}
}

const sampleSRT = `1
00:00:01,000 --> 00:00:02,000
[horn] <i>The ferry leaves</i>

2
00:00:02,000 --> 00:00:03,000
The ferry leaves
at {\an8}noon.
3
01:02:03,450 --> 01:02:05,000
- Is it full?
- ANNA: It holds
9

4
01:02:05,000 --> 01:02:06,000
(gulls cry)
cars.
`

func TestSubtitles(t *testing.T) {
	d := mustRead(t, "stdin", sampleSRT, Options{})
	wantBlocks(t, d, "P The ferry leaves at noon.", "P Is it full?", "P It holds 9 cars.")
	if at := locate(d, "It holds"); at.Time != "01:02:03.450" || at.Line != 12 {
		t.Errorf("located at %+v", at)
	}
	wantBlocks(t, mustRead(t, "stdin", "WEBVTT\n\nNOTE a remark\n\nid\n00:01.000 --> 00:02.000 align:left\n \n<v Al>we<00:01.500><c> sail</c>\n\n"+
		"00:02.000 --> 00:03.000\nwe sail at noon &amp; dusk\n\n00:03.000 --> 00:04.000\n<v Bo>good\n", Options{}), "P we sail at noon & dusk", "P good")
	wantBlocks(t, mustRead(t, "a.srt", "00:01,0 --> 00:02,0\n渡轮\nThe ferry\n\n00:02,0 --> 00:03,0\n开了。\nhas left.\n", Options{}), "P 渡轮开了。")
	wantBlocks(t, mustRead(t, "a.vtt", "00:01.0 --> 00:02.0\n<v Al>It was...\n...very\n\n00:01.5 --> 00:02.0\n<v Bo>Yes.\n\n00:02.0 --> 00:03.0\n<v Al>late.", Options{}),
		"P It was very late.", "P Yes.")
	wantError(t, "a.srt", "Just words.", Options{}, "damaged")
}

func TestTextThatOnlyTheSourceShows(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"a.html": {`<style>.box{background:navy}</style><p class=box><span style="color:#fff">We sail.</span></p><p style="color:#fff">Secret.</p><p style="color:rgba(0,0,0,0)">Secret.</p>`, "P We sail."},
		"a.mdx":  {"export const meta = {\n  a: 1,\n\n  b: 'Secret',\n}\n\nWe sail.\n", "P We sail."},
		"a.md":   {"It is 2*3*4{{< comment >}}Secret{{< /comment >}}.", "P It is 2*3*4."},
		"a.rst":  {"We [STRIKEOUT:never] sail.", "P We sail."},
	} {
		wantBlocks(t, mustRead(t, name, c.source, Options{}), c.want)
	}
}
