// Package demo fills a database with the examples and simulated answers, for a first look at the app.
package demo

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"extrema/internal/examples"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/store"
)

// So many people have judged the words when the demo starts, and so many more are at work.
// That leaves a place on every tuple for visitors.
const finished, atWork = 7, 5

// A Demo is a study of each kind. Simulated annotators go on working in one of them.
type Demo struct {
	// Study is that one.
	Study  *study.Study
	db     *store.Store
	words  *examples.Simulation
	tokens []string
}

// Create makes the studies, with the first admin as their owner.
func Create(ctx context.Context, db *store.Store) (*Demo, error) {
	admin, err := db.FirstAdmin(ctx)
	if err != nil {
		return nil, err
	}
	chores, err := importedChores()
	if err != nil {
		return nil, err
	}
	moments, momentsErr := examples.Moments().Simulate(12, 0)
	answers, answersErr := examples.Answers().Simulate(60, 0)
	hotel, hotelErr := examples.Hotel().Simulate(120, 0)
	words, err := examples.Words().Simulate(finished+atWork, 1)
	if err := cmp.Or(momentsErr, answersErr, hotelErr, err); err != nil {
		return nil, err
	}
	words.Study.Settings.Goal.Reliability = 0.95
	// The list of studies shows the last one first.
	for _, c := range []*study.Collection{chores, moments.Collect(12, 8), answers.Collect(60, 9), hotel.Collect(120, 1), words.Collect(finished, 4)} {
		c.Study.Name += " (simulated)"
		if err := db.Import(ctx, admin.ID, c, nil); err != nil {
			return nil, err
		}
	}
	tokens, err := db.AddAnnotators(ctx, words.Study.ID, words.Names()[finished:])
	return &Demo{Study: words.Study, db: db, words: words, tokens: tokens}, err
}

// importedChores reads the file that the page for imports offers.
func importedChores() (*study.Collection, error) {
	file, err := examples.Judgments()
	if err != nil {
		return nil, err
	}
	upload := importer.Upload{Files: map[string][]tabular.File{"files": {file}}}
	if err := upload.ReadCollection(); err != nil {
		return nil, err
	}
	st, worded := upload.Collection.Study, examples.Chores().Study
	st.Name, st.Dimensions = "Imported: "+worded.Name, worded.Dimensions
	return upload.Collection, nil
}

// Run keeps the annotators at work until the context ends, so many times as fast as people. They look
// for more even when they are done, since the visitor may reopen the study or add to it.
func (d *Demo) Run(ctx context.Context, log *slog.Logger, speed int) {
	var annotators sync.WaitGroup
	for i, token := range d.tokens {
		annotators.Go(func() {
			for rng := rand.New(rand.NewPCG(1, uint64(i))); ctx.Err() == nil; {
				// The visitor may have revoked their link, or deleted the study.
				if err := d.judge(ctx, rng, finished+i, token, examples.ThinkingTime(rng, d.Study)/time.Duration(speed)); study.CodeOf(err) == study.Unauthorized {
					return
				} else if err != nil && ctx.Err() == nil {
					log.Warn("a simulated annotator failed", "error", err)
				}
			}
		})
	}
	annotators.Wait()
}

// judge takes a task if there is one, thinks, and answers it.
func (d *Demo) judge(ctx context.Context, rng *rand.Rand, person int, token string, think time.Duration) error {
	var turn study.Turn
	session, err := d.db.AnnotatorSession(ctx, token)
	if err == nil {
		turn, err = d.db.Next(ctx, session)
	}
	select {
	case <-ctx.Done():
	case <-time.After(think):
	}
	if err != nil || turn.Task == nil {
		return err
	}
	shown := slices.Clone(turn.Task.Shown)
	for i := range shown { // A word that the visitor added passes for one of the others.
		shown[i] %= int32(len(d.words.Items))
	}
	if session, err = d.db.AnnotatorSession(ctx, token); err != nil {
		return err
	}
	if _, err := d.db.Answer(ctx, session, turn.Task.Number, d.words.Answer(rng, person, shown)); err != nil {
		return err
	}
	return d.db.Announce(ctx, "demo", []int64{d.Study.ID})
}
