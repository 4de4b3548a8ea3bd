package document

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"iter"
	"path"
	"strings"

	"golang.org/x/net/html"
)

const (
	zipMagic      = "PK\x03\x04"
	compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" // old Office files, and new ones with a password
)

// officePackage is the zip archive of XML parts that a DOCX or XLSX file is.
type officePackage struct {
	format   Format
	parts    map[string]*zip.File // by name in lower case
	inflated int
	err      error // the first fault; parts read after it are empty
}

func openPackage(data []byte, format Format) (*officePackage, error) {
	if bytes.HasPrefix(data, []byte(compoundMagic)) {
		if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e")) {
			return nil, errors.New("encrypted; save a copy without the password")
		}
		return nil, errOldOffice
	}
	p := &officePackage{format: format, parts: map[string]*zip.File{}}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, p.damaged(err)
	}
	for _, file := range archive.File {
		p.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	return p, nil
}

var errOldOffice = errors.New("binary file in an old Office format; save it as DOCX or XLSX")

func isArchive(data []byte) bool {
	return bytes.HasPrefix(data, []byte(zipMagic)) || bytes.HasPrefix(data, []byte(compoundMagic))
}

// isPackageOf knows an Office format by the folder of its main part.
func isPackageOf(folder string) func(string, input) bool {
	return func(_ string, in input) bool {
		if !isArchive(in.data) {
			return false
		}
		p, err := openPackage(in.data, "zip")
		return err == nil && path.Dir(p.mainPart("")) == folder
	}
}

// unknownArchive says why an archive matched no format.
func unknownArchive(data []byte) error {
	_, err := openPackage(data, "zip")
	switch {
	case err == nil:
		return unsupportedError{errors.New("binary file: a zip archive that is no document of a known format")}
	case errors.Is(err, errOldOffice):
		return unsupportedError{err}
	}
	return err
}

func (p *officePackage) damaged(err error) error {
	return fmt.Errorf("damaged %s file: %w", strings.ToUpper(string(p.format)), err)
}

// mainPart names the document or workbook.
func (p *officePackage) mainPart(usual string) string {
	for _, r := range p.relations("") {
		if r.kind == "officeDocument" {
			return r.target
		}
	}
	for _, name := range []string{"word/document.xml", "xl/workbook.xml"} {
		if usual == "" && p.parts[name] != nil {
			return name
		}
	}
	return usual
}

type relation struct{ id, kind, target string }

// relations lists the parts that the named one refers to.
func (p *officePackage) relations(name string) (list []relation) {
	folder, base := path.Split(name)
	for tag := range xmlTags(p.optional(folder + "_rels/" + base + ".rels")) {
		if target := tag.attribute("Target"); strings.HasPrefix(target, "/") {
			list = append(list, relation{tag.attribute("Id"), path.Base(tag.attribute("Type")), target[1:]})
		} else if target != "" {
			list = append(list, relation{tag.attribute("Id"), path.Base(tag.attribute("Type")), path.Join(folder, target)})
		}
	}
	return list
}

func (p *officePackage) required(name string) string {
	if p.parts[strings.ToLower(name)] == nil && p.err == nil {
		p.err = p.damaged(fmt.Errorf("it has no %s", name))
	}
	return p.optional(name)
}

func (p *officePackage) optional(name string) string {
	file := p.parts[strings.ToLower(name)]
	switch {
	case file == nil || p.err != nil:
		return ""
	case file.Flags&1 != 0:
		p.err = errors.New("encrypted zip archive")
		return ""
	case file.UncompressedSize64 > uint64(MaxBytes-p.inflated): // archive/zip holds a part to its declared size
		p.err = errInflatesTooFar
		return ""
	}
	p.inflated += int(file.UncompressedSize64)
	var text string
	data, err := inflate(file.Open, file.UncompressedSize64)
	if err == nil {
		text, err = Decode(data, "")
	}
	if err != nil {
		p.err = p.damaged(fmt.Errorf("%s: %w", name, err))
	}
	return text
}

// xmlTag is a tag, without its namespace prefix, and the text that follows it.
type xmlTag struct {
	name, attributes, following string
	opens, closes               bool // both for an empty element
}

// xmlTags scans machine-written XML without allocating, many times as fast as
// encoding/xml. The archive's checksum has already vouched for it.
func xmlTags(text string) iter.Seq[xmlTag] {
	return func(yield func(xmlTag) bool) {
		for at := textEnd(text); at < len(text); {
			rest := text[at+1:]
			end := tagEnd(rest)
			if end <= 0 {
				return
			}
			tag := parseTag(rest[:end])
			tag.following = rest[end+1:][:textEnd(rest[end+1:])]
			if at += end + 2 + len(tag.following); !yield(tag) {
				return
			}
		}
	}
}

// tagEnd finds the ">" that is not inside a quoted value.
func tagEnd(text string) int {
	for at := 0; at < len(text); at++ {
		switch c := text[at]; c {
		case '>':
			return at
		case '"', '\'':
			length := strings.IndexByte(text[at+1:], c)
			if length < 0 {
				return -1
			}
			at += length + 1
		}
	}
	return -1
}

// textEnd finds the next tag, stepping over comments and CDATA.
func textEnd(text string) int {
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '<')
		if next < 0 {
			return len(text)
		}
		at += next
		closer := "-->"
		if !strings.HasPrefix(text[at:], "<!") {
			return at
		} else if strings.HasPrefix(text[at:], cdataOpener) {
			closer = "]]>"
		}
		_, rest, _ := strings.Cut(text[at:], closer)
		at = len(text) - len(rest)
	}
}

const cdataOpener = "<![CDATA["

func parseTag(inner string) xmlTag {
	tag := xmlTag{opens: inner[0] != '/', closes: inner[0] == '/' || inner[len(inner)-1] == '/'}
	start, end := 0, 1
	if !tag.opens {
		start++
	}
	for ; end < len(inner) && inner[end] > ' ' && inner[end] != '/'; end++ {
		if inner[end] == ':' {
			start = end + 1
		}
	}
	tag.name, tag.attributes = inner[start:end], inner[end:]
	return tag
}

// attribute looks up a value by its name without the prefix.
func (t xmlTag) attribute(name string) string {
	for rest := t.attributes; ; {
		key, value, found := strings.Cut(rest, "=")
		if value = strings.TrimLeft(value, " \t\r\n"); !found || value == "" {
			return ""
		}
		value, rest, _ = strings.Cut(value[1:], value[:1])
		if key = strings.TrimSpace(key); key[strings.IndexByte(key, ':')+1:] == name {
			return html.UnescapeString(value)
		}
	}
}

func (t xmlTag) text() string {
	if inner, ok := strings.CutPrefix(t.following, cdataOpener); ok {
		return strings.TrimSuffix(inner, "]]>")
	}
	return html.UnescapeString(cutSpans(t.following, "<!--", "-->"))
}
