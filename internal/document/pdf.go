package document

import (
	"strings"

	"dppsum/internal/document/pdf"
)

func readPDF(in input) (*Document, error) {
	// Real files expand about tenfold; a form that draws itself twice over expands without end.
	text, err := pdf.Read(in.ctx, asString(in.data), pdf.Limits{Bytes: min(MaxBytes, 64<<20+100*len(in.data)), Depth: MaxDepth})
	if err != nil {
		return nil, err
	}
	var b builder
	for _, paragraph := range text.Paragraphs {
		b.pdfParagraph(paragraph)
	}
	if text.ScannedPages > 0 {
		b.notef("pages that are images with no text, and need OCR: %d of %d", text.ScannedPages, text.Pages)
	}
	if text.UnknownGlyphs > 0 {
		b.notef("glyphs for which the font names no character: %d", text.UnknownGlyphs)
	}
	if text.UnreadFormulas > 0 {
		b.notef("formulas that cannot be read as a line of text: %d", text.UnreadFormulas)
	}
	if text.HiddenGlyphs > 0 {
		b.notef("hidden or struck-out characters left out: %d", text.HiddenGlyphs)
	}
	return b.article(byPage), nil
}

func (b *builder) pdfParagraph(paragraph pdf.Paragraph) {
	kinds := [...]Kind{pdf.Body: Paragraph, pdf.Item: Item, pdf.Heading: Heading, pdf.Note: Note}
	if paragraph.Term != "" {
		b.from(0, paragraph.Parts[0].Page)
		b.heading(TermLevel, paragraph.Term)
		paragraph.Role, paragraph.Level = pdf.Item, 1
	}
	b.level = levelOf(paragraph.Level)
	for _, part := range paragraph.Parts {
		b.from(0, part.Page)
		switch paragraph.Role {
		case pdf.Code:
			b.code(part.Text)
		case pdf.Table:
			b.row(paragraph.Cells, paragraph.Level == headerRowLevel)
		case pdf.Body, pdf.Item:
			for line := range strings.Lines(withoutCitations(part.Text)) {
				b.write(kinds[paragraph.Role], line)
			}
		default:
			b.write(kinds[paragraph.Role], part.Text)
		}
	}
	b.end()
}
