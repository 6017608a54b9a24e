package importer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A Candidate is one way to read a file.
type Candidate struct {
	// Description says in words what would be read, and suits a button.
	Description string
	// Settings select it, together with those already given: see Settings.With.
	Settings Settings
}

// ask returns a refusal that gives each candidate's options. A page has buttons for them.
func (t *table) ask(cause study.Message, candidates ...Candidate) error {
	return t.askAt(t.HeaderLine, cause, candidates...)
}

func (t *table) askAt(line int, cause study.Message, candidates ...Candidate) error {
	if t.reading.Candidates = candidates; len(candidates) == 0 {
		return t.Errorf(line, "%s", cause)
	}
	ways := lists.Map(candidates, func(c Candidate) string { return "\n  " + c.Description + ":\n    " + c.Settings.Flags() })
	return t.Errorf(line, "%s. %s", cause, study.Advice{Command: "Add the options of the right reading:" + strings.Join(ways, ""), NoControl: "Choose the right reading."})
}

// settings returns the options that give the columns their present roles. name is key or number.
func (t *table) settings(name func(column int) string) Settings {
	settings := Settings{}
	for _, role := range t.reading.of.Roles() {
		if columns := lists.Filter(t.columns[role], isColumn); len(columns) > 0 {
			settings[t.reading.of.Option(role)] = lists.Map(columns, name)
		}
	}
	return settings
}

// hasSureHeader reports whether the options or the format settle it, or a column of numbers has a word above it.
func (t *table) hasSureHeader() bool {
	return t.HeaderLine == 0 || t.has("header") || len(t.Labels) > 0 ||
		slices.ContainsFunc(lists.Range(0, len(t.Header)), func(column int) bool {
			return !tabular.IsNumber(t.Header[column]) && !tabular.IsMissing(t.Header[column]) && t.holdsNumbers(column)
		})
}

// headerMayBeData reports whether a first row that was taken for a header could as well be a row like the others.
func (t *table) headerMayBeData() bool {
	var given, named []string
	for _, role := range append(ownRoles, RoleText) {
		given, named = append(given, t.Settings[t.reading.of.Option(role)]...), append(named, lists.At(t.Header, lists.Filter(t.columns[role], isColumn))...)
	}
	if len(given) == 0 && t.reading.of != OfRatings || t.hasSureHeader() {
		return false
	}
	comesAgain := func(name string) bool {
		return t.inSample(func(cells []string) bool { return slices.Contains(cells, name) }) > 0
	}
	if best, items := t.column(RoleBest), t.columns[RoleItem]; best >= 0 && len(items) > 1 {
		name := t.Header[best]
		// "choice1" may be a position or a column's name, and only a position comes again.
		return t.has("best") && (slices.ContainsFunc(items, func(item int) bool { return t.Header[item] == name }) ||
			placeNamed(name) != noPlace && (len(name) <= len("(a)") || tabular.IsNumber(name) || comesAgain(name)))
	}
	if t.column(RoleAnnotator) >= 0 && !t.has("annotator") || hasAny(lists.Map(named, keyOf), slices.Concat(itemNames, textNames, idNames, []string{"winner"})...) {
		return false
	}
	return slices.ContainsFunc(t.columns[RoleRating], func(column int) bool { return tabular.IsNumber(t.Header[column]) }) ||
		len(given) > 0 && (every(given, tabular.IsNumber) || slices.ContainsFunc(named[:min(len(named), study.MaxTupleSize)], comesAgain))
}

func (t *table) askAboutHeader() error {
	return t.ask(study.Messagef("the first row, %s, may or may not be a header", tabular.QuoteAll(t.Header)),
		Candidate{"the first row is data", t.settings(t.number).With(Settings{"no-header": {On}})}, Candidate{"the first row is a header", Settings{"header": {On}}})
}

// A BadRow cannot be read. It stops the reading, unless the option skip-bad-rows is on.
type BadRow struct {
	Line  int
	Cause study.Message
}

// bad records a row that is left out. One cause is enough for each.
func (t *table) bad(line int32, format string, args ...any) {
	switch bad := t.reading.Bad; {
	case len(bad) == tabular.MaxBadRows:
		t.err = t.Errorf(bad[0].Line, "%s. More than %d rows are bad, so check the columns' roles", bad[0].Cause, tabular.MaxBadRows)
	case len(bad) == 0 || bad[len(bad)-1].Line != int(line):
		t.reading.Bad = append(t.reading.Bad, BadRow{int(line), study.Messagef(format, args...)})
	}
}

// refused records the error of a row, or of one of its cells.
func (t *table) refused(line int, err error) {
	if fault, ok := errors.AsType[*study.Error](err); ok {
		t.bad(int32(cmp.Or(line, fault.Line)), "%s", fault.Message)
	}
}

// odd records a row that is read in a way of its own, and reports whether it may be.
func (t *table) odd(kind string, line int32) (allowed bool) {
	if t.has("strict") {
		t.bad(line, "%s refuses a row %s", field("strict"), kind)
		return false
	}
	r := t.reading
	i := slices.IndexFunc(r.Odd, func(o OddRows) bool { return o.Kind == kind })
	if i < 0 {
		i, r.Odd = len(r.Odd), append(r.Odd, OddRows{Kind: kind})
	}
	if r.Odd[i].Count++; line > 0 {
		r.Odd[i].Lines = append(r.Odd[i].Lines, int(line))
	}
	return true
}

// finish returns what stopped the reading, or refuses the bad rows.
func (t *table) finish() error {
	bad := t.reading.Bad
	slices.SortStableFunc(bad, func(a, b BadRow) int { return cmp.Compare(a.Line, b.Line) })
	if t.err != nil || len(bad) == 0 || t.has("skip-bad-rows") && t.reading.Count > 0 {
		return t.err
	}
	cause := bad[0].Cause
	if len(bad) > 1 {
		cause = study.Messagef("%s. There are %s. %s", cause, badRows(bad), study.Advice{Command: "--bad-rows FILE lists them all", NoControl: "Check each"})
	}
	if t.reading.Count > 0 {
		cause = study.Messagef("%s. To leave bad rows out, %s", cause, tick("skip-bad-rows").Or("delete them"))
	}
	if t.hasBlankOrigins {
		return t.askAt(bad[0].Line, cause, Candidate{"a blank name is the one above it", Settings{"fill-down": {On}}})
	}
	return t.askAt(bad[0].Line, cause)
}

func badRows(bad []BadRow) OddRows {
	return OddRows{"that cannot be read", len(bad), lists.Map(bad, func(row BadRow) int { return row.Line })}
}

// ListedRows returns every bad and odd row of the files, for download.
func (r *Report) ListedRows() tabular.Table {
	return tabular.Generate([]string{"file", "row", "problem"}, func(add func(...tabular.Cell)) {
		for _, file := range r.Files {
			rows := slices.Clone(file.Bad)
			for _, odd := range file.Odd {
				cause := study.Messagef("a row %s", odd.Kind)
				rows = append(rows, lists.Map(odd.Lines, func(line int) BadRow { return BadRow{line, cause} })...)
			}
			slices.SortStableFunc(rows, func(a, b BadRow) int { return cmp.Compare(a.Line, b.Line) })
			for _, row := range rows {
				add(tabular.Text(file.File), tabular.Int(row.Line), tabular.Text(row.Cause.String()))
			}
		}
	})
}
