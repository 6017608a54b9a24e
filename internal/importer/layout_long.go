package importer

import (
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// long is respondent, question, item, and 1, 0 or -1.
var long = layout{RowPerItemShown, []Role{RoleQuestion, RoleItem, RoleValue}, func(t *table) bool {
	if best, worst := t.poles(); t.column(RoleValue) < 0 && (len(best)+len(worst) > 0 || t.find("bw") >= 0 && t.find("res") >= 0) {
		return false
	}
	t.take(RoleValue, "value", "choice", "response", "answer", "bw", "bestworst", "selection", "selected", "chosen", "result", "res", "score", "rating")
	return t.takeItemShown()
}, func(t *table) error { return t.readLong(t.column(RoleValue), -1) }}

// longWithTwoMarks is respondent, question, item, and 1 or 0 under each of best and worst.
var longWithTwoMarks = layout{RowPerItemShownWithTwoMarks, []Role{RoleQuestion, RoleItem, RoleBest, RoleWorst}, func(t *table) bool {
	t.takeChoices()
	best := t.column(RoleBest)
	if t.column(RoleItem) < 0 && slices.ContainsFunc(t.families(), func(f family) bool { return slices.Contains(tupleStems, f.stem) && t.canHoldItems(f.columns) }) {
		return false
	}
	rowsWith := func(m mark) int { return t.inSample(func(cells []string) bool { return markOf(cells[best]) == m }) }
	return len(t.columns[RoleBest]) == 1 && (t.Sample == nil || rowsWith(noMark) > 0 && rowsWith(badMark) == 0) && t.takeItemShown()
}, func(t *table) error { return t.readLong(t.column(RoleBest), t.column(RoleWorst)) }}

// bestRowsThenWorstRows is that of the R package support.BWS: each tuple
// once with BW 1 and once with BW -1, and the pick of each under RES.
var bestRowsThenWorstRows = layout{BestRowsThenWorstRows, []Role{RoleQuestion, RoleItem, RoleBest, RoleValue}, func(t *table) bool {
	return t.take(RoleValue, "res") >= 0 && t.take(RoleBest, "bw") >= 0 && t.takeItemShown()
}, func(t *table) error {
	if err := t.codeLong(t.column(RoleBest), t.column(RoleValue)); err != nil {
		return err
	}
	for r, tuple := range t.groupRows() {
		if !slices.Contains(tuple.items, r.cells[0]) && len(tuple.items) <= study.MaxTupleSize {
			tuple.items = append(tuple.items, r.cells[0])
		}
		if side, picked := markOf(t.Values[r.cells[2]]), markOf(t.Values[r.cells[3]]); side != bestMark && side != worstMark {
			t.note(tuple, r.line, 0, badMark, r.cells[2])
		} else if picked != noMark {
			t.note(tuple, r.line, slices.Index(tuple.items, r.cells[0]), max(side, picked), r.cells[3])
		}
	}
	return nil
}}

// takeItemShown finds the question's column and the item's, which has a usual name or is the only other.
func (t *table) takeItemShown() bool {
	t.take(RoleQuestion, questionNames...)
	others := lists.Filter(t.free(), func(column int) bool { return t.keys[column] != "id" && t.keys[column] != "unnamed0" })
	if t.take(RoleItem, itemNames...) < 0 && len(others) == 1 {
		t.assign(RoleItem, others[0])
	} else if t.take(RoleItem, "alt") < 0 && len(others) == 0 {
		t.take(RoleItem, "id")
	}
	return len(t.columns[RoleItem]) == 1
}

// codeLong codes the item, the question and the marks. It asks if another column would group the rows in another way.
func (t *table) codeLong(marks ...int) error {
	question := t.column(RoleQuestion)
	if err := t.codeJudgments(t.columns[RoleItem][:1], append([]int{question}, marks...)...); err != nil || t.has("question") {
		return err
	}
	groups := func(columns ...int) int {
		columns = slices.Concat(columns, t.columns[RoleAnnotator], t.columns[RoleDimension])
		keys := lists.Map(t.Sample, func(r tabular.Row) string { return strings.Join(lists.At(r.Cells, columns), "\x00") })
		return len(slices.Compact(slices.Sorted(slices.Values(keys))))
	}
	for _, other := range t.findEach(questionNames) {
		if groups(question, other) > groups(question) && groups(other) < len(t.Sample) {
			return t.ask(study.Messagef("either of %s could tell an annotator's tuples apart", t.quoted(question, other)), lists.Map([]int{question, other}, func(column int) Candidate {
				return Candidate{"a tuple is the rows with the same " + t.quoted(column), Settings{"question": {t.key(column)}}}
			})...)
		}
	}
	return nil
}

// readLong is given -1 as worst where one column holds both marks.
func (t *table) readLong(best, worst int) error {
	if err := t.codeLong(best, worst); err != nil {
		return err
	}
	marks, err := t.marks(func(r row) []int32 { return r.cells[2:4] })
	if err != nil {
		return err
	}
	for r, tuple := range t.groupRows() {
		t.note(tuple, r.line, len(tuple.items), marks[r.cells[2]], r.cells[2])
		if marks[r.cells[3]] != noMark {
			t.note(tuple, r.line, len(tuple.items), max(worstMark, marks[r.cells[3]]), r.cells[3])
		}
		tuple.items = append(tuple.items, r.cells[0])
	}
	return nil
}
