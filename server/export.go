package server

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/views"
)

func (s *Server) exportPage(r *request) error {
	items, err := s.live.Items(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	if !results.MayBeSurvey(items) {
		return r.show(views.Export(r.frame(), false))
	}
	snapshot, err := s.live.Snapshot(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	return r.show(views.Export(r.frame(), snapshot.IsSurvey()))
}

// download sends a table as a file that is meant for a spreadsheet.
func (s *Server) download(r *request) error {
	table, err := s.table(r, r.Param("table"))
	if err != nil {
		return err
	}
	what := []string{r.Param("table"), r.QueryParam("show"), r.QueryParam("dimension"), r.annotatorSet().Label()}
	return r.sendFile(table, strings.Join(what, " "))
}

// table returns one of the study's tables, as the query asks for it.
func (s *Server) table(r *request, name string) (tabular.Table, error) {
	switch name {
	case "problems":
		problems, err := s.store.Problems(r.ctx, r.study.ID)
		return results.ProblemTable(problems), err
	case "items":
		ledger, err := s.live.Items(r.ctx, r.study.ID)
		if err != nil {
			return tabular.Table{}, err
		}
		return results.ItemTable(ledger), nil
	case "tuples":
		tuples, ledger, err := s.store.TuplesAndItems(r.ctx, r.study.ID, study.Work)
		if err != nil {
			return tabular.Table{}, err
		}
		return results.TupleTable(ledger, tuples), nil
	}
	snapshot, err := s.chosenSnapshot(r, results.UsualAnnotators(name))
	if err != nil {
		return tabular.Table{}, err
	}
	table, err := s.snapshotTable(r, snapshot, name)
	return results.WithProvenance(table, name, r.annotatorSet()), err
}

func (s *Server) snapshotTable(r *request, snapshot *results.Snapshot, name string) (tabular.Table, error) {
	switch query := r.resultsQuery(); name {
	case "scores":
		return snapshot.ScoreExport(query)
	case "reliability":
		return snapshot.ReliabilityExport(query)
	case "groups":
		return snapshot.GroupExport(query, r.QueryParam("show"))
	case "respondents":
		opts, err := r.surveyOptions()
		if err != nil {
			return tabular.Table{}, err
		}
		return snapshot.SurveyExport(query, r.QueryParam("show"), opts)
	case "anchors":
		return results.AnchorTable(snapshot.Ledger), nil
	case "leaderboard":
		return snapshot.LeaderboardExport(query, s.leaderboardQuery(r))
	case "model-comparison":
		return snapshot.ModelComparisonExport(query, r.QueryParam("show"))
	case "judgments":
		return snapshot.JudgmentExport(query)
	case "annotators":
		choice, err := query.Choice(snapshot.Study)
		return results.AnnotatorTable(snapshot.Study, snapshot.Annotators, snapshot.ReviewWithModels(choice.Dimension)), err
	}
	return tabular.Table{}, echo.ErrNotFound
}

// apiTable sends a table to a program, with every text verbatim. own names the parameters that only it takes.
func (s *Server) apiTable(name string, own ...string) handler {
	return apiTableOf(func(r *request) (tabular.Table, error) { return s.table(r, name) }, own...)
}

func apiTableOf(read func(*request) (tabular.Table, error), own ...string) handler {
	return func(r *request) error {
		format, err := tabular.ParseFormat(cmp.Or(r.QueryParam("format"), string(tabular.CSV)))
		if err := cmp.Or(r.checkParameters(append([]string{"format", "dimension", "method", "scale", "annotators"}, own...)...), err); err != nil {
			return err
		}
		table, err := read(r)
		if err != nil {
			return err
		}
		return r.sendTable(table, format, tabular.ForPrograms)
	}
}

// checkParameters refuses an unknown parameter, since a misspelt one would quietly give other numbers.
func (r *request) checkParameters(known ...string) error {
	query, err := url.ParseQuery(r.Request().URL.RawQuery)
	for name := range query {
		if !slices.Contains(known, name) {
			return study.Errorf(study.Invalid, "There is no parameter %q. This table takes %s.", name, strings.Join(known, ", "))
		}
	}
	return unreadable(err)
}
