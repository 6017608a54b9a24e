package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/testkit/storetest"
	"extrema/server"
	"extrema/views/ui"
)

func TestEveryLinkAndCookieHasTheBaseURLsPrefix(t *testing.T) {
	t.Parallel()
	a := startOn(t, storetest.New(t), "https://lab.example/bws/")
	st := a.NewStudy(20)
	admin := a.as(a.Admin)
	// A proxy may pass the prefix on, or strip it.
	for _, path := range []string{"/bws" + ui.StudyPath(st.ID, ""), ui.StudyPath(st.ID, "")} {
		r := admin.get(path)
		require.Equal(t, http.StatusOK, r.status)
		assert.Contains(t, r.body, "https://lab.example/bws/join/"+st.Link)
		assert.NotRegexp(t, `(href|src|action)="/([^b]|b[^w])`, r.body)
	}
	visitor := a.visitor()
	visitor.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	r := visitor.do(http.MethodPost, "/bws/join/"+st.Link, "", nil, "Cookie", "extrema_door=from-the-welcome-page")
	assert.Equal(t, "/bws"+ui.WorkPath(st.ID, ""), r.header.Get("Location"))
	require.Len(t, r.header.Values("Set-Cookie"), 2)
	for _, cookie := range r.header.Values("Set-Cookie") {
		assert.Regexp(t, `Path=/bws/;.*HttpOnly; Secure; SameSite=Lax`, cookie)
	}
}

func TestABaseURLThatLinksAndCookiesCannotHoldIsRefused(t *testing.T) {
	t.Parallel()
	for _, base := range []string{"lab.example", "https://lab.example/études", "https://lab.example/a b", "https://lab.example//x", "https://lab.example/?a", "https://me@lab.example"} {
		_, err := server.New(nil, server.Config{BaseURL: base})
		assert.ErrorContains(t, err, "must look like", base)
	}
}

// The proxy knows only the prefix, and the browser fails the test on any request that fails.
func TestScriptsWorkUnderAPrefix(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewUnstartedServer(nil)
	base := "http://" + proxy.Listener.Addr().String() + "/lab/bws"
	a := startOn(t, storetest.New(t), base)
	target, err := url.Parse(a.url)
	require.NoError(t, err)
	proxy.Config.Handler = http.StripPrefix("/lab/bws", httputil.NewSingleHostReverseProxy(target))
	proxy.Start()
	t.Cleanup(proxy.Close)
	a.url = base

	page := a.signedInPage()
	page.Go(base + newBestWorst)
	fillDraft(page)
	pictures, list := fstest.MapFS{}, "media\n"
	for i := range 8 {
		pictures[fmt.Sprint(i, ".png")] = &fstest.MapFile{Data: picture(t, 30*i)}
		list += fmt.Sprint(i, ".png\n")
	}
	page.Upload("Images, sounds or videos", "pictures.zip", zipped(t, pictures))
	page.Upload("Or upload a list", "list.csv", []byte(list))
	page.WaitFor(`!!document.querySelector('input[name="seen"]')?.value`)
	st, annotator := a.openDraft(page)
	annotator.WaitFor(allMediaLoaded)
	annotator.Press("1", "w", kb.Enter)
	page.WaitText("1 of 160")
	page.Go(a.studyURL(st, "/report"))
	page.WaitFor(`!!document.querySelector("extrema-chart svg")`)
	for _, request := range append(page.Requests(), annotator.Requests()...) {
		assert.Regexp(t, "^(data:|"+base+"/)", request.URL)
	}
}

func TestEveryPagesLinksWorkUnderAPrefix(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	plain := startOn(t, db, "")
	plain.paidStudy()
	plain.importSimulatedRatings()
	pages := startOn(t, db, "http://lab.example/bws").as(db.Admin).crawl("/bws/")
	require.Greater(t, len(pages), 40)
	for path, page := range pages {
		assert.Equal(t, http.StatusOK, page.status, path)
		for _, match := range regexp.MustCompile(`(?:=\"|&#34;)(/[\w/-]*)`).FindAllStringSubmatch(page.body, -1) {
			assert.True(t, strings.HasPrefix(match[1], "/bws/"), "%s in %s", match[1], path)
		}
	}
}
