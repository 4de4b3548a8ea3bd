package document

import (
	"fmt"
	"slices"
	"strings"
)

// readXLSX reads a column from every visible sheet that has it.
func readXLSX(in input) (*Document, error) { return readRecords(in, scanXLSX) }

// workbook holds what the sheets of a file share.
type workbook struct {
	strings     []cellText
	styles      []cellStyle
	colors      cellColors
	keepsColors []bool // for each format that a condition may apply
	date1904    bool   // days count from 1904, as on old Macs
}

func scanXLSX(s *scan) error {
	p, err := openPackage(s.ctx, s.data, XLSX)
	if err != nil {
		return err
	}
	main := p.mainPart("xl/workbook.xml")
	parts, styles := p.targets(main), p.companion(main, "styles")
	book := &workbook{colors: newCellColors(p.themeOf(main), styles)}
	book.readStyles(p.cursor(styles))
	book.readSharedStrings(p.companion(main, "sharedStrings"))
	size := 0
	for _, shared := range book.strings {
		size += len(shared.text)
	}
	s.expect(len(book.strings), size)
	var names, read, without, hidden []string
	for tag := range xmlTags(p.required(main)) {
		if tag.name == "workbookPr" && tag.opens {
			book.date1904 = isTrue(tag.attribute("date1904"))
		}
		if tag.name != "sheet" || !tag.opens {
			continue
		}
		s.sheet = tag.attribute("name")
		if strings.HasSuffix(strings.ToLower(tag.attribute("state")), "hidden") {
			hidden = append(hidden, s.sheet)
			continue
		}
		h, err := s.scanSheet(newSheet(p, parts[tag.attribute("id")], book))
		switch {
		case err != nil:
			return fmt.Errorf("sheet %q: %w", s.sheet, err)
		case h.column >= 0:
			read = append(read, s.sheet)
		case h.cells != nil:
			names, without = append(names, h.cells...), append(without, s.sheet)
		}
	}
	switch {
	case p.err != nil:
		return p.err
	case read == nil && s.hiddenColumn != "":
		return fmt.Errorf("the column %q is hidden; unhide it to have it read", s.hiddenColumn)
	case read == nil && len(hidden) > 0:
		return fmt.Errorf("%w; %s", s.missingField(s.Field, names), countedNote(len(hidden), "hidden sheet was not read", "hidden sheets were not read"))
	case read == nil && names != nil:
		return s.missingField(s.Field, names)
	}
	if len(read) > 1 {
		s.notes = append(s.notes, fmt.Sprintf("read %d sheets, each with its own row numbers: %s", len(read), quotedList(read)))
	}
	lacking := fmt.Sprintf(" without %q left out: %s", s.Field, quotedList(without))
	s.note(len(without), "sheet"+lacking, "sheets"+lacking)
	s.note(len(hidden), "hidden sheet left out", "hidden sheets left out")
	return nil
}

// scanSheet reads the sheet if it has the field, and returns its header.
func (s *scan) scanSheet(sh *sheet) (header, error) {
	h := findHeader(sh.rows(maxColumns), s.Field)
	for column, name := range h.cells {
		if !sh.hiddenColumns[column] {
			continue
		}
		if sameField(name, s.Field) {
			s.hiddenColumn = name
			s.hiddenColumns++
		}
		if slices.ContainsFunc(s.fields[1:s.required], func(field string) bool { return sameField(name, field) }) {
			return h, fmt.Errorf("the column %q is hidden; unhide it to have it read", name)
		}
	}
	sh.skipHidden = true
	h = findHeader(sh.rows(maxColumns), s.Field)
	if h.column < 0 {
		return h, nil
	}
	columns, err := s.columnsFor(h.cells)
	if err != nil {
		return h, err
	}
	sh.fillMerged(slices.Concat(columns[s.texts:]...), h.number)
	sh.useOnly(slices.Concat(columns...), h)
	err = s.scanRows(sh.rows(len(h.cells)), h)
	s.struckCells += sh.struckIn(columns[0])
	return h, err
}
