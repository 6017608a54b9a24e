package scoring

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// DefaultSplits is the number of random splits that papers average over.
const DefaultSplits = 100

// minShared is the fewest items, scored in both halves, worth correlating.
const minShared = 3

// SplitOptions say how to split. The zero value gives the defaults.
type SplitOptions struct {
	// Splits is the number of random splits to average over.
	Splits int
	Seed   uint64
	// SkipOdds spares [Replication] two fits where only its Odds need them. Noise then includes Luck.
	SkipOdds bool
}

// Reliability is how well the scores of two halves of a study agree, as means
// and standard deviations over splits. No field is ever NaN.
type Reliability struct {
	Spearman, SpearmanSD float64
	Pearson, PearsonSD   float64
	// SpearmanBrown steps Spearman up from half the study to all of it.
	SpearmanBrown float64
	// Splits counts the splits that gave a correlation.
	Splits int
	// Items is the mean number of items that both halves scored.
	Items int
}

// Known reports whether there was enough data for a figure.
func (r Reliability) Known() bool { return r.Splits > 0 }

// A HalfScorer scores all items twice: from the observations whose entry in
// halves is 0, and from those where it is 1. It gives NaN for an item that a half
// cannot score, and may reuse both slices in its next call.
type HalfScorer func(halves []uint8) (first, second []float64)

// SplitGroups is split-half reliability for any kind of observation. groupOf
// gives each observation's group, such as a judgment's tuple or a rating's item.
// Each group is halved at random, with an odd observation going to either half,
// and groups of one are shared out evenly. Splits run in parallel, and newScorer is
// called once for each worker.
func SplitGroups(groupOf []int32, opts SplitOptions, newScorer func() HalfScorer) Reliability {
	if len(groupOf) == 0 {
		return Reliability{}
	}
	var sorted countingSort
	sorted.sort(groupOf, int(slices.Max(groupOf))+1)
	groups := make([][]int32, 0, len(sorted.ends))
	var singles []int32
	// Groups draw in the order of their first observations, so their numbers change nothing.
	for i, g := range groupOf {
		if group := sorted.group(g); len(group) == 1 {
			singles = append(singles, group[0])
		} else if group[0] == int32(i) {
			groups = append(groups, group)
		}
	}
	groups = append(groups, singles)
	return overSplits(len(groupOf), opts, newScorer, func(_ int, halves []uint8, random *rand.PCG) {
		for _, group := range groups {
			halve(group, halves, random)
		}
	})
}

// evenSplits lists, for each small size, every way to halve a group, as bits.
var evenSplits = func() (ways [11][]uint16) {
	for size := range ways {
		for way := range uint16(1) << size {
			if ones := bits.OnesCount16(way); ones == size/2 || ones == (size+1)/2 {
				ways[size] = append(ways[size], way)
			}
		}
	}
	return ways
}()

// halve picks half of the group: with one draw if it is small, and otherwise by
// selection sampling.
func halve(group []int32, halves []uint8, random *rand.PCG) {
	if len(group) < len(evenSplits) {
		ways := evenSplits[len(group)]
		draw, _ := bits.Mul64(random.Uint64(), uint64(len(ways)))
		way := ways[draw]
		for _, i := range group {
			halves[i] = uint8(way & 1)
			way >>= 1
		}
		return
	}
	left := uint64(len(group))
	wanted := (left + random.Uint64()&1) / 2
	for _, i := range group {
		draw, _ := bits.Mul64(random.Uint64(), left)
		chosen := (draw - wanted) >> 63 // A branch on draw < wanted would be mispredicted half the time.
		halves[i], wanted, left = uint8(chosen), wanted-chosen, left-1
	}
}

// overSplits averages over splits of n observations. Each split has a generator of
// its own, so the result does not depend on which worker ran it.
func overSplits(n int, opts SplitOptions, newScorer func() HalfScorer, split func(number int, halves []uint8, random *rand.PCG)) Reliability {
	if opts.Splits <= 0 {
		opts.Splits = DefaultSplits
	}
	results := make([]Reliability, opts.Splits)
	withWorkers(opts.Splits, func() func(int) {
		score, halves := newScorer(), make([]uint8, n)
		var rankers [2]ranker
		return func(i int) {
			split(i, halves, rand.NewPCG(opts.Seed, uint64(i+1)*0x9e3779b97f4a7c15))
			first, second := score(halves)
			results[i] = correlate(first, second, &rankers)
		}
	})

	var spearmans, pearsons []float64
	var items int
	for _, r := range results {
		if r.Known() {
			spearmans, pearsons = append(spearmans, r.Spearman), append(pearsons, r.Pearson)
			items += r.Items
		}
	}
	// Where most splits fail, the rest would overstate the reliability.
	if 2*len(spearmans) <= opts.Splits {
		return Reliability{}
	}
	r := Reliability{Splits: len(spearmans), Items: items / len(spearmans)}
	r.Spearman, r.SpearmanSD = meanAndSD(spearmans)
	r.Pearson, r.PearsonSD = meanAndSD(pearsons)
	r.SpearmanBrown = SpearmanBrown(r.Spearman)
	return r
}

func meanAndSD(x []float64) (mean, sd float64) {
	if len(x) == 1 {
		return x[0], 0
	}
	return stat.MeanStdDev(x, nil)
}

// Correlate returns the reliability of one given split, from its halves' scores.
func Correlate(first, second []float64) Reliability { return correlate(first, second, new([2]ranker)) }

func correlate(first, second []float64, rankers *[2]ranker) Reliability {
	first, second = bothKnown(first, second)
	linear := pearson(first, second)
	if len(first) < minShared || math.IsNaN(linear) {
		return Reliability{}
	}
	ranked := pearson(rankers[0].rank(first), rankers[1].rank(second))
	return Reliability{Spearman: ranked, Pearson: linear, SpearmanBrown: SpearmanBrown(ranked), Splits: 1, Items: len(first)}
}
