package server

import (
	"context"
	"net/http"

	"extrema/internal/study"
	"extrema/store"
)

func (s *Server) apiAddAnnotator(r *request) error {
	body := struct {
		Name string              `json:"name"`
		Kind study.AnnotatorKind `json:"kind"`
	}{Kind: study.Person}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	return r.sendToken(s.store.AddAnnotator(r.ctx, r.study.ID, body.Name, body.Kind))
}

func (r *request) sendToken(token string, err error) error {
	return r.reply(http.StatusCreated, map[string]string{"token": token, "url": r.personalLink(token)}, err)
}

// A namedJSON names one of the study's annotators.
type namedJSON struct {
	Annotator string `json:"annotator"`
}

// changeNamed makes a change to the annotator whom a body names.
func (s *Server) changeNamed(r *request, named namedJSON, change func(annotator int32) error) error {
	annotator, err := s.store.AnnotatorNamed(r.ctx, r.study.ID, named.Annotator)
	if err != nil {
		return err
	}
	return s.sendProgress(r, http.StatusOK, change(annotator))
}

func (s *Server) apiSetExcluded(r *request, body struct {
	namedJSON
	Excluded *bool `json:"excluded"`
}) error {
	if body.Excluded == nil {
		return study.Invalidf("excluded", `Give "excluded": true, or false to undo it.`)
	}
	return s.changeNamed(r, body.namedJSON, func(id int32) error { return s.store.SetExcluded(r.ctx, r.study.ID, id, *body.Excluded) })
}

func (s *Server) apiSetKind(r *request, body struct {
	namedJSON
	Kind study.AnnotatorKind `json:"kind"`
}) error {
	return s.changeNamed(r, body.namedJSON, func(id int32) error { return s.store.SetKind(r.ctx, r.study.ID, id, body.Kind) })
}

// apiOnAnnotator does one of the store's operations to the annotator whom the body names.
func (s *Server) apiOnAnnotator(change func(*store.Store, context.Context, int64, int32) error) handler {
	return withBody(func(r *request, body namedJSON) error {
		return s.changeNamed(r, body, func(id int32) error { return change(s.store, r.ctx, r.study.ID, id) })
	})
}

func (s *Server) apiRenewLink(r *request, body namedJSON) error {
	annotator, err := s.store.AnnotatorNamed(r.ctx, r.study.ID, body.Annotator)
	if err != nil {
		return err
	}
	return r.sendToken(s.store.RenewLink(r.ctx, r.study.ID, annotator))
}
