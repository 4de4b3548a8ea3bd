//go:build unix

package source

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"dppsum/internal/document"
)

func TestMaildir(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"box/cur/1700000002.a.example.sh", "box/new/1700000001.b.host", "box/tmp/1700000003.c.host", "box/dovecot-uidlist", "plans/cur/a.txt", "plans/new/b.txt", "plans/c.txt"} {
		must(t, write(path, "Words."))
	}
	var got []string
	for _, entry := range List([]string{"box", "plans"}) {
		got = append(got, fmt.Sprint(entry.Path, " ", entry.isMail, " ", entry.err == nil))
	}
	want := []string{"box/new/1700000001.b.host true true", "box/cur/1700000002.a.example.sh true true", "box/dovecot-uidlist false false",
		"plans/c.txt false true", "plans/cur/a.txt false true", "plans/new/b.txt false true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestReadAllOfTables(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, write("in/README.md", "# About\n\nOur survey."), write("in/README.txt", "id,text\nare the columns\n"), write("in/LICENSE", "Free, for all."), write("in/bad.csv", "id,text\n1,a,b\n"))
	for i := range 5 {
		must(t, write(fmt.Sprintf("in/%d.csv", i), "id,text\n1,Fine.\n2,\n"))
	}
	docs, report, err := ReadAll(t.Context(), []string{"in"}, document.Options{Field: "text"})
	want := []string{"passed over 1 unsupported file: in/LICENSE", "passed over 2 files that are no tables: in/README.md, in/README.txt",
		`in/0.csv: 1 record has no text in "text"`, `in/1.csv: 1 record has no text in "text"`, `in/2.csv: 1 record has no text in "text"; likewise in 2 more of the files`}
	if err != nil || len(docs) != 5 || len(report.Failed) != 1 || !slices.Equal(report.Messages(), want) {
		t.Errorf("got %d documents, %v, %q, %v", len(docs), report.Failed, report.Messages(), err)
	}
	filter := document.Options{Where: []string{"id=1"}}
	if _, _, err := ReadAll(t.Context(), []string{"in/README.md"}, filter); !errors.Is(err, ErrNoTable) {
		t.Errorf("prose was filtered: %v", err)
	}
	if docs, _, err := ReadAny(t.Context(), []string{"in/README.md"}, filter); err != nil || len(docs) != 1 {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := ReadAll(ctx, []string{"in"}, document.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
