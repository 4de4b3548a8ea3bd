package document

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
)

const (
	zipMagic      = "PK\x03\x04"
	compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" // old Office files, and new ones with a password
)

// officePackage is the zip archive of XML parts that an Office file or an EPUB is.
type officePackage struct {
	ctx      context.Context
	format   Format
	parts    map[string]*zip.File // by name in lower case
	inflated int
	err      error // the first fault; parts read after it are empty
}

func openPackage(ctx context.Context, data []byte, format Format) (*officePackage, error) {
	if bytes.HasPrefix(data, []byte(compoundMagic)) {
		if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e")) {
			return nil, errPassword
		}
		return nil, errOldOffice
	}
	p := &officePackage{ctx: ctx, format: format, parts: map[string]*zip.File{}}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, p.damaged(err)
	}
	nameOf := func(file *zip.File) string {
		return path.Clean(strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/")))
	}
	top := "" // a book or a document that was unpacked is often zipped again with its folder
	for _, file := range archive.File {
		folder, base := path.Split(nameOf(file))
		if base != "mimetype" && base != "[content_types].xml" || strings.Count(folder, "/") > 1 {
			continue
		}
		top = folder
		if top == "" {
			break
		}
	}
	for _, file := range archive.File {
		p.parts[strings.TrimPrefix(nameOf(file), top)] = file
	}
	return p, nil
}

var (
	errOldOffice = errors.New("binary file in an old Office format; save it as DOCX, XLSX or PPTX")
	errPassword  = errors.New("encrypted; save a copy without the password")
)

func isArchive(data []byte) bool {
	return bytes.HasPrefix(data, []byte(zipMagic)) || bytes.HasPrefix(data, []byte(compoundMagic))
}

// isPackageOf knows an Office format by the folder of its main part.
func isPackageOf(folder string) func(string, input) bool {
	return func(_ string, in input) bool {
		if !isArchive(in.data) {
			return false
		}
		p, err := openPackage(in.ctx, in.data, "zip")
		return err == nil && path.Dir(p.mainPart("")) == folder
	}
}

// hasMediaType knows OpenDocument and EPUB by the part that names their type.
func hasMediaType(mediaType string) func(string, input) bool {
	return func(_ string, in input) bool {
		if !isArchive(in.data) {
			return false
		}
		p, err := openPackage(in.ctx, in.data, "zip")
		return err == nil && strings.HasPrefix(p.optional("mimetype"), mediaType)
	}
}

// unknownArchive says why an archive matched no format.
func unknownArchive(data []byte) error {
	_, err := openPackage(context.Background(), data, "zip")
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
	main := p.related("", "officeDocument")
	if main != "" {
		return main
	}
	for _, name := range []string{"word/document.xml", "xl/workbook.xml", "ppt/presentation.xml"} {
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
		target := tag.attribute("Target")
		if target != "" {
			target = strings.TrimPrefix(path.Join(pick(target[0] == '/', "", folder), target), "/")
			list = append(list, relation{tag.attribute("Id"), path.Base(tag.attribute("Type")), target})
		}
	}
	return list
}

// related names the first part of a kind that the named one refers to, or gives "".
func (p *officePackage) related(name, kind string) string {
	for _, r := range p.relations(name) {
		if r.kind == kind {
			return r.target
		}
	}
	return ""
}

// companion returns the text of a part such as "styles" that goes with the main one.
func (p *officePackage) companion(main, kind string) string {
	return p.optional(cmp.Or(p.related(main, kind), path.Dir(main)+"/"+kind+".xml"))
}

func (p *officePackage) cursor(source string) *xmlCursor { return newXMLCursor(p.ctx, source) }

// targets gives the parts that the named one refers to, by the id of each relation.
func (p *officePackage) targets(name string) map[string]string {
	parts := map[string]string{}
	for _, r := range p.relations(name) {
		parts[r.id] = r.target
	}
	return parts
}

func (p *officePackage) required(name string) string {
	if p.parts[strings.ToLower(name)] == nil && p.err == nil {
		p.err = p.damaged(fmt.Errorf("it has no %s", name))
	}
	return p.optional(name)
}

// optional returns the text of a part, or "" if there is no such part.
func (p *officePackage) optional(name string) string {
	data := p.bytesOf(name)
	text, err := Decode(data, "")
	if err != nil {
		text, err = decodeDeclared(data)
	}
	if err != nil {
		p.err = p.damaged(fmt.Errorf("%s: %w", name, err))
	}
	return text
}

func (p *officePackage) bytesOf(name string) []byte {
	file := p.parts[strings.ToLower(name)]
	switch {
	case file == nil || p.err != nil:
		return nil
	case p.ctx.Err() != nil:
		p.err = p.ctx.Err()
		return nil
	case file.Flags&1 != 0:
		p.err = errors.New("encrypted zip archive")
		return nil
	case file.UncompressedSize64 > uint64(MaxBytes-p.inflated): // archive/zip holds a part to its declared size
		p.err = errInflatesTooFar
		return nil
	}
	p.inflated += int(file.UncompressedSize64)
	data, err := inflate(file.Open, file.UncompressedSize64)
	if err != nil {
		p.err = p.damaged(fmt.Errorf("%s: %w", name, err))
	}
	return data
}
