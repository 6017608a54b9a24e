package results

import (
	"cmp"
	"maps"
	"slices"

	"extrema/internal/quality"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// For returns the snapshot of the same moment that rests on a set of annotators.
func (s *Snapshot) For(set study.AnnotatorSet) *Snapshot {
	people := cmp.Or(s.people, s)
	if set == study.People || set == study.Everyone && s.Study.Models == 0 {
		return people
	}
	return people.part("annotators: "+string(set), set.Has)
}

// ModelViewName is the ?view= of the comparison of models and people.
const ModelViewName = "models"

// ModelViews returns the views that a study has for its models, after those of its kind.
func (s *Snapshot) ModelViews() []View {
	if s.Study.Models == 0 {
		return nil
	}
	return []View{{ModelViewName, "Models and people", ModelsCompared}}
}

// UsualAnnotators says whose answers an exported table has unless others are asked for.
// Two only list what there is, and say in each row whether it is a model's.
func UsualAnnotators(table string) study.AnnotatorSet {
	if table == "judgments" || table == "annotators" {
		return study.Everyone
	}
	return study.People
}

// WithProvenance adds a last column to an exported result that rests on models, which says so in every row.
func WithProvenance(table tabular.Table, name string, set study.AnnotatorSet) tabular.Table {
	if set == study.People || UsualAnnotators(name) == study.Everyone || name == "model-comparison" {
		return table
	}
	column := "provenance"
	for slices.Contains(table.Columns, column) { // The item list may have one.
		column += "_"
	}
	label := tabular.Text(set.Label())
	return tabular.Table{Columns: append(slices.Clip(table.Columns), column), Rows: func(yield func([]tabular.Cell) bool) {
		table.Rows(func(cells []tabular.Cell) bool { return yield(append(slices.Clip(cells), label)) })
	}}
}

// part returns the snapshot of some annotators. It is called on that of the people.
func (s *Snapshot) part(name string, keep func(*study.Annotator) bool) *Snapshot {
	return memo(s, name, Choice{}, func() *Snapshot {
		part := NewSnapshot(s.Of(keep), nil)
		part.people = s
		return part
	})
}

// ReviewWithModels is the review of the people, with a record for each model that only counts its judgments.
func (s *Snapshot) ReviewWithModels(dimension int) quality.Review {
	review, models := maps.Clone(s.For(study.People).Review(dimension)), s.For(study.Models)
	for i := range models.Entries[dimension] {
		if e := &models.Entries[dimension][i]; !e.Blank() && (models.Status(e) == study.Counted || models.Status(e) == study.Excluded) {
			id := models.Annotators[e.Annotator].ID
			review[id] = review.Of(id)
			review[id].Judgments++
		}
	}
	return review
}
