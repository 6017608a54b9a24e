package main

import (
	"github.com/spf13/cobra"

	"extrema/internal/models"
	"extrema/internal/models/evaluate"
)

func evaluateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "evaluate GOLD PREDICTIONS",
		Short: "Judge models' predictions against human scores",
		Long: `Judge models' predictions against human scores.

GOLD has the columns item and score. PREDICTIONS has item and a column of numbers
or labels per model; with --vader it may be left out.

mae, pearson and spearman have 95% intervals in the columns that end in _low and
_high. mean_mae is the error of always guessing the mean, and majority_accuracy the
accuracy of always guessing the commonest label. Where same_scale is false there is
no MAE, and for its misses the model first gets the human mean and SD.`,
		Example: "  extrema evaluate scores.csv predictions.csv\n  extrema evaluate scores.csv --vader --show misses",
		Args:    cobra.RangeArgs(1, 2),
	}
	in, out, thresholds := addSheetFlags(cmd), addOutputFlags(cmd), addThresholdFlags(cmd)
	show := addShowFlag(cmd, "models", "misses", "confusion", "unjoined")
	var opts evaluate.Options
	cmd.Flags().StringVar(&in.Score, "score", "", "the `column` of GOLD that has the scores")
	cmd.Flags().BoolVar(&opts.VADER, "vader", false, "also judge the built-in VADER (English only)")
	cmd.Flags().Float64Var(&opts.Replication, "replication", 0, "the study's replication figure, whose square root is the ceiling")
	cmd.Flags().StringSliceVar(&opts.SameScale, "same-scale", nil, "the `models` that are on the human scale, whatever they seem")
	cmd.Flags().StringSliceVar(&opts.OtherScale, "other-scale", nil, "the `models` that are on another scale, and so have no MAE")
	cmd.Flags().IntVar(&opts.Resamples, "resamples", evaluate.DefaultResamples, "bootstrap resamples for the intervals, or 0 for none")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 0, "seed of the resampling")
	misses := cmd.Flags().Uint32("misses", 20, "the number of misses that --show misses lists per model")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if opts.Human, opts.Models, err = thresholds.parse(); err != nil {
			return err
		}
		gold, err := readSheet(cmd, in, args[0], models.ReadScores)
		if err != nil {
			return err
		}
		var predictions *models.Sheet
		if len(args) > 1 {
			if predictions, err = readSheet(cmd, in, args[1], models.ReadPredictions); err != nil {
				return err
			}
		}
		if *show != "models" {
			opts.Resamples = 0
		}
		opts.Progress = showProgress(cmd.Context(), "Resampling")
		result, err := evaluate.Run(cmd.Context(), gold, predictions, opts)
		if err != nil {
			return err
		}
		printNotes(cmd, result.Notes...)
		return out.write(cmd, result.Tables(int(*misses)).Named(*show))
	}
	return cmd
}
