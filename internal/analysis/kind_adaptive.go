package analysis

import (
	"math"

	"extrema/internal/study"
	"extrema/scoring"
)

var adaptive = kind{
	methods:    []scoring.Method{scoring.Weighted, scoring.BradleyTerry, scoring.PlackettLuce},
	scoreNotes: []string{"The tuples were chosen adaptively, so there are no counting scores: every item met its equals."},
	// An item meets only its equals, so errors pass along the ranking and do not cancel. Set by simulation.
	extraError: 0.12,
	measure:    correlateHalves,
}

func correlateHalves(d *study.Dataset, method scoring.Method, opts ReliabilityOptions) *Reliability {
	var scores [2][]float64
	fit := func(half uint8) {
		own := judgmentsOf(d).Filter(func(i int) bool { return d.Halves[i] == half })
		scores[half] = scoring.Score(own, method, scoring.Options{SkipErrors: true, Tolerance: opts.Tolerance}).Scores
	}
	scoring.Parallel(func() { fit(0) }, func() { fit(1) })
	r := scoring.Correlate(scores[0], scores[1])
	if r.Known() { // There is one split, so the spread is a correlation's standard error.
		stderr := func(x float64) float64 { return (1 - x*x) / math.Sqrt(float64(r.Items-1)) }
		r.SpearmanSD, r.PearsonSD = stderr(r.Spearman), stderr(r.Pearson)
	}
	return &Reliability{Standard: Figure{r, method}, Replication: Replication{scoring.ReplicationOfHalves(judgmentsOf(d), method, r), method}, Notes: []string{
		"The tuples were chosen adaptively, so reliability compares the study's two independent halves. A random split would overstate it.",
	}}
}
