package results

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// z95 is the half-width of a 95% interval, in standard errors.
const z95 = 1.96

// Label is what stands for an item in a chart or a table.
func Label(item *study.Item) string { return cmp.Or(item.Text, item.ID) }

// Plots returns the charts that every table has: its ranking, and how its values are spread.
func (t *Table) Plots() []chart.Chart {
	ranking, distribution := rankingChart(t.Label, t.Estimates), chart.Histogram("Distribution", t.Label, "Items", values(t.Estimates))
	if t.Blocked {
		ranking.Reading += " A score says how an item stands in its own block."
	}
	distribution.Reading = "How many items lie at each level."
	return []chart.Chart{ranking, distribution}
}

// rankingChart plots the items from the highest to the lowest. label names the values.
func rankingChart(label string, estimates []chart.Estimate) chart.Chart {
	c := chart.Ranked("Items by rank", label, estimates)
	c.Reading = "Each line is a 95% interval."
	return c
}

// Comparison plots two measures of the same items against each other.
func Comparison(xLabel, yLabel string, x, y []chart.Estimate) chart.Chart {
	return comparison(chart.Scatter, chart.Axis{Label: xLabel}, chart.Axis{Label: yLabel}, x, y)
}

func comparison(draw func(string, chart.Axis, chart.Axis, []chart.Point) chart.Chart, across, up chart.Axis, x, y []chart.Estimate) chart.Chart {
	points := lists.Make(len(x), func(i int) chart.Point { return chart.Point{X: x[i].Value, Y: y[i].Value, Name: x[i].Name} })
	c := draw(up.Label+" against "+across.Label, across, up, points)
	c.Reading = "Each dot is an item."
	if rho := scoring.Spearman(values(x), values(y)); !math.IsNaN(rho) {
		c.Reading += withMinus(" Spearman’s ρ is %.3f.", rho)
	}
	return c
}

func values(estimates []chart.Estimate) []float64 {
	return lists.Map(estimates, func(e chart.Estimate) float64 { return e.Value })
}

// MeanEstimate returns a mean with its 95% interval, which is Student's since a value may have few items.
func MeanEstimate(means *analysis.Means, row analysis.MeanRow) chart.Estimate {
	margin := z95 * row.Stderr
	if row.Freedom > 0 {
		margin = row.Stderr * distuv.StudentsT{Sigma: 1, Nu: row.Freedom}.Quantile(0.975)
	}
	return estimateWithin(means.Ends, cmp.Or(row.Value, "(blank)"), row.Score, margin)
}

// estimateWithin cuts an interval off at the ends of its scale, unless they are equal.
func estimateWithin(ends [2]float64, name string, value, margin float64) chart.Estimate {
	e := chart.Estimate{Name: name, Value: value, Low: value - margin, High: value + margin}
	if ends[0] < ends[1] {
		e.Low, e.High = max(e.Low, ends[0]), min(e.High, ends[1])
	}
	return e
}

// MeansChart plots the mean scores of a column's values. label names the scores.
func MeansChart(label string, means *analysis.Means) chart.Chart {
	estimates := lists.Map(means.Rows, func(row analysis.MeanRow) chart.Estimate { return MeanEstimate(means, row) })
	c := rankingChart(label, estimates)
	if c.Title = "Means by " + means.Column; means.Fitted {
		c.Title = "Scores by " + means.Column
	}
	return c
}
