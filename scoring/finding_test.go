package scoring_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/design"
	"extrema/internal/design/simulate"
	"extrema/scoring"
)

var (
	findingsSeed = flag.Uint64("findings-seed", 1, "the first seed of the studies that test the findings")
	findingsRuns = flag.Uint64("findings-runs", 4, "how many of each to simulate")
)

// survey gives each person 15 screens of their own, of four items.
func survey(t *testing.T, world *simulate.World) *scoring.Judgments {
	js, rng := &scoring.Judgments{}, world.Rand(1)
	for annotator := range world.Annotators {
		var order []int32
		for range 60 / len(world.Items) {
			for _, item := range rng.Perm(len(world.Items)) {
				order = append(order, int32(item))
			}
		}
		require.Len(t, order, 60)
		for shown := range slices.Chunk(order, 4) {
			best, worst := world.Answer(rng, annotator, shown)
			js.Add(scoring.Judgment{Shown: shown, Best: best, Worst: worst, Annotator: int32(annotator)})
		}
	}
	return js
}

// A group sums the agreements of one sort of simulated people.
type group struct {
	people, weight float64
	found          map[scoring.Finding]float64
}

func newGroup() *group { return &group{found: map[scoring.Finding]float64{}} }

func (g *group) add(a scoring.Agreement) {
	g.people, g.weight = g.people+1, g.weight+a.Weight
	g.found[a.Finding]++
}

func (g *group) share(findings ...scoring.Finding) (share float64) {
	for _, finding := range findings {
		share += g.found[finding] / g.people
	}
	return share
}

func (g *group) flagged() float64    { return g.share(scoring.Random, scoring.Disagrees) }
func (g *group) meanWeight() float64 { return g.weight / g.people }

func (g *group) String() string {
	return fmt.Sprintf("%v people, random %.3f, disagrees %.3f, different view %.3f, weight %.2f",
		g.people, g.share(scoring.Random), g.share(scoring.Disagrees), g.share(scoring.DifferentView), g.meanWeight())
}

func findingsIn(t *testing.T, c simulate.Config, collect func(*testing.T, *simulate.World) *scoring.Judgments) (clickers, minority, majority *group) {
	clickers, minority, majority = newGroup(), newGroup(), newGroup()
	for c.Seed = *findingsSeed; c.Seed < *findingsSeed+*findingsRuns; c.Seed++ {
		world := simulate.New(c)
		for annotator, a := range scoring.Agreements(collect(t, world)) {
			g := majority
			if who := world.Annotators[annotator]; who.Clicker {
				g = clickers
			} else if who.Minority {
				g = minority
			}
			g.add(a)
			require.Equal(t, a.Finding == scoring.Random || a.Finding == scoring.Disagrees, a.Flagged)
		}
	}
	t.Logf("\nclickers: %v\nminority: %v\nmajority: %v", clickers, minority, majority)
	return clickers, minority, majority
}

func TestASurveyTellsClickersFromAMinority(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		world simulate.Config
		// Weights rest on the scores, so they tell less where people share little.
		caught, clickersWeight float64
	}{
		"an unrelated view": {simulate.Config{Noise: 0.5, Minority: 0.2}, 0.85, 0.3},
		"the opposite view": {simulate.Config{Noise: 0.5, Minority: 0.2, MinorityAgreement: -1}, 0.85, 0.3},
		"noisy people":      {simulate.Config{Noise: 0.7, Minority: 0.2, SkillSpread: simulate.UsualSkillSpread}, 0.85, 0.35},
		"strong tastes":     {simulate.Config{Noise: 0.5, Minority: 0.2, Taste: 1.2}, 0.85, 0.5},
		"no majority":       {simulate.Config{Noise: 0.5, Minority: 0.45, MinorityAgreement: -1}, 0.85, 0.8},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.world.Items, c.world.Annotators, c.world.Clickers = 20, 300, 0.1
			clickers, minority, majority := findingsIn(t, c.world, survey)
			assert.GreaterOrEqual(t, clickers.flagged(), c.caught)
			assert.LessOrEqual(t, minority.flagged(), 0.05)
			assert.LessOrEqual(t, majority.flagged(), 0.05)
			assert.Greater(t, minority.meanWeight(), 0.85)
			assert.Less(t, clickers.meanWeight(), c.clickersWeight)
		})
	}
}

func TestFewRepeatsShowOnlyDisagreement(t *testing.T) {
	t.Parallel()
	c := simulate.Config{Items: 1000, Annotators: 200, Noise: 0.4, Clickers: 0.1, Minority: 0.2}
	clickers, minority, _ := findingsIn(t, c, func(t *testing.T, world *simulate.World) *scoring.Judgments {
		d, err := world.Fixed(design.Spec{Size: 4, Factor: 2, Seed: 1}, 3)
		require.NoError(t, err)
		return &d.Judgments
	})
	assert.Greater(t, clickers.share(scoring.Disagrees), 0.9)
	assert.Zero(t, clickers.share(scoring.Random)+minority.share(scoring.Random))
	assert.Greater(t, minority.meanWeight(), 0.85, "they agree with each other")
	assert.Less(t, clickers.meanWeight(), 0.25)
}

func TestAnAdaptiveStudyKeepsAMinoritysWeight(t *testing.T) {
	t.Parallel()
	c := simulate.Config{Items: 400, Noise: 0.3, Taste: 0.4, Clickers: 0.1, Minority: 0.2}
	clickers, minority, _ := findingsIn(t, c, func(t *testing.T, world *simulate.World) *scoring.Judgments {
		d, err := world.Adaptive(4, 6*c.Items, 1)
		require.NoError(t, err)
		return &d.Judgments
	})
	assert.Greater(t, minority.meanWeight(), 0.85)
	assert.Less(t, clickers.meanWeight(), 0.35)
}
