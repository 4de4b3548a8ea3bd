package main

import (
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/model"
	"dppsum/internal/report"
)

func newInspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "inspect [MODEL]",
		Short: "Show a model's named weights and how it was trained",
		Example: `  dppsum inspect
  dppsum inspect model.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			m, err := model.LoadWhole(strings.Join(paths, ""))
			if err != nil {
				return err
			}
			return report.Model(cmd.OutOrStdout(), m)
		},
	}
}
