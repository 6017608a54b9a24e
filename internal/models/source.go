package models

import (
	"cmp"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A source is an opened file and the places of its columns, −1 for none.
type source struct {
	*tabular.Sheet
	id, text, group int
	rows            []tabular.Row
}

func open(file tabular.File, opts ReadOptions) (*source, error) {
	sheet, err := tabular.Open(file, tabular.Options{
		Encoding: opts.Encoding, Sheet: opts.Sheet, IsHeader: tabular.HeaderWith(slices.Concat(idNames, textNames)...),
	})
	if err != nil {
		return nil, err
	}
	return &source{Sheet: sheet, id: sheet.Column(idNames...), text: sheet.Column(textNames...), group: sheet.Column(groupNames...)}, nil
}

// items reads the rows of one dimension, and returns a sheet of their items.
func (s *source) items(dimension string) (Sheet, error) {
	if s.id < 0 && s.text < 0 {
		return Sheet{}, s.Errorf(s.HeaderLine, `no column is named "item" or "text" among %s`, tabular.QuoteAll(s.Header))
	}
	sheet := Sheet{Name: s.Name}
	dimensionAt := s.Column("dimension")
	var dimensions []string
	for row, err := range s.Rows() {
		if err != nil {
			return Sheet{}, err
		}
		if dimensionAt >= 0 {
			if dimensions = append(dimensions, row.Cells[dimensionAt]); dimension != "" && !strings.EqualFold(dimension, row.Cells[dimensionAt]) {
				continue
			}
		}
		item := Item{ID: cmp.Or(cell(row, s.id), cell(row, s.text)), Text: cell(row, s.text), Group: cell(row, s.group)}
		if item.ID == "" {
			return Sheet{}, s.Errorf(row.Line, "the row has no item or text")
		}
		sheet.Items = append(sheet.Items, item)
		s.rows = append(s.rows, tabular.Row{Line: row.Line, Cells: slices.Clone(row.Cells)})
	}
	switch dimensions = Distinct(dimensions); {
	case len(dimensions) > 1 && dimension == "", len(dimensions) > 0 && len(s.rows) == 0:
		return Sheet{}, s.Errorf(0, "%s: %s", study.Advice{
			Field: "dimension", Command: "choose one of its dimensions with --dimension", NoControl: "keep the rows of only one of its dimensions",
		}, tabular.QuoteAll(dimensions))
	case len(s.rows) == 0:
		return Sheet{}, s.Errorf(0, "there are no rows under the header")
	}
	return sheet, nil
}

func cell(row tabular.Row, column int) string {
	if column < 0 {
		return ""
	}
	return row.Cells[column]
}

// refuseTotal catches a spreadsheet's sum, which would pass for a huge score.
func (s *source) refuseTotal(sheet Sheet) error {
	if last := len(sheet.Human.Numbers) - 1; last >= 0 && tabular.EndsInTotal(sheet.Items[last].ID, sheet.Human.Numbers) {
		return s.Errorf(s.rows[last].Line, "the last row is the total of the others. Delete it")
	}
	return nil
}

// column reads a column as numbers if half or more of its answers are, so that
// a stray word among them is an error with its line, and else as labels.
func (s *source) column(at int) (Column, error) {
	c := Column{Name: s.Header[at]}
	answers := lists.Count(s.rows, func(row tabular.Row) bool { return !tabular.IsMissing(row.Cells[at]) })
	numbers := lists.Count(s.rows, func(row tabular.Row) bool { return tabular.IsNumber(row.Cells[at]) })
	for _, row := range s.rows {
		if numbers > 0 && 2*numbers >= answers {
			x, err := s.Number(row, at)
			if err != nil {
				return Column{}, err
			}
			c.Numbers = append(c.Numbers, x)
			continue
		}
		label := foldLabel(row.Cells[at])
		// "none" is a usual label, as for a text without emotion.
		if tabular.IsMissing(label) && label != "none" {
			label = ""
		}
		c.Labels = append(c.Labels, label)
	}
	return c, nil
}
