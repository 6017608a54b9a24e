package store

import (
	"context"
	"slices"
	"sync"
	"time"

	"extrema/internal/study"
)

const (
	// A group holds its locks until its last member is done, so it is kept small.
	largestGroup = 64
	// groupTimeout includes the wait, so that no backlog builds while the database is away.
	groupTimeout = 10 * time.Second
)

// A batcher serves the requests that arrive while it is busy as one group, since a
// round trip and a commit cost Postgres more than a row does. A lone request is served
// at once, and none is answered by a query that began before it. Groups take turns:
// side by side, their claims would have to step over each other's locked tuples.
type batcher[Request any] struct {
	serve func(context.Context, []*Request) error
	// serveAlone gets each request of a group that failed, so that only the one at fault does.
	serveAlone func(context.Context, *Request) error

	mu      sync.Mutex
	waiting []*group[Request]
	serving bool
}

type group[Request any] struct {
	requests []*Request
	deadline time.Time
	// err is set when done is closed.
	err  error
	done chan struct{}
}

// do waits until the request has been served. If the context ends first, that may
// still happen, so the caller must not read the request.
func (g *batcher[Request]) do(ctx context.Context, request *Request) error {
	joined := g.join(request)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-joined.done:
	}
	if joined.err == nil || IsAway(joined.err) {
		return joined.err
	}
	return g.serveAlone(ctx, request)
}

func (g *batcher[Request]) join(request *Request) *group[Request] {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.waiting) == 0 || len(g.waiting[len(g.waiting)-1].requests) == largestGroup {
		g.waiting = append(g.waiting, &group[Request]{deadline: time.Now().Add(groupTimeout), done: make(chan struct{})})
	}
	last := g.waiting[len(g.waiting)-1]
	last.requests = append(last.requests, request)
	if !g.serving {
		g.serving = true
		go g.serveAll()
	}
	return last
}

func (g *batcher[Request]) serveAll() {
	for next := g.take(); next != nil; next = g.take() {
		next.err = g.serveBy(next.deadline, next.requests)
		close(next.done)
	}
}

func (g *batcher[Request]) serveBy(deadline time.Time, requests []*Request) error {
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	return study.CatchPanic(func() error { return g.serve(ctx, requests) })
}

// take returns the group that has waited longest. If there is none, it notes that nobody is serving.
func (g *batcher[Request]) take() *group[Request] {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.waiting) == 0 {
		g.serving = false
		return nil
	}
	first := g.waiting[0]
	g.waiting = slices.Delete(g.waiting, 0, 1)
	return first
}
