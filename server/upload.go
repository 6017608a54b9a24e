package server

import (
	"github.com/a-h/templ"

	"extrema/internal/design"
	"extrema/internal/forecast"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/views/preview"
	"extrema/views/setup"
	"extrema/views/ui"
)

// upload returns the form after read has read its files. It can be shown even with an error.
func (r *request) upload(read func(*importer.Upload) error) (u setup.Upload, err error) {
	u.Fields = r.submitted()
	if u.Files, err = r.filesOf(importer.FileFields...); err != nil {
		return u, err
	}
	return u, read(&u.Upload)
}

func (r *request) uploadedItems(st *study.Study) (setup.Upload, error) {
	return r.upload(func(u *importer.Upload) error { return u.ReadItems(st) })
}

// readItems returns a form's items, and why they may not be stored yet, if anything.
func (r *request) readItems(st *study.Study) (setup.Upload, error) {
	u, err := r.uploadedItems(st)
	if err == nil {
		err = u.CheckSeen()
	}
	return u, err
}

// showReading answers the script that keeps a form's reading current.
func (r *request) showReading(u setup.Upload, err error) error {
	if err != nil && study.CodeOf(err) == study.Internal {
		return err
	}
	if table := u.Table(importer.Contents(r.form().text(preview.DownloadField))); table != nil {
		return r.sendTable(table.ListedRows(), tabular.CSV, tabular.ForSpreadsheets)
	}
	if err != nil {
		u.Problem = r.refusedFrame(err).Refusal
	}
	return r.show(setup.Reading(u))
}

func showItemReading(r *request) error {
	st, _, err := r.presetStudy()
	if err != nil {
		return err
	}
	return r.showReading(r.uploadedItems(st))
}

func addItemsPage(r *request) error { return r.show(setup.AddItems(r.frame(), setup.Upload{})) }

func (s *Server) showAddedReading(r *request) error {
	ledger, err := s.live.Items(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	u, err := r.uploadedItems(r.study)
	if err == nil {
		var added int
		if added, err = ledger.CountNew(u.List); err == nil && added < len(u.List.Items) {
			u.Remarkf("New items: %d. The study already has the other %d.", added, len(u.List.Items)-added)
		}
	}
	return r.showReading(u, err)
}

func (s *Server) addItems(r *request) error {
	u, err := r.readItems(r.study)
	if err == nil && r.study.State != study.Draft {
		err = s.askAboutCost(r, u.List)
	}
	if err == nil {
		err = s.store.AddItems(r.ctx, r.study.ID, u.List, u.Media)
	}
	if err != nil {
		return r.showRefused(err, func(frame ui.Frame) templ.Component { return setup.AddItems(frame, u) })
	}
	return r.backToItems(nil)
}

func (s *Server) askAboutCost(r *request, list study.ItemList) error {
	ledger, err := s.live.Items(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	items, judgments, err := design.CostOfItems(ledger, list)
	if err != nil {
		return err
	}
	return r.askFirst("Adding %s asks for %s: about %s of work.", study.Plural(items, "item"),
		study.Plural(judgments, "more "+r.study.Unit()), ui.WorkTime(forecast.EffortOf(r.study, judgments, forecast.Pace{}).Work))
}
