package importer

import (
	"iter"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A mark is what a cell says about the item that its row or its column stands for.
type mark int8

const (
	unreadMark mark = iota
	noMark
	// bestMark is also a plain yes.
	bestMark
	worstMark
	badMark
)

func markOf(cell string) mark {
	x, isNumber := tabular.ParseNumber(cell)
	word := strings.ToLower(cell)
	words := strings.Fields(word)
	switch isBest, isWorst := hasAny(words, bestWords...), hasAny(words, worstWords...); {
	case isNumber && x == 1 || isBest && !isWorst || slices.Contains([]string{"b", "true", "yes", "x"}, word):
		return bestMark
	case isNumber && x == -1 || isWorst && !isBest || word == "w":
		return worstMark
	// Qualtrics writes -99 for what was seen and not chosen.
	case isNumber && (x == 0 || x == -99) || tabular.IsMissing(cell) || slices.Contains([]string{"false", "no", "neither"}, word):
		return noMark
	}
	return badMark
}

// marks returns what each value means in the cells of a row that hold marks. Where
// they are two codes such as 1 and 2, which do not say which is best, it asks.
func (t *table) marks(cellsOf func(row) []int32) ([]mark, error) {
	marks := make([]mark, len(t.Values))
	var picks []int32
	for r := range t.rows() {
		for _, code := range cellsOf(r) {
			if marks[code] == unreadMark {
				if marks[code] = markOf(t.Values[code]); marks[code] != noMark {
					picks = append(picks, code)
				}
			}
		}
	}
	// pandas writes 1.0 beside blanks.
	spelling := func(cell string) string { return strings.TrimSuffix(strings.ToLower(cell), ".0") }
	codes := slices.Compact(slices.Sorted(slices.Values(lists.Map(picks, func(code int32) string { return spelling(t.Values[code]) }))))
	switch best := spelling(t.Get("best-code")); {
	case best != "" && (len(codes) != 2 || !slices.Contains(codes, best)):
		return nil, t.Errorf(0, "%s must be one of two codes for the picks, and the file has %s", field("best-code"), tabular.QuoteAll(codes))
	case best != "":
		for _, code := range picks {
			marks[code] = map[bool]mark{true: bestMark, false: worstMark}[spelling(t.Values[code]) == best]
		}
	case len(codes) == 2 && slices.Contains(lists.Map(codes, markOf), badMark):
		return nil, t.ask(study.Messagef("the picks are coded %s, which does not say which is best", tabular.QuoteAll(codes)),
			lists.Map(codes, func(code string) Candidate {
				return Candidate{tabular.Quote(code) + " is the best", Settings{"best-code": {code}}}
			})...)
	}
	return marks, nil
}

// A markedTuple is a judgment that is put together item by item.
type markedTuple struct {
	first       row
	dimension   int32
	items       []int32
	best, worst int
	isBad       bool
}

func newMarkedTuple(first row) *markedTuple {
	return &markedTuple{first: first, best: blankPick, worst: blankPick}
}

// note takes one mark of the item at a position. Unless it makes sense, the whole tuple is bad.
func (t *table) note(m *markedTuple, line int32, at int, as mark, cell int32) {
	switch {
	case as == badMark:
		t.bad(line, "%s is not 1 (best), -1 (worst) or 0. If it is in the wrong column, name the right one %s", tabular.Quote(t.Values[cell]), with("value"))
	case as == noMark:
		return
	case at < 0:
		t.bad(line, "an item is picked that was not shown")
	case as == bestMark && m.best < 0:
		m.best = at
		return
	case as == worstMark && m.worst < 0:
		m.worst = at
		return
	case line == m.first.line:
		t.bad(line, "a tuple has a second best or worst item")
	default:
		t.bad(line, "the tuple that starts on line %d has a second best or worst item. Check the columns that tell tuples apart (%s, %s)",
			m.first.line, field("annotator"), field("question"))
	}
	m.isBad = true
}

func (t *table) addMarked(tuples ...*markedTuple) {
	for _, m := range tuples {
		if !m.isBad && t.err == nil {
			t.addJudgment(m.first, m.dimension, m.items, m.best, m.worst)
		}
	}
}

// groupRows yields each row that starts with an item and a question, with the tuple that it belongs to,
// and at the end adds the tuples. A tuple's rows need not be adjacent.
func (t *table) groupRows() iter.Seq2[row, *markedTuple] {
	return func(yield func(row, *markedTuple) bool) {
		var tuples []*markedTuple
		index := map[[3]int32]*markedTuple{}
		for r := range t.rows() {
			key := [3]int32{r.cells[t.at.annotator], r.origin(t.at.dimension), r.cells[1]}
			switch {
			case r.cells[0] == 0:
				t.odd("with no item, skipped", r.line)
				continue
			case r.cells[1] == 0:
				t.err = t.Errorf(int(r.line), "the question is blank, so the row belongs to no tuple. Fill it in on every row")
			case index[key] == nil:
				index[key] = newMarkedTuple(r)
				tuples = append(tuples, index[key])
			case key[0] == 0: // Rows without a name would be grouped across people.
				t.admit(r, 0, 0)
				continue
			}
			if t.err != nil || !yield(r, index[key]) {
				return
			}
		}
		t.addMarked(tuples...)
	}
}
