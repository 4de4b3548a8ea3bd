package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// writeLabelled writes manuals in which only a word tells the best sentence, and another the junk.
func writeLabelled(t *testing.T) (labels, folder string) {
	t.Helper()
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	nouns := strings.Fields("anchor buoy cable deck engine flag galley hull jetty keel ladder mast oar pump quay rope sail tiller valve winch")
	noun := func() string { return nouns[random.IntN(len(nouns))] }
	table := "document\tsource\tbest\tgood\tdetail\tjunk\tleans\n"
	for k := range 48 {
		manual := "```\nmake stores\n```\n\n"
		keys := map[string]string{}
		for _, n := range random.Perm(24) {
			colour := []string{"purple", "yellow", "green", "blue", "red", "grey"}[n%6]
			sentence := fmt.Sprintf("A %s %s is kept beside the %s and the %s on every %s.", colour, noun(), noun(), noun(), noun())
			manual += "## Stores\n\n" + sentence + "\n\n"
			keys[colour] += " " + keyOf(sentence)
		}
		name := fmt.Sprint(k, ".md")
		table += strings.Join([]string{name, "", keys["purple"], "", keys["green"] + keys["blue"] + keys["red"] + keys["grey"], keys["yellow"], ""}, "\t") + "\n"
		write(t, filepath.Join(folder, name), manual)
	}
	labels = filepath.Join(t.TempDir(), "labels.tsv")
	write(t, labels, table)
	return labels, folder
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestHeldOutSummariesFollowTheLabels(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains four times")
	}
	labels, folder := writeLabelled(t)
	var out strings.Builder
	if err := run([]string{labels, folder}, &out); err != nil {
		t.Fatal(err)
	}
	var without, with tally
	const line = " ratings: %f best, %f junk and %f dangling lines in a summary\n"
	_, err := fmt.Sscanf(out.String(), "without"+line+"with"+line, &without.best, &without.junk, &without.dangling, &with.best, &with.junk, &with.dangling)
	if err != nil {
		t.Fatal(err)
	}
	// A manual has four of the best.
	if with.best < 3 || without.best > 2.5 || with.junk > without.junk/4 {
		t.Errorf("got:\n%s", out.String())
	}
}

func TestShortRowIsNamed(t *testing.T) {
	labels := filepath.Join(t.TempDir(), "labels.tsv")
	write(t, labels, "document\nguide.md\tsomewhere\n")
	err := run([]string{labels, t.TempDir()}, nil)
	if err == nil || !strings.Contains(err.Error(), "guide.md") {
		t.Errorf("got %v", err)
	}
}
