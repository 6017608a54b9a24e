package server

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"extrema/internal/forecast"
	"extrema/internal/live"
	"extrema/internal/quality"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/views"
)

var annotatorListing = listing[views.AnnotatorRow]{
	texts:  func(w views.AnnotatorRow) []string { return []string{w.Name, w.Participant} },
	labels: map[string]func(views.AnnotatorRow) string{"name": func(w views.AnnotatorRow) string { return w.Name }},
	figures: map[string]func(views.AnnotatorRow) float64{
		"judgments": func(w views.AnnotatorRow) float64 { return float64(w.Judgments) },
		"pace":      func(w views.AnnotatorRow) float64 { return w.Pace.Median },
		"agreement": func(w views.AnnotatorRow) float64 { return w.Agreement.Share },
		"weight":    func(w views.AnnotatorRow) float64 { return w.Agreement.Weight },
		"tests":     views.AnnotatorRow.Accuracy,
		"sameness":  views.AnnotatorRow.Sameness,
	},
}

// reviewedAnnotators returns the study's annotators as they are now, with a recent review of their work.
func (s *Server) reviewedAnnotators(r *request) (views.AnnotatorsTab, error) {
	dimension, err := r.dimension()
	if err != nil {
		return views.AnnotatorsTab{}, err
	}
	review, behind, err := live.Recent(r.ctx, s.live, r.study.ID, fmt.Sprint("review ", dimension), func(s *results.Snapshot) quality.Review {
		return s.ReviewWithModels(dimension)
	})
	if err != nil {
		return views.AnnotatorsTab{}, err
	}
	annotators, err := s.annotators(r)
	return views.AnnotatorsTab{
		Frame: r.frame(), Dimension: dimension, Review: review, Behind: behind,
		Annotators: study.People.Among(annotators), Models: study.Models.Among(annotators),
	}, err
}

func (s *Server) annotatorsPage(r *request) error {
	tab, err := s.reviewedAnnotators(r)
	if err != nil {
		return err
	}
	rows, paging := annotatorListing.page(r, tab.Rows())
	return r.show(views.Annotators(tab, rows, paging))
}

func (s *Server) annotatorPage(r *request) error {
	tab, err := s.reviewedAnnotators(r)
	if err != nil {
		return err
	}
	tab.Annotators = append(tab.Annotators, tab.Models...)
	rows := tab.Rows()
	i := slices.IndexFunc(rows, func(w views.AnnotatorRow) bool { return w.ID == r.annotatorID() })
	if i < 0 {
		return echo.ErrNotFound
	}
	snapshot, err := s.live.Snapshot(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	return r.show(views.Annotator(tab, rows[i], snapshot.SurplusOf(rows[i].ID)))
}

// namedAnnotators returns the annotators whose ids the query lists.
func (s *Server) namedAnnotators(r *request) ([]study.Annotator, error) {
	annotators, err := s.annotators(r)
	ids := r.QueryParams()["annotator"]
	annotators = slices.DeleteFunc(annotators, func(a study.Annotator) bool { return !slices.Contains(ids, strconv.Itoa(int(a.ID))) })
	if err == nil && len(annotators) == 0 {
		err = study.Errorf(study.NotFound, "The study has no such annotator.")
	}
	return annotators, err
}

// exclusionPage says what excluding some annotators would do to the reliability.
func (s *Server) exclusionPage(r *request) error {
	dimension, dimensionErr := r.dimension()
	annotators, err := s.namedAnnotators(r)
	if err := cmp.Or(dimensionErr, err); err != nil {
		return err
	}
	ids := lists.Map(annotators, func(a study.Annotator) int32 { return a.ID })
	effect, behind, err := live.Recent(r.ctx, s.live, r.study.ID, fmt.Sprint("exclusion ", dimension, ids), func(s *results.Snapshot) [2]forecast.Point {
		return s.ExclusionEffect(dimension, ids)
	})
	if err != nil {
		return err
	}
	return r.show(views.Exclusion(r.frame(), views.ExclusionEffect{Dimension: dimension, Annotators: annotators, Now: effect[0], After: effect[1], Behind: behind}))
}

func (s *Server) excludeNamed(r *request) error {
	annotators, err := s.namedAnnotators(r)
	for i := 0; i < len(annotators) && err == nil; i++ {
		err = s.store.SetExcluded(r.ctx, r.study.ID, annotators[i].ID, true)
	}
	return r.backTo("/annotators", err)
}
