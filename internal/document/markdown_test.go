package document

import (
	"fmt"
	"strings"
	"testing"
)

const sampleDialects = "(label)=\n# Ferry {#top}\n\n" + `It sails ~~on Monday at
noon~~ on Friday.[^1] See [[Plan|the plan]], $a_i * b_i * c$ and {ref}` + "`the\nguide <g>`" + `. %%Not this.%% It costs $5 or $9. {{< figure src="a.png" >}}

[^1]: First.

    Second.

!!! warning "Ice"
    It may be late.

:::tip
Book early.
:::

<div hidden>

No.

<div>No.</div>

` + "```\nno()\n```" + `

</div>

FERRY_HOME
: Its port.

1. Deck:
   - Two hands.

Flag | Use
--- | ---
` + "`a\\|b` | **Both**\n-q |\n" + "\n```{note}\n:class: wide\nMind the *gap*.\n```\n\n```{versionadded} 2.1\n```\n\n```{toctree}\nindex\n```\n\n" +
	"```{eval-rst}\n.. envvar:: TIDE\n\n   The tide.\n```\n\n```{r, echo=FALSE}\nno()\n```\n\n~~~py\nif a:\n    sail()\n~~~\n"

func TestMarkdownDialects(t *testing.T) {
	d := mustRead(t, "a.md", sampleDialects, Options{})
	wantOutline(t, d, "H1 Ferry", "P It sails on Friday. See the plan, $a_i * b_i * c$ and the guide. It costs $5 or $9.", "N First.", "N Second.",
		"P It may be late.", "P Book early.", "H7 FERRY_HOME", "I1 Its port.", "I1 Deck:", "I2 Two hands.", "T1 Flag | Use", "T2 a|b | Both", "T2 -q",
		"P Mind the gap.", "P Added in version 2.1.", "H7 TIDE", "I1 The tide.", "X if a:\n    sail()")
	for _, words := range []string{"Second.", "Both", "Mind the", "The tide.", "if a:"} {
		want := 1 + strings.Count(sampleDialects[:strings.Index(sampleDialects, words)], "\n")
		if line := locate(d, words).Line; line != want {
			t.Errorf("%q is on line %d, want %d", words, line, want)
		}
	}
}

const sampleMDX = `import Tabs from '@theme/Tabs';
export const meta = {
  draft: true,
}

It sailed. {/* not this */} It was <Badge tone={a > b}>full</Badge>.

<div style={{margin: 0, display: 'none'}}>

Nor this.

</div>

{/* nor

this */}

<Tabs
  values={[{label: 'A'}]}>
  <TabItem value="a">
    Use **oars**.

    <Note>
        Both of them.
    </Note>
  </TabItem>
</Tabs>
`

func TestMDX(t *testing.T) {
	for _, name := range []string{"a.mdx", "a.md"} {
		wantBlocks(t, mustRead(t, name, sampleMDX, Options{}), "P It sailed. It was full.", "P Use oars.", "P Both of them.")
	}
	wantBlocks(t, mustRead(t, "a.md", "{/* open\n\nIt sailed.", Options{}), "P {/* open", "P It sailed.")
	wantBlocks(t, mustRead(t, "a.md", "import duties rose, and the <s> token is 100%% fine.", Options{}), "P import duties rose, and the token is 100%% fine.")
}

func TestLongParagraphStaysWhole(t *testing.T) {
	var lines, shown, definitions []string
	for i := range 3 * longestPart {
		lines = append(lines, fmt.Sprintf("see [this][%d]", i))
		shown = append(shown, "see this")
		definitions = append(definitions, fmt.Sprintf("[%d]: http://x", i))
	}
	wantBlocks(t, mustRead(t, "a.md", strings.Join(lines, "\n")+"\n\n"+strings.Join(definitions, "\n"), Options{}), "P "+strings.Join(shown, " "))
}

func TestTagsOfMDXWithCodeOrLineBreaks(t *testing.T) {
	const source = "Press <u onClick={() => alert(\"a\")} {...rest}>this</u> or `<b x={1}>`.\n\n<a\n  href=\"/x\"\n>Join us</a> today.\n\n" +
		"It is <span id={a} style={{display: 'none'}}>not </span>safe.\n\n```\n<b x={1}>\n```\n"
	d := mustRead(t, "a.mdx", source, Options{})
	wantBlocks(t, d, "P Press this or <b x={1}>.", "P Join us today.", "P It is safe.", "X <b x={1}>")
	if line := locate(d, "It is").Line; line != 7 {
		t.Errorf("line %d, want 7", line)
	}
}
