package pdf

import (
	"slices"
	"strings"
	"sync"
)

// graphics is the part of the graphics state that places text and lets it be seen.
type graphics struct {
	paint
	transform                                          matrix
	font                                               *font
	size, charSpace, wordSpace, stretch, leading, rise float64
}

// painter runs a page's content for its text, and for the shapes that bear on it.
type painter struct {
	graphics
	file       *file
	saved      []graphics
	text, line matrix
	forms      []*stream // those being drawn, outermost first
	marks      markedContent
	path       []subpath
	clipDue    bool
	operands   []token
	spans      spanWriter
	canvas     canvas
	finished   *canvas // of the first pass, while the second is made
}

// scratch is the memory that one page passes on to the next.
type scratch struct {
	spans    []span
	gaps     []gap
	strokes  []stroke
	operands []token
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// draw reads a page. What hides text may be drawn after it, so the few pages
// that may have hidden text are drawn again, with a test of each glyph.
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
	const largestPage = 14400 // points
	visible := f.box(leaf.mediaBox, box{-largestPage, -largestPage, largestPage, largestPage})
	cropped := f.box(leaf.cropBox, visible).intersection(visible)
	if !cropped.isEmpty() {
		visible = cropped
	}
	black := brush{gray(0), 1}
	blank := painter{file: f}
	blank.graphics = graphics{transform: identity(), stretch: 1, paint: paint{fill: black, stroke: black, lineWidth: 1, clip: visible}}
	blank.canvas.bounds = f.box(leaf.mediaBox, box{0, 0, 612, 792})
	content, resources := strings.Join(parts, "\n"), as[dict](f, leaf.resources)

	first := blank
	kept := scratches.Get().(*scratch)
	first.spans.spans, first.spans.gaps, first.canvas.strokes, first.operands = kept.spans[:0], kept.gaps[:0], kept.strokes[:0], kept.operands
	defer func() {
		*kept = scratch{first.spans.spans, first.spans.gaps, first.canvas.strokes, first.operands}
		scratches.Put(kept)
	}()
	if err := first.run(content, resources); err != nil {
		return page{}, err
	}
	first.addAnnotations(as[array](f, leaf.annotations))
	if !first.canvas.finish() {
		return first.spans.page(&first.canvas), nil
	}
	second := blank
	second.finished = &first.canvas
	if err := second.run(content, resources); err != nil {
		return page{}, err
	}
	return second.spans.page(&first.canvas), nil
}

func (p *painter) run(content string, resources dict) error {
	const maxOperands = 1 << 16
	l := lexer{data: content}
	fonts := map[string]*font{}
	operands := p.operands[:0]
	defer func() { p.operands = operands }()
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
			p.addImage(!slices.ContainsFunc(operands, func(t token) bool { return t.text == "IM" || t.text == "ImageMask" }))
			l.skipImage()
		default:
			p.operate(t.text, operands, resources)
		}
		operands = operands[:0]
		if len(p.spans.spans) > maxSpans || p.file.isSpent() {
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
	if form == nil || len(p.forms) == maxNesting || slices.Contains(p.forms, form) || f.isLayerOff(form.dict["OC"]) {
		return nil
	}
	if as[name](f, form.dict["Subtype"]) != "Form" {
		p.addImage(len(p.canvas.strokes) > 0 && f.isOpaqueImage(form.dict)) // without text below, it does not matter
		return nil
	}
	content, isDrawing, err := f.formContent(form)
	if err != nil {
		return err
	} else if !f.charge(len(content) + 256) {
		return ErrTooLarge
	}
	if own := as[dict](f, form.dict["Resources"]); own != nil {
		resources = own
	}
	outer, saved := p.graphics, p.saved
	m := as[array](f, form.dict["Matrix"])
	if len(m) == 6 {
		var own matrix
		for i := range own {
			own[i] = f.number(m[i], 0)
		}
		p.transform = own.then(p.transform)
	}
	if bounds := f.box(form.dict["BBox"], box{}); bounds != (box{}) {
		p.clip = p.clip.intersection(p.transform.around(bounds))
	}
	if isDrawing {
		p.addShape(shape{box: p.clip})
	}
	p.seeThrough = !p.isOpaque()
	p.forms, p.saved = append(p.forms, form), nil
	err = p.run(content, resources)
	p.forms, p.graphics, p.saved = p.forms[:len(p.forms)-1], outer, saved
	return err
}

// formContent decodes a form once for all pages. A long one that has only lines
// and fills is a drawing, which is not worth running.
func (f *file) formContent(form *stream) (content string, isDrawing bool, err error) {
	const longestRun = 4096
	load, _ := f.forms.LoadOrStore(form, sync.OnceValues(func() (*string, error) {
		content, err := f.decode(form)
		if len(content) > longestRun && !containsAny(content, "BT", "Do", "BI") {
			return nil, err
		}
		return &content, err
	}))
	kept, err := load.(func() (*string, error))()
	if kept == nil {
		return "", true, err
	}
	return *kept, false, err
}

func (p *painter) operate(operator string, operands []token, resources dict) {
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
		last := len(p.saved) - 1
		if last >= 0 {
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
	case "Tr":
		p.textMode = int(n[0])
	case `"`:
		p.wordSpace, p.charSpace, operands = n[0], n[1], operands[min(2, len(operands)):]
		fallthrough
	case "'", "T*":
		p.newLine(0, -p.leading)
		fallthrough
	case "Tj", "TJ":
		p.show(operands)
	case "BMC", "BDC":
		p.beginMark(operands, resources)
	case "EMC":
		p.marks.end()
	default:
		p.paintOperator(operator, &n, operands, resources)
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
	toPage := matrix{p.stretch, 0, 0, 1, 0, p.rise}.then(p.text).then(p.transform)
	pen := p.spans.pen(toPage, p.size, p.font.style)
	pen.letterSpacing = p.charSpace * pen.unit
	middleAt := func(advance float64) box { return point(toPage.apply(advance, letterMiddle*p.size)) }
	ink := p.ink(pen.size)
	if p.font.ownScale {
		ink.size = max(ink.size, smallestType)
	}
	advance := 0.0
	for _, operand := range operands {
		advance -= operand.number / 1000 * p.size
		if operand.kind != stringToken {
			continue
		}
		for codes := operand.text; codes != ""; {
			g, size := p.font.next(codes)
			step := g.width*p.size + p.charSpace
			if size == 1 && codes[0] == ' ' {
				step += p.wordSpace
			}
			seen := shown
			if p.finished != nil {
				seen = p.finished.judge(&ink, middleAt(advance+g.width*p.size/2))
			}
			switch {
			case p.marks.runningFrom > 0:
			case p.marks.layerOffFrom > 0, seen == hidden:
				p.spans.skip(&pen, g, advance)
			case seen == barred && g.text != " ":
				p.spans.hidden++
				p.spans.add(&pen, &glyph{text: blackedOut, width: g.width}, advance)
			case p.marks.replaceFrom > 0:
				p.spans.add(&pen, &glyph{text: p.marks.replacement, width: g.width}, advance)
				p.marks.replacement = ""
			case seen == shown && p.finished != nil && p.finished.hasBarOver(middleAt(advance).union(middleAt(advance+g.width*p.size)), ink.size) && p.spans.takesBar(g):
				p.spans.add(&pen, &glyph{text: g.text + macron, width: g.width}, advance)
			default:
				p.spans.add(&pen, g, advance)
			}
			advance, codes = advance+step, codes[size:]
		}
	}
	if p.finished == nil && p.marks.runningFrom == 0 {
		p.canvas.addText(ink, middleAt(0).union(middleAt(advance)))
	}
	p.text.move(advance*p.stretch, 0)
}
