package server

import (
	"extrema/internal/study"
	"extrema/store/archive"
	"extrema/views/setup"
	"extrema/views/ui"
)

func (s *Server) downloadArchive(r *request) error {
	query := r.query()
	participants := query.boolean("participants", false, "Give participants=true for the platform's ids and codes")
	if query.err != nil {
		return query.err
	}
	r.beginZip("archive")
	return archive.WriteStudy(r.ctx, s.store, r.study.ID, participants, r.Response())
}

func openArchivePage(r *request) error { return r.show(setup.OpenArchive(r.frame())) }

func (s *Server) openArchive(r *request) error {
	id, err := s.adoptUpload(r)
	if err != nil {
		return r.showRefused(err, setup.OpenArchive)
	}
	return r.goTo(ui.StudyPath(id, ""))
}

func (s *Server) adoptUpload(r *request) (int64, error) {
	file, header, err := r.Request().FormFile("archive")
	if err != nil {
		return 0, study.Errorf(study.Invalid, "Choose the archive's zip file.")
	}
	defer file.Close()
	saved, err := archive.Read(file, header.Size)
	if err != nil {
		return 0, err
	}
	if err := saved.CheckUploadSize(); err != nil {
		return 0, err
	}
	return archive.Adopt(r.ctx, s.store, r.account.ID, saved)
}
