package document

import (
	"fmt"
	"slices"
	"strings"
)

// Row is one record of a table or of JSON.
type Row struct {
	Number, Line int // as a spreadsheet and a text editor count; Line is 0 in XLSX
	// Values has an entry for each field that was asked for. A table gives one
	// value, and JSON as many as the field's list holds.
	Values [][]string
}

// scan is a request for some fields of every record.
type scan struct {
	input
	fields   []string  // the first is the one that makes a record
	required int       // so many of the fields must exist; the others may
	visit    func(Row) // the Values are valid until the next call, the strings for ever
	notes    []string
}

// note records that count things could not be used, unless there are none.
func (s *scan) note(count int, one, many string) {
	if count > 0 {
		s.notes = append(s.notes, countedNote(count, one, many))
	}
}

func countedNote(count int, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return fmt.Sprint(count, " ", many)
}

// column holds one field of all records, with each distinct value stored once.
type column struct {
	values  []string
	places  map[string]int32 // in values
	entries []columnEntry
}

type columnEntry struct{ record, value int32 }

func (c *column) add(record int, value string) {
	value = foldedValue(value)
	place, seen := c.places[value]
	if !seen {
		if c.places == nil {
			c.places = map[string]int32{}
		}
		place = int32(len(c.values))
		c.places[value] = place
		c.values = append(c.values, value)
	}
	c.entries = append(c.entries, columnEntry{int32(record), place})
}

// recordSet gathers the records of a file. They can be filtered only at the end,
// since any value of a column may show how its dates and numbers are written.
type recordSet struct {
	builder
	conditions []condition
	compared   []column // one for each condition
	grouped    bool
	groups     column
}

// readRecords makes a document of the Field of each record that scanner finds.
func readRecords(in input, scanner func(*scan) error) (*Document, error) {
	set := &recordSet{compared: make([]column, len(in.Where)), grouped: in.Group != ""}
	s := &scan{input: in, fields: []string{in.Field}, visit: set.addRow}
	for _, text := range in.Where {
		c, err := parseCondition(text)
		if err != nil {
			return nil, err
		}
		set.conditions = append(set.conditions, c)
		s.fields = append(s.fields, c.field)
	}
	if set.grouped {
		s.fields = append(s.fields, in.Group)
	}
	s.required = len(s.fields)
	if err := scanner(s); err != nil {
		return nil, err
	}
	d := set.document(byRow)
	d.groupValues = set.groups.values
	for _, entry := range set.groups.entries {
		d.groupOf = append(d.groupOf, entry.value)
	}
	if set.conditions != nil {
		kept, err := set.filter(s)
		if err != nil {
			return nil, err
		}
		d = d.withRecords(kept)
	}
	d.Notes = s.notes
	return d, nil
}

func (set *recordSet) addRow(r Row) {
	for _, text := range r.Values[0] {
		record := len(set.blocks)
		set.from(r.Line, r.Number)
		set.add(Record, text)
		if len(set.blocks) == record {
			continue
		}
		for i := range set.compared {
			for _, value := range r.Values[1+i] {
				set.compared[i].add(record, value)
			}
			if len(r.Values[1+i]) == 0 {
				set.compared[i].add(record, "")
			}
		}
		if set.grouped {
			set.groups.add(record, strings.Join(r.Values[len(r.Values)-1], ", "))
		}
	}
}

// filter returns the records that meet every condition. Of a list, one value must.
func (set *recordSet) filter(s *scan) ([]int32, error) {
	kept := make([]int32, len(set.blocks))
	for i := range kept {
		kept[i] = int32(i)
	}
	for i, c := range set.conditions {
		ofValue, err := c.judge(set.compared[i].values)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", c, err)
		}
		ofRecord := make([]verdict, len(set.blocks))
		for _, entry := range set.compared[i].entries {
			ofRecord[entry.record] = max(ofRecord[entry.record], ofValue[entry.value])
		}
		unknown := 0
		kept = slices.DeleteFunc(kept, func(record int32) bool {
			if ofRecord[record] == notComparable {
				unknown++
			}
			return (ofRecord[record] == holds) == (c.operator == "!=")
		})
		reason := fmt.Sprintf(" left out for having no number or date in %q", c.field)
		s.note(unknown, "record"+reason, "records"+reason)
	}
	return kept, nil
}
