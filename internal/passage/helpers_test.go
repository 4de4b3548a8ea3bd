package passage

import (
	"context"
	"strings"
	"testing"
	"unicode"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// textOf makes a text with one sentence a line. "Ann|Hello." gives a line a speaker.
func textOf(language string, lines ...string) *textproc.Text {
	doc := &document.Document{Name: "input.txt"}
	var all strings.Builder
	for _, line := range lines {
		block := document.Block{Start: int32(all.Len())}
		speaker, said, found := strings.Cut(line, "|")
		if found {
			doc.Speakers = append(doc.Speakers, speaker)
			block.Speaker, line = int32(len(doc.Speakers)), said
		}
		all.WriteString(line)
		block.End = int32(all.Len())
		all.WriteString("\n\n")
		doc.Blocks = append(doc.Blocks, block)
	}
	doc.Text = all.String()
	return textproc.Analyze([]*document.Document{doc}, textproc.Options{Language: language, Splitter: textproc.Lines})
}

// statement analyses a line on its own, so that no two statements share term ids.
func statement(language, line string) Statement { return StatementOf(textOf(language, line), 0) }

// clean makes any string fit to be a document's text.
func clean(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, " "), func(r rune) bool { return unicode.IsControl(r) || unicode.IsSpace(r) }), " ")
}

func read(t *testing.T, name, source string) *document.Document {
	t.Helper()
	doc, err := document.Read(context.Background(), name, []byte(source), document.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}
