package importer

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A table is an opened file, with the roles that its columns have so far.
type table struct {
	*tabular.Sheet
	Options
	codedRows
	reading *Reading

	// keys and words are those of each column's name.
	keys  []string
	words [][]string
	byKey map[string][]int
	// roles has each column's role, and columns each role's columns in their order.
	roles   []Role
	columns map[Role][]int
	// hasRatedNames shows that the columns are rated words, and so that "id" is the rater.
	hasRatedNames bool
}

// ignored is the role of a column that must get no other.
const ignored Role = "ignored"

func newTable(sheet *tabular.Sheet) *table {
	t := &table{Sheet: sheet, keys: lists.Map(sheet.Header, keyOf), words: lists.Map(sheet.Header, wordsOf),
		byKey: map[string][]int{}, roles: make([]Role, len(sheet.Header)), columns: map[Role][]int{}}
	for column, key := range t.keys {
		t.byKey[key] = append(t.byKey[key], column)
	}
	return t
}

// headerOnly returns a table without rows, to try whether the cells are a header.
func headerOnly(cells []string) *table { return newTable(&tabular.Sheet{Header: cells}) }

// opening returns how to open a file. A row with a name that the options give is a header too.
func (o Options) opening(of Contents, isHeader func(cells []string) bool) tabular.Options {
	var named []string
	for _, role := range of.Roles() {
		named = append(named, lists.Filter(o.Settings[of.Option(role)], func(name string) bool { return name != NoColumn && !tabular.IsNumber(name) })...)
	}
	hasNamed := tabular.HeaderWith(named[:min(len(named), study.MaxTupleSize)]...)
	return tabular.Options{Encoding: o.Get("encoding"), Sheet: o.Get("sheet"), NoHeader: o.has("no-header"), AsShown: of != OfRatings,
		IsHeader: func(cells []string) bool {
			return isHeader(cells) || hasNamed(cells) && (of != OfRatings || !slices.ContainsFunc(cells, tabular.IsNumber))
		}}
}

// start returns the sheet as a table in which the columns that the options name have their roles.
// A number stands for a name in the first file's header, since the next may have another order.
func (r *Reading) start(sheet *tabular.Sheet, o Options, first []Column) (*table, error) {
	t := newTable(sheet)
	t.Options, t.reading = o, r
	r.Format, r.HeaderLine, r.Columns = sheet.Format, sheet.HeaderLine, make([]Column, len(sheet.Header))
	r.FirstRows = lists.Map(sheet.Sample[:min(len(sheet.Sample), shownRows)], func(row tabular.Row) []string { return row.Cells })
	for column, name := range sheet.Header {
		r.Columns[column] = Column{Name: name, Key: t.key(column)}
	}
	for _, role := range append(r.of.Roles(), ignored) {
		for _, name := range o.Settings[r.of.Option(role)] {
			column := t.named(name)
			if number, err := strconv.Atoi(strings.TrimPrefix(name, "column ")); column < 0 && err == nil && number >= 1 && number <= len(t.Header) {
				if column = number - 1; column < len(first) && first[column].Key == first[column].Name && t.named(first[column].Name) >= 0 {
					column = t.named(first[column].Name)
				}
			}
			switch {
			case name == "" || column < 0 && (name == NoColumn || role == ignored && first != nil):
			case column < 0:
				return t, t.Errorf(t.HeaderLine, "there is no column %s. The columns are %s", tabular.Quote(name), tabular.QuoteAll(t.Header))
			case t.roles[column] != Unused:
				return t, t.Errorf(t.HeaderLine, "the column %s is named twice, as %s and as %s", tabular.Quote(name), t.roles[column], role)
			default:
				t.assign(role, column)
			}
		}
	}
	return t, nil
}

// named returns the column of that name, or -1. Case, punctuation and prefixes count only where they tell columns apart.
func (t *table) named(name string) int {
	alike := t.byKey[keyOf(name)]
	at := slices.IndexFunc(alike, func(column int) bool { return t.Header[column] == tabular.Clean(name) })
	if name == "" || at < 0 && (len(alike) == 0 || keyOf(name) == "") {
		return -1
	}
	return alike[max(at, 0)]
}

// key returns how an option names the column: by its name if that is its alone, and else by its number.
func (t *table) key(column int) string {
	if name := t.Header[column]; !t.has("no-header") && name != "" && len(t.byKey[t.keys[column]]) == 1 {
		return name
	}
	return t.number(column)
}

func (t *table) number(column int) string {
	number := strconv.Itoa(column + 1)
	if t.byKey[number] != nil {
		return "column " + number
	}
	return number
}

// fork returns a copy in which a layout can try its roles.
func (t *table) fork() *table {
	trial := *t
	trial.roles, trial.columns = slices.Clone(t.roles), maps.Clone(t.columns)
	return &trial
}

// publish puts the roles into the reading.
func (t *table) publish() {
	for column, role := range t.roles {
		if role != ignored {
			t.reading.Columns[column].Role = role
		}
	}
}

// assign gives the role to those of the columns that have none, and passes over -1.
func (t *table) assign(role Role, columns ...int) {
	all := slices.Clip(t.columns[role])
	for _, column := range columns {
		if column >= 0 && t.roles[column] == Unused {
			t.roles[column], all = role, append(all, column)
		}
	}
	t.columns[role] = all
}

// column returns the role's first column, or -1.
func (t *table) column(role Role) int { return firstOf(t.columns[role]) }

func firstOf(columns []int) int {
	if len(columns) == 0 {
		return -1
	}
	return columns[0]
}

func isColumn(column int) bool { return column >= 0 }

func (t *table) isFree(column int) bool { return t.roles[column] == Unused }

// find returns the free column with the first of the keys that any has, or -1.
func (t *table) find(keys ...string) int {
	for _, key := range keys {
		if at := slices.IndexFunc(t.byKey[key], t.isFree); at >= 0 {
			return t.byKey[key][at]
		}
	}
	return -1
}

// findEach returns the free columns that the keys find.
func (t *table) findEach(keys []string) []int {
	return lists.Filter(lists.Map(keys, func(key string) int { return t.find(key) }), isColumn)
}

// take returns the role's column. Unless it has one, or the options say that there is none, it gets the one found by the keys.
func (t *table) take(role Role, keys ...string) int {
	if t.column(role) < 0 && !t.has(OfJudgments.Option(role)) {
		t.assign(role, t.find(keys...))
	}
	return t.column(role)
}

// free returns the columns that have a name and no role.
func (t *table) free() []int {
	return lists.Filter(lists.Range(0, len(t.Header)), func(column int) bool { return t.Header[column] != "" && t.isFree(column) })
}

func (t *table) quoted(columns ...int) string {
	return tabular.QuoteAll(lists.Map(columns, func(column int) string { return t.Header[column] }))
}

// refuseTwins refuses a header in which a column with a role has a namesake without one.
func (t *table) refuseTwins() error {
	used := map[string]bool{}
	for column, role := range t.roles {
		used[t.Header[column]] = used[t.Header[column]] || role != Unused && role != ignored
	}
	if twins := lists.Filter(t.free(), func(column int) bool { return used[t.Header[column]] }); len(twins) > 0 {
		return t.Errorf(t.HeaderLine, "two columns are called %s. Rename or remove one", t.quoted(twins[0]))
	}
	return nil
}

// inSample counts the first rows of which something holds.
func (t *table) inSample(holds func(cells []string) bool) int {
	return lists.Count(t.Sample, func(row tabular.Row) bool { return holds(row.Cells) })
}

// mostly reports whether something holds of more than half of the first rows.
func (t *table) mostly(holds func(cells []string) bool) bool {
	return 2*t.inSample(holds) > len(t.Sample)
}

// A profile is what a column holds in the first rows. A list is several ratings in one cell.
type profile struct {
	numbers, fractions, lists, texts, distinct int
	low, high                                  float64
	repeats                                    bool
}

func (t *table) profile(column int) profile {
	p, seen := profile{low: math.Inf(1), high: math.Inf(-1)}, map[string]bool{}
	for _, row := range t.Sample {
		cell := row.Cells[column]
		if x, ok := tabular.ParseNumber(unwrapped(cell)); ok {
			p.numbers, p.low, p.high = p.numbers+1, min(p.low, x), max(p.high, x)
			if x != math.Trunc(x) {
				p.fractions++
			}
		} else if ratingList(cell) != nil {
			p.lists++
		} else if !tabular.IsMissing(cell) {
			p.texts++
		}
		p.repeats, seen[cell] = cmp.Or(p.repeats, seen[cell] && cell != ""), true
	}
	p.distinct = len(seen)
	return p
}

// numbersRows reports whether a column counts up by one in the first rows, if perhaps afresh for each person.
func (t *table) numbersRows(column int) bool {
	const fewest = 5 // A shorter run may be chance.
	previous, run := 0.0, 0
	return len(t.Sample) >= fewest && every(t.Sample, func(r tabular.Row) bool {
		number, _ := tabular.ParseNumber(r.Cells[column])
		starts := number <= 1 && (run == 0 || run >= fewest)
		follows := number == previous+1
		if previous, run = number, run+1; starts {
			run = 1
		}
		return starts || follows
	})
}

func (t *table) holdsText(column int) bool {
	p := t.profile(column)
	return p.texts > p.numbers+p.lists
}

func (t *table) holdsNumbers(column int) bool {
	p := t.profile(column)
	return p.numbers > 0 && p.texts+p.lists == 0
}
