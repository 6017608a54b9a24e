package server

import (
	"fmt"
	"slices"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/views"
)

// showGroups takes the ranking's place while the results are split.
func (s *Server) showGroups(r *request, snapshot *results.Snapshot, view views.Results) error {
	by, err := snapshot.GroupBy(r.QueryParam("split"))
	if err != nil {
		return err
	}
	choice := view.Choice
	choice.Only = ""
	snapshot, view.Behind, err = s.recent(r, fmt.Sprint("groups ", choice, by.Name), func(present *results.Snapshot) {
		if groups, err := present.Groups(choice, by.Name); err == nil { // An error is met again below.
			groups.Reliability()
		}
	})
	if err != nil {
		return err
	}
	groups, err := snapshot.Groups(choice, by.Name)
	if err != nil {
		return err
	}
	view.Table = snapshot.Results(view.Choice)
	shown := slices.DeleteFunc(slices.Clone(groups.Differences), func(d analysis.Difference) bool { return !view.Table.Shows(int(d.Item)) })
	rows, paging := differenceListing(view.Table, groups).page(r, shown)
	items := lists.Map(rows, func(row analysis.Difference) int32 { return row.Item })
	if err := s.addMedia(r, &view, items); err != nil {
		return err
	}
	return r.show(views.Groups(view, groups, results.DifferenceChart(view.Table, groups, shown), rows, paging))
}

func differenceListing(t *results.Table, groups *analysis.Groups) listing[analysis.Difference] {
	l := listing[analysis.Difference]{
		texts:  func(d analysis.Difference) []string { return textsOf(&t.Items[d.Item]) },
		labels: map[string]func(analysis.Difference) string{"item": func(d analysis.Difference) string { return results.Label(&t.Items[d.Item]) }},
		figures: map[string]func(analysis.Difference) float64{
			"gap": func(d analysis.Difference) float64 { return d.Gap },
			"z":   func(d analysis.Difference) float64 { return d.Z },
		},
	}
	for i, group := range groups.Groups {
		l.figures[views.GroupColumn(i)] = func(d analysis.Difference) float64 { return group.Scores[d.Item] }
	}
	return l
}

// uploadAttributes goes on to the results, split by the file's first column that can split them.
func (s *Server) uploadAttributes(r *request) error {
	files, err := r.filesOf("attributes")
	if err != nil {
		return err
	} else if len(files["attributes"]) != 1 {
		return study.Invalidf("attributes", "Choose a file of attributes.")
	}
	file, err := importer.ReadAttributeFile(files["attributes"][0])
	if err != nil {
		return err
	}
	err = s.store.UpdateAttributes(r.ctx, r.study.ID, func(annotators []study.Annotator) error {
		_, err := file.Apply(annotators) // The page counts those who are left without a group.
		return err
	})
	if err != nil {
		return err
	}
	snapshot, err := s.live.Snapshot(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	r.QueryParams().Del("split")
	if i := slices.IndexFunc(file.Columns, func(name string) bool { return slices.Contains(snapshot.Splitters(), name) }); i >= 0 {
		r.QueryParams().Set("split", file.Columns[i])
	}
	return r.backToScores(nil)
}
