package main

import (
	"github.com/spf13/cobra"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/results"
	"extrema/internal/study"
)

func leaderboardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "leaderboard FILE…",
		Short: "Rank systems from comparisons of their outputs",
		Long: `Give each system a score, an interval and a range of ranks, and say which systems
are separated. The errors allow for the luck of the prompts and of the annotators.
A usual file has the columns prompt, left, right and winner, and perhaps annotator
and category.

--show chooses the table:
  systems      each system's score, range of ranks and observed win rate
  pairs        each pair's difference, p-values and the prompts that it still needs
  verdict      how many pairs are separated, and the prompts that the rest need
  categories   the systems within each category
  prompts      where two systems differ most, with their outputs if known
  biases       the advantage of the earlier and of the longer output
  paper        the table for --format markdown or latex
  methods      the methods text`,
		Example: "  extrema leaderboard comparisons.csv\n  extrema leaderboard comparisons.csv --prompt question_id --show pairs\n" +
			"  extrema leaderboard comparisons.csv --show paper --format latex",
		Args: cobra.MinimumNArgs(1),
	}
	in, out, flags := addJudgmentFlags(cmd), addOutputFlags(cmd), cmd.Flags()
	in.options.Prompts = true
	in.text("prompt", "`column` of the prompt, or none (default: the one so called)")
	in.text("category", "`column` of the prompt's category, or none (default: the one so called)")
	outputs := flags.String("outputs", "", "`file` that lists the outputs, with the columns id, block (the prompt), system and text")
	show, query := addShowFlag(cmd, results.LeaderboardTables...), results.LeaderboardQuery{Version: currentVersion()}
	flags.StringVar(&query.Category, "only", "", "rank on the prompts of this `category` alone")
	flags.StringVar(&query.First, "first", "", "with --show prompts, one `system` (default: the best)")
	flags.StringVar(&query.Second, "second", "", "with --show prompts, the other `system` (default: the best of the rest)")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		data, err := in.read(cmd, paths)
		if err == nil && *outputs != "" {
			data, err = withOutputs(cmd, data, *outputs)
		}
		if err != nil {
			return err
		}
		showStatus(cmd.Context(), "Ranking")
		contest, err := analysis.NewContest(data, "")
		if err != nil {
			return study.Errorf(study.Invalid, "%v\nIf the judgments name outputs and not systems, list those with --outputs", err)
		}
		query.Show = *show
		board, err := contest.Leaderboard(query.Category)
		if err != nil {
			return study.Errorf(study.Invalid, "--only: %v", err)
		}
		table, err := query.Table(contest)
		if err != nil {
			return err
		}
		printNotes(cmd, board.Verdict().Headline)
		printNotes(cmd, board.Verdict().Details...)
		printNotes(cmd, board.Notes()...)
		printNotes(cmd, board.Biases()...)
		return out.write(cmd, table)
	}
	return cmd
}

func withOutputs(cmd *cobra.Command, data *study.Dataset, path string) (*study.Dataset, error) {
	list, err := (&itemFlags{&readerFlags{cmd: cmd}}).read(cmd, path)
	if err != nil {
		return nil, err
	}
	return importer.WithOutputs(data, list)
}
