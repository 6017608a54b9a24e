package study

import (
	"math"

	"extrema/scoring"
)

// ratingRules are those of a rating study, in which every item is a tuple of one.
var ratingRules = rules{
	unit: "rating", judged: "item",
	fewestItems: 1, mostItems: 1,
	unusedPhrases:     append([]Phrase{KeyboardHint, AnswerMissing, AnchorQuestion, AnchorHint}, systemsPhrases...),
	dimensionsNeeded:  Invalidf("dimensions", `A rating study needs "dimensions", each with its "scale", or a "preset" such as "valence-arousal".`),
	noOwnTuples:       errOwnTuples,
	validateDesign:    validateRatingDesign,
	validateDimension: func(d *Dimension) error { return d.Scale.validate(d.Name) },
	checkJudgment:     checkRating,
	fitsImported:      fitsImportedRating,
	record:            func(r *AnswerRecord, j Judgment) { r.Ratings = append(r.Ratings, j.Rating) },
	expect:            expectRange,
}

func validateRatingDesign(s *Study) error {
	switch {
	case s.Design.Adaptive():
		return errAdaptiveDimensions
	case s.Design.Kind == Survey:
		return Invalidf("design.kind", "A survey asks for the best and the worst, not for ratings. Choose the fixed design.")
	case s.Design.Kind != Fixed:
		return Invalidf("design.kind", "A rating study's design is %q.", Fixed)
	}
	s.Design.TupleSize, s.Design.Factor = 1, 1
	return s.Design.validateFixed()
}

func checkRating(j Judgment, d *Dimension, _ int) error {
	if !d.Scale.holds(j.Rating) || j.Rating != math.Round(j.Rating) {
		return Invalidf("rating", "A rating is a whole number from %d to %d.", d.Scale.Min, d.Scale.Max)
	}
	return nil
}

func fitsImportedRating(j Judgment, d *Dimension) bool {
	return j.Best == scoring.None && j.Worst == scoring.None && (math.IsNaN(j.Rating) || d.Scale.holds(j.Rating))
}

func expectRange(gold *GoldTuple, answer GoldAnswer, d *Dimension, _ []int32) (Expectation, error) {
	low, high := answer.Low, answer.High
	if low == nil && high == nil || low != nil && high != nil && *low <= *high && d.Scale.holds(*low) && d.Scale.holds(*high) {
		return Expectation{Low: low, High: high}, nil
	}
	return Expectation{}, Invalidf("low", "Give %q a lowest and a highest accepted rating, from %d to %d.", gold.Items[0], d.Scale.Min, d.Scale.Max)
}
