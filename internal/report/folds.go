package report

import (
	"bufio"
	"fmt"
	"io"
	"text/tabwriter"

	"dppsum/internal/eval"
	"dppsum/internal/rouge"
)

// Folds writes a row for each corpus of a cross-validation. Each result has two
// systems: the held-out models, and a rival.
func Folds(w io.Writer, folds int, corpora []*eval.Results) error {
	out := bufio.NewWriter(w)
	t := evalTables{columns: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	t.row(fmt.Sprintf("ROUGE-1 / ROUGE-2 recall in percent over %d folds, with the p of a paired test", folds))
	t.row("corpus", "clusters", corpora[0].Systems[0].Name, corpora[0].Systems[1].Name, "gain", "p", "redundancy")
	for _, results := range corpora {
		pair := func(format string, table eval.Table, of func(eval.Estimate) float64) string {
			return fmt.Sprintf(format+" / "+format, of(table[rouge.R1.String()].Recall), of(table[rouge.R2.String()].Recall))
		}
		percent := func(e eval.Estimate) float64 { return 100 * e.Mean }
		gain := results.Comparisons[0].Difference
		t.row(results.Settings.Corpora[0], fmt.Sprint(results.Settings.Clusters),
			pair("%5.2f", results.Systems[0].Rouge, percent), pair("%5.2f", results.Systems[1].Rouge, percent),
			pair("%+.2f", gain, percent), pair("%.3f", gain, func(e eval.Estimate) float64 { return e.P }),
			fmt.Sprintf("%.3f", results.Systems[0].Readability.Redundancy))
	}
	t.columns.Flush()
	return out.Flush()
}
