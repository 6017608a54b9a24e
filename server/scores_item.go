package server

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"

	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/views"
)

func (s *Server) itemPage(r *request) error {
	part := results.Evidence(r.study)
	snapshot, view, err := s.recentResults(r, part)
	if err != nil {
		return err
	}
	if number := r.itemNumber(); number < 0 || int(number) >= len(snapshot.Items) {
		return study.Errorf(study.NotFound, "The study has no such item.")
	}
	return partHandlers[part](s, r, snapshot, view)
}

func (r *request) itemNumber() int32 { return int32(r.id("item")) }

// showItem shows an item above its evidence, which names the items with the shown indexes.
func (s *Server) showItem(r *request, snapshot *results.Snapshot, view *views.Results, evidence templ.Component, shown []int32) error {
	number := r.itemNumber()
	problems, err := s.store.Problems(r.ctx, r.study.ID)
	if err := cmp.Or(err, s.addMedia(r, view, shown, number)); err != nil {
		return err
	}
	return r.show(views.Item(*view, views.ItemRow{
		Item: &snapshot.Items[number], Number: number, Standing: snapshot.Standings[number],
		Problems: slices.DeleteFunc(problems, func(p study.Problem) bool { return p.Item != number }),
	}, evidence))
}

func (s *Server) showItemRatings(r *request, snapshot *results.Snapshot, view views.Results) error {
	number := r.itemNumber()
	all := snapshot.RatingsOf(number)
	wanted, err := s.store.RatersWanted(r.ctx, r.study.ID, []int32{number})
	if err != nil {
		return err
	}
	rows, paging := listing[results.RaterRow]{texts: func(row results.RaterRow) []string { return []string{row.Annotator.Name} }}.page(r, all)
	return s.showItem(r, snapshot, &view, views.ItemRatings(view, number, wanted[number], all, rows, paging), nil)
}

// showMatchups shows whom an item beat and lost to.
func (s *Server) showMatchups(r *request, snapshot *results.Snapshot, view views.Results) error {
	t := view.Table
	index, scored := t.Index(r.itemNumber())
	if !scored || t.Ranks[index] == 0 {
		return s.showItem(r, snapshot, &view, templ.NopComponent, nil)
	}
	all := results.Matchups(&snapshot.Dataset(view.Dimension).Judgments, index)
	slices.SortStableFunc(all, func(a, b results.Matchup) int { return t.Ranks[a.Opponent] - t.Ranks[b.Opponent] })
	rows, paging := listing[results.Matchup]{
		texts:  func(m results.Matchup) []string { return textsOf(&t.Items[m.Opponent]) },
		labels: map[string]func(results.Matchup) string{"item": func(m results.Matchup) string { return results.Label(&t.Items[m.Opponent]) }},
		figures: map[string]func(results.Matchup) float64{
			"score": func(m results.Matchup) float64 { return t.Estimates[m.Opponent].Value },
			"won":   func(m results.Matchup) float64 { return float64(m.Won) },
			"lost":  func(m results.Matchup) float64 { return float64(m.Lost) },
		},
	}.page(r, all)
	shown := lists.Map(rows, func(m results.Matchup) int32 { return m.Opponent })
	return s.showItem(r, snapshot, &view, views.Matchups(&view, all, rows, paging), shown)
}
