package server

import (
	"cmp"
	"fmt"

	"extrema/internal/live"
	"extrema/internal/results"
	"extrema/internal/study"
)

// annotatorSet says whose results the request asks for. Those below refuse an unknown name.
func (r *request) annotatorSet() study.AnnotatorSet {
	set, _ := study.ParseAnnotatorSet(r.QueryParam("annotators"), study.People)
	return set
}

// chosenSnapshot returns the study with the annotators that the request asks for, or else the usual ones.
func (s *Server) chosenSnapshot(r *request, usual study.AnnotatorSet) (*results.Snapshot, error) {
	set, setErr := study.ParseAnnotatorSet(r.QueryParam("annotators"), usual)
	snapshot, err := s.live.Snapshot(r.ctx, r.study.ID)
	if err := cmp.Or(setErr, err); err != nil {
		return nil, err
	}
	return snapshot.For(set), nil
}

// recent is live.Recent for the annotators that the request asks for. It returns the snapshot on which prepare has run.
func (s *Server) recent(r *request, key string, prepare func(*results.Snapshot)) (_ *results.Snapshot, behind int, _ error) {
	set, err := study.ParseAnnotatorSet(r.QueryParam("annotators"), study.People)
	if err != nil {
		return nil, 0, err
	}
	last, behind, err := live.Recent(r.ctx, s.live, r.study.ID, fmt.Sprint(key, " of ", set), func(people *results.Snapshot) *results.Snapshot {
		chosen := people.For(set)
		prepare(chosen)
		return chosen
	})
	if err != nil || set == study.People {
		return last, behind, err
	}
	// Recent counts only the people's answers.
	present, err := s.chosenSnapshot(r, set)
	if err != nil {
		return nil, 0, err
	}
	return last, len(present.Entries[0]) - len(last.Entries[0]), nil
}
