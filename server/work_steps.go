package server

import (
	"net/http"
	"strconv"

	"github.com/a-h/templ"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/views/ui"
	"extrema/views/work"
)

// workPage shows whatever comes next on the annotator's path.
func (s *Server) workPage(r *request) error {
	turn, err := s.store.Next(r.ctx, r.session)
	if err != nil {
		return err
	}
	return s.showTurn(r, turn)
}

func (s *Server) consent(r *request) error {
	return r.backToWork(s.store.Consent(r.ctx, r.session, r.FormValue("version")))
}

func (s *Server) decline(r *request) error {
	// A stale consent page in another tab must not undo a finished participation.
	if r.preparation() != study.ConsentStep {
		return r.backToWork(nil)
	}
	return r.backToWork(s.store.Decline(r.ctx, r.session))
}

func (s *Server) briefed(r *request) error { return r.backToWork(s.store.Brief(r.ctx, r.session)) }

func (s *Server) noteReading(r *request) error {
	if err := s.store.NoteReading(r.ctx, r.session); err != nil {
		return err
	}
	return r.NoContent(http.StatusNoContent)
}

func (s *Server) saveProfile(r *request) error {
	if r.preparation() != study.QuestionnaireStep {
		return r.backToWork(nil)
	}
	questions := r.session.Study.Settings.Questionnaire
	replies, complete := make([]study.Reply, len(questions)), true
	for i := range questions {
		reply, accepted := questions[i].Reply(r.FormValue(work.ReplyField(i)))
		replies[i], complete = reply, complete && accepted
	}
	if !complete {
		return r.showAs(http.StatusUnprocessableEntity, work.Questionnaire(r.workPage(), replies))
	}
	return r.backToWork(s.store.SaveProfile(r.ctx, r.session, replies))
}

func (s *Server) saveAnchor(r *request) error {
	f := r.form()
	// What is no number is no position either.
	positions := lists.Make(len(f.values[work.AnchorField]), func(i int) int { return parsedNth(f, work.AnchorField, i, 0, strconv.Atoi) })
	return r.backToWork(s.store.SaveAnchor(r.ctx, r.session, positions))
}

func leavePage(r *request) error { return r.showWork(work.ConfirmLeave(r.workPage())) }

// leave lets someone who is kept waiting finish. Anyone who could have a task gets
// that instead, so it is no short cut to the completion code.
func (s *Server) leave(r *request) error {
	turn, err := s.store.Next(r.ctx, r.session)
	if err == nil && turn.Task == nil && turn.Outcome == "" && turn.Preparation == study.NoStep {
		_, err = s.store.Leave(r.ctx, r.session)
	}
	return r.backToWork(err)
}

func (r *request) preparation() study.Step {
	return r.session.Study.Preparation(&r.session.Annotator, r.session.Via)
}

func (r *request) backToWork(err error) error {
	return r.goOn(ui.WorkPath(r.session.Study.ID, ""), err)
}

func (r *request) workPage() work.Page {
	return work.Page{Study: r.session.Study, Annotator: r.session.Annotator}
}

// showWork shows one of the annotator's pages, which may hold media from elsewhere.
func (r *request) showWork(page templ.Component) error {
	r.allowItemMedia()
	return r.show(page)
}

func (s *Server) showTurn(r *request, turn study.Turn) error {
	page := r.workPage()
	switch {
	case turn.Task != nil:
		return r.showWork(work.Task(page, work.TaskForm{Task: turn.Task}))
	case turn.Preparation == study.ConsentStep:
		return r.showWork(work.Consent(page))
	case turn.Preparation == study.InstructionsStep:
		return r.showWork(work.Instructions(page))
	case turn.Preparation == study.QuestionnaireStep:
		return r.showWork(work.Questionnaire(page, nil))
	case turn.Preparation == study.AnchorStep:
		items, err := s.store.AnchorItems(r.ctx, r.session)
		if err != nil {
			return err
		}
		return r.showWork(work.Anchor(page, items))
	case turn.Outcome == "":
		return r.showWork(work.Waiting(page, turn.Paused, ui.WorkPath(page.Study.ID, "")))
	}
	return r.showWork(work.Ending(page, turn.Outcome))
}
