package predict

import (
	"fmt"
	"slices"

	"extrema/internal/chart"
	"extrema/internal/models"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// An Estimate is a model's score for a text.
type Estimate struct {
	Item  models.Item
	Score float64
}

// A HeldOut is the estimate of a scored text by the fold that did not learn from it.
type HeldOut struct {
	Estimate
	Human float64
}

// A Result holds the estimates and their quality.
type Result struct {
	Model Model
	Folds int
	// MAE and Pearson are over all of HeldOut. Pearson is NaN if nothing varies.
	MAE, Pearson float64
	// MeanMAE is the MAE of always guessing the mean.
	MeanMAE float64
	// SameScale is false for the average of a lexicon on another scale, whose MAE is NaN.
	SameScale bool
	HeldOut   []HeldOut
	Estimates []Estimate
	Notes     models.Notes
}

// Summary says in one sentence what the estimates are worth.
func (r *Result) Summary() string {
	summary := fmt.Sprintf("These are estimates by %s, not human scores. In %d-fold cross-validation on %d texts r is %.3f", r.Model, r.Folds, len(r.HeldOut), r.Pearson)
	if r.SameScale {
		summary += fmt.Sprintf(" and the MAE %.3f (%.3f for always guessing the mean)", r.MAE, r.MeanMAE)
	}
	return summary + "."
}

// Scatter plots the held-out estimates against the human scores.
func (r *Result) Scatter() chart.Chart {
	points := lists.Map(r.HeldOut, func(h HeldOut) chart.Point { return chart.Point{X: h.Human, Y: h.Score, Name: h.Item.Wording()} })
	c := chart.Scatter("Held-out estimates against people", chart.Axis{Label: "Human score"}, chart.Axis{Label: "Estimate"}, points)
	c.Reading, c.Diagonal = "Each dot is a scored text, estimated without its fold.", r.SameScale
	return c
}

// Table returns the cross-validation: model,mae,pearson,mean_mae,n,folds.
func (r *Result) Table() tabular.Table {
	return tabular.NewTable([]string{"model", "mae", "pearson", "mean_mae", "n", "folds"}, 1, func(cells []tabular.Cell, _ int) []tabular.Cell {
		return append(cells, tabular.Text(string(r.Model)), tabular.Number(r.MAE), tabular.Number(r.Pearson),
			tabular.Number(r.MeanMAE), tabular.Int(len(r.HeldOut)), tabular.Int(r.Folds))
	})
}

// EstimatesTable returns text,score and, so that no row passes for a human
// score wherever it is pasted, estimated,model,cv_mae,cv_pearson. The item's id
// follows if the texts have ids.
func (r *Result) EstimatesTable() tabular.Table {
	columns := []string{"text", "score", "estimated", "model", "cv_mae", "cv_pearson"}
	if slices.ContainsFunc(r.Estimates, func(e Estimate) bool { return e.Item.ID != e.Item.Wording() }) {
		columns = append(columns, "item")
	}
	return tabular.NewTable(columns, len(r.Estimates), func(cells []tabular.Cell, i int) []tabular.Cell {
		e := r.Estimates[i]
		return append(cells, tabular.Text(e.Item.Wording()), tabular.Number(e.Score), tabular.Bool(true), tabular.Text(string(r.Model)),
			tabular.Number(r.MAE), tabular.Number(r.Pearson), tabular.Text(e.Item.ID))[:len(columns)]
	})
}
