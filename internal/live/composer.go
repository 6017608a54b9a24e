package live

import (
	"context"
	"maps"
	"slices"
	"time"

	"extrema/internal/design"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/store"
)

const (
	// composerLinger is how long composing goes on after a study's last request.
	composerLinger = 5 * time.Second
	// fastestDrain is the least time in which annotators take one tuple. With it, the
	// length of the queue says how soon to look again.
	fastestDrain                = 150 * time.Microsecond
	shortestPause, longestPause = 5 * time.Millisecond, 250 * time.Millisecond
)

// Demand notes that an annotator is at work on a study. If it is adaptive, its
// queue is kept topped up in the background for a while. It never blocks.
func (s *Studies) Demand(st *study.Study) {
	if !design.ComposesOnDemand(st) || st.State != study.Open {
		return
	}
	c := s.study(st.ID)
	c.lastDemand.Store(new(time.Now()))
	s.scheduler.request(&c.composeJob, 0)
}

// A composer is what is kept between two top-ups of an adaptive study's queue. It
// holds for one revision of the study.
type composer struct {
	revision int64
	warm     design.WarmStart
	items    int
	// spent says that the whole budget has been composed.
	spent bool
}

// compose keeps the queue ahead of the annotators, for as long as they are at work.
func (c *cachedStudy) compose(ctx context.Context) error {
	if time.Since(*c.lastDemand.Load()) > composerLinger {
		c.composer = composer{}
		return nil
	}
	wait, err := c.checkQueue(ctx)
	c.scheduler.request(&c.composeJob, max(wait, shortestPause))
	return err
}

// checkQueue tops the queue up if half of it has gone, and says when to look again.
func (c *cachedStudy) checkQueue(ctx context.Context) (time.Duration, error) {
	queue, err := c.store.Queue(ctx, c.id)
	if err != nil {
		return 0, err
	}
	if queue.Study.Revision != c.composer.revision {
		progress, err := c.store.Progress(ctx, queue.Study)
		if err != nil {
			return 0, err
		}
		c.composer = composer{revision: queue.Study.Revision, items: progress.Items}
	}
	length := design.QueueLength(c.composer.items, queue.Composed-queue.Free)
	if c.composer.spent {
		return longestPause, nil
	} else if slack := queue.Free - length/2; slack > 0 {
		return min(time.Duration(slack)*fastestDrain, longestPause), nil
	}
	return 0, c.topUp(ctx, queue, length-queue.Free)
}

func (c *cachedStudy) topUp(ctx context.Context, queue store.Queue, wanted int) error {
	// In this order, a tuple that is answered meanwhile is in both, and never in neither.
	unanswered, err := c.store.Unanswered(ctx, c.id)
	if err != nil {
		return err
	}
	snapshot, err := c.snapshot(ctx)
	if err != nil || snapshot.Study.Revision != c.composer.revision {
		return err
	}
	snapshot.Counted(0, func(e *study.Entry) { delete(unanswered, e.Tuple) })
	pending := lists.Map(slices.Sorted(maps.Keys(unanswered)), func(id int32) design.Tuple { return unanswered[id] })
	data, d := snapshot.Dataset(0), snapshot.Study.Design
	tuples := design.Compose(design.Progress{
		Judgments: data.Judgments, Halves: data.Halves, Pending: design.Renumber(pending, snapshot.ActiveIndexes()),
		Size: d.TupleSize, Budget: d.Budget, Seed: d.Seed,
	}, wanted, &c.composer.warm)
	if c.composer.spent = len(tuples) == 0; c.composer.spent {
		return nil
	}
	return c.store.TopUp(ctx, queue, design.Renumber(tuples, snapshot.ActiveNumbers()))
}
