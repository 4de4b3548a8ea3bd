package document

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// row is a row of a table that is not empty. Its cells are valid until the next row.
type row struct {
	cells        []string
	number, line int // as a spreadsheet and a text editor count
	hidden       bool
	ragged       bool // it may be shorter than the header, since empty cells are not stored
	err          error
}

func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// Row is one record of a table or of JSON.
type Row struct {
	Number, Line int // as a spreadsheet and a text editor count; Line is 0 where rows have no lines
	// Values has an entry for each field that was asked for. A table gives a value
	// for each column of that name, and JSON as many as the field's list holds.
	// One more entry may follow, for the speaker.
	Values [][]string
}

// scan is a request for some fields of every record, and counts what could not be used.
type scan struct {
	input
	fields   []string                 // the first is the one that makes a record
	texts    int                      // so many of the fields hold texts; the others are compared or name a group
	required int                      // so many of the fields must exist; the others may
	visit    func(Row)                // the Values are valid until the next call, the strings for ever
	expect   func(records, bytes int) // is told roughly how much will come
	sheet    string                   // that is being read

	notes         []string
	blank         int // records with no text
	blankHint     string
	shortRows     int
	firstShort    int // its line
	hiddenRows    int
	hiddenColumns int // that have the field's name
	hiddenColumn  string
	struckCells   int
}

// note records that count things could not be used, unless there are none.
func (s *scan) note(count int, one, many string) {
	if count == 0 {
		return
	}
	text := countedNote(count, one, many)
	if !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// allNotes adds those that the counts call for.
func (s *scan) allNotes() []string {
	field := "text" + s.blankHint
	if s.Field != "" {
		field = fmt.Sprintf("text in %q%s", s.Field, s.blankHint)
	}
	s.note(s.blank, "record has no "+field, "records have no "+field)
	s.note(s.shortRows, fmt.Sprintf("row has fewer cells than the header, on line %d", s.firstShort),
		fmt.Sprintf("rows have fewer cells than the header, the first on line %d", s.firstShort))
	s.note(s.hiddenRows, "hidden row left out", "hidden rows left out")
	s.note(s.hiddenColumns, "hidden column of that name left out", "hidden columns of that name left out")
	s.note(s.struckCells, "cell has struck-out or hidden text, left out", "cells have struck-out or hidden text, left out")
	return s.notes
}

// columnsFor returns the columns of each field. Texts come from all columns of one name.
func (s *scan) columnsFor(names []string) ([][]int, error) {
	columns := make([][]int, len(s.fields))
	for i, field := range s.fields {
		columns[i] = columnsOf(names, field)
		switch n := len(columns[i]); {
		case n == 0 && i < s.required:
			return nil, s.missingField(field, names)
		case n > 1 && i < s.texts:
			s.note(n, "", fmt.Sprintf("columns are named %q, and all were read", field))
		case n > 1:
			s.note(n, "", fmt.Sprintf("columns are named %q, and only the first was used", field))
			columns[i] = columns[i][:1]
		}
		alike := 0
		for _, name := range names {
			alike += oneIf(name != field && sameField(name, field) && slices.Contains(names, field))
		}
		s.noteAlike(alike, field)
	}
	speaker := s.speakerField(names)
	if speaker != "" {
		columns = append(columns, columnsOf(names, speaker))
	}
	return columns, nil
}

// noteAlike counts the fields that were passed over for the one that is spelled exactly as asked.
func (s *scan) noteAlike(count int, field string) {
	reason := fmt.Sprintf(" from %q only in case or spacing, and ", field)
	s.note(count, "field differs"+reason+"was not used", "fields differ"+reason+"were not used")
}

// speakerField returns the field that says who speaks, if the records are the messages of a chat or the turns of a
// transcript. Reviews and articles have a user or an author too, so such a name needs another field that only chats have.
func (s *scan) speakerField(names []string) string {
	if s.request != nil || s.Field == "" {
		return ""
	}
	has := func(field string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return sameField(name, field) })
	}
	for _, chat := range [...]struct{ speaker, sign string }{
		{"speaker", ""}, {"speaker_name", ""}, {"sender_name", ""}, {"sender", ""},
		{"user_profile.real_name", "ts"}, {"user", "ts"}, // Slack
		{"from.user.displayName", ""},                           // Teams
		{"from", "from_id"},                                     // Telegram
		{"author.name", "author.isBot"}, {"author", "AuthorID"}, // Discord
		{"user", "channel"}, {"username", "channel"}, {"nick", "channel"},
	} {
		if has(chat.speaker) && (chat.sign == "" || has(chat.sign)) && !sameField(s.Field, chat.speaker) {
			return chat.speaker
		}
	}
	return ""
}

// scanRows visits each row under the header. A header without cells stands for one column with no name.
func (s *scan) scanRows(rows iter.Seq[row], h header) (err error) {
	columns := [][]int{{0}}
	if h.cells != nil || len(s.fields) > 1 {
		columns, err = s.columnsFor(h.cells)
		if err != nil {
			return err
		}
	}
	values := make([][]string, len(columns))
	count := 0
	for r := range rows {
		count++
		switch {
		case r.err != nil:
			return r.err
		case count%checkEvery == 0 && s.ctx.Err() != nil:
			return s.ctx.Err()
		case r.number <= h.number, h.repeats(r):
			continue
		case r.hidden:
			s.hiddenRows++
			continue
		case len(r.cells) < len(h.cells) && !r.ragged && (row{cells: h.cells[len(r.cells):]}).filled() > 0:
			s.shortRows++
			s.firstShort = cmp.Or(s.firstShort, r.line)
		}
		for field := range columns {
			values[field] = values[field][:0]
			for _, column := range columns[field] {
				if column < len(r.cells) {
					values[field] = append(values[field], r.cells[column])
				}
			}
		}
		s.visit(Row{r.number, r.line, values})
	}
	return nil
}

// FieldError says that a table or JSON lacks a field, or that none was named.
type FieldError struct {
	Field  string   // "" if none was named
	Fields []string // those that there are
	// guessed is set when nothing but the request for a field made the file a table.
	guessed bool
}

func (s *scan) missingField(field string, names []string) error {
	err := &FieldError{Field: field, guessed: formatOfName(s.name) == Auto && field == s.Field && s.Format == CSV}
	seen := map[string]bool{"": true}
	for _, name := range names {
		name = strings.TrimSpace(name)
		if !seen[name] {
			seen[name] = true
			err.Fields = append(err.Fields, name)
		}
	}
	return err
}

// quotedList gives the first of the names, each cut short if it is long.
func quotedList(names []string) string {
	const shown = 40
	var quoted []string
	for _, name := range names[:min(shown, len(names))] {
		quoted = append(quoted, fmt.Sprintf("%.80q", name))
	}
	if len(names) > shown {
		quoted = append(quoted, "and more")
	}
	return strings.Join(quoted, ", ")
}

func (e *FieldError) Error() string {
	list := "the fields are " + quotedList(e.Fields)
	if len(e.Fields) == 0 {
		list = "there are no fields"
	}
	if e.Field == "" {
		return "no field was named; " + list
	}
	return fmt.Sprintf("no field %q; %s", e.Field, list)
}

// Is makes a folder pass over a table when no field was named, and over a file that is no table.
func (e *FieldError) Is(target error) bool {
	return target == ErrUnsupported && (e.Field == "" || e.guessed)
}
