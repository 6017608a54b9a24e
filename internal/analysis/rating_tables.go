package analysis

import (
	"slices"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Columns returns the table of one dimension, with the mean first.
func (s *RatingSummary) Columns() []Column {
	return []Column{
		{Key: "mean", Heading: "Mean", Title: "Mean rating", Places: 3, Values: s.Means()},
		{Key: "sd", Heading: "SD", Title: "Standard deviation", Places: 3, Values: lists.Map(s.Rows, func(r RatingRow) float64 { return r.SD })},
		{Key: "n", Heading: "Ratings", Title: "Ratings", Values: lists.Map(s.Rows, func(r RatingRow) float64 { return float64(r.N) })},
		{Key: "outliers", Heading: "Outliers", Title: "Outliers left out",
			Values: lists.Map(s.Rows, func(r RatingRow) float64 { return float64(r.Outliers) }), FileOnly: !slices.Contains(s.Outlier, true)},
	}
}

// RatingTable returns a row for each item and dimension: the Columns, and then what the
// item list says about the item. There is at least one summary, and all share one item list.
func RatingTable(summaries []*RatingSummary) tabular.Table {
	return RatingTableOf(summaries, func(int, RatingRow) bool { return true })
}

// DisputedTable returns the rows of RatingTable whose SD is above their dimension's limit.
func DisputedTable(summaries []*RatingSummary, maxSDs []float64) tabular.Table {
	return RatingTableOf(summaries, func(dimension int, r RatingRow) bool { return r.exceeds(maxSDs[dimension]) })
}

// RatingTableOf returns some of the rows of RatingTable.
func RatingTableOf(summaries []*RatingSummary, keep func(dimension int, r RatingRow) bool) tabular.Table {
	list, columns := &summaries[0].Set.ItemList, lists.Map(summaries, (*RatingSummary).Columns)
	header, describe := withItemColumns(appendKeys([]string{"item", "dimension"}, columns[0]), list)
	return tabular.Generate(header, func(add func(...tabular.Cell)) {
		for item := range list.Items {
			for dimension, s := range summaries {
				if keep(dimension, s.Rows[item]) {
					cells := []tabular.Cell{tabular.Text(list.Items[item].ID), tabular.Text(s.Set.Dimension)}
					add(describe(appendCells(cells, columns[dimension], int32(item)), &list.Items[item])...)
				}
			}
		}
	})
}

// MarkedTable returns every rating: item,dimension,annotator,rating,outlier.
func MarkedTable(summaries []*RatingSummary) tabular.Table {
	return tabular.Generate([]string{"item", "dimension", "annotator", "rating", "outlier"}, func(add func(...tabular.Cell)) {
		for _, s := range summaries {
			for k, r := range s.Set.Ratings {
				var annotator tabular.Cell
				if r.Annotator >= 0 && int(r.Annotator) < len(s.Set.Annotators) {
					annotator = tabular.Text(s.Set.Annotators[r.Annotator])
				}
				add(tabular.Text(s.Set.Items[r.Item].ID), tabular.Text(s.Set.Dimension), annotator, tabular.Number(r.Value), tabular.Bool(s.Outlier[k]))
			}
		}
	})
}

// RatingReliabilityTable returns a row for each measurement: dimension,trim, the
// split-half figures as for best-worst, then alpha,alpha_ordinal,replication.
func RatingReliabilityTable(measured ...*RatingReliability) tabular.Table {
	columns := slices.Concat([]string{"dimension", "trim"}, figureColumns, []string{"alpha", "alpha_ordinal", "replication"})
	return tabular.NewTable(columns, len(measured), func(cells []tabular.Cell, i int) []tabular.Cell {
		r := measured[i]
		cells = append(append(cells, tabular.Text(r.Dimension), tabular.Number(r.Trim)), r.Standard.cells()...)
		return append(cells, tabular.Number(r.Alpha), tabular.Number(r.OrdinalAlpha), r.Replication.cell())
	})
}
