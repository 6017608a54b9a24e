// Command loadgen measures how fast a server on this machine collects judgments. It
// makes a simulated study there, works through it, and checks that nothing was lost.
//
//	EXTREMA_TOKEN=$(extrema token) go run ./cmd/loadgen -kind survey -way pages
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"extrema/internal/design/simulate"
	"extrema/internal/study"
	"extrema/internal/testkit/load"
)

func main() {
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "loadgen:", err)
		os.Exit(1)
	}
}

// kinds has a study of each kind, with its number of items. Each has work for 60,000 judgments or more.
var kinds = map[string]struct {
	items  int
	design study.Design
}{
	"fixed":    {20_000, study.StandardDesign()},
	"adaptive": {20_000, study.Design{Kind: study.Adaptive, TupleSize: 4, Budget: 400_000}},
	"ratings":  {20_000, study.Design{Kind: study.Fixed, TupleSize: 1, JudgmentsPerTuple: 20}},
	"survey":   {40, study.Design{Kind: study.Survey, TupleSize: 4, Screens: 30, Respondents: 2000}},
	"systems":  {20_000, study.Design{Kind: study.Systems, TupleSize: 5, JudgmentsPerTuple: 50, Ties: true}},
}

func run(ctx context.Context) error {
	// Every collection of garbage takes processor time from the server.
	debug.SetGCPercent(800)
	world, options := simulate.Config{SkillSpread: simulate.UsualSkillSpread}, load.Options{}
	address := flag.String("url", "http://127.0.0.1:8080", "the server, on a loopback address")
	name := flag.String("kind", "fixed", "fixed, adaptive, ratings, survey or systems")
	flag.IntVar(&world.Items, "items", 0, "items in the study (default 20,000, or 40 in a survey)")
	flag.IntVar(&options.AtOnce, "annotators", 200, "annotators at once")
	flag.Float64Var(&world.Taste, "taste", 0, "the SD of their lasting tastes")
	flag.Float64Var(&world.Noise, "noise", simulate.DefaultNoise, "their noise, in SDs of the true scores")
	flag.Float64Var(&world.Clickers, "clickers", 0, "the share of them who click at random")
	flag.Uint64Var(&world.Seed, "seed", 1, "seed of the true scores and the design")
	perTuple := flag.Int("per-tuple", 0, "judgments of each tuple, in place of the kind's")
	budget := flag.Int("budget", 0, "make the study adaptive, with this many judgments")
	flag.StringVar((*string)(&options.Way), "way", string(load.API), "api, pages, or forms for the pages without JavaScript")
	flag.DurationVar(&options.Think, "think", 0, "mean time that an annotator takes over a task")
	flag.DurationVar(&options.Duration, "duration", 30*time.Second, "stop after this long")
	flag.IntVar(&options.Judgments, "judgments", 1_000_000, "stop after this many judgments")
	flag.IntVar(&options.Dashboards, "dashboards", 0, "dashboards that follow the study meanwhile")
	flag.Parse()
	kind, known := kinds[*name]
	if !known {
		return fmt.Errorf("there is no kind %q: see -help", *name)
	}
	design := kind.design
	design.Seed, design.JudgmentsPerTuple = world.Seed, cmp.Or(*perTuple, design.JudgmentsPerTuple)
	if *budget > 0 {
		design.Kind, design.Budget = study.Adaptive, *budget
	}
	world.Items, world.Annotators = cmp.Or(world.Items, kind.items), cmp.Or(design.Respondents, options.AtOnce)

	st, err := load.Create(ctx, *address, os.Getenv("EXTREMA_TOKEN"), simulate.New(world), design)
	if err != nil {
		return err
	}
	defer st.Close()
	fmt.Println("collecting in study", st.ID)
	result, err := st.Run(ctx, options)
	if err != nil {
		return err
	}
	report(result)
	if n := options.Dashboards; n > 0 {
		fmt.Printf("each of %d dashboards got %d updates, %d of them with a new reliability\n", n, result.Events/n, result.Curves/n)
	}
	if _, err := st.Verify(ctx, result.Acknowledged); err != nil {
		return err
	}
	accuracy, err := st.Accuracy(ctx)
	if err == nil {
		fmt.Printf("each is stored once; Spearman with the truth %.4f\n", accuracy)
	}
	return err
}

func report(result *load.Result) {
	const parts = 5
	fmt.Printf("%d judgments in %.1f s: %.0f a second; by fifths", len(result.Acknowledged), result.Elapsed.Seconds(), result.Rate(0, 1))
	for part := range parts {
		fmt.Printf(" %.0f", result.Rate(part, parts))
	}
	rounded := func(quantile float64) time.Duration { return result.Latency(quantile).Round(100 * time.Microsecond) }
	fmt.Printf("\nlatency p50 %v, p99 %v, max %v; %d retries, %d waits\n", rounded(0.5), rounded(0.99), rounded(1), result.Retries, result.Waits)
}
