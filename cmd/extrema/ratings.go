package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
)

func ratingsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ratings FILE…",
		Short: "Sum up rating-scale judgments",
		Long: `Give each item's mean, population SD and number of ratings on each dimension.

A file has a row per rating with a column per dimension, with or without a rater
column; or a row per rater with a column per item.

--show chooses the table:
  items         each item's mean and SD, where n counts the ratings in the mean
  disputed      the items whose SD is above --max-sd
  ratings       every rating, with outliers marked
  reliability   for each dimension, a row without and a row with the trim`,
		Example: "  extrema ratings ratings.csv --scale 1,9\n  extrema ratings ratings.csv --trim 1.5 --show reliability",
		Args:    cobra.MinimumNArgs(1),
	}
	in, out := addRatingFlags(cmd), addOutputFlags(cmd)
	show := addShowFlag(cmd, "items", "disputed", "ratings", "reliability")
	var opts analysis.ReliabilityOptions
	cmd.Flags().Float64Var(&opts.Trim, "trim", 0, "leave out ratings more than this many `SDs` from their item's mean, such as 1.5")
	cmd.Flags().IntVar(&opts.Splits, "splits", scoring.DefaultSplits, "the number of random splits for reliability")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", study.DefaultSeed, "seed of the splits")
	maxSD := cmd.Flags().Float64("max-sd", 0, "the `SD` above which an item is disputed (default: a quarter of --scale, or else of the ratings' range)")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		sets, err := in.read(cmd, paths)
		if err != nil {
			return err
		}
		if err := analysis.CheckTrim(opts.Trim); err != nil {
			return err
		}
		showStatus(cmd.Context(), "Summing up")
		if *show == "reliability" {
			if err := opts.Check(study.RatingScales); err != nil {
				return err
			}
			var measured []*analysis.RatingReliability
			for _, set := range sets {
				measured = append(measured, analysis.CompareCleanup(set, opts)...)
			}
			printNotes(cmd, analysis.RatingNotes(measured)...)
			return out.write(cmd, analysis.RatingReliabilityTable(measured...))
		}
		summaries := lists.Map(sets, func(set *study.RatingSet) *analysis.RatingSummary { return analysis.SummarizeRatings(set, opts.Trim) })
		var table tabular.Table
		switch *show {
		case "disputed":
			limits := slices.Repeat([]float64{*maxSD}, len(sets))
			if !cmd.Flags().Changed("max-sd") {
				for i, set := range sets {
					lowest, highest := in.ends(set)
					limits[i] = analysis.MaxSDFor(lowest, highest)
					printNotes(cmd, fmt.Sprintf("On %s, from %g to %g, an SD above %g is disputed.", set.Dimension, lowest, highest, limits[i]))
				}
			}
			table = analysis.DisputedTable(summaries, limits)
		case "ratings":
			table = analysis.MarkedTable(summaries)
		default:
			table = analysis.RatingTable(summaries)
		}
		return out.write(cmd, table)
	}
	return cmd
}

// ratingFlags say how to read ratings.
type ratingFlags struct {
	*readerFlags
	scale     []float64
	dimension string
}

func addRatingFlags(cmd *cobra.Command) *ratingFlags {
	in, flags := &ratingFlags{readerFlags: addAnswerFlags(cmd)}, cmd.Flags()
	in.columns("item", "`column` of the item, by name or number, or two that make it")
	in.columns("columns", "`columns` that hold ratings, with commas between")
	flags.Float64SliceVar(&in.scale, "scale", nil, "the scale's two `ends`, such as 1,9: a value off it is reported with its line")
	flags.StringVar(&in.dimension, "dimension", "", "`name` of the only dimension to print")
	return in
}

// ends returns those of the stated scale, or else the least and the greatest rating.
func (in *ratingFlags) ends(set *study.RatingSet) (lowest, highest float64) {
	if in.scale != nil {
		return in.scale[0], in.scale[1]
	}
	lowest, highest = math.Inf(1), math.Inf(-1)
	for _, rating := range set.Ratings {
		lowest, highest = min(lowest, rating.Value), max(highest, rating.Value)
	}
	return lowest, highest
}

// read also says on standard error how the files were read.
func (in *ratingFlags) read(cmd *cobra.Command, paths []string) ([]*study.RatingSet, error) {
	if in.scale != nil {
		if len(in.scale) != 2 || !(in.scale[0] < in.scale[1]) {
			return nil, study.Errorf(study.Invalid, "--scale takes the lowest and the highest value, such as 1,9")
		}
		in.options.Settings["min"], in.options.Settings["max"] = []string{fmt.Sprint(in.scale[0])}, []string{fmt.Sprint(in.scale[1])}
	}
	files, err := readFiles(cmd, paths)
	if err != nil {
		return nil, err
	}
	read, err := importer.ReadRatings(files, in.options)
	if err := in.report(&read.Report, err); err != nil {
		return nil, err
	}
	if in.dimension == "" {
		return read.Sets, nil
	}
	set, err := read.Set(in.dimension)
	return []*study.RatingSet{set}, err
}
