package analysis_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"extrema/internal/analysis"
	"extrema/internal/design"
	"extrema/internal/design/simulate"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/internal/testkit"
	"extrema/scoring"
)

var extensions = flag.Int("extensions", 3, "simulated extensions of a lexicon for each case")

// extendSimulated publishes 600 items, and has other people judge 300 new ones that lie 0.8 SD higher. It returns
// the new scores' mean error in published SDs, and the share of their 95% intervals that hold the true score.
func extendSimulated(t *testing.T, seed uint64, noise float64, perTuple int, publishedBy, method scoring.Method) (bias, coverage float64) {
	const old, fresh = 600, 300
	world := simulate.New(simulate.Config{Items: old + fresh, Noise: noise, SkillSpread: simulate.UsualSkillSpread, Seed: seed})
	floats.AddConst(0.8, world.Truth[old:])
	truthOf := map[string]float64{}
	for i, item := range world.Items {
		truthOf[item.ID] = world.Truth[i]
	}
	judge := func(sample uint64, items []study.Item) *study.Dataset {
		part := world.OtherPeople(sample)
		part.Items, part.Truth = items, nil
		for _, item := range items {
			part.Truth = append(part.Truth, truthOf[item.ID])
		}
		data, err := part.Fixed(design.Spec{Size: 4, Factor: 2, Seed: 2*seed + sample}, perTuple)
		require.NoError(t, err)
		return data
	}
	lexicon := score(t, judge(1, world.Items[:old]), publishedBy).Values
	var published []study.PublishedItem
	for i, value := range lexicon {
		published = append(published, study.PublishedItem{Item: world.Items[i], Score: value})
	}
	list, anchors, err := study.WithAnchors(study.ItemList{Items: world.Items[old:]}, published)
	require.NoError(t, err)
	data := judge(2, list.Items)
	data.Published = list.PublishedScores()
	scores := score(t, data, method)
	require.True(t, scores.Anchored.Converged)
	require.Equal(t, 75, anchors)
	require.Equal(t, data.Published[fresh:], scores.Values[fresh:], "anchors keep their scores")
	require.Equal(t, []float64{slices.Min(lexicon), slices.Max(lexicon)}, []float64{scores.Values[fresh], scores.Values[fresh+anchors-1]})

	intercept, slope := stat.LinearRegression(world.Truth[:old], lexicon, nil, false)
	for i, truth := range world.Truth[old:] {
		miss := scores.Values[i] - intercept - slope*truth
		if bias += miss / fresh; math.Abs(miss) < 1.96*scores.Anchored.Errors[i] {
			coverage += 1.0 / fresh
		}
	}
	return bias / stat.StdDev(lexicon, nil), coverage
}

func TestHigherNewItemsComeOutOnThePublishedScale(t *testing.T) {
	for _, c := range []struct {
		noise               float64
		perTuple            int
		publishedBy, method scoring.Method
	}{
		{simulate.DefaultNoise, 10, scoring.BradleyTerry, scoring.BradleyTerry},
		{simulate.DefaultNoise, 10, scoring.Counting, scoring.BradleyTerry},
		{simulate.DefaultNoise, 10, scoring.Counting, scoring.Weighted},
		{1, 10, scoring.BradleyTerry, scoring.PlackettLuce},
	} {
		biases, coverages := make([]float64, *extensions), make([]float64, *extensions)
		for i := range biases {
			biases[i], coverages[i] = extendSimulated(t, uint64(i+1), c.noise, c.perTuple, c.publishedBy, c.method)
		}
		bias, spread := stat.MeanStdDev(biases, nil)
		t.Logf("%v: bias %.3f SD (SD over studies %.3f), coverage %.3f", c, bias, spread, stat.Mean(coverages, nil))
		assert.InDelta(t, 0, bias, 0.05, c)
		assert.InDelta(t, 0.94, stat.Mean(coverages, nil), 0.06, c)
	}
}

func TestHalfOfRudditComesBackFromTheOtherHalf(t *testing.T) {
	read := func(name string) tabular.File {
		content, err := os.ReadFile(testkit.PublicData(t, "ruddit", name))
		require.NoError(t, err)
		return tabular.File{Name: name, Data: content}
	}
	lexicon, err := importer.ReadPublished(read("Ruddit.csv"), "")
	require.NoError(t, err)
	judgments, err := importer.ReadJudgments([]tabular.File{read("Ruddit_individual_annotations.csv")}, importer.Options{})
	require.NoError(t, err)
	data, err := judgments.Dataset("")
	require.NoError(t, err)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(lexicon), func(i, j int) { lexicon[i], lexicon[j] = lexicon[j], lexicon[i] })
	data.Extend(lexicon[:3000])
	scores, scoreOf := score(t, data, ""), map[string]float64{}
	for i, item := range data.Items {
		scoreOf[item.ID] = scores.Values[i]
	}
	var published, found []float64
	for _, p := range lexicon[3000:] {
		published, found = append(published, p.Score), append(found, scoreOf[p.ID])
	}
	bias := (stat.Mean(found, nil) - stat.Mean(published, nil)) / stat.StdDev(published, nil)
	r, rmse := scoring.Pearson(published, found), floats.Distance(published, found, 2)/math.Sqrt(3000)
	t.Logf("bias %.3f SD, r %.3f, RMSE %.3f; %s", bias, r, rmse, scores.Notes[0])
	assert.InDelta(t, 0, bias, 0.05)
	assert.Greater(t, r, 0.95)
	assert.InDelta(t, rmse, scores.Anchored.RMSE, 0.01, "held-out anchors foretell the error")
}

func TestALexiconOnAnotherQuestionOrTheOtherWayRoundIsNoted(t *testing.T) {
	world := simulate.New(simulate.Config{Items: 80, Noise: simulate.DefaultNoise, Seed: 1})
	data, err := world.Fixed(design.Spec{Size: 4, Factor: 2}, 5)
	require.NoError(t, err)
	extended := func(published func(item int) float64) *analysis.Scores {
		data.Published = slices.Repeat([]float64{math.NaN()}, 80)
		for item := range 40 {
			data.Published[item] = published(item)
		}
		return score(t, data, "")
	}
	reversed := extended(func(item int) float64 { return 50 - 10*world.Truth[item] })
	assert.Contains(t, reversed.Notes[1], "get the lowest scores")
	assert.Less(t, scoring.Pearson(reversed.Values[40:], world.Truth[40:]), -0.95)
	assert.Contains(t, extended(func(item int) float64 { return float64(item % 7) }).Notes[1], "weak link")
	flat := extended(func(int) float64 { return 0.1 })
	assert.ErrorContains(t, flat.CheckAnchored(), "whose scores differ")
	assert.True(t, math.IsNaN(flat.Values[40]))
}

func TestGroupsScoresAreOnThePublishedScale(t *testing.T) {
	world := simulate.New(simulate.Config{Items: 80, Annotators: 12, Noise: simulate.DefaultNoise, Seed: 1})
	data, err := world.Fixed(design.Spec{Size: 4, Factor: 2}, 8)
	require.NoError(t, err)
	by := study.Grouping{Name: "side"}
	for i := range data.Annotators {
		by.Labels = append(by.Labels, []string{"left", "right"}[i%2])
	}
	for _, slope := range []float64{10, -10} {
		data.Published = slices.Repeat([]float64{math.NaN()}, 80)
		for item := range 40 {
			data.Published[item] = 50 + slope*world.Truth[item]
		}
		scores := score(t, data, "")
		for _, group := range scores.ByGroup(by, analysis.Raw, 1).Groups {
			intercept, fitted := stat.LinearRegression(scores.Values, group.Scores, nil, false)
			assert.InDelta(t, 1, fitted, 0.1, slope)
			assert.InDelta(t, 50, intercept+50*fitted, 1, slope)
			assert.InDelta(t, 1.4, stat.Mean(group.Stderrs[40:], nil)/stat.Mean(scores.Anchored.Errors[40:], nil), 0.4, "half the people, so about √2 times the error")
		}
	}
}
