package importer

import (
	"slices"
	"strings"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// verdicts is left, right or model_a, model_b, and then the better item, its side, or a tie.
var verdicts = layout{TwoItemsAndVerdict, []Role{RoleItem, RoleValue}, func(t *table) bool {
	verdict := t.take(RoleValue, "winner", "verdict", "preference", "preferred", "label", "result", "choice")
	if verdict < 0 {
		return false
	}
	for _, sides := range [][2]string{{"left", "right"}, {"modela", "modelb"}, {"model1", "model2"}, {"systema", "systemb"}, {"system1", "system2"}, {"itema", "itemb"}, {"item1", "item2"}} {
		if left, right := t.find(sides[0]), t.find(sides[1]); t.column(RoleItem) < 0 && left >= 0 && right >= 0 && t.find(thirdSides...) < 0 {
			t.assign(RoleItem, left, right)
		}
	}
	best, worst := t.poles()
	return len(t.columns[RoleItem]) == 2 && (best == nil || worst == nil) && t.keys[verdict] != "taskanswers"
}, readVerdicts}

var thirdSides = []string{"middle", "center", "modelc", "model3", "systemc", "system3", "itemc", "item3"}

func readVerdicts(t *table) error {
	if len(t.columns[RoleItem]) != 2 || t.Get("choices") == string(Unchosen) {
		return t.Errorf(t.HeaderLine, "a verdict chooses between two items. Name both their columns %s", with("items"))
	}
	if err := t.codePairs(t.columns[RoleItem], t.column(RoleValue)); err != nil {
		return err
	}
	ties := t.ties()
	isTie := func(r row) bool { return ties[r.cells[2]] && !slices.Contains(r.cells[:2], r.cells[2]) }
	c := t.chooser(func(yield func(*screen) bool) {
		// So many show how verdicts are written. A later one that is written otherwise is a bad row.
		s, wanted := screen{}, 100_000
		for s.row = range t.rows() {
			if s.items, s.choices[0] = s.cells[:2], s.cells[2]; isTie(s.row) {
				continue
			} else if wanted--; wanted < 0 || !yield(&s) {
				return
			}
		}
	})
	how, err := c.decide()
	if t.reading.Choices = how; err != nil {
		return err
	}
	for r := range t.rows() {
		best := scoring.Tie
		if !isTie(r) {
			best = c.pick(how, r.cells[:2], r.cells[2])
		}
		switch {
		case slices.Contains(r.cells[:2], 0):
			t.odd(oddNoTuple, r.line)
		case best == scoring.Tie:
			t.addJudgment(r, 0, r.cells[:2], scoring.Tie, scoring.Tie)
		case best == unmatchedPick:
			t.bad(r.line, "the verdict %s is neither of the two items, nor a tie", tabular.Quote(t.Values[r.cells[2]]))
		case best == blankPick:
			t.addJudgment(r, 0, r.cells[:2], blankPick, blankPick)
		default:
			t.addJudgment(r, 0, r.cells[:2], best, 1-best)
		}
	}
	return nil
}

// codePairs codes the two items and their outcome.
func (t *table) codePairs(items []int, outcome int) error {
	t.take(RoleTie, "istie", "tied", "draw", "isdraw")
	if err := t.askAboutCounts(); err != nil {
		return err
	}
	return t.codeJudgments(items, outcome)
}

// ties marks the values that call a pair a tie.
func (t *table) ties() []bool {
	words := []string{"tie", "tied", "draw", "equal", "same", "both", "neither", "bothbad", "bothgood", "tiebothbad", "tiebothgood"}
	return lists.Map(t.Values, func(value string) bool {
		word, _, _ := strings.Cut(value, "(") // As in "tie (bothbad)".
		return value == "=" || value == "0.5" || len(word) <= len("tie, both good") && slices.Contains(words, tabular.Key(word))
	})
}
