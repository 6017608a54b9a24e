package server

import (
	"cmp"
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/views"
)

var itemListing = listing[views.ItemRow]{
	texts: func(row views.ItemRow) []string {
		return append([]string{row.ID, row.Text, row.Media, row.Block, row.Context}, row.Extra...)
	},
	labels: map[string]func(views.ItemRow) string{
		"id":    func(row views.ItemRow) string { return row.ID },
		"text":  func(row views.ItemRow) string { return row.Text },
		"block": func(row views.ItemRow) string { return row.Block },
	},
}

func (s *Server) itemsPage(r *request) error {
	ledger, err := s.live.Items(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	problems, err := s.store.Problems(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	list := views.ItemsTab{Ledger: ledger, Problems: problems, From: r.listPage("items")}
	if list.Missing, err = s.store.MissingMedia(r.ctx, r.study.ID); err != nil {
		return err
	}
	list.Rows, list.Paging = itemListing.page(r, itemRows(ledger, problems, r.QueryParam("show")))
	numbers := lists.Map(list.Rows, func(row views.ItemRow) int32 { return row.Number })
	if list.ItemViews, err = s.store.ItemViews(r.ctx, r.study.ID, numbers); err != nil {
		return err
	}
	return r.show(views.Items(r.frame(), list))
}

// itemRows returns the items that the filter lets through, those with reports first.
func itemRows(ledger *study.Ledger, problems []study.Problem, filter string) []views.ItemRow {
	problemsOf := map[int32][]study.Problem{}
	for _, problem := range problems {
		problemsOf[problem.Item] = append(problemsOf[problem.Item], problem)
	}
	var reported, others []views.ItemRow
	for i, standing := range ledger.Standings {
		row := views.ItemRow{Item: &ledger.Items[i], Number: int32(i), Standing: standing, Problems: problemsOf[int32(i)]}
		switch {
		case filter == "withdrawn" && standing != study.WithdrawnItem:
		case row.Problems != nil:
			reported = append(reported, row)
		case filter != "reported" && standing != study.Auxiliary:
			others = append(others, row)
		}
	}
	slices.SortStableFunc(reported, func(a, b views.ItemRow) int { return cmp.Compare(len(b.Problems), len(a.Problems)) })
	return append(reported, others...)
}

func (s *Server) setWithdrawn(withdrawn bool) handler {
	return func(r *request) error {
		return r.backToItems(s.store.SetWithdrawn(r.ctx, r.study.ID, r.itemNumber(), withdrawn))
	}
}

func (s *Server) dismissProblems(r *request) error {
	return r.backToItems(s.store.DismissProblems(r.ctx, r.study.ID, r.itemNumber()))
}

func (r *request) backToItems(err error) error { return r.backTo("/items"+r.savedQuery(), err) }
