package analysis

import (
	"fmt"
	"math"
	"slices"

	"extrema/internal/study"
	"extrema/scoring"
)

func (s *Scores) notes(blockCount int) (notes, warnings []string) {
	fit := s.Fit
	var unshown, unbeaten int
	for item, tally := range fit.Tallies {
		if s.Anchored != nil && !math.IsNaN(s.data.Published[item]) {
			continue
		} else if tally.Appearances == 0 {
			unshown++
		} else if tally.Best == tally.Appearances || tally.Worst == tally.Appearances {
			unbeaten++
		}
	}
	if unshown == len(fit.Tallies) {
		return []string{"There are no judgments yet, so no item has a score."}, nil
	}

	notes = s.anchorNotes()
	if !fit.Converged {
		notes = append(notes, fmt.Sprintf("The fit had not converged after %d steps, so its scores are approximate.", fit.Steps))
	}
	if unshown > 0 {
		notes = append(notes, study.PluralOf(unshown, "item has not been shown and has no score.", "items have not been shown and have no score."))
	}
	if sizes := fit.Components.Sizes; s.Split {
		notes = append(notes, fmt.Sprintf(
			"The judgments link the items into %d separate groups, the largest of %s. Scores do not compare across groups.",
			len(sizes), study.Plural(slices.Max(sizes), "item")))
	}
	warnings = slices.Clip(notes)
	if blockCount > 1 {
		notes = append(notes, "Items were compared only within their block, so scores and ranks are per block.")
	}
	if unbeaten > 0 && fit.Method != scoring.Counting {
		notes = append(notes, study.PluralOf(unbeaten, "item was", "items were")+
			" picked as best every time, or as worst every time. How far out such an item lies rests on the prior.")
	}
	notes = append(notes, peopleOf(s.data).errorNotes()...)
	return append(notes, kinds[s.data.Variant()].scoreNotes...), warnings
}

// Summary says in one sentence what was scored and how the fit went.
func (s *Scores) Summary() string {
	scored := 0
	for _, size := range s.Fit.Components.Sizes {
		scored += size
	}
	summary := fmt.Sprintf("Scored %s from %s by %s", study.Plural(scored, "item"),
		study.Plural(s.data.Judgments.Len(), "judgment"), s.Method.Title())
	if s.Method != scoring.Counting {
		outcome := "converged in"
		if !s.Fit.Converged {
			outcome = "not converged after"
		}
		summary += fmt.Sprintf(" (prior variance %v, %s %s)", s.Fit.Prior, outcome, study.Plural(s.Fit.Steps, "step"))
	}
	return summary + "; the comparison graph has " + study.Plural(len(s.Fit.Components.Sizes), "component") + "."
}
