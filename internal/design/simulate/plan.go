package simulate

import (
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"extrema/internal/analysis"
	"extrema/internal/design"
	"extrema/internal/study"
	"extrema/scoring"
)

const (
	maxPerItem = 100
	maxRuns    = 1000
	maxNoise   = 10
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
	const rows = 3 // for each budget
	runs := make([][]Outcome, p.Runs)
	for run := range runs {
		runs[run] = make([]Outcome, rows*len(p.PerItem))
	}
	var done atomic.Int64
	// A run's two designs are jobs of their own, so that three runs keep two cores busy.
	err := scoring.ParallelFor(2*p.Runs, func(job int) error {
		run, simulate, first := job%p.Runs, p.adaptive, 2
		if job >= p.Runs {
			simulate, first = p.fixed, 0
		}
		config := p.Config
		config.Items, config.Seed = p.listLength(study.Fixed, 0), p.Seed*maxRuns+uint64(run)
		return simulate(New(config), func(budget int, outcomes ...Outcome) {
			if copy(runs[run][rows*budget+first:], outcomes); p.Progress != nil {
				p.Progress(int(done.Add(1)), 2*p.Runs*len(p.PerItem))
			}
		})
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

// Shortens reports whether some of the outcomes come from a shorter list.
func (p Plan) Shortens() bool { return p.listLength(study.Adaptive, slices.Max(p.PerItem)) < p.Items }

// listLength returns how many items stand in for the list. At the same judgments per item, a longer
// list comes out the same, once annotators have enough judgments each for their weights to show.
func (p Plan) listLength(kind study.DesignKind, perItem float64) int {
	const longest, smallBudget = 3000, 4
	enough := max(2000, 50*p.Annotators)
	if p.Clickers > 0 {
		enough = longest
	} else if kind == study.Adaptive && perItem > smallBudget { // These take most of the time, and vary least.
		enough = max(600, 15*p.Annotators)
	}
	return min(p.Items, enough, longest)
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

// largestFirst returns the budgets' indexes. A smaller study is often a prefix of one already simulated.
func (p Plan) largestFirst() []int {
	order := make([]int, len(p.PerItem))
	floats.Argsort(slices.Clone(p.PerItem), order)
	slices.Reverse(order)
	return order
}

// fixed reports the outcomes by counting and by Bradley-Terry at each budget.
func (p Plan) fixed(w *World, report func(budget int, outcomes ...Outcome)) error {
	studies := map[float64]*study.Dataset{}
	for _, i := range p.largestFirst() {
		// The standard 2N tuples, or fewer where the budget does not divide.
		perTuple := int(math.Ceil(p.PerItem[i] / design.DefaultFactor))
		spec := design.Spec{Size: p.Size, Factor: p.PerItem[i] / float64(perTuple), Seed: w.seed}
		tuples, err := design.Count(w.Items, spec)
		if err == nil && studies[spec.Factor] == nil {
			studies[spec.Factor], err = w.Fixed(spec, perTuple)
		}
		if err != nil {
			return err
		}
		data := prefix(studies[spec.Factor], tuples*perTuple)
		o := Outcome{Design: study.Fixed, Tuples: int(math.Round(spec.Factor * float64(p.Items))), PerTuple: perTuple}
		report(i, w.measure(data, scoring.Counting, o), w.measure(data, scoring.BradleyTerry, o))
	}
	return nil
}

// adaptive reports the outcome at each budget.
func (p Plan) adaptive(whole *World, report func(budget int, outcomes ...Outcome)) (err error) {
	studies := map[int]*study.Dataset{}
	for _, i := range p.largestFirst() {
		budget := func(items int) int {
			return max(design.MinBudget(items, p.Size), int(math.Round(p.PerItem[i]*float64(items))))
		}
		w, items := *whole, p.listLength(study.Adaptive, p.PerItem[i])
		if w.Items, w.Truth = w.Items[:items], w.Truth[:items]; studies[items] == nil {
			if studies[items], err = w.Adaptive(p.Size, budget(items), w.seed); err != nil {
				return err
			}
		}
		o := Outcome{Design: study.Adaptive, Tuples: budget(p.Items), PerTuple: 1}
		report(i, w.measure(prefix(studies[items], budget(items)), scoring.Weighted, o))
	}
	return nil
}

// rankTolerance ends a fit once the order of the items has settled, which saves a third of the time.
const rankTolerance = 0.02

// measure completes an outcome with what the method makes of the data.
func (w *World) measure(data *study.Dataset, method scoring.Method, o Outcome) Outcome {
	r := analysis.MeasureReliability(data, analysis.ReliabilityOptions{Method: method, Splits: 2, Seed: w.seed, SkipOdds: true, Tolerance: rankTolerance})
	o.Method, o.Accuracy, o.Reliability, o.Replication = method, w.Accuracy(data, method), math.NaN(), math.NaN()
	if r.Standard.Known() {
		o.Reliability = r.Standard.Spearman
	}
	if r.Replication.Known() {
		o.Replication = r.Replication.Value
	}
	return o
}

// Accuracy returns Spearman's correlation of the data's scores with the truth.
func (w *World) Accuracy(data *study.Dataset, method scoring.Method) float64 {
	return scoring.Spearman(w.Truth, scoring.Score(&data.Judgments, method, scoring.Options{SkipErrors: true, Tolerance: rankTolerance}).Scores)
}

// prefix returns a study as it stood after n judgments.
func prefix(data *study.Dataset, n int) *study.Dataset {
	early := *data
	early.Judgments, early.Halves = *data.Judgments.Filter(func(i int) bool { return i < n }), data.Halves[:min(n, len(data.Halves))]
	return &early
}
