package browsertest

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

//go:embed elements.js
var elementsScript string

// element calls a helper of elements.js until it succeeds.
func element[T any](p *Page, what, helper string, args ...string) (result T) {
	p.t.Helper()
	encoded, err := json.Marshal(args)
	require.NoError(p.t, err)
	script := fmt.Sprintf("%s.%s(...%s)", elementsScript, helper, encoded)
	p.retry(fmt.Sprintf("%s %q", what, args[0]), func() (err error) {
		result, err = attempt(p, chromedp.Evaluate[T](script))
		if thrown, ok := errors.AsType[*chromedp.ExceptionError](err); ok && thrown.Exception != nil && thrown.Exception.Value != nil {
			return errors.New(string(thrown.Exception.Value))
		}
		return err
	})
	return result
}

// Go loads a page.
func (p *Page) Go(url string) {
	p.t.Helper()
	run(p, "go to "+url, chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	run(p, "reload", chromedp.Reload())
}

type point struct{ X, Y float64 }

// Click clicks a target with the mouse. Wait for its effect with WaitText or WaitFor.
func (p *Page) Click(target string) {
	p.t.Helper()
	at := element[point](p, "click", "point", target)
	run(p, "click "+target, chromedp.MouseClickXY(at.X, at.Y))
}

// Tap touches a target.
func (p *Page) Tap(target string) {
	p.t.Helper()
	at := element[point](p, "tap", "point", target)
	run(p, "tap "+target, chromedp.TapXY(at.X, at.Y))
}

// Wheel turns the mouse wheel down by a notch, over a place in the window.
func (p *Page) Wheel(x, y float64) {
	p.t.Helper()
	// Chromium wants both deltas, and a zero would not be sent.
	turn := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaX: 1, DeltaY: 120}
	run(p, "turn the wheel", command(input.DispatchMouseEvent, turn))
}

// Fill replaces the value of a field, or chooses an option by its label or value.
func (p *Page) Fill(target, value string) {
	p.t.Helper()
	element[chromedp.Void](p, "fill", "fill", target, value)
}

// Press types keys. Package chromedp/kb names the special ones, such as kb.Enter.
func (p *Page) Press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		run(p, fmt.Sprintf("press %q", key), chromedp.KeyEvent(key))
	}
}

// Upload chooses a file of this name and content in a file input.
func (p *Page) Upload(target, name string, content []byte) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	require.NoError(p.t, os.WriteFile(path, content, 0o600))
	field := element[*runtime.RemoteObject](p, "upload to", "fileInput", target)
	run(p, "upload "+name, command(dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, ObjectID: field.ObjectID}))
}

// Download clicks a target and returns the file that the browser saves.
func (p *Page) Download(target string) []byte {
	p.t.Helper()
	time.Sleep(120 * time.Millisecond) // Chromium drops a page's eleventh download within a second.
	dir := p.t.TempDir()
	run(p, "allow downloads", command(browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
		DownloadPath: dir, EventsEnabled: new(true),
	}))
	at := element[point](p, "download", "point", target)
	ended := func(e browser.EventDownloadProgress) bool { return e.State != browser.DownloadProgressStateInProgress }
	end := run(p, "download "+target, chromedp.WaitEvent(browser.DownloadProgress, ended, chromedp.MouseClickXY(at.X, at.Y)))
	require.Equal(p.t, browser.DownloadProgressStateCompleted, end.State, "download %s", target)
	content, err := os.ReadFile(end.FilePath)
	require.NoError(p.t, err)
	return content
}

// WaitText waits until the page shows some text, however it is spaced.
func (p *Page) WaitText(text string) {
	p.t.Helper()
	element[chromedp.Void](p, "wait for the text", "shows", text)
}

// WaitFor waits until a JavaScript expression is truthy.
func (p *Page) WaitFor(expression string) {
	p.t.Helper()
	p.retry("wait for "+expression, func() error {
		holds, err := attempt(p, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if err == nil && !holds {
			return errors.New("it is false")
		}
		return err
	})
}

// Text returns the text of a target, or its value if it is a field.
func (p *Page) Text(target string) string {
	p.t.Helper()
	return element[string](p, "read", "text", target)
}

// URL returns the page's address.
func (p *Page) URL() string {
	p.t.Helper()
	return Eval[string](p, "location.href")
}

// Eval returns the value of a JavaScript expression, awaiting it if it is a promise.
// Use chromedp.Void for T to ignore it.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, "evaluate "+expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func command[P, R any](cmd cdp.Command[P, R], params P) chromedp.Action[R] {
	return func(ctx context.Context, t *chromedp.Target) (R, error) { return cdp.Call(ctx, t, cmd, params) }
}
