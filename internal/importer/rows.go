package importer

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// codedRows are a table's cells as numbers. A row has the layout's own columns, and then its origins.
type codedRows struct {
	*tabular.Coded
	all *collector
	// at has the origins' places in a row. That of a column which the table lacks is 0.
	at struct{ annotator, dimension, block, half, matters, time, seconds, tie, prompt, category int }
	// leftOut is nil, or marks the rows that do not count.
	leftOut []bool
	codes   map[string]int32
	// rowPerPerson makes a row without a name an annotator of its own.
	rowPerPerson, hasBlankOrigins bool
	// err ends the reading.
	err error
}

type row struct {
	cells []int32
	line  int32
}

func (r row) origin(at int) int32 {
	if at == 0 {
		return 0
	}
	return r.cells[at]
}

// hash stands for the first n cells, in any order. It is never 0.
func (r row) hash(n int) uint64 {
	sum := uint64(1)
	for _, code := range r.cells[:n] {
		mixed := uint64(code) * 0x9e3779b97f4a7c15
		sum += (mixed ^ mixed>>32) * mixed << 1
	}
	return sum
}

// maxCodedCells caps the cells that a file's layout reads, filled or not.
const maxCodedCells = 200_000_000

// takeOrigins finds the columns that say whose an answer is, and whether and where it counts.
func (t *table) takeOrigins() {
	isExport := t.byKey["annotator"] != nil && t.byKey["dimension"] != nil && t.byKey["status"] != nil
	t.take(RoleAnnotator, annotatorNames...)
	t.take(RoleDimension, "dimension")
	t.assign(RoleStatus, t.findEach(statusNames)...)
	t.assign(RoleStatus, lists.Filter(t.findEach(flagNames), t.holdsFlags)...)
	t.assign(RoleStatus, lists.Filter(t.findEach(phaseNames), t.holdsText)...)
	t.assign(RoleStatus, lists.Filter(t.free(), t.marksByFilling)...)
	if isExport {
		for _, role := range []Role{RoleBlock, RoleHalf, RoleMatters, RoleTime, RoleSeconds} {
			t.take(role, string(role))
		}
	}
}

// code reads the layout's own columns: those that tell what is judged, if any do, and the others.
func (t *table) code(judged []int, others ...int) error {
	mayNumberRows := t.column(RoleAnnotator) < 0 && t.take(RoleAnnotator, "id") >= 0 && len(judged) > 0 && t.column(RoleQuestion) < 0
	if err := t.refuseTwins(); err != nil {
		return err
	}
	columns := slices.Concat(judged, others, []int{t.column(RoleAnnotator)})
	t.at.annotator = len(columns) - 1
	place := func(role Role, wanted bool) int {
		if column := t.column(role); column >= 0 && wanted {
			columns = append(columns, column)
			return len(columns) - 1
		}
		return 0
	}
	t.at.dimension, t.at.block, t.at.half, t.at.tie = place(RoleDimension, true), place(RoleBlock, true), place(RoleHalf, true), place(RoleTie, true)
	t.at.matters = place(RoleMatters, true)
	// These are nearly all different, so they are read only for those who keep them.
	t.at.time, t.at.seconds = place(RoleTime, t.Timings), place(RoleSeconds, t.Timings)
	t.at.prompt, t.at.category = place(RolePrompt, t.Prompts), place(RoleCategory, t.Prompts)
	statuses, topics, attributes := len(columns), t.possibleTopics(), t.attributeColumns()
	columns = slices.Concat(columns, t.columns[RoleStatus], topics, attributes)
	if err := t.codeColumns(columns, min(4*maxJudgments, maxCodedCells/len(columns))); err != nil {
		return err
	}
	for i, column := range t.columns[RoleStatus] {
		t.leaveOutMarked(statuses+i, column)
	}
	if !t.fillDown(t.at.dimension) {
		t.at.dimension = 0
	}
	t.nameAnnotators(mayNumberRows && t.idNumbersRows(len(judged)))
	for i, column := range topics {
		if err := t.askAboutTopic(column, statuses+len(t.columns[RoleStatus])+i, len(judged)); err != nil {
			return err
		}
	}
	for i := range t.columns[RoleStatus] {
		t.noteModels(statuses + i)
	}
	t.keepAttributes(len(columns)-len(attributes), attributes)
	return nil
}

func (t *table) codeColumns(columns []int, maxRows int) (err error) {
	if t.Coded, err = t.Code(columns, maxRows); err != nil {
		return err
	}
	for _, refusal := range t.Refused {
		t.refused(0, refusal)
	}
	return nil
}

// rows yields those that count.
func (t *table) rows() iter.Seq[row] {
	return func(yield func(row) bool) {
		for i, line := range t.Lines {
			if t.err != nil || (t.leftOut == nil || !t.leftOut[i]) && !yield(row{t.Row(i), line}) {
				return
			}
		}
	}
}

// codeOf returns the code of a text, which need not be in the file.
func (t *table) codeOf(text string) int32 {
	if t.codes == nil && text != "" {
		t.codes = make(map[string]int32, len(t.Values))
		for code, value := range slices.Backward(t.Values) {
			t.codes[value] = int32(code)
		}
	}
	if text == "" {
		return 0
	}
	return enter(t.codes, text, &t.Values, text)
}

// fillDown fills an origin's blanks from above if the options say so, and reports whether any row has one.
func (t *table) fillDown(at int) bool {
	above, fills := int32(0), t.has("fill-down")
	for i := 0; i < len(t.Lines) && at > 0 && (fills || above == 0); i++ {
		above = cmp.Or(t.Row(i)[at], above)
		t.Row(i)[at] = above
	}
	return above != 0
}

// idNumbersRows reports whether each value of a column called "id" goes with one set
// of items: it then numbers the rows, the tuples or the items, and names no annotator.
func (t *table) idNumbersRows(judged int) bool {
	sums := make([]uint64, len(t.Values))
	for r := range t.rows() {
		id, sum := r.cells[t.at.annotator], r.hash(judged)
		if id != 0 && sums[id] != 0 && sums[id] != sum {
			return false
		}
		sums[id] = sum
	}
	id := t.column(RoleAnnotator)
	t.roles[id], t.columns[RoleAnnotator] = Unused, nil
	t.reading.remark("The column %s seems not to name annotators. If it does, %s.", t.quoted(id), give("annotator", "id"))
	return true
}

// nameAnnotators names the rows of a file that names nobody.
func (t *table) nameAnnotators(overwrite bool) {
	if !t.rowPerPerson && !overwrite && t.fillDown(t.at.annotator) {
		return
	}
	name := int32(len(t.Values))
	t.Values = append(t.Values, t.all.fileAnnotator)
	for i := range t.Lines {
		if cell := &t.Row(i)[t.at.annotator]; !t.rowPerPerson {
			*cell = name
		} else if *cell == 0 {
			*cell = t.codeOf(t.all.fileAnnotator + " " + strconv.Itoa(i+1))
		}
	}
}

// attributeColumns returns the free columns that, in the first rows, have one value for each annotator.
func (t *table) attributeColumns() []int {
	if !t.Attributes {
		return nil
	}
	annotator := t.column(RoleAnnotator)
	columns := lists.Filter(t.free(), func(column int) bool {
		valueOf := map[string]string{}
		return !slices.Contains(privateNames, t.keys[column]) && (t.rowPerPerson || annotator >= 0 && every(t.Sample, func(r tabular.Row) bool {
			who, cell := r.Cells[annotator], r.Cells[column]
			valueOf[who] = cmp.Or(valueOf[who], cell)
			return who == "" || cell == "" || cell == valueOf[who]
		}))
	})
	return columns[:min(len(columns), maxAttributeColumns)]
}

// keepAttributes keeps those of the columns, coded from the given place on, that have one value for each annotator.
func (t *table) keepAttributes(start int, columns []int) {
	var kept []int
	for i, column := range columns {
		valueOf, varies := map[int32]int32{}, false
		for r := range t.rows() {
			if who, cell := r.cells[t.at.annotator], r.cells[start+i]; who != 0 && cell != 0 && valueOf[who] != cell {
				if varies = valueOf[who] != 0 || len(t.Values[cell]) > study.MaxReplyBytes; varies {
					break
				}
				valueOf[who] = cell
			}
		}
		if varies || len(valueOf) == 0 {
			continue
		}
		for who, cell := range valueOf {
			if t.all.attributes[t.Values[who]] == nil {
				t.all.attributes[t.Values[who]] = study.Attributes{}
			}
			t.all.attributes[t.Values[who]][t.Header[column]] = t.Values[cell]
		}
		kept = append(kept, column)
	}
	if kept != nil {
		t.reading.remark("Kept as the annotators' attributes: %s.", t.quoted(kept...))
	}
}
