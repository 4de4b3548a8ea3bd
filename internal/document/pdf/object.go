package pdf

// An object is nil, a bool, float64, string, name, array, dict, reference or *stream.
type (
	name      string
	array     []any
	dict      map[name]any
	reference int
)

type stream struct {
	dict
	raw                string
	number, generation int // of its object, for decryption
}

// object parses the object that starts with t. Nesting past depth reads as nil.
func (l *lexer) object(t token, depth int) any {
	switch {
	case t.kind == numberToken:
		return l.numberOrReference(t.number)
	case t.kind == stringToken:
		return t.text
	case t.kind == nameToken:
		return name(t.text)
	case t.kind == wordToken && (t.text == "true" || t.text == "false"):
		return t.text == "true"
	case t.kind != delimiterToken || depth == 0:
	case t.text == "[":
		var items array
		for t, more := l.nextUntil("]"); more; t, more = l.nextUntil("]") {
			items = append(items, l.object(t, depth-1))
		}
		return items
	case t.text == "<<":
		entries := dict{}
		for key, more := l.nextUntil(">>"); more; key, more = l.nextUntil(">>") {
			if key.kind != nameToken {
				continue
			}
			t, more = l.nextUntil(">>")
			if !more {
				break
			}
			entries[name(key.text)] = l.object(t, depth-1)
		}
		return entries
	}
	return nil
}

// nextUntil also stops at the end of an object that left its closer out.
func (l *lexer) nextUntil(closer string) (t token, more bool) {
	start := l.at
	t = l.next()
	if t.kind == wordToken && t.text == "endobj" {
		l.at = start
		return t, false
	}
	return t, t.kind != endToken && (t.kind != delimiterToken || t.text != closer)
}

func (l *lexer) numberOrReference(number float64) any {
	ahead := lexer{data: l.data[:min(len(l.data), l.at+32)], at: l.at}
	if ahead.next().kind == numberToken && ahead.next() == (token{kind: wordToken, text: "R"}) {
		l.at = ahead.at
		return reference(number)
	}
	return number
}

// resolve follows references. What is missing, or goes in a circle, is nil.
func (f *file) resolve(object any) any {
	for range 8 {
		number, ok := object.(reference)
		if !ok {
			return object
		}
		object = nil
		if f.objects[number] != nil {
			object = f.objects[number].load(f.limits.Depth)
		}
	}
	return nil
}

// as resolves an object that should be a T, and gives the zero T if it is not.
func as[T any](f *file, object any) T {
	value, _ := f.resolve(object).(T)
	return value
}

func (f *file) number(object any, otherwise float64) float64 {
	value, ok := f.resolve(object).(float64)
	if ok {
		return value
	}
	return otherwise
}

// list resolves an entry that holds either one object or an array of them.
func (f *file) list(object any) array {
	switch value := f.resolve(object).(type) {
	case nil:
		return nil
	case array:
		return value
	}
	return array{object}
}
