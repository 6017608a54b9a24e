package forecast

import (
	"cmp"
	"math"
	"time"

	"extrema/internal/study"
	"extrema/scoring"
)

// A Projection is both figures as they are expected at some number of judgments.
type Projection struct {
	Judgments              int
	Replication, SplitHalf float64
}

// A Shortage is what a study has too few of.
type Shortage string

// The shortages.
const (
	OfJudgments Shortage = "judgments"
	OfPeople    Shortage = "people"
	OfTuples    Shortage = "tuples"
)

// A Forecast says what it takes to bring the replication figure to the target.
type Forecast struct {
	// Aim is what the figure must read: the target or, with few items, somewhat more.
	Aim float64
	// Planned is where the design will end, if people come and go as they have.
	Planned Projection
	// Path leads from now to the target, and some way on toward the plan's end.
	Path []Projection
	// Short is what it takes more of, and empty at the target.
	Short Shortage
	// Needed is the total of judgments at which the target is reached, and More is
	// how many of them are to come. Both are 0 if this design cannot get there.
	Needed, More int
	// MorePeople is how many new people must give those, with TasksEach each. Both are 0 if the present ones will do.
	MorePeople, TasksEach int
	// PerTuple is Needed as a setting of a fixed design.
	PerTuple int
	// Ceiling is the most that these tuples can give in any number of judgments worth
	// paying for. Where that falls short, Factor tuples per item would do, if it is not 0.
	Ceiling, Factor float64
	// Work is the annotators' time for More, and Cost their pay. Wait is how long
	// it takes at the present rate. Each is 0 where it is not known.
	Work, Wait time.Duration
	Cost       float64
}

// Predict forecasts from a curve whose last point is firm.
func Predict(c *Curve, st *study.Study, progress study.Progress, pace Pace) *Forecast {
	figure, now := c.Now.Replication.Value, c.Now.Judgments
	m := newModel(c, c.Now.Replication.Odds, st, progress)
	crowd := m.withNewcomers(min(m.usualTasks(), crowdQuota(m.planned)))
	f := &Forecast{Aim: c.aim(st), Planned: m.project(m.planned), Ceiling: crowd.replication(m.limit())}
	if target := st.Settings.Goal.Reliability; f.Ceiling < f.Aim && figure < target {
		f.Aim = target // It cannot be made sure of, but perhaps reached.
	}
	switch {
	case figure >= f.Aim:
		if f.Needed = now; c.Now.FewPeople() {
			f.Short = OfPeople
		}
	case f.Ceiling >= f.Aim:
		m = f.chooseAnnotators(m, crowd)
	default:
		left := crowd.oddsAt(m.limit())
		if f.Short = largest(left); 2*left.Luck > odds(f.Aim) {
			f.Short = OfTuples
		}
		if m.repeats {
			f.Factor = math.Ceil(float64(m.plannedTuples) / float64(c.Items) * sum(crowd.oddsAt(m.planned)) / odds(f.Aim))
		}
	}
	f.PerTuple = divideUp(f.Needed, m.plannedTuples)
	f.price(st, pace)
	f.drawPath(m)
	return f
}

// chooseAnnotators settles who is to give the judgments that reach the aim, and returns their model. It
// prefers the present people, and then few new ones, unless that leaves the plan and costs far more than a crowd.
func (f *Forecast) chooseAnnotators(m, crowd model) model {
	const dearer = 1.5
	now := m.now.Judgments
	affordable := max(m.planned, now+int(dearer*float64(crowd.needed(f.Aim, m.limit())-now)))
	affordable = min(affordable, m.limit())
	if f.Short = OfJudgments; m.withNewcomers(0).needed(f.Aim, min(affordable, m.capacity())) == 0 {
		f.Short, m.newcomerTasks = OfPeople, m.usualTasks()
		for m.needed(f.Aim, affordable) == 0 && m.newcomerTasks > crowd.newcomerTasks {
			m.newcomerTasks = max(study.RoundUp(m.newcomerTasks/2), crowd.newcomerTasks)
		}
	}
	needed := cmp.Or(m.needed(f.Aim, m.limit()), affordable)
	if f.More = study.RoundUp(needed - now); needed <= m.planned {
		f.More = min(f.More, m.planned-now)
	}
	if f.Needed = now + f.More; f.Short == OfPeople {
		f.MorePeople = divideUp(f.More, m.newcomerTasks)
		f.TasksEach = study.RoundUp(divideUp(f.More, f.MorePeople))
	}
	return m
}

// MainError returns what would lessen the largest part of the point's error.
func (p Point) MainError() Shortage { return largest(p.Replication.Odds) }

func largest(o scoring.Odds) Shortage {
	switch {
	case o.Taste > max(o.Noise, o.Luck):
		return OfPeople
	case o.Luck > o.Noise:
		return OfTuples
	}
	return OfJudgments
}

func (m model) project(judgments int) Projection {
	return Projection{judgments, m.replication(judgments), m.splitHalf(judgments)}
}

func (f *Forecast) drawPath(m model) {
	const steps = 16
	now, end := m.now.Judgments, max(m.planned, f.Needed)
	if f.Needed > 0 {
		end = min(end, max(f.Needed*5/4, 2*now))
	}
	for step := 0; step <= steps && end > now; step++ {
		// Short steps first, where the curve bends.
		f.Path = append(f.Path, m.project(now+int(float64(end-now)*math.Pow(float64(step)/steps, 2))))
	}
}

func (f *Forecast) price(st *study.Study, pace Pace) {
	effort := EffortOf(st, f.More, pace)
	f.Work, f.Cost = effort.Work, effort.Cost
	if pace.PerHour > 0 {
		f.Wait = time.Duration(float64(f.More) / pace.PerHour * float64(time.Hour))
	}
}
