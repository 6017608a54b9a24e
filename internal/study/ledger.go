package study

import (
	"slices"

	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Standing says whether an item is scored.
type Standing string

// An auxiliary item appears only in test and practice tuples.
const (
	Active        Standing = "active"
	WithdrawnItem Standing = "withdrawn"
	Auxiliary     Standing = "auxiliary"
)

// A Ledger is everything that a study has collected up to one moment. Every
// result and export is derived from it. It is never changed once made.
type Ledger struct {
	Study *Study
	// Items and Standings are indexed by item number.
	Items      []Item
	Standings  []Standing
	Annotators []Annotator
	// Entries holds each dimension's judgments in order of arrival. The i-th entry
	// of every dimension answers the same task.
	Entries [][]Entry
	// Prompts is empty unless an import gave some. Its Of goes by a tuple's id, and its first name is blank, for tuples without one.
	Prompts Prompts
	// only is nil, or says by its index whether an entry may be counted.
	only func(index int) bool
	// whole is nil, or the ledger from which Of took some of the annotators.
	whole *Ledger
}

// NewLedger returns the ledger of a new study, which takes the list's columns.
func NewLedger(st *Study, list ItemList) *Ledger {
	st.ItemColumns = list.Columns
	return &Ledger{Study: st, Items: list.Items, Standings: slices.Repeat([]Standing{Active}, len(list.Items))}
}

// Only returns a view in which no entries are counted but those whose index passes keep.
func (l *Ledger) Only(keep func(index int) bool) *Ledger {
	view := *l
	view.only = keep
	return &view
}

// Counts reports whether an entry goes into the results.
func (l *Ledger) Counts(e *Entry) bool { return !e.Blank() && l.Status(e) == Counted }

// Status says whether an entry is counted.
func (l *Ledger) Status(e *Entry) Status {
	switch {
	case e.Stored == TestAnswer || e.Stored == PracticeAnswer:
		return e.Stored
	case l.Annotators[e.Annotator].Excluded:
		return Excluded
	case l.Study.Unfinished(&l.Annotators[e.Annotator]):
		return Unfinished
	case slices.ContainsFunc(e.Shown(), func(item int32) bool { return l.Standings[item] != Active }):
		return Withdrawn
	}
	return e.Stored
}

// SurplusOf counts the tasks whose answers by an annotator are waiting for a place.
func (l *Ledger) SurplusOf(annotator int32) int {
	return lists.Count(l.Entries[0], func(e Entry) bool { return l.Annotators[e.Annotator].ID == annotator && l.Status(&e) == Surplus })
}

// Counted calls yield for each counted entry of a dimension.
func (l *Ledger) Counted(dimension int, yield func(*Entry)) {
	for i := range l.Entries[dimension] {
		if e := &l.Entries[dimension][i]; (l.only == nil || l.only(i)) && l.Counts(e) {
			yield(e)
		}
	}
}

// ActiveNumbers returns the item number of each item in a Dataset or RatingSet.
func (l *Ledger) ActiveNumbers() []int32 {
	numbers := make([]int32, 0, len(l.Items))
	for number, standing := range l.Standings {
		if standing == Active {
			numbers = append(numbers, int32(number))
		}
	}
	return numbers
}

// ActiveItems returns the items that are scored.
func (l *Ledger) ActiveItems() ItemList {
	list := ItemList{Columns: l.Study.ItemColumns, Items: l.Items}
	if numbers := l.ActiveNumbers(); len(numbers) < len(l.Items) {
		list.Items = l.ItemsAt(numbers)
	}
	return list
}

// ItemsAt returns the items with the given numbers.
func (l *Ledger) ItemsAt(numbers []int32) []Item { return lists.At(l.Items, numbers) }

// ActiveIndexes is the inverse of ActiveNumbers: it gives each scored item's index by its number.
func (l *Ledger) ActiveIndexes() []int32 {
	index := make([]int32, len(l.Items))
	for i, number := range l.ActiveNumbers() {
		index[number] = int32(i)
	}
	return index
}

func (l *Ledger) annotatorNames() []string {
	return lists.Map(l.Annotators, func(a Annotator) string { return a.Name })
}

// Dataset returns the counted judgments of a best-worst dimension.
func (l *Ledger) Dataset(dimension int) *Dataset {
	list, index := l.ActiveItems(), l.ActiveIndexes()
	data := &Dataset{ItemList: list, Dimension: l.Study.Dimensions[dimension].Name, Annotators: l.annotatorNames()}
	data.Judgments.Items, data.Judgments.Annotators = len(list.Items), len(l.Annotators)
	data.Prompts.Names, data.Prompts.Categories = l.Prompts.Names, l.Prompts.Categories
	halves := make([]uint8, 0, len(l.Entries[dimension]))
	data.Judgments.Grow(len(l.Entries[dimension]), l.Study.Design.TupleSize)
	var shown [MaxTupleSize]int32
	l.Counted(dimension, func(e *Entry) {
		for i, number := range e.Shown() {
			shown[i] = index[number]
		}
		data.Judgments.Add(scoring.Judgment{Shown: shown[:e.Size], Best: int(e.Best), Worst: int(e.Worst), Annotator: e.Annotator})
		halves = append(halves, e.Half)
		if l.Prompts.Of != nil {
			data.Prompts.Of = append(data.Prompts.Of, l.PromptOf(e))
		}
	})
	data.AnchorAnswers = l.AnchorAnswers()
	if l.Study.Design.Extends {
		data.Published = list.PublishedScores()
	}
	if l.Study.rules().inHalves {
		data.Halves = halves
	}
	return data
}

// PromptOf returns an entry's index into Prompts.Names.
func (l *Ledger) PromptOf(e *Entry) int32 {
	if int(e.Tuple) >= len(l.Prompts.Of) {
		return 0
	}
	return l.Prompts.Of[e.Tuple]
}

// RatingSet returns the counted ratings of a dimension.
func (l *Ledger) RatingSet(dimension int) *RatingSet {
	list, index := l.ActiveItems(), l.ActiveIndexes()
	set := &RatingSet{ItemList: list, Dimension: l.Study.Dimensions[dimension].Name, Annotators: l.annotatorNames()}
	l.Counted(dimension, func(e *Entry) {
		set.Ratings = append(set.Ratings, Rating{Item: index[e.Items[0]], Annotator: e.Annotator, Value: e.Rating})
	})
	return set
}
