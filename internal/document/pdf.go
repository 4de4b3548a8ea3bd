package document

import "dppsum/internal/document/pdf"

func readPDF(in input) (*Document, error) {
	// Real files expand about tenfold; a form that draws itself twice over expands without end.
	paragraphs, err := pdf.Read(asString(in.data), pdf.Limits{Bytes: min(MaxBytes, 64<<20+100*len(in.data)), Depth: MaxDepth})
	if err != nil {
		return nil, err
	}
	kinds := [...]Kind{pdf.Body: Paragraph, pdf.Item: Item, pdf.Heading: Heading, pdf.Code: Code, pdf.Table: Table, pdf.Note: Note}
	var b builder
	for _, paragraph := range paragraphs {
		for _, part := range paragraph.Parts {
			b.from(0, part.Page)
			if paragraph.Role == pdf.Body || paragraph.Role == pdf.Item {
				part.Text = withoutCitations(part.Text)
			}
			b.write(kinds[paragraph.Role], part.Text)
		}
		b.end()
	}
	return b.article(byPage), nil
}
