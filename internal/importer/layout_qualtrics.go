package importer

import (
	"regexp"
	"slices"
	"strings"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// qualtricsProject is the export of Qualtrics's MaxDiff project: C1_1… hold the picks, and 1.1_MAXDIFF… the items shown.
var qualtricsProject = layout{QualtricsProject, []Role{RoleItem, RoleValue}, func(t *table) bool {
	items, picks := t.projectColumns()
	t.assign(RoleItem, slices.Concat(items...)...)
	t.assign(RoleValue, slices.Concat(picks...)...)
	return items != nil
}, func(t *table) error {
	items, picks := t.projectColumns()
	marks, start, err := t.codeSurvey(picks, slices.Concat(items...))
	if err != nil {
		return err
	}
	for r := range t.rows() {
		at := 0
		for _, columns := range items {
			tuple := newMarkedTuple(r)
			for range columns {
				position := -1
				if item := r.cells[start+at]; item != 0 {
					position, tuple.items = len(tuple.items), append(tuple.items, item)
				}
				t.note(tuple, r.line, position, marks[r.cells[at]], r.cells[at])
				at++
			}
			t.addMarked(tuple)
		}
	}
	return nil
}}

var (
	shownColumn  = regexp.MustCompile(`(?i)^(\d+)\.(\d+)_MAXDIFF$`)
	orderColumn  = regexp.MustCompile(`^DO-Q-(.+)$|^(.+)_DO$`)
	optionColumn = regexp.MustCompile(`^(.+)_(\d+)$`)
	screenNumber = regexp.MustCompile(`[\s(\[]*\d+(\s*(/|of)\s*\d+)?[)\].:]?`)
)

// projectColumns returns those of each screen.
func (t *table) projectColumns() (items, picks [][]int) {
	screens := map[string]int{}
	for column, name := range t.Header {
		if match := shownColumn.FindStringSubmatch(name); match != nil {
			if _, known := screens[match[1]]; !known {
				screens[match[1]], items, picks = len(items), append(items, nil), append(picks, nil)
			}
			at, pick := screens[match[1]], t.named("C"+match[1]+"_"+match[2])
			if items[at], picks[at] = append(items[at], column), append(picks[at], pick); pick < 0 {
				return nil, nil
			}
		}
	}
	return items, picks
}

// codeSurvey codes each screen's picks and then the other columns, which start at the returned place.
func (t *table) codeSurvey(picks [][]int, others []int) (marks []mark, start int, err error) {
	t.rowPerPerson, start = true, len(slices.Concat(picks...))
	if start == 0 {
		return nil, 0, t.Errorf(t.HeaderLine, "no columns hold the picks of %s", t.reading.Layout)
	}
	if err := t.code(nil, append(slices.Concat(picks...), others...)...); err != nil {
		return nil, 0, err
	}
	marks, err = t.marks(func(r row) []int32 { return r.cells[:start] })
	return marks, start, err
}

// qualtricsQuestion is the export of its MaxDiff question: Q1_1… hold the picks of the items that
// the second row names, and DO-Q-Q1 or Q1_DO the items shown, as 8|11|4 by those columns' numbers.
var qualtricsQuestion = layout{QualtricsQuestion, []Role{RoleItem, RoleValue}, func(t *table) bool {
	orders, picks := t.questionColumns()
	t.assign(RoleItem, orders...)
	t.assign(RoleValue, slices.Concat(picks...)...)
	return orders != nil
}, readQualtricsQuestions}

// questionColumns returns those of each question in which people make two different picks, and no more.
func (t *table) questionColumns() (orders []int, picks [][]int) {
	options := map[string][]int{}
	for column, name := range t.Header {
		if match := optionColumn.FindStringSubmatch(name); match != nil && t.roles[column] != ignored {
			options[match[1]] = append(options[match[1]], column)
		}
	}
	for column, name := range t.Header {
		match := orderColumn.FindStringSubmatch(name)
		if match == nil || t.roles[column] == ignored {
			continue
		}
		columns := options[match[1]+match[2]]
		picked := func(cells []string) []string {
			return lists.Filter(lists.At(cells, columns), func(cell string) bool { return markOf(cell) != noMark })
		}
		pairs := t.inSample(func(cells []string) bool { p := picked(cells); return len(p) == 2 && p[0] != p[1] })
		if delete(options, match[1]+match[2]); len(columns) > 1 && (t.Sample == nil || pairs > t.inSample(func(cells []string) bool { return len(picked(cells)) > 2 })) {
			orders, picks = append(orders, column), append(picks, columns)
		}
	}
	return orders, picks
}

func readQualtricsQuestions(t *table) error {
	if len(t.Labels) == 0 || len(t.Labels[0].Cells) < len(t.Header) {
		return t.Errorf(t.HeaderLine, "the row that names the items is missing under the header. Give the file as Qualtrics exported it")
	}
	orders, picks := t.questionColumns()
	marks, start, err := t.codeSurvey(picks, orders)
	if err != nil {
		return err
	}
	// items has those of each question, and byName their places, by a column's number or by the item itself.
	questions, items, byName := make([]string, len(picks)), make([][]int32, len(picks)), make([]map[string]int, len(picks))
	for q, columns := range picks {
		labels := lists.At(t.Labels[0].Cells, columns)
		first, last, shared := slices.Min(labels), slices.Max(labels), 0
		for shared < min(len(first), len(last)) && first[shared] == last[shared] {
			shared++
		}
		end := strings.LastIndex(first[:shared], " - ") + len(" - ")
		if end < len(" - ") {
			end = strings.LastIndex(first[:shared], "-") + 1
		}
		questions[q], byName[q] = strings.Trim(screenNumber.ReplaceAllString(first[:end], ""), " -"), map[string]int{}
		for at, label := range labels {
			byName[q][tabular.Clean(label[end:])], items[q] = at, append(items[q], t.codeOf(tabular.Clean(label[end:])))
		}
		for at, column := range columns {
			byName[q][optionColumn.FindStringSubmatch(t.Header[column])[2]] = at
		}
	}
	differ := !every(questions, func(question string) bool { return question == questions[0] })
	for r := range t.rows() {
		cells := r.cells
		for q := range picks {
			tuple := newMarkedTuple(r)
			for name := range strings.FieldsFuncSeq(t.Values[r.cells[start+q]], func(r rune) bool { return r == '|' }) {
				at, known := byName[q][tabular.Clean(name)]
				if tuple.items = append(tuple.items, items[q][at]); !known {
					t.bad(r.line, "%s under %s is none of the question's items", tabular.Quote(name), t.quoted(orders[q]))
					tuple.isBad = true
				}
			}
			for at, item := range items[q] {
				t.note(tuple, r.line, slices.Index(tuple.items, item), marks[cells[at]], cells[at])
			}
			if cells = cells[len(items[q]):]; differ {
				tuple.dimension = t.codeOf(questions[q])
			}
			t.addMarked(tuple)
		}
	}
	return nil
}
