// Package results turns a study's ledger into tables, plots, exports and the methods
// text. It needs no database: a Snapshot computes all of them from one ledger.
package results

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/forecast"
	"extrema/internal/quality"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// A Snapshot is a study's ledger at one moment, with the results computed from it
// so far. Each is computed once, however many ask, and must not be changed.
type Snapshot struct {
	*study.Ledger
	Taken time.Time

	kind  kind
	memos sync.Map
	// people is set if this snapshot was taken from theirs, for other annotators.
	people *Snapshot
	// curves holds each dimension's last curve, whose points later snapshots reuse.
	curves *[study.MaxDimensions]atomic.Pointer[forecast.Curve]
}

// NewSnapshot starts on a ledger's results. previous, which may be nil, is an earlier
// snapshot of the same study.
func NewSnapshot(l *study.Ledger, previous *Snapshot) *Snapshot {
	s := &Snapshot{Ledger: l, Taken: time.Now(), kind: kinds[l.Study.Variant()], curves: new([study.MaxDimensions]atomic.Pointer[forecast.Curve])}
	if previous != nil {
		s.curves = previous.curves
	}
	return s
}

// memo computes a named result once for each choice. A filtered result is not kept:
// a filter is any text from a request, while the rest of a choice has few values.
func memo[T any](s *Snapshot, name string, c Choice, compute func() T) T {
	if c.Only != "" {
		return compute()
	}
	type key struct {
		name string
		Choice
	}
	once, _ := s.memos.LoadOrStore(key{name, c}, sync.OnceValue(compute))
	return once.(func() T)()
}

// Results returns each item's result, as the pages show it.
func (s *Snapshot) Results(c Choice) *Table {
	all := c
	all.Only = ""
	return memo(s, "table", all, func() *Table { return s.kind.table(s, all) }).Only(c.Only)
}

// Unanchored returns the snapshot whose scores rest on its answers alone, for comparing them with others.
// Anchors keep their published scores whoever judges them, which would pass for agreement.
func (s *Snapshot) Unanchored() *Snapshot {
	if !s.Study.Design.Extends {
		return s
	}
	return memo(s, "unanchored", Choice{}, func() *Snapshot {
		ledger, st := *s.Ledger, *s.Study
		ledger.Study, st.Design.Extends = &st, false
		return NewSnapshot(&ledger, nil)
	})
}

// ScoreCharts returns the plots of one dimension.
func (s *Snapshot) ScoreCharts(c Choice) []chart.Chart {
	return memo(s, "plots", c, func() []chart.Chart {
		t := s.Results(c)
		return append(t.Plots(), s.kind.extraPlots(s, c, t)...)
	})
}

// DimensionChart plots the items on the chosen dimension and on another.
func (s *Snapshot) DimensionChart(c Choice, dimension int) chart.Chart {
	return memo(s, fmt.Sprint("plot against ", dimension), c, func() chart.Chart {
		other := c
		other.Dimension = dimension
		return s.kind.pairPlot(&s.Study.Dimensions[c.Dimension], &s.Study.Dimensions[dimension], s.Results(c).Estimates, s.Results(other).Estimates)
	})
}

// Preparation returns a function that computes the slow results behind a part of a page,
// so that showing it from that snapshot is quick. Parts that need the same have the same key.
func Preparation(c Choice, part Part) (key string, prepare func(*Snapshot)) {
	switch c.Only = ""; part {
	case Plots, DisputedTuples, SystemRanking, ModelsCompared, SurveyShares, SurveySegments:
	case SurveyReach, SurveyChoice:
		part = SurveyShares
	default:
		part = Ranking
	}
	return fmt.Sprint("results ", c, part), func(s *Snapshot) {
		s.Results(c)
		switch part {
		case Plots:
			s.ScoreCharts(c)
			s.DimensionChart(c, (c.Dimension+1)%len(s.Entries))
		case DisputedTuples:
			s.Disputes(c.Dimension)
		case ModelsCompared:
			s.CompareModels(c)
		case SystemRanking:
			s.prepareLeaderboard(c.Dimension)
		case SurveyShares:
			s.shownSurvey(c.Dimension)
		case SurveySegments:
			_, _ = s.bySegment(c.Dimension) // The page says why there are none.
		}
	}
}

// Review returns how each annotator worked on a dimension.
func (s *Snapshot) Review(dimension int) quality.Review {
	return memo(s, "review", Choice{Dimension: dimension}, func() quality.Review {
		return quality.NewReview(s.Ledger, dimension, s.kind.agreement(s, dimension), s.kind.repetition())
	})
}

// Means sums up the results by a column of the item list.
func (s *Snapshot) Means(c Choice, column string) (*analysis.Means, error) {
	t := s.Results(c)
	means, err := analysis.MeansBy(column, &t.ItemList, values(t.Estimates), t.stderrs)
	if err != nil {
		return nil, err
	}
	if means.Ends = t.ends; !t.Blocked {
		return means, nil
	}
	return means.AcrossBlocks(s.Dataset(c.Dimension), func(column string) (*analysis.Contest, error) { return s.Contest(c.Dimension, column) }), nil
}

// ScoreExport returns the score file or, if the query asks for them, its means by a column.
func (s *Snapshot) ScoreExport(q Query) (tabular.Table, error) {
	if err := s.kind.checkExport(q); err != nil {
		return tabular.Table{}, err
	}
	if q.By == "" {
		return s.kind.scoreExport(s, q)
	}
	c, err := q.Choice(s.Study)
	if err != nil {
		return tabular.Table{}, err
	}
	means, err := s.Means(c, q.By)
	if err != nil {
		return tabular.Table{}, err
	}
	return means.Table(), nil
}

// ReliabilityExport returns the reliability file.
func (s *Snapshot) ReliabilityExport(q Query) (tabular.Table, error) {
	if err := s.kind.checkExport(q); err != nil {
		return tabular.Table{}, err
	}
	return s.kind.reliabilityExport(s, q)
}
