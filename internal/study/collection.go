package study

import (
	"cmp"
	"math"
	"slices"

	"extrema/internal/study/lists"
)

// A Collection is a paused study with all that it collected elsewhere. The study lacks
// a name, and the questions that were asked.
type Collection struct {
	Study      *Study
	List       ItemList
	Annotators []string
	// Models names the annotators whose answers are model-labelled.
	Models []string
	// Attributes is nil, or has one for each annotator.
	Attributes []Attributes
	// Matters has, by an annotator's index, the items that matter to them at all, if they said.
	Matters map[int32][]int32
	Tuples  []Tuple
	// Tasks are in the order of the files.
	Tasks []CollectedTask
}

// A CollectedTask is one annotator's answer to one tuple. Both are given by their index.
type CollectedTask struct {
	Annotator, Tuple int32
	// Number counts the annotator's tasks from 1, and Repetition their earlier
	// answers to the same tuple.
	Number, Repetition int32
	Shown              []int32
	// Answer has scoring.None and NaN on a dimension that was not answered.
	Answer Answer
	Timing
}

// InferDesign gives the study the design that its tuples come closest to.
func (c *Collection) InferDesign() {
	d := &c.Study.Design
	d.describe(c.Tuples, len(c.List.Items))
	d.Origin, d.Budget = FromImport, len(c.Tasks)
	d.JudgmentsPerTuple = min(max(lowMedian(c.Tuples, func(t Tuple) int { return t.Taken }), 1), MaxJudgmentsPerTuple)
	for i := range c.Tuples {
		t := &c.Tuples[i]
		t.Wanted = max(t.Taken, d.JudgmentsPerTuple)
	}
}

// MarkModels makes models of the annotators with these names, and frees the places that they took.
func (c *Collection) MarkModels(names []string) {
	if c.Models = names; len(names) == 0 {
		return
	}
	isModel := lists.Map(c.Annotators, func(name string) bool { return slices.Contains(names, name) })
	for _, task := range c.Tasks {
		if isModel[task.Annotator] {
			c.Tuples[task.Tuple].Taken--
		}
	}
	c.InferDesign()
}

// CheckBlocks refuses blocks that the tuples do not keep to.
func (c *Collection) CheckBlocks() error {
	if c.Study.rules().inHalves && slices.ContainsFunc(c.List.Items, func(item Item) bool { return item.Block != "" }) {
		return Errorf(Invalid, "An adaptive study cannot have blocks. Remove the column Half or the column Block.")
	}
	return checkBlocks(c.List.Items, c.Tuples)
}

var errOwnTuples = Invalidf("tuples", "Your own tuples make a best-worst study with a fixed design. Choose that, or leave the tuple file out.")

// PlanOwnTuples checks a new study whose tuples are the researcher's own.
func (l *Ledger) PlanOwnTuples(own [][]int32) (Plan, error) {
	tuples, err := l.AdoptTuples(own)
	return Plan{NewItems: len(l.Items), Tuples: tuples}, cmp.Or(err, l.Study.Validate())
}

// AdoptTuples derives a new study's design from the researcher's own tuples, and returns them as its work.
func (l *Ledger) AdoptTuples(own [][]int32) ([]Tuple, error) {
	st := l.Study
	if err := st.rules().noOwnTuples; err != nil {
		return nil, err
	}
	tuples := lists.Map(own, func(items []int32) Tuple {
		return Tuple{Items: items, Purpose: Work, Wanted: st.Design.JudgmentsPerTuple}
	})
	st.Design.describe(tuples, len(l.Items))
	st.Design.Origin = FromTupleFile
	return tuples, checkBlocks(l.Items, tuples)
}

func checkBlocks(items []Item, tuples []Tuple) error {
	for _, tuple := range tuples {
		first := &items[tuple.Items[0]]
		if at := slices.IndexFunc(tuple.Items, func(item int32) bool { return items[item].Block != first.Block }); at >= 0 {
			return Errorf(Invalid, "A tuple has “%.80s” and “%.80s”, which are in different blocks.", first.ID, items[tuple.Items[at]].ID)
		}
	}
	return nil
}

// describe sets the size and the factor that fit tuples which were not drawn here.
// Items that are added later get their tuples by them.
func (d *Design) describe(tuples []Tuple, items int) {
	const mostFactor = 20 // Even tuples of nine stay within the limit on an item's appearances.
	d.TupleSize = lowMedian(tuples, func(t Tuple) int { return len(t.Items) })
	d.Factor = min(max(math.Round(100*float64(len(tuples))/float64(items))/100, 1), mostFactor)
}

// lowMedian is always a value that occurs, which the mean of the middle two may not be.
func lowMedian(tuples []Tuple, of func(Tuple) int) int {
	values := lists.Map(tuples, of)
	slices.Sort(values)
	return values[(len(values)-1)/2]
}
