package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"extrema/internal/models"
	"extrema/internal/tabular"
)

// addSheetFlags says how the commands about models read their files.
func addSheetFlags(cmd *cobra.Command) *models.ReadOptions {
	in := &models.ReadOptions{}
	addFileFlags(cmd, &in.Encoding, &in.Sheet)
	cmd.Flags().StringVar(&in.Dimension, "dimension", "", "`name` of the dimension, where a file has several")
	return in
}

// readSheet reads the file at path with one of package models' readers.
func readSheet[T any](cmd *cobra.Command, in *models.ReadOptions, path string, read func(tabular.File, models.ReadOptions) (T, error)) (none T, err error) {
	file, err := readFile(cmd, path)
	if err != nil {
		return none, err
	}
	return read(file, *in)
}

// thresholdFlags say how scores become labels.
type thresholdFlags struct {
	human, models, labels []string
}

func addThresholdFlags(cmd *cobra.Command) *thresholdFlags {
	t := &thresholdFlags{}
	cmd.Flags().StringSliceVar(&t.human, "thresholds", nil, "the `cuts` that turn human scores into labels, such as 4,6")
	cmd.Flags().StringSliceVar(&t.models, "model-thresholds", nil, "the `cuts` that turn models' numbers into labels")
	cmd.Flags().StringSliceVar(&t.labels, "labels", nil, "the `names` between the cuts, lowest first (default negative,neutral,positive)")
	return t
}

func (t *thresholdFlags) parse() (human, model models.Thresholds, err error) {
	labels := models.SplitList(strings.Join(t.labels, ","))
	human, humanErr := models.ParseThresholds(strings.Join(t.human, ","), labels)
	model, modelErr := models.ParseThresholds(strings.Join(t.models, ","), labels)
	return human, model, cmp.Or(humanErr, modelErr)
}
