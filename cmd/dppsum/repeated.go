package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// checkRepeats refuses a command line that gives two values to a flag that
// keeps only one. It parses args again, since a flag does not know what it lost.
func checkRepeats(cmd *cobra.Command, args []string) error {
	flags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	flags.AddFlagSet(cmd.Flags())
	given := map[*pflag.Flag]string{}
	return flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		earlier, repeated := given[flag]
		if repeated && earlier != value && !addsUp(flag) {
			return usagef("--%s is given twice, as %q and %q, but takes one value", flag.Name, earlier, value)
		}
		given[flag] = value
		return nil
	})
}

// addsUp reports whether a flag keeps all its values: pflag's lists do, and any
// other flag whose help says so.
func addsUp(flag *pflag.Flag) bool {
	_, isList := flag.Value.(pflag.SliceValue)
	return isList || strings.Contains(flag.Usage, "may be repeated")
}
