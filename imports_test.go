package dppsum_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The order of the packages is read from the manual, so the two cannot drift apart.
func TestImportsRunOneWay(t *testing.T) {
	page := string(must(os.ReadFile("docs/architecture.md")))
	var order []string
	for _, row := range regexp.MustCompile("(?m)^\\| (`[^|]*) \\|").FindAllStringSubmatch(page, -1) {
		order = append(order, strings.Split(strings.ReplaceAll(row[1], "`", ""), ", ")...)
	}
	place := func(path string) int {
		return slices.Index(order, strings.TrimPrefix(strings.TrimPrefix(path, "dppsum/"), "internal/"))
	}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"testdata", "generate", "bench", ".git"}, entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		own := strings.TrimSuffix("dppsum/"+filepath.ToSlash(filepath.Dir(path)), "/.")
		if place(own) < 0 {
			t.Errorf("the architecture page does not list %s", own)
		}
		for _, spec := range must(parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)).Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if imported == "encoding/json" || imported == "net/http" || strings.HasPrefix(imported, "dppsum") && place(imported) >= place(own) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
