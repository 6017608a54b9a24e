package evaluate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"extrema/internal/models"
	"extrema/internal/study/lists"
)

// A sample is a model's figures with the paired answers behind them.
type sample struct {
	Model
	human, model series
	// right is 1 for each item with the right label.
	right []float64
	draws []draw
}

// A series can rank any resample of its values without sorting again, which halves
// the time of `extrema evaluate` on 10,000 items.
type series struct {
	values []float64
	// level gives each value's place among the different values, lowest first.
	level []int
}

func newSeries(values []float64) series {
	levels := slices.Compact(slices.Sorted(slices.Values(values)))
	return series{values, lists.Map(values, func(x float64) int { return sort.SearchFloat64s(levels, x) })}
}

// rank writes the average ranks that the values have when each is drawn as often
// as counts says. It reports whether the drawn values vary. byLevel is scratch space.
func (s series) rank(ranks, counts, byLevel []float64) bool {
	clear(byLevel)
	for i, level := range s.level {
		byLevel[level] += counts[i]
	}
	below, varies := 0.0, true
	for level, ties := range byLevel {
		varies = varies && ties < float64(len(counts))
		byLevel[level] = below + (ties+1)/2
		below += ties
	}
	for i, level := range s.level {
		ranks[i] = byLevel[level]
	}
	return varies
}

// A draw holds MAE, Pearson, Spearman and accuracy on one resample.
type draw [4]float64

// resample fills draws from resamples of the items, each kept as a count per item.
func (s *sample) resample(draws []draw, random *rand.Rand) {
	vector := func() []float64 { return make([]float64, s.N) }
	counts, humanRanks, modelRanks, scratch := vector(), vector(), vector(), vector()
	misses := lists.Make(len(s.human.values), func(i int) float64 { return math.Abs(s.model.values[i] - s.human.values[i]) })
	for k := range draws {
		clear(counts)
		for range s.N {
			counts[random.IntN(s.N)]++
		}
		d := draw{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
		if s.Numbers != nil {
			if s.Numbers.SameScale {
				d[0] = floats.Dot(misses, counts) / float64(s.N)
			}
			if s.human.rank(humanRanks, counts, scratch) && s.model.rank(modelRanks, counts, scratch) {
				d[1], d[2] = stat.Correlation(s.human.values, s.model.values, counts), stat.Correlation(humanRanks, modelRanks, counts)
			}
		}
		if s.Labels != nil {
			d[3] = floats.Dot(s.right, counts) / float64(s.N)
		}
		draws[k] = d
	}
}

// bootstrap gives every figure its percentile interval. Each batch of resamples
// has its own random stream, so the number of cores does not matter, and models
// that answer the same items meet the same resamples.
func bootstrap(ctx context.Context, samples []*sample, opts Options) error {
	const batch = 25
	batches := (opts.Resamples + batch - 1) / batch
	for _, s := range samples {
		s.draws = make([]draw, opts.Resamples)
	}
	err := models.RunSteps(ctx, len(samples)*batches, opts.Progress, func(step int) error {
		s, b := samples[step/batches], step%batches
		s.resample(s.draws[b*batch:min((b+1)*batch, opts.Resamples)], rand.New(rand.NewPCG(opts.Seed, uint64(b))))
		return nil
	})
	if err != nil {
		return err
	}
	for _, s := range samples {
		if s.Numbers != nil {
			for figure, interval := range []*Interval{&s.Numbers.MAE, &s.Numbers.Pearson, &s.Numbers.Spearman} {
				interval.span(s.draws, figure)
			}
		}
		if s.Labels != nil {
			s.Labels.Accuracy.span(s.draws, 3)
		}
	}
	return nil
}

func (iv *Interval) span(draws []draw, figure int) {
	values := slices.DeleteFunc(lists.Map(draws, func(d draw) float64 { return d[figure] }), math.IsNaN)
	if len(values) > 0 {
		slices.Sort(values)
		iv.Low, iv.High = stat.Quantile(0.025, stat.Empirical, values, nil), stat.Quantile(0.975, stat.Empirical, values, nil)
	}
}
