package corpus

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// ParseRecord reads one cluster record of JSON Lines, in one pass, and keeps
// no reference to line. The cluster is never nil: beside an error it still
// holds the record's id, if that could be read. A field that is null or NaN counts as absent.
func ParseRecord(line []byte) (*Cluster, error) { return parseRecord(line, false) }

var errNoDocuments = errors.New(`the record has no "documents"`)

// parseRecord lets a record name files only in a corpus. A stream's records may come from anyone.
func parseRecord(line []byte, mayNameFiles bool) (*Cluster, error) {
	decoder := document.NewJSONDecoder(line)
	p := &recordParser{line: line, decoder: decoder, cluster: &Cluster{}, mayNameFiles: mayNameFiles}
	if p.decoder.PeekKind() != '{' {
		return p.cluster, errors.New(`expected a JSON object such as {"documents": ["…"]}`)
	}
	p.object(p.field)
	var syntax *jsontext.SyntacticError
	switch {
	case errors.As(p.broken, &syntax):
		return p.cluster, fmt.Errorf("not valid JSON at byte %d: %w", syntax.ByteOffset, syntax.Err)
	case p.broken != nil:
		return p.cluster, fmt.Errorf("not valid JSON: %w", p.broken)
	case len(bytes.TrimLeft(line[decoder.InputOffset():], " \t\r\n")) > 0:
		return p.cluster, fmt.Errorf("not valid JSON at byte %d: more follows the record", decoder.InputOffset())
	case !utf8.Valid(line):
		return p.cluster, errors.New("not valid UTF-8")
	case p.fault == nil && len(p.cluster.Documents)+len(p.cluster.paths) == 0:
		return p.cluster, errNoDocuments
	}
	return p.cluster, p.fault
}

// recordParser reads on past a field of the wrong type, since the id may follow it.
type recordParser struct {
	line    []byte
	decoder *jsontext.Decoder
	cluster *Cluster
	broken  error // of syntax, which ends the reading
	fault   error // the first of content

	mayNameFiles bool
}

func (p *recordParser) field(name string) {
	c := p.cluster
	switch name {
	case "id":
		p.id()
	case "documents":
		c.Documents = nil
		p.list(p.document)
	case "references":
		c.References = p.texts(name)
	case "answers":
		c.Answers = p.texts(name)
	case "evidence":
		c.Evidence = p.texts(name)
	case "query":
		c.Query = p.text(`"query" must be a text`)
	case "lang":
		code := p.text(`"lang" must be a language code`)
		if code != "" {
			language, err := textproc.ParseLanguage(code)
			c.Language, p.fault = language, cmp.Or(p.fault, err)
		}
	case "words", "chars", "bytes", "sentences", "tokens":
		p.budget(budget.Unit(name))
	default:
		p.value()
	}
}

func (p *recordParser) id() {
	value := p.value()
	if p.broken != nil {
		return
	}
	p.cluster.ID = strings.ToValidUTF8(plainText(value), "\ufffd")
	p.cluster.RawID = bytes.ToValidUTF8(value, []byte("\ufffd"))
	if !value.IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) { // such as Infinity, which only Python would read back
		p.cluster.RawID, _ = jsontext.AppendQuote(nil, p.cluster.ID)
	}
}

// plainText returns a string without its quotation marks and escapes, and any other value as it is.
func plainText(value jsontext.Value) string {
	if value.Kind() != '"' {
		return string(value)
	}
	if bytes.IndexByte(value, '\\') < 0 {
		return string(value[1 : len(value)-1])
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(value)), value) // its only error is for what it replaces with U+FFFD
	return string(text)
}

func (p *recordParser) document() {
	const expected = `"documents" must be a list of texts or of {"name", "text"}`
	name, text := "", ""
	if p.decoder.PeekKind() == '{' {
		hasText, path := false, ""
		p.object(func(field string) {
			switch field {
			case "name":
				name = p.text(expected)
			case "path":
				if p.decoder.PeekKind() == '"' {
					path = plainText(p.value())
				} else {
					p.value()
				}
			case "text":
				text, hasText = p.text(expected), true
			default:
				p.value()
			}
		})
		if !hasText && path != "" && p.mayNameFiles {
			p.cluster.paths = append(p.cluster.paths, path)
			return
		}
		if !hasText {
			p.refuse(expected)
		}
	} else {
		text = p.text(expected)
	}
	if name == "" {
		name = "document " + strconv.Itoa(len(p.cluster.Documents)+1)
	}
	p.cluster.Documents = append(p.cluster.Documents, document.FromText(name, text))
}

func (p *recordParser) budget(unit budget.Unit) {
	amount, err := strconv.ParseFloat(string(p.value()), 64)
	c := p.cluster
	switch {
	case err != nil || amount < 1 || amount != math.Trunc(amount) || math.IsInf(amount, 0):
		p.refuse(fmt.Sprintf("%q must be a whole number above 0", unit))
	case c.Budget.Unit != "" && c.Budget.Unit != unit:
		p.refuse(fmt.Sprintf("the record has two budgets, %q and %q", c.Budget.Unit, unit))
	default:
		c.Budget = budget.Budget{Unit: unit, Amount: amount}
		if unit == budget.Words {
			c.CutWords = int(min(amount, math.MaxInt32))
		}
	}
}

// object calls field, which must read the value, for each member that is not null.
func (p *recordParser) object(field func(name string)) {
	p.bracket()
	for p.broken == nil && p.decoder.PeekKind() != '}' {
		name := plainText(p.value())
		kind := p.decoder.PeekKind()
		if kind == 'n' || kind == '0' && bytes.HasPrefix(bytes.TrimLeft(p.line[p.decoder.InputOffset():], ": \t\r\n"), []byte("NaN")) {
			p.value()
		} else {
			field(name)
		}
	}
	p.bracket()
}

// list calls item for each element of an array, or once for any other value.
func (p *recordParser) list(item func()) {
	if p.decoder.PeekKind() != '[' {
		item()
		return
	}
	p.bracket()
	for p.broken == nil && p.decoder.PeekKind() != ']' {
		item()
	}
	p.bracket()
}

func (p *recordParser) texts(field string) (texts []string) {
	p.list(func() { texts = append(texts, p.text(`"`+field+`" must be a list of texts`)) })
	return texts
}

func (p *recordParser) text(expected string) string {
	if p.decoder.PeekKind() == '"' {
		return plainText(p.value())
	}
	if p.value().Kind() != 'n' {
		p.refuse(expected)
	}
	return ""
}

func (p *recordParser) bracket() {
	if p.broken == nil {
		_, p.broken = p.decoder.ReadToken()
	}
}

func (p *recordParser) value() (value jsontext.Value) {
	if p.broken == nil {
		value, p.broken = readValue(p.decoder, p.line)
	}
	return value
}

// readValue takes the next value from data itself, as document.NewJSONDecoder requires.
func readValue(decoder *jsontext.Decoder, data []byte) (jsontext.Value, error) {
	value, err := decoder.ReadValue()
	end := int(decoder.InputOffset())
	return data[end-len(value) : end], err
}

func (p *recordParser) refuse(reason string) { p.fault = cmp.Or(p.fault, errors.New(reason)) }
