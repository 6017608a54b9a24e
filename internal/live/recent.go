package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"extrema/internal/results"
	"extrema/internal/study"
)

const (
	// pageWait is how long a page waits for present results when it could show earlier ones.
	pageWait = 120 * time.Millisecond
	// maxPages bounds the pages kept for one study, whose keys come from requests.
	maxPages = 32
)

// A pageCache holds the last result that was computed for each of a study's pages.
type pageCache struct {
	mu    sync.Mutex
	pages map[string]*page
}

type page struct {
	last pageResult
	// done is nil unless a newer result is being computed, and closes when that is ready.
	done     chan struct{}
	lastUsed time.Time
}

type pageResult struct {
	// snapshot is what the value was computed from, or nil if there is none yet.
	snapshot *results.Snapshot
	value    any
	err      error // Set if the computation panicked.
}

// Recent returns what compute makes of a study, and the number of answers that this lacks.
// It uses the present snapshot, unless that would keep the page waiting and there is a
// result from an earlier one that differs only in its answers. key identifies the computation.
func Recent[T any](ctx context.Context, s *Studies, id int64, key string, compute func(*results.Snapshot) T) (value T, behind int, _ error) {
	c, timeUp := s.study(id), time.After(pageWait)
	present, err := c.snapshot(ctx)
	if err != nil {
		return value, 0, err
	}
	p := c.pages.get(key, present.Study.Revision)
	for {
		last, done := c.pages.refresh(p, present, func() any { return compute(present) })
		value, _ = last.value.(T)
		if done == nil {
			return value, 0, last.err
		}
		var settle <-chan time.Time
		if last.snapshot != nil && last.snapshot.Study.Revision == present.Study.Revision {
			settle = timeUp
		}
		select {
		case <-done:
		case <-settle:
			return value, len(present.Entries[0]) - len(last.snapshot.Entries[0]), last.err
		case <-ctx.Done():
			return value, 0, ctx.Err()
		}
	}
}

// get returns a page, and drops those that are idle, of an earlier revision, or too many.
func (c *pageCache) get(key string, revision int64) *page {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.pages, func(_ string, p *page) bool {
		return time.Since(p.lastUsed) > idleTime || p.done == nil && p.last.snapshot != nil && p.last.snapshot.Study.Revision < revision
	})
	p := c.pages[key]
	if p == nil {
		if len(c.pages) >= maxPages {
			delete(c.pages, slices.MinFunc(slices.Collect(maps.Keys(c.pages)), func(a, b string) int {
				return c.pages[a].lastUsed.Compare(c.pages[b].lastUsed)
			}))
		}
		p = &page{}
		c.pages[key] = p
	}
	p.lastUsed = time.Now()
	return p
}

// refresh returns a page's last result and, if that is older than wanted, what to
// wait for. A page has one computation at a time, however often it is loaded.
func (c *pageCache) refresh(p *page, wanted *results.Snapshot, compute func() any) (pageResult, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p.last.snapshot != nil && !p.last.snapshot.Taken.Before(wanted.Taken) {
		return p.last, nil
	}
	if p.done == nil {
		p.done = make(chan struct{})
		// This is not one of the scheduler's jobs: requests that outlast Run still wait for it.
		go func() {
			result := pageResult{snapshot: wanted}
			result.err = study.CatchPanic(func() error {
				result.value = compute()
				return nil
			})
			c.mu.Lock()
			defer c.mu.Unlock()
			close(p.done)
			p.last, p.done = result, nil
		}()
	}
	return p.last, p.done
}
