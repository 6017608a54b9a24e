package results

import (
	"slices"

	"extrema/internal/quality"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// AnnotatorTable returns a row for everyone who joined: how they worked, how they
// took part, their replies to the questionnaire, and their attributes. It shows no
// platform's id for them.
func AnnotatorTable(st *study.Study, annotators []study.Annotator, review quality.Review) tabular.Table {
	var questions []string
	for i := range annotators {
		for _, reply := range annotators[i].Profile {
			if !slices.Contains(questions, reply.Question) {
				questions = append(questions, reply.Question)
			}
		}
	}
	repeated := kinds[st.Variant()].repetition().Name
	sameness := []string{repeated + "_share", "one_" + repeated}
	columns := slices.Concat([]string{"annotator", "judgments", "agreement", "weight", "flagged", "median_seconds", "too_fast"}, sameness,
		[]string{"answered", "tests", "tests_passed", "test_accuracy", "excluded", "outcome", "way_in", "joined", "consent_version", "consented", "finding", "kind"}, questions)
	columns, describe := withAttributes(columns, annotators)

	return tabular.NewTable(columns, len(annotators), func(cells []tabular.Cell, i int) []tabular.Cell {
		a, r := &annotators[i], review.Of(annotators[i].ID)
		cells = append(cells, tabular.Text(a.Name), tabular.Int(r.Judgments),
			tabular.Number(r.Agreement.Share), tabular.Number(r.Agreement.Weight), tabular.Bool(r.Agreement.Flagged),
			tabular.Number(r.Pace.Median), tabular.Bool(r.Pace.TooFast), tabular.Number(r.Sameness()), tabular.Bool(r.Stuck()),
			tabular.Int(a.Answered), tabular.Int(a.Tested), tabular.Int(a.Passed), tabular.Number(a.Accuracy()), tabular.Bool(a.Excluded),
			tabular.Text(string(a.Outcome)), tabular.Text(string(a.WayIn)), timeCell(a.JoinedAt), tabular.Text(a.ConsentVersion), timeCell(a.ConsentedAt),
			tabular.Text(string(r.Agreement.Finding)), tabular.Text(string(a.Kind)))
		replies := make([]tabular.Cell, len(questions))
		for _, reply := range a.Profile {
			replies[slices.Index(questions, reply.Question)] = tabular.Text(reply.Answer)
		}
		return describe(append(cells, replies...), a)
	})
}

// withAttributes adds to a table's columns the batch and the attributes that anyone has.
// describe appends one annotator's cells under them.
func withAttributes(columns []string, annotators []study.Annotator) (all []string, describe func([]tabular.Cell, *study.Annotator) []tabular.Cell) {
	batched := slices.ContainsFunc(annotators, func(a study.Annotator) bool { return a.Batch != "" })
	if batched {
		columns = append(columns, study.BatchName)
	}
	columns, names := study.WithAttributeColumns(columns, lists.Map(annotators, func(a study.Annotator) study.Attributes { return a.Attributes }))
	return columns, func(cells []tabular.Cell, a *study.Annotator) []tabular.Cell {
		if batched {
			cells = append(cells, tabular.Text(a.Batch))
		}
		for _, name := range names {
			cells = append(cells, tabular.Text(a.Attributes[name]))
		}
		return cells
	}
}
