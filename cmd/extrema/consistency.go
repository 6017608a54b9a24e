package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"extrema/internal/models"
	"extrema/internal/models/consistency"
	"extrema/internal/study"
)

func consistencyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "consistency FILE",
		Short: "Check whether tools label paraphrases alike",
		Long: `Check whether tools give the same label to texts that mean the same.

FILE has the columns item and group, perhaps gold and text, and a column of labels
per tool. Items of one group mean the same.

  intra                  the share of a text's paraphrases that get another label
  inter                  the share of the other tools that give a text another label
  accuracy               against gold
  accuracy_voted         after each text takes the tool's commonest label for its group
  accuracy_voted_tools   after it takes the commonest label among the tools
  accuracy_voted_both    after it takes the commonest of all tools' labels for its group
  conflicts              the groups with more than one label

In a tied vote a text keeps its label, and the human labels never vote.`,
		Example: "  extrema consistency labels.csv\n  extrema consistency labels.csv --show votes -o voted.csv",
		Args:    cobra.ExactArgs(1),
	}
	in, out, thresholds := addSheetFlags(cmd), addOutputFlags(cmd), addThresholdFlags(cmd)
	show := addShowFlag(cmd, "tools", "types", "conflicts", "votes", "distances")
	var opts consistency.Options
	cmd.Flags().BoolVar(&opts.VADER, "vader", false, "also check the built-in VADER (English only)")
	withGold := cmd.Flags().Bool("with-gold", false, "add a row for the human labels")
	var filter consistency.Filter
	vectorsPath := cmd.Flags().String("vectors", "", "drop far paraphrases by the word vectors in this `file` (word2vec's text format)")
	cmd.Flags().Float64Var(&filter.Threshold, "max-distance", 0, "keep the paraphrases below this Word Mover's Distance")
	trustedPath := cmd.Flags().String("trusted", "", "keep those below the median distance of the pairs in this `file`")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if opts.Human, opts.Tools, err = thresholds.parse(); err != nil {
			return err
		}
		sheet, err := readSheet(cmd, in, args[0], models.ReadPredictions)
		if err != nil {
			return err
		}
		if *vectorsPath != "" || *trustedPath != "" || filter.Threshold != 0 || *show == "distances" {
			vectors, err := openVectors(cmd, *vectorsPath)
			if err != nil {
				return err
			}
			defer func() { _ = vectors.Close() }() // It is only read.
			filter.Vectors, filter.Progress = vectors, showProgress(cmd.Context(), "Measuring distances")
			opts.Filter = &filter
		}
		if *trustedPath != "" {
			if filter.Trusted, err = readSheet(cmd, in, *trustedPath, models.ReadPairs); err != nil {
				return err
			}
		}
		if *show == "distances" { // These need no labels.
			filtered, err := filter.Apply(cmd.Context(), *sheet)
			if err != nil {
				return err
			}
			printNotes(cmd, filtered.Notes...)
			return out.write(cmd, filtered.Table())
		}
		result, err := consistency.Measure(cmd.Context(), *sheet, opts)
		if err != nil {
			return err
		}
		printNotes(cmd, result.Notes...)
		return out.write(cmd, result.Tables(*withGold).Named(*show))
	}
	return cmd
}

func openVectors(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	switch path {
	case "":
		return nil, study.Errorf(study.Invalid, "distances between texts need word vectors. Name their file with --vectors")
	case "-":
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	return os.Open(path)
}
