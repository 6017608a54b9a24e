package importer

import (
	"maps"
	"slices"
	"strconv"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// respondentsWithDesign is respondent, version, and then B1, W1… or X_1_b, X_1_w… for each screen, as
// Sawtooth and support.BWS have it. The tuples are in a second file: Version, Set, Item1…ItemK.
var respondentsWithDesign = layout{RowPerRespondent, []Role{RoleBest, RoleWorst}, func(t *table) bool {
	screens, pairs := t.screenColumns()
	for _, screen := range screens {
		t.assign(RoleBest, pairs[screen][0])
		t.assign(RoleWorst, pairs[screen][1])
	}
	return len(screens) > 1 && !t.holdsTicks(t.column(RoleBest))
}, readRespondents}

// screenColumns returns the screens' numbers in order, and the best and the worst column of each.
// There are none if a screen has more or fewer, as with two exercises in one file.
func (t *table) screenColumns() ([]int, map[int][]int) {
	pairs := map[int][]int{}
	for side, words := range [][]string{append([]string{"b"}, bestWords...), append([]string{"w"}, worstWords...)} {
		for column, parts := range t.words {
			numbers := lists.Filter(parts, tabular.IsNumber)
			if t.roles[column] != ignored && len(numbers) > 0 && hasAny(parts, words...) && !hasAny(parts, asides...) {
				screen, _ := strconv.Atoi(numbers[len(numbers)-1]) // One that is too long is in no design.
				if pairs[screen] = append(pairs[screen], column); len(pairs[screen]) != side+1 {
					return nil, nil
				}
			}
		}
	}
	maps.DeleteFunc(pairs, func(_ int, pair []int) bool {
		return len(pair) == 1 && t.words[pair[0]][0] == "b" && len(t.words[pair[0]]) == 2
	})
	if !every(slices.Collect(maps.Values(pairs)), func(pair []int) bool { return len(pair) == 2 }) {
		return nil, nil
	}
	return slices.Sorted(maps.Keys(pairs)), pairs
}

// A design has the items of each version's screens.
type design map[string]map[int][]string

func (t *table) takeVersion() int {
	if t.take(RoleVersion, "version", "block") < 0 {
		t.assign(RoleVersion, firstOf(lists.Filter(t.free(), func(column int) bool { return slices.Contains(t.words[column], "version") })))
	}
	return t.column(RoleVersion)
}

// wholeText reads 3.0 as 3.
func wholeText(cell string) string { return wholeNumber.ReplaceAllString(cell, "$1") }

func readDesign(file tabular.File, o Options) (design, error) {
	sheet, err := tabular.Open(file, tabular.Options{Encoding: o.Get("encoding"), AsShown: true, IsHeader: hasFamily})
	if err != nil {
		return nil, err
	}
	t, d, rows := newTable(sheet), design{}, 0
	version, set := t.takeVersion(), t.take(RoleQuestion, questionNames...)
	if !t.takeItemFamily() {
		return nil, t.Errorf(t.HeaderLine, "a design has the columns Version, Set, Item1, Item2 and so on, and this has %s", tabular.QuoteAll(t.Header))
	}
	for r, err := range t.Rows() {
		if rows++; err != nil {
			return nil, err
		} else if rows > maxItems {
			return nil, study.Errorf(study.TooLarge, "%s has more than the limit of %d screens", t.Name, maxItems)
		}
		name := ""
		if version >= 0 {
			name = wholeText(r.Cells[version])
		}
		if d[name] == nil {
			d[name] = map[int][]string{}
		}
		screen := len(d[name]) + 1
		if set >= 0 {
			screen, err = strconv.Atoi(wholeText(r.Cells[set]))
		}
		if err != nil || d[name][screen] != nil {
			return nil, t.Errorf(r.Line, "each of a version's screens needs a number of its own under %s", t.quoted(set))
		}
		d[name][screen] = lists.Map(lists.At(r.Cells, t.columns[RoleItem]), wholeText)
	}
	return d, nil
}

func readRespondents(t *table) error {
	if t.Design == nil {
		return t.ask(study.Messagef("each row has the picks of several screens, but not their items. Give the file of Version, Set, Item1, Item2… %s, "+
			"or give each tuple a row of its own", with("design")))
	}
	d, err := readDesign(*t.Design, t.Options)
	if err != nil {
		return err
	}
	numbers, pairs := t.screenColumns()
	version := t.takeVersion()
	if id := t.find("id"); version < 0 && len(d) > 1 && id >= 0 && t.inSample(func(cells []string) bool { return d[wholeText(cells[id])] == nil }) == 0 {
		version = id
		t.reading.remark("Each respondent's version is their %s.", t.quoted(id))
	}
	if len(numbers) == 0 || version < 0 && len(d) != 1 {
		return t.ask(study.Messagef("a row needs B1, W1, B2, W2… and which of the design's %d versions it answers. Name that column %s. The columns are %s",
			len(d), with("version-column"), tabular.QuoteAll(t.Header)))
	}
	t.rowPerPerson = true
	if err := t.code(nil, append([]int{version}, slices.Concat(lists.Map(numbers, func(number int) []int { return pairs[number] })...)...)...); err != nil {
		return err
	}
	var screens []*screen
	for r := range t.rows() {
		tuples := d[wholeText(t.Values[r.cells[0]])]
		if _, isOnly := d[""]; version < 0 || isOnly && len(d) == 1 {
			tuples = slices.Collect(maps.Values(d))[0]
		}
		for i, number := range numbers {
			s := &screen{row: r, items: lists.Map(tuples[number], t.codeOf)}
			s.choices = [2]int32(lists.Map(r.cells[1+2*i:3+2*i], func(choice int32) int32 { return t.codeOf(wholeText(t.Values[choice])) }))
			if len(s.items) > 0 {
				screens = append(screens, s)
			} else if !every(s.choices[:], func(choice int32) bool { return tabular.IsMissing(t.Values[choice]) }) {
				t.bad(r.line, "the design has no screen %d in version %s", number, tabular.Quote(t.Values[r.cells[0]]))
			}
		}
	}
	return t.chooser(slices.Values(screens)).addAll()
}
