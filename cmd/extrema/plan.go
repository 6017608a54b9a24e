package main

import (
	"fmt"
	"math"
	"runtime/debug"
	"strconv"

	"github.com/spf13/cobra"

	"extrema/internal/design"
	"extrema/internal/design/simulate"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

func planCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plan N [PILOT…]",
		Short: "Simulate what each design and budget would give for N items",
		Long: `Simulate a study of N items, and print the accuracy, reliability and cost of each
design and budget. Accuracy is Spearman's correlation with the true scores, and
accuracy_sd its spread over the runs. The cost leaves out a platform's fees.

Noise is an annotator's passing error, and taste their lasting one, which only more
people average out. Both are SDs, as a share of the items' spread. Together, 0.4 is an
easy question, such as the valence of words, and 0.8 a hard one. Give them with --noise
and --taste, or name the judgment files of a pilot study to have them estimated.`,
		Example: "  extrema plan 1000 --noise 0.6 --taste 0.5 --pay 15\n  extrema plan 1000 pilot.csv",
		Args:    cobra.ArbitraryArgs,
	}
	plan := simulate.Plan{SkillSpread: simulate.UsualSkillSpread}
	var price workPrice
	flags := cmd.Flags()
	flags.Float64Var(&plan.Noise, "noise", 0.3, "the annotators' noise")
	flags.Float64Var(&plan.Taste, "taste", 0.25, "the annotators' tastes; none if only --noise is given")
	flags.Float64SliceVar(&plan.PerItem, "budgets", []float64{2, 3, 4, 6, 10, 20}, "`numbers` of judgments per item, up to 100, with commas between")
	flags.Lookup("budgets").DefValue = "2,3,4,6,10,20"
	flags.IntVar(&plan.Size, "size", design.DefaultSize, "items in a tuple, from 2 to 9")
	flags.IntVar(&plan.Annotators, "annotators", simulate.DefaultAnnotators, "annotators, who all work at once")
	flags.Float64Var(&plan.Clickers, "clickers", 0, "`share` of the annotators who answer at random, from 0 to 1")
	flags.Float64Var(&plan.HardItems, "hard-items", 0, "`share` of the items that have three times the noise, from 0 to 1")
	flags.BoolVar(&plan.Skewed, "skewed", false, "let most items crowd at one end of the scale")
	flags.IntVar(&plan.Runs, "runs", 0, "simulations to average over (default: 3 to 50, more for a short list)")
	flags.Uint64Var(&plan.Seed, "seed", study.DefaultSeed, "another seed gives other simulations")
	flags.Float64Var(&price.seconds, "seconds", 0, "time that a judgment takes (default: 2 for each item and 2 to answer)")
	flags.Float64Var(&price.pay, "pay", study.UsualHourlyPay, "pay for an hour, in any currency")
	in, out := addJudgmentFlags(cmd), addOutputFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if plan.Items, err = strconv.Atoi(flags.Arg(0)); err != nil {
			return study.Errorf(study.Invalid, "give the number of items first, as in: extrema plan 1000 --noise 0.4")
		}
		if price.seconds == 0 {
			planned := study.Study{Design: study.Design{TupleSize: plan.Size}, Dimensions: make([]study.Dimension, 1)}
			price.seconds = planned.TaskTime().Seconds()
		}
		if !(price.seconds >= 0 && price.pay >= 0) {
			return study.Errorf(study.Invalid, "--seconds and --pay cannot be negative, or NaN")
		}
		if pilots := args[1:]; len(pilots) > 0 {
			if err := estimateFromPilot(cmd, in, pilots, &plan.Config); err != nil {
				return err
			}
		} else if flags.Changed("noise") && !flags.Changed("taste") {
			plan.Taste = 0
		}
		if err := plan.Check(); err != nil {
			return err
		}
		printNotes(cmd, fmt.Sprintf("Simulating %d items at noise %g and taste %g, with %s. Costs assume %g seconds a judgment and %g an hour.",
			plan.Items, plan.Noise, plan.Taste, study.Plural(plan.Annotators, "annotator"), price.seconds, price.pay))
		if plan.Shortens() {
			printNotes(cmd, "A shorter list, with as many judgments for each item, stands in where it gives the same accuracy and reliability.")
		}
		defer debug.SetGCPercent(debug.SetGCPercent(400)) // The heap is small, so collections would take a tenth of the time.
		plan.Progress = showProgress(cmd.Context(), "Simulating")
		outcomes, err := plan.Outcomes()
		if err != nil {
			return err
		}
		return out.write(cmd, planTable(outcomes, price))
	}
	return cmd
}

type workPrice struct{ seconds, pay float64 }

func estimateFromPilot(cmd *cobra.Command, in *judgmentFlags, paths []string, world *simulate.Config) error {
	if cmd.Flags().Changed("noise") || cmd.Flags().Changed("taste") {
		return study.Errorf(study.Invalid, "give either --noise and --taste or a pilot to estimate them from, not both")
	}
	pilot, err := in.read(cmd, paths)
	if err != nil {
		return err
	}
	showStatus(cmd.Context(), "Matching the pilot")
	estimate, err := simulate.EstimatePeople(pilot, world.Seed)
	if err != nil {
		return err
	}
	world.Noise, world.Taste = estimate.Noise, estimate.Taste
	tastes := fmt.Sprintf(" and a taste of %g.", world.Taste)
	if !estimate.ShowsTastes {
		tastes = ". It cannot show tastes, which takes several named annotators who meet items again, so a plan for few people may promise too much."
	}
	printNotes(cmd, fmt.Sprintf("The pilot's reliability corresponds to a noise of %g%s", world.Noise, tastes))
	return nil
}

func planTable(outcomes []simulate.Outcome, price workPrice) tabular.Table {
	columns := []string{"design", "method", "judgments", "tuples", "accuracy", "accuracy_sd", "reliability", "replication", "hours", "cost"}
	return tabular.NewTable(columns, len(outcomes), func(cells []tabular.Cell, i int) []tabular.Cell {
		o := outcomes[i]
		judgments := o.Tuples * o.PerTuple
		hours := float64(judgments) * price.seconds / 3600
		return append(cells, tabular.Text(string(o.Design)), tabular.Text(string(o.Method)), tabular.Int(judgments), tabular.Int(o.Tuples),
			tabular.Number(o.Accuracy), tabular.Number(o.AccuracySD), tabular.Number(o.Reliability), tabular.Number(o.Replication),
			tabular.Number(hours), tabular.Number(math.Round(hours*price.pay*100)/100))
	})
}
