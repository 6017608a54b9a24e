package study

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"extrema/internal/study/lists"
)

// A Kind says how a study's items are judged.
type Kind string

// The kinds of study.
const (
	BestWorst Kind = "best-worst"
	Rated     Kind = "rating"
)

// A State says whether a study hands out tasks.
type State string

// The states of a study. Only an open study hands out tasks, but an answer to a
// task that is already out is stored in any state.
const (
	Draft  State = "draft"
	Open   State = "open"
	Paused State = "paused"
	Closed State = "closed"
)

// MaxNameLength bounds the names of studies, dimensions and annotators.
const MaxNameLength = 200

// MeasuredTuples are enough to tell how much a study's tasks give to read.
const MeasuredTuples = 100

// A Study is a list of items, what is asked about them, and how.
type Study struct {
	ID    int64
	Name  string
	Kind  Kind
	State State
	// Link is the secret part of the address at which annotators join.
	Link       string
	Design     Design
	Dimensions []Dimension
	Settings   Settings
	// ItemColumns names the item list's other columns.
	ItemColumns []string
	// Practices and Tests count the tuples with known answers.
	Practices, Tests int
	// RetiredTests are no longer handed out, but may be among those that someone has had.
	RetiredTests int
	// Models counts the annotators that are models.
	Models int
	// TaskBytes is the mean length of the texts in the first MeasuredTuples.
	TaskBytes int
	// Revision rises with every change but a new answer or annotator.
	Revision  int64
	CreatedAt time.Time
}

// New returns a draft with every default, which lacks only a name.
func New(kind Kind) *Study {
	return &Study{
		Kind: kind, State: Draft, Design: StandardDesign(),
		Dimensions: []Dimension{DefaultDimension()}, Settings: DefaultSettings(),
	}
}

// Validate checks what the researcher chose, and tidies names.
func (s *Study) Validate() error {
	s.Name = strings.TrimSpace(s.Name)
	if err := CheckName("study", s.Name); err != nil {
		return err
	}
	return cmp.Or(s.validateKinds(), s.checkQuestions(), s.validateDimensions(), s.checkExtension(), s.Settings.validate())
}

// ValidateDesign is Validate without the name and the wording.
func (s *Study) ValidateDesign() error {
	return cmp.Or(s.validateKinds(), s.checkExtension(), s.Settings.validate())
}

// validateKinds checks the kinds of the study and of its design, and the design by their rules.
func (s *Study) validateKinds() error {
	if !slices.Contains(Kinds(), s.Kind) {
		return Invalidf("kind", "A study's kind is %q or %q, not %q.", BestWorst, Rated, s.Kind)
	}
	return cmp.Or(s.Design.checkKind(), s.rules().validateDesign(s))
}

// Unworded reports whether a question has yet to be written. Imported files do not hold them.
func (s *Study) Unworded() bool {
	return slices.ContainsFunc(s.Dimensions, Dimension.unworded)
}

func (s *Study) checkQuestions() error {
	switch {
	case !s.Unworded():
		return nil
	case s.Design.Origin != FromImport:
		return Invalidf(Field("dimensions").At(slices.IndexFunc(s.Dimensions, Dimension.unworded))+".question", "Write the question that annotators answer.")
	case s.State == Open:
		return Errorf(Invalid, "Annotators need a question and its labels. Write them under Settings before the study opens.")
	}
	return nil
}

// CheckName refuses a name that is empty or too long. what says whose it is.
func CheckName(what, name string) error {
	switch {
	case name == "":
		return Invalidf("name", "Give the %s a name.", what)
	case utf8.RuneCountInString(name) > MaxNameLength:
		return Invalidf("name", "Shorten the %s's name to %d characters.", what, MaxNameLength)
	}
	return nil
}

// MoveTo changes the state. A study never goes back to being a draft, since a
// draft's tuples may be replaced.
func (s *Study) MoveTo(state State) error {
	if !slices.Contains([]State{Open, Paused, Closed}, state) {
		return Invalidf("state", "A study can be made open, paused or closed, not %q.", state)
	}
	if state == Closed && s.State != Closed {
		s.Settings.Goal.StoppedAt, s.Settings.Goal.StoppedFor = 0, 0 // An earlier stop no longer explains why it is closed.
	}
	s.State = state
	return nil
}

// SetGoal changes the goal. A closed study keeps the point at which an earlier one stopped it.
func (s *Study) SetGoal(goal Goal) {
	if goal.StoppedAt, goal.StoppedFor = 0, 0; s.State == Closed {
		goal.StoppedAt, goal.StoppedFor = s.Settings.Goal.StoppedAt, s.Settings.Goal.StoppedFor
	}
	s.Settings.Goal = goal
}

// StopAtTarget closes the study by its stop rule, after that many judgments.
func (s *Study) StopAtTarget(judgments int) {
	goal := &s.Settings.Goal
	s.State, goal.Stop, goal.StoppedAt, goal.StoppedFor = Closed, false, judgments, goal.Reliability
}

// Dimension returns the index of the named dimension. The name may be empty
// only where there is one: dimensions are never pooled.
func (s *Study) Dimension(name string) (int, error) {
	if name == "" && len(s.Dimensions) == 1 {
		return 0, nil
	}
	names := lists.Map(s.Dimensions, func(d Dimension) string { return d.Name })
	if at := ColumnNamed(names, name); at >= 0 {
		return at, nil
	}
	return 0, Errorf(Invalid, "Name one of this study's dimensions with ?dimension=: %s.", strings.Join(names, ", "))
}

// A Summary is a study's line in a list.
type Summary struct {
	ID        int64
	Name      string
	Kind      Kind
	State     State
	Role      Role
	Design    Design
	Items     int
	Answers   int
	CreatedAt time.Time
	// Judged says that someone whose work counts has answered.
	Judged bool
}

// Variant returns the study's variant.
func (s Summary) Variant() Variant { return (&Study{Kind: s.Kind, Design: s.Design}).Variant() }

// Progress counts a study's work in tasks, whatever its number of dimensions.
type Progress struct {
	Items  int `json:"items"`
	Tuples int `json:"tuples"`
	// Wanted is what the design asks for in all. Done are counted, and Leased are out.
	Wanted int `json:"wanted"`
	Done   int `json:"done"`
	Leased int `json:"leased"`
	// Unjudged counts the tuples that are neither judged nor out.
	Unjudged int `json:"unjudged"`
	// Respondents is set in a survey, in which only those who have finished count towards Done.
	Respondents *Respondents `json:"respondents,omitzero"`
}
