package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"dppsum/internal/eval"
	"dppsum/internal/rouge"
)

// Folds writes a row for each corpus of a cross-validation. Each result has two
// systems: the held-out models, and a rival.
func Folds(w io.Writer, folds int, corpora []*eval.Results) error {
	out := bufio.NewWriter(w)
	t := evalTables{columns: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	t.row(fmt.Sprintf("ROUGE-1 / ROUGE-2 in percent over %d folds, with the p of a paired test", folds))
	t.row("corpus", "clusters", "measure", corpora[0].Systems[0].Name, corpora[0].Systems[1].Name, "gain", "p", "redundancy")
	for _, results := range corpora {
		trained, rival, gain := results.Systems[0], results.Systems[1], results.Comparisons[0]
		row := func(measure string, trained, rival, gain []eval.Estimate, redundancy string) {
			percent := func(e eval.Estimate) float64 { return 100 * e.Mean }
			t.row(results.Settings.Corpora[0], fmt.Sprint(results.Settings.Clusters), measure,
				slashed("%5.2f", trained, percent), slashed("%5.2f", rival, percent), slashed("%+.2f", gain, percent),
				slashed("%.3f", gain, func(e eval.Estimate) float64 { return e.P }), redundancy)
		}
		recall := func(table eval.Table) []eval.Estimate {
			return []eval.Estimate{table[rouge.R1.String()].Recall, table[rouge.R2.String()].Recall}
		}
		f1 := func(table eval.Table) []eval.Estimate {
			return []eval.Estimate{table[rouge.R1.String()].F, table[rouge.R2.String()].F}
		}
		redundancy := fmt.Sprintf("%.3f", trained.Readability.Redundancy)
		row("recall", recall(trained.Rouge), recall(rival.Rouge), recall(gain.Difference), redundancy)
		row("F1", f1(trained.Rouge), f1(rival.Rouge), f1(gain.Difference), redundancy)
		if trained.Kept.Answers != nil {
			row("answers kept", []eval.Estimate{*trained.Kept.Answers}, []eval.Estimate{*rival.Kept.Answers}, []eval.Estimate{*gain.Kept.Answers}, redundancy)
		}
	}
	t.columns.Flush()
	return out.Flush()
}

func slashed(format string, estimates []eval.Estimate, of func(eval.Estimate) float64) string {
	cells := make([]string, len(estimates))
	for i, estimate := range estimates {
		cells[i] = fmt.Sprintf(format, of(estimate))
	}
	return strings.Join(cells, " / ")
}
