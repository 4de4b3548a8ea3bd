package infer

import (
	"slices"
	"strings"
	"testing"
)

const structured = `Reservoir Repairs

By Ana Torres

1. Background

The town reservoir lost a third of its water through a leak in the north wall last spring. Why? Engineers blame tree roots that grew into the north wall of the reservoir.

But the reservoir leak and the reservoir repairs were worse than the town engineers feared. They drained the town reservoir in June for repairs to the leak.

"The reservoir leak was the worst in the town. The reservoir wall needs repairs," the mayor said.

2. Costs

The council will pay for a new liner with a loan from the county.

Water bills are expected to rise by four percent for ten years.`

func TestSummariesAreFitToRead(t *testing.T) {
	needs := map[string]string{"But the": "Engineers blame", "They drained": "But the", `"The reservoir leak`: "The reservoir wall needs", "The reservoir wall needs": `"The reservoir leak`}
	for size := 12.0; size < 95; size += 3 {
		for _, decoder := range decoders {
			lines := summarize(t, texts(structured), Request{Budget: words(size), Decoder: decoder}).Lines()
			has := func(start string) bool {
				return slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, start) })
			}
			for _, apparatus := range []string{"Reservoir Repairs", "By Ana", "1.", "2.", "Background", "Costs", "Why?"} {
				if has(apparatus) {
					t.Errorf("%s at %v words chose %q", decoder, size, apparatus)
				}
			}
			for dependent, needed := range needs {
				if has(dependent) && !has(needed) {
					t.Errorf("%s at %v words has %q without %q", decoder, size, dependent, needed)
				}
			}
		}
	}
}

func TestLeaningSentencesServeWhenThereIsNothingElse(t *testing.T) {
	docs := texts("But the soup came cold and late to our table.", "However, the waiter was kind to the children all evening.", "And the bill was wrong again.")
	if summary := summarize(t, docs, Request{Budget: words(12)}); len(summary.Picks) == 0 || summary.Picks[0].Cut {
		t.Errorf("got %q", summary)
	}
}
