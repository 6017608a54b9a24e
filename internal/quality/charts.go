package quality

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"extrema/internal/chart"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// Chart plots agreement against pace, on which careless work lies low and to the left.
func (r Review) Chart(annotators []study.Annotator) chart.Chart {
	others := chart.Series{Mark: chart.Dots, Name: "Not flagged"}
	flagged := chart.Series{Mark: chart.Dots, Name: "Flagged", Colour: chart.Orange}
	different := chart.Series{Mark: chart.Dots, Name: "Different view", Colour: chart.Teal}
	c := chart.Chart{
		Title: "Agreement and pace", Reading: "Each dot is an annotator whose judgments count.",
		X: chart.Axis{Label: "Median seconds per task", Include: []float64{0}}, Y: chart.Axis{Label: "Agreement", Include: []float64{1}},
		Rules: []chart.Rule{{Y: 0.5, Label: "Chance"}},
	}
	timed := slices.ContainsFunc(slices.Collect(maps.Values(r)), func(record *Record) bool { return len(record.Pace.Seconds) > 0 })
	if !timed {
		c.Title, c.X.Label, c.X.Whole = "Agreement and judgments", "Judgments", true
	}
	for i := range annotators {
		record := r.Of(annotators[i].ID)
		point := chart.Point{X: record.Pace.Median, Y: record.Agreement.Share, Name: annotators[i].Name}
		if !timed {
			point.X = float64(record.Judgments)
		}
		switch {
		case math.IsNaN(point.X + point.Y):
		case record.Flagged():
			flagged.Points = append(flagged.Points, point)
		case record.Agreement.Finding == scoring.DifferentView:
			different.Points = append(different.Points, point)
		default:
			others.Points = append(others.Points, point)
		}
	}
	c.Series = lists.Filter([]chart.Series{others, different, flagged}, func(s chart.Series) bool { return len(s.Points) > 0 })
	c.Summary = fmt.Sprintf("Of %d annotators, %d are flagged. The table has their figures.", len(others.Points)+len(different.Points)+len(flagged.Points), len(flagged.Points))
	return c
}

// Charts plots what there is of an annotator's times, and ratings on a scale or positions.
func (r *Record) Charts(scale study.Scale) (charts []chart.Chart) {
	if seconds := r.Pace.Seconds; len(seconds) > 0 {
		// One coffee break would squeeze every other task into a single bar.
		kept := len(seconds)
		for seconds[kept-1] > 5*r.Pace.Median {
			kept--
		}
		c := chart.Histogram("Time per task", "Seconds", "Tasks", seconds[:kept])
		c.Reading, c.X.Include = "From handing a task out to saving its answer.", []float64{0}
		if kept < len(seconds) {
			c.Note = fmt.Sprintf("Left out: %d that took over five times their median.", len(seconds)-kept)
		}
		charts = append(charts, c)
	}
	if r.Values.Total > 0 {
		var ratings []float64
		for rating, times := range r.Values.Counts {
			ratings = append(ratings, slices.Repeat([]float64{rating}, times)...)
		}
		c := chart.Histogram("Ratings given", "Rating", "Ratings", ratings)
		c.Reading, c.X.Include = "How they used the scale.", []float64{float64(scale.Min), float64(scale.Max)}
		charts = append(charts, c)
	}
	if p := &r.Positions; p.Size > 0 {
		across, shares := chart.Axis{Label: "Position"}, make([][]float64, 2)
		for position := range p.Size {
			across.Categories = append(across.Categories, strconv.Itoa(position+1))
			for side, picks := range p.both() {
				shares[side] = append(shares[side], 100*picks.Share(position))
			}
		}
		c := chart.Heat("Picks by position", across, chart.Axis{Label: "Pick", Categories: []string{"Best", "Worst"}}, shares, "%.0f%%")
		c.Reading = "In a shuffled order, careful picks fall about evenly."
		charts = append(charts, c)
	}
	return charts
}
