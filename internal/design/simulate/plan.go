package simulate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"extrema/internal/analysis"
	"extrema/internal/design"
	"extrema/internal/study"
	"extrema/scoring"
)

const (
	// MaxPlanItems is the longest list that a plan simulates in full. At the same
	// judgments per item, longer lists come out the same.
	MaxPlanItems = 3000
	maxPerItem   = 100
	maxRuns      = 1000
	maxNoise     = 10
)

// A Plan asks what each design would achieve in a world.
type Plan struct {
	Config
	Size int
	// PerItem lists the budgets, as judgments divided by items.
	PerItem []float64
	// Runs is the number of worlds to average over. Zero gives short lists more.
	Runs int
	// Progress, if set, is told how many of the steps are done. Calls may overlap.
	Progress func(done, total int)
}

// An Outcome is what one design achieves at one budget, as means over the runs.
type Outcome struct {
	Design study.DesignKind
	Method scoring.Method
	// Each of the Tuples is judged PerTuple times.
	Tuples, PerTuple int
	// Accuracy is Spearman's correlation of the scores with the truth.
	Accuracy, AccuracySD float64
	// Reliability and Replication are the figures that the study would report, or
	// NaN where it would have none.
	Reliability, Replication float64
}

// Outcomes simulates each budget three ways: a fixed design scored by counting
// and by Bradley-Terry, and an adaptive one.
func (p Plan) Outcomes() ([]Outcome, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	if p.Runs == 0 {
		p.Runs = max(3, min(50, 6000/p.Items))
	}
	runs := make([][]Outcome, p.Runs)
	err := scoring.ParallelFor(p.Runs, func(run int) (err error) {
		runs[run], err = p.run(p.Seed*maxRuns + uint64(run))
		return err
	})
	if err != nil {
		return nil, err
	}

	outcomes := slices.Clone(runs[0])
	for i := range outcomes {
		var accuracy, reliability, replication []float64
		for _, run := range runs {
			accuracy = append(accuracy, run[i].Accuracy)
			reliability = append(reliability, run[i].Reliability)
			replication = append(replication, run[i].Replication)
		}
		o := &outcomes[i]
		o.Accuracy, o.AccuracySD = stat.MeanStdDev(accuracy, nil)
		o.Reliability, o.Replication = stat.Mean(reliability, nil), stat.Mean(replication, nil)
	}
	return outcomes, nil
}

// Check says which setting is out of range, without simulating anything.
func (p Plan) Check() error {
	if err := design.CheckSize(p.Size, p.Items); err != nil {
		return err
	}
	for _, c := range []struct {
		name             string
		value, low, high float64
	}{
		{"the number of items", float64(p.Items), float64(p.Size + 2), 10_000_000},
		{"the noise", p.Noise, 0, maxNoise},
		{"the taste", p.Taste, 0, maxNoise},
		{"the share of random clickers", p.Clickers, 0, 1},
		{"the share of hard items", p.HardItems, 0, 1},
		{"the number of annotators", float64(p.Annotators), 1, 10_000},
		{"the number of runs", float64(p.Runs), 0, maxRuns},
	} {
		if math.IsNaN(c.value) || c.value < c.low || c.value > c.high {
			return study.Errorf(study.Invalid, "%s must be from %.0f to %.0f", c.name, c.low, c.high)
		}
	}
	least := float64(design.MinBudget(p.Size, p.Size)) / float64(p.Size)
	outOfRange := func(perItem float64) bool { return math.IsNaN(perItem) || perItem < least || perItem > maxPerItem }
	if len(p.PerItem) == 0 || slices.ContainsFunc(p.PerItem, outOfRange) {
		return study.Errorf(study.Invalid, "with tuples of %d, a budget must be from %g to %d judgments per item",
			p.Size, math.Ceil(least*100)/100, maxPerItem)
	}
	return nil
}

func (p Plan) run(seed uint64) ([]Outcome, error) {
	config := p.Config
	config.Items, config.Seed = min(p.Items, MaxPlanItems), seed
	w := New(config)
	budget := func(items int, perItem float64) int {
		return max(design.MinBudget(items, p.Size), int(math.Round(perItem*float64(items))))
	}
	// The budget only ends an adaptive study, so a smaller study is a prefix.
	longest, err := w.Adaptive(p.Size, budget(config.Items, slices.Max(p.PerItem)), seed)
	if err != nil {
		return nil, err
	}

	var outcomes []Outcome
	for _, perItem := range p.PerItem {
		// The standard 2N tuples, or fewer where the budget does not divide.
		perTuple := int(math.Ceil(perItem / design.DefaultFactor))
		spec := design.Spec{Size: p.Size, Factor: perItem / float64(perTuple), Seed: seed}
		fixed, err := w.Fixed(spec, perTuple)
		if err != nil {
			return nil, err
		}
		tuples := int(math.Round(spec.Factor * float64(p.Items)))
		adaptive := prefix(longest, budget(config.Items, perItem))
		for _, c := range []struct {
			data    *study.Dataset
			outcome Outcome
		}{
			{fixed, Outcome{Design: study.Fixed, Method: scoring.Counting, Tuples: tuples, PerTuple: perTuple}},
			{fixed, Outcome{Design: study.Fixed, Method: scoring.BradleyTerry, Tuples: tuples, PerTuple: perTuple}},
			{adaptive, Outcome{Design: study.Adaptive, Method: scoring.Weighted, Tuples: budget(p.Items, perItem), PerTuple: 1}},
		} {
			data, o := c.data, c.outcome
			r := analysis.MeasureReliability(data, analysis.ReliabilityOptions{Method: o.Method, Splits: 2, Seed: seed})
			o.Accuracy, o.Reliability, o.Replication = w.Accuracy(data, o.Method), math.NaN(), math.NaN()
			if r.Standard.Known() {
				o.Reliability = r.Standard.Spearman
			}
			if r.Replication.Known() {
				o.Replication = r.Replication.Value
			}
			outcomes = append(outcomes, o)
		}
	}
	return outcomes, nil
}

// Accuracy returns Spearman's correlation of the data's scores with the truth.
func (w *World) Accuracy(data *study.Dataset, method scoring.Method) float64 {
	return scoring.Spearman(w.Truth, scoring.Score(&data.Judgments, method, scoring.Options{SkipErrors: true}).Scores)
}

// prefix returns an adaptive study as it stood after n judgments.
func prefix(data *study.Dataset, n int) *study.Dataset {
	early := *data
	early.Judgments, early.Halves = *data.Judgments.Filter(func(i int) bool { return i < n }), data.Halves[:n]
	return &early
}
