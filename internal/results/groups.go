package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

func (s *Snapshot) traits() []study.Attributes {
	return memo(s, "traits", Choice{}, func() []study.Attributes {
		traits := make([]study.Attributes, len(s.Annotators))
		for i := range traits {
			if a := &s.Annotators[i]; a.Answered > 0 && !a.Excluded {
				traits[i] = a.Traits()
			}
		}
		return traits
	})
}

// Splitters names what the results can be split by.
func (s *Snapshot) Splitters() []string {
	return memo(s, "splitters", Choice{}, func() []string { return append(study.Splitters(s.traits()), s.segmentsNames()...) })
}

// GroupBy groups the annotators by what a user named. The grouping's own name is the study's, and safe to keep.
func (s *Snapshot) GroupBy(name string) (study.Grouping, error) {
	by, err := study.GroupBy(name, s.traits())
	if err != nil {
		for dimension, segments := range s.segmentsNames() {
			if strings.EqualFold(name, segments) {
				return s.bySegment(dimension)
			}
		}
	}
	return by, err
}

// Groups splits the results by what a user named.
func (s *Snapshot) Groups(c Choice, name string) (*analysis.Groups, error) {
	by, err := s.GroupBy(name)
	if err != nil {
		return nil, err
	}
	c.Only = ""
	return memo(s, "groups by "+by.Name, c, func() *analysis.Groups { return s.kind.groups(s, c, by) }), nil
}

// GroupExport returns one of the tables of the groups that the query asks for.
func (s *Snapshot) GroupExport(q Query, show string) (tabular.Table, error) {
	c, err := q.Choice(s.Study)
	if err := cmp.Or(s.kind.checkExport(q), err); err != nil {
		return tabular.Table{}, err
	}
	groups, err := s.Groups(c, q.By)
	if err != nil {
		return tabular.Table{}, err
	}
	return groups.Table(show)
}

// DifferenceChart plots the groups' scores of the first items among the differences.
func DifferenceChart(t *Table, g *analysis.Groups, differences []analysis.Difference) chart.Chart {
	const mostItems = 12
	differences = differences[:min(len(differences), mostItems)]
	c := chart.Chart{
		Title: "Items that differ most by " + g.By, X: chart.Axis{Label: t.Label}, Summary: "No item was judged by two of the groups.",
		Reading: "Each line reaches two standard errors either way. These are the extremes of many items, so chance alone would leave some gaps.",
	}
	for row, d := range differences {
		c.Y.Categories = append(c.Y.Categories, chart.RowName(Label(&t.Items[d.Item])))
		if row == 0 {
			c.Summary = fmt.Sprintf("The clearest difference is on “%s”, which “%.80s” scores %.2f above “%.80s”.",
				c.Y.Categories[0], g.Groups[d.Highest].Name, d.Gap, g.Groups[d.Lowest].Name)
		}
	}
	drawn := slices.Clone(g.Groups)
	if len(drawn) > len(chart.Palette) {
		slices.SortStableFunc(drawn, func(a, b analysis.Group) int { return cmp.Compare(b.Judgments, a.Judgments) })
		drawn, c.Note = drawn[:len(chart.Palette)], fmt.Sprintf("The %d largest of the %d groups are drawn.", len(chart.Palette), len(drawn))
	}
	for i, group := range drawn {
		series := chart.Series{Mark: chart.Dots, Name: fmt.Sprintf("%.40s", group.Name), Colour: chart.Palette[i]}
		for row, d := range differences {
			e := estimateWithin(t.ends, "", group.Scores[d.Item], 2*group.Stderrs[d.Item])
			series.Points = append(series.Points, chart.Point{X: e.Value, Y: float64(row), Low: e.Low, High: e.High})
		}
		c.Series = append(c.Series, series)
	}
	return c
}
