package analysis

import (
	"fmt"
	"math"
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// Mean is the method by which the halves of a rating study are scored.
const Mean scoring.Method = "mean"

// RatingReliability is how far one dimension's means can be trusted.
type RatingReliability struct {
	Reliability
	// Alpha and OrdinalAlpha are Krippendorff's, with the interval and the ordinal
	// metric. They are NaN where there is too little data, and with a trim, which would
	// raise them even for random ratings.
	Alpha, OrdinalAlpha float64
	Dimension           string
	Trim                float64
}

// MeasureRatingReliability splits each item's ratings at random and correlates the
// halves' means. With a trim, each half is cleaned on its own: cleaning first
// would use one half to correct the other, and always seem to help.
func MeasureRatingReliability(set *study.RatingSet, opts ReliabilityOptions) *RatingReliability {
	summary := SummarizeRatings(set, opts.Trim)
	figure, replication := splitRatings(set, opts)
	r := &RatingReliability{Standard: figure, Replication: replication, Dimension: set.Dimension, Trim: opts.Trim}
	r.setPeople(ratersOf(set))
	r.Alpha, r.OrdinalAlpha = math.NaN(), math.NaN()
	if opts.Trim == 0 {
		r.Alpha, r.OrdinalAlpha = alphas(len(set.Items), set.Ratings)
	}

	switch {
	case !figure.Known():
		r.Notes = append(r.Notes, "There are too few ratings to measure reliability: at least three items need two ratings each, and not all alike.")
	case 2*figure.Items < len(set.Items):
		r.Notes = append(r.Notes, fmt.Sprintf("Reliability rests on only %d of the %d items: the others have fewer than two ratings.", figure.Items, len(set.Items)))
	}
	if slices.Contains(summary.Outlier, true) {
		r.Notes = append(r.Notes, "There is no alpha after the cleanup, which would raise it even for random ratings. Judge the cleanup by the split-half figure.")
		// Among n values, none is more than √(n − 1) SDs from their mean.
		if !slices.ContainsFunc(summary.Rows, func(row RatingRow) bool { return float64((row.N+row.Outliers+1)/2-1) > opts.Trim*opts.Trim }) {
			r.Notes = append(r.Notes, "Half of an item's ratings are too few to hold an outlier, so the split-half figure cannot show what the cleanup does.")
		}
	}
	return r
}

// CompareCleanup measures a set without a trim and then, on the same splits, with that
// of opts if there is one.
func CompareCleanup(set *study.RatingSet, opts ReliabilityOptions) (measured []*RatingReliability) {
	for _, opts.Trim = range slices.Compact([]float64{0, opts.Trim}) {
		measured = append(measured, MeasureRatingReliability(set, opts))
	}
	return measured
}

// RatingNotes returns the measurements' notes, each once.
func RatingNotes(measured []*RatingReliability) []string {
	var notes []string
	for _, r := range measured {
		for _, note := range r.Notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// splitRatings splits each item's ratings for the standard figure, and the raters for the replication figure.
func splitRatings(set *study.RatingSet, opts ReliabilityOptions) (Figure, Replication) {
	itemOf := lists.Map(set.Ratings, func(r study.Rating) int32 { return r.Item })
	splits, scorers := scoring.SplitOptions{Splits: opts.Splits, Seed: opts.Seed}, halfMeans(len(set.Items), set.Ratings, opts.Trim)
	standard := scoring.SplitGroups(itemOf, splits, scorers)
	workloads, indexOf := raterWorkloads(set)
	replication := scoring.SplitPeople(workloads, indexOf, opinionsOf(set, workloads, indexOf), splits, scorers)
	// More ratings bring an item more raters, unless its raters repeat themselves.
	if odds := &replication.Odds; len(workloads) < len(set.Ratings) && replication.Value > 0 {
		odds.Taste = max(0, standard.SpearmanBrown-replication.Value) / max(replication.Value, 1/(1+odds.Noise))
		odds.Noise = max(0, odds.Noise-odds.Taste)
	}
	return Figure{standard, Mean}, Replication{replication, Mean}
}

// raterWorkloads takes each rating as another person's where the set does not tell raters apart.
func raterWorkloads(set *study.RatingSet) (workloads []scoring.Workload, indexOf []int32) {
	itemOf, raterOf, named := make([]int32, len(set.Ratings)), make([]int32, len(set.Ratings)), ratersOf(set).Count > 1
	for k, r := range set.Ratings {
		if itemOf[k], raterOf[k] = r.Item, r.Annotator; !named {
			raterOf[k] = int32(k)
		}
	}
	return scoring.Workloads(itemOf, raterOf)
}

func halfMeans(items int, ratings []study.Rating, trim float64) func() scoring.HalfScorer {
	return func() scoring.HalfScorer {
		// An item's second half is measured as an item of its own, numbered after the rest.
		halved, outlier := slices.Clone(ratings), make([]bool, len(ratings))
		both, means := make([]moments, 2*items), make([]float64, 2*items)
		return func(halves []uint8) (first, second []float64) {
			for k, half := range halves {
				halved[k].Item = ratings[k].Item + int32(half)*int32(items)
			}
			measure(both, halved, trim, outlier)
			for i := range both {
				means[i] = both[i].mean()
			}
			return means[:items], means[items:]
		}
	}
}
