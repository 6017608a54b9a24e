package analysis

import (
	"cmp"
	"strings"

	"gonum.org/v1/gonum/floats"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// ScoreOptions choose how to score. The zero value gives the defaults.
type ScoreOptions struct {
	Method scoring.Method
	// Prior is a model's prior variance. Zero estimates it from the judgments.
	Prior float64
}

// Check refuses options that are out of range, or do not suit the data.
func (opts ScoreOptions) Check(d *study.Dataset) error {
	const minPrior, maxPrior = 0.001, 1000
	_, err := ParseMethod(string(opts.Method), d.Variant())
	if err == nil && opts.Prior != 0 && !(opts.Prior >= minPrior && opts.Prior <= maxPrior) {
		return study.Errorf(study.Invalid, "the prior variance must be from %v to %v", minPrior, maxPrior)
	}
	return err
}

// Scores is every item's score by one method.
type Scores struct {
	Method scoring.Method
	// Values is in the order of the item list, with NaN for an item that was never shown.
	Values []float64
	Ranking
	// Split is set where items of one block have never been linked by comparisons.
	Split bool
	// Fit has the unrounded scores, with errors, tallies, convergence, prior and components.
	Fit *scoring.Fit
	// Anchored is set where Values are on a published scale. Fit is then that of the judgments alone.
	Anchored *scoring.Anchored
	// Notes are sentences on what a reader of these scores should know. They
	// start with the Warnings, without which the scores could be misread.
	Notes, Warnings []string

	data   *study.Dataset
	errors []float64
}

// Score scores the data set's items.
func Score(d *study.Dataset, opts ScoreOptions) *Scores {
	method := cmp.Or(opts.Method, Methods(d.Variant())[0])
	fit := scoring.Score(judgmentsOf(d), method, scoring.Options{Prior: opts.Prior})
	floats.Scale(1+kinds[d.Variant()].extraError, fit.Errors)
	s := &Scores{Method: method, Values: lists.Map(fit.Scores[:len(d.Items)], rounded), Fit: fit, data: d, errors: fit.Errors}
	if d.Published != nil && method != scoring.Counting {
		s.Anchored = scoring.Anchor(judgmentsOf(d), fit, d.Published)
		floats.Scale(1+kinds[d.Variant()].extraError, s.Anchored.Errors)
		s.Values, s.errors = lists.Map(s.Anchored.Scores[:len(d.Items)], rounded), s.Anchored.Errors
	}
	blocks, blockCount := numberBlocks(d.Items)
	// Ties go by id, so that the order of a file's rows changes nothing.
	s.Ranking = rank(s.Values, blocks, func(a, b int32) int { return strings.Compare(d.Items[a].ID, d.Items[b].ID) })
	shownBlocks := map[int32]bool{}
	for item, tally := range fit.Tallies {
		if tally.Appearances > 0 {
			shownBlocks[blocks[item]] = true
		}
	}
	s.Split = s.Anchored == nil && len(fit.Components.Sizes) > len(shownBlocks)
	s.Notes, s.Warnings = s.notes(blockCount)
	return s
}

// numberBlocks numbers the items' blocks in the order of the list.
func numberBlocks(items []study.Item) (blocks []int32, n int) {
	blocks = make([]int32, len(items))
	numbers := map[string]int32{}
	for i := range items {
		number, seen := numbers[items[i].Block]
		if !seen {
			number = int32(len(numbers))
			numbers[items[i].Block] = number
		}
		blocks[i] = number
	}
	return blocks, len(numbers)
}
