package model

import (
	"bytes"
	_ "embed"
	"encoding/gob"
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
	m, compiled := new(Model), bytes.NewReader(builtinCompiled)
	err := gob.NewDecoder(compiled).Decode(m)
	if err == nil {
		m.Concepts.Lexicon.Table = builtinCompiled[len(builtinCompiled)-compiled.Len():]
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

// Compile returns the built-in model without its lexicon as a gob, and then the lexicon's table.
func Compile() ([]byte, error) {
	m, err := LoadWhole(BuiltinName)
	if err != nil {
		return nil, err
	}
	table := m.Concepts.Lexicon.Table
	m.Concepts.Lexicon.Lists, m.Concepts.Lexicon.Table = nil, nil
	var compiled bytes.Buffer
	err = gob.NewEncoder(&compiled).Encode(m)
	return append(compiled.Bytes(), table...), err
}
