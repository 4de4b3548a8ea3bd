package main

import (
	"github.com/spf13/cobra"

	"dppsum/internal/document"
)

// encodingFlag adds --encoding. Without it, target stays empty, which means UTF-8.
func encodingFlag(cmd *cobra.Command, target *string) {
	cmd.Flags().Func("encoding", "`name` of the encoding of text without a byte-order mark, such as windows-1252 (default utf-8)", func(name string) error {
		*target = name
		return document.CheckEncoding(name)
	})
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("encoding", cobra.FixedCompletions([]string{
		"utf-8", "utf-16le", "utf-16be", "windows-1250", "windows-1251", "windows-1252", "macintosh", "koi8-r", "gbk", "big5", "shift_jis", "euc-kr",
	}, cobra.ShellCompDirectiveNoFileComp)))
}
