package study

import (
	"cmp"
)

// Systems is the design that compares outputs within their prompts, to rank the systems that made them.
// A prompt is a block, and SystemColumn names each output's system.
const Systems DesignKind = "systems"

// The item columns of a comparison of systems.
const SystemColumn, CategoryColumn = "system", "category"

// BlankOutput is the text of an output that has none. It is judged like any other, since leaving it out would flatter its system.
const BlankOutput = "(no answer)"

// MaxTuplesPerOutput bounds Design.TuplesPerOutput.
const MaxTuplesPerOutput = 100

var systemsPhrases = []Phrase{PromptLabel, PlainTextLabel, BlankLabel, WhichBetter, SameLabel, OutputsHint}

func systemsRules() *rules {
	r := bestWorstRules
	r.unusedPhrases = []Phrase{KeyboardHint, RatingHint, SliderHint, RatingMissing, GivenMark, AnchorQuestion, AnchorHint}
	r.noOwnTuples, r.validateDesign = errOwnTuples, validateSystems
	return &r
}

func systemsPreset() Preset {
	overall := DefaultDimension()
	overall.Name = "overall"
	return Preset{
		Name: "systems", Kind: BestWorst, Dimensions: []Dimension{overall},
		Design: Design{Kind: Systems, TupleSize: 5, TuplesPerOutput: 1, JudgmentsPerTuple: 3, Ties: true, Seed: DefaultSeed},
	}
}

// validateSystems also gives the usual labels to a criterion that has none.
func validateSystems(s *Study) error {
	d, usual := &s.Design, LocaleFor(s.Settings.Language).Dimension
	for i := range s.Dimensions {
		if criterion := &s.Dimensions[i]; criterion.Best+criterion.Worst == "" {
			criterion.Best, criterion.Worst = usual.Best, usual.Worst
		}
	}
	d.Factor, d.TuplesPerOutput = 0, cmp.Or(d.TuplesPerOutput, 1)
	switch {
	case d.TuplesPerOutput < 1 || d.TuplesPerOutput > MaxTuplesPerOutput:
		return Invalidf("design.tuples_per_output", "Show each output in 1 to %d tuples.", MaxTuplesPerOutput)
	case d.Budget != 0:
		return Invalidf("design.budget", `A comparison of systems takes no "budget". Set "judgments_per_tuple" and "tuples_per_output".`)
	case s.Settings.Goal.Stop:
		return Invalidf("settings.goal.stop", `A comparison of systems has no target reliability. With "focus" in its design, it ends once all systems are separated.`)
	}
	return cmp.Or(d.checkTupleSize(), d.validateFixed())
}

// SystemOf returns a function that names the system behind each of the study's items.
func (s *Study) SystemOf() func(Item) string {
	column := FindSystemColumn(s.ItemColumns)
	return func(item Item) string { return item.Cell(column) }
}

// FindSystemColumn returns the index of the column that names the system behind each item, or −1.
// It is "system" or else "model", whatever the capitals.
func FindSystemColumn(columns []string) int {
	if at := ColumnNamed(columns, SystemColumn); at >= 0 {
		return at
	}
	return ColumnNamed(columns, "model")
}
