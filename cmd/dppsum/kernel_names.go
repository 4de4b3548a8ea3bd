package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"dppsum/internal/itemset"
	"dppsum/internal/matrixfile"
	"dppsum/internal/report"
	"dppsum/internal/source"
)

// itemNames reads and prints items: by name with --names, and otherwise by number.
type itemNames struct {
	wanted bool
	count  int
	labels []string // of the matrix's rows, wanted or not
	names  *itemset.Names
}

// namesPath is the file that holds the names for a .npy file, which has no room for them.
func namesPath(matrixPath string) string {
	return strings.TrimSuffix(matrixPath, filepath.Ext(matrixPath)) + ".names.txt"
}

func (n *itemNames) load(path, encoding string, m matrixfile.Dense) (err error) {
	n.count, n.labels = m.Rows, m.Labels
	if !n.wanted {
		return nil
	}
	name, list := source.Entry{Path: path}.Name(), m.Labels
	if list == nil {
		list, err = source.Parse(namesPath(path), encoding, func(text string) (lines []string, _ error) {
			for line := range itemset.Lines(strings.TrimSpace(text)) {
				lines = append(lines, strings.TrimSpace(line))
			}
			return lines, nil
		})
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: --names needs a first column of labels, or a name a line in %s", name, namesPath(path))
	case err != nil:
		return err
	case len(list) != m.Rows:
		return fmt.Errorf("%s: %d names for the %d items of %s", namesPath(path), len(list), m.Rows, name)
	}
	n.names, err = itemset.NewNames(list)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// list returns every item's name, or nil.
func (n *itemNames) list() []string {
	if n.names == nil {
		return nil
	}
	return n.names.List
}

// of returns the names of some items, or nil.
func (n *itemNames) of(items []int) (names []string) {
	for k := 0; n.names != nil && k < len(items); k++ {
		names = append(names, n.names.List[items[k]])
	}
	return names
}

func (n *itemNames) parseSet(text string) ([]int, error) {
	if n.names != nil {
		return n.names.ParseSet(text)
	}
	set, err := itemset.ParseSet(text, n.count)
	if err != nil && n.labels != nil && strings.ContainsFunc(text, unicode.IsLetter) {
		return nil, fmt.Errorf("%w; to give items by name, use --names", err)
	}
	return set, err
}

// inItemOrder returns a column of values with one for each item. Where the values
// and the items have the same labels, those decide the order. With --names they must.
func (n *itemNames) inItemOrder(column matrixfile.Dense) ([]float64, error) {
	names := n.names
	if names == nil {
		names, _ = itemset.NewNames(n.labels) // nil if they repeat
	}
	if names == nil || len(column.Labels) != n.count || len(column.Data) != n.count {
		return column.Data, nil
	}
	values := make([]float64, n.count)
	for row, label := range column.Labels {
		item, err := names.Number(label)
		if err != nil && n.wanted {
			return nil, err
		}
		if err != nil {
			return column.Data, nil
		}
		values[item] = column.Data[row]
	}
	return values, nil
}

// parseUnion adds up the lists of a flag that was given several times.
func (n *itemNames) parseUnion(lists []string) (union []int, _ error) {
	earlier := map[int]bool{}
	for _, list := range lists {
		set, err := n.parseSet(list)
		if err != nil {
			return nil, err
		}
		for _, item := range set {
			if !earlier[item] {
				union = append(union, item)
			}
		}
		for _, item := range set {
			earlier[item] = true
		}
	}
	return union, nil
}

// line returns a set as it is printed.
func (n *itemNames) line(set []int) []byte {
	if n.names == nil {
		return itemset.AppendSet(nil, set)
	}
	return []byte(report.Printable(n.names.FormatSet(set)) + "\n")
}
