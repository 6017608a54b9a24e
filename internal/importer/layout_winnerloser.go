package importer

import (
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// winnerAndLoser is winner, loser, or chosen and not_chosen or rejected, all with the same prefix or suffix.
var winnerAndLoser = layout{WinnerAndLoser, []Role{RoleBest, RoleWorst}, func(t *table) bool {
	if best := t.column(RoleBest); best >= 0 && t.column(RoleWorst) >= 0 {
		// Choices that name or number other columns' items are those of a larger tuple.
		others := t.free()
		return len(others) < 2 || !t.mostly(func(cells []string) bool {
			return placeNamed(cells[best]) != noPlace || slices.Contains(lists.At(cells, others), cells[best])
		})
	}
	var pairs [][2]int
	for _, column := range t.free() {
		for _, words := range [][2]string{{"winner", "loser"}, {"chosen", "notchosen"}, {"chosen", "unchosen"}, {"chosen", "rejected"}} {
			loser := t.find(strings.Replace(t.keys[column], words[0], words[1], 1))
			// Numbers under winner_score are about the winner, and do not name it.
			if loser >= 0 && loser != column && (t.keys[column] == words[0] || hasAny(t.words[column], "id", "item", "candidate") || !t.holdsNumbers(column)) {
				pairs = append(pairs, [2]int{column, loser})
			}
		}
	}
	if len(pairs) > 1 {
		pairs = lists.Filter(pairs, func(pair [2]int) bool { return len(t.words[pair[0]]) == 1 })
	}
	// Beside the two sides, the winner is a verdict.
	_, _, hasSides := verdicts.try(t)
	if _, _, hasTuples := wide.try(t); len(pairs) != 1 || hasSides || hasTuples {
		return false
	}
	t.assign(RoleBest, pairs[0][0])
	t.assign(RoleWorst, pairs[0][1])
	return true
}, readWinnersAndLosers}

func readWinnersAndLosers(t *table) error {
	winner, loser := t.column(RoleBest), t.column(RoleWorst)
	namesSides := func(r tabular.Row) bool {
		pair := strings.ToLower(min(r.Cells[winner], r.Cells[loser]) + " " + max(r.Cells[winner], r.Cells[loser]))
		return slices.Contains([]string{"0 1", "1 2", "a b", "left right"}, pair) || r.Cells[winner] == ""
	}
	if len(t.free()) > 1 && !t.has("layout") && t.Sample != nil && every(t.Sample, namesSides) {
		return t.ask(study.Messagef("%s seem to name sides, not items. If so, name the items' columns %s, and these %s and %s", t.quoted(winner, loser), with("items"), with("best"), with("worst")),
			Candidate{"they name the items", WinnerAndLoser.candidate().Settings})
	}
	if err := t.codePairs([]int{winner, loser}, t.find("result", "outcome")); err != nil {
		return err
	}
	ties := t.ties()
	for r := range t.rows() {
		// The order shown is unknown. With the winner always first, everybody would seem to pick by position.
		first := int(uint64(r.line) * uint64(r.line) * 0x9e3779b97f4a7c15 >> 63)
		switch shown := []int32{r.cells[first], r.cells[1-first]}; {
		case slices.Contains(shown, 0):
			t.odd(oddNoTuple, r.line)
		case shown[0] == shown[1]:
			t.bad(r.line, "%s both wins and loses. For a tie, name the two items, and write 1 in a column \"tie\"", tabular.Quote(t.Values[shown[0]]))
		case t.Values[r.cells[0]] == t.Header[loser] && t.Values[r.cells[1]] == t.Header[winner]:
			return t.Errorf(int(r.line), "this is another header, with its columns in another order. Give each table as a file of its own")
		case ties[r.cells[2]]:
			t.addJudgment(r, 0, shown, scoring.Tie, scoring.Tie)
		default:
			t.addJudgment(r, 0, shown, first, 1-first)
		}
	}
	return nil
}
