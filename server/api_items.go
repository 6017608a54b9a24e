package server

import (
	"encoding/json"
	"net/http"

	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

func (s *Server) apiAddItems(r *request, body struct {
	Items json.RawMessage `json:"items"`
}) error {
	items, err := importer.ReadItemObjects(r.study, body.Items)
	if err != nil {
		return err
	}
	return s.sendProgress(r, http.StatusCreated, s.store.AddItems(r.ctx, r.study.ID, items, nil))
}

func (s *Server) apiSetWithdrawn(r *request, body struct {
	Items     []string `json:"items"`
	Withdrawn *bool    `json:"withdrawn"`
}) error {
	if body.Withdrawn == nil {
		return study.Invalidf("withdrawn", `Give "withdrawn": true, or false to restore the items.`)
	}
	items, err := s.itemsWithIDs(r, body.Items)
	if err != nil {
		return err
	}
	change := s.store.RestoreAll
	if *body.Withdrawn {
		change = s.store.WithdrawAll
	}
	return s.sendProgress(r, http.StatusOK, change(r.ctx, r.study.ID, items))
}

func (s *Server) apiSetRaters(r *request, body struct {
	Items  []string `json:"items"`
	Raters int      `json:"raters"`
}) error {
	items, err := s.itemsWithIDs(r, body.Items)
	if err != nil {
		return err
	}
	return s.sendProgress(r, http.StatusOK, s.store.SetRaters(r.ctx, r.study.ID, items, body.Raters))
}

func (s *Server) apiAddGold(r *request, body struct {
	Purpose study.Purpose     `json:"purpose"`
	Tuples  []study.GoldTuple `json:"tuples"`
}) error {
	if len(body.Tuples) == 0 {
		return study.Invalidf("tuples", `Give "tuples" as a list of {"items", "answers"}.`)
	}
	for i := range body.Tuples {
		body.Tuples[i].Tidy(tabular.Clean)
	}
	return s.sendProgress(r, http.StatusCreated, s.store.AddGold(r.ctx, r.study.ID, body.Purpose, body.Tuples))
}

// itemsWithIDs returns the numbers of the items that a body lists.
func (s *Server) itemsWithIDs(r *request, ids []string) ([]int32, error) {
	ledger, err := s.live.Items(r.ctx, r.study.ID)
	if err != nil {
		return nil, err
	}
	return ledger.NumbersOf(lists.Map(ids, tabular.Clean))
}

// sendProgress answers a change with what the study now asks for, unless it failed.
func (s *Server) sendProgress(r *request, status int, err error) error {
	if err != nil {
		return err
	}
	st, err := s.store.Study(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	progress, err := s.store.Progress(r.ctx, st)
	return r.reply(status, progress, err)
}
