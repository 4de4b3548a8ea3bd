package budget

import (
	"fmt"
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

// Tokenizer names a language model's vocabulary. The zero value means O200kBase.
type Tokenizer string

// The tokenizers, named as in tiktoken.
const (
	O200kBase  Tokenizer = "o200k_base"
	Cl100kBase Tokenizer = "cl100k_base"
)

// A vocabulary is loaded on first use. The others of the library are not linked.
var (
	o200kBase  = sync.OnceValue(codec.NewO200kBase)
	cl100kBase = sync.OnceValue(codec.NewCl100kBase)
)

// Check returns an error if t is not the name of a tokenizer.
func (t Tokenizer) Check() error {
	if t != "" && t != O200kBase && t != Cl100kBase {
		return fmt.Errorf("%q is not a tokenizer: use %s or %s", string(t), O200kBase, Cl100kBase)
	}
	return nil
}

// Count returns the number of tokens in text. Text that spells a special token,
// such as "<|endoftext|>", is ordinary text. It is safe for concurrent use.
func (t Tokenizer) Count(text string) int {
	load := o200kBase
	if t == Cl100kBase {
		load = cl100kBase
	}
	count, err := load().Count(text)
	if err != nil {
		return len(text) // no token is shorter than a byte, so a limit still holds
	}
	return count
}
