package importer

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// tupleInCell is tuple, best, worst, with a list such as ["a", "b"] or ['a', 'b'] as the tuple.
var tupleInCell = layout{TupleInOneCell, []Role{RoleItem, RoleBest, RoleWorst}, func(t *table) bool {
	t.takeChoices()
	hasItemColumns := t.column(RoleItem) < 0 && t.families() != nil
	list := t.take(RoleItem, "tuple", "items", "options", "choices", "words", "terms", "texts", "sentences")
	return len(t.columns[RoleItem]) == 1 && !hasItemColumns && (t.Sample == nil || len(listIn(t.Sample[0].Cells[list])) > 1)
}, func(t *table) error {
	if err := t.codeJudgments(t.columns[RoleItem][:1], slices.Concat(t.columns[RoleBest], t.columns[RoleWorst])...); err != nil {
		return err
	}
	tuples := map[int32][]int32{0: {}}
	for r := range t.rows() {
		if cell := t.Values[r.cells[0]]; tuples[r.cells[0]] == nil {
			items := listIn(cell)
			if items == nil || len(items) > study.MaxTupleSize {
				return t.Errorf(int(r.line), "%s is not a list of up to %d items", tabular.Quote(cell), study.MaxTupleSize)
			}
			tuples[r.cells[0]] = lists.Map(lists.Map(items, tabular.Clean), t.codeOf)
		}
	}
	return t.chooser(t.screens(1, func(r row) []int32 { return tuples[r.cells[0]] })).addAll()
}}

// listIn reads a list as JSON or Python writes it, both of which are YAML.
func listIn(cell string) (items []string) {
	if !strings.HasPrefix(cell, "[") || yaml.Unmarshal([]byte(cell), &items) != nil {
		return nil
	}
	return items
}
