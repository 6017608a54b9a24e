package consistency

import (
	"slices"

	"extrema/internal/models"
	"extrema/internal/tabular"
)

// WithHuman returns the tools, then the human labels if there are any.
func (r *Result) WithHuman() []Tool {
	if r.Human == nil {
		return r.Tools
	}
	return append(slices.Clip(r.Tools), *r.Human)
}

// Figures returns intra, inter, and the accuracy before and after each of the three votes.
func (t Tool) Figures() []float64 {
	return []float64{t.Intra, t.Inter, t.Accuracy, t.WithinGroups.Accuracy, t.AcrossTools.Accuracy, t.Both.Accuracy}
}

// Table returns tool,intra,inter,accuracy,accuracy_voted (within groups), then
// the accuracy after the other two votes and the number of conflicting groups.
// The human labels get a row if asked for, or if there is no tool.
func (r *Result) Table(withHuman bool) tabular.Table {
	tools := r.Tools
	if withHuman || len(tools) == 0 {
		tools = r.WithHuman()
	}
	columns := []string{"tool", "intra", "inter", "accuracy", "accuracy_voted", "accuracy_voted_tools", "accuracy_voted_both", "conflicts"}
	return tabular.NewTable(columns, len(tools), func(cells []tabular.Cell, i int) []tabular.Cell {
		t := tools[i]
		cells = tabular.AppendNumbers(append(cells, tabular.Text(t.Name)), t.Figures()...)
		return append(cells, tabular.Int(len(t.Conflicts)))
	})
}

// TypesTable returns the type matrices: tool,label,other,intra,inter.
func (r *Result) TypesTable() tabular.Table {
	return tabular.Generate([]string{"tool", "label", "other", "intra", "inter"}, func(add func(...tabular.Cell)) {
		for _, t := range r.WithHuman() {
			for at, label := range t.IntraTypes.Labels {
				for to, other := range t.IntraTypes.Labels {
					add(tabular.Text(t.Name), tabular.Text(label), tabular.Text(other), tabular.Int(t.IntraTypes.Counts[at][to]), tabular.Int(t.InterTypes.Counts[at][to]))
				}
			}
		}
	})
}

// ConflictsTable returns the texts of every conflicting group: tool,group,item,text,label.
func (r *Result) ConflictsTable() tabular.Table {
	return tabular.Generate([]string{"tool", "group", "item", "text", "label"}, func(add func(...tabular.Cell)) {
		for _, tool := range r.WithHuman() {
			for _, group := range tool.Conflicts {
				for _, row := range group.Rows {
					item := r.Items[row]
					add(tabular.Text(tool.Name), tabular.Text(item.Group), tabular.Text(item.ID), tabular.Text(item.Wording()), tabular.Text(tool.Labels[row]))
				}
			}
		}
	})
}

// VotesTable returns a row per item and tool, with its label before and after
// each vote, and whether that vote was tied.
func (r *Result) VotesTable() tabular.Table {
	columns := []string{"item", "group", "tool", "label", "voted", "tied", "voted_tools", "tied_tools", "voted_both", "tied_both"}
	return tabular.NewTable(columns, len(r.Items)*len(r.Tools), func(cells []tabular.Cell, i int) []tabular.Cell {
		row, tool := i/len(r.Tools), &r.Tools[i%len(r.Tools)]
		cells = append(cells, tabular.Text(r.Items[row].ID), tabular.Text(r.Items[row].Group), tabular.Text(tool.Name), tabular.Text(tool.Labels[row]))
		for _, v := range []*Vote{&tool.WithinGroups, &tool.AcrossTools, &tool.Both} {
			cells = append(cells, tabular.Text(v.Labels[row]), tabular.Bool(v.Tied[row]))
		}
		return cells
	})
}

// Tables returns every table. withHuman adds a row for the human labels to the figures.
func (r *Result) Tables(withHuman bool) models.Tables {
	tables := models.Tables{
		{Name: "votes", Title: "Voted labels", Table: r.VotesTable(), Empty: len(r.Tools) == 0},
		{Name: "tools", Title: "Consistency figures", Table: r.Table(withHuman)},
		{Name: "types", Title: "Type matrices", Table: r.TypesTable()},
		{Name: "conflicts", Title: "Conflicting groups", Table: r.ConflictsTable()},
	}
	if r.Filtered != nil {
		tables = append(tables, models.NamedTable{Name: "distances", Title: "Distances", Table: r.Filtered.Table()})
	}
	return tables
}
