package analysis

import (
	"cmp"
	"math"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A Column is one figure for every item. Pages and files are laid out from the same columns.
type Column struct {
	// Key is its name in files and links. Heading is a short Title.
	Key, Heading, Title string
	// Places is the number of decimals on a page, and 0 for a whole number.
	Places int
	// Values is in the order of the item list, with NaN where an item has none.
	Values []float64
	// FileOnly marks a column that would add nothing to a page. Files keep it, since
	// programs rely on their columns.
	FileOnly bool
}

func (c *Column) cell(item int32) tabular.Cell {
	if value := c.Values[item]; c.Places == 0 && !math.IsNaN(value) {
		return tabular.Int(int(value))
	}
	return tabular.Number(c.Values[item])
}

func appendKeys(header []string, columns []Column) []string {
	return append(header, lists.Map(columns, func(c Column) string { return c.Key })...)
}

func appendCells(cells []tabular.Cell, columns []Column, item int32) []tabular.Cell {
	for i := range columns {
		cells = append(cells, columns[i].cell(item))
	}
	return cells
}

// withItemColumns adds to a table's columns what the list says about its items.
// describe appends one item's cells under them.
func withItemColumns(columns []string, list *study.ItemList) (all []string, describe func([]tabular.Cell, *study.Item) []tabular.Cell) {
	described := itemColumns(list)
	for _, column := range described {
		columns = append(columns, unusedName(column.name, columns))
	}
	return columns, func(cells []tabular.Cell, item *study.Item) []tabular.Cell {
		for _, column := range described {
			cells = append(cells, tabular.Text(column.cell(item)))
		}
		return cells
	}
}

type itemColumn struct {
	name string
	cell func(*study.Item) string
}

// itemColumns returns the list's columns, other than the id, that say anything.
func itemColumns(list *study.ItemList) []itemColumn {
	var columns []itemColumn
	addIfUsed := func(name string, cell func(*study.Item) string) {
		for i := range list.Items {
			if value := cell(&list.Items[i]); value != "" && (name != "text" || value != list.Items[i].ID) {
				columns = append(columns, itemColumn{name, cell})
				return
			}
		}
	}
	addIfUsed("text", func(item *study.Item) string { return item.Text })
	addIfUsed("media", func(item *study.Item) string { return item.Media })
	addIfUsed("block", func(item *study.Item) string { return item.Block })
	addIfUsed("context", func(item *study.Item) string { return item.Context })
	for i, name := range list.Columns {
		columns = append(columns, itemColumn{name, func(item *study.Item) string { return item.Cell(i) }})
	}
	return columns
}

// findItemColumn returns the column that a user named.
func findItemColumn(list *study.ItemList, name string) (itemColumn, error) {
	columns := itemColumns(list)
	names := lists.Map(columns, func(column itemColumn) string { return column.name })
	if at := study.ColumnNamed(names, name); at >= 0 {
		return columns[at], nil
	}
	return itemColumn{}, study.Errorf(study.Invalid, "the item list has no column %q to average by; it has: %s", name, cmp.Or(strings.Join(names, ", "), "none"))
}

// unusedName keeps a list's own "score" from passing for the result.
func unusedName(name string, taken []string) string {
	for study.ColumnNamed(taken, name) >= 0 {
		name = "item_" + name
	}
	return name
}
