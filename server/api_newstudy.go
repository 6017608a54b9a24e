package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"

	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// The pointers of a newStudyJSON point into the study, so that whatever is left out keeps its default.
type newStudyJSON struct {
	Name       *string           `json:"name"`
	Kind       study.Kind        `json:"kind"`
	Design     json.RawMessage   `json:"design"`
	Settings   *study.Settings   `json:"settings"`
	Preset     string            `json:"preset"`
	Dimensions []study.Dimension `json:"dimensions"`
	Items      json.RawMessage   `json:"items"`
	Published  json.RawMessage   `json:"published"`
}

type designJSON struct {
	*study.Design
	// Target stands in for a budget, or ends the study before it is spent.
	Target *float64 `json:"target_reliability"`
}

func (s *Server) apiCreateStudy(r *request) error {
	st := study.New(study.BestWorst)
	st.State = study.Open
	body := newStudyJSON{Name: &st.Name, Settings: &st.Settings}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	if err := body.setQuestions(st); err != nil {
		return err
	}
	target, err := body.setDesign(st)
	if err != nil {
		return err
	} else if target != nil {
		st.Settings.Goal.Reliability, st.Settings.Goal.Stop = *target, true
	}
	items, err := importer.ReadItemObjects(st, body.Items)
	if st.Design.Extends = body.Published != nil; err == nil && st.Design.Extends {
		items, _, err = importer.AddAnchors(items, tabular.File{Name: "published", Data: body.Published}, "")
	}
	if err != nil {
		return err
	}
	if err = s.store.CreateStudy(r.ctx, r.account.ID, st, items); target != nil {
		const field = "design.target_reliability"
		err = movedField(movedField(err, "settings.goal.reliability", field), "settings.goal.stop", field)
	}
	return r.sendCreated(st.ID, err)
}

func (r *request) sendCreated(id int64, err error) error {
	return r.reply(http.StatusCreated, map[string]string{"id": strconv.FormatInt(id, 10)}, err)
}

// setQuestions gives a new study its kind, and the questions of a preset or the caller's own.
// A preset with a design of its own takes any questions.
func (body *newStudyJSON) setQuestions(st *study.Study) error {
	st.Kind = cmp.Or(body.Kind, st.Kind)
	if body.Preset != "" {
		preset, err := study.FindPreset(body.Preset)
		switch {
		case err != nil:
			return err
		case body.Dimensions != nil && preset.Design == study.StandardDesign():
			return study.Invalidf("preset", `Give "preset" or "dimensions", not both.`)
		case body.Kind != "" && body.Kind != preset.Kind:
			return study.Invalidf("preset", "The preset %q is of the kind %q, not %q.", preset.Name, preset.Kind, body.Kind)
		case preset.Dimensions[0].Question != "":
			st.Dimensions = preset.Dimensions
		}
		st.Kind, st.Design = preset.Kind, preset.Design
	} else if body.Dimensions == nil {
		return st.CheckDefaultDimension()
	}
	if body.Dimensions != nil {
		st.Dimensions = body.Dimensions
	}
	return nil
}

// setDesign changes what the body says of the preset's design, and returns any target reliability.
func (body *newStudyJSON) setDesign(st *study.Study) (target *float64, err error) {
	if body.Design == nil {
		return nil, nil
	}
	preset, given := st.Design.Kind, struct {
		Design designJSON `json:"design"`
	}{designJSON{Design: &st.Design}}
	// Under its name, so that an error has the whole path.
	if err := decodeJSON(fmt.Appendf(nil, `{"design":%s}`, body.Design), &given); err != nil {
		return nil, err
	}
	if preset != study.Fixed && st.Design.Kind != preset {
		return nil, study.Invalidf("design.kind", `The preset %q has a design of its own. Leave out "kind".`, body.Preset)
	}
	return given.Design.Target, st.Design.CheckFieldsApply()
}
