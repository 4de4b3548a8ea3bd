//go:build unix

package source

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"dppsum/internal/document"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func write(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
}

func TestFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"b.txt", "a/z", ".git/x", "a/.hidden", "~$lock.docx", "page.html", "page_files/frame.html", "app.js", "-"} {
		must(t, write(path, "Words."))
	}
	must(t, write("photo.raw", "\x00\x00\x01"), write("wrong.txt", "\x00\x00\x01"), syscall.Mkfifo("pipe", 0o644),
		os.Symlink("..", "a/up"), os.Symlink("b.txt", "link"), os.Symlink("loop", "loop"), os.Symlink("nowhere", "broken"))
	var got []string
	for _, entry := range List([]string{"."}) {
		switch _, err := entry.Read(t.Context(), document.Options{}); {
		case err == nil:
			got = append(got, entry.Name())
		case entry.PassedOver(err):
			got = append(got, "("+entry.Name()+")")
		default:
			got = append(got, err.Error())
		}
	}
	want := []string{"-", "(a/up)", "a/z", "(app.js)", "b.txt", "broken: no such file or directory", "link", "loop: too many levels of symbolic links",
		"page.html", "(page_files)", "(photo.raw)", "(pipe)", "wrong.txt: binary file, not text"}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%q, want\n%q", got, want)
	}
}

func TestNamedPipe(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "63"), strings.Repeat("Some words. ", 50000)
	must(t, syscall.Mkfifo(path, 0o644))
	go func() { _ = write(path, text) }()
	d, err := List([]string{path})[0].Read(t.Context(), document.Options{})
	if must(t, err); d.Text != text {
		t.Errorf("read %d bytes of %d", len(d.Text), len(text))
	}
}

func TestFileOverTheLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.txt")
	must(t, write(path, ""), os.Truncate(path, document.MaxBytes+1))
	if _, err := (Entry{Path: path}).Read(t.Context(), document.Options{}); !errors.Is(err, document.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestUnreadable(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root reads everything")
	}
	folder := t.TempDir()
	must(t, os.WriteFile(folder+"/file", nil, 0), os.Mkdir(folder+"/folder", 0))
	entries := List([]string{folder})
	for _, entry := range entries {
		if _, err := entry.Read(t.Context(), document.Options{}); !errors.Is(err, os.ErrPermission) || entry.PassedOver(err) || len(entries) != 2 {
			t.Errorf("%s gave %v", entry.Name(), err)
		}
	}
}

func BenchmarkSmallFiles(b *testing.B) {
	folder, text := b.TempDir(), strings.Repeat("The ferry sailed at noon. ", 10)
	for i := range 10000 {
		must(b, write(fmt.Sprintf("%s/%d.txt", folder, i), text))
	}
	for b.Loop() {
		for _, entry := range List([]string{folder}) {
			if _, err := entry.Read(b.Context(), document.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	}
}
