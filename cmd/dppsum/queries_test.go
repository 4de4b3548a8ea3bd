package main

import (
	"bufio"
	"io"
	"strings"
	"testing"
)

// A reply that did not come would stop this test at the time limit of "go test".
func TestEachLineIsAnsweredBeforeTheNextIsSent(t *testing.T) {
	questions, ask := io.Pipe()
	replies, reply := io.Pipe()
	root := newRootCommand()
	root.SetArgs([]string{"summarize", "../../corpora/examples/manual", "--queries", "-"})
	root.SetIn(questions)
	root.SetOut(reply)
	go func() { reply.CloseWithError(root.Execute()) }()
	defer ask.Close()
	reader := bufio.NewReader(replies)
	for _, c := range []struct{ line, want string }{
		{"\n", `{"id":1,"summary":"","sentences":[],"notes":["the line has no question"]}`},
		{"max_retries\r\n", `"id":2,"query":"max_retries"`},
		{" \t\n", `"id":3,"summary":""`},
	} {
		if _, err := io.WriteString(ask, c.line); err != nil {
			t.Fatal(err)
		}
		got, err := reader.ReadString('\n')
		if err != nil || !strings.Contains(got, c.want) {
			t.Fatalf("%q gave %q, %v", c.line, got, err)
		}
	}
}
