package results

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/chart"
	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// maxFacetValues is the most values that a column can have and still be chosen from in a list.
const maxFacetValues = 200

// A Facet is one of the item list's columns, with the values by which it can filter.
type Facet struct {
	Column string
	Values []string
	at     int
}

// facetsOf returns the block and the other columns in which some items differ and some agree.
func facetsOf(list *study.ItemList) (facets []Facet) {
	for at, column := range slices.Concat(list.Columns, []string{"block"}) {
		if values := distinctValues(list, at); len(values) > 1 && len(values) <= maxFacetValues && len(values) < len(list.Items) {
			facets = append(facets, Facet{column, slices.Sorted(maps.Keys(values)), at})
		}
	}
	return facets
}

// GroupingColumn returns the list's column that best suits averaging: the one with
// the fewest values, but more than one. It is empty if the list has no columns.
func GroupingColumn(list *study.ItemList) (name string) {
	fewest := math.MaxInt
	for at, column := range list.Columns {
		if n := len(distinctValues(list, at)); n > 1 && n < fewest {
			name, fewest = column, n
		} else if name == "" {
			name = column
		}
	}
	return name
}

func distinctValues(list *study.ItemList, at int) map[string]bool {
	return lists.Set(lists.Make(len(list.Items), func(item int) string { return facetCell(list, item, at) }))
}

func facetCell(list *study.ItemList, item, at int) string {
	if at == len(list.Columns) {
		return list.Items[item].Block
	}
	return list.Items[item].Cell(at)
}

// Term returns the condition that an item has this value, as links carry it.
func (f Facet) Term(value string) string { return strconv.Itoa(f.at) + ":" + value }

// A Filter keeps the items that meet all of its terms. The empty one keeps every item.
type Filter string

// NewFilter joins terms, but for the blank ones.
func NewFilter(terms []string) Filter {
	return Filter(strings.Join(lists.Filter(terms, func(term string) bool { return term != "" }), "\x00"))
}

// Terms is the inverse of NewFilter.
func (f Filter) Terms() []string {
	return strings.FieldsFunc(string(f), func(c rune) bool { return c == 0 })
}

func (f Filter) keeps(list *study.ItemList, item int) bool {
	return !slices.ContainsFunc(f.Terms(), func(term string) bool {
		column, value, _ := strings.Cut(term, ":")
		at, err := strconv.Atoi(column)
		return err != nil || facetCell(list, item, at) != value
	})
}

// Only returns a table that lists and plots only what a filter keeps. Ranks stay those among all.
func (t *Table) Only(filter Filter) *Table {
	if filter == "" {
		return t
	}
	only, none := *t, math.NaN()
	only.Estimates = slices.Clone(t.Estimates)
	only.Order = slices.DeleteFunc(slices.Clone(t.Order), func(item int32) bool {
		hidden := !filter.keeps(&t.ItemList, int(item))
		if hidden {
			only.Estimates[item] = chart.Estimate{Value: none, Low: none, High: none}
		}
		return hidden
	})
	return &only
}

// Shows reports whether an item has a result that no filter hides.
func (t *Table) Shows(item int) bool { return !math.IsNaN(t.Estimates[item].Value) }
