package results

import (
	"math"
	"slices"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/study"
	"extrema/scoring"
)

// A Table is every scored item's result on one dimension, whatever the kind of
// study. Its slices are indexed like Items.
type Table struct {
	study.ItemList
	// Numbers holds the items' numbers in the study, which rise.
	Numbers []int32
	analysis.Ranking
	// Label names the result, and Estimates give it with its interval.
	Label     string
	Estimates []chart.Estimate
	// Columns has the result itself first.
	Columns []analysis.Column
	// Facets are what the table can be filtered by.
	Facets []Facet
	// Judgments counts what the results rest on.
	Judgments int
	// Blocked is set where items were compared, and are ranked, only within their block.
	Blocked bool
	// Systems is set where the judgments compare systems on prompts.
	Systems bool
	// Split is set where items that are ranked together have never been linked by comparisons.
	Split bool
	// Meaning says how to read a result. Warnings keep it from being misread, and Notes are details of the method.
	Meaning         string
	Warnings, Notes []string
	// Fit is what best-worst scores come from, and Summary what mean ratings do. The other is nil.
	Fit     *scoring.Fit
	Summary *analysis.RatingSummary
	// Anchored is set where the scores extend published ones.
	Anchored *scoring.Anchored

	stderrs []float64
	// ends are those of the results' scale, or equal where it has none.
	ends [2]float64
}

// newTable keeps the columns that pages show. The first is the result itself.
func newTable(list study.ItemList, ranking analysis.Ranking, columns []analysis.Column, stderrs []float64) *Table {
	columns = slices.DeleteFunc(columns, func(c analysis.Column) bool { return c.FileOnly })
	return &Table{ItemList: list, Ranking: ranking, Label: columns[0].Title, Columns: columns, stderrs: stderrs}
}

// Index returns where the item with a number is, unless it is not scored.
func (t *Table) Index(number int32) (int32, bool) {
	i, found := slices.BinarySearch(t.Numbers, number)
	return int32(i), found
}

// SystemOf names the system that made an item, if the items are outputs for prompts.
func (t *Table) SystemOf(item int32) string {
	if !t.Systems || !t.Blocked {
		return ""
	}
	return facetCell(&t.ItemList, int(item), slices.Index(t.ItemList.Columns, analysis.SystemColumn(&t.ItemList)))
}

// Ranked counts the items with a rank: those of one block, or else all.
func (t *Table) Ranked(block *string) (n int) {
	for i, rank := range t.Ranks {
		if rank > 0 && (block == nil || !t.Blocked || t.Items[i].Block == *block) {
			n++
		}
	}
	return n
}

// Span returns the range that holds every interval.
func (t *Table) Span() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, e := range t.Estimates {
		for _, x := range [...]float64{e.Low, e.Value, e.High} {
			if !math.IsNaN(x) {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	return low, high
}
