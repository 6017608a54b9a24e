package models

import (
	"slices"

	"extrema/internal/chart"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// maxDrawnLabels is the most labels whose heat map can still be read.
const maxDrawnLabels = 20

// A Matrix counts pairs of labels: Counts[row][column], both in the order of Labels.
type Matrix struct {
	Labels []string
	Counts [][]int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(labels []string) Matrix {
	return Matrix{labels, lists.Make(len(labels), func(int) []int { return make([]int, len(labels)) })}
}

// Heat draws the matrix, given what its rows and its columns stand for.
func (m Matrix) Heat(title, rows, columns string) chart.Chart {
	if len(m.Labels) > maxDrawnLabels {
		return chart.Chart{Title: title, Summary: "There are too many labels to draw. The download has the counts."}
	}
	values := lists.Map(m.Counts, func(row []int) []float64 { return lists.Map(row, func(count int) float64 { return float64(count) }) })
	return chart.Heat(title, chart.Axis{Label: columns, Categories: m.Labels}, chart.Axis{Label: rows, Categories: m.Labels}, values, "%.0f")
}

// Notes are what a user should know about a result, a sentence each.
type Notes []study.Message

// Addf adds a note, unless it is there already. It adds the full stop.
func (n *Notes) Addf(format string, args ...any) {
	note := study.Messagef("%s.", study.Messagef(format, args...))
	if !slices.ContainsFunc(*n, func(other study.Message) bool { return other.String() == note.String() }) {
		*n = append(*n, note)
	}
}

// AddItems adds a note that counts the names and quotes the first, unless there
// are none.
func (n *Notes) AddItems(what string, names []string) {
	const quoted = 3
	if len(names) > quoted {
		n.Addf("%s: %d (%s, …)", what, len(names), tabular.QuoteAll(names[:quoted]))
	} else if len(names) > 0 {
		n.Addf("%s: %d (%s)", what, len(names), tabular.QuoteAll(names))
	}
}

// A NamedTable is one of a result's tables. Commands ask for it by Name, and a page
// offers it under its Title unless it is Empty.
type NamedTable struct {
	Name, Title string
	Table       tabular.Table
	Empty       bool
}

// Tables are all of a result's tables.
type Tables []NamedTable

// Named returns the table with the name, which must be among them.
func (t Tables) Named(name string) tabular.Table {
	return t[slices.IndexFunc(t, func(table NamedTable) bool { return table.Name == name })].Table
}
