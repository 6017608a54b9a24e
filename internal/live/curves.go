package live

import (
	"context"
	"errors"
	"time"

	"extrema/internal/forecast"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// measureCurves puts the study's curves on its board, and applies its stop rule.
func (c *cachedStudy) measureCurves(ctx context.Context) error {
	start := time.Now()
	snapshot, err := c.snapshot(ctx)
	if err != nil {
		return err
	}
	if current, _ := c.board.read(); current.Curves == nil {
		leaderboards := snapshot.Leaderboards()
		c.board.update(func(current *Board) { current.Leaderboards = leaderboards })
		c.board.showCurves(snapshot, snapshot.CurveEnd, time.Time{})
	}
	curves := c.board.showCurves(snapshot, snapshot.DashboardCurve, start)
	if focuses(snapshot.Study) {
		return c.refocus(ctx, snapshot)
	}
	if !forecast.StopRuleIsOn(snapshot.Study) {
		return nil
	}
	progress, err := c.store.Progress(ctx, snapshot.Study)
	if err != nil || !forecast.ShouldStop(curves, snapshot.Study, progress) {
		return err
	}
	return c.stop(ctx, snapshot.Study.Revision, curves[0].Now.Judgments)
}

// showCurves measures every dimension's curve, and puts them on the board.
func (b *board) showCurves(s *results.Snapshot, measure func(dimension int) *forecast.Curve, at time.Time) []*forecast.Curve {
	curves := lists.Make(len(s.Entries), measure)
	pace, crowd, leaderboards := forecast.MeasurePace(s.Ledger), forecast.MeasureCrowd(s.Ledger), s.Leaderboards()
	b.update(func(current *Board) {
		current.Curves, current.Pace, current.Crowd, current.Leaderboards = curves, pace, crowd, leaderboards
		current.revision, current.measured = s.Study.Revision, at
	})
	return curves
}

var errChangedMeanwhile = errors.New("the study has changed since it was measured")

// stop closes the study at its target, unless it has changed since the revision that was measured.
func (c *cachedStudy) stop(ctx context.Context, revision int64, judgments int) error {
	err := c.store.UpdateStudy(ctx, c.id, func(st *study.Study) error {
		if st.Revision != revision {
			return errChangedMeanwhile
		}
		st.StopAtTarget(judgments)
		return nil
	})
	c.Touch(c.id) // To show that it has closed, or else to try again.
	if errors.Is(err, errChangedMeanwhile) {
		return nil
	}
	return err
}
