package document

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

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
	scan       *scan
	names      speakerList
	records    int
	sheets     []sheetStart
	conditions []condition
	compared   []column // one for each condition
	grouped    bool
	groups     column
}

// readRecords makes a document of the Field of each record that scanner finds.
func readRecords(in input, scanner func(*scan) error) (*Document, error) {
	if in.request != nil {
		return in.request.read(in, scanner)
	}
	s := &scan{input: in, fields: []string{in.Field}, texts: 1}
	set := &recordSet{scan: s, compared: make([]column, len(in.Where)), grouped: in.Group != ""}
	s.expect = set.reserve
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
	var cancel context.CancelFunc
	s.ctx, cancel = context.WithCancel(in.ctx)
	defer cancel()
	s.visit = func(r Row) {
		set.addRow(r)
		if set.isOverLimit() {
			cancel()
		}
	}
	err := scanner(s)
	if set.isOverLimit() {
		return nil, ErrTooManyRecords
	}
	if err != nil {
		return nil, err
	}
	d := set.document(byRow)
	d.sheets = set.sheets
	d.groupValues = set.groups.values
	for _, entry := range set.groups.entries {
		d.groupOf = append(d.groupOf, entry.value)
	}
	if set.conditions != nil {
		kept, err := set.filter()
		if err != nil {
			return nil, err
		}
		if len(kept) == 0 && len(d.Blocks) > 0 {
			s.notes = append(s.notes, fmt.Sprintf("none of its %d records meets %s", set.records, quotedList(in.Where)))
		}
		d = d.withRecords(kept)
	}
	d.Notes = s.allNotes()
	return d, nil
}

// isOverLimit is false while a condition may still leave few enough records.
func (set *recordSet) isOverLimit() bool {
	return set.conditions == nil && len(set.blocks) > MaxRecords
}

// reserve spares a large input the copies that growing step by step would make.
func (set *recordSet) reserve(records, bytes int) {
	records = min(records, MaxRecords+1)
	set.text = slices.Grow(set.text, bytes+len("\n\n")*records)
	set.blocks = slices.Grow(set.blocks, records)
	set.marks = slices.Grow(set.marks, records)
}

func (set *recordSet) addRow(r Row) {
	before := len(set.blocks)
	name := set.scan.sheet
	if name != "" && (set.sheets == nil || set.sheets[len(set.sheets)-1].name != name) {
		set.sheets = append(set.sheets, sheetStart{int32(before), name})
	}
	speaker := ""
	asked := 1 + len(set.compared) + oneIf(set.grouped)
	if len(r.Values) > asked && len(r.Values[asked]) > 0 {
		speaker = foldedValue(r.Values[asked][0])
	}
	for _, text := range r.Values[0] {
		first := len(set.blocks)
		set.from(r.Line, r.Number)
		set.speaker = set.names.number(pick(len(speaker) > longestLabel, "", speaker))
		set.speakers = set.names.names
		set.addRecord(withoutMarkup(text))
		set.records += min(len(set.blocks)-first, 1)
		for block := first; block < len(set.blocks); block++ {
			set.addValues(block, r)
		}
	}
	if len(set.blocks) == before {
		set.scan.blank++
	}
}

// shortestConversation, in bytes, spares short records the search for turns within a line.
const shortestConversation = 48

// addRecord writes one block, or one for each turn if the text is a conversation.
func (set *recordSet) addRecord(text string) {
	if set.speaker != 0 || strings.IndexByte(text, '\n') < 0 && (len(text) < shortestConversation || !opensWithLabel(text)) || !mayHaveLabels(text) {
		set.add(Record, text)
		return
	}
	d := FromText("", text)
	if len(d.Speakers) == 0 {
		set.add(Record, text)
		return
	}
	for i, turn := range d.Blocks {
		turn.Kind, turn.Continues = Record, i > 0
		set.copyBlock(d, turn)
	}
}

// copyBlock writes a block of another document with its speaker.
func (set *recordSet) copyBlock(d *Document, block Block) {
	if block.Speaker > 0 {
		set.speaker = set.names.number(d.Speakers[block.Speaker-1])
		set.speakers = set.names.names
	}
	before := len(set.blocks)
	set.add(block.Kind, d.Text[block.Start:block.End])
	set.speaker = 0
	if len(set.blocks) > before {
		set.blocks[before].Continues = block.Continues
	}
}

// addValues keeps the fields of a block's row that are compared or name a group.
func (set *recordSet) addValues(block int, r Row) {
	for i := range set.compared {
		for _, value := range r.Values[1+i] {
			set.compared[i].add(block, value)
		}
		if len(r.Values[1+i]) == 0 {
			set.compared[i].add(block, "")
		}
	}
	if set.grouped {
		set.groups.add(block, strings.Join(r.Values[1+len(set.compared)], ", "))
	}
}

// filter returns the records that meet every condition. Of a list, one value must.
func (set *recordSet) filter() ([]int32, error) {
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
			if ofRecord[record] == notComparable && !set.blocks[record].Continues {
				unknown++
			}
			return (ofRecord[record] == holds) == (c.operator == "!=")
		})
		reason := fmt.Sprintf(" left out for having no number or date in %q", c.field)
		set.scan.note(unknown, "record"+reason, "records"+reason)
	}
	return kept, nil
}
