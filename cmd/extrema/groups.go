package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// groupFlags say how to read the judgments, and how to split and score them.
type groupFlags struct {
	*judgmentFlags
	by, attributes string
	scoring        analysis.ScoreOptions
	trim           float64
	seed           uint64
}

func groupsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "groups FILE… --by COLUMN",
		Short: "Score groups of annotators apart, and test whether they differ",
		Long: `Score the items for each group of annotators, on one scale, and test whether the
groups differ by more than people do. COLUMN has one value for each annotator, in
the judgments' file or in that of --attributes.

--show chooses the table:
  scores        each item's score in each group
  test          the p-value of the groups' difference
  reliability   each group's split-half and replication figures
  differences   the items by their largest gap in standard errors. This is no test:
                among many items, some are far apart by chance`,
		Example: "  extrema groups judgments.csv --by country\n  extrema groups ratings.csv --ratings --attributes people.csv --by age --show test",
		Args:    cobra.MinimumNArgs(1),
	}
	in, out, flags := &groupFlags{judgmentFlags: addJudgmentFlags(cmd)}, addOutputFlags(cmd), cmd.Flags()
	in.options.Attributes = true
	show := addShowFlag(cmd, analysis.GroupTables...)
	flags.StringVar(&in.by, "by", "", "`column` that names each annotator's group")
	flags.StringVar(&in.attributes, "attributes", "", "`file` with a row for each annotator")
	flags.Uint64Var(&in.seed, "seed", study.DefaultSeed, "`number` that chooses the permutations and the splits")
	addMethodFlag(cmd, &in.scoring.Method, "bradley-terry, or weighted for an adaptive study")
	ratings := flags.Bool("ratings", false, "read ratings, as extrema ratings does, and not best-worst judgments")
	in.columns("item", "with --ratings, the `column` of the item")
	in.columns("columns", "with --ratings, the `columns` that hold them")
	flags.Float64Var(&in.trim, "trim", 0, "with --ratings, leave out those more than this many `SDs` from their group's mean")
	cmd.MarkFlagsMutuallyExclusive("ratings", "method")
	cobra.CheckErr(cmd.MarkFlagRequired("by"))

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		split := in.splitJudgments
		if *ratings {
			split = in.splitRatings
		} else if in.trim != 0 {
			return study.Errorf(study.Invalid, "--trim goes with --ratings")
		}
		groups, err := split(cmd, paths)
		if err != nil {
			return err
		}
		printNotes(cmd, groups.Verdict())
		printNotes(cmd, groups.Notes...)
		table, err := groups.Table(*show)
		if err != nil {
			return err
		}
		return out.write(cmd, table)
	}
	return cmd
}

func (in *groupFlags) splitJudgments(cmd *cobra.Command, paths []string) (*analysis.Groups, error) {
	data, err := in.read(cmd, paths)
	if study.CodeOf(err) == study.Invalid {
		return nil, fmt.Errorf("%w\nIf these are ratings, add --ratings", err)
	} else if err != nil {
		return nil, err
	}
	if err := in.scoring.Check(data); err != nil {
		return nil, err
	}
	by, err := in.group(cmd, data.Annotators, data.Attributes)
	if err != nil {
		return nil, err
	}
	showStatus(cmd.Context(), "Comparing the groups")
	return analysis.Score(data, in.scoring).ByGroup(by, analysis.Raw, in.seed), nil
}

func (in *groupFlags) splitRatings(cmd *cobra.Command, paths []string) (*analysis.Groups, error) {
	if err := analysis.CheckTrim(in.trim); err != nil {
		return nil, err
	}
	sets, err := (&ratingFlags{readerFlags: in.readerFlags, dimension: in.dimension}).read(cmd, paths)
	if err != nil {
		return nil, err
	} else if len(sets) > 1 {
		return nil, study.Errorf(study.Invalid, "the files have %d dimensions. Choose one, as with --dimension %s", len(sets), sets[0].Dimension)
	}
	by, err := in.group(cmd, sets[0].Annotators, sets[0].Attributes)
	if err != nil {
		return nil, err
	}
	showStatus(cmd.Context(), "Comparing the groups")
	return analysis.SummarizeRatings(sets[0], in.trim).ByGroup(by, in.trim, in.seed), nil
}

// group groups the annotators by what came with their judgments, and by the file of attributes.
func (in *groupFlags) group(cmd *cobra.Command, names []string, given []study.Attributes) (study.Grouping, error) {
	attributes, err := in.describe(cmd, names, given)
	if err != nil {
		return study.Grouping{}, err
	}
	by, err := study.GroupBy(in.by, attributes)
	if err != nil {
		return by, fmt.Errorf("%w\n--by takes a column that has one value for each annotator, in the judgments' file or in that of --attributes", err)
	}
	return by, nil
}

// describe returns each annotator's attributes, with those in the file of attributes.
func (in *groupFlags) describe(cmd *cobra.Command, names []string, given []study.Attributes) ([]study.Attributes, error) {
	attributes := make([]study.Attributes, len(names))
	if copy(attributes, given); in.attributes == "" {
		return attributes, nil
	}
	file, err := readFile(cmd, in.attributes)
	if err != nil {
		return nil, err
	}
	listed, err := importer.ReadAttributeFile(file)
	if err != nil {
		return nil, err
	}
	annotators := lists.Make(len(names), func(i int) study.Annotator { return study.Annotator{Name: names[i], Attributes: attributes[i]} })
	notes, err := listed.Apply(annotators)
	printNotes(cmd, notes...)
	return lists.Map(annotators, func(a study.Annotator) study.Attributes { return a.Attributes }), err
}
