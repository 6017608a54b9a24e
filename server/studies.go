package server

import (
	"cmp"
	"strings"

	"extrema/internal/study"
	"extrema/views/site"
	"extrema/views/work"
)

func (s *Server) studiesPage(r *request) error {
	studies, err := s.store.Studies(r.ctx, r.account.ID)
	if err := cmp.Or(err, s.store.CountAnswers(r.ctx, studies)); err != nil {
		return err
	}
	return r.show(site.Studies(r.frame(), studies))
}

func (s *Server) previewPage(r *request) error {
	page := work.Page{Study: r.study, Preview: true}
	if r.study.Design.Anchor && r.QueryParams().Has("anchor") {
		items, err := s.store.SampleAnchor(r.ctx, r.study.ID)
		if err != nil {
			return err
		}
		return r.showWork(work.Anchor(page, items))
	}
	task, err := s.store.Sample(r.ctx, r.study)
	if err != nil {
		return err
	}
	return r.showWork(work.Task(page, work.TaskForm{Task: task}))
}

func (s *Server) setState(r *request) error {
	return r.backTo("", s.moveTo(r, study.State(r.form().text("state"))))
}

func (s *Server) moveTo(r *request, state study.State) error {
	return s.store.UpdateStudy(r.ctx, r.study.ID, func(st *study.Study) error { return st.MoveTo(state) })
}

func (s *Server) deleteStudy(r *request) error {
	if !strings.EqualFold(r.form().text("confirm"), r.study.Name) {
		return study.Errorf(study.Invalid, "Type the study's name, “%s”, to delete it.", r.study.Name)
	}
	return r.goOn("/", s.store.DeleteStudy(r.ctx, r.study.ID))
}
