// Package live keeps the results of studies current in memory. All that it holds
// is a cache of the database, so any number of processes can run it.
package live

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/store"
)

// idleTime is how long a study that nobody looks at stays in memory.
const idleTime = 5 * time.Minute

// Studies hands out snapshots of studies, and does their background work.
type Studies struct {
	store     *store.Store
	scheduler *scheduler
	// process tells this process's announcements from those of others.
	process   string
	announcer job

	mu     sync.Mutex
	cached map[int64]*cachedStudy
	// touched holds the studies whose changes have yet to be announced.
	touched map[int64]bool
}

// A cachedStudy is what a process keeps of one study.
type cachedStudy struct {
	*Studies
	id       int64
	lastUsed time.Time // Guarded by Studies.mu.

	loading  sync.Mutex // Guards follower and latest.
	follower *store.Follower
	latest   *results.Snapshot
	// items is the latest ledger, or one that has only the study and its items.
	items atomic.Pointer[study.Ledger]

	board    board
	pages    pageCache
	composer composer // Only composeJob uses it.
	focus    *focus   // Only curveJob uses it.
	// lastDemand is when an annotator last asked for anything.
	lastDemand atomic.Pointer[time.Time]

	progressJob, curveJob, flagJob, composeJob job
}

// New returns an empty cache of the store's studies.
func New(db *store.Store, log *slog.Logger) *Studies {
	s := &Studies{store: db, scheduler: newScheduler(log), process: rand.Text(), cached: map[int64]*cachedStudy{}, touched: map[int64]bool{}}
	s.announcer = job{name: "announce changes", work: s.announce}
	return s
}

// Run does the periodic work of one process until the context ends, and then stops all background work.
func (s *Studies) Run(ctx context.Context) {
	defer s.scheduler.stop()
	const leasePeriod = 5 * time.Second
	s.scheduler.request(s.scheduler.repeating("expire leases", leasePeriod, s.store.ExpireLeases), leasePeriod)
	s.scheduler.request(s.scheduler.repeating("forget idle studies", time.Minute, s.forgetIdle), 0)
	s.scheduler.request(s.listener(), 0)
	<-ctx.Done()
}

// Snapshot returns the study with every judgment acknowledged before the call.
// Callers share one snapshot, and its results, until something changes.
func (s *Studies) Snapshot(ctx context.Context, id int64) (*results.Snapshot, error) {
	return s.study(id).snapshot(ctx)
}

// Items returns a ledger with at least the study and its items, without waiting for its judgments.
func (s *Studies) Items(ctx context.Context, id int64) (*study.Ledger, error) {
	st, err := s.store.Study(ctx, id)
	if err != nil {
		return nil, err
	}
	c := s.study(id)
	if known := c.items.Load(); known != nil && known.Study.Revision == st.Revision {
		return known, nil
	}
	items, err := s.store.Items(ctx, id)
	if err == nil {
		c.items.Store(items)
	}
	return items, err
}

func (c *cachedStudy) snapshot(ctx context.Context) (*results.Snapshot, error) {
	c.loading.Lock()
	defer c.loading.Unlock()
	// A caller who hangs up must not cost the others a reload.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Minute)
	defer cancel()
	ledger, err := c.follower.Ledger(ctx)
	if err != nil {
		return nil, err
	}
	if c.latest == nil || c.latest.Ledger != ledger {
		c.latest = results.NewSnapshot(ledger, c.latest)
		c.items.Store(ledger)
	}
	return c.latest, nil
}

// study returns a study's cache, which it starts if there is none.
func (s *Studies) study(id int64) *cachedStudy {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.cached[id]
	if c == nil {
		c = &cachedStudy{Studies: s, id: id, follower: s.store.Follow(id), pages: pageCache{pages: map[string]*page{}}}
		// Only the curves can keep every core busy, so on two cores these shares come to an eighth
		// of the processor at most. Waiting counts as running, so a busy server gives them less.
		c.progressJob = job{name: fmt.Sprint("count the progress of study ", id), work: c.countProgress, share: 25}
		c.curveJob = job{name: fmt.Sprint("measure the reliability of study ", id), work: c.measureCurves, share: 12}
		c.flagJob = job{name: fmt.Sprint("review the annotators of study ", id), work: c.findFlagged, share: 50}
		c.composeJob = job{name: fmt.Sprint("compose tuples for study ", id), work: c.compose}
		s.cached[id] = c
	}
	c.lastUsed = time.Now()
	return c
}

// forgetIdle frees the memory of studies that nobody has asked for lately.
func (s *Studies) forgetIdle(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.cached, func(_ int64, c *cachedStudy) bool { return time.Since(c.lastUsed) > idleTime && !c.board.watched() })
	return nil
}
