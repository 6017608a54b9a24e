package main

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPlanCommand(t *testing.T) {
	args := []string{"plan", "150", "--budgets", "3", "--runs", "3", "--seconds", "8", "--pay", "15"}
	table := printed(t, "", args...)
	assert.Equal(t, table, printed(t, "", args...))
	records := csvRecords(t, table)
	require.Len(t, records, 3)

	previous := 0.9
	for i, want := range [][]string{{"fixed", "counting", "225"}, {"fixed", "bradley-terry", "225"}, {"adaptive", "weighted", "450"}} {
		r := records[i]
		assert.Equal(t, want, []string{r["design"], r["method"], r["tuples"]})
		assert.Equal(t, []string{"450", "1.000000", "15.000000"}, []string{r["judgments"], r["hours"], r["cost"]})
		accuracy, err := strconv.ParseFloat(r["accuracy"], 64)
		require.NoError(t, err)
		assert.Greater(t, accuracy, previous)
		previous = accuracy
	}
}

func TestALongListIsPlannedFromAShorterOne(t *testing.T) {
	table, notes, err := runOn(t, "", "plan", "50000", "--budgets", "2,6", "--runs", "1")
	require.NoError(t, err)
	assert.Contains(t, notes, "A shorter list")
	records := csvRecords(t, table)
	require.Len(t, records, 6)
	for i, want := range []float64{0.932, 0.954, 0.967, 0.957, 0.983, 0.992} { // The means of eight runs of 3,000 items.
		accuracy, err := strconv.ParseFloat(records[i]["accuracy"], 64)
		require.NoError(t, err)
		assert.InDelta(t, want, accuracy, 0.007)
		assert.Equal(t, []string{"100000", "300000"}[i/3], records[i]["judgments"])
	}
}

func TestPlanEstimatesNoiseFromAPilot(t *testing.T) {
	_, notes, err := runOn(t, fruitJudgments, "plan", "30", "-", "--budgets", "2", "--runs", "2")
	require.NoError(t, err)
	assert.Contains(t, notes, "corresponds to a noise of")
	assert.NotContains(t, notes, "at noise 0.3 ")
	assert.Contains(t, notes, "cannot show tastes")
}

func TestPlanNamesWhatIsWrong(t *testing.T) {
	for want, args := range map[string][]string{
		"number of items first": {"plan", "--items", "400"},
		"not both":              {"plan", "400", "-", "--noise", "0.5"},
		"judgments per item":    {"plan", "400", "--budgets", "2400"},
		"taste must be":         {"plan", "400", "--taste", "-1"},
		"cannot be negative":    {"plan", "400", "--pay", "-1"},
	} {
		_, _, err := runOn(t, fruitJudgments, args...)
		assert.ErrorContains(t, err, want)
	}
}
