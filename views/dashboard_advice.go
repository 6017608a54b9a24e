package views

import (
	"fmt"
	"net/url"
	"slices"

	"extrema/internal/forecast"
	"extrema/internal/study"
	"extrema/views/ui"
)

// advice says what to do next. It is the same whichever dimension is in view, since one study cannot both stop and go on.
func advice(st *study.Study, s DashboardData) []remark {
	slowest, lags := forecast.Slowest(s.Verdicts)
	r := verdictText{s.Verdicts[slowest], s, st}
	if !lags {
		return r.nextSteps()
	}
	return append([]remark{{text: "“" + st.Dimensions[slowest].Name + "” holds the study back."}}, r.nextSteps()...)
}

// concerns lists what to look into in any kind of study, on any dimension.
func concerns(st *study.Study, s DashboardData) (found []remark) {
	person := kindOf(st).person
	most := 0
	for dimension, ids := range s.Flagged {
		if len(ids) > len(s.Flagged[most]) {
			most = dimension
		}
	}
	if len(s.flagged()) > 0 { // The count is that of the page to which it links.
		found = append(found, remark{
			study.Plural(len(s.Flagged[most]), person) + " may be careless, or may only disagree with the rest.",
			"Review " + person + "s", "/annotators?dimension=" + url.QueryEscape(st.Dimensions[most].Name),
		})
	}
	if s.Problems > 0 {
		found = append(found, remark{study.Capitalised(person) + "s have reported " + study.Plural(s.Problems, "problem") + " with items.", "Review items", "/items"})
	}
	return found
}

// nextSteps is the advice on the dimension that holds the study back.
func (r verdictText) nextSteps() []remark {
	allIn := r.Progress.Done >= r.Progress.Wanted
	switch {
	case r.MayStop():
		return r.finishing()
	case r.Stage == forecast.Alone:
		return []remark{{"Add annotators, or report the scores as one person’s view.", "Add annotators", "/annotators"}}
	case r.Stage == forecast.Random:
		return []remark{{"Pause, and check the question and the instructions before you pay for more.", "See what annotators see", "/preview"}}
	case r.Stage == forecast.Unsure && r.Forecast.More == 0 && r.Now.FewPeople():
		return []remark{{"Add an annotator to be sure, or close the study and report whose views the scores are.", "Open the report", "/report"}}
	case r.Stage == forecast.Unsure && (allIn || r.Short() == forecast.OfPeople):
		return []remark{{"Collect more to be sure, or report the figure with its spread.", "Open the report", "/report"}}
	case r.Stage == forecast.OutOfReach:
		return []remark{{text: r.alternatives()}}
	case r.Stage == forecast.FewPeople:
		return r.recruiting()
	case r.Stage == forecast.ShortPlan:
		return []remark{{fmt.Sprintf("Raise %s, or settle for the %s at which the plan ends.", kindOf(r.st).raise(r), ui.Decimal(r.Forecast.Planned.Replication, 3)), "Change the design", "/settings"}}
	case r.Stage == forecast.Early && allIn && !r.Firm(r.Now):
		return []remark{{text: "All that the design asks for is in, and it gives no figure. " + kindOf(r.st).leastData}}
	}
	return []remark{r.collecting()}
}

// finishing is the advice once every dimension has enough.
func (r verdictText) finishing() []remark {
	report := remark{"The scores are ready to publish.", "Open the report", "/report"}
	doubtful := func(v forecast.Verdict) bool { return v.Groups > 1 || v.Now.People.Unnamed }
	if len(concerns(r.st, r.DashboardData)) > 0 || slices.ContainsFunc(r.Verdicts, doubtful) {
		report.text = "Look into what remains, and then write it up."
	}
	if left := r.Progress.Wanted - r.Progress.Done; left > 0 && r.st.State == study.Open {
		return []remark{{text: "You can close the study now, and save " + study.Plural(left, r.st.Unit()) + "."}, report}
	}
	return []remark{report}
}

// recruiting is the advice where the present annotators will not do.
func (r verdictText) recruiting() []remark {
	f := r.Forecast
	steps := []remark{{text: fmt.Sprintf("Recruit about %s, for %s each.", r.morePeople(), study.Plural(f.TasksEach, "task"))}}
	if quota := r.st.Settings.Quota; quota > 0 {
		steps = append(steps, remark{fmt.Sprintf("The quota lets each person do %s.", study.Plural(quota, "task")), "Change the quota", "/settings/path"})
	} else if r.st.HasBudget() || 2*f.TasksEach <= r.Progress.Tuples {
		steps = append(steps, remark{"A quota keeps anyone from doing much more.", "Set a quota", "/settings/path"})
	}
	if f.Needed > f.Planned.Judgments {
		steps = append(steps, remark{"To make room for them, raise " + kindOf(r.st).raise(r) + ".", "Change the design", "/settings"})
	}
	return append(steps, remark{text: "Or finish with the people you have, and report the figure that they reach."})
}

// collecting is the advice where the study only has to go on.
func (r verdictText) collecting() remark {
	switch {
	case r.st.State == study.Paused:
		return remark{text: "Resume the study to collect more."}
	case r.st.State == study.Closed:
		return remark{text: "Reopen the study to collect more."}
	case r.Stage == forecast.Empty && r.JoinURL == "":
		return remark{"Give each annotator a link of their own.", "Make links", "/annotators"}
	case r.Stage == forecast.Empty:
		return remark{text: "Send annotators the link below."}
	case r.Stage == forecast.Reached:
		return remark{text: "Keep collecting until every " + r.st.Judged() + " is covered."}
	case r.Short() == forecast.OfPeople:
		return remark{text: "Keep recruiting: it takes about " + r.morePeople() + "."}
	case r.st.Settings.Goal.Stop:
		return remark{text: "Keep collecting. The study closes by itself at the target."}
	}
	return remark{text: "Keep collecting."}
}

// moreRepeats is what to raise where the tasks are settled at the start.
func (r verdictText) moreRepeats() string {
	return fmt.Sprintf("the %ss per %s to %d", r.st.Unit(), r.st.Judged(), r.Forecast.PerTuple)
}

func (r verdictText) alternatives() string {
	text := fmt.Sprintf("Lower the target: even ten times the planned %ss would give about %s.", r.st.Unit(), ui.Decimal(r.Forecast.Ceiling, 3))
	if r.Short() == forecast.OfTuples {
		text = "There are too few tuples. " + text
	}
	if factor := r.Forecast.Factor; factor > 0 && factor <= mostTuplesPerItem {
		return text + fmt.Sprintf(" A new study with a design factor of %.0f, each tuple judged as often as here and by more people, should get there.", factor)
	}
	return text + " Clearer instructions and screening would raise that."
}

// mostTuplesPerItem is the largest design worth suggesting.
const mostTuplesPerItem = 50
