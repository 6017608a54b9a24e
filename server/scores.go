package server

import (
	"cmp"
	"errors"
	"slices"

	"github.com/labstack/echo/v4"

	"extrema/internal/analysis"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/views"
)

// A partHandler shows one part of the results.
type partHandler func(*Server, *request, *results.Snapshot, views.Results) error

var partHandlers = map[results.Part]partHandler{
	results.Ranking:        (*Server).showRanking,
	results.Plots:          (*Server).showPlots,
	results.ColumnMeans:    (*Server).showMeans,
	results.DisputedTuples: (*Server).showDisputes,
	results.DisputedItems:  (*Server).showDisputedItems,
	results.ItemCoverage:   (*Server).showCoverage,
	results.ItemMatchups:   (*Server).showMatchups,
	results.ModelsCompared: (*Server).showModelComparison,
	results.SystemRanking:  (*Server).showLeaderboard,
	results.ItemRatings:    (*Server).showItemRatings,
	results.SurveyShares:   (*Server).showSurvey,
	results.SurveySegments: (*Server).showSurvey,
	results.SurveyReach:    (*Server).showSurvey,
	results.SurveyChoice:   (*Server).showSurvey,
}

func (s *Server) scoresPage(r *request) error {
	present, err := s.chosenSnapshot(r, study.People)
	if err != nil {
		return err
	}
	offered := slices.Concat(present.Views(), present.ModelViews())
	i := r.chosenView(offered)
	if r.annotatorSet() != study.People {
		i = max(i, 0) // The page on which they were chosen may have had a view that only people have.
	} else if i < 0 {
		return echo.ErrNotFound
	}
	snapshot, view, err := s.recentResults(r, offered[i].Part)
	if err != nil {
		return err
	}
	if view.Views, view.Part = offered, offered[i].Part; view.Table.Judgments == 0 && view.Part != results.ModelsCompared {
		return r.show(views.NoScores(view))
	}
	err = partHandlers[offered[i].Part](s, r, snapshot, view)
	if errors.Is(err, results.ErrNoSegments) {
		view.Splitters = snapshot.Splitters()
		return r.show(views.NoSegments(view, err.Error()))
	}
	return err
}

// chosenView returns the index of the view that is asked for, or −1. A survey names all its views.
// A link that names none gets its first or, if it has the ranking's parameters, the ranking.
func (r *request) chosenView(offered []results.View) int {
	if r.QueryParam("view") == "" && offered[0].Name != "" {
		name := offered[0].Name
		if slices.ContainsFunc([]string{"method", "scale", "split", "sort", "q", "page", "component", "block"}, r.QueryParams().Has) {
			name = results.RankingName
		}
		r.QueryParams().Set("view", name)
	}
	return slices.IndexFunc(offered, func(v results.View) bool { return v.Name == r.QueryParam("view") })
}

func (s *Server) showRanking(r *request, snapshot *results.Snapshot, view views.Results) error {
	if view.Splitters = snapshot.Splitters(); r.QueryParam("split") != "" {
		return s.showGroups(r, snapshot, view)
	}
	rows, paging := r.resultRows(view.Table, view.Table.Order)
	if err := s.addMedia(r, &view, rows); err != nil {
		return err
	}
	return r.show(views.Ranking(view, rows, paging))
}

func (*Server) showPlots(r *request, snapshot *results.Snapshot, view views.Results) error {
	charts := snapshot.ScoreCharts(view.Choice)
	if len(r.study.Dimensions) == 1 {
		return r.show(views.Plots(view, charts, nil))
	}
	other, err := r.study.Dimension(r.QueryParam("against"))
	if err != nil || other == view.Dimension {
		other = (view.Dimension + 1) % len(r.study.Dimensions)
	}
	return r.show(views.Plots(view, charts, new(snapshot.DimensionChart(view.Choice, other))))
}

var meanListing = listing[analysis.MeanRow]{
	labels: map[string]func(analysis.MeanRow) string{"value": func(m analysis.MeanRow) string { return m.Value }},
	figures: map[string]func(analysis.MeanRow) float64{
		"score": func(m analysis.MeanRow) float64 { return m.Score },
		"items": func(m analysis.MeanRow) float64 { return float64(m.Items) },
	},
}

func (*Server) showMeans(r *request, snapshot *results.Snapshot, view views.Results) error {
	column := cmp.Or(r.QueryParam("by"), analysis.SystemColumn(&view.Table.ItemList), results.GroupingColumn(&view.Table.ItemList))
	if column == "" {
		return r.show(views.NoMeans(view))
	}
	means, err := snapshot.Means(view.Choice, column)
	if err != nil {
		return err
	}
	view.OneMethod = means.Fitted
	rows, paging := meanListing.page(r, means.Rows)
	return r.show(views.Means(view, means, rows, paging))
}

func (s *Server) showDisputes(r *request, snapshot *results.Snapshot, view views.Results) error {
	disputes, paging := listing[results.Dispute]{size: 12, texts: func(d results.Dispute) (texts []string) {
		for _, picks := range d.Picks {
			texts = append(texts, view.Table.Items[picks.Item].ID, view.Table.Items[picks.Item].Text)
		}
		return texts
	}}.page(r, snapshot.Disputes(view.Dimension))
	var shown []int32
	for _, dispute := range disputes {
		for _, picks := range dispute.Picks {
			shown = append(shown, picks.Item)
		}
	}
	if err := s.addMedia(r, &view, shown); err != nil {
		return err
	}
	return r.show(views.DisputedTuples(view, disputes, paging))
}

func (*Server) showCoverage(r *request, _ *results.Snapshot, view views.Results) error {
	coverage := results.Cover(view.Table.Fit)
	components, paging := listing[results.Component]{}.page(r, coverage.Components)
	return r.show(views.Coverage(view, coverage, components, paging))
}
