package workflow

import (
	"context"

	"extrema/internal/models"
	"extrema/internal/models/consistency"
	"extrema/internal/models/evaluate"
	"extrema/internal/models/predict"
	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// downloadedMisses is how many of each model's misses the download holds.
const downloadedMisses = 1000

// Evaluate judges the predictions against the study's scores.
func (j *Job) Evaluate(ctx context.Context) (*evaluate.Result, error) {
	if !j.Human.judged() {
		return nil, errUnjudged
	}
	predictions, err := j.predictions()
	if err != nil {
		return nil, err
	}
	opts := evaluate.Options{VADER: j.VADER, SameScale: j.SameScale, OtherScale: j.OtherScale, Resamples: evaluate.DefaultResamples}
	if opts.Human, opts.Models, err = j.thresholds(); err != nil {
		return nil, err
	}
	j.Begin("Measuring the study's reliability")
	opts.Replication = j.Human.snapshot.Replication(j.Human.choice)
	opts.Progress = j.Begin("Judging the models")
	result, err := evaluate.Run(ctx, j.Human.Sheet, predictions, opts)
	if err != nil {
		return nil, err
	}
	j.Unjoined = result.Unjoined
	return result, j.finish(ctx, result.Notes, result.Tables(downloadedMisses))
}

// Consistency checks the tools' labels.
func (j *Job) Consistency(ctx context.Context) (*consistency.Result, error) {
	sheet, err := j.labelledSheet()
	if err != nil {
		return nil, err
	}
	opts := consistency.Options{VADER: j.VADER}
	if opts.Human, opts.Tools, err = j.thresholds(); err != nil {
		return nil, err
	}
	filter := consistency.Filter{Vectors: j.Vectors, Threshold: j.MaxDistance, Progress: j.Begin("Comparing the texts")}
	switch filter.Trusted, err = readFile(j, "trusted", models.ReadPairs); {
	case err != nil:
		return nil, err
	case j.Vectors != nil:
		opts.Filter = &filter
	case filter.Trusted != nil || filter.Threshold != 0:
		return nil, study.Invalidf("vectors", "The paraphrase filter needs a file of word vectors.")
	}
	result, err := consistency.Measure(ctx, sheet, opts)
	if err != nil {
		return nil, err
	}
	return result, j.finish(ctx, result.Notes, append(result.Tables(true), j.Unjoined.Named()))
}

// labelledSheet returns the study's items with the tools' labels. A file with human
// labels of its own stands alone, so that it may hold paraphrases that nobody judged here.
func (j *Job) labelledSheet() (models.Sheet, error) {
	sheet := j.Human.Sheet
	if !j.Human.judged() {
		sheet.Human = models.Column{}
	}
	labels, err := j.predictions()
	switch {
	case err != nil || labels == nil:
		return sheet, err
	case !labels.Human.Empty():
		j.Scores = labels.Name
		j.Notes.Addf("%s has human labels of its own, under %q, so the study's items and scores are not used", labels.Name, labels.Human.Name)
		return *labels, nil
	}
	sheet, j.Unjoined, err = models.Join(sheet, *labels, &j.Notes)
	return sheet, err
}

// Predict estimates scores for the uploaded and the typed texts or, without any, for the study's unjudged items.
func (j *Job) Predict(ctx context.Context) (_ *predict.Result, err error) {
	if !j.Human.judged() {
		return nil, errUnjudged
	}
	var in predict.Input
	if in.Scored, j.Notes, err = j.Human.WithTexts(); err != nil {
		return nil, err
	}
	if in.Unscored, err = readFile(j, "unscored", models.ReadTexts); err != nil {
		return nil, err
	}
	in.Unscored = append(in.Unscored, lists.Map(j.Texts, func(text string) models.Item { return models.Item{ID: text} })...)
	if all := in.Scored; len(in.Unscored) == 0 {
		in.Scored, in.Unscored = all.Filter(all.Human.Has), all.Unscored()
	}
	if in.Lexicon, err = j.lexicon(); err != nil {
		return nil, err
	}
	opts := predict.Options{Model: j.Model, Folds: predict.DefaultFolds, SameScale: j.SameScale != nil, Progress: j.Begin("Fitting and cross-validating")}
	result, err := predict.Run(ctx, in, opts)
	if err != nil {
		return nil, err
	}
	return result, j.finish(ctx, result.Notes, models.Tables{
		{Title: "Estimates", Table: result.EstimatesTable(), Empty: len(result.Estimates) == 0},
		{Title: "Cross-validation", Table: result.Table()},
	})
}

// lexicon returns the chosen file, or the other study's scores, or nil.
func (j *Job) lexicon() (*models.Sheet, error) {
	if j.OtherStudy == nil {
		return readFile(j, "lexicon", models.ReadLexicon)
	}
	if len(j.Files["lexicon"]) > 0 {
		return nil, study.Invalidf("lexicon", "Choose one lexicon: a file or a study, not both.")
	}
	other, err := j.OtherStudy()
	return &other.Sheet, err
}
