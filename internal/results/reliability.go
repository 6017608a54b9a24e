package results

import (
	"slices"

	"extrema/internal/forecast"
)

// Curve returns a dimension's reliability over the number of judgments.
func (s *Snapshot) Curve(dimension int) *forecast.Curve {
	return memo(s, "curve", Choice{Dimension: dimension}, func() *forecast.Curve {
		curve := s.tracing(dimension).Whole()
		s.curves[dimension].Store(curve)
		return curve
	})
}

// CurveEnd is Curve with only the last point, which can be shown long before the rest.
func (s *Snapshot) CurveEnd(dimension int) *forecast.Curve { return s.tracing(dimension).End }

// DashboardCurve is Curve, or its end where the dashboard goes by respondents or by systems, and draws none.
func (s *Snapshot) DashboardCurve(dimension int) *forecast.Curve {
	if s.Study.HasVersions() || s.Leaderboards() != nil {
		return s.CurveEnd(dimension)
	}
	return s.Curve(dimension)
}

func (s *Snapshot) tracing(dimension int) forecast.Tracing {
	return memo(s, "tracing", Choice{Dimension: dimension}, func() forecast.Tracing {
		tracing := forecast.Trace(s.Ledger, dimension, s.curves[dimension].Load())
		s.curves[dimension].CompareAndSwap(nil, tracing.End)
		return tracing
	})
}

// ExclusionEffect returns a dimension's reliability as it is, and as the dashboard would
// show it if the annotators with these ids were excluded. The second is not kept, since
// a request can name any combination of them.
func (s *Snapshot) ExclusionEffect(dimension int, ids []int32) (nowAndAfter [2]forecast.Point) {
	ledger := *s.Ledger
	ledger.Annotators = slices.Clone(ledger.Annotators)
	for i := range ledger.Annotators {
		a := &ledger.Annotators[i]
		a.Excluded = a.Excluded || slices.Contains(ids, a.ID)
	}
	return [2]forecast.Point{s.CurveEnd(dimension).Now, forecast.Latest(&ledger, dimension).Now}
}

// Replication returns the replication figure of the chosen results, or 0 if they have none above zero.
func (s *Snapshot) Replication(c Choice) float64 {
	if r := s.kind.reliability(s, c).Replication; r.Known() && r.Value > 0 {
		return min(r.Value, 1)
	}
	return 0
}
