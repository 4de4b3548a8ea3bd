package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// table prints each row as soon as it is measured, and its faults at the end.
type table struct {
	*bench
	notes []string
	// plain, if set, is the text that large inputs hold, by which grow rates them.
	plain string
}

func (b *bench) newTable(title string, columns ...string) *table {
	fmt.Printf("### %s\n\n", title)
	printRow(columns...)
	fmt.Println("|" + strings.Repeat("---|", len(columns)))
	return &table{bench: b}
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func (t *table) end() {
	fmt.Println()
	for _, note := range t.notes {
		fmt.Printf("%s\n\n", note)
	}
}

func (t *table) time(job string, c command) result {
	r := t.measure(c)
	note := fmt.Sprintf("Skipped %s: %s", c.name, r.fault)
	if c.name == "" {
		note = fmt.Sprintf("**Failed**, %s: %s", job, r.fault)
	}
	if r.fault != "" && !slices.Contains(t.notes, note) {
		t.notes = append(t.notes, note)
	}
	return r
}

// versus starts a table for compare.
func (b *bench) versus(title string) *table {
	return b.newTable(title, "Job", "Time", "Peak", "Peer", "Its time", "Its peak", "Times faster")
}

// compare prints a row for each peer that runs, or one without a peer.
func (t *table) compare(job string, ours command, peers ...command) {
	r := t.time(job, ours)
	cells, printed := []string{job, duration(r.seconds), size(r.peak)}, false
	for _, peer := range peers {
		p := t.time(job, peer)
		if p.fault == "" {
			printRow(append(cells, peer.name, duration(p.seconds), size(p.peak), ratio(p.seconds, r.seconds))...)
			cells, printed = []string{"", "", ""}, true
		}
	}
	if !printed {
		printRow(append(cells, "", "", "", "")...)
	}
}

// scaling starts a table for grow.
func (b *bench) scaling(title string) *table {
	return b.newTable(title, "Job", "Small input", "Time", "Large input", "Time", "Growth", "MB/s", "Peak", "Times faster than gzip")
}

// grow times a job on a small and a large input. The last columns are of the large one.
func (t *table) grow(job, small, large string, on func(path string) command) {
	s, l, text := t.time(job, on(small)), t.time(job, on(large)), cmp.Or(t.plain, large)
	printRow(job, size(sizeOf(small)), duration(s.seconds), size(sizeOf(large)), duration(l.seconds), ratio(l.seconds, s.seconds),
		ratio(sizeOf(text)/1e6, l.seconds), size(l.peak), ratio(t.time(job, gzip6(text)).seconds, l.seconds))
}

func gzip6(path string) command { return tool("gzip -6", "gzip", "-6", "-c", "-r", path) }

// sizeOf returns the bytes in a file or folder.
func sizeOf(path string) (bytes float64) {
	check(filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			bytes += float64(must(entry.Info()).Size())
		}
		return err
	}))
	return bytes
}

// figure keeps two significant digits, or all before the point.
func figure(x float64) string {
	decimals := 0
	for limit := 9.95; x < limit && decimals < 4; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

const missing = "–"

func duration(seconds float64) string {
	switch {
	case seconds == 0:
		return missing
	case seconds < 1:
		return figure(1000*seconds) + " ms"
	}
	return figure(seconds) + " s"
}

func size(bytes float64) string {
	switch {
	case bytes == 0:
		return missing
	case bytes < 1e6:
		return figure(bytes/1e3) + " KB"
	}
	return figure(bytes/1e6) + " MB"
}

func ratio(a, b float64) string {
	if a == 0 || b == 0 {
		return missing
	}
	return figure(a / b)
}
