package design

import (
	"cmp"
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// PlanStudy checks a new study, and draws its tuples.
func PlanStudy(l *study.Ledger) (study.Plan, error) {
	st := l.Study
	st.Design.Origin = ""
	st.FillDesign(len(l.Items))
	if err := st.Validate(); err != nil {
		return study.Plan{}, err
	}
	tuples, err := DrawWork(l)
	return study.Plan{NewItems: len(l.Items), Tuples: tuples}, err
}

// PlanEdit checks a study that was edited from before. A draft's tuples follow its design.
// Once it has opened, nothing may change that would alter what a judgment means.
// Most edits need only the number of active items, so a plan that replaces the work leaves DrawWork to the caller.
func PlanEdit(st, before *study.Study, items int) (plan study.Plan, err error) {
	draft := before.State == study.Draft
	st.FillDesign(items)
	if err := st.Validate(); err != nil {
		return plan, err
	}
	if err := st.CheckChangeFrom(before); err != nil {
		return plan, err
	}
	// Only shelved gold tuples can be left by now, and restoring their item must not bring them back.
	plan.DropGold = !st.FitsGoldTuplesOf(before)
	plan.Opens = st.State == study.Open && before.State != study.Open
	// An import can list items that none of its judgments showed.
	plan.LinkLoose = plan.Opens && st.Design.Origin == study.FromImport
	switch {
	case !st.Design.SameTuples(before.Design) || draft && (st.Design.Budget != before.Design.Budget || st.Design.Respondents != before.Design.Respondents):
		plan.ReplaceWork = true
	case st.Design.Respondents > before.Design.Respondents:
		plan.AddVersions = true
	case st.Design.JudgmentsPerTuple != before.Design.JudgmentsPerTuple:
		plan.WantedBefore = before.Design.JudgmentsPerTuple
	case st.Design.Budget < before.Design.Budget:
		plan.DropQueued = true
		return plan, checkBudget(items, st.Design.TupleSize, st.Design.Budget)
	}
	return plan, nil
}

// PlanItems adds a list's new items, with tuples that link them to the old ones.
func PlanItems(l *study.Ledger, list study.ItemList) (study.Plan, error) {
	st := l.Study
	if err := st.CheckItemsMayChange(); err != nil {
		return study.Plan{}, err
	}
	added, err := l.Admit(list)
	if err != nil {
		return study.Plan{}, err
	}
	if grow := kindOf(st).grow; grow != nil {
		if err := grow(&st.Design, l.ActiveItems().Items, len(added)); err != nil {
			return study.Plan{}, err
		}
	}
	plan := study.Plan{NewItems: len(added), ReplaceWork: redraws(st)}
	if plan.ReplaceWork {
		plan.Tuples, err = DrawWork(l)
	} else {
		plan.Tuples, err = linkWork(l, added)
	}
	return plan, err
}

// CostOfItems returns how many of a list's items are new to a study that has opened, and how many
// more judgments it would ask for with them. It leaves the ledger as it is.
func CostOfItems(l *study.Ledger, list study.ItemList) (items, judgments int, err error) {
	trial := l.Trial()
	plan, err := PlanItems(trial, list)
	judgments = trial.Study.Design.Budget - l.Study.Design.Budget
	for _, tuple := range plan.Tuples {
		judgments += tuple.Wanted
	}
	return plan.NewItems, judgments, err
}

// redraws reports whether any change to the items has the tuples drawn afresh, as in a draft
// whose tuples were drawn here. They then depend on its items and design, and not on its history.
func redraws(st *study.Study) bool { return st.State == study.Draft && st.Design.Origin == "" }

// Existing holds the items of a study's tuples: of its Work, and of the Former ones that made
// up for an item which is back. Those need no replacement, and must not be made again.
type Existing struct{ Work, Former [][]int32 }

// PlanWithdrawal stops showing and scoring items.
func PlanWithdrawal(l *study.Ledger, items []int32, existing Existing) (study.Plan, error) {
	changed, err := l.SetStandings(items, study.WithdrawnItem)
	if err = cmp.Or(l.Study.CheckItemsMayChange(), err); err != nil || len(changed) == 0 {
		return study.Plan{}, err
	}
	fewest, _ := l.Study.TupleSizes()
	if ComposesOnDemand(l.Study) || l.Study.State == study.Draft {
		fewest = l.Study.Design.TupleSize
	}
	if len(l.ActiveNumbers()) < fewest {
		return study.Plan{}, study.Errorf(study.Conflict, "That would leave too few items for a tuple. Add others first.")
	}
	plan := study.Plan{Withdrawn: changed, ReplaceWork: redraws(l.Study)}
	if plan.ReplaceWork {
		plan.Tuples, err = DrawWork(l)
	} else if MakesUp(l.Study) {
		plan.Tuples = kindOf(l.Study).makeUp(l, changed, existing)
	}
	return plan, err
}

// PlanRestoration takes a withdrawal back. Where tuples are composed on demand, those that
// were only queued stay out, since their part of the budget has been spent anew.
func PlanRestoration(l *study.Ledger, items []int32) (study.Plan, error) {
	changed, err := l.SetStandings(items, study.Active)
	if err = cmp.Or(l.Study.CheckItemsMayChange(), err); err != nil || len(changed) == 0 {
		return study.Plan{}, err
	}
	if redraws(l.Study) {
		tuples, err := DrawWork(l)
		return study.Plan{Restored: changed, ReplaceWork: true, Tuples: tuples}, err
	}
	return study.Plan{Restored: changed, DropShelved: ComposesOnDemand(l.Study), LinkLoose: true}, nil
}

// PlanLinks gives tuples to the loose items: active ones that are in none, in order of their numbers.
// It passes over an item whose block is too small for a tuple.
func PlanLinks(l *study.Ledger, loose []int32) (plan study.Plan, err error) {
	members := blockSizes(l, study.Active)
	fewest, _ := l.Study.TupleSizes()
	plan.Tuples, err = linkWork(l, slices.DeleteFunc(loose, func(item int32) bool { return members[l.Items[item].Block] < fewest }))
	return plan, err
}

// blockSizes counts each block's items of a standing.
func blockSizes(l *study.Ledger, standing study.Standing) map[string]int {
	sizes := map[string]int{}
	for i := range l.Items {
		if l.Standings[i] == standing {
			sizes[l.Items[i].Block]++
		}
	}
	return sizes
}

// CheckSupply refuses a stored study that would wait for tuples which cannot be composed.
func CheckSupply(l *study.Ledger) error {
	if !ComposesOnDemand(l.Study) {
		return nil
	}
	return CheckSize(l.Study.Design.TupleSize, len(l.ActiveNumbers()))
}

// DrawWork returns the tuples that a study of the active items starts with.
func DrawWork(l *study.Ledger) ([]study.Tuple, error) {
	// An item that withdrawals have left alone in its block has nothing to be compared with.
	active, withdrawn := blockSizes(l, study.Active), blockSizes(l, study.WithdrawnItem)
	fewest, _ := l.Study.TupleSizes()
	numbers := slices.DeleteFunc(l.ActiveNumbers(), func(item int32) bool {
		return active[l.Items[item].Block] < fewest && withdrawn[l.Items[item].Block] > 0
	})
	if len(numbers) == 0 {
		return nil, study.Invalidf("items", "The list has no items.")
	}
	tuples, err := kindOf(l.Study).draw(l.Study, l.ItemsAt(numbers))
	return Work(l.Study, Renumber(tuples, numbers)), err
}

// linkWork returns tuples for the loose items, whose numbers must be in order.
func linkWork(l *study.Ledger, loose []int32) ([]study.Tuple, error) {
	if len(loose) == 0 || ComposesOnDemand(l.Study) {
		return nil, nil
	}
	linked := slices.DeleteFunc(l.ActiveNumbers(), func(number int32) bool {
		_, found := slices.BinarySearch(loose, number)
		return found
	})
	numbers := slices.Concat(linked, loose)
	tuples, err := kindOf(l.Study).extend(l.Study, l.ItemsAt(numbers), len(linked))
	return Work(l.Study, Renumber(withoutHalves(tuples), numbers)), err
}

// Work returns tuples of item numbers as work for as many judgments as the design asks.
func Work(st *study.Study, drawn []Tuple) []study.Tuple {
	tuples := make([]study.Tuple, len(drawn))
	for i := range tuples {
		tuples[i] = study.Tuple{Items: drawn[i].Items, Half: drawn[i].Half, Purpose: study.Work, Wanted: st.Design.JudgmentsPerTuple}
		if version := drawn[i].Version; version > 0 { // A survey limits its respondents, and not the answers to a screen.
			tuples[i].Version, tuples[i].Wanted = version, study.MaxBudget
		}
	}
	return tuples
}

func withoutHalves(items [][]int32) []Tuple {
	return lists.Map(items, func(items []int32) Tuple { return Tuple{Items: items} })
}

// Renumber replaces each item i of the tuples with numbers[i], in place.
func Renumber(tuples []Tuple, numbers []int32) []Tuple {
	for _, tuple := range tuples {
		for i, item := range tuple.Items {
			tuple.Items[i] = numbers[item]
		}
	}
	return tuples
}
