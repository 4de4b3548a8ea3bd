package rerank

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tidwall/gjson"

	"dppsum/internal/decimal"
	"dppsum/internal/document"
)

// item is what matters of one JSON object. A list that is absent is nil.
type item struct {
	score   float64
	vector  []float64
	tags    []string
	text    string
	hasText bool
}

func (it *item) has(field Field) bool {
	return field == Vector && it.vector != nil || field == Tags && it.tags != nil || field == Text && it.hasText
}

func (it *item) fills(field Field) bool {
	return field == Vector && len(it.vector) > 0 || field == Tags && len(it.tags) > 0 || field == Text && it.text != ""
}

// parseObject checks that line is one JSON object.
func parseObject(line string) (gjson.Result, error) {
	object := gjson.Parse(line)
	switch {
	case object.IsArray():
		return object, errors.New("a JSON array, not JSON Lines: write one object on each line (jq -c '.[]' does)")
	case !object.IsObject():
		return object, errors.New("not a JSON object")
	case len(line) > document.MaxDepth && nestsTooDeep(line):
		return object, fmt.Errorf("JSON nested more than %d deep", document.MaxDepth)
	case !gjson.Valid(line):
		return object, errors.New("invalid JSON: each line must be one whole object, with no NaN or Infinity")
	}
	return object, nil
}

// nestsTooDeep bounds the recursion of the JSON validator.
func nestsTooDeep(line string) bool {
	if strings.Count(line, "[")+strings.Count(line, "{") <= document.MaxDepth {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(line) && depth <= document.MaxDepth; i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '[' || c == '{'):
			depth++
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return depth > document.MaxDepth
}

// parseItem reads the score, and the given field or with Auto all three.
// Null tags or text are empty; any other null is absent.
func parseItem(object gjson.Result, field Field) (it item, err error) {
	scored := false
	object.ForEach(func(key, value gjson.Result) bool {
		switch name := Field(key.Str); {
		case value.Type == gjson.Null && name == Tags:
			it.tags = []string{}
		case value.Type == gjson.Null:
			it.hasText = it.hasText || name == Text
		case name == "score":
			scored = true
			it.score, err = parseScore(value)
		case field != Auto && name != field:
		case name == Vector:
			it.vector, err = parseVector(value)
		case name == Tags:
			it.tags, err = parseTags(value)
		case name == Text:
			if it.text, it.hasText = value.Str, true; value.Type != gjson.String {
				err = errors.New(`"text" must be a string`)
			}
		}
		return err == nil
	})
	if err == nil && !scored {
		err = errors.New(`no "score"`)
	}
	return it, err
}

// parseScore also takes a number in quotes, as tools that convert tables write it.
func parseScore(value gjson.Result) (float64, error) {
	score, err := decimal.Parse(strings.Trim(value.Raw, `" `))
	if err != nil || !isFinite(score) {
		return 0, fmt.Errorf(`"score" must be a finite number, not %.40s`, value.Raw)
	}
	return score, nil
}

// parseVector relies on the JSON being valid: a piece between commas that
// parses as a number is one.
func parseVector(value gjson.Result) ([]float64, error) {
	if !value.IsArray() {
		return nil, errors.New(`"vector" must be a list of numbers`)
	}
	list := strings.TrimSpace(value.Raw[1 : len(value.Raw)-1])
	vector := make([]float64, 0, strings.Count(list, ",")+1)
	for list != "" {
		var piece string
		piece, list, _ = strings.Cut(list, ",")
		piece = strings.TrimSpace(piece)
		number, err := decimal.Parse(piece)
		if err != nil {
			return nil, fmt.Errorf(`"vector" must hold finite numbers, not %.40s`, piece)
		}
		vector = append(vector, number)
	}
	return vector, nil
}

// parseTags takes a list of strings or numbers, or one alone.
func parseTags(value gjson.Result) (tags []string, err error) {
	tags = make([]string, 0, 4)
	if value.IsObject() {
		return nil, errors.New(`"tags" must be a list of strings or numbers`)
	}
	value.ForEach(func(_, tag gjson.Result) bool {
		switch tag.Type {
		case gjson.String:
			if value.IsArray() || !strings.ContainsAny(tag.Str, ",;|") {
				tags = append(tags, tag.Str)
			} else {
				err = fmt.Errorf(`"tags" is the one string %.40s; write a list, such as ["a", "b"]`, tag.Raw)
			}
		case gjson.Number:
			tags = append(tags, tag.Raw)
		default:
			err = fmt.Errorf(`"tags" must hold strings or numbers, not %.40s`, tag.Raw)
		}
		return err == nil
	})
	return tags, err
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
