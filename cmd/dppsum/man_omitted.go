//go:build !man

package main

import "github.com/spf13/cobra"

// addManCommand adds nothing to an ordinary build; see man.go.
func addManCommand(*cobra.Command) {}
