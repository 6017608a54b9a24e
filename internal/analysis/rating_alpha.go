package analysis

import (
	"math"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// alphas returns Krippendorff's alpha with the interval and the ordinal metric,
// or NaN where the ratings that can be paired do not vary. The ordinal distance
// of two values is the difference of their average ranks, so one formula serves.
func alphas(items int, ratings []study.Rating) (interval, ordinal float64) {
	counts := make([]int, items)
	for _, r := range ratings {
		counts[r.Item]++
	}
	paired := lists.Filter(ratings, func(r study.Rating) bool { return counts[r.Item] >= 2 })
	values := lists.Map(paired, func(r study.Rating) float64 { return r.Value })
	return alpha(items, paired, values), alpha(items, paired, scoring.Ranks(values))
}

// alpha returns 1 − Do/De for squared differences. Over m values these sum, pair
// by pair, to m times the squared deviations from the mean, so it takes linear time.
func alpha(items int, ratings []study.Rating, values []float64) float64 {
	var all moments
	units := make([]moments, items)
	for k, r := range ratings {
		units[r.Item].add(values[k])
		all.add(values[k])
	}
	if !(all.deviations() > 0) {
		return math.NaN()
	}
	observed := 0.0
	for _, unit := range units {
		if unit.n > 1 {
			observed += unit.n * unit.deviations() / (unit.n - 1)
		}
	}
	return 1 - observed/(all.n*all.deviations()/(all.n-1))
}
