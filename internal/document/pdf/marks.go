package pdf

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// markedContent tracks the marks that hide text or stand in for it. Each of the
// fields that end in From is the depth of the mark that is in force, or 0.
type markedContent struct {
	depth        int
	runningFrom  int // a running header, footer or watermark
	layerOffFrom int
	replaceFrom  int
	replacement  string // not yet written
}

func (p *painter) beginMark(operands []token, resources dict) {
	const longestReplacement = 32 // longer ones are descriptions, which would lose the layout
	m := &p.marks
	m.depth++
	for i, t := range operands {
		switch {
		case t.kind != nameToken:
		case t.text == "Pagination" && m.runningFrom == 0:
			m.runningFrom = m.depth
		case t.text == "OC" && m.layerOffFrom == 0:
			if p.file.isLayerOff(as[dict](p.file, resources["Properties"])[firstName(operands[i+1:])]) {
				m.layerOffFrom = m.depth
			}
		case t.text == "ActualText" && m.replaceFrom == 0 && i+1 < len(operands):
			text, wide := strings.CutPrefix(operands[i+1].text, "\xfe\xff")
			if wide {
				text = fromUTF16(text, 0)
			}
			if utf8.ValidString(text) && len(text) <= longestReplacement && !strings.ContainsFunc(text, isPrivate) {
				m.replaceFrom, m.replacement = m.depth, plainForm(text)
			}
		}
	}
}

func (m *markedContent) end() {
	for _, from := range []*int{&m.runningFrom, &m.layerOffFrom, &m.replaceFrom} {
		if *from == m.depth {
			*from = 0
		}
	}
	m.depth = max(0, m.depth-1)
}

// findLayersOff notes the optional content that a viewer does not show when it opens the file.
func (f *file) findLayersOff() {
	properties := as[dict](f, as[dict](f, f.trailer["Root"])["OCProperties"])
	defaults := as[dict](f, properties["D"])
	f.layersOff = map[reference]bool{}
	set := func(layers any, off bool) {
		for _, layer := range as[array](f, layers) {
			number, _ := layer.(reference)
			f.layersOff[number] = off && number != 0
		}
	}
	set(properties["OCGs"], as[name](f, defaults["BaseState"]) == "OFF")
	set(defaults["ON"], false)
	set(defaults["OFF"], true)
}

// isLayerOff takes a layer, or a dictionary that makes content depend on several.
func (f *file) isLayerOff(object any) bool {
	isOff := func(layer any) bool {
		number, _ := layer.(reference)
		return f.layersOff[number]
	}
	entries := as[dict](f, object)
	layers := as[array](f, entries["OCGs"])
	if entries["OCGs"] == nil {
		return isOff(object)
	} else if layers == nil {
		layers = array{entries["OCGs"]}
	}
	f.charge(len(layers))
	anyOff := slices.ContainsFunc(layers, isOff)
	anyOn := slices.ContainsFunc(layers, func(layer any) bool { return !isOff(layer) })
	switch as[name](f, entries["P"]) {
	case "AllOn":
		return anyOff
	case "AnyOff":
		return !anyOff
	case "AllOff":
		return anyOn
	}
	return !anyOn
}
