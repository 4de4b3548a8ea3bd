package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	for args, input := range map[string]string{
		"summarize":          "The ferry left the harbour at noon.",
		"summarize --batch":  `{"documents": ["The ferry left the harbour at noon."]}`,
		"rerank":             `{"score": 1, "tags": ["ferries"]}`,
		"kernel marginals -": "1 0\n0 1",
		"inspect":            "",
	} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		var messages strings.Builder
		cmd := exec.CommandContext(t.Context(), "dppsum", strings.Fields(args)...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), writer, &messages
		if err := reader.Close(); err != nil {
			t.Fatal(err)
		}
		var exit *exec.ExitError
		if err := errors.Join(cmd.Run(), writer.Close()); !errors.As(err, &exit) || messages.Len() > 0 {
			t.Errorf("%s: ended with %v and said %q", args, err, &messages)
		}
	}
}
