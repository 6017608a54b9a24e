package calculator

import (
	"math"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// Scores are a dimension's results as the page shows them.
type Scores struct {
	Headline string   `json:"headline"`
	Reading  string   `json:"reading"`
	Warnings []string `json:"warnings"`
	// Notes say how the scores were made.
	Notes []string `json:"notes"`
	// Columns are those after a row's rank and item.
	Columns []Column      `json:"columns"`
	Rows    []Row         `json:"rows"`
	Charts  []chart.Chart `json:"charts"`
	// CSV is the table of "extrema score", written for a spreadsheet.
	CSV string `json:"csv"`
}

// A Column says how to show one of the rows' values.
type Column struct {
	Heading string `json:"heading"`
	Places  int    `json:"places"`
}

// A Row is one item. Its Rank is 0, and a value nil, where it has none.
type Row struct {
	Rank   int        `json:"rank"`
	Item   string     `json:"item"`
	Block  string     `json:"block,omitempty"`
	Values []*float64 `json:"values"`
}

// Score scores the data by the chosen method.
func (s *Session) Score(data *study.Dataset, f Fields) *Scores {
	method := suitable(f.Method, data)
	fit := s.fit.get(fitKey{data, method}, func() *analysis.Scores { return analysis.Score(data, analysis.ScoreOptions{Method: method}) })
	return s.scores.get(scaledFit{fit, f.Scale}, func() *Scores { return layOut(data, fit, f.Scale) })
}

func layOut(data *study.Dataset, scores *analysis.Scores, scale analysis.Scale) *Scores {
	t := results.ScoreTable(data, scores, scale)
	finding := t.Finding("judgment")
	result := &Scores{
		Headline: finding.Headline, Reading: finding.Reading, Warnings: t.Warnings, Notes: append([]string{scores.Summary()}, t.Notes...),
		CSV: written(scores.Table(scale), tabular.CSV), Charts: t.Plots(),
	}
	for _, column := range t.Columns {
		result.Columns = append(result.Columns, Column{column.Heading, column.Places})
	}
	for _, item := range t.Order {
		row := Row{Rank: t.Ranks[item], Item: results.Label(&t.Items[item]), Block: t.Items[item].Block, Values: make([]*float64, len(t.Columns))}
		for i, column := range t.Columns {
			if !math.IsNaN(column.Values[item]) {
				row.Values[i] = &column.Values[item]
			}
		}
		result.Rows = append(result.Rows, row)
	}
	return result
}

// Reliability has the figures of "extrema reliability", by their column. One that is not known is left out.
type Reliability struct {
	Figures map[string]string `json:"figures"`
	Notes   []string          `json:"notes"`
	// Variant chooses the page's explanations of the figures.
	Variant study.Variant `json:"variant"`
}

// Measure measures the data's reliability.
func (s *Session) Measure(data *study.Dataset, f Fields) *Reliability {
	method := suitable(f.Halves, data)
	return s.reliability.get(fitKey{data, method}, func() *Reliability { return measure(data, method) })
}

func measure(data *study.Dataset, method scoring.Method) *Reliability {
	measured := analysis.MeasureReliability(data, analysis.ReliabilityOptions{Method: method, Seed: study.DefaultSeed})
	result := &Reliability{Figures: map[string]string{}, Notes: measured.Notes, Variant: data.Variant()}
	table := measured.Table()
	for cells := range table.Rows {
		for i, cell := range cells {
			if text := cell.String(); text != "" {
				result.Figures[table.Columns[i]] = text
			}
		}
	}
	return result
}
