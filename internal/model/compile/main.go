// Command compile writes builtin.bin and rater.bin, the forms of the built-in model and rater that load at once.
package main

import (
	"log"
	"os"

	"dppsum/internal/model"
)

func main() {
	compiled, err := model.Compile()
	write("builtin.bin", compiled, err)
	source, err := os.ReadFile("rater.json")
	if err != nil {
		log.Fatal(err)
	}
	compiled, err = model.CompileRater(source)
	write("rater.bin", compiled, err)
}

func write(path string, data []byte, err error) {
	if err == nil {
		err = os.WriteFile(path, data, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
