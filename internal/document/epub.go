package document

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
)

var errDRM = errors.New("encrypted with digital rights management")

// readEPUB reads the chapters of a book in their order.
func readEPUB(in input) (*Document, error) {
	p, err := openPackage(in.ctx, in.data, EPUB)
	if err != nil {
		return nil, err
	}
	title, chapters, pictures := readSpine(p)
	var b builder
	b.heading(1, title)
	encrypted := p.optional("META-INF/encryption.xml") // most often only fonts
	sheets := map[string]string{}
	missing := 0
	for _, chapter := range chapters {
		if strings.Contains(encrypted, `"`+chapter.part+`"`) {
			return nil, errDRM
		}
		source := p.optional(chapter.part)
		missing += oneIf(source == "")
		linked := func(address string) (string, bool) {
			part := path.Join(path.Dir(chapter.part), address)
			if sheets[part] == "" {
				sheets[part] = asString(p.bytesOf(part))
			}
			return sheets[part], true // what the book lacks, no reader has
		}
		at := textPlace{kind: chapter.kind, rankOffset: 1}
		if err := writeWholePage(in.ctx, &b, closeEmptyElements(source), at, linked); err != nil {
			return nil, fmt.Errorf("%s: %w", chapter.part, err)
		}
	}
	b.noteCount(missing, "chapter is missing from the archive", "chapters are missing from the archive")
	b.noteCount(pictures, "page is a picture, and was not read", "pages are pictures, and were not read")
	return b.article(byLine), p.err
}

type chapter struct {
	part string
	kind Kind // Note for a table of contents, an index, or a page outside the reading order
}

// readSpine lists each chapter once, and counts the pages that are pictures.
func readSpine(p *officePackage) (title string, chapters []chapter, pictures int) {
	contents := ""
	for tag := range xmlTags(p.required("META-INF/container.xml")) {
		if tag.name == "rootfile" {
			contents = cmp.Or(contents, tag.attribute("full-path"))
		}
	}
	isPicture := map[string]bool{}
	items, listed, apparatus := map[string]string{}, map[string]bool{}, map[string]bool{}
	for tag := range xmlTags(p.required(cmp.Or(contents, "package document"))) {
		part := partAt(contents, tag.attribute("href"))
		switch {
		case !tag.opens:
		case tag.name == "title":
			title = cmp.Or(title, tag.text())
		case tag.name == "item" && !strings.Contains(tag.attribute("media-type"), "html"):
			isPicture[tag.attribute("id")] = true
		case tag.name == "itemref" && isPicture[tag.attribute("idref")]:
			pictures++
		case tag.name == "item":
			items[tag.attribute("id")] = part
			apparatus[part] = slices.Contains(strings.Fields(tag.attribute("properties")), "nav")
		case tag.name == "itemref":
			part = items[tag.attribute("idref")]
			if part != "" && !listed[part] {
				chapters = append(chapters, chapter{part: part})
			}
			listed[part] = true
			apparatus[part] = apparatus[part] || tag.attribute("linear") == "no"
		case tag.name == "reference" && !strings.Contains(tag.attribute("href"), "#"):
			apparatus[part] = apparatus[part] || isBookApparatus(tag.attribute("type"))
		}
	}
	for i, chapter := range chapters {
		chapters[i].kind = pick(apparatus[chapter.part] && len(chapters) > 1, Note, Paragraph)
	}
	return title, chapters, pictures
}

// partAt names the part that an address in another part refers to.
func partAt(from, address string) string {
	address, _, _ = strings.Cut(address, "#")
	unescaped, err := url.PathUnescape(address)
	if err == nil {
		address = unescaped
	}
	return path.Join(path.Dir(from), address)
}
