package document

import (
	"context"
	"fmt"
	"slices"
)

// RowRequest names the fields that ReadRows reads. Each is found as Options.Field is.
type RowRequest struct {
	Required []string // a record is what has the first of these
	Optional []string
	rows     []Row
}

// ReadRows reads several fields of each record of a table or of JSON, as a data
// set has them. The Values are those of the required fields and then the optional
// ones, as the file has them; see CleanRecord. It also returns what a
// Document would have in Notes.
func ReadRows(ctx context.Context, name string, data []byte, options Options, request RowRequest) (rows []Row, notes []string, err error) {
	options.Field, options.request = request.Required[0], &request
	d, err := Read(ctx, name, data, options)
	if err != nil {
		return nil, nil, err
	}
	if !d.HasRows() {
		return nil, nil, fmt.Errorf("%s: not CSV, TSV, XLSX, JSON or JSON Lines", name)
	}
	if len(request.rows) > 0 && slices.Equal(d.Notes, []string{whyEmpty(data)}) {
		return request.rows, nil, nil // the note is about the document, which was left empty
	}
	return request.rows, d.Notes, nil
}

// read stands in for readRecords.
func (request *RowRequest) read(in input, scanner func(*scan) error) (*Document, error) {
	s := &scan{input: in, fields: slices.Concat(request.Required, request.Optional), texts: len(request.Required), required: len(request.Required)}
	s.expect = func(records, _ int) { request.rows = slices.Grow(request.rows, records) }
	s.visit = func(r Row) {
		r.Values = slices.Clone(r.Values)
		for field, values := range r.Values {
			r.Values[field] = slices.Clone(values)
		}
		request.rows = append(request.rows, r)
	}
	err := scanner(s)
	return &Document{Notes: s.allNotes(), places: byRow}, err
}

// CleanRecord is CleanText for a value of a record, which also loses its markup.
func CleanRecord(text string) string { return CleanText(withoutMarkup(text)) }

// CleanText gives text the form of Document.Text, and changes nothing else.
func CleanText(text string) string {
	text, _ = clean(text)
	return text
}
