package server

import (
	"context"

	"extrema/internal/live"
	"extrema/internal/quality"
	"extrema/internal/results"
)

// Routes returns the method and path of every route.
func Routes() (all [][2]string) {
	for _, r := range new(Server).routes() {
		all = append(all, [2]string{r.method, r.path})
	}
	return all
}

// JobPlaces lets a test stand in for running jobs.
func (s *Server) JobPlaces() chan struct{} { return s.jobs }

// FillUploads stands in for uploads that take all the room, until done is called.
func (s *Server) FillUploads() (done func()) {
	s.uploads.TryAcquire(uploadRoom)
	return func() { s.uploads.Release(uploadRoom) }
}

// HoldReview starts the fit behind a study's Annotators tab, which runs hold first. It returns when the fit ends.
func (s *Server) HoldReview(ctx context.Context, id int64, hold func()) {
	_, _, _ = live.Recent(ctx, s.live, id, "review 0", func(snapshot *results.Snapshot) quality.Review {
		hold()
		return snapshot.ReviewWithModels(0)
	})
}
