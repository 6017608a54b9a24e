package results_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/design"
	"extrema/internal/design/simulate"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/scoring"
)

func TestAFindingCountsTiesAndNamesNoEndsThatDoNotCompare(t *testing.T) {
	data := &study.Dataset{Annotators: []string{"ann"}}
	for _, id := range []string{"fig", "lime", "pear", "plum", "kiwi", "date"} {
		data.Items = append(data.Items, study.Item{ID: id})
	}
	finding := func(shown ...int32) results.Finding {
		data.Judgments.Add(scoring.Judgment{Shown: shown, Worst: len(shown) - 1})
		return results.ScoreTable(data, analysis.Score(data, analysis.ScoreOptions{Method: scoring.Counting}), analysis.Raw).Finding("judgment")
	}
	data.Items[2].Text = "A pear, which is described at such length, that it has to be cut"
	first := finding(0, 1, 2)
	assert.Equal(t, "“fig” scores highest, and “A pear, which is described at such…” lowest", first.Headline)
	assert.Contains(t, first.Reading, "3 items are scored from 1 judgment. A score runs from −1, always picked as worst, to 1, always picked as best.")
	assert.Equal(t, "“fig” and 1 other score highest, and “A pear, which is described at such…” lowest", finding(3, 1, 2).Headline)
	assert.Equal(t, "The items cannot all be compared yet", finding(4, 5).Headline)
}

func TestALowestToHighestScaleHoldsItsIntervalsAndSaysWhatItIs(t *testing.T) {
	data, err := simulate.New(simulate.Config{Items: 12, Noise: 1, Seed: 1}).Fixed(design.Spec{Size: 4, Factor: 2}, 1)
	require.NoError(t, err)
	scores := analysis.Score(data, analysis.ScoreOptions{})
	for scale, top := range map[analysis.Scale]float64{analysis.Unit: 1, analysis.Percent: 100} {
		table := results.ScoreTable(data, scores, scale)
		low, high := table.Span()
		assert.InDeltaSlice(t, []float64{0, top}, []float64{low, high}, 1e-9)
		finding := table.Finding("judgment")
		assert.Contains(t, finding.Reading, "positions, not shares")
		assert.Equal(t, []int32{table.Order[0], table.Order[11]}, []int32{finding.Highest[0], finding.Lowest[0]})
	}
}

func TestAFilteredFindingSpeaksOnlyOfWhatIsShown(t *testing.T) {
	data := &study.Dataset{Annotators: []string{"ann"}, Columns: []string{"colour"}}
	for _, item := range [][2]string{{"lime", "green"}, {"cherry", "red"}, {"currant", "red"}} {
		data.Items = append(data.Items, study.Item{ID: item[0], Extra: item[1:]})
	}
	data.Judgments.Add(scoring.Judgment{Shown: []int32{0, 1, 2}, Worst: 2})
	table := results.ScoreTable(data, analysis.Score(data, analysis.ScoreOptions{Method: scoring.Counting}), analysis.Raw)
	assert.Equal(t, "Of the 2 items shown: “cherry” scores highest, and “currant” lowest", table.Only("0:red").Finding("judgment").Headline)
}

func TestTheGapThatIsTooCloseToCallComesFromTheIntervals(t *testing.T) {
	table := &results.Table{Estimates: []chart.Estimate{{Value: 9, Low: 7, High: 9}, {Value: 5, Low: 3, High: 7}, {Value: 1, Low: 1, High: 3}}}
	assert.Contains(t, table.Finding("rating").Reading, "Scores less than about 2.8 apart")
}
