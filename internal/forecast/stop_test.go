package forecast

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat"

	"extrema/internal/analysis"
	"extrema/internal/design/simulate"
	"extrema/internal/study"
	"extrema/scoring"
)

var (
	stopStudies = flag.Int("stop-studies", 0, "simulate that many studies of each kind in the long tests of the stop rule")
	stopSeed    = flag.Uint64("stop-seed", 1_000_000, "the first seed of those tests")
)

// A trial is a kind of study that is left to the stop rule.
type trial struct {
	variant study.Variant
	simulate.Config
	target float64
}

func (tr trial) String() string {
	return fmt.Sprintf("%v/%d items, %d people, taste %v, noise %v, target %v", tr.variant, tr.Items, tr.Annotators, tr.Taste, tr.Noise, tr.target)
}

// scoresAfter returns the default scores from a ledger's first n judgments.
func scoresAfter(l *study.Ledger, n int) []float64 {
	if l = firstPart(l, n); l.Study.Kind == study.Rated {
		return analysis.SummarizeRatings(l.RatingSet(0), 0).Means()
	}
	data := l.Dataset(0)
	return scoring.Score(&data.Judgments, analysis.Methods(data.Variant())[0], scoring.Options{SkipErrors: true}).Scores
}

// closingPoint returns the judgments after which the rule closes a study, or 0. Near the aim it looks
// after every judgment, or every third of a percent in a large study; far from it, after every 5%.
func closingPoint(l *study.Ledger) int {
	progress := planOf(l)
	for n := progress.Items; n <= progress.Wanted; {
		c := Latest(firstPart(l, n), 0)
		if ShouldStop([]*Curve{c}, l.Study, progress) {
			return n
		}
		if 1-c.Now.Replication.Value > 1.3*(1-c.aim(l.Study)) || !kindOf(l.Study).covered(c, progress) || c.Now.FewPeople() {
			n += n / 20
		}
		n += max(1, n/300)
	}
	return 0
}

// closings are what became of a trial's studies.
type closings struct {
	// truths has, for each study that closed, its correlation with a second one by other people.
	truths, judgments []float64
	// enough is the number of judgments at which that correlation reaches the target on average, or +Inf.
	enough  float64
	falsely int
}

func (tr trial) run(t *testing.T, firstSeed uint64, studies int) (c closings) {
	const steps = 20
	var meanTruth [steps + 1]float64
	var planned int
	for seed := range uint64(studies) {
		tr.Seed, tr.SkillSpread = firstSeed+seed, simulate.UsualSkillSpread
		world := simulate.New(tr.Config)
		l, second := collected(t, tr.variant, world, tr.Seed), collected(t, tr.variant, world.OtherPeople(1), ^tr.Seed)
		l.Study.Settings.Goal, planned = study.Goal{Reliability: tr.target, Stop: true}, len(l.Entries[0])
		truth := func(n int) float64 { return scoring.Spearman(scoresAfter(l, n), scoresAfter(second, n)) }
		if n := closingPoint(l); n > 0 {
			c.truths, c.judgments = append(c.truths, truth(n)), append(c.judgments, float64(n))
			if c.truths[len(c.truths)-1] < tr.target-0.02 {
				c.falsely++
			}
		}
		for step := 1; step <= steps && *stopStudies > 0; step++ {
			meanTruth[step] += truth(planned*step/steps) / float64(studies)
		}
	}
	c.enough = math.Inf(1)
	if i := slices.IndexFunc(meanTruth[:], func(r float64) bool { return r >= tr.target }); i > 0 {
		c.enough = (float64(i) - (meanTruth[i]-tr.target)/(meanTruth[i]-meanTruth[i-1])) * float64(planned) / steps
	}
	return c
}

var stopTrials = []trial{
	{study.AdaptiveBestWorst, simulate.Config{Items: 60, Annotators: 12, Noise: 0.8}, 0.9},
	{study.AdaptiveBestWorst, simulate.Config{Items: 60, Annotators: 12, Noise: 0.4, Taste: 0.7}, 0.9},
	{study.AdaptiveBestWorst, simulate.Config{Items: 60, Annotators: 4, Noise: 0.3, Taste: 0.7}, 0.9},
	{study.AdaptiveBestWorst, simulate.Config{Items: 300, Annotators: 20, Noise: 0.5, Taste: 0.5, WorkloadRatio: 10}, 0.9},
	{study.FixedBestWorst, simulate.Config{Items: 20, Annotators: 10, Noise: 0.8}, 0.9},
	{study.FixedBestWorst, simulate.Config{Items: 60, Annotators: 10, Noise: 0.8}, 0.9},
	{study.FixedBestWorst, simulate.Config{Items: 60, Annotators: 20, Noise: 0.4, Taste: 0.7, WorkloadRatio: 10}, 0.9},
	{study.FixedBestWorst, simulate.Config{Items: 60, Annotators: 4, Noise: 0.3, Taste: 0.7}, 0.9},
	{study.FixedBestWorst, simulate.Config{Items: 60, Annotators: 10, Noise: 0.4, Taste: 0.7, TasteFactors: 3}, 0.9},
	{study.FixedBestWorst, simulate.Config{Items: 300, Annotators: 20, Noise: 1, Taste: 1}, 0.8},
	{study.RatingScales, simulate.Config{Items: 60, Annotators: 20, Noise: 0.8}, 0.9},
	{study.RatingScales, simulate.Config{Items: 60, Annotators: 20, Noise: 0.5, Taste: 0.7}, 0.9},
	{study.RatingScales, simulate.Config{Items: 300, Annotators: 20, Noise: 0.5, Taste: 0.7, WorkloadRatio: 10}, 0.9},
	{study.FixedBestWorst, simulate.Config{Items: 400, Annotators: 4, Noise: 1}, 0.8},
}

func TestStopRuleAtLength(t *testing.T) {
	if *stopStudies == 0 {
		t.Skip("takes minutes: give -stop-studies")
	}
	for i, tr := range stopTrials {
		t.Run(tr.String(), func(t *testing.T) {
			c := tr.run(t, *stopSeed+1000*uint64(i), *stopStudies)
			t.Logf("%d closed, %d falsely, at a true %.3f and after %.2f times the judgments that were enough",
				len(c.truths), c.falsely, stat.Mean(c.truths, nil), stat.Mean(c.judgments, nil)/c.enough)
			assert.LessOrEqual(t, c.falsely, *stopStudies/20)
		})
	}
}

// The rule looks after every judgment, so without a margin it would stop at the first lucky figure.
func TestStopRule(t *testing.T) {
	t.Parallel()
	const studies = 20
	c := trial{study.RatingScales, simulate.Config{Items: 30, Annotators: 20, Noise: 0.4, Taste: 0.3}, 0.9}.run(t, 1, studies)
	assert.LessOrEqual(t, c.falsely, 1)
	assert.Len(t, c.truths, studies)
	assert.InDelta(t, 0.94, stat.Mean(c.truths, nil), 0.025, "neither early nor very late")
}

func TestOneOrTwoPeopleNeverStopAStudy(t *testing.T) {
	t.Parallel()
	for _, variant := range study.Variants() {
		for people, want := range map[int]Stage{1: Alone, 2: Unsure, 3: Reached} {
			l := collected(t, variant, simulate.New(simulate.Config{Items: 40, Annotators: people, Noise: 0.2, Seed: 1}), 1)
			l.Study.Settings.Goal = study.Goal{Reliability: 0.7, Stop: true}
			c := Latest(l, 0)
			v := Judge(c, l.Study, planOf(l), Pace{})
			assert.Equal(t, want, v.Stage, "%v, %d people", variant, people)
			assert.Equal(t, people == 3, ShouldStop([]*Curve{c}, l.Study, planOf(l)))
			assert.Equal(t, people < 3, v.Short() == OfPeople)
			if shown, _ := v.Shown(); people == 1 {
				assert.True(t, math.IsNaN(shown.Value))
				assert.Contains(t, ByJudgments([2]ComparedStudy{{Name: "It", Curve: c}, {Name: "The other", Curve: c}}).Summary, "It has only one annotator")
			}
		}
	}
}

func TestAnImportWithoutNamesHasAFigureButNeverStops(t *testing.T) {
	t.Parallel()
	l := ledgerOf(simulated(t, simulate.Config{Items: 100, Annotators: 1, Noise: 0.4, Seed: 1}, 2, 3), false)
	l.Annotators[0].Name, l.Study.Settings.Goal = study.Unnamed, study.Goal{Reliability: 0.8, Stop: true}
	c := Latest(l, 0)
	assert.Equal(t, Reached, Judge(c, l.Study, planOf(l), Pace{}).Stage)
	assert.False(t, ShouldStop([]*Curve{c}, l.Study, planOf(l)))
	assert.Contains(t, ByJudgments([2]ComparedStudy{{Name: "It", Curve: c}, {Name: "The other", Curve: c}}).Summary, "names no annotators")
	l.Study.Settings.Goal.Reliability = 0.975
	assert.Equal(t, OfJudgments, Judge(c, l.Study, planOf(l), Pace{}).Short())
}

func TestAStudyThatClosedItselfHasOneVerdict(t *testing.T) {
	t.Parallel()
	l := ledgerOf(simulated(t, simulate.Config{Items: 40, Noise: 0.8, Seed: 2}, 2, 5), true)
	c, st := Latest(l, 0), l.Study
	stage := func() Stage { return Judge(c, st, planOf(l), Pace{}).Stage }
	st.Settings.Goal.Reliability = c.Now.Replication.Value - 0.001
	assert.Equal(t, Unsure, stage())
	st.StopAtTarget(c.Now.Judgments - 3)
	assert.Equal(t, Reached, stage(), "the last answers lowered the figure, but not below the target")
	st.SetGoal(study.Goal{Reliability: c.Now.Replication.Value - 0.0005})
	assert.Equal(t, Unsure, stage(), "the margin was not cleared for the raised target")
}
