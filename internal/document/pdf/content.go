package pdf

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// matrix is [a b c d e f], which takes (x, y) to (ax + cy + e, bx + dy + f).
type matrix [6]float64

func identity() matrix { return matrix{1, 0, 0, 1, 0, 0} }

// then returns the transform that applies m and then n.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m *matrix) move(x, y float64) {
	m[4], m[5] = m[4]+x*m[0]+y*m[2], m[5]+x*m[1]+y*m[3]
}

// graphics is the part of the graphics state that places text.
type graphics struct {
	transform                                          matrix
	font                                               *font
	size, charSpace, wordSpace, stretch, leading, rise float64
}

// painter runs a page's content for its text alone.
type painter struct {
	graphics
	file       *file
	saved      []graphics
	text, line matrix
	forms      []*stream // those being drawn, outermost first
	marks      markedContent
	spans      spanWriter
}

// markedContent tracks the marks that hide text or stand in for it.
type markedContent struct {
	depth       int
	hiddenFrom  int // the depth of the mark that hides, or 0
	replaceFrom int
	replacement string // not yet written
}

func (f *file) draw(leaf pageLeaf) (page, error) {
	var parts []string
	for _, part := range f.list(leaf.contents) {
		s := as[*stream](f, part)
		if s == nil {
			return page{}, damaged("a page's content is missing")
		}
		data, err := f.decode(s)
		if err != nil {
			return page{}, err
		}
		parts = append(parts, data)
	}
	p := painter{file: f, graphics: graphics{transform: identity(), stretch: 1}}
	if err := p.run(strings.Join(parts, "\n"), as[dict](f, leaf.resources)); err != nil {
		return page{}, err
	}
	box := [4]float64{0, 0, 612, 792}
	if corners := as[array](f, leaf.box); len(corners) == len(box) {
		for i := range box {
			box[i] = f.number(corners[i], box[i])
		}
	}
	return p.spans.page(box), nil
}

func (p *painter) run(content string, resources dict) error {
	const maxOperands = 1 << 16
	l := lexer{data: content}
	fonts := map[string]*font{}
	var operands []token
	for t := l.next(); t.kind != endToken; t = l.next() {
		if t.kind != wordToken {
			if len(operands) < maxOperands {
				operands = append(operands, t)
			}
			continue
		}
		switch {
		case t.text == "Tf" && len(operands) == 2:
			key := operands[0].text
			if fonts[key] == nil {
				fonts[key] = p.file.font(as[dict](p.file, resources["Font"])[name(key)])
			}
			p.font, p.size = fonts[key], operands[1].number
		case t.text == "Do" && len(operands) == 1:
			if err := p.drawObject(name(operands[0].text), resources); err != nil {
				return err
			}
		case t.text == "ID":
			p.spans.images++
			l.skipImage()
		default:
			p.operate(t.text, operands)
		}
		if operands = operands[:0]; len(p.spans.spans) > maxSpans || p.file.allowance.Load() < 0 {
			return ErrTooLarge
		}
	}
	return nil
}

// skipImage moves past the data of an inline image, to an EI that plain text follows.
func (l *lexer) skipImage() {
	for l.at < len(l.data) {
		before, rest, _ := strings.Cut(l.data[l.at:], "EI")
		l.at = len(l.data) - len(rest)
		isText := !strings.ContainsFunc(rest[:min(len(rest), 8)], func(r rune) bool { return r > '~' || r < '\t' })
		if before != "" && (isSpace(before[len(before)-1]) || before[len(before)-1] == '>') && (rest == "" || isSpace(rest[0])) && isText {
			return
		}
	}
}

func (p *painter) drawObject(key name, resources dict) error {
	const maxNesting = 32
	f := p.file
	form := as[*stream](f, as[dict](f, resources["XObject"])[key])
	if form == nil || len(p.forms) == maxNesting || slices.Contains(p.forms, form) {
		return nil
	}
	if as[name](f, form.dict["Subtype"]) != "Form" {
		p.spans.images++
		return nil
	}
	load, _ := f.forms.LoadOrStore(form, sync.OnceValues(func() (string, error) {
		content, err := f.decode(form)
		if !containsAny(content, "BT", "Do", "BI") { // only lines and fills
			content = ""
		}
		return content, err
	}))
	content, err := load.(func() (string, error))()
	if err != nil {
		return err
	} else if !f.charge(len(content) + 256) {
		return ErrTooLarge
	}
	if own := as[dict](f, form.dict["Resources"]); own != nil {
		resources = own
	}
	outer, saved := p.graphics, p.saved
	if m := as[array](f, form.dict["Matrix"]); len(m) == 6 {
		var own matrix
		for i := range own {
			own[i] = f.number(m[i], 0)
		}
		p.transform = own.then(p.transform)
	}
	p.forms, p.saved = append(p.forms, form), nil
	err = p.run(content, resources)
	p.forms, p.graphics, p.saved = p.forms[:len(p.forms)-1], outer, saved
	return err
}

func (p *painter) operate(operator string, operands []token) {
	var n matrix
	for i := range min(len(operands), len(n)) {
		n[i] = operands[i].number
	}
	switch operator {
	case "q":
		if len(p.saved) < 1<<16 {
			p.saved = append(p.saved, p.graphics)
		}
	case "Q":
		if last := len(p.saved) - 1; last >= 0 {
			p.graphics, p.saved = p.saved[last], p.saved[:last]
		}
	case "cm":
		p.transform = n.then(p.transform)
	case "BT":
		p.text, p.line = identity(), identity()
	case "Tm":
		p.text, p.line = n, n
	case "TD":
		p.leading = -n[1]
		p.newLine(n[0], n[1])
	case "Td":
		p.newLine(n[0], n[1])
	case "Tc":
		p.charSpace = n[0]
	case "Tw":
		p.wordSpace = n[0]
	case "Tz":
		p.stretch = n[0] / 100
	case "TL":
		p.leading = n[0]
	case "Ts":
		p.rise = n[0]
	case `"`:
		p.wordSpace, p.charSpace, operands = n[0], n[1], operands[min(2, len(operands)):]
		fallthrough
	case "'", "T*":
		p.newLine(0, -p.leading)
		fallthrough
	case "Tj", "TJ":
		p.show(operands)
	case "BMC", "BDC":
		p.marks.begin(operands)
	case "EMC":
		p.marks.end()
	}
}

func (p *painter) newLine(x, y float64) {
	p.line.move(x, y)
	p.text = p.line
}

// show places strings, and moves back by the numbers between them.
func (p *painter) show(operands []token) {
	if p.font == nil {
		return
	}
	pen := p.spans.pen(matrix{p.stretch, 0, 0, 1, 0, p.rise}.then(p.text).then(p.transform), p.size, p.font.style)
	advance := 0.0
	for _, operand := range operands {
		if advance -= operand.number / 1000 * p.size; operand.kind != stringToken {
			continue
		}
		for codes := operand.text; codes != ""; {
			g, size := p.font.next(codes)
			step := g.width*p.size + p.charSpace
			if size == 1 && codes[0] == ' ' {
				step += p.wordSpace
			}
			switch {
			case p.marks.hiddenFrom > 0:
			case p.marks.replaceFrom > 0:
				p.spans.add(&pen, &glyph{text: p.marks.replacement, width: g.width}, advance, true)
				p.marks.replacement = ""
			default:
				p.spans.add(&pen, g, advance, g.text != "")
			}
			advance, codes = advance+step, codes[size:]
		}
	}
	p.text.move(advance*p.stretch, 0)
}

func (m *markedContent) begin(operands []token) {
	m.depth++
	for i, t := range operands {
		switch {
		case t.kind != nameToken:
		case t.text == "Pagination" && m.hiddenFrom == 0: // a running header, footer or watermark
			m.hiddenFrom = m.depth
		case t.text == "ActualText" && m.replaceFrom == 0 && i+1 < len(operands):
			text, wide := strings.CutPrefix(operands[i+1].text, "\xfe\xff")
			if wide {
				text = fromUTF16(text, 0)
			}
			// Longer stand-ins are descriptions, which would lose the layout.
			if utf8.ValidString(text) && len(text) <= 32 {
				m.replaceFrom, m.replacement = m.depth, plainForm(text)
			}
		}
	}
}

func (m *markedContent) end() {
	if m.hiddenFrom == m.depth {
		m.hiddenFrom = 0
	}
	if m.replaceFrom == m.depth {
		m.replaceFrom = 0
	}
	m.depth = max(0, m.depth-1)
}
