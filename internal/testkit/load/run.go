package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Way is an interface through which annotators work.
type Way string

// The ways. Forms are the pages without JavaScript.
const (
	API   Way = "api"
	Pages Way = "pages"
	Forms Way = "forms"
)

// retryDelay is how long an annotator waits after a failure, or when told to.
const retryDelay = 50 * time.Millisecond

// Options say how a run goes. It ends when the study is done, or at either bound.
type Options struct {
	Way Way
	// AtOnce, unless it is 0, limits how many annotators are at work. When one is done, the next begins.
	AtOnce int
	// Think is the mean time that an annotator takes over a task.
	Think time.Duration
	// Duration and Judgments bound the run. Both are required.
	Duration  time.Duration
	Judgments int
	// Dashboards is the number of event streams that are held open meanwhile.
	Dashboards int
	// OnAcknowledged, if set, is called with the count so far after each judgment.
	OnAcknowledged func(count int)
}

type run struct {
	*Study
	Options
	start time.Time
	// begun counts the judgments that were started, against the bound.
	begun atomic.Int64

	mu     sync.Mutex
	result Result
}

// Run has the study's annotators work. Like the annotator's page, they
// send an answer again until it is acknowledged, so the server may fail meanwhile.
// A refusal that a retry cannot change ends the run with an error.
func (s *Study) Run(ctx context.Context, options Options) (*Result, error) {
	if options.Way != API && options.Way != Pages && options.Way != Forms {
		return nil, fmt.Errorf("the way is %s, %s or %s", API, Pages, Forms)
	}
	// Answers that are under way when the time is up may finish.
	ctx, cancel := context.WithTimeout(ctx, options.Duration+30*time.Second)
	defer cancel()
	r := &run{Study: s, Options: options, start: time.Now()}
	var dashboards sync.WaitGroup
	for range options.Dashboards {
		dashboards.Go(func() { r.watch(ctx) })
	}
	annotators, working := errgroup.WithContext(ctx)
	annotators.SetLimit(cmp.Or(options.AtOnce, -1))
	for annotator := 0; annotator < len(s.tokens) && !r.over(); annotator++ {
		annotators.Go(func() error { return r.work(working, annotator, newClient(s, options.Way, s.tokens[annotator])) })
	}
	err := annotators.Wait()
	r.result.Elapsed = time.Since(r.start)
	cancel()
	dashboards.Wait()
	return &r.result, err
}

func (r *run) over() bool {
	return time.Since(r.start) > r.Duration || r.begun.Load() >= int64(r.Judgments)
}

func (r *run) work(ctx context.Context, annotator int, c *client) (err error) {
	defer c.connection.close()
	rng := r.world.Rand(uint64(r.start.UnixNano()) + uint64(annotator))
	// People do not all arrive in the same instant.
	time.Sleep(time.Duration(rng.Float64() * float64(r.Think)))
	var now step
	for asked := false; err == nil && !now.done && !r.over(); asked = true {
		if now.task != "" {
			now, err = r.judge(ctx, annotator, c, now, rng)
			continue
		}
		if asked {
			r.record(func(result *Result) { result.Waits++ })
			time.Sleep(retryDelay)
		}
		now, err = r.sendWithRetries(ctx, c, http.MethodGet, c.nextPath, nil)
	}
	return err
}

func (r *run) judge(ctx context.Context, annotator int, c *client, now step, rng *rand.Rand) (step, error) {
	given := r.kind.answer(r.world, rng, annotator, now.items)
	time.Sleep(time.Duration((0.5 + rng.Float64()) * float64(r.Think)))
	if r.begun.Add(1) > int64(r.Judgments) {
		return now, nil
	}
	sent := time.Now()
	next, err := r.sendWithRetries(ctx, c, http.MethodPost, c.answerPath+now.task, c.body(given))
	if err != nil {
		return next, err
	}
	var count int
	r.record(func(result *Result) {
		result.Acknowledged = append(result.Acknowledged, Judgment{
			Annotator: r.world.Annotators[annotator].Name, Shown: now.items, Answer: given.cells,
			At: time.Since(r.start), Latency: time.Since(sent),
		})
		count = len(result.Acknowledged)
	})
	if r.OnAcknowledged != nil {
		r.OnAcknowledged(count)
	}
	return next, nil
}

// sendWithRetries repeats a request for as long as the server is at fault.
func (r *run) sendWithRetries(ctx context.Context, c *client, method, path string, body []byte) (step, error) {
	for {
		next, err := c.send(ctx, method, path, body)
		if !worthRetrying(ctx, err) {
			return next, err
		}
		r.record(func(result *Result) { result.Retries++ })
		time.Sleep(retryDelay)
	}
}

func worthRetrying(ctx context.Context, err error) bool {
	refused, answered := errors.AsType[*statusError](err)
	return err != nil && ctx.Err() == nil && (!answered || refused.status >= http.StatusInternalServerError)
}

func (r *run) record(change func(*Result)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.result)
}
