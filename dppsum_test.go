package dppsum_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"

	"dppsum"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(t testing.TB, path string) []*dppsum.Document {
	t.Helper()
	docs, _, err := dppsum.ReadPaths(t.Context(), []string{path}, dppsum.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

func TestOneIndexServesManyGoroutines(t *testing.T) {
	docs := read(t, "corpora/sample/bridge/docs")
	seen := dppsum.NewSeen(docs[:1])
	requests := []dppsum.Request{
		{}, {Query: "oyster growers", Cite: true}, {Query: "Describe the repairs to the bridge."}, {Seen: seen}, {Require: []string{"tunnel"}},
		{Budget: dppsum.Tokens(90), Explain: true}, {Decoder: "sample", Seed: 3}, {Seen: seen, Budget: dppsum.Ratio(0.3)},
	}
	shared := must(dppsum.NewIndex(t.Context(), docs, dppsum.IndexOptions{}))
	var all sync.WaitGroup
	for n := range 4 * len(requests) {
		all.Go(func() {
			request := requests[n%len(requests)]
			own := must(dppsum.NewIndex(t.Context(), docs, dppsum.IndexOptions{}))
			got, want := must(shared.Summarize(t.Context(), request)), must(own.Summarize(t.Context(), request))
			if got.Text == "" || !reflect.DeepEqual(got.Sentences, want.Sentences) {
				t.Errorf("%+v gives:\n%s\nand on an index of its own:\n%s", request, got.Text, want.Text)
			}
		})
	}
	all.Wait()
}

// countdown is a context that is cancelled once it has been asked some number of times.
type countdown struct {
	context.Context
	sync.Mutex
	left int
}

func (c *countdown) Err() error {
	c.Lock()
	defer c.Unlock()
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsTheWork(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, "Ferry %d carried %d cars to island %d. ", i, i%89, i%97)
	}
	docs := []*dppsum.Document{dppsum.FromText("log", text.String())}
	index := must(dppsum.NewIndex(t.Context(), docs, dppsum.IndexOptions{}))
	_, _, pathsErr := dppsum.ReadPaths(cancelled, []string{"corpora/sample"}, dppsum.ReadOptions{})
	_, indexErr := dppsum.NewIndex(cancelled, docs, dppsum.IndexOptions{})
	_, analysisErr := dppsum.NewIndex(&countdown{Context: t.Context(), left: 3}, docs, dppsum.IndexOptions{})
	_, startErr := index.Summarize(cancelled, dppsum.Request{})
	_, middleErr := index.Summarize(&countdown{Context: t.Context(), left: 3}, dppsum.Request{Budget: dppsum.Ratio(0.2)})
	for step, err := range []error{pathsErr, indexErr, analysisErr, startErr, middleErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("step %d gives the error %v", step, err)
		}
	}
}

func TestBadOptionsAreRejected(t *testing.T) {
	docs := read(t, "corpora/sample/bridge/docs")
	index := must(dppsum.NewIndex(t.Context(), docs, dppsum.IndexOptions{}))
	check := func(want string, err error) {
		t.Helper()
		if bad, ok := errors.AsType[*dppsum.OptionError](err); !ok || bad.Option != want || strings.Contains(err.Error(), "--") {
			t.Errorf("a bad %s gives the error %v", want, err)
		}
	}
	for _, bad := range []struct {
		option  string
		request dppsum.Request
	}{
		{"Budget", dppsum.Request{Budget: dppsum.Words(0)}}, {"Budget", dppsum.Request{Budget: dppsum.Chars(-5)}},
		{"Budget", dppsum.Request{Budget: dppsum.Ratio(math.NaN())}}, {"Budget", dppsum.Request{Budget: dppsum.Budget{Unit: "pages", Amount: 2}}},
		{"Budget", dppsum.Request{Budget: dppsum.Budget{Tokenizer: "gpt"}}}, {"Require", dppsum.Request{Require: []string{" "}}},
		{"Order", dppsum.Request{Order: "random"}}, {"Decoder", dppsum.Request{Decoder: "beam"}}, {"Similarity", dppsum.Request{Similarity: "bert"}},
	} {
		_, err := index.Summarize(t.Context(), bad.request)
		check(bad.option, err)
	}
	for option, options := range map[string]dppsum.IndexOptions{"Language": {Language: "not a code"}, "Splitter": {Splitter: "commas"}} {
		_, err := dppsum.NewIndex(t.Context(), docs, options)
		check(option, err)
	}
}

func TestErrorsAreTypedAndNameNoFlag(t *testing.T) {
	_, noText := dppsum.NewIndex(t.Context(), nil, dppsum.IndexOptions{})
	_, binary := dppsum.Read(t.Context(), "a", []byte("\x00\x01\x00\x00\x02"), dppsum.ReadOptions{})
	_, field := dppsum.Read(t.Context(), "a.csv", []byte("id,text\n1,hello\n"), dppsum.ReadOptions{})
	_, encoding := dppsum.Read(t.Context(), "a.txt", []byte("caf\xe9 au lait"), dppsum.ReadOptions{Encoding: "no such"})
	_, isField := errors.AsType[*dppsum.FieldError](field)
	if !errors.Is(noText, dppsum.ErrNoText) || !errors.Is(binary, dppsum.ErrUnsupported) || !isField || encoding == nil {
		t.Fatalf("the errors are %v; %v; %v; %v", noText, binary, field, encoding)
	}
	if all := errors.Join(noText, binary, field, encoding).Error(); strings.Contains(all, "--") {
		t.Errorf("a flag is named in: %s", all)
	}
}

func TestImportLeavesGonumAlone(t *testing.T) {
	if _, isDefault := blas64.Implementation().(gonum.Implementation); !isDefault {
		t.Errorf("gonum's BLAS is %T", blas64.Implementation())
	}
}

// The program is the one on the package's page of the manual.
func TestProgramOutsideTheModule(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	repo, dir := must(os.Getwd()), t.TempDir()
	_, program, _ := strings.Cut(string(must(os.ReadFile("docs/library.md"))), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	module := strings.Replace(string(must(os.ReadFile("go.mod"))), "module dppsum", "module outside", 1)
	for name, content := range map[string]string{
		"main.go": program, "go.sum": string(must(os.ReadFile("go.sum"))),
		"go.mod": fmt.Sprintf("%s\nrequire dppsum v0.0.0\nreplace dppsum => %q\n", module, repo),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.Command("go", "run", "-trimpath", ".", filepath.Join(repo, "corpora/sample/bridge/docs"), "oyster growers")
	run.Dir, run.Env = dir, append(os.Environ(), "GOWORK=off", "GOPROXY=off")
	out, err := run.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "Oyster growers, who send") {
		t.Errorf("%v\n%s", err, out)
	}
}
