package main

import (
	"context"

	"github.com/spf13/cobra"

	"extrema/internal/models"
	"extrema/internal/models/endpoint"
	"extrema/internal/models/predict"
)

func predictCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "predict SCORED [UNSCORED]",
		Short: "Estimate scores for texts that nobody judged",
		Long: `Estimate scores for texts that nobody judged.

SCORED has the columns text and score, and perhaps group. Alone, it gives the
model's cross-validated error. UNSCORED is a table with a text column, or one
text per line. Each estimate is marked as such, and has that error beside it in
cv_mae and cv_pearson.`,
		Example: "  extrema predict scored.csv\n  extrema predict scored.csv new.txt --model svr --lexicon words.csv\n" +
			"  extrema predict scored.csv --endpoint http://127.0.0.1:11434/v1 --embeddings nomic-embed-text",
		Args: cobra.RangeArgs(1, 2),
	}
	in, out := addSheetFlags(cmd), addOutputFlags(cmd)
	var opts predict.Options
	cmd.Flags().StringVar(&in.Score, "score", "", "the `column` that has the scores")
	cmd.Flags().StringVar((*string)(&opts.Model), "model", string(predict.Ridge), "ridge, svr or lexicon")
	cmd.Flags().IntVar(&opts.Folds, "folds", predict.DefaultFolds, "the number of cross-validation folds")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 0, "seed of the folds")
	lexiconPath := cmd.Flags().String("lexicon", "", "a `file` of words with their scores")
	cmd.Flags().BoolVar(&opts.SameScale, "same-scale", false, "the lexicon is on the scale of the scores, whatever it seems")
	api := addEndpointFlags(cmd)
	cmd.Flags().StringVar(&api.Model, "embeddings", "", "`name` of a model at the endpoint, whose embeddings replace the n-grams")
	cmd.MarkFlagsRequiredTogether("endpoint", "embeddings")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var input predict.Input
		if input.Scored, err = readSheet(cmd, in, args[0], models.ReadScores); err != nil {
			return err
		}
		if len(args) > 1 {
			if input.Unscored, err = readSheet(cmd, in, args[1], models.ReadTexts); err != nil {
				return err
			}
		}
		if *lexiconPath != "" {
			if input.Lexicon, err = readSheet(cmd, in, *lexiconPath, models.ReadLexicon); err != nil {
				return err
			}
		}
		if cmd.Flags().Changed("embeddings") {
			input.Embed = func(_ context.Context, texts []string) (vectors [][]float32, err error) {
				err = api.run(cmd, "Batches", func(ctx context.Context, client *endpoint.Client) (err error) {
					vectors, err = client.Embed(ctx, texts)
					return err
				})
				return vectors, err
			}
		}
		opts.Progress = showProgress(cmd.Context(), "Fitting")
		result, err := predict.Run(cmd.Context(), input, opts)
		if err != nil {
			return err
		}
		printNotes(cmd, result.Notes...)
		if len(args) == 1 {
			return out.write(cmd, result.Table())
		}
		printNotes(cmd, result.Summary())
		return out.write(cmd, result.EstimatesTable())
	}
	return cmd
}
