package live

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"extrema/internal/study"
	"extrema/store"
)

// A job is background work that runs when it is requested, one run at a time.
type job struct {
	name string
	work func(context.Context) error
	// share, unless it is 0, limits the job to one part in so many of the time.
	share int

	// The rest is guarded by scheduler.mu.
	running, requested bool
	// nextRun is the earliest time at which it may run again.
	nextRun time.Time
	// failing keeps a database that is away from flooding the log: only the first of
	// a series of failures is logged.
	failing atomic.Bool
}

const (
	// burst is how much idle time counts toward a job's share, so that a change after a
	// quiet spell is followed at once.
	burst      = 5 * time.Second
	retryDelay = time.Second
)

// A scheduler runs jobs in the background until it is stopped.
type scheduler struct {
	log    *slog.Logger
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	workers sync.WaitGroup
}

func newScheduler(log *slog.Logger) *scheduler {
	s := &scheduler{log: log}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return s
}

// request has a job run once more, however often it is requested meanwhile, and no
// sooner than after the delay. It never blocks, and reports whether the job was idle.
func (s *scheduler) request(j *job, delay time.Duration) (idle bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if delay > 0 {
		j.postpone(time.Now().Add(delay))
	}
	j.requested, idle = true, !j.running
	if idle && s.ctx.Err() == nil {
		j.running = true
		s.workers.Go(func() {
			for s.next(j) {
				s.run(j)
			}
		})
	}
	return idle
}

// repeating returns a job that requests itself again after each run, even one that panics.
func (s *scheduler) repeating(name string, delay time.Duration, work func(context.Context) error) *job {
	j := &job{name: name}
	j.work = func(ctx context.Context) error {
		defer s.request(j, delay)
		return work(ctx)
	}
	return j
}

func (j *job) postpone(until time.Time) {
	if j.nextRun.Before(until) {
		j.nextRun = until
	}
}

// next waits until the job may run, or marks it idle if it has not been requested again.
func (s *scheduler) next(j *job) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if j.requested {
		wait := time.Until(j.nextRun)
		s.mu.Unlock()
		pause(s.ctx, wait)
		s.mu.Lock()
	}
	j.running, j.requested = j.requested && s.ctx.Err() == nil, false
	return j.running
}

// run does the work once, and sets the time of the next run.
func (s *scheduler) run(j *job) {
	start := time.Now()
	err := study.CatchPanic(func() error { return j.work(s.ctx) })
	if failed := err != nil && s.ctx.Err() == nil && study.CodeOf(err) != study.NotFound; !j.failing.Swap(failed) && failed {
		s.log.Warn("background job failed", "job", j.name, "error", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		j.postpone(time.Now().Add(retryDelay))
		j.requested = j.requested || store.IsAway(err)
		return
	}
	j.postpone(start.Add(-burst))
	j.nextRun = j.nextRun.Add(time.Since(start) * time.Duration(j.share))
}

func (s *scheduler) stop() {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.workers.Wait()
}

// pause sleeps, but not past the end of the context.
func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
