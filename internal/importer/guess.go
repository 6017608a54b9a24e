package importer

import (
	"fmt"
	"slices"
	"strings"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A guess goes by the cells of a table whose header shows no layout. It is only ever offered.

// guessJudgments looks for two columns that repeat other cells of their row, or else for the two of a pair.
func guessJudgments(t *table) (candidates []Candidate) {
	columns := slices.Concat(t.free(), t.columns[RoleItem], t.columns[RoleBest], t.columns[RoleWorst])
	if slices.Sort(columns); len(columns) < 2 || len(columns) > 100 || t.has("layout") || t.Sample == nil && t.HeaderLine == 0 {
		return nil
	}
	repeated := func(cells []string, column int) bool {
		return cells[column] != "" && slices.ContainsFunc(columns, func(other int) bool { return other != column && cells[other] == cells[column] })
	}
	repeats := make([]int, len(t.Header))
	for _, column := range columns {
		repeats[column] = t.inSample(func(cells []string) bool { return repeated(cells, column) })
	}
	picks := slices.SortedStableFunc(slices.Values(columns), func(a, b int) int { return repeats[a] - repeats[b] })[len(columns)-2:]
	slices.Sort(picks)
	picked := map[string]bool{}
	for _, row := range t.Sample {
		picked[row.Cells[picks[0]]], picked[row.Cells[picks[1]]] = true, true
	}
	delete(picked, "")
	hasNoHeader := t.HeaderLine > 0 && !t.has("header") && repeated(t.Header, picks[0]) && repeated(t.Header, picks[1])
	items := lists.Filter(columns, func(column int) bool {
		isPicked := t.Sample == nil || t.inSample(func(cells []string) bool { return picked[cells[column]] }) > 0
		return !slices.Contains(picks, column) && (isPicked || hasNoHeader && repeated(t.Header, column))
	})
	if len(items) > 0 { // In a few rows, an item's column need not have any that was picked.
		items = lists.Filter(columns, func(column int) bool {
			return items[0] <= column && column <= items[len(items)-1] && !slices.Contains(picks, column)
		})
	}
	if len(columns) == 2 {
		hasNoHeader = t.HeaderLine > 0 && !t.has("header") && picked[t.Header[picks[0]]]
	} else if 5*min(repeats[picks[0]], repeats[picks[1]]) < 4*len(t.Sample) || len(items) < 2 || !t.canHoldItems(items) ||
		every(picks, t.holdsFlags) && t.holdsNumbers(picks[0]) {
		return nil
	}
	name, settings := t.key, Settings{}
	if hasNoHeader {
		name, settings["no-header"] = t.number, []string{On}
	} else if t.HeaderLine > 0 && len(items) == 0 {
		settings["header"] = []string{On}
	}
	if len(items) > 0 {
		settings["items"] = lists.Map(items, name)
	}
	if rest := lists.Filter(columns, func(column int) bool { return !slices.Contains(picks, column) && !slices.Contains(items, column) }); t.column(RoleAnnotator) >= 0 {
		settings["annotator"] = []string{name(t.column(RoleAnnotator))}
	} else if len(rest) == 1 && t.profile(rest[0]).repeats && !t.has("annotator") {
		settings["annotator"] = []string{name(rest[0])}
	}
	t.takeChoices()
	for _, order := range [][2]int{{picks[0], picks[1]}, {picks[1], picks[0]}} {
		if best, worst := name(order[0]), name(order[1]); t.roles[order[0]] != RoleWorst && t.roles[order[1]] != RoleBest {
			candidates = append(candidates, Candidate{fmt.Sprintf("column %.40s is the best, and %.40s the worst", best, worst), settings.With(Settings{"best": {best}, "worst": {worst}})})
		}
	}
	return candidates
}

// guessRatings offers each column that could name the items, and a rater for each row.
func guessRatings(t *table) []Candidate {
	values := t.ratingColumns()
	switch {
	case len(values) == 0 || t.has("layout"):
		return nil
	case t.hasSureHeader() || t.hasKnownName() || !every(lists.At(t.Header, values), tabular.IsNumber):
		return t.ratingReadings(values, t.key, "", nil)
	}
	return append(t.ratingReadings(values, t.number, "no header, ", Settings{"no-header": {On}}), t.ratingReadings(values, t.key, "a header, ", Settings{"header": {On}})...)
}

func (t *table) ratingReadings(values []int, name func(int) string, prefix string, start Settings) (candidates []Candidate) {
	offer := func(description string, l Layout, items, values []int) {
		settings := start.With(l.candidate().Settings)
		if len(items) > 0 {
			settings["item"] = lists.Map(items, name)
		}
		if len(values) < len(t.ratingColumns()) {
			settings["columns"] = lists.Map(values, name)
		}
		candidates = append(candidates, Candidate{prefix + description + string(l), settings})
	}
	choices := lists.Map(lists.Filter(append(t.labels(), t.knownItem(), t.find("id")), isColumn), func(column int) []int { return []int{column} })
	for _, f := range t.families() {
		if len(f.columns) == 2 && every(f.columns, t.holdsText) {
			choices = slices.Insert(lists.Filter(choices, func(one []int) bool { return !slices.Contains(f.columns, one[0]) }), 0, f.columns)
		}
	}
	isPerRater := !t.has("item") && !t.areDimensions(values) && t.knownItem() < 0 && (len(choices) == 0 || !t.ratersRepeat())
	if len(choices) == 0 && !t.isDimension(values[0]) && (t.ratersRepeat() || t.hasDimensions(values)) {
		choices = [][]int{values[:1]}
	}
	if given := t.columns[RoleItem]; len(given) > 0 {
		choices = [][]int{given}
	}
	for _, items := range slices.CompactFunc(choices[:min(len(choices), 3)], slices.Equal) {
		description := fmt.Sprintf("the item is in column %.80s, with ", strings.Join(lists.Map(items, name), " and "))
		values := lists.Filter(values, func(column int) bool { return !slices.Contains(items, column) })
		if raters := t.numberedRaters(values); len(raters) > 0 {
			offer(description, RowPerItem, items, raters)
		} else if len(values) > 0 {
			if offer(description, RowPerRating, items, values); len(values) > 1 && t.column(RoleAnnotator) < 0 {
				offer(description, RowPerItem, items, values)
			}
		}
	}
	if len(choices) == 0 && t.column(RoleAnnotator) < 0 && !t.areDimensions(values) {
		offer("a column per rater, and ", RowPerItem, nil, values)
	}
	if isPerRater {
		offer("a column per item, and ", RowPerRater, nil, values)
	}
	return candidates
}
