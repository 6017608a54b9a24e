package server

import (
	"time"

	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/views"
)

// reportPage takes everything from one snapshot, so that its numbers agree with each other.
func (s *Server) reportPage(r *request) error {
	snapshot, err := s.chosenSnapshot(r, study.People)
	if err != nil {
		return err
	}
	r.study = snapshot.Study
	report := views.StudyReport{Made: time.Now(), Version: s.version, Methods: snapshot.Methods(s.version), Annotators: r.annotatorSet()}
	if report.Leaderboards = snapshot.Leaderboards(); report.Leaderboards != nil {
		return r.show(views.Report(r.frame(), report))
	}
	for dimension := range snapshot.Entries {
		report.Parts = append(report.Parts, views.ReportPart{
			Curve: snapshot.Curve(dimension),
			Table: snapshot.Results(results.Choice{Dimension: dimension}), Shares: snapshot.Shares(dimension),
			Plots: snapshot.ReportCharts(dimension),
		})
	}
	return r.show(views.Report(r.frame(), report))
}
