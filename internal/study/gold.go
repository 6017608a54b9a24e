package study

import (
	"slices"
	"strconv"
	"strings"

	"extrema/internal/study/lists"
)

// A GoldTuple is a test or practice tuple as a researcher writes it. It names each
// item by its id in the list, or gives the text of an item that is not scored.
type GoldTuple struct {
	Items []string `json:"items"`
	// Answers has an entry for each dimension, which may be left zero.
	Answers []GoldAnswer `json:"answers"`
	// Context is shown above items that are not in the list.
	Context  string `json:"context"`
	Feedback string `json:"feedback"`
}

// A GoldAnswer is the right answer on one dimension: either pick or both, or a
// range of ratings.
type GoldAnswer struct {
	Best  string   `json:"best"`
	Worst string   `json:"worst"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

// Tidy has clean rewrite every name of an item, as it did those in the item list.
func (g *GoldTuple) Tidy(clean func(string) string) {
	g.Items = lists.Map(g.Items, clean)
	for i, answer := range g.Answers {
		g.Answers[i].Best, g.Answers[i].Worst = clean(answer.Best), clean(answer.Worst)
	}
}

// PlanGold adds test or practice tuples, and as auxiliary items those of their items that
// the list lacks. work holds the items of the work tuples, among which they must not stand out.
func (l *Ledger) PlanGold(purpose Purpose, gold []GoldTuple, work [][]int32) (Plan, error) {
	if purpose != Test && purpose != Practice {
		return Plan{}, Invalidf("purpose", "A tuple with a known answer is for a test or for practice.")
	}
	had, numberOf, shapes := len(l.Items), l.itemFinder(), l.shapesOf(work)
	tuples := make([]Tuple, len(gold))
	for i, written := range gold {
		tuple := Tuple{Purpose: purpose, Items: lists.Map(written.Items, func(name string) int32 { return numberOf(name, written.Context) })}
		if slices.ContainsFunc(tuple.Items, func(item int32) bool { return l.Standings[item] == WithdrawnItem }) {
			return Plan{}, Invalidf(Field("tuples").At(i)+".items", "%q has an item that was withdrawn.", written.Items)
		}
		err := l.checkShape(shapes, &tuple, written.Items)
		if err == nil {
			tuple.Key, err = written.key(l.Study, &tuple)
		}
		if err != nil {
			return Plan{}, Within(Field("tuples").At(i), err)
		}
		tuples[i] = tuple
	}
	return Plan{NewItems: len(l.Items) - had, Tuples: tuples}, nil
}

// itemFinder returns a function that finds an item's number by its id or its text,
// and appends an item that it cannot find to the ledger's.
func (l *Ledger) itemFinder() func(name, context string) int32 {
	numbers := make(map[string]int32, len(l.Items))
	for i, item := range slices.Backward(l.Items) {
		numbers[item.Text] = int32(i)
	}
	for i, item := range l.Items {
		numbers[item.ID] = int32(i)
	}
	// Among media, a name is a file or a URL; shown as text it would stand out.
	media := !slices.ContainsFunc(l.Items, func(item Item) bool { return item.Media == "" })
	return func(name, context string) int32 {
		if _, found := numbers[name]; !found {
			item := Item{ID: name, Text: name, Context: context}
			if media {
				item.Media = name
			}
			numbers[name] = int32(len(l.Items))
			l.Items, l.Standings = append(l.Items, item), append(l.Standings, Auxiliary)
		}
		return numbers[name]
	}
}

// key checks the right answers against the study, and returns them in terms of the tuple's item numbers.
func (g *GoldTuple) key(st *Study, tuple *Tuple) (key *AnswerKey, err error) {
	switch {
	case len(g.Answers) != len(st.Dimensions):
		return nil, Invalidf("answers", "%q needs an answer for each of the study's %d dimensions, which may be empty.", g.Items, len(st.Dimensions))
	case slices.Contains(g.Items, ""):
		return nil, Invalidf("items", "%q has an item without a text.", g.Items)
	case tuple.RepeatsAnItem():
		return nil, Invalidf("items", "%q has an item twice.", g.Items)
	case !slices.ContainsFunc(g.Answers, func(a GoldAnswer) bool { return a != GoldAnswer{} }):
		return nil, Invalidf("answers", "%q has no right answer.", g.Items)
	}
	key = &AnswerKey{Feedback: g.Feedback, Expected: make([]Expectation, len(st.Dimensions))}
	for i, answer := range g.Answers {
		if key.Expected[i], err = st.rules().expect(g, answer, &st.Dimensions[i], tuple.Items); err != nil {
			return nil, Within(Field("answers").At(i), err)
		}
	}
	return key, nil
}

// tupleShapes say which numbers of items and of contexts occur in a study's work.
// A test of another shape would give itself away.
type tupleShapes struct {
	sizes    [MaxTupleSize + 1]bool
	contexts [len(contextCounts)]bool
}

var contextCounts = [...]string{"no context", "a context", "several contexts"}

func (l *Ledger) shapesOf(work [][]int32) (shapes tupleShapes) {
	for _, items := range work {
		shapes.sizes[len(items)], shapes.contexts[l.contextCount(items)] = true, true
	}
	if len(work) == 0 {
		shapes.sizes[l.Study.Design.TupleSize], shapes.contexts = true, [...]bool{true, true, true}
	}
	return shapes
}

// contextCount returns an index into contextCounts.
func (l *Ledger) contextCount(items []int32) int {
	var shown []string
	for _, item := range items {
		if context := l.Items[item].Context; context != "" && !slices.Contains(shown, context) {
			shown = append(shown, context)
		}
	}
	return min(len(shown), len(contextCounts)-1)
}

// checkShape refuses a gold tuple that would stand out. names are its items as the researcher wrote them.
// Practice is announced, so only its size matters.
func (l *Ledger) checkShape(shapes tupleShapes, t *Tuple, names []string) error {
	if size := len(t.Items); size > MaxTupleSize || !shapes.sizes[size] {
		usual := lists.Filter(lists.Range(0, len(shapes.sizes)), func(size int) bool { return shapes.sizes[size] })
		return Invalidf("items", "%q has %d items, but the study's tuples have %s. It would stand out.", names, size, strings.Join(lists.Map(usual, strconv.Itoa), " or "))
	}
	if count := l.contextCount(t.Items); t.Purpose == Test && !shapes.contexts[count] {
		return Invalidf("context", "%q shows %s, unlike any of the study's tuples. It would stand out.", names, contextCounts[count])
	}
	return nil
}
