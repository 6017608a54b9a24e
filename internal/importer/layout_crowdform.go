package importer

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"slices"
	"strings"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// radioButtons is Item1…ItemK, and true or false under Answer.best.1…K and Answer.worst.1…K, as Mechanical Turk saves them.
var radioButtons = layout{RadioButtons, []Role{RoleItem, RoleBest, RoleWorst}, func(t *table) bool {
	best, worst := t.poles()
	if len(best) < 2 || len(worst) < 2 || !every(columnsOf(slices.Concat(best, worst)), t.holdsTicks) {
		return false
	}
	t.assign(RoleBest, columnsOf(best)...)
	t.assign(RoleWorst, columnsOf(worst)...)
	return t.takeItemFamily()
}, func(t *table) error {
	buttons := slices.Concat(t.polesOf(t.columns[RoleBest], bestWords, nil), t.polesOf(t.columns[RoleWorst], worstWords, nil))
	return t.readForm(columnsOf(buttons), func(cells []int32) (ticked [2][]string) {
		for i, button := range buttons {
			if side := slices.Index([]Role{RoleBest, RoleWorst}, t.roles[button.column]); strings.EqualFold(t.Values[cells[i]], "true") {
				ticked[side] = append(ticked[side], button.topic)
			}
		}
		return ticked
	})
}}

func (t *table) holdsTicks(column int) bool {
	return column >= 0 && t.Sample != nil && slices.Contains([]string{"true", "false"}, strings.ToLower(t.Sample[0].Cells[column])) &&
		!slices.Contains(lists.At(t.Sample[0].Cells, t.columns[RoleItem]), t.Sample[0].Cells[column])
}

// answersInJSON is Item1…ItemK and Answer.taskAnswers, in which Mechanical Turk's crowd forms
// write [{"best": {"1": false, "2": true}, "worst": …}] or [{"best": "2", "worst": …}].
var answersInJSON = layout{AnswersInJSON, []Role{RoleItem, RoleValue}, func(t *table) bool {
	answers := t.take(RoleValue, "taskanswers")
	return answers >= 0 && t.takeItemFamily() && (t.Sample == nil || t.mostly(func(cells []string) bool { return strings.HasPrefix(cells[answers], "[{") }))
}, func(t *table) error {
	return t.readForm(t.columns[RoleValue], func(cells []int32) (ticked [2][]string) {
		var forms []map[string]jsontext.Value
		_ = json.Unmarshal([]byte(t.Values[cells[0]]), &forms) // What is no form has no valid choice, and is reported so.
		for _, form := range forms {
			for name, answer := range form {
				side := slices.IndexFunc([][]string{bestWords, worstWords}, func(words []string) bool { return hasAny(wordsOf(name), words...) })
				var buttons map[string]bool
				if side < 0 || hasAny(wordsOf(name), asides...) {
					continue
				} else if json.Unmarshal(answer, &buttons) != nil {
					text := string(answer)
					_ = json.Unmarshal(answer, &text) // A number stays as it is written.
					buttons = map[string]bool{text: true}
				}
				for button, isTicked := range buttons {
					if isTicked {
						ticked[side] = append(ticked[side], tabular.Clean(button))
					}
				}
			}
		}
		return ticked
	})
}}

// readForm reads the items, and the best and the worst choice as ticks gives them from the cells of the answers' columns.
func (t *table) readForm(answers []int, ticks func(cells []int32) [2][]string) error {
	size := len(t.columns[RoleItem])
	if err := t.codeJudgments(t.columns[RoleItem], answers...); err != nil {
		return err
	}
	var screens []*screen
	for r := range t.rows() {
		s, ticked := &screen{row: r, items: r.cells[:size]}, ticks(r.cells[size:])
		if max(len(ticked[0]), len(ticked[1])) > 1 {
			t.bad(r.line, "a choice has a second tick. If each row holds several tuples, give each a row of its own")
			continue
		}
		s.choices, screens = [2]int32{t.codeOf(strings.Join(ticked[0], "")), t.codeOf(strings.Join(ticked[1], ""))}, append(screens, s)
	}
	c := t.chooser(slices.Values(screens))
	c.mendGaps(size, size)
	return c.addAll()
}
