package itemset

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Subsets are observed sets, one for each line of a file.
type Subsets struct {
	Sets  [][]int  // each in rising order
	Names []string // of each item, in order, or nil if the file gave numbers
	Note  string   // a doubt about the file, if there is one
}

// maxItems bounds an item's number. No kernel can be learned on more.
const maxItems = 1 << 24

// ErrNotNumbers is a file of subsets that might be read as names.
var ErrNotNumbers = errors.New("a line lists the numbers of the items of one subset")

// ParseSubsets reads a subset from each line; an empty line is the empty set.
// The items are names if asked, or if most lines hold a letter. Where the only
// empty lines end the text, an editor is the likelier cause than chance, and they are dropped.
func ParseSubsets(text string, asNames bool) (Subsets, error) {
	if err := checkNotJSON(text); err != nil {
		return Subsets{}, err
	}
	hasWords := mostLinesHaveLetters(text)
	// Above names or numbers such as 4.0, a line of 0,1,2 is no subset.
	if hasWords || strings.Contains(text, ".0") {
		text = withoutColumnNumbers(text)
	}
	parse := parseNumbers
	if asNames || hasWords {
		parse = parseNames
	}
	subsets, err := parse(text)
	first := slices.IndexFunc(subsets.Sets, func(set []int) bool { return len(set) == 0 })
	if first >= 0 && !slices.ContainsFunc(subsets.Sets[first:], func(set []int) bool { return len(set) > 0 }) {
		subsets.Sets = subsets.Sets[:first]
	}
	return subsets, err
}

// NumberedAs returns named subsets with each item numbered by its place in a longer list of names.
func (s Subsets) NumberedAs(list []string) (Subsets, error) {
	names, err := NewNames(list)
	if err != nil {
		return s, err
	}
	numbered := Subsets{Sets: make([][]int, len(s.Sets)), Names: list, Note: s.Note}
	for t, set := range s.Sets {
		for _, item := range set {
			number, err := names.Number(s.Names[item])
			if err != nil {
				return s, fmt.Errorf("line %d: %w", t+1, err)
			}
			numbered.Sets[t] = append(numbered.Sets[t], number)
		}
		slices.Sort(numbered.Sets[t])
	}
	return numbered, nil
}

// withoutColumnNumbers drops the header that pandas gives to columns without names.
func withoutColumnNumbers(text string) string {
	first, rest, _ := strings.Cut(text, "\n")
	for column, name := range splitNames(first, nameSeparator(first)) {
		if name != strconv.Itoa(column) {
			return text
		}
	}
	if !strings.Contains(first, "1") {
		return text
	}
	return rest
}

func mostLinesHaveLetters(text string) bool {
	lead := 0
	for line := range Lines(text) {
		// The e of 1.5e+00 is no sign of a name.
		isWord := func(field string) bool {
			_, err := strconv.ParseFloat(field, 64)
			return err != nil && strings.ContainsFunc(field, unicode.IsLetter)
		}
		switch {
		case strings.ContainsFunc(line, unicode.IsLetter) && slices.ContainsFunc(splitNames(line, nameSeparator(line)), isWord):
			lead++
		case strings.ContainsFunc(line, unicode.IsDigit):
			lead--
		}
	}
	return lead > 0
}

func parseNumbers(text string) (Subsets, error) {
	sets, err := ParseSets(text, func(line string) ([]int, error) {
		set, err := ParseSet(line, maxItems)
		if err != nil {
			return nil, fmt.Errorf("%w; %w", err, ErrNotNumbers)
		}
		slices.Sort(set)
		for k := 1; k < len(set); k++ {
			if set[k] == set[k-1] {
				return nil, fmt.Errorf("item %d is listed twice; a line lists the numbers of the chosen items", set[k])
			}
		}
		return set, nil
	})
	return Subsets{Sets: sets}, err
}

// parseNames numbers the items in the order of their names. A name that is on a
// line twice, as a thing that was bought twice is, counts once.
func parseNames(text string) (Subsets, error) {
	text = withoutCellQuotes(text)
	separator := nameSeparator(text)
	var lines [][]string
	uses := map[string]int{}
	for line := range Lines(text) {
		if lines == nil && strings.HasPrefix(line, "sep=") {
			continue // a spreadsheet's hint
		}
		names := splitNames(line, separator)
		lines = append(lines, names)
		for _, name := range names {
			uses[name]++
		}
	}
	if err := checkNotTable(lines); err != nil {
		return Subsets{}, err
	}
	subsets := Subsets{Names: slices.Sorted(maps.Keys(uses))}
	// Where names repeat a lot, a first line with names of its own is likely a header.
	if len(lines) > 2*len(uses) && len(lines[0]) > 0 && !slices.ContainsFunc(lines[0], func(name string) bool { return uses[name] > 1 }) {
		subsets.Note = "line 1 is read as a subset, but no other line has its items; if it is a header, delete it"
	}
	numbers := make(map[string]int, len(uses))
	for item, name := range subsets.Names {
		numbers[name] = item
	}
	for _, names := range lines {
		var set []int
		for _, name := range names {
			set = append(set, numbers[name])
		}
		slices.Sort(set)
		subsets.Sets = append(subsets.Sets, slices.Compact(set))
	}
	return subsets, nil
}

// withoutCellQuotes unpacks a table of one column whose cells are lists, such as "tea,jam".
func withoutCellQuotes(text string) string {
	if nameSeparator(text) != ' ' || !strings.Contains(text, `"`) {
		return text
	}
	var unpacked strings.Builder
	for line := range Lines(text) {
		cells := splitCells(strings.TrimSpace(line), ' ')
		if len(cells) == 1 {
			line = cells[0] + "\n"
		}
		unpacked.WriteString(line)
	}
	if nameSeparator(unpacked.String()) == ' ' {
		return text // the quotes were around names
	}
	return unpacked.String()
}

// checkNotJSON refuses JSON that is not a list on each line. It would be read as nonsense.
func checkNotJSON(text string) error {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{") {
		return nil
	}
	inner := strings.TrimSpace(text[1:])
	isObject := text[0] == '{' && (strings.Contains(inner, `":`) || strings.Contains(inner, `':`))
	if isObject || strings.IndexAny(inner, "[{") == 0 {
		return errors.New("this is nested JSON; write each subset as one list on a line of its own (jq -c can)")
	}
	return nil
}

// checkNotTable refuses two kinds of table that would be read as nonsense: one
// with a column of ids, and one with a column of yes or no for each item.
func checkNotTable(lines [][]string) error {
	isNumber := func(name string) bool { return !strings.ContainsFunc(name, unicode.IsLetter) }
	isAnswer := func(name string) bool {
		return slices.Contains([]string{"true", "false", "yes", "no", "0", "1"}, strings.ToLower(name))
	}
	filled, withID, withAnswers := 0, 0, 0
	for _, names := range lines {
		if len(names) == 0 {
			continue
		}
		filled++
		if isNumber(names[0]) && slices.ContainsFunc(names[1:], func(name string) bool { return !isNumber(name) }) {
			withID++
		}
		if len(names) > 2 && !slices.ContainsFunc(names[1:], func(name string) bool { return !isAnswer(name) }) {
			withAnswers++
		}
	}
	const fewest = 3 // lines that show a pattern, beside a header
	needed := max(fewest, filled-1)
	switch {
	case withAnswers >= needed:
		return errors.New("this is a table of yes and no; a line must list the names of the items of one subset")
	case withID >= needed:
		return errors.New("every line starts with a number, as an id or a count would; a line must list the items of one subset and nothing else")
	}
	for column := range 2 {
		if holdsIDs(lines, column, needed) {
			return fmt.Errorf("column %d holds ids, such as those of orders; a line must list all the items of one subset and nothing else", column+1)
		}
	}
	return nil
}

// holdsIDs reports whether a column has a code on the needed number of lines, and
// those are many and stand in no other column, as items would.
func holdsIDs(lines [][]string, column, needed int) bool {
	const fewestIDs, mostLinesPerID = 10, 20
	ids, count := map[string]bool{}, 0
	for _, names := range lines {
		if len(names) > 1 && strings.ContainsFunc(names[column], unicode.IsDigit) {
			ids[names[column]] = true
			count++
		}
	}
	for _, names := range lines {
		for place, name := range names {
			if place != column && ids[name] {
				return false
			}
		}
	}
	return count >= needed && len(ids) >= max(fewestIDs, count/mostLinesPerID)
}
