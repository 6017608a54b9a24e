package server

import (
	"encoding/json"

	"github.com/a-h/templ"

	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/views/setup"
	"extrema/views/ui"
)

func copyPage(r *request) error { return r.show(setup.CopyStudy(r.frame(), setup.Upload{})) }

func showCopyReading(r *request) error { return r.showReading(r.uploadedItems(r.study)) }

func (s *Server) copyStudy(r *request) (err error) {
	f, u, id := r.form(), setup.Upload{Fields: r.submitted()}, int64(0)
	if f.text("items") != "" || r.chosenFile("file") != nil || r.chosenFile("media") != nil {
		u, err = r.readItems(r.study)
	}
	if err == nil {
		id, err = s.store.CopyStudy(r.ctx, r.account.ID, r.study.ID, study.Copy{Name: f.text("name"), List: u.List, Translated: f.checked("translated")}, u.Media...)
	}
	if err != nil {
		return r.showRefused(err, func(frame ui.Frame) templ.Component { return setup.CopyStudy(frame, u) })
	}
	return r.goTo(ui.StudyPath(id, ""))
}

func (s *Server) apiCopyStudy(r *request, body struct {
	Name       string          `json:"name"`
	Items      json.RawMessage `json:"items"`
	Translated bool            `json:"translated"`
}) (err error) {
	c := study.Copy{Name: body.Name, Translated: body.Translated}
	if body.Items != nil {
		if c.List, err = importer.ReadItemObjects(r.study, body.Items); err != nil {
			return err
		}
	}
	return r.sendCreated(s.store.CopyStudy(r.ctx, r.account.ID, r.study.ID, c))
}
