package importer

import (
	"cmp"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// A topic is a value of a column that may tell a file's questions apart. Questions are never pooled unasked.

var (
	topicNames = []string{"emotion", "criterion", "criteria", "dim", "aspect", "association", "trait"}
	// possibleTopicNames often mean something else, such as the screen's number or the prompt.
	possibleTopicNames = []string{"question", "attribute", "scale", "variable", "measure", "construct", "property", "quality", "metric"}
	// Under occasionNames a person answers one question again.
	occasionNames = slices.Concat(promptNames, promptIDNames, []string{"wave", "day", "repetition", "repeat"})
)

// possibleTopics returns the columns with such a name and, where annotators are named, any others with a few words.
func (t *table) possibleTopics() []int {
	const mostOthers = 20
	if t.rowPerPerson || t.column(RoleDimension) >= 0 || t.has("dimension-column") || len(t.columns[RoleBest]) > 1 {
		return nil
	}
	named := t.findEach(possibleTopicNames)
	if t.column(RoleAnnotator) < 0 || t.column(RoleQuestion) >= 0 || t.has("item") {
		return named
	}
	others := lists.Filter(t.free(), func(column int) bool {
		return !slices.Contains(named, column) && !slices.Contains(occasionNames, t.keys[column]) && !t.isBookkeeping(column) &&
			t.holdsText(column) && t.profile(column).distinct <= maxDimensions
	})
	return append(named, others[:min(len(others), mostOthers)]...)
}

// askAboutTopic asks if the column, coded at the given place, tells questions apart. A row starts with what is judged.
func (t *table) askAboutTopic(column, at, judged int) error {
	var topics []int32
	for r := range t.rows() {
		if topic := r.cells[at]; topic != 0 && !slices.Contains(topics, topic) {
			if topics = append(topics, topic); len(topics) > maxDimensions {
				return nil
			}
		}
	}
	hasWords := slices.ContainsFunc(topics, func(topic int32) bool { return !strings.ContainsAny(t.Values[topic], "0123456789") })
	isNamed, hasTuples := slices.Contains(possibleTopicNames, t.keys[column]), t.column(RoleQuestion) < 0
	if len(topics) > 1 && (hasTuples && t.peopleRepeatAcross(at, judged) ||
		isNamed && t.itemsRepeatAcross(at, judged) && (hasWords || hasTuples && !t.numbersScreens(at, judged))) {
		return t.ask(study.Messagef("the same items are judged under different values of %s", t.quoted(column)),
			Candidate{"each value is a dimension of its own", Settings{"dimension-column": {t.key(column)}}},
			Candidate{"all rows answer one question", Settings{"dimension-column": {NoColumn}}})
	}
	return nil
}

// itemsRepeatAcross reports whether any items come under two topics.
func (t *table) itemsRepeatAcross(at, judged int) bool {
	topicOf := map[uint64]int32{}
	for r := range t.rows() {
		if topic, items := r.cells[at], r.hash(judged); topic != 0 {
			if topicOf[items] = cmp.Or(topicOf[items], topic); topicOf[items] != topic {
				return true
			}
		}
	}
	return false
}

// peopleRepeatAcross reports whether, in a third of the rows, a named person judges the same items under another topic.
func (t *table) peopleRepeatAcross(at, judged int) bool {
	const enoughRows = 5000 // A larger file is sampled by its tuples.
	topicOf, step, rows, repeats := map[[2]uint64]int32{}, uint64(len(t.Lines)/enoughRows+1), 0, 0
	for r := range t.rows() {
		if items := r.hash(judged); items>>32%step == 0 {
			task := [2]uint64{items, uint64(r.cells[t.at.annotator])<<32 | uint64(r.origin(t.at.prompt))}
			if rows, topicOf[task] = rows+1, cmp.Or(topicOf[task], r.cells[at]); r.cells[at] != 0 && topicOf[task] != r.cells[at] {
				repeats++
			}
		}
	}
	return t.column(RoleAnnotator) >= 0 && repeats > 0 && 3*repeats >= rows
}

// numbersScreens reports whether a person mostly has one tuple under a value such as 2 or Q1.
func (t *table) numbersScreens(at, judged int) bool {
	itemsOf, rows, others := map[[2]int32]uint64{}, 0, 0
	for r := range t.rows() {
		screen, items := [2]int32{r.cells[t.at.annotator], r.cells[at]}, r.hash(judged)
		if rows, itemsOf[screen] = rows+1, cmp.Or(itemsOf[screen], items); itemsOf[screen] != items {
			others++
		}
	}
	return 2*others < rows
}
