package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
)

func TestChangingThePresetKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.url + newBestWorst)
	page.Fill("Name of the study", "Feelings")
	page.Upload("Or upload a list", "words.csv", []byte(feelingList))
	page.Fill("#question-0", "Which is nicest?")
	page.Click(`.presets [href$="=likert"]`)
	page.Fill("Raters per item", "7")
	page.Click(`.presets [href$="=best-worst"]`)
	page.WaitText("Items shown together")
	assert.Equal(t, "Which is nicest?", page.Text("#question-0"))
	page.Click("Collect ratings")
	page.Click("Two rows of pictures")
	page.WaitText("Question 2")
	page.WaitText("Raters per item")
	assert.True(t, asksBeforeLeaving(page))
	page.Click("Create draft")
	page.WaitText("Open the study")
	page.WaitText("6 items, each rated by 7 people on 2 scales.")
	assert.Equal(t, "Feelings", page.Text("main h1"))
}

func asksBeforeLeaving(page *browsertest.Page) bool {
	return browsertest.Eval[bool](page, `!dispatchEvent(new Event("beforeunload", { cancelable: true }))`)
}

func TestARowsButtonKeepsThePlaceAndTheFocus(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.studyURL(a.NewStudy(45), "/items"))
	page.Click("tbody tr:nth-child(40) button")
	page.WaitFor(`document.activeElement.textContent === "Restore" && scrollY > 0`)
}

func TestTheDashboardLeavesSelectedText(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, page := a.NewStudy(20), a.signedInPage()
	page.Go(a.studyURL(st, ""))
	page.WaitText("No judgments yet")
	browsertest.Eval[chromedp.Void](page, `getSelection().selectAllChildren(document.querySelector(".verdict h2"))`)
	judgeSome(t, a.withToken(a.Tokens(st, "ann")[0]), 3)
	page.WaitText("3 of 400 judgments")
	assert.Equal(t, "No judgments yet", browsertest.Eval[string](page, `String(getSelection())`))
	browsertest.Eval[chromedp.Void](page, `getSelection().removeAllRanges()`)
	page.WaitText("One annotator cannot show")
}

// lookOnAPhone is look for a window that is 360 pixels wide, which the page must fit.
func lookOnAPhone(t *testing.T, page *browsertest.Page, name string) {
	t.Helper()
	look(page, name)
	assertFitsPhone(t, page, name)
}

func TestAnAnnotatorsMishapsAreInTheStudysWords(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(20, func(st *study.Study) {
		st.Settings.Language, st.Settings.Instructions = "de", "Bitte **genau** lesen."
		st.Settings.Wording = map[study.Phrase]string{study.AnswerMissing: "Da fehlt etwas.", study.TroubleTitle: "Das ging schief"}
	})
	page := browsertest.New(t)
	page.Viewport(360, 667)
	page.Go(a.url + "/a/" + a.Tokens(st, "ann")[0])
	lookOnAPhone(t, page, "instructions")
	page.Click("Fortfahren")
	page.Click("Weiter")
	page.WaitFor(`document.querySelector("input:invalid").validationMessage === "Da fehlt etwas."`)
	page.Press("1", "w")
	page.Click("Weiter")
	page.WaitText("Beantwortet 1")
	page.Click("Problem melden")
	lookOnAPhone(t, page, "problem")

	page.Go(fmt.Sprintf("%s/work/%d/tasks/none/feedback", a.url, st.ID))
	page.WaitText("Das ging schief")
	lookOnAPhone(t, page, "trouble")
	page.Click("Fortfahren")
	page.WaitText("Beantwortet 1")

	a.as(a.Admin).submit(fmt.Sprintf("/studies/%d/state", st.ID), "state", string(study.Paused))
	page.Go(a.url + "/a/" + a.Tokens(st, "bo")[0])
	page.Click("Fortfahren")
	page.WaitText("Die Studie ist pausiert")
	lookOnAPhone(t, page, "paused")
	page.Go(a.url + "/join/none")
	lookOnAPhone(t, page, "not-found")
}

func TestAViewersPagesFitAPhoneAndLeadNowhereForbidden(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(20, func(st *study.Study) { st.Name = strings.Repeat("unbroken_", 8) })
	for _, token := range a.Tokens(st, "ann", "bo") {
		judgeSome(t, a.withToken(token), 30)
	}
	page := a.signedInPage()
	require.Equal(t, 1, a.Count(`WITH demoted AS (UPDATE members SET role = 'viewer' RETURNING 1) SELECT count(*) FROM demoted`))
	viewer, followed := a.as(a.Admin), map[string]bool{}
	page.Viewport(360, 667)
	for _, name := range []string{"", "scores", "items", "annotators", "annotators/1", "exclusion?annotator=1", "compare", "export", "report"} {
		page.Go(a.studyURL(st, strings.TrimSuffix("/"+name, "/")))
		lookOnAPhone(t, page, "viewer-"+strings.NewReplacer("/", "-", "?", "-").Replace(name))
		assert.Zero(t, browsertest.Eval[int](page, `document.querySelectorAll("main form[method=post]").length`), name)
		for _, link := range browsertest.Eval[[]string](page, `[...document.querySelectorAll("main a")].map(a => a.pathname + a.search)`) {
			if !followed[link] {
				followed[link] = true
				assert.Equal(t, http.StatusOK, viewer.get(link).status, link)
			}
		}
	}
}
