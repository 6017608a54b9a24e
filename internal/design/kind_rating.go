package design

import (
	"math/rand/v2"

	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// drawSingles gives each item a tuple of its own.
func drawSingles(st *study.Study, items []study.Item) ([]Tuple, error) {
	tuples, err := extendSingles(st, items, 0)
	return withoutHalves(tuples), err
}

// extendSingles shuffles the items, so that a study stopped early has rated a fair sample.
func extendSingles(st *study.Study, items []study.Item, firstNew int) ([][]int32, error) {
	order := rand.New(rand.NewPCG(st.Design.Seed, uint64(firstNew))).Perm(len(items) - firstNew)
	return lists.Map(order, func(item int) []int32 { return []int32{int32(firstNew + item)} }), nil
}
