package results

import (
	"cmp"

	"extrema/internal/study"
	"extrema/internal/tabular"
)

// ModelComparisonExport returns the table of the comparison that show names. A worth without bound is blank.
func (s *Snapshot) ModelComparisonExport(q Query, show string) (tabular.Table, error) {
	choice, err := q.Choice(s.Study)
	if err := cmp.Or(s.kind.checkExport(q), err); err != nil {
		return tabular.Table{}, err
	}
	switch show {
	case "", "models":
		return s.CompareModels(choice).modelTable(), nil
	case "positions":
		return s.CompareModels(choice).positionTable(), nil
	case "items":
		return s.CompareModels(choice).gapTable(), nil
	}
	return tabular.Table{}, study.Invalidf("show", "There is no table “%.80s”. Choose one of models, positions, items.", show)
}

func (c *ModelComparison) modelTable() tabular.Table {
	columns := []string{
		"model", "judgments", "agreement", "people_agreement", "spearman", "pearson", "people_replication",
		"worth", "worth_low", "worth_high", "first_share", "people_first_share", "leaderboard_spearman",
	}
	return tabular.NewTable(columns, len(c.Models), func(cells []tabular.Cell, i int) []tabular.Cell {
		m := &c.Models[i]
		return tabular.AppendNumbers(append(cells, tabular.Text(m.Name), tabular.Int(m.Judgments)),
			m.WithPeople, m.AmongPeople, m.Spearman, m.Pearson, c.Replication,
			m.Worth.Value, m.Worth.Low, m.Worth.High, Share(m.Best, 0), Share(c.People.Best, 0), m.Leaderboard)
	})
}

func (c *ModelComparison) positionTable() tabular.Table {
	return tabular.Generate([]string{"annotator", "kind", "position", "best", "worst"}, func(add func(...tabular.Cell)) {
		rows := func(a *Answering, kind study.AnnotatorKind) {
			for position := range a.Best {
				add(tabular.Text(a.Name), tabular.Text(string(kind)), tabular.Int(position+1), tabular.Int(a.Best[position]), tabular.Int(a.Worst[position]))
			}
		}
		rows(&c.People, study.Person)
		for i := range c.Models {
			rows(&c.Models[i].Answering, study.Model)
		}
	})
}

func (c *ModelComparison) gapTable() tabular.Table {
	return tabular.Generate([]string{"model", "item", "people_score", "model_score", "difference", "people_rank", "model_rank"}, func(add func(...tabular.Cell)) {
		for _, m := range c.Models {
			for _, gap := range m.Gaps {
				add(tabular.Text(m.Name), tabular.Text(m.Items[gap.Item].ID), tabular.Number(c.People.Estimates[gap.Item].Value),
					tabular.Number(gap.Score), tabular.Number(gap.Difference), tabular.Int(c.People.Ranks[gap.Item]), tabular.Int(m.Ranks[gap.Item]))
			}
		}
	})
}
