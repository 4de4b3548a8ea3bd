package main

import (
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"dppsum/internal/report"
)

// notef writes a message to standard error. An error among args gets its hint.
func notef(cmd *cobra.Command, format string, args ...any) {
	for i, arg := range args {
		err, ok := arg.(error)
		if ok {
			args[i] = withHint(err)
		}
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "dppsum:", report.Printable(fmt.Sprintf(format, args...)))
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progress rewrites one status line, on a terminal only. An empty status clears it.
func progress(status string) {
	if isTerminal(os.Stderr) {
		fmt.Fprint(os.Stderr, "\r\x1b[K", report.Printable(status))
	}
}

// noteInterrupt makes Ctrl-C end a long fit with a message, until stop is called.
func noteInterrupt(cmd *cobra.Command) (stop func()) {
	interrupts := make(chan os.Signal, 1)
	if !signal.Ignored(os.Interrupt) { // as it is in a script's background job
		signal.Notify(interrupts, os.Interrupt)
	}
	go func() {
		_, interrupted := <-interrupts
		if interrupted {
			progress("")
			notef(cmd, "interrupted")
			os.Exit(130) // as a shell reports SIGINT
		}
	}()
	return func() {
		signal.Stop(interrupts)
		close(interrupts)
	}
}
