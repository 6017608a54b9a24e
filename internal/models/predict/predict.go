// Package predict estimates scores for texts that nobody judged, and says by
// cross-validation how good the estimates are.
package predict

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"extrema/internal/models"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Model is a way to estimate a text's score.
type Model string

// The models. Ridge and SVR use a lexicon if there is one; Lexicon needs one.
const (
	Ridge   Model = "ridge"
	SVR     Model = "svr"
	Lexicon Model = "lexicon"
)

// Models lists the models, the default first.
var Models = []Model{Ridge, SVR, Lexicon}

// The usual and the largest number of folds.
const (
	DefaultFolds = 5
	MaxFolds     = 100
)

// Input holds the texts. The human columns of Scored and Lexicon are their scores.
type Input struct {
	Scored   models.Sheet
	Unscored []models.Item
	Lexicon  *models.Sheet
	// Embed, unless nil, returns the texts' features, all of one length. It is
	// called once the rest is found to be in order, since it may cost money.
	Embed func(ctx context.Context, texts []string) ([][]float32, error)
}

// Options choose the model and its cross-validation. Progress may be nil.
type Options struct {
	Model Model
	Folds int
	Seed  uint64
	// SameScale states that the lexicon is on the scale of the scores.
	SameScale bool
	Progress  models.Progress
}

// Run cross-validates the model on the scored texts, then learns from all of
// them to estimate the unscored ones.
func Run(ctx context.Context, in Input, opts Options) (*Result, error) {
	if err := check(in, opts); err != nil {
		return nil, err
	}
	result := &Result{Model: opts.Model, Folds: opts.Folds}
	result.Notes.AddItems("Texts left out of training because they have no score", lists.Map(in.Scored.Unscored(), models.Item.Wording))
	in.Scored = in.Scored.Filter(in.Scored.Human.Has)
	c, err := newCorpus(ctx, in, opts.Model)
	if err != nil {
		return nil, err
	}
	c.sameScale = opts.SameScale
	scored := len(c.scores)
	folds, err := assignFolds(in.Scored.Items, c.texts, opts.Folds, opts.Seed)
	if err != nil {
		return nil, err
	}
	if err := c.addVectors(ctx, in); err != nil {
		return nil, err
	}
	splits := folds
	if len(in.Unscored) > 0 {
		splits = append(splits, split{train: lists.Range(0, scored), test: lists.Range(scored, len(c.texts))})
	}
	estimates := make([]float64, len(c.texts))
	err = models.RunSteps(ctx, len(splits), opts.Progress, func(i int) error { return c.estimate(ctx, splits[i], estimates) })
	if err != nil {
		return nil, err
	}

	result.HeldOut = lists.Make(scored, func(i int) HeldOut { return HeldOut{Estimate{in.Scored.Items[i], estimates[i]}, c.scores[i]} })
	result.Estimates = lists.Make(len(in.Unscored), func(i int) Estimate { return Estimate{in.Unscored[i], estimates[scored+i]} })
	result.MAE = models.MAE(c.scores, estimates[:scored])
	result.Pearson = scoring.Pearson(c.scores, estimates[:scored])
	guesses := c.meanGuesses(folds)
	result.MeanMAE = models.MAE(c.scores, guesses)
	c.noteLexicon(&result.Notes)
	result.SameScale = opts.Model != Lexicon || !c.lexiconScaleDiffers(lists.Range(0, scored))
	if !result.SameScale {
		result.MAE = math.NaN()
		result.Notes.Addf("The lexicon seems to be on another scale than the scores, so the estimates are on its scale and have no MAE. If it is on theirs, choose %s", study.Field("same-scale"))
	}
	// Each test asks for two standard errors, since half of all useless models come out ahead by chance.
	correlates := result.Pearson*math.Sqrt(float64(scored)) > 2
	if !correlates || result.SameScale && !missesLess(c.scores, estimates[:scored], guesses) {
		result.Notes.Addf("Do not rely on these estimates: in cross-validation the model is not clearly better than always guessing the mean")
	}
	return result, nil
}

// missesLess reports whether the estimates come clearly nearer to the scores than the guesses.
func missesLess(scores, estimates, guesses []float64) bool {
	gains := lists.Make(len(scores), func(i int) float64 { return math.Abs(guesses[i]-scores[i]) - math.Abs(estimates[i]-scores[i]) })
	mean, sd := stat.MeanStdDev(gains, nil)
	return mean > 2*stat.StdErr(sd, float64(len(gains)))
}

func check(in Input, opts Options) error {
	switch {
	case !slices.Contains(Models, opts.Model):
		return study.Errorf(study.Invalid, "there is no model %q: choose ridge, svr or lexicon", opts.Model)
	case opts.Model == Lexicon && in.Lexicon == nil:
		return study.Errorf(study.Invalid, "the lexicon model needs a lexicon: %s",
			study.Advice{Field: "lexicon", Command: "give one with --lexicon", Page: study.Messagef("choose a file or a study")})
	case opts.Model == Lexicon && in.Embed != nil:
		return study.Errorf(study.Invalid, "the lexicon model uses no embeddings: choose ridge or svr")
	case opts.Folds < 2 || opts.Folds > MaxFolds:
		return study.Errorf(study.Invalid, "the number of folds must be from 2 to %d, not %d", MaxFolds, opts.Folds)
	}
	for _, sheet := range []*models.Sheet{&in.Scored, in.Lexicon} {
		if sheet != nil && !slices.ContainsFunc(sheet.Human.Numbers, func(x float64) bool { return !math.IsNaN(x) }) {
			return study.Errorf(study.Invalid, "%s has no scores that are numbers", sheet.Name)
		}
	}
	return nil
}

// meanGuesses gives the texts of each fold the mean of the other folds.
func (c *corpus) meanGuesses(folds []split) []float64 {
	guesses := make([]float64, len(c.scores))
	for _, fold := range folds {
		mean := stat.Mean(lists.At(c.scores, fold.train), nil)
		for _, i := range fold.test {
			guesses[i] = mean
		}
	}
	return guesses
}

func (c *corpus) noteLexicon(notes *models.Notes) {
	if c.lexicon == nil {
		return
	}
	var listed, unmatched []string
	for i, t := range c.texts {
		if t.finding.words == 0 {
			unmatched = append(unmatched, t.folded)
		} else if t.finding.whole && i < len(c.scores) {
			listed = append(listed, t.folded)
		}
	}
	notes.AddItems("Texts with no word of the lexicon", unmatched)
	notes.AddItems("Scored texts that are entries of the lexicon, which flatters the cross-validation if both come from the same judgments", listed)
}
