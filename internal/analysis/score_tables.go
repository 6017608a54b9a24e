package analysis

import (
	"math"
	"slices"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// Columns returns the score table, with the score first and its standard error second.
// The scale applies to those two.
func (s *Scores) Columns(scale Scale) []Column {
	factor, shift := s.Rescaling(scale)
	fit, places := s.Fit, 3
	if scale == Percent {
		places = 1
	}
	counting, countable := scoring.Tally.Score, slices.Contains(Methods(s.data.Variant()), scoring.Counting)
	if !countable {
		counting = func(scoring.Tally) float64 { return math.NaN() }
	}
	columns := []Column{
		{Key: "score", Heading: "Score", Title: MethodName(s.Method) + " score", Places: places,
			Values: lists.Map(s.Values, func(score float64) float64 { return score*factor + shift })},
		{Key: "stderr", Heading: "Std. error", Title: "Standard error", Places: places,
			Values: lists.Map(s.errors, func(stderr float64) float64 { return stderr * factor })},
		{Key: "rank", Values: lists.Map(s.Ranks, Ordinal), FileOnly: true},
		{Key: "counting", Heading: "Counting", Title: "Counting score", Places: 3,
			Values: lists.Map(fit.Tallies, counting), FileOnly: s.Method == scoring.Counting || !countable},
		{Key: "best", Heading: "Best", Title: "Picked as best", Values: lists.Map(fit.Tallies, func(t scoring.Tally) float64 { return float64(t.Best) })},
		{Key: "worst", Heading: "Worst", Title: "Picked as worst", Values: lists.Map(fit.Tallies, func(t scoring.Tally) float64 { return float64(t.Worst) })},
		{Key: "appearances", Heading: "Shown", Title: "Times shown", Values: lists.Map(fit.Tallies, func(t scoring.Tally) float64 { return float64(t.Appearances) })},
	}
	columns = append(columns, s.anchorColumns(places)...)
	if len(fit.Components.Sizes) > 1 {
		// Where each block is one component, a page already shows the blocks.
		columns = append(columns, Column{Key: "component", Heading: "Component", Title: "Component",
			Values: lists.Map(fit.Components.Of, func(of int32) float64 { return Ordinal(of + 1) }), FileOnly: !s.Split})
	}
	return columns
}

// fileColumns rounds the scores as files show them. Means and plots start from the unrounded ones.
func (s *Scores) fileColumns(scale Scale) []Column {
	columns := s.Columns(scale)
	columns[0].Values = lists.Map(columns[0].Values, rounded)
	return columns
}

// Table returns the Columns as a file has them, best first, and then what the item list says about each item.
func (s *Scores) Table(scale Scale) tabular.Table {
	columns := s.fileColumns(scale)
	header, describe := withItemColumns(appendKeys([]string{"item"}, columns), &s.data.ItemList)
	return tabular.NewTable(header, len(s.Order), func(cells []tabular.Cell, i int) []tabular.Cell {
		item := &s.data.Items[s.Order[i]]
		return describe(appendCells(append(cells, tabular.Text(item.ID)), columns, s.Order[i]), item)
	})
}

// PotatoTable returns the scores in the columns of Potato's score file, which is tab-separated.
func (s *Scores) PotatoTable(scale Scale) tabular.Table {
	ours := map[string]Column{}
	for _, column := range s.fileColumns(scale) {
		ours[column.Key] = column
	}
	header := []string{"item_id", "text", "score", "best_count", "worst_count", "appearances", "rank"}
	columns := []Column{ours["score"], ours["best"], ours["worst"], ours["appearances"], ours["rank"]}
	return tabular.NewTable(header, len(s.Order), func(cells []tabular.Cell, i int) []tabular.Cell {
		item := &s.data.Items[s.Order[i]]
		return appendCells(append(cells, tabular.Text(item.ID), tabular.Text(item.Text)), columns, s.Order[i])
	})
}
