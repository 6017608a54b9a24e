package server

import (
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/views/setup"
	"extrema/views/ui"
)

const qualityPath = "/settings/quality"

func (s *Server) qualityPage(r *request) error {
	tuples, err := s.store.Tuples(r.ctx, r.study.ID, study.Practice, study.Test)
	if err != nil {
		return err
	}
	// Read second, so that it has every item of those tuples.
	ledger, err := s.live.Items(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	return r.show(setup.QualitySettings(r.frame(), tuples, ledger.Items))
}

func (s *Server) addGold(r *request) error {
	f := r.form()
	gold := study.GoldTuple{Items: lines(f.text("items")), Context: f.text("context"), Feedback: f.text("feedback")}
	for i := range r.study.Dimensions {
		gold.Answers = append(gold.Answers, study.GoldAnswer{
			Best: f.text(ui.AnswerField("best", i)), Worst: f.text(ui.AnswerField("worst", i)),
			Low: f.optionalNumber(ui.AnswerField("low", i)), High: f.optionalNumber(ui.AnswerField("high", i)),
		})
	}
	if f.err != nil {
		return f.err
	}
	gold.Tidy(tabular.Clean)
	return movedField(s.storeGold(r, gold), "tuples[0].", "")
}

func (s *Server) addGoldTable(r *request) error {
	files, err := r.filesOf("file")
	if err != nil {
		return err
	}
	upload := importer.Upload{Fields: r.submitted(), Files: files}
	gold, err := upload.ReadGold(r.study)
	if err != nil {
		return err
	}
	return s.storeGold(r, gold...)
}

func (s *Server) storeGold(r *request, gold ...study.GoldTuple) error {
	return r.backTo(qualityPath+"?saved", s.store.AddGold(r.ctx, r.study.ID, study.Purpose(r.form().text("purpose")), gold))
}

func (s *Server) retireGold(r *request) error {
	return r.backTo(qualityPath, s.store.RetireGold(r.ctx, r.study.ID, int32(r.id("tuple"))))
}
