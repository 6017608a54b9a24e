package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"extrema/internal/design/simulate"
	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
	"extrema/views/ui"
)

// holdReview keeps the Annotators tab waiting until finish is called. The fit then runs last, and goes on.
func (a *app) holdReview(st *study.Study, last func()) (finish func()) {
	held, released := make(chan struct{}), make(chan struct{})
	go a.web.HoldReview(a.t.Context(), st.ID, func() {
		close(held)
		<-released
		last()
	})
	<-held
	finish = sync.OnceFunc(func() { close(released) })
	a.t.Cleanup(finish)
	return finish
}

func TestASlowPageShowsTheStudyFirstAndThenTakesItsPlace(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	waitAt := func(st *study.Study, counts string) {
		browsertest.Eval[string](page, fmt.Sprintf("location = %q", a.studyURL(st, "/annotators")))
		page.WaitFor(fmt.Sprintf(`document.querySelector(".waiting progress:indeterminate")?.checkVisibility() && document.body.innerText.replace(/\s+/g, " ").includes(%q)`, counts))
	}
	visibleHeadings := func() []string {
		return browsertest.Eval[[]string](page, `[...document.querySelectorAll("h1")].filter(h => h.checkVisibility()).map(h => h.textContent)`)
	}

	st := a.importSimulated(2, simulate.Config{Items: 30, Annotators: 4, Seed: 1})
	finish := a.holdReview(st, func() {})
	waitAt(st, "Export Settings Items 30 Judgments 120 of 120")
	assert.Equal(t, []string{"Simulated words"}, visibleHeadings())
	page.Screenshot("waiting")
	finish()
	page.WaitText("Agreement")
	assert.Len(t, shownRows(page), 4)
	assert.Equal(t, []string{"Simulated words"}, visibleHeadings())
	page.WaitFor(`customElements.get("extrema-chart") && [...document.styleSheets].some(sheet => sheet.href.endsWith("/results.css"))`)
	look(page, "waited")

	st = a.NewStudy(20)
	finish = a.holdReview(st, func() { panic("a fit that fails") })
	waitAt(st, "Items 20 Judgments 0 of 400")
	finish()
	page.WaitText("Something went wrong on the server")
	assert.Equal(t, []string{"That did not work"}, visibleHeadings())
}

func TestAWaitingPageGoesPastProxiesAndOnlyToBrowsers(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, admin := a.NewStudy(20), a.as(a.Admin)
	path, finish := ui.StudyPath(st.ID, "/annotators"), a.holdReview(st, func() {})
	var program reply
	var asked sync.WaitGroup
	asked.Go(func() { program = admin.get(path) })
	browser := a.as(a.Admin)
	a.t.Cleanup(browser.Transport.(*http.Transport).CloseIdleConnections)
	browser.Transport = afterHeaders{browser.Transport, finish}
	waited := browser.get(path, "Accept", "text/html")
	asked.Wait()

	assert.Equal(t, "no", waited.header.Get("X-Accel-Buffering"))
	assert.Equal(t, program.header.Get("Content-Security-Policy"), waited.header.Get("Content-Security-Policy"))
	assert.NotContains(t, program.body, "Working on this page")
	_, whole, _ := strings.Cut(program.body, "<main")
	assert.Contains(t, whole, "</html>")
	assert.True(t, strings.HasSuffix(waited.body, "<main"+whole))
	assert.Equal(t, 1, strings.Count(waited.body, "<head>"))
}

// afterHeaders calls then once a response has begun.
type afterHeaders struct {
	http.RoundTripper
	then func()
}

func (a afterHeaders) RoundTrip(r *http.Request) (*http.Response, error) {
	defer a.then()
	return a.RoundTripper.RoundTrip(r)
}
