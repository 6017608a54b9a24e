package importer

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"extrema/internal/importer/potato"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A layout is one way in which a table holds judgments or ratings.
type layout struct {
	name Layout
	// needs are the roles that make the layout. It has no other of ownRoles.
	needs []Role
	// find gives columns their roles by their names, and reports whether the first rows, if any, fit.
	find func(*table) bool
	read func(*table) error
}

// ownRoles are those that layouts differ in.
var ownRoles = []Role{RoleItem, RoleBest, RoleWorst, RoleQuestion, RoleValue, RoleRating}

// A reader has the layouts of one kind of table.
type reader struct {
	of       Contents
	layouts  []layout
	isHeader func(cells []string) bool
	// prepare gives the roles that all layouts share.
	prepare func(*table)
	// guess returns the likeliest readings of a table that fits no layout.
	guess func(*table) []Candidate
}

// try returns the table with the layout's roles, those that it lacks, and whether it is in the layout.
func (l layout) try(t *table) (trial *table, missing []Role, fits bool) {
	trial = t.fork()
	fits = l.find(trial)
	for _, role := range ownRoles {
		has, needs := len(trial.columns[role]) > 0, slices.Contains(l.needs, role)
		if fits = fits && has == needs; needs && !has {
			missing = append(missing, role)
		}
	}
	return trial, missing, fits
}

// identify returns the table's one layout, with the table in its roles. With none or several it asks.
func (r *reader) identify(t *table) (layout, *table, error) {
	var fitting []layout
	nearest, lacks := t, []Role(nil)
	for _, l := range r.layouts {
		trial, missing, fits := l.try(t)
		switch wanted := t.Get("layout"); {
		case wanted == l.name.option() && missing == nil:
			return l, trial, nil
		case wanted != "" && wanted != l.name.option():
		case fits:
			fitting, nearest, lacks = append(fitting, l), trial, nil
		case nearest == t || fitting == nil && missing != nil && trial.progress() > nearest.progress():
			nearest, lacks = trial, missing
		}
	}
	switch {
	case len(fitting) == 1:
		return fitting[0], nearest, nil
	case len(fitting) > 1:
		return layout{}, t, t.ask(study.Messagef("the header fits %d layouts", len(fitting)), lists.Map(fitting, func(l layout) Candidate { return l.name.candidate() })...)
	case nearest == t:
		return layout{}, t, study.Errorf(study.Invalid, "%s is one of %s", field("layout"), strings.Join(lists.Map(r.layouts, func(l layout) string { return l.name.option() }), ", "))
	}
	advice := study.Messagef("Its cells do not fit the roles that the names suggest. Name the right columns %s", with(r.of.Option(RoleItem)))
	if options := lists.Map(lacks, r.of.Option); len(options) > 0 {
		advice = study.Messagef("Name the columns that it lacks %s", with(options[0]))
		for _, option := range options[1:] {
			advice = study.Messagef("%s and %s", advice, option)
		}
	}
	return layout{}, nearest, t.ask(study.Messagef("the header shows no known layout. %s. The columns are %s", advice, tabular.QuoteAll(t.Header)), r.guess(t.fork())...)
}

// progress counts the layout's own roles that have a column.
func (t *table) progress() int {
	return lists.Count(ownRoles, func(role Role) bool { return t.column(role) >= 0 })
}

// read reads the files as one study, and adds a Reading for each to the report.
func (r *reader) read(files []tabular.File, o Options, report *Report) (*collector, error) {
	files, err := tabular.EachSheet(files, o.opening(r.of, r.isHeader))
	if err != nil {
		return nil, err
	}
	all, names := &collector{attributes: map[string]study.Attributes{}}, map[string]bool{"": true}
	for i, file := range files {
		if slices.ContainsFunc(files[:i], func(f tabular.File) bool {
			return path.Clean(f.Name) == path.Clean(file.Name) && bytes.Equal(f.Data, file.Data)
		}) {
			return nil, study.Errorf(study.Invalid, "%s is given twice, and would count twice", file.Name)
		}
		// A file or a sheet without an annotator's column is one annotator.
		base := path.Base(strings.ReplaceAll(file.Name, `\`, "/"))
		if base = tabular.Clean(strings.TrimSuffix(base, path.Ext(base))); len(files) == 1 {
			base = study.Unnamed
		} else if file.Sheet != "" {
			base = file.Sheet
		}
		all.fileAnnotator = base
		for n := 2; names[all.fileAnnotator]; n++ {
			all.fileAnnotator = fmt.Sprintf("%s (%d)", base, n)
		}
		names[all.fileAnnotator] = true
		reading := report.begin(file, r.of)
		if err := r.readFile(file, o, all, reading, report.Files[0].Columns); err != nil {
			return nil, err
		}
	}
	if len(all.dimensions) == 0 {
		return nil, report.nothingFound(r.of)
	}
	return all, nil
}

func (r *reader) readFile(file tabular.File, o Options, all *collector, reading *Reading, first []Column) error {
	var sheet *tabular.Sheet
	var err error
	if r.of == OfJudgments && potato.IsProject(file) {
		o.Settings, first = Settings{"choices": {string(ByLetter)}, "strict": o.Settings["strict"], "skip-bad-rows": o.Settings["skip-bad-rows"]}, nil
		sheet, err = all.openPotato(file, reading)
	} else {
		sheet, err = tabular.Open(file, o.opening(r.of, r.isHeader))
	}
	if err != nil {
		return err
	}
	t, err := reading.start(sheet, o, first)
	if err != nil {
		return err
	}
	r.prepare(t)
	l, t, err := r.identify(t)
	if t.publish(); err != nil {
		return err
	}
	reading.Layout, t.all = l.name, all
	if l.name == RowPerJudgment && tabular.IsNumber(o.Get("best")) && t.headerMayBeData() { // Only data has a choice in its tuple.
		return r.readFile(file, o.with(Settings{"no-header": {On}}), all, reading, first)
	} else if t.headerMayBeData() {
		return t.askAboutHeader()
	}
	defer t.publish() // Reading may give more roles.
	if err := l.read(t); err != nil {
		return err
	}
	return t.finish()
}
