package main

import (
	"github.com/spf13/cobra"

	"extrema/internal/analysis"
)

func annotatorsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "annotators FILE…",
		Short: "Check each annotator against everyone else, least reliable first",
		Long: `Check each annotator against everyone else, least reliable first.

agreement is the share of an annotator's implied pairs that the others' scores put in
the same order; random clicking gives 0.5. weight is 1 on average.

Someone who agrees no more than random clicking might gets a finding:
  random           they are not consistent with themselves either
  different-view   they are, so they are not flagged
  disagrees        they met too few items twice to tell which`,
		Example: "  extrema annotators judgments.csv",
		Args:    cobra.MinimumNArgs(1),
	}
	in, out := addJudgmentFlags(cmd), addOutputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		data, err := in.read(cmd, paths)
		if err != nil {
			return err
		}
		showStatus(cmd.Context(), "Comparing the annotators")
		annotators := analysis.CheckAnnotators(data)
		printNotes(cmd, annotators.Notes...)
		return out.write(cmd, annotators.Table())
	}
	return cmd
}
