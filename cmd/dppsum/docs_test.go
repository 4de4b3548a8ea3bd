package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocExamples runs each sh block of the manual, and checks the output that
// each console block shows. Lines that build or test the project are left to CI.
func TestDocExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	block, building := regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```"), regexp.MustCompile(`(?m)^(make|CGO_ENABLED=0 go install) .*$`)
	_, noJQ := exec.LookPath("jq")
	folders := map[string]string{
		"README.md": "", "docs/guide.md": "", "docs/training.md": "", "docs/surveys.md": "", "docs/topics.md": "", "docs/questions.md": "corpora/examples",
	}
	for page, folder := range folders {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join(repo, page))
			dir := t.TempDir()
			if err != nil || os.CopyFS(filepath.Join(dir, "corpora"), os.DirFS(filepath.Join(repo, "corpora"))) != nil {
				t.Fatalf("cannot read %s or copy the corpora: %v", page, err)
			}
			examples := block.FindAllStringSubmatch(string(text), -1)
			if len(examples) == 0 {
				t.Fatal("the page has no examples")
			}
			for _, example := range examples {
				script, want := example[2], ""
				if example[1] == "console" {
					script, want, _ = strings.Cut(strings.TrimPrefix(script, "$ "), "\n")
				}
				if noJQ != nil && strings.Contains(script, "| jq") {
					continue
				}
				var stderr strings.Builder
				shell := exec.Command("sh", "-ec", building.ReplaceAllString(script, ""))
				shell.Dir, shell.Stderr = filepath.Join(dir, folder), &stderr
				if got, err := shell.Output(); err != nil || example[1] == "console" && string(got) != want {
					t.Errorf("%s\ngives %v\n%s%s", script, err, &stderr, got)
				}
			}
		})
	}
}
