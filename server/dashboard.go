package server

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"extrema/internal/live"
	"extrema/internal/study"
	"extrema/views"
)

func (s *Server) overviewPage(r *request) error {
	if r.study.State == study.Draft {
		progress, err := s.store.Progress(r.ctx, r.study)
		if err != nil {
			return err
		}
		return r.show(views.DraftOverview(r.frame(), progress))
	}
	board, err := s.board(r)
	if err != nil {
		return err
	}
	view, err := r.dashboardOf(board)
	if err != nil {
		return err
	}
	return r.show(views.Dashboard(r.frame(), view))
}

// board waits less for a browser, which is sent the first curves as an event, than for a program.
func (s *Server) board(r *request) (live.Board, error) {
	const programPatience = 1500 * time.Millisecond
	if r.accepts(echo.MIMETextHTML) {
		return s.live.Board(r.ctx, r.study.ID, pagePatience)
	}
	return s.live.Board(r.ctx, r.study.ID, programPatience)
}

// dashboardOf lays out a board for the chosen dimension, and moves the request on to the board's study.
func (r *request) dashboardOf(b live.Board) (view views.DashboardData, err error) {
	r.study = b.Study
	view = views.DashboardData{
		Progress: b.Progress, JoinURL: r.joinURL(),
		Verdicts: b.Verdicts(), Pace: b.Pace, Crowd: b.Crowd, Problems: b.Problems, Outdated: b.Outdated(), Leaderboards: b.Leaderboards,
	}
	if name := r.QueryParam("dimension"); name != "" {
		view.Dimension, err = b.Study.Dimension(name)
	}
	if view.Flagged, view.Reviewed = b.Flagged, view.Dimension < len(b.Surveys); view.Reviewed {
		view.Survey = b.Surveys[view.Dimension]
	}
	return view, err
}

// streamDashboard sends the parts of a dashboard that change.
func (s *Server) streamDashboard(r *request) error {
	if !r.accepts(eventStream) {
		return r.NoContent(http.StatusNotAcceptable)
	}
	return s.stream(r, func(board live.Board) ([]byte, error) {
		view, err := r.dashboardOf(board)
		if err != nil {
			return nil, err
		}
		return r.render(views.DashboardUpdate(r.frame(), view))
	})
}

func (s *Server) saveGoal(r *request) error { return r.backTo(r.savedQuery(), s.saveForm(r, readGoal)) }

func readGoal(f *form, st *study.Study) error {
	st.SetGoal(study.Goal{Reliability: f.number("target", st.Settings.Goal.Reliability), HourlyPay: f.number("pay", 0), Stop: f.checked("stop")})
	return f.err
}

// saveQuota takes up the quota that a draft's page proposes.
func (s *Server) saveQuota(r *request) error {
	f := r.form()
	return r.backTo("?saved", s.store.UpdateStudy(r.ctx, r.study.ID, func(st *study.Study) error {
		st.Settings.Quota = f.whole("quota", st.Settings.Quota)
		return f.err
	}))
}
