package importer

import (
	"slices"
	"strings"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// ratingLists is item, and all its ratings in one cell, as in "7, 8, 6". It names no raters.
var ratingLists = layout{RatingLists, []Role{RoleItem, RoleRating}, func(t *table) bool {
	if column := t.column(RoleAnnotator); column >= 0 && !t.has("annotator") {
		t.roles[column], t.columns[RoleAnnotator] = ignored, nil
	}
	t.takeRatedItem()
	t.assign(RoleRating, lists.Filter(t.ratingColumns(), t.holdsLists)...)
	return t.hasRatingLists(t.columns[RoleRating])
}, func(t *table) error {
	return t.readRatings(func(name string) ratingColumn { return ratingColumn{dimension: name} })
}}

func (t *table) holdsLists(column int) bool {
	p := t.profile(column)
	return p.lists > p.numbers
}

func (t *table) hasRatingLists(columns []int) bool { return slices.ContainsFunc(columns, t.holdsLists) }

// ratingList returns the parts of "7, 8", "7;8" or "[7,8]", and nil for any other cell. "7,8" is one number.
func ratingList(cell string) []string {
	separators := " ;|"
	if strings.HasPrefix(cell, "[") {
		separators += "[],"
	} else if !strings.ContainsAny(cell, ",;|") {
		return nil
	}
	parts := strings.FieldsFunc(strings.ReplaceAll(cell, ", ", " "), func(r rune) bool { return strings.ContainsRune(separators, r) })
	if !slices.ContainsFunc(parts, tabular.IsNumber) || !every(parts, func(part string) bool { return tabular.IsNumber(part) || tabular.IsMissing(part) }) {
		return nil
	}
	return parts
}
