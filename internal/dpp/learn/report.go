package learn

import (
	"fmt"
	"io"
	"strings"
)

// WriteReport says what was learned and how well it predicts.
func (r *Result) WriteReport(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %d items, %d subsets (%d empty)\n", r.Method, r.Kernel.Rows, r.Subsets, r.Empty)
	if r.Degree > 0 {
		fmt.Fprintf(&b, "  %-10s %d\n", "degree", r.Degree)
	}
	for _, p := range r.Parameters {
		if r.Draws > 0 {
			fmt.Fprintf(&b, "  %-10s %-10.4g 95%% interval %.4g to %.4g\n", p.Name, p.Value, p.Low, p.High)
		} else {
			fmt.Fprintf(&b, "  %-10s %.4g\n", p.Name, p.Value)
		}
	}
	if r.Draws > 0 {
		fmt.Fprintf(&b, "  intervals from %d Metropolis draws, %.0f%% accepted\n", r.Draws, 100*r.AcceptanceShare)
	}
	if r.Unfinished {
		fmt.Fprintf(&b, "  stopped at the limit of %d steps, still climbing\n", r.Steps)
	} else if !r.Method.NeedsPoints() {
		fmt.Fprintf(&b, "  converged in at most %d steps\n", r.Steps)
	}
	if r.Keep < 1 {
		fmt.Fprintf(&b, "  K shrunk by a factor of %g off its diagonal, against overfitting\n", r.Keep)
	}
	const row = "%-24s %12.4f %12.4f\n"
	fmt.Fprintf(&b, "%-24s %12s %12s\n", "mean log-likelihood", "kernel", "independent")
	fmt.Fprintf(&b, row, "  all subsets", r.All.Kernel, r.All.Independent)
	if r.HeldOutSubsets > 0 {
		fmt.Fprintf(&b, row, fmt.Sprintf("  held-out %d", r.HeldOutSubsets), r.HeldOut.Kernel, r.HeldOut.Independent)
	} else {
		b.WriteString("  none held out: that needs at least 10 subsets\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}
