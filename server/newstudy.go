package server

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"extrema/internal/design"
	"extrema/internal/examples"
	"extrema/internal/study"
	"extrema/views/setup"
	"extrema/views/ui"
)

// newStudyPage asks what the study is for, or with a preset shows its form, blank or with the example.
func newStudyPage(r *request) error {
	if !r.QueryParams().Has("preset") {
		return r.show(setup.Start(r.frame()))
	}
	st, preset, err := r.presetStudy()
	if err != nil {
		return err
	}
	st.Settings.Goal.HourlyPay = study.UsualHourlyPay
	var items setup.Upload
	if example := examples.Of(preset); example != nil && r.QueryParams().Has("example") {
		st, items.Fields = example.Study, url.Values{"items": {example.Items}}
	}
	read := items
	_ = read.ReadItems(st) // A blank form has none, which the estimate says.
	return r.show(setup.NewStudy(r.frame(), st, preset, items, estimate(st, read, nil)))
}

// presetStudy returns the draft of the preset that the request names, and that name.
func (r *request) presetStudy() (*study.Study, string, error) {
	preset, err := study.FindPreset(cmp.Or(r.FormValue("preset"), string(study.BestWorst)))
	return preset.Draft(), preset.Name, err
}

// showCost answers the script that keeps the form's cost current.
func showCost(r *request) error {
	st, _, err := r.presetStudy()
	if err != nil {
		return err
	}
	items, err := r.uploadedItems(st)
	if err != nil && study.CodeOf(err) == study.Internal {
		return err
	} else if err != nil {
		items = setup.Upload{} // The reading says what is wrong with them.
	}
	return r.show(estimate(st, items, readDesign(r.form(), st)))
}

// estimate says what the study in a form will take, unless the form is refused.
func estimate(form *study.Study, u setup.Upload, refused error) templ.Component {
	st, progress := *form, study.Progress{} // The form keeps its blanks.
	st.Design.Extends = u.Extends
	if refused == nil && len(u.List.Items) > 0 {
		progress, refused = design.Outline(study.NewLedger(&st, u.List), u.Tuples)
	}
	if refused != nil {
		_, problem := explain(refused)
		return setup.NoCost(&st, problem)
	} else if progress.Wanted == 0 {
		return setup.NoCost(&st, "The figures appear once there is a list of items.")
	}
	return setup.Cost(&st, progress)
}

func (s *Server) createStudy(r *request) error {
	st, preset, err := r.presetStudy()
	if err != nil {
		return err
	}
	items, err := r.readItems(st)
	if err = cmp.Or(readDesign(r.form(), st), err); err == nil {
		err = s.createFrom(r, st, items)
	}
	if err != nil {
		return r.showRefused(err, func(frame ui.Frame) templ.Component {
			return setup.NewStudy(frame, st, preset, items, estimate(st, items, nil))
		})
	}
	return r.goTo(ui.StudyPath(st.ID, ""))
}

// readDesign reads the fields that the forms for a new study and for its design share.
// Those of the kind of design that is not chosen are hidden, and so are not read.
func readDesign(f *form, st *study.Study) error {
	st.Name, st.Dimensions = f.text("name"), f.dimensions()
	d, goal := &st.Design, &st.Settings.Goal
	kind := study.DesignKind(cmp.Or(f.text("design"), string(d.Kind)))
	if d.Adaptive() && kind == study.Fixed {
		*d, goal.Stop = d.AsFixed(), false
	}
	d.Kind = kind
	if f.values.Has("pay") {
		goal.HourlyPay = f.number("pay", 0)
	}
	d.TupleSize = f.whole("size", d.TupleSize)
	d.Seed = parsed(f, "seed", d.Seed, func(text string) (uint64, error) { return strconv.ParseUint(text, 10, 53) })
	d.Respondents = f.whole("respondents", d.Respondents)
	if f.values.Has("screens") { // A draft's form, in which a blank is the suggested number.
		d.Screens, d.Anchor = f.whole("screens", 0), f.checked("anchor")
	}
	if f.values.Has("tuples_per_output") {
		d.TuplesPerOutput, d.Ties, d.Focus = f.whole("tuples_per_output", d.TuplesPerOutput), f.checked("ties"), f.checked("focus")
	}
	if !st.HasBudget() {
		d.Factor, d.JudgmentsPerTuple = f.number("factor", d.Factor), f.whole("judgments", d.JudgmentsPerTuple)
		return f.err
	}
	if f.values.Has("target") { // A draft's form, in which a blank budget is the usual one.
		d.Budget, goal.Stop, goal.Reliability = 0, f.checked("target"), f.number("target", goal.Reliability)
	}
	d.Budget = f.whole("budget", d.Budget)
	return f.err
}

// dimensions reads a form's dimensions, without the blank ones unless all are.
func (f *form) dimensions() (dimensions []study.Dimension) {
	for i := range f.values["question"] {
		d := study.Dimension{Name: f.nth("dimension", i), Question: f.nth("question", i), Best: f.nth("best", i), Worst: f.nth("worst", i)}
		if d.Name+d.Question+d.Best+d.Worst != "" {
			d.Scale = f.scale(i)
			dimensions = append(dimensions, d)
		}
	}
	if dimensions == nil {
		return []study.Dimension{{}}
	}
	return dimensions
}

// scale reads a dimension's scale, which is zero in the form of a best-worst study.
func (f *form) scale(i int) study.Scale {
	end := func(name string) int { return parsedNth(f, name, i, 0, strconv.Atoi) }
	scale := study.Scale{Min: end("lowest"), Max: end("highest"), Figure: study.Figure(f.nth("figure", i))}
	f.err = cmp.Or(f.err, study.Within(study.Field("dimensions").At(i), scale.SetLabels(lines(f.nth("labels", i)))))
	return scale
}

func (s *Server) createFrom(r *request, st *study.Study, u setup.Upload) error {
	st.Design.Extends = u.Extends
	if u.Tuples != nil {
		return s.store.CreateFromTuples(r.ctx, r.account.ID, st, u.List, u.Tuples, u.Media...)
	}
	return s.store.CreateStudy(r.ctx, r.account.ID, st, u.List, u.Media...)
}
