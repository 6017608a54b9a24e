package results

import (
	"fmt"
	"slices"
	"time"

	"extrema/internal/analysis"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A judgmentColumn is a column of the judgment file.
type judgmentColumn struct {
	name string
	cell func(e *study.Entry) tabular.Cell
}

// JudgmentExport returns a row for each judgment, counted or not, with its items in the
// order shown. The file readers take it back, and score its counted rows.
func (s *Snapshot) JudgmentExport(q Query) (tabular.Table, error) {
	from, to, err := q.dimensions(s.Study)
	if err != nil {
		return tabular.Table{}, err
	}
	answer, last := s.kind.judgmentColumns(s)
	if slices.ContainsFunc(s.Items, func(item study.Item) bool { return item.Block != "" }) {
		last = slices.Insert(last, 0, judgmentColumn{"Block", func(e *study.Entry) tabular.Cell { return tabular.Text(s.Items[e.Items[0]].Block) }})
	}
	if s.Prompts.Of != nil {
		last = append(last,
			judgmentColumn{"Prompt", func(e *study.Entry) tabular.Cell { return tabular.Text(s.Prompts.Names[s.PromptOf(e)]) }},
			judgmentColumn{"Category", func(e *study.Entry) tabular.Cell { return tabular.Text(s.Prompts.Categories[s.PromptOf(e)]) }})
	}
	if s.Anchored() {
		last = append(last, judgmentColumn{"Matters", s.mattersCell})
	}
	// Each dimension has its own columns, since an entry does not say which one it is of.
	columns := make([][]judgmentColumn, to)
	for dimension := range columns {
		columns[dimension] = slices.Concat(answer, []judgmentColumn{
			{"Annotator", func(e *study.Entry) tabular.Cell { return tabular.Text(s.Annotators[e.Annotator].Name) }},
			{"Dimension", func(*study.Entry) tabular.Cell { return tabular.Text(s.Study.Dimensions[dimension].Name) }},
			{"Status", func(e *study.Entry) tabular.Cell { return tabular.Text(s.statusText(e)) }},
			{"Time", func(e *study.Entry) tabular.Cell { return timeCell(e.Time()) }},
			{"Seconds", func(e *study.Entry) tabular.Cell { return tabular.Number(analysis.Ordinal(e.Millis) / 1000) }},
		}, last)
	}
	table := tabular.Table{Columns: lists.Map(columns[0], func(column judgmentColumn) string { return column.name })}
	table.Rows = func(yield func([]tabular.Cell) bool) {
		cells := make([]tabular.Cell, len(table.Columns))
		for i := range s.Entries[0] {
			for dimension := from; dimension < to; dimension++ {
				e := &s.Entries[dimension][i]
				if e.Blank() {
					continue
				}
				for k, column := range columns[dimension] {
					cells[k] = column.cell(e)
				}
				if !yield(cells) {
					return
				}
			}
		}
	}
	return table, nil
}

// statusText never calls a model's answer counted, so that a file with people's answers reads back as theirs alone.
func (s *Snapshot) statusText(e *study.Entry) string {
	if s.Status(e) == study.Counted && s.Annotators[e.Annotator].IsModel() {
		return study.ModelLabelled
	}
	return s.Status(e).String()
}

// itemAt returns the id at a position of an entry's tuple, or a blank if there is none.
func (s *Snapshot) itemAt(e *study.Entry, position int8) tabular.Cell {
	if position < 0 || position >= e.Size {
		return tabular.Cell{}
	}
	return tabular.Text(s.Items[e.Items[position]].ID)
}

// TupleTable is DesignTable for the tuples that a study stores.
func TupleTable(l *study.Ledger, tuples []study.Tuple) tabular.Table {
	if l.Study.HasVersions() {
		return VersionTable(l.Items, tuples)
	}
	return DesignTable(l.Items, study.ItemsOf(tuples), l.Study.Design.TupleSize)
}

// DesignTable returns a row for each tuple, in a layout from which a study can be made. It has
// at least width columns, and leaves the last ones blank in the tuple of a small block.
func DesignTable(items []study.Item, tuples [][]int32, width int) tabular.Table {
	for _, tuple := range tuples {
		width = max(width, len(tuple))
	}
	return tabular.NewTable(ItemColumns(width), len(tuples), func(cells []tabular.Cell, i int) []tabular.Cell {
		for _, item := range tuples[i] {
			cells = append(cells, tabular.Text(items[item].ID))
		}
		return append(cells, make([]tabular.Cell, width-len(tuples[i]))...)
	})
}

// ItemColumns returns the headings of a tuple's items.
func ItemColumns(width int) []string {
	return lists.Make(width, func(i int) string { return fmt.Sprint("Item", i+1) })
}

func timeCell(t time.Time) tabular.Cell {
	if t.IsZero() {
		return tabular.Cell{}
	}
	return tabular.Text(t.UTC().Format(time.RFC3339))
}
