package server

import (
	"encoding/json"
	"net/http"
	"strconv"

	"extrema/internal/study"
	"extrema/internal/study/lists"
)

type studyJSON struct {
	ID    string      `json:"id"`
	Name  string      `json:"name"`
	Kind  study.Kind  `json:"kind"`
	State study.State `json:"state"`
}

func (s *Server) apiStudies(r *request) error {
	studies, err := s.store.Studies(r.ctx, r.account.ID)
	list := lists.Map(studies, func(st study.Summary) studyJSON {
		return studyJSON{strconv.FormatInt(st.ID, 10), st.Name, st.Kind, st.State}
	})
	return r.reply(http.StatusOK, map[string][]studyJSON{"studies": list}, err)
}

func (s *Server) apiStudy(r *request) error {
	st := r.study
	progress, err := s.store.Progress(r.ctx, st)
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, struct {
		studyJSON
		Design     study.Design      `json:"design"`
		Dimensions []study.Dimension `json:"dimensions"`
		Progress   study.Progress    `json:"progress"`
		URL        string            `json:"url,omitempty"`
	}{studyJSON{strconv.FormatInt(st.ID, 10), st.Name, st.Kind, st.State}, st.Design, st.Dimensions, progress, r.joinURL()})
}

func (s *Server) apiSetState(r *request, body struct {
	State study.State `json:"state"`
}) error {
	return r.reply(http.StatusOK, body, s.moveTo(r, body.State))
}

// apiSetDesign changes how many judgments or respondents the study asks for.
func (s *Server) apiSetDesign(r *request, body struct {
	JudgmentsPerTuple *int `json:"judgments_per_tuple"`
	Budget            *int `json:"budget"`
	Respondents       *int `json:"respondents"`
}) error {
	err := s.store.UpdateStudy(r.ctx, r.study.ID, func(st *study.Study) error {
		name, given, target := "judgments_per_tuple", body.JudgmentsPerTuple, &st.Design.JudgmentsPerTuple
		if st.HasBudget() {
			name, given, target = "budget", body.Budget, &st.Design.Budget
		} else if st.HasVersions() {
			name, given, target = "respondents", body.Respondents, &st.Design.Respondents
		}
		other := func(n *int) bool { return n != nil && n != given }
		if given == nil || *given < 1 || other(body.JudgmentsPerTuple) || other(body.Budget) || other(body.Respondents) {
			return study.Invalidf(study.Field(name), "This study's design takes just %q, from 1 up.", name)
		}
		*target = *given
		return nil
	})
	return s.sendProgress(r, http.StatusOK, movedField(err, "design.", ""))
}

func apiSettings(r *request) error { return r.JSON(http.StatusOK, r.study.Settings) }

// apiSetSettings changes the settings that the body has. That is read first, so that a slow sender holds no lock.
func (s *Server) apiSetSettings(r *request, body json.RawMessage) error {
	var settings *study.Settings
	err := s.store.UpdateStudy(r.ctx, r.study.ID, func(st *study.Study) error {
		before := st.Settings
		// A list is replaced whole, where decoding would merge its elements.
		settings, st.Settings.Questionnaire = &st.Settings, nil
		err := decodeJSON(body, settings)
		if settings.Questionnaire == nil {
			settings.Questionnaire = before.Questionnaire
		}
		settings.Goal.StoppedAt, settings.Goal.StoppedFor = before.Goal.StoppedAt, before.Goal.StoppedFor
		return err
	})
	return r.reply(http.StatusOK, settings, movedField(err, "settings.", ""))
}

func (s *Server) apiDeleteStudy(r *request, body struct {
	Name string `json:"name"`
}) error {
	if body.Name != r.study.Name {
		return study.Invalidf("name", "Give the study's name, %q, to delete it.", r.study.Name)
	}
	return r.reply(http.StatusOK, body, s.store.DeleteStudy(r.ctx, r.study.ID))
}
