package modelfile

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type toy struct {
	Header
	Weight float64 `json:"weight"`
}

var toyHeader = Header{"toy model", 1}

func TestDecode(t *testing.T) {
	const head = "{\n\"format\": \"toy model\",\n\"version\": 1,\n"
	for _, c := range []struct{ data, fault string }{
		{head + `"weight": 2}`, ""},
		{"\ufeff" + strings.ReplaceAll(head, "\n", "\r\n") + `"weight": 2}`, ""},
		{head + `"weight": 2`, "m: line 4: damaged model"},
		{head + "\"weight\": two\n}", "m: line 4: damaged model"},
		{head + "\"weight\": \"2\"\n}", `m: line 4: damaged model: unexpected string in "weight"`},
		{head + "\"weight\": 2}\nmore", "m: line 5: damaged model"},
		{"", "not a toy model file"},
		{"{\"id\": 1}\n{\"id\": 2}\n", "not a toy model file"},
		{`{"format": "other", "version": 1}`, `its format is "other"`},
		{`{"format": "toy model"}`, `no valid "version"`},
		{`{"format": "toy model", "version": 2, "weight": []}`, "version 2, newer"},
	} {
		var got toy
		err := Decode("m", []byte(c.data), toyHeader, &got)
		if c.fault == "" && (err != nil || got.Weight != 2) || c.fault != "" && (err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%q: got %v, %v; want fault %q", c.data, got, err, c.fault)
		}
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m.json")
	if err := Write(path, toy{toyHeader, 2}); err != nil {
		t.Fatal(err)
	}
	if Write(path, toy{toyHeader, math.NaN()}) == nil {
		t.Error("NaN was written")
	}
	var got toy
	if err := Read(path, toyHeader, &got); err != nil || got.Weight != 2 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWriteFollowsLinks(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := WriteBytes(target, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if err := WriteBytes(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(target); string(got) != "new" {
		t.Errorf("the target holds %q", got)
	}
}

func TestAnEndlessFileIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("reads up to the limit")
	}
	const endless = "/dev/zero"
	if _, err := os.Stat(endless); err != nil {
		t.Skip(err)
	}
	if err := Read(endless, toyHeader, &toy{}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestCheckWritable(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]bool{
		filepath.Join(dir, "m"): true, os.DevNull: true,
		dir: false, "": false, filepath.Join(dir, "missing", "m"): false,
	} {
		if err := CheckWritable(path); (err == nil) != want {
			t.Errorf("%q: %v", path, err)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v behind", left)
	}
}
