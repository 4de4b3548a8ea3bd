package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// article finishes a document that may hold captions and a list of references
// which its markup does not tell from prose.
func (b *builder) article(places placeKind) *Document {
	d := b.document(places)
	inReferences := false
	for i, block := range d.Blocks {
		switch text := d.Text[block.Start:block.End]; {
		case block.Kind == Heading:
			inReferences = opensReferences(text)
		case block.Kind != Paragraph && block.Kind != Item:
		case inReferences && (block.Kind == Item || !isRunningText(text)):
			d.Blocks[i].Kind = Note
		case isBracketed(text):
			d.Blocks[i].Kind = Note
		case isCaption(text):
			d.Blocks[i].Kind = Caption
		}
	}
	return d
}

// isBracketed knows an editor's insertion by the brackets around all of it.
func isBracketed(text string) bool {
	return strings.HasPrefix(text, "[") && strings.Index(text, "]") == len(text)-1 ||
		strings.HasPrefix(text, "【") && strings.Index(text, "】") == len(text)-len("】")
}

func opensReferences(heading string) bool {
	if len(heading) > 48 {
		return false
	}
	switch strings.ToLower(strings.TrimFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) })) {
	case "references", "bibliography", "works cited", "literature cited", "footnotes", "endnotes", "citations", "notes and references",
		"external links", "further reading", "see also", "table of contents", "contents", "acknowledgments", "acknowledgements",
		"références", "bibliographie", "notes et références", "liens externes", "literatur", "literaturverzeichnis", "einzelnachweise", "weblinks",
		"referencias", "bibliografía", "enlaces externos", "referências", "bibliografia", "литература", "список литературы", "примечания", "参考文献", "脚注":
		return true
	}
	return false
}

// isRunningText tells a section about references, as in a programming manual,
// from a list of them: prose has few capitals and digits.
func isRunningText(text string) bool {
	words, lower := 0, 0
	for word := range strings.FieldsSeq(text) {
		words++
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) && !strings.ContainsAny(word, "0123456789/") {
			lower++
		}
	}
	return words >= 8 && lower*5 >= words*4
}

// isCaption matches "Figure 2: …" and "Table 1. …", but not "Table 1 shows".
func isCaption(text string) bool {
	label, rest, _ := strings.Cut(text[:min(len(text), 32)], " ")
	switch label {
	case "Figure", "FIGURE", "Fig.", "FIG.", "Table", "TABLE", "Listing", "Exhibit", "Chart", "Abbildung", "Tabelle", "Tableau", "Figura", "Tabla":
		number, after, _ := strings.Cut(rest, " ")
		next, _ := utf8.DecodeRuneInString(after)
		return strings.ContainsAny(number, "0123456789IVX") &&
			(strings.HasSuffix(number, ":") || strings.HasSuffix(number, ".") || !unicode.IsLower(next) && next != '(')
	}
	return false
}

// withoutCitations cuts marks such as "[3]" and "[4, 7]" that the sentence does
// not need: those after punctuation, and those that close a clause.
func withoutCitations(text string) string {
	w := rewriter{source: text}
	for at := 0; ; {
		open := strings.IndexByte(text[at:], '[')
		if open < 0 {
			return w.result()
		}
		open += at
		end := open
		for n := citationLength(text[end:]); n > 0; n = citationLength(text[end:]) {
			end += n
		}
		at = max(end, open+1)
		if before := strings.TrimRight(text[w.done:open], " \n"); end > open && isSpareCitation(before, w.done+len(before) < open, text[end:]) {
			w.replace(w.done+len(before), end, "")
		}
	}
}

// citationLength measures the mark that text starts with, if any.
func citationLength(text string) int {
	if strings.HasPrefix(text, "[citation needed]") {
		return len("[citation needed]")
	}
	if len(text) < 3 || text[0] != '[' || text[1] < '1' || text[1] > '9' {
		return 0
	}
	inner := text[1:min(len(text), 40)]
	if rest := strings.TrimLeft(inner, "0123456789,-– "); strings.HasPrefix(rest, "]") {
		return len(inner) - len(rest) + 2
	}
	return 0
}

func isSpareCitation(before string, spaced bool, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	if strings.ContainsRune(`.!?"”。`, last) || !spaced && strings.ContainsRune(",;，", last) {
		return true
	}
	if next, _ := utf8.DecodeRuneInString(after); before == "" || !strings.ContainsRune(".,;:。，", next) || after == "" {
		return false
	}
	// A mark that is part of the sentence follows a short word, a symbol or one of these.
	word := before[strings.LastIndexAny(before, " \n")+1:]
	switch strings.ToLower(word) {
	case "from", "with", "also", "like", "than", "following", "reference", "interval", "range", "array", "list", "vector", "returns", "gives":
		return false
	}
	return spaced && len(word) > 3 && !strings.ContainsAny(word, "=<>[]") || !spaced && last >= utf8.RuneSelf && unicode.IsLetter(last)
}

// isUnspaced reports whether r belongs to a script that puts no space between words.
func isUnspaced(r rune) bool {
	return r >= 0x3000 && r < 0xa000 && (r < 0x3130 || r >= 0x3190) || r >= 0xff00 && r < 0xff66
}

// lineBreak adds the space that a line end stands for, unless it falls between
// Chinese or Japanese characters.
func (b *builder) lineBreak(next string) {
	last, _ := utf8.DecodeLastRune(b.text)
	first, _ := utf8.DecodeRuneInString(next)
	b.spaceDue = !isUnspaced(last) || !isUnspaced(first)
}
