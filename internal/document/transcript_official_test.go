package document

import (
	"slices"
	"testing"
)

func TestCallersWithTheirFirms(t *testing.T) {
	const call = `Ana Berg - Aby Ferries, Inc.
Bo Lund - Norrey Bank
Operator
Welcome, and thank you for waiting.
Ana Berg - Aby Ferries, Inc.
We carried a tenth more cars this year.
Questions and Answers
Operator
Our first question comes from Bo Lund.
Bo Lund -- Norrey Bank -- Analyst
Will you raise the fares?
Ana Berg - Aby Ferries, Inc.
No, we will not.
`
	d := mustRead(t, "call.txt", call, Options{})
	for words, want := range map[string]string{
		"Welcome, and thank you for waiting.":    "Operator",
		"Our first question comes from Bo Lund.": "Operator",
		"Will you raise the fares?":              "Bo Lund",
		"No, we will not.":                       "Ana Berg",
	} {
		at := slices.IndexFunc(d.Blocks, func(b Block) bool { return d.Text[b.Start:b.End] == words })
		if at < 0 || d.Blocks[at].Speaker == 0 || d.Speakers[d.Blocks[at].Speaker-1] != want {
			t.Errorf("%s does not say %q in %q, with the speakers %q", want, words, outline(d), d.Speakers)
		}
	}
}
