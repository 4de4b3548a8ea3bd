package itemset

import (
	"encoding/csv"
	"fmt"
	"strings"

	"dppsum/internal/pylist"

	"golang.org/x/text/unicode/norm"
)

// Names gives each item a name in place of its number.
type Names struct {
	List    []string
	numbers map[string]int
}

// NewNames takes a name for each item, in order. They must differ, and none may be blank.
func NewNames(list []string) (*Names, error) {
	n := &Names{List: list, numbers: make(map[string]int, len(list))}
	for item, name := range list {
		name = normalName(name)
		if name == "" {
			return nil, fmt.Errorf("item %d has no name", item)
		}
		earlier, taken := n.numbers[name]
		if taken {
			return nil, fmt.Errorf("items %d and %d have the same name, %.40q", earlier, item, name)
		}
		n.numbers[name] = item
	}
	return n, nil
}

// Number returns the item that has a name.
func (n *Names) Number(name string) (int, error) {
	item, known := n.numbers[normalName(name)]
	if !known {
		return 0, fmt.Errorf("no item is named %.40q", name)
	}
	return item, nil
}

// normalName is the same for names that differ only in white space, or in how Unicode spells a letter.
func normalName(name string) string { return strings.Join(strings.Fields(norm.NFC.String(name)), " ") }

// ParseSet reads one name, or a list of them. Whoever uses the set checks it for repeats.
func (n *Names) ParseSet(text string) ([]int, error) {
	item, known := n.numbers[normalName(text)]
	if known {
		return []int{item}, nil
	}
	var set []int
	for _, name := range splitNames(text, nameSeparator(text)) {
		item, err := n.Number(name)
		if err != nil {
			return nil, err
		}
		set = append(set, item)
	}
	return set, nil
}

// FormatSet returns a set as one line of CSV, without the line end.
func (n *Names) FormatSet(set []int) string {
	names := make([]string, len(set))
	for k, item := range set {
		names[k] = n.List[item]
		if strings.ContainsAny(names[k], ",;|\t\"") || strings.IndexAny(names[k], "[({") == 0 {
			names[k] = `"` + strings.ReplaceAll(names[k], `"`, `""`) + `"`
		}
	}
	return strings.Join(names, ",")
}

// nameSeparator returns what stands between the names in a text: the commonest
// of tab, comma, semicolon and bar, or else a space. What is in double quotes
// does not count.
func nameSeparator(text string) rune {
	const tabWeight = 4 // names in TSV may hold commas, but names in CSV seldom hold tabs
	counts, quoted := map[rune]int{}, false
	for _, r := range text {
		switch {
		case r == '"':
			quoted = !quoted
		case r == '\n':
			quoted = false
		case quoted:
		case r == '\t':
			counts[r] += tabWeight
		case r == ',' || r == ';' || r == '|':
			counts[r]++
		}
	}
	commonest := ' '
	for _, r := range "\t,;|" {
		if counts[r] > counts[commonest] {
			commonest = r
		}
	}
	return commonest
}

// splitNames returns the names on a line, in Unicode's composed form. The line may
// be a row of CSV, with empty cells, or a list in brackets, with or without quotes.
func splitNames(line string, separator rune) []string {
	line = strings.TrimSpace(line)
	list, isList := pylist.Parse(line)
	if isList {
		return cleanNames(list)
	}
	if strings.HasPrefix(line, "[") && strings.IndexByte(line, ']') == len(line)-1 {
		line, separator = line[1:len(line)-1], ','
	}
	return cleanNames(splitCells(line, separator))
}

func splitCells(line string, separator rune) []string {
	if !strings.Contains(line, `"`) {
		return strings.Split(line, string(separator))
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, true
	cells, _ := reader.Read() // with lazy quotes any line parses
	return cells
}

func cleanNames(fields []string) []string {
	names := fields[:0]
	for _, field := range fields {
		name := normalName(field)
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}
