package study

import (
	"slices"
	"time"
)

// DefaultSeed is that of a new study and of the commands, so that they give the same figures.
const DefaultSeed = 1

// A DesignKind says how tuples are composed.
type DesignKind string

// A fixed design is drawn at the start; an adaptive one follows the answers; a survey has a version for each respondent.
const (
	Fixed    DesignKind = "fixed"
	Adaptive DesignKind = "adaptive"
	Survey   DesignKind = "survey"
)

// An Origin says where a study's tuples came from. It is empty if they were drawn here.
type Origin string

// The origins of tuples that were made elsewhere, and are never drawn again.
const (
	FromTupleFile Origin = "tuple-file"
	FromImport    Origin = "import"
)

// Bounds on what a study may ask for.
const (
	MaxJudgmentsPerTuple = 10_000
	MaxBudget            = 10_000_000
)

// A Design says which tuples there are and how often each is judged. In a rating
// study every item is a tuple of one.
type Design struct {
	Kind      DesignKind `json:"kind"`
	TupleSize int        `json:"tuple_size"`
	// Factor is the number of tuples per item in a fixed design.
	Factor            float64 `json:"factor,omitzero"`
	JudgmentsPerTuple int     `json:"judgments_per_tuple,omitzero"`
	// Budget is an adaptive study's total of judgments.
	Budget int `json:"budget,omitzero"`
	// A survey has Respondents answer so many Screens each. With Anchor, it then asks which items matter at all.
	Respondents int    `json:"respondents,omitzero"`
	Screens     int    `json:"screens,omitzero"`
	Anchor      bool   `json:"anchor,omitzero"`
	Seed        uint64 `json:"seed"`
	Origin      Origin `json:"origin,omitzero"`
	// Extends says that the items with a score in PublishedColumn are anchors, and that the others are scored on their scale.
	Extends bool `json:"extends,omitzero"`

	// The rest is for a comparison of systems. TuplesPerOutput applies where a prompt's outputs do not fit into one tuple.
	TuplesPerOutput int `json:"tuples_per_output,omitzero"`
	// Ties lets annotators call all of a tuple's outputs the same.
	Ties bool `json:"ties,omitzero"`
	// Focus spends the budget on the pairs of systems that are not yet separated.
	Focus bool `json:"focus,omitzero"`
}

// StandardDesign returns the design that papers cite: 2N tuples of four, each
// judged ten times.
func StandardDesign() Design {
	return Design{Kind: Fixed, TupleSize: 4, Factor: 2, JudgmentsPerTuple: 10, Seed: DefaultSeed}
}

// HasBudget reports whether a budget, and not the design, says how many judgments the study collects.
func (s *Study) HasBudget() bool { return s.rules().defaultBudget != nil }

// FillDesign gives a study that needs a budget or screens, and has none, the usual number for its items.
func (s *Study) FillDesign(items int) {
	if s.HasVersions() && s.Design.Screens == 0 {
		s.Design.Screens = SuggestedScreens(items, s.Design.TupleSize)
	}
	if s.HasBudget() && s.Design.Budget == 0 {
		s.Design.Budget = s.rules().defaultBudget(s.Settings.Goal, items)
	}
}

// checkKind refuses an unknown kind, and the fields that belong to another.
func (d Design) checkKind() error {
	switch {
	case !slices.Contains([]DesignKind{Fixed, Adaptive, Survey, Systems}, d.Kind):
		return Invalidf("design.kind", "The design's kind is %q, %q, %q or %q, not %q.", Fixed, Adaptive, Survey, Systems, d.Kind)
	case d.Kind != Survey && (d.Respondents != 0 || d.Screens != 0 || d.Anchor):
		return Invalidf("design.kind", "Only a design of the kind %q has respondents, screens and an anchor.", Survey)
	case d.Kind != Systems && (d.Ties || d.Focus || d.TuplesPerOutput != 0):
		return Invalidf("design", `Only the preset "systems" takes "ties", "focus" and "tuples_per_output".`)
	}
	return nil
}

// CheckFieldsApply refuses what a design of its kind would drop or ignore.
func (d Design) CheckFieldsApply() error {
	switch {
	case d.Kind == Fixed && d.Budget != 0:
		return Invalidf("design.budget", `A fixed design takes no "budget". Give "kind": "adaptive", or set "factor" and "judgments_per_tuple".`)
	case d.Kind == Survey && d.Budget != 0:
		return Invalidf("design.budget", `A survey takes no "budget". Set "respondents" and "screens".`)
	}
	return nil
}

func (d *Design) checkTupleSize() error {
	if d.TupleSize < MinTupleSize || d.TupleSize > MaxTupleSize {
		return Invalidf("design.tuple_size", "Choose %d to %d items per tuple.", MinTupleSize, MaxTupleSize)
	}
	return nil
}

// validateFixed also clears the budget, which means nothing for such a design.
func (d *Design) validateFixed() error {
	d.Budget = 0
	if d.JudgmentsPerTuple < 1 || d.JudgmentsPerTuple > MaxJudgmentsPerTuple {
		return Invalidf("design.judgments_per_tuple", "Ask for 1 to %d judgments of each tuple.", MaxJudgmentsPerTuple)
	}
	return nil
}

// TaskTime guesses how long one task takes, for estimates made before anyone has
// been timed: the time to read it, at least two seconds an item, and two to answer each question.
func (s *Study) TaskTime() time.Duration {
	const bytesPerSecond = 24 // About 240 English words a minute.
	return time.Duration(max(2*s.Design.TupleSize, s.TaskBytes/bytesPerSecond)+2*len(s.Dimensions)) * time.Second
}
