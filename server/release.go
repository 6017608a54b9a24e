package server

import (
	"cmp"

	"extrema/internal/results/release"
	"extrema/internal/study"
)

func (s *Server) downloadRelease(r *request) error {
	query := r.query()
	modelNames := query.boolean("model_names", false, "Give model_names=true to keep the models’ names")
	if err := cmp.Or(r.checkParameters("license", "question", "model_names"), query.err); err != nil {
		return err
	}
	tuples, err := s.store.Tuples(r.ctx, r.study.ID, study.Work)
	snapshot, snapshotErr := s.live.Snapshot(r.ctx, r.study.ID)
	if err := cmp.Or(err, snapshotErr); err != nil {
		return err
	}
	ready, err := release.New(snapshot, tuples, release.Options{
		License: r.QueryParam("license"), Questions: r.QueryParams()["question"], ModelNames: modelNames, Version: s.version,
	})
	if err != nil {
		return err
	}
	r.beginZip("release")
	return ready.Write(r.Response())
}
