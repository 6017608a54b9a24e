package analysis

import (
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// ByGroup scores each group's judgments alone, by the method of these scores and all on one scale.
// Reliability is that of the default method, as for a whole study.
func (s *Scores) ByGroup(by study.Grouping, scale Scale, seed uint64) *Groups {
	d, workloads := s.data, make([]int, len(s.data.Annotators))
	for i := range d.Judgments.Len() {
		workloads[d.Judgments.At(i).Annotator]++
	}
	g, expected := formGroups(by, d.Items, workloads), s.Fit
	if s.Method != scoring.BradleyTerry { // The test is the same whatever the method.
		expected = scoring.Score(judgmentsOf(d), scoring.BradleyTerry, scoring.Options{SkipErrors: true})
	}
	fits := make([]*scoring.Fit, len(g.Groups))
	g.forEach(func(group int) { fits[group] = Score(g.judgmentsOf(group, d), ScoreOptions{Method: s.Method}).Fit })
	g.measureWith(ReliabilityOptions{Seed: seed}, func(group int, opts ReliabilityOptions) *Reliability {
		return MeasureReliability(g.judgmentsOf(group, d), opts)
	})
	if s.Method != scoring.Counting {
		equate(fits, s.Fit)
	}
	if s.Anchored != nil {
		toPublishedScale(fits, s)
	}
	together := Scores{Method: s.Method}
	for _, fit := range fits {
		together.Values = append(together.Values, fit.Scores...)
	}
	factor, shift := together.Rescaling(scale)
	for group, fit := range fits {
		g.Groups[group].Scores = lists.Map(fit.Scores, func(score float64) float64 { return rounded(score*factor + shift) })
		g.Groups[group].Stderrs = lists.Map(fit.Errors, func(stderr float64) float64 { return stderr * factor })
	}
	g.compare(scoring.Residuals(&d.Judgments, expected.Scores), seed)
	return g
}

// judgmentsOf returns a group's part of the data, as if nobody else had taken part.
func (g *Groups) judgmentsOf(group int, d *study.Dataset) *study.Dataset {
	names, indexOf := g.members(group, d.Annotators)
	own := &study.Dataset{ItemList: d.ItemList, Dimension: d.Dimension, Annotators: names}
	for i := range d.Judgments.Len() {
		j := d.Judgments.At(i)
		if j.Annotator = indexOf[j.Annotator]; j.Annotator == scoring.None {
			continue
		}
		own.Judgments.Add(j)
		if d.Adaptive() {
			own.Halves = append(own.Halves, d.Halves[i])
		}
	}
	return own
}

// ByGroup averages each group's ratings alone. trim is the one with which the summary was made.
func (s *RatingSummary) ByGroup(by study.Grouping, trim float64, seed uint64) *Groups {
	set, workloads := s.Set, make([]int, len(s.Set.Annotators))
	for _, r := range set.Ratings {
		workloads[r.Annotator]++
	}
	g := formGroups(by, set.Items, workloads)
	g.forEach(func(group int) {
		// Outliers are judged within the group, or a minority's view would be trimmed away.
		own := SummarizeRatings(g.ratingsOf(group, set), trim)
		g.Groups[group].Scores, g.Groups[group].Stderrs = own.Means(), own.Stderrs()
	})
	g.measureWith(ReliabilityOptions{Trim: trim, Seed: seed}, func(group int, opts ReliabilityOptions) *Reliability {
		return &MeasureRatingReliability(g.ratingsOf(group, set), opts).Reliability
	})
	g.compare(s.Residuals(), seed)
	return g
}

func (g *Groups) ratingsOf(group int, set *study.RatingSet) *study.RatingSet {
	names, indexOf := g.members(group, set.Annotators)
	own := &study.RatingSet{ItemList: set.ItemList, Dimension: set.Dimension, Annotators: names}
	for _, r := range set.Ratings {
		if r.Annotator = indexOf[r.Annotator]; r.Annotator != scoring.None {
			own.Ratings = append(own.Ratings, r)
		}
	}
	return own
}

// Residuals returns each rating's distance from its item's mean.
func (s *RatingSummary) Residuals() []scoring.Residual {
	residuals := make([]scoring.Residual, len(s.Set.Ratings))
	for k, r := range s.Set.Ratings {
		residuals[k] = scoring.Residual{Item: r.Item, Annotator: r.Annotator, Value: r.Value - s.Rows[r.Item].Mean}
	}
	return residuals
}
