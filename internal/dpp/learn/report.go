package learn

import (
	"fmt"
	"io"
	"strings"

	"dppsum/internal/dpp"
)

// WriteReport says what was learned and how well it predicts.
func (r *Result) WriteReport(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %d items, %d subsets (%d empty)\n", r.Method, r.Kernel.Rows, r.Subsets, r.Empty)
	if r.NonEmpty {
		b.WriteString("  both models are fitted and scored given that a subset is not empty\n")
	}
	if r.OnlySize > 1 {
		fmt.Fprintf(&b, "  every subset has %d items, and a fixed size alone looks like repulsion\n", r.OnlySize)
	}
	r.writeParameters(&b)
	if r.Unfinished {
		fmt.Fprintf(&b, "  stopped at the limit of %d steps, still climbing\n", r.Steps)
	} else if !r.Method.NeedsPoints() {
		fmt.Fprintf(&b, "  settled in at most %d steps\n", r.Steps)
	}
	if r.Keep == 0 {
		b.WriteString("  repulsion did not help on subsets set aside, so the kernel is that of independent items\n")
	} else if r.Keep < 1 {
		fmt.Fprintf(&b, "  K shrunk by a factor of %g off its diagonal, against overfitting\n", r.Keep)
	}
	r.writeScores(&b)
	_, err := io.WriteString(w, b.String())
	return err
}

func (r *Result) writeParameters(b *strings.Builder) {
	if r.Form == dpp.LowRank {
		fmt.Fprintf(b, "  a diagonal plus rank %d\n", r.Kernel.Cols-1)
	}
	if r.Degree > 0 {
		fmt.Fprintf(b, "  %-10s %d\n", "degree", r.Degree)
	}
	for _, p := range r.Parameters {
		switch {
		case p.Undetermined:
			fmt.Fprintf(b, "  %-10s not determined by the data (the kernel uses %.4g)\n", p.Name, p.Value)
		case r.Draws > 0:
			fmt.Fprintf(b, "  %-10s %-10.4g 95%% interval %.4g to %.4g\n", p.Name, p.Value, p.Low, p.High)
		default:
			fmt.Fprintf(b, "  %-10s %.4g\n", p.Name, p.Value)
		}
	}
	if r.Draws > 0 {
		fmt.Fprintf(b, "  intervals from %d Metropolis draws, %.0f%% accepted\n", r.Draws, 100*r.AcceptanceShare)
	}
}

func (r *Result) writeScores(b *strings.Builder) {
	const row = "%-24s %12.4f %12.4f\n"
	fmt.Fprintf(b, "%-24s %12s %12s\n", "mean log-likelihood", "kernel", "independent")
	if r.Keep > 0 && r.Keep < 1 {
		fmt.Fprintf(b, row, "  before shrinking", r.Unshrunk, r.All.Independent)
	}
	fmt.Fprintf(b, row, "  all subsets", r.All.Kernel, r.All.Independent)
	if r.HeldOutSubsets == 0 {
		fmt.Fprintf(b, "  none held out: that needs at least %d subsets\n", 2*heldOutEvery)
		return
	}
	fmt.Fprintf(b, row, fmt.Sprintf("  held-out %d", r.HeldOutSubsets), r.HeldOut.Kernel, r.HeldOut.Independent)
	gain, verdict := r.HeldOut.Kernel-r.HeldOut.Independent, "no sign of repulsion"
	// The pseudo-observation may cost one model about this much more than the other.
	smoothing := 2 / float64(r.Subsets)
	if gain > r.HeldOut.Margin+smoothing {
		verdict = "the kernel predicts better than independent items"
	}
	fmt.Fprintf(b, "gain on held-out subsets %+.4f ± %.4f (95%%): %s\n", gain, r.HeldOut.Margin, verdict)
}
