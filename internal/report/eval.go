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

// EvalText writes the settings and the tables of an evaluation.
func EvalText(w io.Writer, results *eval.Results) error {
	out := bufio.NewWriter(w)
	t := evalTables{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), results}
	t.settings()
	t.clusters()
	t.means()
	t.comparisons()
	t.kept()
	t.readability()
	t.columns.Flush()
	return out.Flush()
}

type evalTables struct {
	columns *tabwriter.Writer
	*eval.Results
}

func (t evalTables) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = Printable(strings.Join(strings.FieldsFunc(cell, func(r rune) bool { return r == '\t' || r == '\n' }), " "))
	}
	fmt.Fprintln(t.columns, strings.Join(cells, "\t"))
}

func (t evalTables) heading(title string, columns ...string) {
	t.row()
	t.row(title)
	t.row(columns...)
}

func (t evalTables) settings() {
	s := t.Settings
	forms := "none; published figures use WordNet's (--wordnet)"
	if s.IrregularForms > 0 {
		forms = fmt.Sprint(s.IrregularForms, " from WordNet")
	}
	for _, setting := range [][]string{
		{"Corpus", fmt.Sprintf("%s (%s)", strings.Join(s.Corpora, ", "), counted(s.Clusters, "cluster"))},
		{"Budget", s.Budget}, {"Splitter", s.Splitter}, {"Decode", s.Decode},
		{"Scoring cut", s.Cut}, {"Tokens", s.Tokens}, {"Irregular forms", forms}, {"References", s.References},
		{"Subsequences", "ROUGE-L over whole texts; ROUGE-Lsum line by line, which ROUGE-1.5.5 calls ROUGE-L"},
	} {
		if setting[1] != "" {
			t.row(setting...)
		}
	}
}

func (t evalTables) clusters() {
	if t.Systems[0].Clusters == nil {
		return
	}
	t.heading("Each cluster, from 0 to 1", "system", "cluster", "metric", "recall", "precision", "F1")
	for _, system := range t.Systems {
		for _, c := range system.Clusters {
			id := c.ID
			if len(t.Settings.Corpora) > 1 {
				id = c.Corpus + "/" + id
			}
			for metric := range rouge.Metrics {
				s := c.Rouge[metric.String()]
				t.row(system.Name, id, metric.String(), fmt.Sprintf("%.5f", s.Recall), fmt.Sprintf("%.5f", s.Precision), fmt.Sprintf("%.5f", s.F))
			}
		}
	}
}

func (t evalTables) means() {
	t.heading("Means in percent, with 95% bootstrap intervals", "system", "metric", "recall", "precision", "F1")
	for _, system := range t.Systems {
		for metric := range rouge.Metrics {
			e := system.Rouge[metric.String()]
			t.row(system.Name, metric.String(), meanCell(e.Recall), meanCell(e.Precision), meanCell(e.F))
		}
	}
}

func (t evalTables) comparisons() {
	if len(t.Comparisons) == 0 {
		return
	}
	t.heading("Margin of "+t.Systems[0].Name+" in points, with the p of a paired permutation test", "over", "metric", "recall", "p", "F1", "p")
	for _, c := range t.Comparisons {
		for metric := range rouge.Metrics {
			e := c.Difference[metric.String()]
			t.row(c.Second, metric.String(), marginCell(e.Recall), fmt.Sprintf("%.4f", e.Recall.P), marginCell(e.F), fmt.Sprintf("%.4f", e.F.P))
		}
	}
}

func meanCell(e eval.Estimate) string {
	return fmt.Sprintf("%5.2f [%5.2f, %5.2f]", 100*e.Mean, 100*e.Low, 100*e.High)
}

func marginCell(e eval.Estimate) string {
	return fmt.Sprintf("%+6.2f [%+6.2f, %+6.2f]", 100*e.Mean, 100*e.Low, 100*e.High)
}

func (t evalTables) kept() {
	if t.Systems[0].Kept == (eval.Kept{}) {
		return
	}
	columns := []string{"system", "kept", "percent"}
	if len(t.Comparisons) > 0 {
		columns = append(columns, "margin of "+t.Systems[0].Name, "p")
	}
	t.heading("Answers and evidence kept, with 95% bootstrap intervals", columns...)
	for s, system := range t.Systems {
		var margins eval.Kept
		if s > 0 {
			margins = t.Comparisons[s-1].Kept
		}
		t.keptRow(system.Name, "answers", system.Kept.Answers, margins.Answers)
		t.keptRow(system.Name, "evidence", system.Kept.Evidence, margins.Evidence)
	}
}

func (t evalTables) keptRow(system, name string, mean, margin *eval.Estimate) {
	switch {
	case margin != nil:
		t.row(system, name, meanCell(*mean), marginCell(*margin), fmt.Sprintf("%.4f", margin.P))
	case mean != nil && len(t.Comparisons) > 0:
		t.row(system, name, meanCell(*mean), "-", "-")
	case mean != nil:
		t.row(system, name, meanCell(*mean))
	}
}

func (t evalTables) readability() {
	headed := false
	for _, system := range t.Systems {
		r := system.Readability
		if r == nil {
			continue
		}
		if !headed {
			t.heading("Fit to read, in percent of sentences (*) or of summaries",
				"system", "apparatus*", "no antecedent*", "leaning opener", "near duplicate", "open quote", "redundancy", "budget used")
			headed = true
		}
		cells := []string{system.Name}
		for _, rate := range []float64{r.Apparatus, r.Stranded, r.LeaningOpeners, r.NearDuplicates, r.OpenQuotations, r.Redundancy, r.BudgetUsed} {
			cells = append(cells, fmt.Sprintf("%5.1f", 100*rate))
		}
		t.row(cells...)
	}
}
