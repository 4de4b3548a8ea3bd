package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/features"
	"dppsum/internal/parallel"
	"dppsum/internal/source"
	"dppsum/internal/train"
)

// The columns of a row of labels. Each from best on lists the keys of sentences.
const (
	nameColumn, bestColumn, leansColumn = 0, 2, 6
	goodWorth                           = 0.65
)

// keyOf hashes a sentence's first letters, so a label outlives a change in how its spaces or its end are read.
func keyOf(sentence string) string {
	const mostLetters, keys = 100, 36 * 36 * 36 * 36
	var letters []byte
	for _, c := range []byte(strings.ToLower(sentence)) {
		if 'a' <= c && c <= 'z' && len(letters) < mostLetters {
			letters = append(letters, c)
		}
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE(letters)%keys), 36)
}

func readLabelled(labels, folder string) ([]train.Labelled, error) {
	table, err := os.ReadFile(labels)
	if err != nil {
		return nil, err
	}
	rows := strings.Split(strings.TrimRight(string(table), "\n"), "\n")[1:]
	return parallel.Map(rows, func(row string) (l train.Labelled, err error) {
		cells := strings.Split(row, "\t")
		if len(cells) != leansColumn+1 {
			return l, fmt.Errorf("%s: the row of %s does not have %d columns", labels, cells[nameColumn], leansColumn+1)
		}
		ratings := map[string]features.Rating{}
		for column, worth := range []float64{1, goodWorth, features.DetailWorth, 0} {
			for key := range strings.FieldsSeq(cells[bestColumn+column]) {
				ratings[key] = features.Rating{Worth: worth}
			}
		}
		for key := range strings.FieldsSeq(cells[leansColumn]) {
			ratings[key] = features.Rating{Worth: ratings[key].Worth, Reliance: 1}
		}
		l.RatingOf = func(sentence string) (features.Rating, bool) {
			rating, found := ratings[keyOf(sentence)]
			return rating, found
		}
		l.Documents, _, err = source.ReadAll(context.Background(), []string{filepath.Join(folder, cells[nameColumn])}, document.Options{})
		return l, err
	})
}
