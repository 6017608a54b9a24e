package design

import "extrema/internal/study"

// A kind supplies the tuples of one variant of study.
type kind struct {
	// draw returns the tuples that a study starts with, of indexes into items.
	draw func(st *study.Study, items []study.Item) ([]Tuple, error)
	// count, if set, says how many tuples the study will have, where drawing them is slow or does not tell.
	count func(d study.Design, items []study.Item) (int, error)
	// extend returns tuples that link the items from firstNew on to the others. It is nil where the
	// items are settled, and where tuples are composed on demand, which finds new and loose items by itself.
	extend func(st *study.Study, items []study.Item, firstNew int) ([][]int32, error)
	// grow, if any, adapts the design to the active items, of which the last few were just added.
	grow func(d *study.Design, items []study.Item, added int) error
	// makeUp, if any, returns tuples in the place of the work that is lost with the withdrawn items.
	makeUp func(l *study.Ledger, withdrawn []int32, existing Existing) []study.Tuple
}

var kinds = map[study.Variant]kind{
	study.FixedBestWorst:    {draw: drawFixed, count: countFixed, extend: extendFixed, makeUp: makeUpFixed},
	study.AdaptiveBestWorst: {draw: drawFirstQueue, count: countBudget, grow: growBudget},
	study.RatingScales:      {draw: drawSingles, extend: extendSingles},
	study.MaxDiffSurvey:     {draw: drawVersions, count: countAllScreens},
	study.SystemComparison:  {draw: drawSystems, extend: extendSystems, makeUp: makeUpSystems},
}

func kindOf(st *study.Study) kind { return kinds[st.Variant()] }

// ComposesOnDemand reports whether a study gets its tuples as it goes.
func ComposesOnDemand(st *study.Study) bool { return st.HasBudget() }

// MakesUp reports whether a withdrawal's plan needs the study's work tuples.
func MakesUp(st *study.Study) bool { return kindOf(st).makeUp != nil }
