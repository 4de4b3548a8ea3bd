package rerank

import (
	"bytes"
	"errors"
	"fmt"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

// parser reads one line of JSON at a time. It keeps the first error and does
// nothing after it, so its callers check only at the end.
type parser struct {
	field   Field // the one to read, or Auto for all three
	line    []byte
	buffer  bytes.Buffer
	decoder jsontext.Decoder
	numbers []float64 // scratch
	err     error
}

func (p *parser) start(line []byte) {
	p.line, p.buffer, p.err = line, *bytes.NewBuffer(line), nil
	p.decoder.Reset(&p.buffer, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// startObject is start for a line that must be an object.
func (p *parser) startObject(line []byte) {
	p.start(line)
	switch p.peek() {
	case '{':
	case '[':
		p.failf("a JSON array, not JSON Lines: write one object on each line (jq -c '.[]' does)")
	default:
		p.failf("not a JSON object")
	}
}

// finish returns the line's first error.
func (p *parser) finish() error {
	if p.err == nil && len(bytes.TrimSpace(p.line[p.decoder.InputOffset():])) > 0 {
		p.check(errors.New("more follows the value"))
	}
	return p.err
}

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

// check keeps an error of the decoder.
func (p *parser) check(err error) {
	if err == nil {
		return
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if ok {
		err = syntax.Err
	}
	p.failf("invalid JSON (%w): each line must be one whole object, with no NaN or Infinity", err)
}

func (p *parser) peek() jsontext.Kind { return p.decoder.PeekKind() }

// value reads the next value and returns its part of the line, or nil after an error.
func (p *parser) value() jsontext.Value {
	if p.err != nil {
		return nil
	}
	value, err := p.decoder.ReadValue()
	if err != nil {
		p.check(err)
		return nil
	}
	end := int(p.decoder.InputOffset())
	return p.line[end-len(value) : end]
}

// spanOf returns the part of the line that read takes.
func (p *parser) spanOf(read func()) jsontext.Value {
	from := p.decoder.InputOffset()
	read()
	return bytes.TrimLeft(p.line[from:p.decoder.InputOffset()], ",: \t")
}

// elements steps through the next array or object. Each step must read one element.
func (p *parser) elements() iter.Seq[int] {
	return func(yield func(int) bool) {
		p.bracket()
		for i := 0; p.err == nil && p.peek() != ']' && p.peek() != '}'; i++ {
			if !yield(i) {
				return
			}
		}
		p.bracket()
	}
}

func (p *parser) bracket() {
	if p.err == nil {
		_, err := p.decoder.ReadToken()
		p.check(err)
	}
}

// textOf returns what a string says, and any other value as it is written.
func textOf(value jsontext.Value) []byte {
	switch {
	case len(value) == 0 || value[0] != '"':
		return value
	case bytes.IndexByte(value, '\\') < 0:
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, value) // half a surrogate pair becomes U+FFFD
	return text
}
