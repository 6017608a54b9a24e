package study

import (
	"slices"

	"extrema/internal/study/lists"
)

// A Copy says how a new draft differs from the study that it is made from.
type Copy struct {
	Name string
	// List is empty for the same items.
	List ItemList
	// Translated says that an item of List stands for the old one with its id, in tests and practice too.
	// Otherwise they keep their old items, since a next batch may well number its items from 1 again.
	Translated bool
}

// CopyAs returns the ledger of a draft with the study's settings and none of its answers.
func (l *Ledger) CopyAs(c Copy) (*Ledger, error) {
	old, list := l.ActiveItems(), c.List
	st := &Study{Name: c.Name, Kind: l.Study.Kind, State: Draft, Design: l.Study.Design, Dimensions: slices.Clone(l.Study.Dimensions), Settings: l.Study.Settings}
	if st.Unworded() {
		return nil, Errorf(Conflict, "The study has no question yet. Write it under Settings first.")
	}
	goal := &st.Settings.Goal
	goal.Stop, goal.StoppedAt, goal.StoppedFor = goal.Stop || goal.StoppedAt > 0, 0, 0
	// Completion codes belong to one study on the platform, and wrong ones would leave people unpaid.
	if st.Settings.Platform.Exits = nil; st.Settings.WayIn == FromPlatform {
		st.Settings.WayIn = PersonalLink
	}
	if len(list.Items) == 0 {
		return NewLedger(st, ItemList{slices.Clone(old.Columns), slices.Clone(old.Items)}), nil
	}
	// Published scores are of the items in their own language.
	if st.Design.Extends = st.Design.Extends && !c.Translated; st.Design.Extends {
		var err error
		if list, _, err = WithAnchors(list, l.Anchors()); err != nil {
			return nil, err
		}
	}
	st.Design.Budget = min((st.Design.Budget*len(list.Items)+len(old.Items)-1)/len(old.Items), MaxBudget)
	st.Design.Screens = min(st.Design.Screens, len(list.Items)) // A short list has few different screens.
	return NewLedger(st, list), nil
}

// CopyGold returns another study's tests and practice in terms of this ledger, which is the
// caller's own. It appends the items that they need and it lacks, as auxiliary ones.
func (l *Ledger) CopyGold(from *Ledger, gold []Tuple, translated bool) []Tuple {
	numbers, copied := l.numbersByID(), map[int32]int32{}
	numberOf := func(old int32) int32 {
		if number, done := copied[old]; done {
			return number
		}
		item := from.Items[old]
		number, found := numbers[item.ID]
		if !found || !translated && l.Items[number].Output() != item.Output() {
			for ; found; _, found = numbers[item.ID] {
				item.ID += " (test)"
			}
			number, item.Extra = len(l.Items), nil
			numbers[item.ID], l.Items, l.Standings = number, append(l.Items, item), append(l.Standings, Auxiliary)
		}
		copied[old] = int32(number)
		return int32(number)
	}
	pick := func(old *int32) *int32 {
		if old == nil {
			return nil
		}
		return new(numberOf(*old))
	}
	expect := func(e Expectation) Expectation {
		e.Best, e.Worst = pick(e.Best), pick(e.Worst)
		return e
	}
	return lists.Map(gold, func(old Tuple) Tuple {
		items := lists.Map(old.Items, numberOf)
		return Tuple{Items: items, Purpose: old.Purpose, Key: &AnswerKey{Expected: lists.Map(old.Key.Expected, expect), Feedback: old.Key.Feedback}}
	})
}
