package design

import (
	"extrema/internal/study"
	"extrema/scoring"
)

// drawFirstQueue draws only the first tuples. Compose supplies the rest.
func drawFirstQueue(st *study.Study, items []study.Item) ([]Tuple, error) {
	d := st.Design
	if err := CheckAdaptive(items, d.TupleSize, d.Budget); err != nil {
		return nil, err
	}
	start := Progress{Judgments: scoring.Judgments{Items: len(items)}, Size: d.TupleSize, Budget: d.Budget, Seed: d.Seed}
	return Compose(start, QueueLength(len(items), 0), nil), nil
}

func countBudget(d study.Design, items []study.Item) (int, error) {
	return d.Budget, CheckAdaptive(items, d.TupleSize, d.Budget)
}

func growBudget(d *study.Design, items []study.Item, added int) error {
	d.Budget = GrownBudget(d.Budget, len(items)-added, added, d.TupleSize)
	return CheckAdaptive(items, d.TupleSize, d.Budget)
}
