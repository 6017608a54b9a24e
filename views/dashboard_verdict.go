package views

import (
	"fmt"
	"math"

	"extrema/internal/forecast"
	"extrema/internal/study"
	"extrema/views/ui"
)

// A remark is a sentence, perhaps with a link to the page on which to act on it.
type remark struct{ text, link, page string }

// A verdictText puts one dimension's verdict into words.
type verdictText struct {
	forecast.Verdict
	DashboardData
	st *study.Study
}

// goalFigure writes a target as a correlation is written.
func goalFigure(st *study.Study) string {
	if text := ui.Plain(st.Settings.Goal.Reliability); len(text) >= len("0.90") {
		return text
	}
	return ui.Decimal(st.Settings.Goal.Reliability, 2)
}

// stageBadges gives each stage its short name and its colour.
var stageBadges = map[forecast.Stage]struct{ label, class string }{
	forecast.Empty: {"Waiting", ""}, forecast.Alone: {"One annotator", "caution"}, forecast.Early: {"Too early", ""},
	forecast.FewPeople: {"Needs more people", "caution"}, forecast.Undecided: {"Collecting", ""},
	forecast.Random: {"No agreement", "error"}, forecast.OutOfReach: {"Out of reach", "error"},
	forecast.ShortPlan: {"Needs more", "caution"}, forecast.OnCourse: {"On course", "accent"},
	forecast.Unsure: {"Not yet sure", "caution"}, forecast.Reached: {"Target reached", "good"},
}

// firmFigure returns the replication figure, or NaN while it is too early to tell.
func firmFigure(v forecast.Verdict) float64 {
	if v.Stage == forecast.Early {
		return math.NaN()
	}
	replication, _ := v.Shown()
	return replication.Value
}

func (r verdictText) headline() string {
	switch r.Stage {
	case forecast.Empty:
		return "No " + r.st.Unit() + "s yet"
	case forecast.Alone:
		return "One annotator cannot show whether others would agree"
	case forecast.Early:
		return "Too few " + r.st.Unit() + "s to tell"
	case forecast.Random:
		return "The " + r.st.Unit() + "s agree no more than chance"
	case forecast.OutOfReach:
		return "This design cannot reach " + goalFigure(r.st)
	case forecast.ShortPlan:
		return fmt.Sprintf("Reaching %s takes more than is planned", goalFigure(r.st))
	case forecast.FewPeople:
		return fmt.Sprintf("Reaching %s takes about %s", goalFigure(r.st), r.morePeople())
	case forecast.Undecided:
		return fmt.Sprintf("Too soon to say whether the plan reaches %s", goalFigure(r.st))
	case forecast.Unsure:
		return fmt.Sprintf("At the target of %s, but that may be luck", goalFigure(r.st))
	case forecast.OnCourse:
		return fmt.Sprintf("About %s to go to reach %s", study.Plural(r.Forecast.More, r.st.Unit()), goalFigure(r.st))
	}
	if r.Now.People.Unnamed {
		return "At the target, as far as a file without annotators can show"
	}
	return "The scores are as reliable as you asked for"
}

func (r verdictText) morePeople() string {
	return study.Plural(r.Forecast.MorePeople, "more annotator")
}

func (r verdictText) meaning() string {
	if r.Stage == forecast.Alone {
		return "Reliability is how well a fresh study with other people would agree with this one. There is no figure until a second annotator has taken part."
	}
	if r.Stage <= forecast.Early {
		return "Reliability compares two halves of the study. It appears here, and follows every " + r.st.Unit() + ", once each half can score most of the items and they agree more than chance."
	}
	figure := firmFigure(r.Verdict)
	order := likeness(figure)
	if figure < roughlyAlike {
		order += ", so do not rely on these scores yet"
	}
	people := "other people"
	if r.Now.People.Unnamed {
		people = "the same people"
	}
	return fmt.Sprintf("A fresh study of this size with %s would put the items in %s. Its scores would correlate with these at about %s.", people, order, ui.Decimal(figure, 2))
}

const roughlyAlike = 0.6

// likeness says in what order a ranking puts the items, given its correlation with another.
func likeness(correlation float64) string {
	switch {
	case correlation >= 0.95:
		return "almost the same order"
	case correlation >= 0.85:
		return "much the same order, though near neighbours swap"
	case correlation >= roughlyAlike:
		return "only roughly the same order: high and low are clear, finer steps are not"
	}
	return "a quite different order"
}

// obstacles lists what holds the figure down, the most pressing first.
func (r verdictText) obstacles() (found []remark) {
	if r.Groups > 1 {
		found = append(found, remark{text: fmt.Sprintf("The items fall into %s that never met, so scores compare only within each.", study.Plural(r.Groups, "group"))})
	}
	found = append(found, concerns(r.st, r.DashboardData)...)
	if r.Now.People.Unnamed {
		found = append(found, remark{text: "The import names no annotators, so the figure cannot show how far people differ. With other people it may be lower."})
	} else if r.Now.FewPeople() && r.Stage > forecast.Early {
		found = append(found, remark{text: "One or two people did most of the work, and they may happen to share a taste. The study will not close by itself on that."})
	}
	switch {
	case r.Stage <= forecast.Alone:
	case r.Stage == forecast.Random:
		found = append(found, remark{text: "Annotators do not see the same thing in the items. The question may be unclear, or the items too much alike."})
	case !r.Covered:
		found = append(found, remark{text: kindOf(r.st).uncovered(r)})
	case r.Stage == forecast.Early && r.Firm(r.Now):
		found = append(found, remark{text: "So far the halves agree no more than chance could explain."})
	case r.Stage == forecast.Early:
		found = append(found, remark{text: kindOf(r.st).tooEarly})
	case r.Now.MainError() == forecast.OfPeople:
		found = append(found, remark{text: "The largest error is that people’s tastes differ. Only more people average that out, not more work by the same ones."})
	default:
		found = append(found, remark{text: kindOf(r.st).mainError(r)})
	}
	return found
}

// luckOrDisagreement is the main error of the kinds whose tasks are settled at the start.
func (r verdictText) luckOrDisagreement() string {
	if r.Now.MainError() == forecast.OfTuples {
		return "The largest error is the luck of which items met in a tuple. Judging the same tuples again cannot remove that."
	}
	return "The largest error is disagreement between annotators, which more " + r.st.Unit() + "s average out."
}
