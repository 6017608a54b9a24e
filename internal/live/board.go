package live

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"extrema/internal/analysis"
	"extrema/internal/forecast"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// A Board is the latest that is known of a study, for all its dashboards. The
// progress is cheap, so it can be ahead of the curves, and those of the flags.
type Board struct {
	Study    *study.Study
	Progress study.Progress
	// Problems counts the annotators' reports on items that are still in the study.
	Problems int
	// Curves has one for each dimension, or is nil until they have been measured.
	Curves []*forecast.Curve
	Pace   forecast.Pace
	Crowd  forecast.Crowd
	// Leaderboards has one for each dimension where the study compares systems.
	Leaderboards []*analysis.Leaderboard
	// Flagged holds, for each dimension, the ids of those who are flagged and not excluded.
	Flagged [][]int32
	// Surveys comes with Flagged, and holds nil for each dimension of a study that is no survey.
	Surveys []*results.SurveyState

	// The curves are of the study at this revision, and at this time.
	revision int64
	measured time.Time
}

// Outdated reports whether the study has changed since its curves were measured,
// in more than its number of judgments.
func (b Board) Outdated() bool { return b.revision < b.Study.Revision }

// Verdicts returns one for each dimension, or none until they have been measured.
func (b Board) Verdicts() []forecast.Verdict {
	if len(b.Curves) != len(b.Study.Dimensions) { // A draft's dimensions can have changed.
		return nil
	}
	return lists.Map(b.Curves, func(curve *forecast.Curve) forecast.Verdict {
		return forecast.Judge(curve, b.Study, b.Progress, b.Pace)
	})
}

// A board holds a study's Board, and wakes those who wait for it to change.
type board struct {
	watchers atomic.Int32

	mu      sync.Mutex
	current Board
	counted time.Time
	// updated is closed at the next update.
	updated chan struct{}
}

func (b *board) watched() bool { return b.watchers.Load() > 0 }

func (b *board) read() (Board, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.updated == nil {
		b.updated = make(chan struct{})
	}
	return b.current, b.updated
}

func (b *board) update(edit func(*Board)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit(&b.current)
	if b.updated != nil {
		close(b.updated)
		b.updated = nil
	}
}

// freshCurveWait is how long a caller waits for fresh curves when there are earlier ones.
const freshCurveWait = 200 * time.Millisecond

// Board returns a study's board, with its present progress. Its curves are the present ones too,
// unless that would keep the caller waiting. If there are none yet, it waits up to firstCurveWait.
func (s *Studies) Board(ctx context.Context, id int64, firstCurveWait time.Duration) (Board, error) {
	c, asked := s.study(id), time.Now()
	idle := s.scheduler.request(&c.curveJob, 0)
	if err := c.countProgress(ctx); err != nil {
		return Board{}, err
	}
	defer s.scheduler.request(&c.flagJob, 0)
	current, updated := c.board.read()
	wait := freshCurveWait
	if current.Curves == nil {
		wait = firstCurveWait
	} else if !current.Outdated() && (!idle || current.Curves[0].Now.Judgments == current.Progress.Done) {
		return current, nil
	}
	for timeUp := time.After(wait - time.Since(asked)); current.measured.Before(asked); current, updated = c.board.read() {
		select {
		case <-updated:
		case <-timeUp:
			return current, nil
		}
	}
	return current, nil
}

// One change updates several parts of a board, so a watcher waits a moment for the
// rest. It also pauses between two showings, since each renders a page.
const debounce, showPause = 100 * time.Millisecond, 700 * time.Millisecond

// Watch calls show with a study's board: at once, whenever it changes, and at least
// once each heartbeat. It returns when show fails, the context ends or Run does.
func (s *Studies) Watch(ctx context.Context, id int64, heartbeat time.Duration, show func(Board) error) error {
	c := s.study(id)
	c.board.watchers.Add(1)
	defer c.board.watchers.Add(-1)
	if _, err := s.Board(ctx, id, freshCurveWait); err != nil {
		return err
	}
	for {
		current, updated := c.board.read()
		if err := show(current); err != nil {
			return err
		}
		shown := time.Now()
		select {
		case <-updated:
			pause(ctx, max(debounce, showPause-time.Since(shown)))
		case <-time.After(heartbeat):
		case <-ctx.Done():
			return nil
		case <-s.scheduler.ctx.Done():
			return nil
		}
	}
}

func (c *cachedStudy) countProgress(ctx context.Context) error {
	b, start := &c.board, time.Now()
	st, err := c.store.Study(ctx, c.id)
	if err != nil {
		b.update(func(*Board) {}) // If it has been deleted, its watchers should find out.
		return err
	}
	progress, err := c.store.Progress(ctx, st)
	if err != nil {
		return err
	}
	problems, err := c.store.Problems(ctx, c.id)
	if err != nil {
		return err
	}
	b.update(func(current *Board) {
		if start.Before(b.counted) {
			return // A later count has overtaken this one.
		}
		b.counted, current.Study, current.Progress, current.Problems = start, st, progress, study.OpenProblems(problems)
	})
	return nil
}

func (c *cachedStudy) findFlagged(ctx context.Context) error {
	snapshot, err := c.snapshot(ctx)
	if err != nil {
		return err
	}
	flagged, surveys := make([][]int32, len(snapshot.Entries)), make([]*results.SurveyState, len(snapshot.Entries))
	for dimension := range flagged {
		surveys[dimension] = snapshot.SurveyState(dimension)
		review := snapshot.Review(dimension)
		for i := range snapshot.Annotators {
			if a := &snapshot.Annotators[i]; !a.Excluded && review.Of(a.ID).Flagged() {
				flagged[dimension] = append(flagged[dimension], a.ID)
			}
		}
	}
	c.board.update(func(current *Board) { current.Flagged, current.Surveys = flagged, surveys })
	return nil
}
