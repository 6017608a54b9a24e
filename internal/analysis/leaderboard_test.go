package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/analysis"
	"extrema/internal/study"
	"extrema/scoring"
)

// ofOutputs has a prompt for each string, whose words are its judgments: systems' letters from best to worst.
// Even prompts are of one category, and odd ones of another.
func ofOutputs(prompts ...string) *study.Dataset {
	d := &study.Dataset{Columns: []string{"System", "category"}, Annotators: []string{study.Unnamed}}
	for prompt, judgments := range prompts {
		items := map[rune]int32{}
		for letters := range strings.FieldsSeq(judgments) {
			j := scoring.Judgment{Worst: len(letters) - 1}
			for _, system := range letters {
				if _, known := items[system]; !known {
					items[system] = int32(len(d.Items))
					id := fmt.Sprintf("%c on %d", system, prompt)
					d.Items = append(d.Items, study.Item{ID: id, Text: id, Block: fmt.Sprint(prompt), Extra: []string{string(system), []string{"even", "odd"}[prompt%2]}})
				}
				j.Shown = append(j.Shown, items[system])
			}
			d.Judgments.Add(j)
		}
	}
	return d
}

func times(n int, prompts ...string) (all []string) {
	for range n {
		all = append(all, prompts...)
	}
	return all
}

func contestOf(t *testing.T, prompts ...string) *analysis.Contest {
	t.Helper()
	contest, err := analysis.NewContest(ofOutputs(prompts...), "")
	require.NoError(t, err)
	return contest
}

func TestVerdicts(t *testing.T) {
	for headline, prompts := range map[string][]string{
		"No two systems have been compared yet.":                      {"a"},
		"No two systems are separated yet.":                           {"ab", "ba"},
		"“a” leads, but no two systems are separated yet.":            {"ab", "ab", "ba"},
		"“a” is better than “b”.":                                     times(40, "ab ab ba", "ab"),
		"“a” is the best.":                                            times(40, "abc acb bca cba", "abc acb", "abc acb"),
		"“a” leads, but is not yet separated from “b”.":               append(times(40, "abc bac cab", "abc bac cba"), "ab"),
		"“a” is the best, and the order of all 3 systems is settled.": times(40, "abc abc cba", "abc"),
	} {
		assert.Equal(t, headline, contestOf(t, prompts...).Overall().Verdict().Headline)
	}
}

func TestTheOpenPairsAndWhatTheyNeed(t *testing.T) {
	mix := []string{"ab ac bc", "ab ac bc", "ab ac bc", "ba ac bc", "ba ac bc"}
	board := contestOf(t, times(8, mix...)...).Overall()
	assert.Equal(t, [][2]string{{"a", "b"}}, board.Unseparated())
	assert.Equal(t, []string{"1", "1", "3"}, column(t, board.Table(), "rank_low"))
	assert.Equal(t, []string{"2", "2", "3"}, column(t, board.Table(), "rank_high"))
	assert.Equal(t, []string{"0.800000", "0.700000", "0.000000"}, column(t, board.Table(), "win_rate"))
	assert.Equal(t, []string{"false", "true", "true"}, column(t, board.PairTable(), "separated"))

	repeats := 8 + board.Verdict().Next/len(mix)
	assert.False(t, contestOf(t, times(repeats*8/10, mix...)...).Overall().Verdict().Settled())
	assert.True(t, contestOf(t, times(repeats*11/10, mix...)...).Overall().Verdict().Settled())
}

func TestCategoriesAndTheClearestPrompts(t *testing.T) {
	contest := contestOf(t, "ab", "ba ba", "ab ab ab", "ba ab ba", "ac")
	assert.Equal(t, []string{"even", "even", "even", "odd", "odd"}, column(t, contest.CategoryTable(), "category"))
	assert.Equal(t, []string{"a", "c", "b", "b", "a"}, column(t, contest.CategoryTable(), "system"))
	duel, err := contest.Overall().Duel("", "b")
	require.NoError(t, err)
	assert.Equal(t, []string{"b on 2", "b on 0", "b on 3", "b on 1"}, column(t, contest.Overall().DuelTable(duel), "second_output"))

	duel, err = contestOf(t, "ac bc bc bc bc bc bc cb").Overall().Duel("a", "b")
	require.NoError(t, err)
	assert.Positive(t, duel.Prompts[0].Gap, "1 of 1 is no worse than 6 of 7")

	_, err = contest.Overall().Duel("z", "")
	assert.ErrorContains(t, err, "no system “z”")
	_, err = contest.Leaderboard("all")
	assert.ErrorContains(t, err, "They have: even, odd.")
}

func TestMeansAcrossBlocksAllowForWhoMetWhom(t *testing.T) {
	// Since b mostly meets the weak c, its scores within blocks average higher than those of a, which beats it.
	d := ofOutputs(append(times(10, "bc bc bc bc cb"), times(2, "ab ab ba")...)...)
	s := score(t, d, scoring.Counting)
	by := func(column string) (plain, fitted *analysis.Means) {
		means, err := analysis.MeansBy(column, &d.ItemList, s.Values, s.Fit.Errors)
		require.NoError(t, err)
		return means, means.AcrossBlocks(d, func(column string) (*analysis.Contest, error) { return analysis.NewContest(d, column) })
	}
	plain, fitted := by("system")
	assert.Equal(t, []string{"b", "a", "c"}, column(t, plain.Table(), "System"))
	assert.Equal(t, []string{"a", "b", "c"}, column(t, fitted.Table(), "System"))
	assert.Equal(t, []string{"2", "12", "10"}, column(t, fitted.Table(), "items"))

	_, fitted = by("category")
	assert.Equal(t, []string{"", ""}, column(t, fitted.Table(), "score"))
	assert.Contains(t, fitted.Notes[0], "no two with a different “category” have met")
}
