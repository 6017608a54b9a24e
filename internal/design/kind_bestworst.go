package design

import (
	"extrema/internal/study"
)

func specOf(d study.Design) Spec { return Spec{Size: d.TupleSize, Factor: d.Factor, Seed: d.Seed} }

func drawFixed(st *study.Study, items []study.Item) ([]Tuple, error) {
	tuples, err := Fixed(items, specOf(st.Design))
	return withoutHalves(tuples), err
}

func countFixed(d study.Design, items []study.Item) (int, error) { return Count(items, specOf(d)) }

func extendFixed(st *study.Study, items []study.Item, firstNew int) ([][]int32, error) {
	return Extend(items, firstNew, specOf(st.Design))
}

func makeUpFixed(l *study.Ledger, withdrawn []int32, existing Existing) []study.Tuple {
	added, madeUpFor := Replacements(l.Items, l.ActiveNumbers(), withdrawn, existing)
	tuples := Work(l.Study, withoutHalves(added))
	for i := range tuples {
		tuples[i].MakesUpFor = &madeUpFor[i]
	}
	return tuples
}
