package scoring

import (
	"cmp"
	"math"
	"math/rand/v2"
	"sort"

	"gonum.org/v1/gonum/stat"
)

// Replicability is how well a study would agree with a fresh one of the same size, by other people.
type Replicability struct {
	// Value is the expected rank correlation of their scores, from 0 to 1.
	Value float64
	// Stderr is that of Value as an estimate.
	Stderr float64
	// Odds add up to (1 − Value) / Value, which is the error in units of signal.
	Odds Odds
	// Splits counts the splits behind the figure, and Items those that both halves scored.
	Splits, Items int
}

// Known reports whether there was enough data for a figure.
func (r Replicability) Known() bool { return r.Splits > 0 }

// Odds divide a study's error by what would lessen it. None is negative.
type Odds struct {
	// Noise falls in proportion to the judgments, Luck to the distinct tuples, and
	// Taste to the effective number of people. Where no tuple is judged twice, Noise includes Luck.
	Noise, Luck, Taste float64
}

// Replication estimates how well the judgments' scores would replicate. It splits whole
// tuples, so that the halves differ in the luck of the design, and also each tuple's
// judgments, which is what counts in a design that leaves no luck. Either way the halves
// share people, so it then takes out the agreement that is due to their tastes.
//
// opts.Splits is at most 30, and fewer in a large study, where splits hardly differ.
func Replication(js *Judgments, method Method, opts SplitOptions) Replicability {
	return NewTupleSet(js).Replication(method, opts)
}

// Replication is [Replication] for judgments that are already grouped.
func (ts *TupleSet) Replication(method Method, opts SplitOptions) Replicability {
	if ts = ts.withoutUnshown(); ts.len() < 2 {
		return Replicability{}
	}
	// The mean's precision grows with the items that all the splits rank between them.
	const totalWork, totalItems, most = 200_000, 15_000, 30
	opts.Splits = max(1, min(most, cmp.Or(max(opts.Splits, 0), most), totalWork/(len(ts.answers)+ts.items), totalItems/ts.items))
	fit, showings := ts.score(method, roughFit), ts.showings()
	split := func(deal func([]uint8, *rand.PCG)) Reliability {
		return overSplits(len(ts.answers), opts, ts.halfScorers(method), func(_ int, halves []uint8, random *rand.PCG) { deal(halves, random) })
	}
	luck, acrossTuples := showings.luck(fit.Components), ts.allowForHalving(method, split(ts.splitTuples))
	acrossAnswers := acrossTuples
	if spare := opts.SkipOdds && luck == 1 && acrossTuples.Known(); len(ts.answers) > ts.len() && !spare {
		acrossAnswers = split(ts.splitAnswers)
	}
	halves := acrossTuples
	if luck < 0.5 && acrossAnswers.Items >= halves.Items {
		halves = acrossAnswers
	}
	if !halves.Known() {
		return Replicability{}
	} else if !acrossAnswers.Known() || !acrossTuples.Known() {
		acrossAnswers, acrossTuples = halves, halves
	}
	halves.Spearman = luck*acrossTuples.Spearman + (1-luck)*acrossAnswers.Spearman
	tastes := showings.tastes(fit)
	if method != Counting && method != Weighted { // Counts fit no rivals, and weighted residuals already overstate tastes.
		tastes.variance *= 1 + ts.hiddenByRivals()
	}
	r := tastes.withOtherPeople(halves, fit, luck)
	if same := SpearmanBrown(halves.Spearman); same < 1 {
		r.Odds.Luck = r.Odds.Noise * max(0, 1-(1-acrossAnswers.SpearmanBrown)/(1-same))
		r.Odds.Noise -= r.Odds.Luck
	}
	return r
}

// allowForHalving raises the correlation of halves that have half of each item's tuples, since
// they lose more than Spearman-Brown expects. A count loses because few tuples do not divide evenly.
// A model also learns less of what the rivals are worth, which matters most where answers are clear.
// Both factors on the odds are set by simulation.
func (ts *TupleSet) allowForHalving(method Method, halves Reliability) Reliability {
	if halves.Spearman <= 0 {
		return halves
	}
	const fewest = 4
	members := float64(len(ts.members))
	tuples := members / float64(ts.items)
	rivals := tuples * (members/float64(ts.len()) - 1)
	loss := min(1.8, 2.4*halves.SpearmanBrown) * halves.SpearmanBrown / max(rivals, fewest)
	if method == Counting {
		loss = 2 / math.Pow(max(tuples, fewest), 2)
	}
	halves.Spearman = 1 / (1 + (1/halves.Spearman-1)/(1+loss))
	halves.SpearmanBrown = SpearmanBrown(halves.Spearman)
	return halves
}

// hiddenByRivals is the share by which a model's residuals understate tastes. Where items have few
// comparisons, a rival's score takes up part of each answer. It is set by simulation.
func (ts *TupleSet) hiddenByRivals() float64 {
	const fewest = 10
	size := float64(len(ts.members)) / float64(ts.len())
	comparisons := float64(len(ts.answers)) * size * (size - 1) / float64(ts.items)
	return 0.6 / max(comparisons, fewest)
}

// ReplicationOfHalves is [Replication] for an adaptive study. It has halves of its own, with
// different tuples, whose scores correlate as given.
func ReplicationOfHalves(js *Judgments, method Method, halves Reliability) Replicability {
	if !halves.Known() {
		return Replicability{}
	}
	ts := NewTupleSet(js)
	fit := ts.score(method, roughFit)
	t := ts.showings().tastes(fit)
	// Someone who gives many of an item's answers has also chosen its rivals, and the residuals
	// then hide part of their taste. The allowance starts at about a seventh, and is set by simulation.
	var overlap float64
	for _, o := range t.overlaps {
		overlap += o.acrossTuples / float64(halves.Items)
	}
	t.variance *= 1 + 1.5*min(max(overlap-0.15, 0), 0.25)
	return t.withOtherPeople(halves, fit, 1)
}

// withOtherPeople steps the halves' correlation up to the whole study, and takes from it the
// share of the scores' variance that comes from the tastes of people who are in both halves.
func (t tastes) withOtherPeople(halves Reliability, fit *Fit, luck float64) Replicability {
	same := SpearmanBrown(halves.Spearman)
	var overlap float64
	for _, o := range t.overlaps {
		overlap += o.at(luck) * o.sensitivity * o.sensitivity
	}
	n, shared := float64(halves.Items), crowding(fit.Scores)*overlap/max(sumOfSquares(fit.Scores), 1e-9)
	value := same
	if t.variance > 0 {
		value = max(0, rankCorrelation(linearCorrelation(same, n)-t.variance*shared, n))
	}
	r := newReplicability(value, same, halves)
	r.Stderr = math.Hypot(r.Stderr, t.stderr*shared)
	return r
}

// crowding is how much more an error of given variance disturbs the ranks of these scores than
// those of normal ones. Skewed scores have most of their items close together.
func crowding(scores []float64) float64 {
	known, _ := bothKnown(scores, scores)
	skew := stat.Skew(known, nil)
	if excess := skew*skew - 24/float64(len(known)); excess > 0 { // Chance alone seldom passes 24 / n.
		return 1 + 0.5*min(math.Sqrt(excess), 2)
	}
	return 1
}

// newReplicability is given the figure for other people and that for the same people.
func newReplicability(value, same float64, halves Reliability) Replicability {
	const leastSignal = 0.001
	// Fisher's error, carried through Spearman-Brown, has a factor of 2. Part of that is the choice of items, which stay.
	const spread = 1.6
	signal := max(value, leastSignal)
	return Replicability{
		Value: value, Splits: halves.Splits, Items: halves.Items,
		Stderr: spread * (1 - value) / math.Sqrt(float64(halves.Items-1)),
		Odds:   Odds{Noise: (1 - max(same, signal)) / signal, Taste: max(0, same-signal) / signal},
	}
}

// rankCorrelation returns the expected Spearman correlation of n normal pairs whose linear one is r (Moran 1948).
func rankCorrelation(r, n float64) float64 {
	r = max(r, 0)
	return 6 / (math.Pi * (n + 1)) * (math.Asin(r) + (n-2)*math.Asin(r/2))
}

// linearCorrelation is the inverse of rankCorrelation.
func linearCorrelation(rank, n float64) float64 {
	const steps = 1 << 30
	return float64(sort.Search(steps, func(i int) bool { return rankCorrelation(float64(i)/steps, n) >= rank })) / steps
}
