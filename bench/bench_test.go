package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dppsum/internal/document"
)

const sample = "The river rose in the night. Crews shut the old road at dawn. Nobody was hurt & no homes flooded.\n\n"

func TestEveryFormatHoldsItsText(t *testing.T) {
	b := &bench{work: t.TempDir(), news: []string{sample}}
	for _, f := range formats {
		path, options := b.formatted(f, 2*kb), document.Options{}
		if f.records {
			options.Field = "text"
		}
		d, err := document.Read(context.Background(), path, []byte(read(path)), options)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(strings.Join(strings.Fields(d.Text), " "), strings.TrimSpace(sample)) {
			t.Errorf("%s gives %.200q", f.name, d.Text)
		}
	}
}

func TestFolderHoldsTheWholeText(t *testing.T) {
	b := &bench{work: t.TempDir(), news: []string{sample}}
	folder := b.folder(10*kb, 40)
	entries := must(os.ReadDir(folder))
	var joined strings.Builder
	for _, entry := range entries {
		joined.WriteString(read(filepath.Join(folder, entry.Name())))
	}
	if len(entries) != 40 || joined.Len() != 10*kb || joined.String() != read(b.text(10*kb)) {
		t.Errorf("%d files hold %d bytes", len(entries), joined.Len())
	}
}

func TestSpliceMakesNewSentences(t *testing.T) {
	if got, want := splice("Aa bb cc dd. Ee ff gg hh. Rest", 1), "Aa bb ff gg hh. Ee cc dd. Rest"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMissingPeerIsNoFailure(t *testing.T) {
	b := &bench{work: t.TempDir(), program: "no-such-program", measured: map[string]result{}}
	if r := b.measure(tool("peer", "no-such-peer")); r.fault == "" || b.failed {
		t.Errorf("a missing peer gives %+v, and failed is %v", r, b.failed)
	}
	if b.measure(b.dppsum()); !b.failed {
		t.Error("a missing dppsum is no failure")
	}
}
