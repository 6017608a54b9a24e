package server

import (
	"net/http"

	"github.com/a-h/templ"

	"extrema/internal/examples"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/views/setup"
	"extrema/views/ui"
)

func importPage(r *request) error {
	var example string
	if r.QueryParams().Has("example") {
		example = examples.JudgmentsName
	}
	return r.show(setup.Import(r.frame(), setup.Upload{}, example))
}

func downloadExample(r *request) error {
	file, err := examples.Judgments()
	if err != nil {
		return err
	}
	return r.Blob(http.StatusOK, tabular.CSV.ContentType(), file.Data)
}

func (s *Server) showImportReading(r *request) error { return r.showReading(s.readImport(r)) }

func (s *Server) importStudy(r *request) error {
	u, err := s.readImport(r)
	if err == nil {
		err = u.CheckSeen()
	}
	if err == nil && u.Repeats() && !r.form().checked("again") {
		err = study.Errorf(study.Conflict, "This would import the same file twice. If you mean to, tick “Import it all the same”.")
	}
	if err == nil {
		err = s.store.Import(r.ctx, r.account.ID, u.Collection, u.Fingerprint)
	}
	if err != nil {
		return r.showRefused(err, func(frame ui.Frame) templ.Component { return setup.Import(frame, u, "") })
	}
	return r.goTo(ui.StudyPath(u.Collection.Study.ID, ""))
}

func (s *Server) readImport(r *request) (setup.Upload, error) {
	u, err := r.upload((*importer.Upload).ReadCollection)
	if err == nil {
		u.Earlier, err = s.store.ImportedFrom(r.ctx, r.account.ID, u.Fingerprint)
	}
	return u, err
}
