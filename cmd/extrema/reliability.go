package main

import (
	"github.com/spf13/cobra"

	"extrema/internal/analysis"
	"extrema/internal/study"
	"extrema/scoring"
)

func reliabilityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reliability FILE…",
		Short: "Measure the split-half reliability of best-worst judgments",
		Long: "Measure how far the scores of best-worst judgments can be trusted.\n\n" +
			"spearman is the split-half figure that papers report, and spearman_brown steps it up\n" +
			"to the whole study. replication estimates the correlation with a fresh study of the\n" +
			"same size, with other people and other tuples. One annotator gives no such figure.",
		Example: "  extrema reliability judgments.csv",
		Args:    cobra.MinimumNArgs(1),
	}
	in, out := addJudgmentFlags(cmd), addOutputFlags(cmd)
	opts := analysis.ReliabilityOptions{SkipOdds: true}
	addMethodFlag(cmd, &opts.Method, "counting for split-half, bradley-terry for replication, weighted for an adaptive study")
	cmd.Flags().IntVar(&opts.Splits, "splits", scoring.DefaultSplits, "`number` of random splits to average over")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", study.DefaultSeed, "`number` that chooses the splits")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if opts.Splits < 1 {
			return study.Errorf(study.Invalid, "--splits must be at least 1")
		}
		data, err := in.read(cmd, paths)
		if err != nil {
			return err
		}
		if err := opts.Check(data.Variant()); err != nil {
			return err
		}
		showStatus(cmd.Context(), "Splitting")
		reliability := analysis.MeasureReliability(data, opts)
		printNotes(cmd, reliability.Notes...)
		return out.write(cmd, reliability.Table())
	}
	return cmd
}
