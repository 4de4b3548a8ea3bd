package document

import (
	"path"
	"strings"
)

// readDOCX reads the body of a Word document with its tracked changes accepted.
// Headers, footers, footnotes and comments live in other parts and are left out.
func readDOCX(in input) (*Document, error) {
	p, err := openPackage(in.data, DOCX)
	if err != nil {
		return nil, err
	}
	main := p.mainPart("word/document.xml")
	r := docxReader{styles: readStyles(p.optional(path.Dir(main) + "/styles.xml"))}
	body := p.required(main)
	if p.err != nil {
		return nil, p.err
	}
	for tag := range xmlTags(body) {
		if in.ctx.Err() != nil {
			break
		}
		if r.tag(tag); len(r.paragraphs) > MaxDepth || r.tables > MaxDepth {
			return nil, errTooDeep
		}
	}
	return r.article(byLine), nil
}

// readStyles gives the kind of each paragraph style. Ids are in the author's
// language, but the names of built-in styles are always English.
func readStyles(xml string) map[string]Kind {
	kinds, parents, id := map[string]Kind{}, map[string]string{}, ""
	for tag := range xmlTags(xml) {
		switch {
		case tag.name == "style":
			id = tag.attribute("styleId")
		case !tag.opens || id == "":
		case tag.name == "name":
			kinds[id] = kindOfStyle(tag.attribute("val"))
		case tag.name == "basedOn":
			parents[id] = tag.attribute("val")
		}
	}
	resolved := make(map[string]Kind, len(kinds))
	for id := range kinds {
		for ancestor, steps := id, 0; resolved[id] == Paragraph && steps < 8; ancestor, steps = parents[ancestor], steps+1 {
			resolved[id] = kinds[ancestor]
		}
	}
	return resolved
}

func kindOfStyle(name string) Kind {
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	switch name = strings.TrimRight(name, "0123456789"); name {
	case "heading", "title", "subtitle", "tocheading":
		return Heading
	case "caption", "imagecaption", "tablecaption":
		return Caption
	case "code", "sourcecode", "htmlpreformatted", "preformattedtext", "macro":
		return Code
	case "toc", "index", "tableoffigures", "bibliography", "endnotebibliography", "footnotetext", "endnotetext", "header", "footer", "author", "date":
		return Note
	}
	if strings.HasPrefix(name, "list") {
		return Item
	}
	return Paragraph
}

type docxParagraph struct {
	text    []byte
	kind    Kind
	notBold bool
}

type docxReader struct {
	builder
	styles     map[string]Kind
	paragraphs []docxParagraph // those that are open: a text box puts one inside another
	tables     int
	skipping   string // the element whose content is being passed over
	skipDepth  int

	bold, raised, hidden bool // of the current run
}

func (r *docxReader) tag(tag xmlTag) {
	if r.skips(tag) {
		return
	}
	switch {
	case tag.name == "tbl" && !tag.closes:
		r.tables++
	case tag.name == "tbl" && !tag.opens:
		r.tables--
	case tag.name == "p" && !tag.closes:
		r.paragraphs = append(r.paragraphs, docxParagraph{})
	case len(r.paragraphs) == 0:
	case tag.name == "p" && !tag.opens:
		r.finishParagraph()
	case tag.opens:
		r.inParagraph(tag, &r.paragraphs[len(r.paragraphs)-1])
	}
}

// skips passes over deleted text, former formatting, and the second copy of a drawing.
func (r *docxReader) skips(tag xmlTag) bool {
	if r.skipDepth == 0 {
		switch tag.name {
		case "del", "moveFrom", "Fallback", "pPrChange", "rPrChange", "tabs", "rt":
			r.skipping = tag.name
		default:
			return false
		}
	}
	if tag.name == r.skipping && !tag.closes {
		r.skipDepth++
	} else if tag.name == r.skipping && !tag.opens {
		r.skipDepth = max(0, r.skipDepth-1)
	}
	return true
}

func (r *docxReader) inParagraph(tag xmlTag, p *docxParagraph) {
	isOn := func() bool { value := tag.attribute("val"); return value != "0" && value != "false" && value != "off" }
	switch tag.name {
	case "pStyle":
		kind, defined := r.styles[tag.attribute("val")]
		if p.kind = kind; !defined {
			p.kind = kindOfStyle(tag.attribute("val"))
		}
	case "numId":
		if p.kind == Paragraph && isOn() {
			p.kind = Item
		}
	case "outlineLvl":
		if tag.attribute("val") != "9" {
			p.kind = Heading
		}
	case "r":
		r.bold, r.raised, r.hidden = false, false, false
	case "b":
		r.bold = isOn()
	case "vanish", "strike", "dstrike":
		r.hidden = r.hidden || isOn()
	case "vertAlign":
		r.raised = tag.attribute("val") == "superscript"
	case "t":
		if text := tag.text(); !r.hidden && !tag.closes && (!r.raised || !isRaisedMark(asString(p.text), text)) {
			p.text, p.notBold = append(p.text, text...), p.notBold || !r.bold && strings.TrimSpace(text) != ""
		}
	case "tab":
		p.text = append(p.text, ' ')
	case "br", "cr":
		p.text = append(p.text, '\n')
	case "noBreakHyphen":
		p.text = append(p.text, '-')
	}
}

// isRaisedMark tells a citation in superscript from an exponent or an ordinal's ending.
func isRaisedMark(before, text string) bool {
	word := before[max(0, len(before)-4):]
	return strings.Trim(text, "0123456789,-–[]*† ") == "" &&
		(strings.TrimRight(word, `.,;:"”`) != word || len(word) == 4 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "")
}

func (r *docxReader) finishParagraph() {
	p := r.paragraphs[len(r.paragraphs)-1]
	r.paragraphs = r.paragraphs[:len(r.paragraphs)-1]
	text := strings.TrimSpace(asString(p.text))
	switch {
	case text == "":
		return
	case r.tables > 0 && len(text) < longCell:
		p.kind = Table
	case p.kind == Paragraph && !p.notBold && len(text) < 120 && !strings.HasSuffix(text, "."):
		p.kind = Heading
	}
	if p.kind != Code {
		text = withoutCitations(text)
	}
	for line := range strings.Lines(text) {
		if r.write(p.kind, line); p.kind != Code && (r.endsClause() || line == "\n") {
			r.end()
		}
	}
	r.end()
}

// longCell is the length from which a table's cell is running text that the table only lays out.
const longCell = 300
