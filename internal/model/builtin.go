package model

import (
	_ "embed"
	"sync"

	"github.com/go-json-experiment/json"

	"dppsum/internal/model/flat"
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
	m := new(Model)
	if !flat.Decode(builtinCompiled, m) {
		// The model's types have changed, and "make model" needs a working program to compile it again.
		return builtinWhole()
	}
	return m.checked("the built-in model", nil)
})

// LoadWhole is Load, but the built-in model comes with its lexicon's lists.
func LoadWhole(path string) (*Model, error) {
	if path != "" && path != BuiltinName {
		return Load(path)
	}
	return builtinWhole()
}

func builtinWhole() (*Model, error) {
	m := new(Model)
	return m.checked("the built-in model", json.Unmarshal(builtinJSON, m))
}

// Compile returns the built-in model in the form that Builtin reads.
func Compile() ([]byte, error) {
	m, err := builtinWhole()
	if err != nil {
		return nil, err
	}
	m.Concepts.Lexicon.Lists = nil
	return flat.Encode(m)
}
