package corpus

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"dppsum/internal/document"
	"dppsum/internal/pylist"
)

// joinParts makes one row of a record whose texts are in a list of objects, as its
// articles or its turns may be. Those come as rows with the same number and summaries.
// A row's fields are its texts, then its summaries, then the optional ones.
func joinParts(rows []document.Row, texts, required int) (joined []document.Row) {
	for _, row := range rows {
		last := len(joined) - 1
		if last < 0 || row.Number != joined[last].Number ||
			!slices.EqualFunc(row.Values[texts:required], joined[last].Values[texts:required], slices.Equal) {
			joined = append(joined, row)
			continue
		}
		whole := joined[last].Values
		for field, values := range row.Values {
			switch {
			case slices.Equal(values, whole[field]): // of the whole record
			case field < texts:
				whole[field] = append(whole[field], values...)
			default:
				whole[field] = nil // such as the id of a part
			}
		}
	}
	return joined
}

// itemsOf returns the texts of a field. One value may itself be a list: as Python
// prints one into a cell, or with Multi-News's separators.
func itemsOf(values []string) (items []string) {
	for _, value := range values {
		list, isList := pylist.Parse(strings.TrimSpace(value))
		if !isList {
			list = strings.Split(strings.ReplaceAll(value, "NEWLINE_CHAR", "\n"), "|||||")
		}
		items = append(items, list...)
	}
	return items
}

// withWords cleans the texts, and keeps those that hold a letter or a digit.
func withWords(items []string) (texts []string) {
	for _, item := range items {
		text := strings.TrimSpace(document.CleanRecord(item))
		if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
			texts = append(texts, text)
		}
	}
	return texts
}

// sentenceMarks turns the marks that data sets and summarizers put between sentences into line ends.
var sentenceMarks = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("<S>", "", "<s>", "", "<t>", "", "</S>", "\n", "</s>", "\n", "</t>", "\n", "<n>", "\n", "<q>", "\n")
})

// joinMarked makes one summary of items that are all marked as sentences, as in "<S> It held . </S>".
func joinMarked(items []string) []string {
	for _, item := range items {
		item = strings.ToLower(strings.TrimSpace(item))
		isMarked := func(name string) bool {
			return strings.HasPrefix(item, "<"+name+">") && strings.HasSuffix(item, "</"+name+">")
		}
		if !isMarked("s") && !isMarked("t") {
			return items
		}
	}
	return []string{sentenceMarks().Replace(strings.Join(items, ""))}
}
