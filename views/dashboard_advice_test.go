package views

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"extrema/internal/forecast"
	"extrema/internal/study"
)

// verdictAt makes a verdict at a stage, which needs so many more judgments if it has a forecast.
func verdictAt(stage forecast.Stage, more int) forecast.Verdict {
	v := forecast.Verdict{Curve: &forecast.Curve{}, Stage: stage, Covered: true}
	switch stage {
	case forecast.OutOfReach:
		v.Forecast = &forecast.Forecast{Short: forecast.OfJudgments}
	case forecast.FewPeople:
		v.Forecast = &forecast.Forecast{Short: forecast.OfPeople, Needed: 100 + more, More: more, MorePeople: 5, TasksEach: more / 5}
	case forecast.ShortPlan, forecast.OnCourse, forecast.Unsure:
		v.Forecast = &forecast.Forecast{Short: forecast.OfJudgments, Needed: 100 + more, More: more}
	case forecast.Reached:
		v.Forecast = &forecast.Forecast{Needed: 100}
	}
	return v
}

func TestTheAdviceOnTwoQuestionsNeverContradictsEither(t *testing.T) {
	st := study.New(study.BestWorst)
	st.State, st.Dimensions = study.Open, []study.Dimension{{Name: "valence"}, {Name: "arousal"}}
	needsAChange := []forecast.Stage{forecast.Alone, forecast.Random, forecast.OutOfReach, forecast.FewPeople, forecast.ShortPlan}
	for first := range forecast.Reached + 1 {
		for second := range forecast.Reached + 1 {
			s := DashboardData{
				Progress: study.Progress{Done: 100, Wanted: 1000}, JoinURL: "link",
				Verdicts: []forecast.Verdict{verdictAt(first, 500), verdictAt(second, 50)},
			}
			said, stages := fmt.Sprint(advice(st, s)), fmt.Sprint(first, " and ", second)
			s.Dimension = 1
			assert.Equal(t, said, fmt.Sprint(advice(st, s)), "whichever is in view, at %s", stages)
			if first == forecast.Reached && second == forecast.Reached {
				assert.Contains(t, said, "close the study now")
			} else {
				assert.NotRegexp(t, "close the study now|ready to publish", said, stages)
			}
			if first != second {
				assert.Contains(t, said, "holds the study back", stages)
			} else if s.Verdicts[0].Forecast == nil {
				assert.NotContains(t, said, "holds the study back", stages)
			}
			if slices.Contains(needsAChange, first) || slices.Contains(needsAChange, second) {
				assert.NotRegexp(t, "Keep collecting|Send annotators", said, stages)
			}
			if min(first, second) != forecast.Alone && max(first, second) != forecast.Alone && (first == forecast.Random || second == forecast.Random) {
				assert.Contains(t, said, "Pause", stages)
			}
		}
	}
}

func TestAFlagOnAnyQuestionIsAConcernInEveryKindOfStudy(t *testing.T) {
	st := study.New(study.BestWorst)
	st.State, st.Dimensions = study.Closed, []study.Dimension{{Name: "valence"}, {Name: "arousal"}, {Name: "dominance"}}
	reached := verdictAt(forecast.Reached, 0)
	s := DashboardData{Verdicts: []forecast.Verdict{reached, reached, reached}, Flagged: [][]int32{nil, {4, 7}, {7}}}
	s.Progress.Respondents = new(study.Respondents)
	flagged := remark{"2 annotators may be careless, or may only disagree with the rest.", "Review annotators", "/annotators?dimension=arousal"}
	assert.Contains(t, verdictText{reached, s, st}.obstacles(), flagged)
	assert.Contains(t, systemsAdvice(st, s), flagged)
	assert.Contains(t, fieldworkSteps(st, s), flagged)
	assert.NotContains(t, fmt.Sprint(advice(st, s)), "ready to publish")
}

func TestASurveyThatNobodyHasStartedPointsToItsLink(t *testing.T) {
	st := study.New(study.BestWorst)
	st.State, st.Design.Respondents = study.Open, 10
	s := DashboardData{Progress: study.Progress{Respondents: new(study.Respondents)}}
	assert.Equal(t, []remark{{text: "Send respondents the link below."}}, fieldworkSteps(st, s))
	s.Progress.Respondents.Answering = 1
	assert.Contains(t, fmt.Sprint(fieldworkSteps(st, s)), "Keep recruiting")
}
