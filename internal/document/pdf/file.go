package pdf

import (
	"maps"
	"strings"
	"sync"
	"sync/atomic"
)

// file is the objects of a PDF. Once open, it is safe for concurrent use.
type file struct {
	objects   map[reference]*slot
	trailer   dict
	decrypt   func(*stream) string // nil unless the file is encrypted
	limits    Limits
	allowance atomic.Int64 // what is left of limits.Bytes
	fonts     sync.Map     // reference -> func() *font
	forms     sync.Map     // *stream -> func() (*string, error)
	layersOff map[reference]bool
}

// slot holds an object, or the text of one that is parsed when first needed.
type slot struct {
	once   sync.Once
	text   string
	object any
}

func (s *slot) load(depth int) any {
	s.once.Do(func() {
		if l := (lexer{data: s.text}); s.text != "" {
			s.object = l.object(l.next(), depth)
		}
	})
	return s.object
}

func newFile(limits Limits) *file {
	f := &file{objects: map[reference]*slot{}, trailer: dict{}, limits: limits}
	f.allowance.Store(int64(limits.Bytes))
	return f
}

// open reads the objects from first to last instead of trusting the
// cross-reference tables, whose offsets are so often wrong that every reader
// needs this scan anyway. Updates are appended, so the last definition counts.
func (f *file) open(data string) error {
	if !strings.Contains(data[:min(len(data), 1024)], "%PDF-") {
		return damaged("it does not start with %%PDF")
	}
	end := strings.LastIndex(data, "%%EOF")
	if end < 0 || strings.Contains(data[end:], " obj") {
		return damaged("the file is cut short")
	}
	definitions := f.scan(data)
	for _, d := range definitions {
		f.objects[d.number] = &slot{object: d.object}
	}
	if err := f.setUpDecryption(); err != nil {
		return err
	}
	for _, d := range definitions {
		f.objects[d.number] = &slot{object: d.object}
		s, ok := d.object.(*stream)
		if ok && s.dict["Type"] == name("ObjStm") {
			if err := f.unpack(s); err != nil {
				return err
			}
		}
	}
	f.findLayersOff()
	return nil
}

type definition struct {
	number reference
	object any
}

func (f *file) scan(data string) (definitions []definition) {
	l := lexer{data: data}
	var number, generation float64
	var last any
	for t := l.next(); t.kind != endToken && !f.isSpent(); t = l.next() {
		switch {
		case t.kind == numberToken:
			number, generation = generation, t.number
		case t.kind != wordToken:
		case t.text == "obj":
			last = l.object(l.next(), f.limits.Depth)
			definitions = append(definitions, definition{reference(number), last})
		case t.text == "stream" && len(definitions) > 0:
			entries, _ := last.(dict)
			definitions[len(definitions)-1].object = &stream{entries, l.streamData(entries), int(number), int(generation)}
			last = nil
			if entries["Type"] == name("XRef") {
				maps.Copy(f.trailer, entries)
			}
		case t.text == "trailer":
			entries, _ := l.object(l.next(), f.limits.Depth).(dict)
			maps.Copy(f.trailer, entries)
		}
	}
	return definitions
}

// streamData reads up to "endstream": at the declared length if it is there, or else the next.
func (l *lexer) streamData(entries dict) string {
	rest := strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(l.data[l.at:], " "), "\r"), "\n")
	length, direct := entries["Length"].(float64)
	from := 0
	if direct && length >= 0 && length < float64(len(rest)) && strings.Contains(rest[int(length):min(len(rest), int(length)+16)], "endstream") {
		from = int(length)
	}
	tail, after, _ := strings.Cut(rest[from:], "endstream")
	l.at = len(l.data) - len(after)
	return rest[:from+len(tail)]
}

// unpack adds the objects of an object stream.
func (f *file) unpack(s *stream) error {
	data, err := f.decode(s)
	if err != nil {
		return err
	}
	first := int(f.number(s.dict["First"], 0))
	if first < 0 || first > len(data) {
		return damaged("an object stream has no index")
	}
	index, body := lexer{data: data[:first]}, data[first:]
	number, offset := index.next(), index.next()
	for offset.kind == numberToken {
		nextNumber, nextOffset := index.next(), index.next()
		start, end := int(offset.number), len(body)
		if nextOffset.kind == numberToken {
			end = min(end, int(nextOffset.number))
		}
		if start < 0 || start > end || !f.charge(64) {
			return damaged("an object stream is out of order")
		}
		f.objects[reference(number.number)] = &slot{text: body[start:end]}
		number, offset = nextNumber, nextOffset
	}
	return nil
}

// charge takes from the allowance, and reports whether there was enough.
func (f *file) charge(bytes int) bool { return f.allowance.Add(-int64(bytes)) >= 0 }

// isSpent reports whether work must end, for lack of allowance or because stop was called.
func (f *file) isSpent() bool { return f.allowance.Load() < 0 }

// stop takes away the allowance, which every long loop looks at.
func (f *file) stop() { f.allowance.Store(-1) }

// pageLeaf is a page with what it inherits.
type pageLeaf struct {
	contents, annotations, resources, mediaBox, cropBox any
}

func (f *file) pages() ([]pageLeaf, error) {
	var leaves []pageLeaf
	seen := map[reference]bool{}
	var walk func(node any, inherited pageLeaf, depth int) error
	walk = func(node any, inherited pageLeaf, depth int) error {
		number, _ := node.(reference)
		entries := as[dict](f, node)
		switch {
		case entries == nil:
			return damaged("a page is missing")
		case depth > f.limits.Depth || !f.charge(256):
			return damaged("its pages nest deeper than the limit of %d levels", f.limits.Depth)
		case seen[number] && number != 0:
			return nil
		}
		seen[number] = true
		if entries["Resources"] != nil {
			inherited.resources = entries["Resources"]
		}
		if entries["MediaBox"] != nil {
			inherited.mediaBox = entries["MediaBox"]
		}
		if entries["CropBox"] != nil {
			inherited.cropBox = entries["CropBox"]
		}
		if entries["Kids"] == nil {
			inherited.contents, inherited.annotations = entries["Contents"], entries["Annots"]
			leaves = append(leaves, inherited)
		}
		for _, kid := range as[array](f, entries["Kids"]) {
			if err := walk(kid, inherited, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	err := walk(as[dict](f, f.trailer["Root"])["Pages"], pageLeaf{}, 0)
	return leaves, err
}
