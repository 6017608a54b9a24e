// Package browsertest drives headless Chromium for tests. Every step waits for
// what it needs, and fails the test with the page's text if that never comes.
//
// A target names an element by its visible text, label, aria-label or placeholder
// ("Sign in"), or else by a CSS selector ("#scores tbody tr"). An exact name
// wins over a selector, and a selector over part of a name.
package browsertest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A Page is a window with a profile of its own, so it shares no cookies, storage or cache with another.
type Page struct {
	// Timeout is how long one step may wait.
	Timeout time.Duration

	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	requests []Request
	problems []string
}

// A Request is one that the page has sent.
type Request struct{ Method, URL string }

// New opens a blank page, 1280 by 800 and in light mode, until the test ends.
// Uncaught script errors and content-security-policy violations fail the test.
// Without Chromium it skips the test, or fails it if CI is set.
//
// Open the page after starting the server that it visits: it then closes first,
// and the server need not wait for its event streams.
func New(t testing.TB) *Page {
	t.Helper()
	p := &Page{Timeout: time.Minute, t: t}
	ctx, closeTab := chromedp.NewContext(sharedChromium(t), chromedp.WithNewBrowserContext(), chromedp.WithListener(p.record))
	p.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, problem := range p.problems {
			t.Errorf("browser: %s", problem)
		}
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("open a page: %v", err)
	}
	// Other tests' windows must not take the focus away.
	run(p, "keep the focus", command(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	p.Viewport(1280, 800)
	p.Dark(false)
	return p
}

func (p *Page) record(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if strings.HasPrefix(event.Request.URL, "http") {
			p.requests = append(p.requests, Request{event.Request.Method, event.Request.URL})
		}
	case *runtime.EventExceptionThrown:
		details := event.ExceptionDetails
		thrown := cmp.Or(details.Exception, &runtime.RemoteObject{})
		p.problems = append(p.problems, details.Text+" "+cmp.Or(thrown.Description, string(thrown.Value)))
	case *log.EventEntryAdded:
		if strings.Contains(event.Entry.Text, "Content Security Policy") {
			p.problems = append(p.problems, event.Entry.Text+" at "+event.Entry.URL)
		}
	}
}

// Requests returns every HTTP request so far, in order.
func (p *Page) Requests() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Do runs chromedp steps, for whatever has no method here.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, "run steps", chromedp.Steps(steps...))
}

func attempt[T any](p *Page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, p.Timeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := attempt(p, action)
	if err != nil {
		p.fail(what, err)
	}
	return result
}

// retry repeats a step until it succeeds, which carries it across page loads and swaps.
// Its pauses grow, since each try takes processor time from what it waits for.
func (p *Page) retry(what string, step func() error) {
	p.t.Helper()
	deadline, pause := time.Now().Add(p.Timeout), 15*time.Millisecond
	for err := step(); err != nil; err = step() {
		if time.Now().After(deadline) {
			p.fail(what, err)
		}
		time.Sleep(pause)
		pause = min(pause*3/2, 100*time.Millisecond)
	}
}

func (p *Page) fail(what string, err error) {
	p.t.Helper()
	shown, _ := attempt(p, chromedp.Evaluate[string](`location.href + " shows:\n" + document.body.innerText.slice(0, 2000)`))
	reason, _, _ := strings.Cut(err.Error(), "\n    at ") // A script's stack says nothing about the test.
	p.t.Fatalf("%s: %s\n%s", what, reason, shown)
}
