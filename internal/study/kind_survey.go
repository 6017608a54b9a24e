package study

import (
	"slices"

	"extrema/scoring/maxdiff"
)

// Bounds on a survey, and the respondents of a new one.
const (
	MaxScreens         = 100
	MaxRespondents     = 10_000
	DefaultRespondents = 300
)

// surveyRules are those of a best-worst study in which each respondent answers a version of their own.
func surveyRules() *rules {
	r := bestWorstRules
	r.judged, r.inVersions, r.unusedPhrases = "screen", true, append([]Phrase{RatingHint, SliderHint, RatingMissing, GivenMark}, systemsPhrases...)
	r.noOwnTuples = Invalidf("tuples", "A survey draws a version for each respondent, so it takes no file of tuples.")
	r.settledItems = Errorf(Conflict, "Once a survey has opened, its items are settled, since every version and every share depends on the whole list. Make a new survey.")
	r.validateDesign = validateSurvey
	return &r
}

func validateSurvey(s *Study) error {
	d := &s.Design
	d.Factor, d.JudgmentsPerTuple, d.Budget = 0, 1, 0
	switch {
	case d.Anchor && len(s.Dimensions) > 1:
		return Invalidf("design.anchor", "The last question anchors one scale. Remove the other questions, or leave it out.")
	case s.Settings.Quota != 0:
		return Invalidf("settings.quota", "A survey takes no quota: each respondent answers all the screens of one version.")
	case s.Settings.Goal.Stop:
		return Invalidf("settings.goal.stop", "A survey ends when enough respondents have finished, not at a target reliability.")
	}
	return d.CheckSurvey()
}

// CheckSurvey refuses a survey's design that is out of bounds.
func (d *Design) CheckSurvey() error {
	switch err := d.checkTupleSize(); {
	case err != nil:
		return err
	case d.Respondents < 1 || d.Respondents > MaxRespondents:
		return Invalidf("design.respondents", "Ask for 1 to %s.", Plural(MaxRespondents, "respondent"))
	case d.Screens < 1 || d.Screens > MaxScreens:
		return Invalidf("design.screens", "Give each respondent 1 to %d screens.", MaxScreens)
	}
	return nil
}

// SuggestedScreens returns how many screens show each item three times, the usual advice, but
// no more than people will sit through. A very short list has no more different screens than items.
func SuggestedScreens(items, size int) int {
	const showings, most = 3, 30
	return max(1, min((showings*items+size-1)/max(size, 1), items, most))
}

// HasVersions reports whether each annotator answers the screens of one version, and not tuples from a queue.
func (s *Study) HasVersions() bool { return s.rules().inVersions }

// CheckItemsMayChange refuses to add, withdraw or restore items, if the study cannot do that now.
func (s *Study) CheckItemsMayChange() error {
	if s.State == Draft {
		return nil
	}
	return s.rules().settledItems
}

// Respondents counts the people of a survey, but for those who are excluded.
type Respondents struct {
	Finished int `json:"finished"`
	// Answering have a place. DroppedOut gave some answers, and lost theirs.
	Answering  int `json:"answering"`
	DroppedOut int `json:"dropped_out"`
}

// Unfinished reports whether the annotator is a survey's respondent who has not completed a version.
func (s *Study) Unfinished(a *Annotator) bool {
	return s.Design.Kind == Survey && !a.Completed && !a.IsModel()
}

// inMidVersion reports whether a respondent has given answers that count only if they go on.
func (a *Annotator) inMidVersion() bool { return a.Version > 0 && a.Answered > 0 && !a.Completed }

// TasksOf returns how many tasks an annotator gets in all, with the tests, or 0 if there is no limit.
func (s *Study) TasksOf(a *Annotator) int {
	if !s.HasVersions() {
		return s.Settings.Quota
	}
	ahead := Annotator{ID: a.ID, Practised: s.Practices}
	for ahead.Answered-ahead.Tested < s.Design.Screens {
		ahead.Add(s.NextPurpose(&ahead), true)
	}
	return ahead.Answered
}

// AnchorDue reports whether the annotator has yet to say which items matter at all.
func (s *Study) AnchorDue(a *Annotator) bool {
	return s.Design.Anchor && a.Completed && a.Matters == nil
}

// Anchored reports whether anyone has said which items matter at all, here or before an import.
func (l *Ledger) Anchored() bool {
	return slices.ContainsFunc(l.Annotators, func(a Annotator) bool { return a.Matters != nil })
}

// NoneMatter stands in a file for the positions of a screen's items that matter, where none does.
const NoneMatter = "none"

// AnchorAnswers returns, of each counted respondent who said which items matter, an answer for
// every item on the screens that they answered. Items are indexed as in a Dataset.
func (l *Ledger) AnchorAnswers() (answers []maxdiff.Anchor) {
	if !l.Anchored() {
		return nil
	}
	index, offered := l.ActiveIndexes(), make([][]int32, len(l.Annotators))
	l.Counted(0, func(e *Entry) { offered[e.Annotator] = append(offered[e.Annotator], e.Shown()...) })
	for annotator, items := range offered {
		if matters := l.Annotators[annotator].Matters; matters != nil {
			slices.Sort(items)
			for _, item := range slices.Compact(items) {
				answers = append(answers, maxdiff.Anchor{Annotator: int32(annotator), Item: index[item], Matters: slices.Contains(matters, item)})
			}
		}
	}
	return answers
}
