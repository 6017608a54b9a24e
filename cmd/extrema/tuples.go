package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"extrema/internal/design"
	"extrema/internal/importer"
	"extrema/internal/results"
	"extrema/internal/study"
)

func tuplesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tuples ITEMS",
		Short: "Make a balanced design from an item list",
		Long: `Make factor × N tuples from a list of N items. Every item appears equally often,
and no pair repeats unless the list is short. Items are written by id where the
list has ids. The server makes the same tuples from the same list and seed.

With --respondents, make a MaxDiff survey instead: a version for each respondent,
with items, pairs and positions as even as can be, within it and across them all.`,
		Example: "  extrema tuples words.txt -o tuples.csv\n  extrema tuples features.txt --respondents 300 --screens 12 -o versions.csv",
		Args:    cobra.ExactArgs(1),
	}
	in, out := addItemFlags(cmd), addOutputFlags(cmd)
	var spec design.Spec
	cmd.Flags().IntVar(&spec.Size, "size", design.DefaultSize, "items in a tuple, from 2 to 9")
	cmd.Flags().Float64Var(&spec.Factor, "factor", design.DefaultFactor, "tuples for each item of the list")
	cmd.Flags().Uint64Var(&spec.Seed, "seed", study.DefaultSeed, "another seed gives another design")
	var survey study.Design
	cmd.Flags().IntVar(&survey.Respondents, "respondents", 0, "make this many versions of a MaxDiff survey")
	cmd.Flags().IntVar(&survey.Screens, "screens", 0, "screens in a version (default: enough to show each item three times, up to 30)")
	cmd.MarkFlagsMutuallyExclusive("factor", "respondents")
	anchor := cmd.Flags().String("anchor", "", "`file` of published scores (item,score), some of whose items are mixed in for score --anchor")
	cmd.MarkFlagsMutuallyExclusive("anchor", "respondents")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		list, err := in.read(cmd, args[0])
		if err == nil && *anchor != "" {
			list, err = withAnchors(cmd, list, *anchor)
		}
		if err != nil {
			return err
		}
		showStatus(cmd.Context(), "Balancing")
		if cmd.Flags().Changed("respondents") {
			survey.TupleSize, survey.Seed = spec.Size, spec.Seed
			survey.Screens = cmp.Or(survey.Screens, study.SuggestedScreens(len(list.Items), spec.Size))
			screens, err := design.Versions(survey, list.Items)
			if err != nil {
				return err
			}
			printNotes(cmd, fmt.Sprintf("Versions: %d, each with %d of the %d items on %s.",
				survey.Respondents, design.ItemsPerVersion(survey, len(list.Items)), len(list.Items), study.Plural(survey.Screens, "screen")))
			return out.write(cmd, results.VersionTable(list.Items, design.Work(&study.Study{}, screens)))
		}
		if cmd.Flags().Changed("screens") {
			return errors.New("--screens is for a survey: say how many versions to make, with --respondents")
		}
		tuples, err := design.Fixed(list.Items, spec)
		if err != nil {
			return err
		}
		printNotes(cmd, coverageNote(len(list.Items), tuples))
		return out.write(cmd, results.DesignTable(list.Items, tuples, 0))
	}
	return cmd
}

func withAnchors(cmd *cobra.Command, list study.ItemList, path string) (study.ItemList, error) {
	file, err := readFile(cmd, path)
	if err != nil {
		return list, err
	}
	list, anchors, err := importer.AddAnchors(list, file, "")
	if err == nil {
		printNotes(cmd, fmt.Sprintf("New items: %d. Anchors: %d.", len(list.Items)-anchors, anchors))
	}
	return list, err
}

func coverageNote(items int, tuples [][]int32) string {
	shown := make([]int, items)
	for _, tuple := range tuples {
		for _, item := range tuple {
			shown[item]++
		}
	}
	fewest, most := slices.Min(shown), slices.Max(shown)
	if fewest == most {
		return fmt.Sprintf("Tuples: %d, with each item in %d.", len(tuples), most)
	}
	return fmt.Sprintf("Tuples: %d, with each item in %d to %d.", len(tuples), fewest, most)
}
