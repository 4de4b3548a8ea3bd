package model

import (
	"bytes"
	_ "embed"
	"sync"

	"github.com/go-json-experiment/json"
)

//go:generate go run ./compile

// builtinJSON is the built-in model as train wrote it.
//
//go:embed builtin.json
var builtinJSON []byte

// builtinCompiled is the same model as Compile writes it.
//
//go:embed builtin.bin
var builtinCompiled []byte

// Builtin returns the built-in model for making summaries. Every run waits for
// this, so its lexicon is only a table that is used where it lies, and has no lists.
// Callers must not change it.
var Builtin = sync.OnceValues(func() (*Model, error) {
	networks, table, _ := bytes.Cut(builtinCompiled, []byte{0})
	m := new(Model)
	err := json.Unmarshal(networks, m)
	if err == nil {
		m.Concepts.Lexicon.Table = table
	}
	return m.checked("the built-in model", err)
})

// LoadWhole is Load, but the built-in model comes with its lexicon's lists.
func LoadWhole(path string) (*Model, error) {
	if path != "" && path != BuiltinName {
		return Load(path)
	}
	m := new(Model)
	return m.checked("the built-in model", json.Unmarshal(builtinJSON, m))
}

// Compile returns the built-in model without its lexicon's lists as JSON, then a
// zero byte, then the lexicon's table.
func Compile() ([]byte, error) {
	m, err := LoadWhole(BuiltinName)
	if err != nil {
		return nil, err
	}
	m.Concepts.Lexicon.Lists = nil
	networks, err := json.Marshal(m, json.Deterministic(true))
	return append(append(networks, 0), m.Concepts.Lexicon.Table...), err
}
