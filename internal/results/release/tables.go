package release

import (
	"slices"
	"strings"

	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// itemTable leaves out the items of tests, which may serve again, and those that were withdrawn.
func itemTable(l *study.Ledger) tabular.Table {
	st := *l.Study
	return sorted(without(results.ItemTable(study.NewLedger(&st, l.ActiveItems())), "standing"))
}

func instructionTable(st *study.Study) tabular.Table {
	columns := []string{"dimension", "question", "best", "worst", "scale_min", "scale_max", "scale_labels", "instructions"}
	return tabular.NewTable(columns, len(st.Dimensions), func(cells []tabular.Cell, i int) []tabular.Cell {
		d, scale := &st.Dimensions[i], make([]tabular.Cell, 3)
		if d.Scale.Min != d.Scale.Max {
			scale = []tabular.Cell{tabular.Int(d.Scale.Min), tabular.Int(d.Scale.Max), tabular.Text(strings.Join(d.Scale.LabelLines(), "\n"))}
		}
		cells = append(cells, tabular.Text(d.Name), tabular.Text(d.Question), tabular.Text(d.Best), tabular.Text(d.Worst))
		return append(append(cells, scale...), tabular.Text(instructionsOf(st)))
	})
}

func publishedTable(l *study.Ledger) tabular.Table {
	anchors := l.Anchors()
	return tabular.NewTable([]string{"item", "score"}, len(anchors), func(cells []tabular.Cell, i int) []tabular.Cell {
		return append(cells, tabular.Text(anchors[i].ID), tabular.Number(anchors[i].Score))
	})
}

// replyTable has only those who are among the judgments.
func replyTable(l *study.Ledger, questions []study.Question) tabular.Table {
	columns := append([]string{"annotator"}, lists.Map(questions, func(q study.Question) string { return q.Text })...)
	return sorted(tabular.Generate(columns, func(add func(...tabular.Cell)) {
		for annotator := range countAnswers(l).annotators {
			a, cells := &l.Annotators[annotator], make([]tabular.Cell, len(columns))
			cells[0] = tabular.Text(a.Name)
			for _, reply := range a.Profile {
				cells[1+slices.Index(columns[1:], reply.Question)] = tabular.Text(reply.Answer)
			}
			add(cells...)
		}
	}))
}

type counts struct {
	answers    int
	annotators map[int32]bool
}

// countAnswers counts tasks, whatever their number of dimensions.
func countAnswers(l *study.Ledger) counts {
	c := counts{annotators: map[int32]bool{}}
	for i := range l.Entries[0] {
		if e := &l.Entries[0][i]; l.Status(e) == study.Counted {
			c.answers, c.annotators[e.Annotator] = c.answers+1, true
		}
	}
	return c
}

// figureTable has the people's figures, as the report gives them.
func figureTable(s *results.Snapshot) tabular.Table {
	columns := []string{"Dimension", "Items", "Answers", "Split-half ρ", "Replication"}
	return tabular.NewTable(columns, len(s.Entries), func(cells []tabular.Cell, i int) []tabular.Cell {
		curve, replication := s.CurveEnd(i), tabular.Cell{}
		if curve.Firm(curve.Now) {
			replication = tabular.Number(curve.Now.Replication.Value)
		}
		return append(cells, tabular.Text(s.Study.Dimensions[i].Name), tabular.Int(curve.Items), tabular.Int(curve.Now.Judgments), tabular.Number(curve.Now.Standard.Spearman), replication)
	})
}
