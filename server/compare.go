package server

import (
	"cmp"
	"context"
	"slices"

	"extrema/internal/forecast"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/scoring"
	"extrema/views"
)

// comparePage sets the study against another that the account is on.
func (s *Server) comparePage(r *request) error {
	studies, err := s.store.Studies(r.ctx, r.account.ID)
	if err != nil {
		return err
	}
	view := views.Comparison{Others: slices.DeleteFunc(studies, func(other study.Summary) bool {
		return other.ID == r.study.ID || other.State == study.Draft
	})}
	ours, theirs, query := &view.Sides[0], &view.Sides[1], r.query()
	ours.Study = r.study
	with := query.whole("with", 0)
	if ours.Dimension, err = r.dimension(); err != nil || query.err != nil {
		return cmp.Or(err, query.err)
	}
	if with == 0 || r.study.State == study.Draft {
		return r.show(views.Compare(r.frame(), view))
	}
	if theirs.Study, _, err = s.store.StudyFor(r.ctx, r.account.ID, int64(with)); err != nil {
		return err
	}
	// Choosing another study sends the last one's dimension along, which this one may lack.
	for _, name := range []string{query.text("theirs"), r.study.Dimensions[ours.Dimension].Name} {
		if theirs.Dimension, err = theirs.Study.Dimension(name); err == nil {
			break
		}
	}
	if err := scoring.ParallelFor(len(view.Sides), func(i int) error { return s.measureSide(r.ctx, &view.Sides[i]) }); err != nil {
		return err
	}
	view.Match = results.MatchItems(ours.Table, theirs.Table)
	return r.show(views.Compare(r.frame(), view))
}

func (s *Server) measureSide(ctx context.Context, side *views.Side) error {
	if side.Study.State == study.Draft {
		return study.Errorf(study.Conflict, "“%s” is a draft, so it has nothing to compare yet.", side.Study.Name)
	}
	snapshot, err := s.live.Snapshot(ctx, side.Study.ID)
	if err != nil {
		return err
	}
	side.Table = snapshot.Unanchored().Results(results.Choice{Dimension: side.Dimension})
	side.Curve, side.Pace = snapshot.Curve(side.Dimension), forecast.MeasurePace(snapshot.Ledger)
	return nil
}
