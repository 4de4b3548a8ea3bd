// Command bench times dppsum and its peers as whole processes, and prints
// Markdown tables. Run it from the root of the checkout; see docs/benchmarks.md.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// bench holds the settings of a run, and what it has loaded and measured.
type bench struct {
	program, python, data, nltk, work string
	patience                          time.Duration

	news     []string
	measured map[string]result
	failed   bool
}

type group struct {
	name                 string
	needsData, needsNLTK bool
	run                  func(*bench)
}

var groups = []group{
	{"summarize", true, false, (*bench).summarize},
	{"large", true, false, (*bench).large},
	{"texts", true, true, (*bench).texts},
	{"shapes", true, false, (*bench).shapes},
	{"options", true, false, (*bench).options},
	{"readers", true, false, (*bench).readers},
	{"batch", true, false, (*bench).batch},
	{"questions", true, false, (*bench).questions},
	{"train", true, false, (*bench).train},
	{"topics", true, false, (*bench).topics},
	{"kernel", false, false, (*bench).kernel},
	{"rerank", false, false, (*bench).rerank},
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	b := &bench{measured: map[string]result{}}
	flag.StringVar(&b.program, "dppsum", "bin/dppsum", "the program to time")
	flag.StringVar(&b.python, "python", cmp.Or(os.Getenv("PYTHON"), "python3"), "a Python with numpy, scikit-learn, sumy and nltk ($PYTHON)")
	flag.StringVar(&b.data, "data", os.Getenv("DPPSUM_DATA"), "the data folder ($DPPSUM_DATA)")
	flag.StringVar(&b.work, "work", "bench/work", "where inputs are built and kept")
	flag.DurationVar(&b.patience, "time", 700*time.Millisecond, "how long to repeat each command")
	flag.Parse()
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	for _, name := range flag.Args() {
		if !slices.Contains(names, name) {
			log.Fatalf("no group %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	check(os.MkdirAll(b.work, 0o777))
	found, err := exec.Command(b.python, "-c", "import nltk; print(nltk.data.find('corpora/gutenberg').path + '/..', end='')").Output()
	if err == nil {
		b.nltk = string(found)
	}
	for _, g := range groups {
		switch {
		case flag.NArg() > 0 && !slices.Contains(flag.Args(), g.name):
		case g.needsData && b.data == "":
			fmt.Printf("Skipped `%s`: DPPSUM_DATA is not set.\n\n", g.name)
		case g.needsNLTK && b.nltk == "":
			fmt.Printf("Skipped `%s`: %s finds no nltk_data.\n\n", g.name, b.python)
		default:
			start := time.Now()
			g.run(b)
			log.Printf("%s took %.0f s", g.name, time.Since(start).Seconds())
		}
	}
	if b.failed {
		os.Exit(1)
	}
}

// check ends the run: without its inputs there is nothing to time.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
