// Package simulate makes items with known scores and annotators who judge them,
// for planning, the demo, load tests and tests. Everything follows from a seed.
package simulate

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"extrema/internal/design"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

const (
	// DefaultNoise gives the standard design a split-half reliability of 0.98, as
	// published for word valence.
	DefaultNoise = 0.4
	// UsualSkillSpread leaves nineteen annotators in twenty between about half
	// and twice the typical noise.
	UsualSkillSpread = 0.3
	// DefaultAnnotators is the size of the crowd where none is given.
	DefaultAnnotators = 40
)

// A Config describes a simulated world. True scores have mean 0 and SD 1.
type Config struct {
	Items int
	// Annotators is DefaultAnnotators if left zero.
	Annotators int
	// Noise is the SD of the error with which a typical annotator sees an item.
	Noise float64
	// SkillSpread is the SD of the logarithm of the annotators' noise.
	SkillSpread float64
	// Taste is the SD of each person's lasting deviation from the truth on each item.
	Taste float64
	// TasteFactors, if set, makes all tastes mixtures of that many, so that they correlate across items.
	TasteFactors int
	// WorkloadRatio is how many times as fast the last annotator works as the first.
	WorkloadRatio float64
	// Minority is the share of annotators who share another truth. They come last.
	// MinorityAgreement is its correlation with the truth, from −1 to 1.
	Minority, MinorityAgreement float64
	// Clickers is the share of annotators who answer at random. They come first.
	Clickers float64
	// Skewed makes the truth exponential instead of normal: many items crowd at
	// the low end, as in offensiveness.
	Skewed bool
	// HardItems is the share of items that are seen with three times the noise.
	HardItems float64
	Seed      uint64
}

// A World is items with true scores, and the people who judge them. It does not
// change, so goroutines may share it, each with a generator of its own.
type World struct {
	// Items have ids and texts such as "item-7", numbered from zero.
	Items []study.Item
	// Truth is each item's true score. A caller may put in scores of its own.
	Truth      []float64
	Annotators []Annotator
	// difficulty multiplies the noise of each item.
	difficulty []float64
	config     Config
	seed       uint64
}

// New returns the world that c describes.
func New(c Config) *World {
	c.Annotators = cmp.Or(c.Annotators, DefaultAnnotators)
	w := &World{config: c, seed: c.Seed}
	rng := w.Rand(math.MaxUint64)
	for i := range c.Items {
		name := fmt.Sprintf("item-%d", i)
		score, difficulty := rng.NormFloat64(), 1.0
		if c.Skewed {
			score = rng.ExpFloat64() - 1
		}
		if rng.Float64() < c.HardItems {
			difficulty = 3
		}
		w.Items = append(w.Items, study.Item{ID: name, Text: name})
		w.Truth = append(w.Truth, score)
		w.difficulty = append(w.difficulty, difficulty)
	}
	w.drawAnnotators(rng)
	return w
}

// Rand returns a generator that depends only on the world's seed and on stream.
func (w *World) Rand(stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(w.seed^0x5eed5eed5eed5eed, stream))
}

// Answer returns the positions in shown, from zero, that an annotator picks.
func (w *World) Answer(rng *rand.Rand, annotator int, shown []int32) (best, worst int) {
	highest, lowest := math.Inf(-1), math.Inf(1)
	for position, item := range shown {
		seen := w.See(rng, annotator, item)
		if seen > highest {
			highest, best = seen, position
		}
		if seen <= lowest {
			lowest, worst = seen, position
		}
	}
	return best, worst
}

// Fixed simulates a fixed study in which each tuple is judged perTuple times, by
// different annotators while there are enough. Judgments come in passes over the
// tuples, as a server collects them. Another spec.Seed gives an independent study.
func (w *World) Fixed(spec design.Spec, perTuple int) (*study.Dataset, error) {
	tuples, err := design.Fixed(w.Items, spec)
	if err != nil {
		return nil, err
	}
	rng, data := w.Rand(spec.Seed), w.emptyDataset()
	w.deal(rng, len(tuples), perTuple, func(tuple, annotator int) { w.judge(data, rng, annotator, tuples[tuple]) })
	return data, nil
}

// Ratings simulates a rating study on an unbounded scale, dealt out as in Fixed.
func (w *World) Ratings(perItem int, seed uint64) *study.RatingSet {
	rng, data := w.Rand(seed), w.emptyDataset()
	set := &study.RatingSet{ItemList: data.ItemList, Annotators: data.Annotators}
	w.deal(rng, len(w.Items), perItem, func(item, annotator int) {
		set.Ratings = append(set.Ratings, study.Rating{Item: int32(item), Annotator: int32(annotator), Value: w.See(rng, annotator, int32(item))})
	})
	return set
}

// deal hands out each task once in each pass.
func (w *World) deal(rng *rand.Rand, tasks, passes int, do func(task, annotator int)) {
	// Each task goes round the annotators in one of several orders, so that it
	// is not always the same people who share a task.
	orders := make([][]int, min(tasks, 251))
	if w.config.WorkloadRatio > 1 { // A second use starts an order later, which would even out the workloads.
		orders = make([][]int, tasks)
	}
	for i := range orders {
		orders[i] = w.arrivals(rng)
	}
	for pass := range passes {
		for i := range tasks {
			do(i, orders[i%len(orders)][(pass+i/len(orders))%len(w.Annotators)])
		}
	}
}

func (w *World) emptyDataset() *study.Dataset {
	data := &study.Dataset{Items: w.Items, Annotators: lists.Map(w.Annotators, func(a Annotator) string { return a.Name })}
	data.Judgments.Items, data.Judgments.Annotators = len(w.Items), len(w.Annotators)
	return data
}

// judge shuffles the tuple, and adds the annotator's answer to data.
func (w *World) judge(data *study.Dataset, rng *rand.Rand, annotator int, tuple []int32) {
	rng.Shuffle(len(tuple), func(i, j int) { tuple[i], tuple[j] = tuple[j], tuple[i] })
	best, worst := w.Answer(rng, annotator, tuple)
	data.Judgments.Add(scoring.Judgment{Shown: tuple, Best: best, Worst: worst, Annotator: int32(annotator)})
}
