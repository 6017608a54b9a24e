package importer

import (
	"iter"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// wide is Item1…ItemK, best, worst. Several pairs such as best_valence, worst_valence are dimensions.
var wide = layout{RowPerJudgment, []Role{RoleItem, RoleBest, RoleWorst}, func(t *table) bool {
	t.takeChoices()
	return t.takeItemFamily() && !t.holdsTicks(t.column(RoleBest))
}, readWide}

var (
	// choiceForms end a column's name to say how the choice is written, not what was asked.
	choiceForms = []string{"", "item", "id", "itemid", "choice", "option", "answer", "text", "word", "term", "sentence", "index", "idx",
		"position", "pos", "label", "letter", "number", "value", "selected", "is"}
	// asides are about a choice, but do not hold it.
	asides = []string{"time", "rt", "ms", "seconds", "reason", "why", "comment", "confidence", "gold", "golden", "expected", "correct", "count"}
)

// A pole is a column whose name has a word such as "best". topic is the rest of the name.
type pole struct {
	column int
	topic  string
}

func (p pole) isForm() bool {
	return slices.Contains(choiceForms, strings.ReplaceAll(p.topic, " ", ""))
}

func columnsOf(poles []pole) []int { return lists.Map(poles, func(p pole) int { return p.column }) }

func (t *table) polesOf(columns []int, words, opposites []string) (found []pole) {
	for _, column := range columns {
		parts := slices.Clone(t.words[column])
		for i := 0; len(parts) == 1 && i < len(words); i++ { // bestitem, WORSTITEM
			if rest, ok := strings.CutPrefix(parts[0], words[i]); ok && rest != "" && (words[i] != "best" || slices.Contains(choiceForms, rest)) {
				parts = []string{words[i], rest}
			}
		}
		if at := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(words, part) }); at >= 0 && !hasAny(parts, asides...) && !hasAny(parts, opposites...) {
			found = append(found, pole{column, strings.Join(slices.Delete(parts, at, at+1), " ")})
		}
	}
	return found
}

// poles returns the free columns that may hold the best and the worst choice.
func (t *table) poles() (best, worst []pole) {
	best, worst = t.polesOf(t.free(), bestWords, worstWords), t.polesOf(t.free(), worstWords, bestWords)
	if at := slices.IndexFunc(best, func(p pole) bool { return p.topic == "positive" }); len(best) == 2 && len(worst) == 0 && at >= 0 && best[1-at].topic == "negative" {
		return []pole{best[at]}, []pole{best[1-at]}
	}
	for _, short := range [][2]string{{"max", "min"}, {"b", "w"}} {
		if b, w := t.find(short[0]), t.find(short[1]); len(best)+len(worst) == 0 && b >= 0 && w >= 0 {
			return []pole{{column: b}}, []pole{{column: w}}
		}
	}
	return best, worst
}

// takeChoices finds one pair of choice columns, or a pair for each of several dimensions.
func (t *table) takeChoices() {
	narrow := func(found []pole, role Role) []pole {
		if given := t.column(role); given >= 0 {
			return []pole{{column: given}}
		} else if plain := lists.Filter(found, func(p pole) bool { return p.topic == "" || p.topic == "item" }); len(plain) == 1 && every(found, pole.isForm) {
			return plain
		}
		return found
	}
	bests, worsts := t.poles()
	if bests, worsts = narrow(bests, RoleBest), narrow(worsts, RoleWorst); len(bests) != len(worsts) || len(bests) > maxDimensions {
		return
	}
	for i := 0; i < len(bests) && len(bests) > 1; i++ {
		at := slices.IndexFunc(worsts[i:], func(w pole) bool { return w.topic == bests[i].topic })
		// best1, best2 are several questions in one row, each with its own tuple.
		if at < 0 || bests[i].isForm() || strings.ContainsAny(bests[i].topic, "0123456789") || slices.ContainsFunc(bests[:i], func(b pole) bool { return b.topic == bests[i].topic }) {
			return
		}
		worsts[i], worsts[i+at] = worsts[i+at], worsts[i]
	}
	t.assign(RoleBest, columnsOf(bests)...)
	t.assign(RoleWorst, columnsOf(worsts)...)
}

// takeItemFamily finds the columns of a tuple's items. Of several families, it takes
// the one that most choices name, or else the only one with a usual name.
func (t *table) takeItemFamily() bool {
	if given := len(t.columns[RoleItem]); given > 0 {
		return given > 1
	}
	found := lists.Filter(t.families(), func(f family) bool { return t.canHoldItems(f.columns) })
	choices, most := slices.Concat(t.columns[RoleBest], t.columns[RoleWorst]), 0
	named := func(f family) (n int) {
		for _, choice := range choices {
			n += t.inSample(func(cells []string) bool {
				return cells[choice] != "" && slices.Contains(lists.At(cells, f.columns), cells[choice])
			})
		}
		return n
	}
	for _, f := range found {
		most = max(most, named(f))
	}
	if 2*most > len(t.Sample) {
		found = lists.Filter(found, func(f family) bool { return named(f) == most })
	}
	if len(found) > 1 {
		found = lists.Filter(found, func(f family) bool { return slices.Contains(tupleStems, strings.TrimSuffix(f.stem, "id")) })
	}
	if len(found) == 1 || len(found) > 1 && t.Sample == nil {
		t.assign(RoleItem, found[0].columns...)
	}
	return t.column(RoleItem) >= 0
}

// canHoldItems rules out columns in which most rows have a value twice, as marks and ratings do.
func (t *table) canHoldItems(columns []int) bool {
	return len(columns) <= study.MaxTupleSize && (len(t.Sample) < 10 || !t.mostly(func(cells []string) bool {
		items := lists.Filter(lists.At(cells, columns), func(cell string) bool { return !tabular.IsMissing(cell) })
		return len(slices.Compact(slices.Sorted(slices.Values(items)))) < len(items)
	}))
}

func readWide(t *table) error {
	items, size := t.columns[RoleItem], len(t.columns[RoleItem])
	if size > study.MaxTupleSize {
		return t.Errorf(t.HeaderLine, "%d columns hold items, but a tuple has at most %d. Name them %s", size, study.MaxTupleSize, with("items"))
	}
	if err := t.codeJudgments(items, slices.Concat(t.columns[RoleBest], t.columns[RoleWorst])...); err != nil {
		return err
	}
	c := t.chooser(t.screens(size, func(r row) []int32 { return r.cells[:size] }))
	c.mendGaps(size, size+2*len(t.columns[RoleBest]))
	if max(t.column(RoleBest), t.column(RoleWorst)) > slices.Max(items) {
		c.refuseShifted(size)
	}
	return c.addAll()
}

// screens yields one for each row and pair of choices. The best choices start at the given place, and the worst follow.
func (t *table) screens(start int, itemsOf func(row) []int32) iter.Seq[*screen] {
	dimensions := []int32{0}
	if len(t.columns[RoleBest]) > 1 {
		dimensions = lists.Map(t.polesOf(t.columns[RoleBest], bestWords, nil), func(p pole) int32 { return t.codeOf(p.topic) })
	}
	return func(yield func(*screen) bool) {
		var s screen
		for r := range t.rows() {
			s.cells, s.line, s.items = r.cells, r.line, itemsOf(r)
			for i, dimension := range dimensions {
				if s.dimension, s.choices[0], s.choices[1] = dimension, r.cells[start+i], r.cells[start+len(dimensions)+i]; !yield(&s) {
					return
				}
			}
		}
	}
}
