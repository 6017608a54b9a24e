package importer

import (
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Tuples are a researcher's own design, and how it was read.
type Tuples struct {
	Report
	List study.ItemList
	// Tuples has each tuple's items, as indexes into List.Items.
	Tuples [][]int32
}

// ReadTuples reads a row per tuple, with or without a header. The result is
// never nil: after a failure it has no Tuples, and shows how far the file got.
func ReadTuples(file tabular.File, o Options) (*Tuples, error) {
	result := &Tuples{}
	t, err := openTuples(file, o, result.begin(file, OfTuples))
	if err != nil {
		return result, err
	}
	size := len(t.columns[RoleItem])
	t.chooser(func(yield func(*screen) bool) {
		for r := range t.rows() {
			if !yield(&screen{items: r.cells}) {
				return
			}
		}
	}).mendGaps(size, size)
	var d dimension
	var tuples [][]int32
	d.makeRoom(t)
	for r := range t.rows() {
		tuple := lists.Filter(r.cells, func(code int32) bool { return code != 0 })
		twice := slices.IndexFunc(tuple, func(code int32) bool { return slices.Contains(tuple[slices.Index(tuple, code)+1:], code) })
		switch {
		case len(tuple) < study.MinTupleSize:
			t.odd(oddNoTuple, r.line)
		case len(tuple) > study.MaxTupleSize:
			t.bad(r.line, "the tuple has %d items, and the most is %d. Name the items' columns %s", len(tuple), study.MaxTupleSize, with("items"))
		case twice >= 0:
			t.bad(r.line, "the tuple has %s twice. Replace one of them", tabular.Quote(t.Values[tuple[twice]]))
		case len(d.items.names) > maxItems:
			return result, study.Errorf(study.TooLarge, "there are more than the limit of %d items", maxItems)
		default:
			tuples = append(tuples, lists.Map(tuple, func(code int32) int32 { return d.items.number(t, code) }))
		}
	}
	t.reading.Count = len(tuples)
	if err := t.finish(); err != nil {
		return result, err
	} else if len(tuples) == 0 {
		return result, result.nothingFound(OfTuples)
	}
	result.List, result.Tuples = d.itemList(), tuples
	result.findSimilar(result.List.Items)
	return result, nil
}

func openTuples(file tabular.File, o Options, reading *Reading) (*table, error) {
	sheet, err := tabular.Open(file, o.opening(OfTuples, hasFamily))
	if err != nil {
		return nil, err
	}
	isNamed := o.has("header") || o.has("items") && !slices.ContainsFunc(o.Settings["items"], tabular.IsNumber)
	if sheet.HeaderLine > 0 && !isNamed && !o.has("no-header") && !isTupleHeader(sheet) {
		return openTuples(file, o.with(Settings{"no-header": {On}}), reading)
	}
	t, err := reading.start(sheet, o, nil)
	if reading.Layout = RowPerTuple; err != nil {
		return nil, err
	}
	defer t.publish()
	if t.column(RoleItem) < 0 && !sheet.Recognised {
		t.assign(RoleItem, lists.Filter(t.free(), func(column int) bool { return !t.isBookkeeping(column) })...)
	}
	if t.takeItemFamily(); t.column(RoleItem) < 0 || len(t.columns[RoleItem]) > 2*study.MaxTupleSize {
		return nil, t.Errorf(t.HeaderLine, "a tuple has %d to %d items. Name their columns %s. The columns are %s", study.MinTupleSize, study.MaxTupleSize, with("items"), tabular.QuoteAll(t.Header))
	}
	return t, t.codeColumns(t.columns[RoleItem], maxJudgments)
}

// isTupleHeader tells a header from a first tuple, whose items may be numbered
// too (w1, w2, w3): items come again in other rows, and a header's names do not.
func isTupleHeader(sheet *tabular.Sheet) bool {
	seen, repeats := map[string]bool{}, 0
	for row, err := range sheet.Rows() {
		if err != nil {
			break // Reading the tuples meets it again.
		}
		for _, cell := range row.Cells {
			if seen[cell] && cell != "" {
				repeats++
			}
			seen[cell] = true
		}
	}
	comesAgain := slices.ContainsFunc(sheet.Header, func(name string) bool { return name != "" && seen[name] })
	return !comesAgain && (sheet.Recognised || repeats >= len(seen))
}
