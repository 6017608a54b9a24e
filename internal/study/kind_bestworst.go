package study

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"extrema/scoring"
)

// bestWorstRules are those of a best-worst study with a fixed design.
var bestWorstRules = rules{
	unit: "judgment", judged: "tuple",
	fewestItems: MinTupleSize, mostItems: MaxTupleSize,
	unusedPhrases:     append([]Phrase{RatingHint, SliderHint, RatingMissing, GivenMark, AnchorQuestion, AnchorHint}, systemsPhrases...),
	noRaising:         Errorf(Invalid, "Only a rating study can send single items out again."),
	validateDesign:    func(s *Study) error { return cmp.Or(s.Design.checkTupleSize(), s.Design.validateFixed()) },
	validateDimension: validateLabels,
	checkJudgment:     checkPicks,
	fitsImported: func(j Judgment, _ *Dimension) bool {
		return math.IsNaN(j.Rating) && (j.Best == scoring.Tie) == (j.Worst == scoring.Tie)
	},
	record: recordPicks,
	expect: expectPicks,
}

func validateLabels(d *Dimension) error {
	const blank = "Write both labels for “%s”, such as “Most positive” and “Most negative”."
	switch {
	case strings.TrimSpace(d.Best) == "":
		return Invalidf("best", blank, cmp.Or(d.Question, d.Name))
	case strings.TrimSpace(d.Worst) == "":
		return Invalidf("worst", blank, cmp.Or(d.Question, d.Name))
	case d.Best == d.Worst:
		return Invalidf("worst", "Both labels read %q. Make them opposites.", d.Best)
	case d.Scale.Min != d.Scale.Max:
		return Invalidf("scale", "%q has a scale, which only a study of the kind %q takes.", d.Name, Rated)
	}
	return nil
}

func checkPicks(j Judgment, _ *Dimension, size int) error {
	const outside = "Give best and worst as positions from 1 to %d."
	switch {
	case j.Best < 0 || j.Best >= size:
		return Invalidf("best", outside, size)
	case j.Worst < 0 || j.Worst >= size:
		return Invalidf("worst", outside, size)
	case j.Best == j.Worst:
		return Invalidf("worst", "Best and worst must be different items.")
	}
	return nil
}

func recordPicks(r *AnswerRecord, j Judgment) {
	r.Best, r.Worst = append(r.Best, int16(j.Best)), append(r.Worst, int16(j.Worst))
}

func expectPicks(gold *GoldTuple, answer GoldAnswer, _ *Dimension, numbers []int32) (e Expectation, err error) {
	if answer.Best != "" && answer.Best == answer.Worst {
		return e, Invalidf("worst", "%q cannot be both the best and the worst.", answer.Best)
	}
	find := func(field Field, name string) *int32 {
		if position := slices.Index(gold.Items, name); position >= 0 {
			return &numbers[position]
		}
		if name != "" {
			err = Invalidf(field, "The right answer %q is not one of the items %q.", name, gold.Items)
		}
		return nil
	}
	e.Best, e.Worst = find("best", answer.Best), find("worst", answer.Worst)
	return e, err
}
