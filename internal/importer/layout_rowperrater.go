package importer

import (
	"math"
	"slices"
	"strings"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// rowPerRater is rater, calm, angry, or calm-V, calm-A, angry-V, angry-A.
var rowPerRater = layout{RowPerRater, []Role{RoleRating}, func(t *table) bool {
	values, known := t.ratingColumns(), t.knownItem()
	if len(values) > 0 && !t.has("columns") {
		values = t.withRatedBookkeeping(values)
	}
	t.assign(RoleRating, values...)
	if len(values) == 0 || known >= 0 && (t.keys[known] != "comment" || len(values) == 1) || t.areDimensions(values) || t.namesRaters(values) || t.hasRatingLists(values) {
		return false
	}
	hasRater, couldHaveItem := t.column(RoleAnnotator) >= 0 || t.hasRatedNames, len(t.labels()) > 0 || t.find("id") >= 0
	// In "user, movie, rating" the one other column may number the items.
	mayHaveDimensions := t.hasDimensions(values) && (couldHaveItem || len(values) == 2)
	return !t.ratersRepeat() && (t.isGrid(values) || !mayHaveDimensions && (hasRater || !couldHaveItem && !t.has("no-header") && !every(lists.At(t.Header, values), tabular.IsNumber)))
}, func(t *table) error {
	t.rowPerPerson = true
	isGrid := t.isGrid(t.columns[RoleRating])
	return t.readRatings(func(name string) ratingColumn {
		if isGrid {
			return splitRatedName(name)
		}
		return ratingColumn{item: name, dimension: defaultRatingDimension}
	})
}}

// withRatedBookkeeping adds columns that hold the same as the rated words: "time" and "age" after
// the first of them, and "mean" or "name" anywhere if its numbers are whole.
func (t *table) withRatedBookkeeping(values []int) []int {
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range lists.Map(values, t.profile) {
		low, high = min(low, p.low), max(high, p.high)
	}
	rated := lists.Filter(lists.Filter(t.free(), t.isBookkeeping), func(column int) bool {
		p := t.profile(column)
		if slack := (high - low) / 2; t.isAside(column) { // A few raters need not reach the ends of the scale.
			return p.numbers > p.texts && p.low >= low-slack && p.high <= high+slack && (p.fractions == 0 || t.profile(values[0]).fractions > 0)
		}
		return column > values[0] && p.numbers > p.texts && p.low >= low && p.high <= high && p.repeats
	})
	return slices.Sorted(slices.Values(slices.Concat(values, rated)))
}

func splitRatedName(name string) ratingColumn {
	at := strings.LastIndexAny(name, "-_.: ")
	return ratingColumn{item: strings.TrimRight(name[:max(at, 0)], "-_.: "), dimension: name[at+1:]}
}

// isGrid reports whether every name is ITEM-DIMENSION, with known dimensions or with each for each item.
func (t *table) isGrid(values []int) bool {
	items, dimensions, known, spaced := map[string]bool{}, map[string]bool{}, true, false
	for _, name := range lists.At(t.Header, values) {
		c := splitRatedName(name)
		if c.item == "" || c.dimension == "" || tabular.IsNumber(c.dimension) {
			return false
		}
		items[c.item], dimensions[c.dimension] = true, true
		// Phrases such as "very good" and "not bad" may form a grid too.
		known, spaced = known && slices.Contains(dimensionNames, tabular.Key(c.dimension)), spaced || name == c.item+" "+c.dimension
	}
	return known || len(items) > 1 && len(dimensions) > 1 && len(items)*len(dimensions) == len(values) && !spaced
}
