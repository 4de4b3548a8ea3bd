package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"dppsum/internal/report"
)

// notef writes a message to standard error.
func notef(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "dppsum:", report.Printable(fmt.Sprintf(format, args...)))
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progress rewrites one status line, on a terminal only. An empty status clears it.
func progress(status string) {
	if isTerminal(os.Stderr) {
		fmt.Fprint(os.Stderr, "\r\x1b[K", report.Printable(status))
	}
}
