package server

import (
	"cmp"
	"slices"

	"extrema/internal/analysis"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/views"
	"extrema/views/ui"
)

// shownDimension names the dimension that a page is asked for, and else the first.
func (r *request) shownDimension() string {
	return cmp.Or(r.QueryParam("dimension"), r.study.Dimensions[0].Name)
}

func (r *request) dimension() (int, error) { return r.study.Dimension(r.shownDimension()) }

// resultsQuery reads which results the request asks for.
func (r *request) resultsQuery() results.Query {
	get := r.QueryParam
	return results.Query{Dimension: get("dimension"), Method: get("method"), Scale: get("scale"), By: get("by"), Layout: get("layout"), Only: r.QueryParams()["only"]}
}

// recentResults returns what every page of results starts from, and the snapshot behind it.
func (s *Server) recentResults(r *request, part results.Part) (*results.Snapshot, views.Results, error) {
	query := r.resultsQuery()
	query.Dimension = r.shownDimension()
	choice, err := query.Choice(r.study)
	if err != nil {
		return nil, views.Results{}, err
	}
	key, prepare := results.Preparation(choice, part)
	snapshot, behind, err := s.recent(r, key, prepare)
	if err != nil {
		return nil, views.Results{}, err
	}
	return snapshot, views.Results{
		Frame: r.frame(), Choice: choice, Table: snapshot.Results(choice), Query: r.QueryParams(), From: r.listPage("scores"), Behind: behind,
		Annotators: r.annotatorSet(),
	}, nil
}

// addMedia looks up the media of the items that a page shows, given by their indexes.
func (s *Server) addMedia(r *request, view *views.Results, shown []int32, more ...int32) error {
	numbers := more
	for _, item := range shown {
		if view.Table.Items[item].Media != "" {
			numbers = append(numbers, view.Table.Numbers[item])
		}
	}
	if len(numbers) == 0 {
		return nil
	}
	media, err := s.store.ItemViews(r.ctx, r.study.ID, numbers)
	view.Media = map[int32]study.ItemView{}
	for i := range media {
		view.Media[numbers[i]] = media[i]
	}
	return err
}

// resultRows returns the page that is asked for of some rows, which are indexes into the table.
func (r *request) resultRows(t *results.Table, rows []int32) ([]int32, ui.Paging) {
	l := listing[int32]{
		texts:   func(i int32) []string { return textsOf(&t.Items[i]) },
		labels:  map[string]func(int32) string{"item": func(i int32) string { return results.Label(&t.Items[i]) }},
		figures: map[string]func(int32) float64{"rank": func(i int32) float64 { return analysis.Ordinal(t.Ranks[i]) }},
	}
	keep := func(wanted func(i int32) bool) {
		rows = slices.DeleteFunc(slices.Clone(rows), func(i int32) bool { return !wanted(i) })
	}
	for _, column := range t.Columns {
		l.figures[column.Key] = func(i int32) float64 { return column.Values[i] }
		if component := r.query().number("component", 0); component != 0 && column.Key == "component" {
			keep(func(i int32) bool { return column.Values[i] == component })
		}
	}
	if block := r.QueryParam("block"); block != "" {
		keep(func(i int32) bool { return t.Items[i].Block == block })
	}
	return l.page(r, rows)
}

// textsOf returns what a search for an item looks through.
func textsOf(item *study.Item) []string {
	return append([]string{item.ID, item.Text, item.Block}, item.Extra...)
}
