package forecast

import (
	"cmp"
	"math"
	"slices"

	"extrema/internal/study"
)

// A Stage is how a dimension stands to its target.
type Stage int

// The stages.
const (
	Empty      Stage = iota // Nothing has been judged.
	Alone                   // One person did all the work, which says nothing of others.
	Early                   // There is too little for a figure to rest on.
	Random                  // The judgments agree no more than chance, so there is nothing to forecast from.
	OutOfReach              // No number of judgments worth paying for will do.
	FewPeople               // The present annotators cannot get there, but more people can.
	ShortPlan               // It takes more judgments than the design asks for.
	Undecided               // The plan seems to fall short, but it is too soon to act on that.
	OnCourse                // The design will get there.
	Unsure                  // The figure is at the target, but with so few items or people that may be luck.
	Reached
)

func (s Stage) String() string {
	return [...]string{
		"empty", "one-annotator", "early", "random", "out-of-reach", "few-people", "short-plan", "undecided", "on-course", "unsure", "reached",
	}[s]
}

// A Verdict is all that there is to say about one dimension.
type Verdict struct {
	*Curve
	Stage Stage
	// Forecast is nil before the stage OutOfReach, and while Undecided.
	Forecast *Forecast
	// Covered says that collection may end without leaving a part of the design out.
	Covered bool
}

// Judge gives the verdict on a curve. It takes no time, so it can follow a new goal at once.
func Judge(c *Curve, st *study.Study, progress study.Progress, pace Pace) Verdict {
	v := Verdict{Curve: c, Covered: kindOf(st).covered(c, progress)}
	switch {
	case c.Now.Judgments == 0:
		v.Stage = Empty
	case c.Now.People.Alone():
		v.Stage = Alone
	case !c.Firm(c.Now):
		v.Stage = Early
	case c.Now.Replication.Value < min(c.chanceLevel(st), st.Settings.Goal.Reliability):
		if v.Stage = Early; v.Covered && v.surelyFallsShort(st, progress) {
			v.Stage = Random
		}
	default:
		v.Forecast = Predict(c, st, progress, pace)
		if v.Stage = v.forecastStage(st); v.Stage < Undecided && !v.surelyFallsShort(st, progress) {
			v.Stage, v.Forecast = Undecided, nil
		}
	}
	return v
}

func (v Verdict) forecastStage(st *study.Study) Stage {
	switch f := v.Forecast; {
	case f.Short == "":
		return Reached
	case v.Now.Replication.Value >= st.Settings.Goal.Reliability:
		return Unsure
	case f.Needed == 0:
		return OutOfReach
	case f.Short == OfPeople && !(v.Recruiting && f.Planned.Replication >= f.Aim):
		return FewPeople
	case f.Needed > f.Planned.Judgments:
		return ShortPlan
	}
	return OnCourse
}

// surelyFallsShort reports whether the study, left as it is, would miss its target even
// if the figure were as high as it may be. Until then, advice could soon be withdrawn.
func (v Verdict) surelyFallsShort(st *study.Study, progress study.Progress) bool {
	m := newModel(v.Curve, v.Now.atBest(v.planned(progress)), st, progress)
	end := m.planned
	if !v.Recruiting {
		end = min(end, m.capacity())
	}
	return v.Now.Judgments >= end || v.Covered && m.replication(end) < st.Settings.Goal.Reliability
}

// Short returns what it takes more of to reach the target, or "" if that is nothing or not known.
func (v Verdict) Short() Shortage {
	switch {
	case v.Stage == Alone:
		return OfPeople
	case v.Forecast == nil:
		return ""
	}
	return v.Forecast.Short
}

// MayStop reports whether the stop rule's conditions hold on this dimension.
func (v Verdict) MayStop() bool { return v.Stage == Reached && v.Covered }

// StopRuleIsOn reports whether a study is to close once it reaches its target.
func StopRuleIsOn(st *study.Study) bool { return st.State == study.Open && st.Settings.Goal.Stop }

// ShouldStop applies the stop rule, given a curve for each dimension. All must be at the target,
// and known to rest on more than two people.
func ShouldStop(curves []*Curve, st *study.Study, progress study.Progress) bool {
	return StopRuleIsOn(st) && !slices.ContainsFunc(curves, func(c *Curve) bool {
		return c.Now.People.Unnamed || !Judge(c, st, progress, Pace{}).MayStop()
	})
}

// urgency orders the stages by how much must change before the study can reach its target.
var urgency = [...]int{Alone: 6, Random: 5, OutOfReach: 4, FewPeople: 3, ShortPlan: 3, Empty: 2, Early: 2, Undecided: 2, OnCourse: 1, Unsure: 1, Reached: 0}

// Slowest returns the index of the dimension that holds the study back: the most urgent and, among those, the one
// that needs most. A task asks about every dimension, so the whole study's forecast and advice are that one's.
// It lags unless all are level, as they are at the start.
func Slowest(verdicts []Verdict) (slowest int, lags bool) {
	need := func(v Verdict) int {
		switch {
		case v.MayStop():
			return -1
		case v.Forecast == nil || v.Forecast.Needed == 0:
			return math.MaxInt - int(v.Stage)
		}
		return v.Forecast.More
	}
	for i, v := range verdicts {
		order := cmp.Or(cmp.Compare(urgency[v.Stage], urgency[verdicts[slowest].Stage]), cmp.Compare(need(v), need(verdicts[slowest])))
		if lags = lags || order != 0; order > 0 {
			slowest = i
		}
	}
	return slowest, lags
}
