package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

func scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score FILE…",
		Short: "Score the items in files of best-worst judgments",
		Long: "Score the items in files of best-worst judgments, best first, with standard errors.\n" +
			"Several files are one study, and - is standard input.",
		Example: "  extrema score judgments.csv\n  extrema score batch1.csv batch2.csv --method counting --scale 0-1 -o scores.xlsx",
		Args:    cobra.MinimumNArgs(1),
	}
	in, out := addJudgmentFlags(cmd), addOutputFlags(cmd)
	var opts analysis.ScoreOptions
	addMethodFlag(cmd, &opts.Method, "bradley-terry, or weighted for an adaptive study")
	cmd.Flags().Float64Var(&opts.Prior, "prior", 0, "`variance` of a model's prior on the scores (default: estimated from the judgments)")
	scaleName := cmd.Flags().String("scale", "raw", "`range` of the scores: raw, 0-1 or 0-100")
	completeWith(cmd, "scale", analysis.Raw, analysis.Unit, analysis.Percent)
	anchor := cmd.Flags().String("anchor", "", "`file` of published scores (item,score), which stay as they are: the other items are scored on their scale")
	potato := cmd.Flags().Bool("potato", false, "write the columns of Potato's score file, tab-separated")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		scale, err := analysis.ParseScale(*scaleName)
		if err = cmp.Or(err, analysis.CheckScale(scale, *anchor != "")); err != nil {
			return err
		}
		data, err := in.read(cmd, paths)
		if err != nil {
			return err
		}
		if err := opts.Check(data); err != nil {
			return err
		}
		if *anchor != "" {
			if err := extend(cmd, data, *anchor); err != nil {
				return err
			}
		}
		showStatus(cmd.Context(), "Scoring")
		scores := analysis.Score(data, opts)
		if err := scores.CheckAnchored(); err != nil {
			return err
		}
		printNotes(cmd, scores.Summary())
		printNotes(cmd, scores.Notes...)
		if !*potato {
			return out.write(cmd, scores.Table(scale))
		}
		if out.format == "" && out.path == "" {
			out.format = tabular.TSV
		}
		return out.write(cmd, scores.PotatoTable(scale))
	}
	return cmd
}

// extend adds a file's published scores to the data set.
func extend(cmd *cobra.Command, data *study.Dataset, path string) error {
	file, err := readFile(cmd, path)
	if err != nil {
		return err
	}
	published, err := importer.ReadPublished(file, data.Dimension)
	data.Extend(published)
	return err
}
