package rerank

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/decimal"
	"dppsum/internal/linalg"
)

// item is what matters of one JSON object. A list that is absent is nil.
type item struct {
	raw      jsontext.Value
	id       []byte
	clicked  jsontext.Value
	score    float64
	scores   []float64 // for the deep kernel; nil where score is the only one
	vector   []float64
	tags     []string
	text     string
	hasScore bool
	hasText  bool
	hasItems bool // a sign that the object is a whole feed
}

func (it *item) has(field Field) bool {
	return field == Vector && it.vector != nil || field == Tags && it.tags != nil || field == Text && it.hasText
}

func (it *item) fills(field Field) bool {
	return field == Vector && len(it.vector) > 0 || field == Tags && len(it.tags) > 0 || field == Text && it.text != ""
}

// scoredItem reads an item of a feed.
func (p *parser) scoredItem() item {
	it := p.item()
	if !it.hasScore {
		p.failf(`no "score"`)
	}
	return it
}

// item reads an object. Any other value gives an item with nothing but raw.
func (p *parser) item() (it item) {
	if p.peek() != '{' {
		return item{raw: p.value()}
	}
	var first, more []float64
	it.raw = p.spanOf(func() {
		for range p.elements() {
			name := textOf(p.value())
			switch {
			case p.peek() == 'n':
				p.value()
				it.setNull(Field(name))
			case string(name) == "score" && p.peek() == '[':
				first = p.numberList("score")
			case string(name) == "score":
				it.score, it.hasScore = p.score(), true
			case string(name) == "scores":
				more = p.optionalNumberList()
			case string(name) == "id":
				it.id = textOf(p.value())
			case string(name) == "clicked":
				it.clicked = p.value()
			default:
				it.hasItems = it.hasItems || string(name) == "items"
				p.content(&it, name)
			}
		}
	})
	if len(first)+len(more) > 0 {
		if it.hasScore {
			first = []float64{it.score}
		}
		it.scores = slices.Concat(first, more)
		it.score, it.hasScore = it.scores[0], true
	}
	return it
}

// setNull makes null tags or text empty. Any other null is absent.
func (it *item) setNull(field Field) {
	switch field {
	case Tags:
		it.tags = []string{}
	case Text:
		it.hasText = true
	}
}

// content reads the value of a field that the parser was asked for, and skips any other.
func (p *parser) content(it *item, name []byte) {
	is := func(field Field) bool { return string(name) == string(field) && (p.field == Auto || p.field == field) }
	switch {
	case is(Vector):
		it.vector = p.numberList("vector")
	case is(Tags):
		it.tags = p.tags()
	case is(Text):
		value := p.value()
		if value.Kind() != '"' {
			p.failf(`"text" must be a string`)
		}
		it.text, it.hasText = string(textOf(value)), true
	default:
		p.value()
	}
}

// score also takes a number in quotes, as tools that convert tables write it.
func (p *parser) score() float64 {
	value := p.value()
	score, err := decimal.Parse(string(bytes.Trim(value, `" `)))
	if err != nil || !linalg.Finite(score) {
		p.failf(`"score" must be a finite number, not %.40s`, value)
	}
	return score
}

// readNumbers reads an array. It also returns the first element that is no finite number.
func (p *parser) readNumbers() (numbers []float64, bad jsontext.Value) {
	p.numbers = p.numbers[:0]
	for range p.elements() {
		value := p.value()
		number, err := decimal.Parse(string(value))
		if err != nil && bad == nil {
			bad = value
		}
		p.numbers = append(p.numbers, number)
	}
	return append([]float64{}, p.numbers...), bad
}

func (p *parser) numberList(name string) []float64 {
	if p.peek() != '[' {
		p.value()
		p.failf("%q must be a list of numbers", name)
		return nil
	}
	numbers, bad := p.readNumbers()
	if bad != nil {
		p.failf("%q must hold finite numbers, not %.40s", name, bad)
	}
	return numbers
}

// optionalNumberList skips any other value: the key may mean something else to the feed's owner.
func (p *parser) optionalNumberList() []float64 {
	if p.peek() != '[' {
		p.value()
		return nil
	}
	numbers, bad := p.readNumbers()
	if bad != nil {
		return nil
	}
	return numbers
}

// tags takes a list of strings or numbers, or one alone.
func (p *parser) tags() []string {
	tags := []string{}
	add := func(tag jsontext.Value) {
		if tag.Kind() != '"' && tag.Kind() != '0' {
			p.failf(`"tags" must hold strings or numbers, not %.40s`, tag)
		}
		tags = append(tags, string(textOf(tag)))
	}
	if p.peek() == '[' {
		for range p.elements() {
			add(p.value())
		}
		return tags
	}
	tag := p.value()
	add(tag)
	if bytes.ContainsAny(textOf(tag), ",;|") {
		p.failf(`"tags" is the one string %.40s; write a list, such as ["a", "b"]`, tag)
	}
	return tags
}
