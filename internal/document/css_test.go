package document

import (
	"fmt"
	"html"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Each page has a sheet and a body, parted by " | ". The question is whether WORD is seen.
var (
	pagesThatHide = []string{
		`[data-x] {display:none} | <p data-x>WORD`,
		`p[data-x="a, b"] {display:none} | <p data-x="a, b">WORD`,
		`[class^=ab][class$='d'][class*=bc][class~=abcd][lang|=en] {display:none} | <p class=abcd lang=en-GB>WORD`,
		`[title=ab i] {visibility:hidden} | <p title=AB><b>WORD</b>`,
		`div > p {display:none} | <div><p>WORD</div>`,
		`i+p {display:none} | <i></i> <!-- c --><p>WORD`,
		`i ~ .a b {display:none} | <i></i><u></u><p class=a><span><b>WORD`,
		`.a > .b i {display:none} | <div class=a><div class=b><div class=b><i>WORD`,
		`li:nth-child(2n+1):not(:first-child) {display:none} | <ul><li><li><li>WORD</ul>`,
		`b:last-of-type:nth-last-child(-n + 2) {display:none} | <p><b></b><b>WORD</b><i></i>`,
		`b:only-child {display:none} | <p><b>WORD</b>`,
		`:is(.x, .a) :where(b) {display:none} | <p class=a><b>WORD`,
		`p:has(> i) {display:none} | <p>WORD<i></i>`,
		`p:has(+ div i:empty) {display:none} | <p>WORD</p><div><i></i></div>`,
		`p:lang(de) {display:none} | <div lang=de-AT><p>WORD`,
		`.md\:x, .\31 0 {display:none} | <p class=10>WORD`,
		`.a:not(:focus) {position:absolute; clip:rect(1px,1px,1px,1px)} | <p class=a>WORD`,
		`.a {display:none} .a:hover {display:block} | <p class=a>WORD`,
		`.a {display:none !important} | <p class=a style="display:block">WORD`,
		`#a {display:none} .a.b.c {display:block} | <p id=a class="a b c">WORD`,
		`.a {color:red; & b {display:none}} | <p class=a><b>WORD`,
		`.a {@media (min-width: 40em) {display:none}} | <p class=a>WORD`,
		`.a {display:none} @media (max-width:600px), print {.a {display:block}} | <p class=a>WORD`,
		`@layer one, two; @layer two {p {display:none}} @layer one {.a {display:block}} | <p class=a>WORD`,
		`@supports (display:grid) {.a {display:none}} | <p class=a>WORD`,
		`.x::before {content:"}"} @keyframes k {to {opacity:1}} .a {background:url(data:a;b); display:none} | <p class=a>WORD`,
		`:root {--d: none} p {display: var(--d)} | <p>WORD`,
		`p {display: var(--x, var(--y, none))} | <p>WORD`,
		`:root {--a:#000; --b:var(--a)} div {--a:#fff} p {color:var(--b); background:#000} | <div><p>WORD`,
		`p {color: rgb(var(--c) / 1)} | <p style="--c: 255 255 255">WORD`,
		`p {transform: rotate(1deg) scale(0)} | <p>WORD`,
		`p {transform: scaleY(0)} | <p>WORD`,
		`p {scale: 0} | <p>WORD`,
		`p {transform: translateX(-9999px)} | <p>WORD`,
		`p {filter: opacity(0)} | <p>WORD`,
		`p {opacity: .01; transition: color 1s} | <p>WORD`,
		`p {position:absolute; width:1px; height:1px; overflow:hidden} | <p>WORD`,
		`p {position:absolute; left:-999em} | <p>WORD`,
		`p {font: 0/0 a} | <p><b style="font-size:2em">WORD`,
		`div {background:#123} p {color:#112233} | <div><p><b>WORD`,
		`p {color:hsl(0, 0%, 100%)} nav {background:navy} | <p><b>WORD`,
		`p {color:snow} | <p>WORD`,
		`p {color:#0000} | <p>WORD`,
		` | <table bgcolor=000000><tr><td>WORD</table>`,
	}
	pagesThatShow = []string{
		`[data-x=a] {display:none} | <p data-x=ab>WORD`,
		`div > b, i + b {display:none} | <div><p><i></i><u></u><b>WORD`,
		`li:nth-child(even), li:not(.a), li:last-child {display:none} | <ul><li class=a>WORD<li></ul>`,
		`p:has(> i) {display:none} | <p>WORD<b><i></i></b>`,
		`p::before, p:after, p::selection {display:none} | <p>WORD`,
		`p {display:none} p[title] {display:block} | <p title>WORD`,
		`p {display:none} input:checked ~ p {display:block} | <input type=checkbox checked hidden><p>WORD`,
		`_:-ms-lang(x), p {display:none} | <p>WORD`,
		`@media print {p {display:none}} @media (max-width:40em) {p {display:none}} @media not all and (min-width:9px) {p {display:none}} | <p>WORD`,
		`@layer a {#a {display:none}} p {display:block} | <p id=a>WORD`,
		`p {visibility:hidden} b {visibility:visible} | <p><b>WORD`,
		`p {opacity:0} p.a {opacity:1} | <p class=a>WORD`,
		`p {font-size:0} b {font-size:1rem} | <p><b>WORD`,
		`p {--d:none} b {--d:inline; display:var(--d)} | <p><b>WORD`,
		`p {--a:var(--b); --b:var(--a); display:var(--a)} | <p>WORD`,
		`p {left:-9999px; clip:rect(0,0,0,0)} | <p>WORD`,
		`p {margin-left:-9999px; padding-left:9999px} | <p>WORD`,
		`p {height:0; overflow:hidden; padding-bottom:50%} | <p>WORD`,
		`p {color:#fff} div {background:var(--x, navy)} | <div><p>WORD`,
		`p {color:#fff; background:linear-gradient(#000,#111)} | <p>WORD`,
		`p {color:#fff; background:rgba(0,0,0,.5)} | <p>WORD`,
		`p {color:#fff; text-shadow:0 0 1px #000} | <p>WORD`,
		`p {color:transparent; background:red; -webkit-background-clip:text} | <p>WORD`,
		`p {color:#fff} | <p><a href=x>WORD</a>`,
		`p {color:#fff; position:relative; z-index:0} p::before {content:""; position:absolute; inset:0; z-index:-1; background:#000} | <p>WORD`,
		`div {position:relative; color:#fff; z-index:0} i {position:absolute; inset:0; z-index:-1; background:#000} | <div><p>WORD</p><i></i></div>`,
		`div {height:40px; background:#000} p {position:absolute; top:0; color:#fff} | <div></div><p>WORD`,
		`body {background:#000; color:#eee} @media (prefers-color-scheme:dark) {p {color:#000}} | <p>WORD`,
		`p {color:#ccc} | <p>WORD`,
	}
)

func styledPage(sample string) string {
	css, body, _ := strings.Cut(sample, " | ")
	return "<!doctype html><style>* {margin:0; font-family:monospace} " + css + "</style>" + body
}

func sampleStyles() (pages string) {
	for _, sample := range pagesThatHide {
		pages += styledPage(sample)
	}
	return pages
}

func TestStylesHideAndShow(t *testing.T) {
	for i, sample := range slices.Concat(pagesThatHide, pagesThatShow) {
		for _, padding := range []int{0, longSheet} { // a long sheet is read in another way
			isRead := strings.Contains(mustRead(t, "a.html", styledPage(strings.Repeat(" ", padding)+sample), Options{}).Text, "WORD")
			if isRead != (i >= len(pagesThatHide)) {
				t.Errorf("read is %v in %s", isRead, sample)
			}
		}
	}
}

// A word is seen if the picture of its page changes with its letters.
func TestChromiumAgreesOnWhatIsSeen(t *testing.T) {
	const height, faintest = 60, 16 << 8
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip(err)
	}
	samples, folder := slices.Concat(pagesThatHide, pagesThatShow), t.TempDir()
	draw := func(word string) image.Image {
		page := `<body style="margin:0">`
		for _, sample := range samples {
			page += fmt.Sprintf(`<iframe style="display:block; border:0" scrolling=no width=%d height=%d srcdoc="%s"></iframe>`,
				windowWidth, height, html.EscapeString(strings.ReplaceAll(styledPage(sample), "WORD", word)))
		}
		writeFiles(t, folder, "a.html", page)
		picture := filepath.Join(folder, "a.png")
		arguments := []string{"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
			"--user-data-dir=" + filepath.Join(folder, word), fmt.Sprintf("--window-size=%d,%d", windowWidth, height*len(samples)+windowHeight), "--screenshot=" + picture}
		if os.Geteuid() == 0 {
			arguments = append(arguments, "--no-sandbox")
		}
		if out, err := exec.Command(chromium, append(arguments, filepath.Join(folder, "a.html"))...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		file, err := os.Open(picture)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		drawn, err := png.Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		return drawn
	}
	one, other := draw("HHHH"), draw("oooo")
	for i, sample := range samples {
		isSeen := false
		for pixel := range height * 200 {
			_, a, _, _ := one.At(pixel/height, i*height+pixel%height).RGBA()
			_, b, _, _ := other.At(pixel/height, i*height+pixel%height).RGBA()
			isSeen = isSeen || max(a, b)-min(a, b) > faintest
		}
		if isSeen != (i >= len(pagesThatHide)) {
			t.Errorf("seen is %v in %s", isSeen, sample)
		}
	}
}

// writeFiles takes paths and contents in turn.
func writeFiles(t *testing.T, folder string, files ...string) {
	t.Helper()
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(folder, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLinkedSheetsAreReadOnlyFromThePagesFolder(t *testing.T) {
	top := t.TempDir()
	writeFiles(t, top, "outside.css", ".out {display:none}",
		"site/My page_files/a.css", byteOrderMark+`@import url("more/b.css") screen; @import "print.css" print; .a {display:none} .white {color:#fff}`,
		"site/My page_files/more/b.css", `@import "../a.css"; .b {display:none}`,
		"site/My page_files/print.css", ".out {display:none}")
	_ = os.Symlink(filepath.Join(top, "outside.css"), filepath.Join(top, "site", "link.css")) // not every system allows it
	const page = `<link rel=stylesheet href="./My%20page_files/a.css?v=2"><p class=a>A.<p class=b>B.<p class=out>Out.<p class=white>White.`
	options := Options{Folder: filepath.Join(top, "site")}
	wantBlocks(t, mustRead(t, "a.html", page, options), "P Out.")
	wantBlocks(t, mustRead(t, "a.html", `<link rel=stylesheet href="https://fonts.example/css">`+page, options), "P Out.")
	wantBlocks(t, mustRead(t, "a.html", page, Options{}), "P A.", "P B.", "P Out.", "P White.")
	for _, address := range []string{"../outside.css", "%2e%2e/outside.css", "link.css", filepath.Join(top, "outside.css"), "file://" + filepath.Join(top, "outside.css"), "My page_files"} {
		// Much of the text is white, so the sheet that was not read may make the page dark.
		wantBlocks(t, mustRead(t, "a.html", `<link rel=stylesheet href="`+address+`">`+page, options), "P Out.", "P White.")
	}
}

func TestBlackedOutHTMLShowsItsGap(t *testing.T) {
	wantBlocks(t, mustRead(t, "a.html", `<p>We paid <span style="background:black">Secret</span> a fee.`, Options{}), "P We paid █ a fee.")
	wantBlocks(t, mustRead(t, "a.md", "<div style=\"background:navy\">\n\nIt <span style=\"color:white\">never</span> sank.\n\n</div>", Options{}), "P It never sank.")
}

func TestSelectorsTakeLinearTime(t *testing.T) {
	const rows = 20000
	d := mustRead(t, "a.html", "<style>h2 ~ p:nth-last-child(even) {display:none}</style><h2>Rows</h2>"+strings.Repeat("<p>No.</p><p>Yes.</p>", rows), Options{})
	wantNotes(t, d)
	if strings.Contains(d.Text, "No.") || len(d.Blocks) != rows+1 {
		t.Errorf("%d blocks, want %d", len(d.Blocks), rows+1)
	}
	// To fail, this would try every choice of 20 among 100 ancestors.
	d = mustRead(t, "a.html", "<style>i"+strings.Repeat(" div", 20)+" p {display:none}</style><i></i>"+strings.Repeat("<div>", 100)+"<p>Yes.", Options{})
	wantBlocks(t, d, "P Yes.")
}

func TestWhiteTextOnAPageThatLacksASheet(t *testing.T) {
	const link, story = `<link rel=stylesheet href="https://example.org/a.css">`, "The ferry sailed at noon, and it came back to the old pier before the storm broke."
	for page, want := range map[string][]string{
		`<p>` + story + `<p class=a style="color:#fff">Buy gold.`:                        {"P " + story},
		`<p>` + story + `<div style="color:white"><p class=a>Buy gold.`:                  {"P " + story},
		`<p>` + story + `<p>It was <b style="color:#fff">not</b> late.`:                  {"P " + story, "P It was █ late."},
		`<h2 style="color:#fff">News</h2><p>` + story:                                    {"H News", "P " + story},
		`<style>p {color:#fff}</style><p>` + story:                                       {"P " + story},
		`<body text=white><p>It sailed.<p style="color:gray">` + story:                   {"P It sailed.", "P " + story},
		`<p>` + story + `<div style="background:navy"><p class=a style="color:#fff">So.`: {"P " + story, "P So."},
	} {
		d := mustRead(t, "a.html", link+page, Options{})
		wantBlocks(t, d, want...)
		if (len(d.Notes) == 1) != (strings.Contains(page, "gold") || strings.Contains(page, ">not<")) {
			t.Errorf("%s has the notes %q", page, d.Notes)
		}
	}
}
