// Command compile writes builtin.bin, the form of the built-in model that loads at once.
package main

import (
	"log"
	"os"

	"dppsum/internal/model"
)

func main() {
	compiled, err := model.Compile()
	if err == nil {
		err = os.WriteFile("builtin.bin", compiled, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
