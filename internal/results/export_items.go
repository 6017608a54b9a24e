package results

import (
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// ItemTable returns a row for every item, scored or not, with the item list's other columns.
func ItemTable(l *study.Ledger) tabular.Table {
	columns := slices.Concat([]string{"id", "text", "media", "block", "context", "standing"}, l.Study.ItemColumns)
	return tabular.NewTable(columns, len(l.Items), func(cells []tabular.Cell, i int) []tabular.Cell {
		item := &l.Items[i]
		texts := slices.Concat([]string{item.ID, item.Text, item.Media, item.Block, item.Context, string(l.Standings[i])}, item.Extra)
		return append(cells, lists.Map(texts, tabular.Text)...)
	})
}

// ProblemTable returns a row for each report on an item.
func ProblemTable(problems []study.Problem) tabular.Table {
	return tabular.NewTable([]string{"item", "standing", "annotator", "message", "reported"}, len(problems), func(cells []tabular.Cell, i int) []tabular.Cell {
		p := &problems[i]
		return append(cells, tabular.Text(p.ItemID), tabular.Text(string(p.Standing)), tabular.Text(p.Annotator), tabular.Text(p.Message), timeCell(p.At))
	})
}
