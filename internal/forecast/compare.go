package forecast

import (
	"fmt"

	"extrema/internal/chart"
)

// A ComparedStudy is one of two studies whose reliability is compared.
type ComparedStudy struct {
	Name  string
	Curve *Curve
	Pace  Pace
}

// ByJudgments plots two studies' replication figures over their numbers of judgments.
func ByJudgments(pair [2]ComparedStudy) chart.Chart {
	c := comparisonChart(pair, func(ComparedStudy) float64 { return 1 })
	c.Title, c.X.Label, c.X.Whole = "Reliability for the judgments", "Judgments", true
	c.Reading = "The replication figure, which means the same in every kind of study. A judgment is one rating, or one best and worst pick."
	return c
}

// ByWork is ByJudgments over the time that annotators spent, if both studies were timed.
func ByWork(pair [2]ComparedStudy) (c chart.Chart, timed bool) {
	c = comparisonChart(pair, func(one ComparedStudy) float64 { return one.Pace.Task.Hours() })
	c.Title, c.X.Label = "Reliability for the money", "Hours of work"
	c.Reading = "The same curves, at each study’s mean time for a task with all of its questions. The higher one gives more for the same pay."
	return c, pair[0].Pace.Task > 0 && pair[1].Pace.Task > 0
}

func comparisonChart(pair [2]ComparedStudy, cost func(ComparedStudy) float64) chart.Chart {
	c := chart.Chart{X: chart.Axis{Include: []float64{0}}, Y: chart.Axis{Label: "Replication", Include: []float64{1}}}
	for i, one := range pair {
		line := chart.Series{Mark: chart.Line, Name: one.Name, Colour: [2]chart.Colour{chart.Accent, chart.Orange}[i]}
		for _, p := range one.Curve.Points() {
			if one.Curve.Firm(p) {
				point := p.Replicated().at(p.Judgments)
				point.X *= cost(one)
				line.Points = append(line.Points, point)
			}
		}
		c.Summary += one.summary()
		c.Series = append(c.Series, line)
	}
	c.Note = c.Summary
	return c
}

func (s ComparedStudy) summary() string {
	now := s.Curve.Now
	switch {
	case now.People.Alone():
		return s.Name + " has only one annotator, and so no figure. "
	case !s.Curve.Firm(now):
		return s.Name + " has too few judgments to measure. "
	}
	text := fmt.Sprintf("%s is at %.3f after %d judgments", s.Name, now.Replicated().Value, now.Judgments)
	if now.People.Unnamed {
		text += ", but names no annotators, so its figure cannot allow for how people differ"
	}
	return text + ". "
}
