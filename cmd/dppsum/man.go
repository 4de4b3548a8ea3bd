//go:build man

// The man command is left out of ordinary builds, because its Markdown and YAML
// libraries would slow every start. "make man" runs it.

package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

func addManCommand(root *cobra.Command) {
	root.AddCommand(&cobra.Command{
		Use:    "man FOLDER",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			root.DisableAutoGenTag = true
			root.Long = root.Short + ". Results go to standard output and all else to standard error. " +
				"The exit code is 0 on success, 1 for bad input or a failure, and 2 for bad usage."
			helpAsMarkdown(root)
			return doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "dppsum " + root.Version, Manual: "dppsum manual"}, args[0])
		},
	})
}

// helpAsMarkdown keeps the generator from taking plain help for markup.
func helpAsMarkdown(cmd *cobra.Command) {
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`).Replace
	paragraphs := strings.Split(cmd.Long, "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = escape(paragraph)
		if strings.Contains("\n"+paragraph, "\n  ") {
			paragraphs[i] = "```\n" + paragraph + "\n```"
		}
	}
	cmd.Long = strings.Join(paragraphs, "\n\n")
	cmd.NonInheritedFlags().VisitAll(func(flag *pflag.Flag) {
		// The generator shows a flag's default where a reader expects the name of its value.
		name, usage := pflag.UnquoteUsage(flag)
		if name != "" {
			if !slices.Contains([]string{"", "0", "[]"}, flag.DefValue) {
				usage += " (default " + flag.DefValue + ")"
			}
			flag.DefValue, flag.Usage = strings.ToUpper(name), usage
		}
		flag.Usage = escape(flag.Usage)
	})
	for _, child := range cmd.Commands() {
		helpAsMarkdown(child)
	}
}
