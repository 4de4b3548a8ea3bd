// Command rate learns the built-in rater from labelled sentences.
//
//	rate LABELS FOLDER OUTPUT    writes the rater
//	rate LABELS FOLDER           prints how good its summaries are, held out in four folds
//
// FOLDER holds the documents that LABELS names. See corpora/README.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
	"dppsum/internal/train"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(args []string, out io.Writer) error {
	if len(args) < 2 {
		return errors.New("usage: rate LABELS FOLDER [OUTPUT]")
	}
	labelled, err := readLabelled(args[0], args[1])
	if err != nil {
		return err
	}
	if len(args) == 2 {
		return crossValidate(labelled, out)
	}
	rater, err := train.Rater(labelled)
	if err != nil {
		return err
	}
	data, err := json.Marshal(rater, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return os.WriteFile(args[2], append(data, '\n'), 0o666)
}

// tally counts the lines of summaries by their labels.
type tally struct{ best, junk, dangling float64 }

func crossValidate(labelled []train.Labelled, out io.Writer) error {
	const folds = 4
	builtin, err := model.Builtin()
	if err != nil {
		return err
	}
	unrated := *builtin
	unrated.Search.Ratings = 0
	var tallies [2]tally
	for fold := range folds {
		var learned []train.Labelled
		for i, l := range labelled {
			if i%folds != fold {
				learned = append(learned, l)
			}
		}
		rater, err := train.Rater(learned)
		if err != nil {
			return err
		}
		for i := fold; i < len(labelled); i += folds {
			err := errors.Join(tallies[0].add(labelled[i], &unrated), tallies[1].add(labelled[i], builtin.WithRater(rater)))
			if err != nil {
				return err
			}
		}
	}
	n := float64(len(labelled))
	for k, name := range []string{"without ratings", "with ratings"} {
		t := tallies[k]
		fmt.Fprintf(out, "%s: %.2f best, %.2f junk and %.2f dangling lines in a summary\n", name, t.best/n, t.junk/n, t.dangling/n)
	}
	return nil
}

func (t *tally) add(l train.Labelled, m *model.Model) error {
	index, err := infer.NewIndex(textproc.Analyze(l.Documents, textproc.Options{}), m)
	if err != nil {
		return err
	}
	summary, err := index.Summarize(context.Background(), infer.Request{Order: infer.Source})
	if err != nil {
		return err
	}
	for k, pick := range summary.Picks {
		rating, found := l.RatingOf(index.Text.String(int(pick.Sentence)))
		if !found {
			continue
		}
		switch rating.Worth {
		case 1:
			t.best++
		case 0:
			t.junk++
		}
		if k == 0 || summary.Picks[k-1].Sentence != pick.Sentence-1 {
			t.dangling += rating.Reliance
		}
	}
	return nil
}
