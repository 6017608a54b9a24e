package evaluate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"extrema/internal/chart"
	"extrema/internal/models"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Point is one item on the scatter plot.
type Point struct {
	Item             models.Item
	Human, Predicted float64
	// Miss is Predicted − Human. On another scale, Predicted is first given the
	// human scores' mean and SD.
	Miss float64
}

// Numbers holds the figures of a model that gives scores.
type Numbers struct {
	MAE, Pearson, Spearman Interval
	// MeanMAE is the MAE of always guessing the mean human score.
	MeanMAE float64
	// SameScale is false where the scales differ, and there is then no MAE.
	SameScale bool
	// Points has the worst miss first.
	Points []Point
}

func (s *sample) addNumbers(pairs models.Sheet, opts Options, notes *models.Notes) {
	human, model := pairs.Human.Numbers, pairs.Models[0].Numbers
	s.human, s.model = newSeries(human), newSeries(model)
	mean, sd := stat.PopMeanStdDev(human, nil)
	modelMean, modelSD := stat.PopMeanStdDev(model, nil)
	stated := slices.Contains(slices.Concat(opts.SameScale, opts.OtherScale), s.Name)
	n := &Numbers{
		MAE:       bare(models.MAE(human, model)),
		Pearson:   bare(scoring.Pearson(human, model)),
		Spearman:  bare(scoring.Spearman(human, model)),
		MeanMAE:   models.MAE(human, slices.Repeat([]float64{mean}, len(human))),
		SameScale: slices.Contains(opts.SameScale, s.Name) || !stated && !models.ScalesDiffer(human, model),
		Points:    make([]Point, len(human)),
	}
	for i, item := range pairs.Items {
		aligned := model[i]
		if !n.SameScale && modelSD > 0 {
			aligned = mean + sd*(model[i]-modelMean)/modelSD
		}
		n.Points[i] = Point{Item: item, Human: human[i], Predicted: model[i], Miss: aligned - human[i]}
	}
	slices.SortStableFunc(n.Points, func(a, b Point) int { return cmp.Compare(math.Abs(b.Miss), math.Abs(a.Miss)) })
	s.Numbers = n

	if !n.SameScale {
		n.MAE = bare(math.NaN())
	}
	if !n.SameScale && !stated {
		notes.Addf("%s (%.3g to %.3g) seems to be on another scale than the human scores (%.3g to %.3g), so it has no MAE. If it is on theirs, name it under %s",
			s.Name, slices.Min(model), slices.Max(model), slices.Min(human), slices.Max(human), study.Field("same-scale"))
	}
	if math.IsNaN(n.Pearson.Value) {
		notes.Addf("%s has no correlation, because its predictions or the human scores are all alike", s.Name)
	}
}

// bare returns a figure that has no interval yet.
func bare(value float64) Interval { return Interval{value, math.NaN(), math.NaN()} }

// Scatter plots a model that gives numbers against the people.
func (m Model) Scatter() chart.Chart {
	points := lists.Map(m.Numbers.Points, func(p Point) chart.Point { return chart.Point{X: p.Human, Y: p.Predicted, Name: p.Item.Wording()} })
	c := chart.Scatter(m.Name+" against people", chart.Axis{Label: "Human score"}, chart.Axis{Label: "Prediction"}, points)
	c.Reading = "Each dot is an item."
	if c.Diagonal = m.Numbers.SameScale; c.Diagonal {
		c.Reading += " On the line, the model and the people agree."
	}
	return c
}
