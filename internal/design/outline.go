package design

import (
	"slices"

	"extrema/internal/study"
)

// Outline returns how much work a new study will ask for, and gives it its TaskBytes. It is quick
// enough for a form that is being filled in, and needs no name or wording. own are the researcher's tuples, if any.
func Outline(l *study.Ledger, own [][]int32) (study.Progress, error) {
	st := l.Study
	st.FillDesign(len(l.Items))
	if own != nil {
		if _, err := l.AdoptTuples(own); err != nil {
			return study.Progress{}, err
		}
	}
	if err := st.ValidateDesign(); err != nil {
		return study.Progress{}, err
	}
	count, sample, err := sampleTuples(l, own)
	st.TaskBytes = meanBytes(l.Items, sample)
	return study.Progress{Items: len(l.Items), Tuples: count, Wanted: count * st.Design.JudgmentsPerTuple}, err
}

// sampleTuples returns the number of a study's tuples, and some that are like them.
func sampleTuples(l *study.Ledger, tuples [][]int32) (count int, sample [][]int32, err error) {
	switch k := kindOf(l.Study); {
	case tuples != nil:
	case k.count != nil:
		if count, err = k.count(l.Study.Design, l.Items); err != nil {
			return 0, nil, err
		}
		return count, neighbours(l.Items, l.Study.Design.TupleSize), nil
	default:
		var drawn []Tuple
		drawn, err = k.draw(l.Study, l.Items)
		for _, tuple := range drawn {
			tuples = append(tuples, tuple.Items)
		}
	}
	return len(tuples), tuples[:min(len(tuples), study.MeasuredTuples)], err
}

// neighbours returns a tuple for each item, with those that follow it round its block. A small block has fewer.
func neighbours(items []study.Item, size int) (tuples [][]int32) {
	for _, b := range blocksOf(items) {
		twice, size := slices.Concat(b, b), min(size, len(b))
		for i := range min(len(b), combinations(len(b), size)) {
			tuples = append(tuples, twice[i:i+size])
		}
	}
	return tuples
}

// meanBytes measures what there is to read in a tuple, as the store does once it has them.
func meanBytes(items []study.Item, tuples [][]int32) int {
	total := 0
	for _, tuple := range tuples {
		for i, number := range tuple {
			if item := &items[number]; item.Text != item.Media {
				total += len(item.Text)
				if !slices.ContainsFunc(tuple[:i], func(earlier int32) bool { return items[earlier].Context == item.Context }) {
					total += len(item.Context)
				}
			}
		}
	}
	return (total + len(tuples)/2) / max(len(tuples), 1)
}
