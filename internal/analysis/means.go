package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// Means is the mean score for each value of one of the item list's columns, such
// as the system that wrote each item.
type Means struct {
	Column string
	// Rows has the highest mean first.
	Rows []MeanRow
	// Fitted is set where the scores are a leaderboard's, and no means. Notes then say what a reader should know.
	Fitted bool
	Notes  []string
	// Ends are those of the scores' scale, or equal where it has none.
	Ends [2]float64
}

// A MeanRow sums up the scored items that share a value.
type MeanRow struct {
	Value string
	// Stderr is that of a mean over items, or comes from the items' own errors where
	// their scores have no spread, as a single item's has not.
	Score, Stderr float64
	Items         int
	// Freedom is the error's degrees of freedom, or 0 where it is taken as normal.
	Freedom float64
}

// MeansBy averages the items' scores by a column of their list. It leaves out those that are NaN.
func MeansBy(column string, list *study.ItemList, scores, stderrs []float64) (*Means, error) {
	by, err := findItemColumn(list, column)
	if err != nil {
		return nil, err
	}
	groups, variances := map[string][]float64{}, map[string]float64{}
	for item, score := range scores {
		if !math.IsNaN(score) {
			value := by.cell(&list.Items[item])
			groups[value] = append(groups[value], score)
			variances[value] += stderrs[item] * stderrs[item]
		}
	}
	means := &Means{Column: by.name}
	for value, scores := range groups {
		stderr := math.Sqrt(variances[value]) / float64(len(scores))
		if slices.Min(scores) < slices.Max(scores) {
			stderr = stat.StdDev(scores, nil) / math.Sqrt(float64(len(scores)))
		}
		means.Rows = append(means.Rows, MeanRow{value, rounded(stat.Mean(scores, nil)), stderr, len(scores), float64(len(scores) - 1)})
	}
	means.sort()
	return means, nil
}

func (m *Means) sort() {
	slices.SortFunc(m.Rows, func(a, b MeanRow) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Value, b.Value))
	})
}

// AcrossBlocks replaces the means of a best-worst study with several blocks. Scores are centred within
// each block, so their means would be biased, or zero. Each value gets the strength of a system instead,
// in the contest that contestBy returns for the column.
func (m *Means) AcrossBlocks(d *study.Dataset, contestBy func(column string) (*Contest, error)) *Means {
	if _, blocks := numberBlocks(d.Items); blocks < 2 {
		return m
	}
	fitted := &Means{Column: m.Column, Fitted: true}
	scores := map[string]scoring.Estimate{}
	switch contest, err := contestBy(m.Column); {
	case err != nil:
		fitted.Notes = []string{fmt.Sprintf("Values are compared across blocks only where a column has at most %d.", scoring.MaxSystems)}
	case len(contest.battles) == 0:
		fitted.Notes = []string{fmt.Sprintf("Items are compared only within their block, and no two with a different “%s” have met. "+
			"The judgments do not say which “%[1]s” is better.", m.Column)}
	default:
		fitted.Notes = contest.Overall().Notes()
		for _, s := range contest.Overall().Standings {
			scores[s.Name] = s.Score
		}
	}
	for _, row := range m.Rows {
		row.Score, row.Stderr = math.NaN(), math.NaN()
		if e, found := scores[row.Value]; found {
			row.Score, row.Stderr, row.Freedom = rounded(e.Value), e.Stderr, e.Freedom
		}
		fitted.Rows = append(fitted.Rows, row)
	}
	fitted.sort()
	return fitted
}

// Table returns the means under the column's own name.
func (m *Means) Table() tabular.Table {
	columns := []string{"score", "stderr", "items"}
	columns = slices.Insert(columns, 0, unusedName(m.Column, columns))
	return tabular.NewTable(columns, len(m.Rows), func(cells []tabular.Cell, i int) []tabular.Cell {
		row := m.Rows[i]
		return append(cells, tabular.Text(row.Value), tabular.Number(row.Score), tabular.Number(row.Stderr), tabular.Int(row.Items))
	})
}
