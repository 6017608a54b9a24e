package importer

import (
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// columnPerRater is item, rater1, rater2. Without an item's column, the rows' names or numbers are the items.
var columnPerRater = layout{RowPerItem, []Role{RoleItem, RoleRating}, func(t *table) bool {
	if subject := t.column(RoleAnnotator); subject >= 0 && !t.has("annotator") && t.column(RoleItem) < 0 && t.knownItem() < 0 && t.namesRaters(t.ratingColumns()) {
		t.roles[subject], t.columns[RoleAnnotator] = Unused, nil // In studies of agreement, the subjects are what is rated.
		t.assign(RoleItem, subject)
	}
	hasLabels := len(t.labels()) > 0
	isSure := t.takeRatedItem()
	values := t.ratingColumns()
	raters := t.numberedRaters(values)
	t.assign(RoleRating, values...)
	if t.column(RoleItem) < 0 && t.Header[0] == "" {
		t.assign(RoleItem, 0)
	}
	hasItem := t.column(RoleItem) >= 0
	if !hasItem && (t.has("layout") || t.namesRaters(values)) {
		t.columns[RoleItem] = []int{-1}
	}
	return len(raters) > 0 && len(raters) == len(lists.Filter(values, func(column int) bool { return slices.Contains(raters, column) || t.profile(column).numbers > 0 })) &&
		(isSure || t.namesRaters(raters) && (hasItem || !hasLabels) || hasItem && t.column(RoleAnnotator) < 0 && !tabular.IsNumber(t.Header[raters[0]]))
}, func(t *table) error {
	if !t.has("layout") && !t.has("columns") && t.mayBeHistogram() {
		return t.ask(study.Messagef("the cells under %s may say how many people gave each rating. If so, give each rating a row", t.quoted(t.columns[RoleRating]...)),
			Candidate{"each column is a rater", RowPerItem.candidate().Settings})
	}
	return t.readRatings(func(name string) ratingColumn {
		return ratingColumn{annotator: name, dimension: defaultRatingDimension}
	})
}}

// mayBeHistogram reports whether the columns could be a scale's points, with counts under them of which some are 0.
func (t *table) mayBeHistogram() bool {
	const mostPoints = 11
	columns := t.columns[RoleRating]
	return len(columns) <= mostPoints && every(lists.At(t.Header, columns), tabular.IsNumber) &&
		every(columns, func(column int) bool { p := t.profile(column); return p.fractions == 0 && p.low >= 0 }) &&
		slices.ContainsFunc(columns, func(column int) bool { return t.profile(column).low == 0 })
}

var raterStems = []string{"rater", "annotator", "judge", "coder", "participant", "subject", "worker"}

// numberedRaters returns the columns that are numbered like rater1, rater2, or r1, r2, or 1, 2.
func (t *table) numberedRaters(columns []int) []int {
	byStem := map[string][]int{}
	for _, column := range columns {
		if stem, _, ok := splitNumber(t.words[column]); tabular.IsNumber(t.Header[column]) {
			byStem[""] = append(byStem[""], column)
		} else if ok && stem != "" {
			byStem[stem] = append(byStem[stem], column)
		}
	}
	for _, stem := range append(raterStems, "r", "p", "s", "rating", "score", "") {
		if len(byStem[stem]) > 1 {
			return byStem[stem]
		}
	}
	return nil
}

// namesRaters reports whether some of the columns are numbered under a word that can only mean raters.
func (t *table) namesRaters(columns []int) bool {
	raters := t.numberedRaters(columns)
	if raters == nil {
		return false
	}
	stem, _, _ := splitNumber(t.words[raters[0]])
	return slices.Contains(raterStems, stem)
}
