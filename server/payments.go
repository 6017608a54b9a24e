package server

import (
	"net/http"

	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// paymentTable is not among the study's other tables, since only owners may have it.
func (s *Server) paymentTable(r *request) (tabular.Table, error) {
	annotators, err := s.store.Annotators(r.ctx, r.study.ID)
	return results.PaymentTable(annotators), err
}

func (s *Server) downloadPayments(r *request) error {
	table, err := s.paymentTable(r)
	if err != nil {
		return err
	}
	return r.sendFile(table, "participants")
}

func (s *Server) downloadBonuses(r *request) error {
	if err := r.checkParameters("rate", "after", "excluded"); err != nil {
		return err
	}
	query := r.query()
	bonus := results.Bonus{Rate: query.number("rate", 0), After: query.whole("after", 0)}
	if query.err != nil || !(bonus.Rate > 0 && bonus.Rate < 1e6) || bonus.After < 0 {
		return study.Errorf(study.Invalid, "Give a bonus above zero, and a number of tasks from zero up.")
	}
	if bonus.SkipExcluded = !query.boolean("excluded", true, "Give excluded=false to pay nothing to those who are excluded"); query.err != nil {
		return query.err
	}
	annotators, err := s.store.Annotators(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	r.nameDownload("bonuses", string(tabular.CSV))
	return r.Blob(http.StatusOK, tabular.CSV.ContentType(), []byte(bonus.Lines(annotators)))
}
