package forecast

import (
	"cmp"
	"time"

	"extrema/internal/study"
)

// An Effort is what some tasks take of the annotators' time, and what that costs at the study's hourly pay.
type Effort struct {
	Work time.Duration
	Cost float64
}

// EffortOf prices so many counted tasks, at a guess of their length if the pace has none.
func EffortOf(st *study.Study, counted int, pace Pace) Effort {
	const longest = 1 << 62 // A Duration would overflow at twice that.
	work := float64(counted) * float64(cmp.Or(pace.Task, st.TaskTime()))
	if every := float64(st.Settings.Quality.TestEvery); st.Tests > 0 {
		work *= every / (every - 1) // Tests are paid for too.
	}
	return Effort{Work: time.Duration(min(work, longest)), Cost: work / float64(time.Hour) * st.Settings.Goal.HourlyPay}
}
