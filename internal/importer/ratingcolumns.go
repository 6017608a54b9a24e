package importer

import (
	"math"
	"slices"

	"extrema/internal/study/lists"
)

var (
	ratingNames    = []string{"rating", "value", "score", "response"}
	dimensionNames = slices.Concat([]string{"v", "a", "d", "valence", "arousal", "dominance", "val", "aro", "dom", "sentiment", "intensity"}, ratingNames)
	// bookkeeping columns hold numbers, or repeat themselves, but are neither ratings nor items.
	bookkeeping = slices.Concat(annotatorNames, withIDs("trial", "order", "index", "row", "block", "batch", "session", "list", "group", "hit"),
		[]string{"unnamed0", "n", "no", "age", "gender", "sex", "split", "year", "date", "timestamp", "progress", "finished"})
	roleNames = slices.Concat(itemNames, annotatorNames, statusNames, []string{"dimension"})
)

func (t *table) isBookkeeping(column int) bool {
	return t.keys[column] != "" && (slices.Contains(bookkeeping, t.keys[column]) || t.isAside(column) ||
		hasAny(t.words[column], "id", "seconds", "ms", "duration", "rt", "time", "latency"))
}

// isAside recognises summaries, personal details and what PsychoPy logs, by names that are also common words.
func (t *table) isAside(column int) bool {
	return slices.Contains(privateNames, t.keys[column]) || hasAny(t.words[column], "mean", "average", "median", "sd", "std", "round", "this", "started", "stopped", "frame")
}

func (t *table) isDimension(column int) bool { return slices.Contains(dimensionNames, t.keys[column]) }

func (t *table) areDimensions(columns []int) bool {
	return len(columns) > 0 && every(columns, t.isDimension)
}

// hasDimensions reports whether the header shows that ratings go by dimension, and so rows by item.
func (t *table) hasDimensions(values []int) bool {
	return t.column(RoleDimension) >= 0 || t.areDimensions(values) || slices.ContainsFunc(values, func(column int) bool { return len(t.keys[column]) > 1 && t.isDimension(column) })
}

func (t *table) hasKnownName() bool { return hasAny(t.keys, append(roleNames, "id")...) }

// ratingColumns returns those that the options name, or else the free ones that could hold ratings.
func (t *table) ratingColumns() []int {
	if given := t.columns[RoleRating]; len(given) > 0 {
		return given
	}
	return lists.Filter(t.free(), func(column int) bool {
		isAboutRow := t.column(RoleItem) >= 0 && (t.keys[column] == "question" || t.keys[column] == "count")
		return (t.isDimension(column) || !t.holdsText(column)) && !t.isBookkeeping(column) && !isAboutRow && (t.keys[column] != "comment" || t.holdsNumbers(column))
	})
}

// labels returns the free columns of text, any of which may name the items. The first may lack a name, as R's row names do.
func (t *table) labels() []int {
	labels := lists.Filter(t.free(), func(column int) bool {
		return t.holdsText(column) && !t.isDimension(column) && (!t.isBookkeeping(column) || t.keys[column] == "name")
	})
	if t.Header[0] == "" && t.isFree(0) && t.holdsText(0) {
		return slices.Insert(labels, 0, 0)
	}
	return labels
}

// knownItem returns the column that has an item's name, or -1. Comments are the items only if nothing else could be.
func (t *table) knownItem() int {
	item := t.find(itemNames...)
	if item >= 0 && t.keys[item] == "comment" && (!slices.Equal(t.labels(), []int{item}) || !t.mostly(func(cells []string) bool { return cells[item] != "" })) {
		return t.find(lists.Filter(itemNames, func(key string) bool { return key != "comment" })...)
	}
	return item
}

// takeRatedItem finds the item's column, and reports whether an option or its name shows it. Else it is "id" or the only text.
func (t *table) takeRatedItem() (isSure bool) {
	if t.column(RoleItem) < 0 {
		t.assign(RoleItem, t.knownItem())
	}
	if t.column(RoleItem) >= 0 {
		return true
	}
	id, labels := t.find("id"), t.labels()
	if len(labels) == 1 && (id < 0 || t.column(RoleAnnotator) < 0 && t.crosses(id, labels[0])) {
		id = labels[0]
	}
	t.assign(RoleItem, id)
	return false
}

// crosses reports whether a value of one column goes with several of the other,
// which are more numerous: so respondents go with items.
func (t *table) crosses(column, other int) bool {
	partner, others, crossed := map[string]string{}, map[string]bool{}, false
	for _, row := range t.Sample {
		earlier, seen := partner[row.Cells[column]]
		crossed = crossed || seen && earlier != row.Cells[other]
		partner[row.Cells[column]], others[row.Cells[other]] = row.Cells[other], true
	}
	return crossed && len(others) >= len(partner)
}

func (t *table) ratersRepeat() bool {
	return t.column(RoleAnnotator) >= 0 && t.profile(t.column(RoleAnnotator)).repeats
}

// forgetRatedNames takes the meaning from names such as "image", "judge" and
// "status" where, in a row per rater, they stand among rated words and hold ratings.
func (t *table) forgetRatedNames() {
	// Without a column that shows each row to be another rater, a few words may be dimensions.
	fewestWords, words, low, high := 10, 0, math.Inf(1), math.Inf(-1)
	var named []int
	for _, column := range t.free() {
		p, key := t.profile(column), t.keys[column]
		isRater := key == "id" || slices.Contains(annotatorNames, key)
		switch hasRole := slices.Contains(roleNames, key); {
		case hasRole && words > 0 && p.texts == 0:
			named = append(named, column)
		case t.has("item") || isRater && p.repeats || hasRole && !isRater && !slices.Contains(statusNames, key) || len(key) > 1 && t.isDimension(column):
			return // There is a row per rating.
		case isRater:
			fewestWords = 3
		case hasRole || t.isBookkeeping(column):
		case p.texts <= p.numbers:
			words, low, high = words+1, min(low, p.low), max(high, p.high)
		case words == 0:
			return // This may be the item.
		}
	}
	for _, column := range named {
		// A few raters need not reach the ends of the scale.
		if p, slack := t.profile(column), (high-low)/2; words >= fewestWords && p.numbers > 0 && p.low >= low-slack && p.high <= high+slack {
			key := t.keys[column]
			t.byKey[key], t.keys[column] = lists.Filter(t.byKey[key], func(other int) bool { return other != column }), ""
			t.hasRatedNames = true
		}
	}
}
