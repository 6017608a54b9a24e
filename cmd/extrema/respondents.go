package main

import (
	"github.com/spf13/cobra"

	"extrema/internal/analysis"
	"extrema/internal/study"
)

func respondentsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "respondents FILE…",
		Short: "Analyse a MaxDiff survey: each respondent's utilities, shares, segments and TURF",
		Long: `Estimate what each respondent of a MaxDiff survey prefers, by a hierarchical logit.

--show chooses the table:
  utilities   each respondent's utility and share for each item
  shares      the items' mean shares, which sum to 100; if anchored, also the threshold
              share, and the percentage that each item matters_to of those asked
  people      a row per respondent, with their fit, segment, shares and utilities
  segments    each respondent's likeliest segment
  profiles    the shares within each segment, or within each group of --by
  turf        the set of each size that reaches most respondents; exact is false
              where the search was cut short
  choice      the shares if only the items of --offer could be had`,
		Example: "  extrema respondents survey.csv --show shares\n  extrema respondents survey.csv --show choice --offer price --offer speed",
		Args:    cobra.MinimumNArgs(1),
	}
	in, out, flags := &groupFlags{judgmentFlags: addJudgmentFlags(cmd)}, addOutputFlags(cmd), cmd.Flags()
	show, opts := addShowFlag(cmd, analysis.SurveyTables...), analysis.SurveyOptions{}
	flags.IntVar(&opts.Segments, "segments", 0, "`number` of segments (default: by BIC)")
	flags.IntVar(&opts.Top, "top", 0, "an item reaches those who have it among this `many` favourites (default: 3, or fewer of a short list)")
	flags.StringArrayVar(&opts.Offer, "offer", nil, "an `item` to choose among; give it once for each")
	flags.StringVar(&in.by, "by", "", "`column` that names each respondent's group")
	flags.StringVar(&in.attributes, "attributes", "", "`file` with a row for each respondent")
	flags.Uint64Var(&in.seed, "seed", study.DefaultSeed, "`number` that chooses where the search for segments starts")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		for flag, table := range map[string]string{"by": "profiles", "top": "turf", "offer": "choice"} {
			if flags.Changed(flag) && *show != table {
				return study.Errorf(study.Invalid, "--%s goes with --show %s", flag, table)
			}
		}
		in.options.Attributes = *show == "people" || in.by != ""
		data, err := in.read(cmd, paths)
		if err == nil {
			data.Attributes, err = in.describe(cmd, data.Annotators, data.Attributes)
		}
		if err == nil && in.by != "" {
			opts.By, err = study.GroupBy(in.by, data.Attributes)
		}
		if err != nil {
			return err
		}
		showStatus(cmd.Context(), "Estimating utilities")
		survey, err := analysis.FitSurvey(data, in.seed)
		if err != nil {
			return err
		}
		showStatus(cmd.Context(), "Making the table")
		table, err := survey.Table(*show, opts)
		if err != nil {
			return err
		}
		printNotes(cmd, survey.Summary())
		printNotes(cmd, survey.Notes...)
		return out.write(cmd, table)
	}
	return cmd
}
