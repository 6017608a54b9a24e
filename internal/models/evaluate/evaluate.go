// Package evaluate judges models' predictions against human scores or labels.
package evaluate

import (
	"context"
	"math"
	"slices"

	"extrema/internal/models"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// The usual and the largest number of bootstrap resamples.
const (
	DefaultResamples = 1000
	MaxResamples     = 100_000
)

// Options tune an evaluation. The zero value gives the figures without intervals.
type Options struct {
	// Human cuts the human scores into labels, and Models those of any model that
	// gives numbers. A model on the human scale is cut by Human if Models has no cuts.
	Human, Models models.Thresholds
	// Replication is the study's replication figure, or 0 if it is not known.
	Replication float64
	// SameScale and OtherScale name the models whose scale is known, and so is not guessed.
	SameScale, OtherScale []string
	// VADER adds the built-in VADER as a model.
	VADER     bool
	Resamples int
	Seed      uint64
	Progress  models.Progress
}

// An Interval is a figure with the ends of its 95% bootstrap interval. What the
// data cannot give is NaN.
type Interval struct{ Value, Low, High float64 }

// A Model holds one model's figures, over the N items that both it and the
// people answered. At least one of Numbers and Labels is set.
type Model struct {
	Name    string
	N       int
	Numbers *Numbers
	Labels  *Labels
}

// A Result holds every model's figures.
type Result struct {
	Models []Model
	// Ceiling is the correlation that a perfect model would reach with scores this
	// noisy: the square root of the replication figure, or NaN.
	Ceiling  float64
	Unjoined models.Unjoined
	// Sheet is the joined data.
	Sheet models.Sheet
	Notes models.Notes
}

// Run joins the predictions, which may be nil with opts.VADER, to gold's human
// column and judges each model.
func Run(ctx context.Context, gold models.Sheet, predictions *models.Sheet, opts Options) (*Result, error) {
	r := &Result{Sheet: gold, Ceiling: math.NaN()}
	switch {
	case opts.Resamples < 0 || opts.Resamples > MaxResamples:
		return nil, study.Errorf(study.Invalid, "the number of resamples must be from 0 to %d", MaxResamples)
	case !(opts.Replication >= 0 && opts.Replication <= 1):
		return nil, study.Errorf(study.Invalid, "the replication figure must be from 0 to 1, not %v", opts.Replication)
	case opts.Replication > 0:
		r.Ceiling = math.Sqrt(opts.Replication)
	}
	if err := r.join(ctx, predictions, opts.VADER); err != nil {
		return nil, err
	}
	if err := r.checkScales(opts); err != nil {
		return nil, err
	}

	var samples []*sample
	var failures error
	for _, column := range r.Sheet.Models {
		s, err := r.compare(column, opts)
		if err != nil {
			failures = followedBy(failures, err)
			r.Notes.Addf("A column is left out: %v", err)
			continue
		}
		samples, r.Models = append(samples, s), append(r.Models, s.Model)
	}
	if len(samples) == 0 {
		return nil, study.Errorf(study.Invalid, "no model can be judged: %v", failures)
	}
	return r, bootstrap(ctx, samples, opts)
}

func (r *Result) checkScales(opts Options) error {
	names := lists.Map(r.Sheet.Models, func(column models.Column) string { return column.Name })
	for _, name := range slices.Concat(opts.SameScale, opts.OtherScale) {
		if !slices.Contains(names, name) {
			return study.Errorf(study.Invalid, "a scale is given for %q, but the models are %s", name, tabular.QuoteAll(names))
		} else if slices.Contains(opts.SameScale, name) && slices.Contains(opts.OtherScale, name) {
			return study.Errorf(study.Invalid, "%q cannot be under both %s and %s", name, study.Field("same-scale"), study.Field("other-scale"))
		}
	}
	return nil
}

// followedBy lists two causes in one message. The first may be nil.
func followedBy(first, second error) error {
	if first == nil {
		return second
	}
	return study.Errorf(study.Invalid, "%v; %v", first, second)
}

func (r *Result) join(ctx context.Context, predictions *models.Sheet, vader bool) (err error) {
	if predictions != nil {
		if r.Sheet, r.Unjoined, err = models.Join(r.Sheet, *predictions, &r.Notes); err != nil {
			return err
		}
		if !predictions.Human.Empty() {
			r.Notes.Addf("The column %q of %s is not used: the human scores are those of %s", predictions.Human.Name, predictions.Name, r.Sheet.Name)
		}
	}
	if vader {
		if r.Sheet, err = r.Sheet.WithVADER(ctx); err != nil {
			return err
		}
	}
	if len(r.Sheet.Models) == 0 {
		return study.Errorf(study.Invalid, "there is no model to judge: give predictions with a column per model, or choose %s", study.Field("vader"))
	}
	r.Notes.AddItems("Items left out because they have no human score", r.Sheet.Lacking(r.Sheet.Human.Has))
	return nil
}

// compare pairs a model's answers with the human ones, as numbers, labels or both.
func (r *Result) compare(column models.Column, opts Options) (*sample, error) {
	both := func(i int) bool { return column.Has(i) && r.Sheet.Human.Has(i) }
	pairs := models.Sheet{Items: r.Sheet.Items, Human: r.Sheet.Human, Models: []models.Column{column}}.Filter(both)
	if len(pairs.Items) == 0 {
		return nil, study.Errorf(study.Invalid, "%q has no answer for any item with a human score", column.Name)
	}
	human, model := pairs.Human, pairs.Models[0]
	s := &sample{Name: column.Name, N: len(pairs.Items)}
	cuts := opts.Models
	if human.Numbers != nil && model.Numbers != nil {
		s.addNumbers(pairs, opts, &r.Notes)
		if cuts.Cuts == nil && s.Numbers.SameScale {
			cuts = opts.Human
		}
	}
	// Where there are numbers, labels come on request, or if both sides give classes.
	wanted := opts.Models.Cuts != nil || opts.Human.Cuts != nil && (cuts.Cuts != nil || model.Labels != nil) ||
		human.Classes() && model.Classes() && s.Numbers.SameScale
	if s.Numbers == nil || wanted {
		if err := s.addLabels(pairs, opts.Human, cuts, &r.Notes); err != nil && s.Numbers == nil {
			return nil, err
		} else if err != nil {
			r.Notes.Addf("There is no accuracy: %v", err)
		}
	}
	unpredicted := lists.Set(r.Unjoined.Unpredicted)
	blank := r.Sheet.Lacking(func(i int) bool { return column.Has(i) || unpredicted[r.Sheet.Items[i].ID] })
	r.Notes.AddItems("Items left out for "+column.Name+" because its cell is blank", blank)
	return s, nil
}
