package server_test

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
	"extrema/server"
	"extrema/store"
	"extrema/views/ui"
)

func asDraft(st *study.Study) { st.State = study.Draft }

// designForm returns the Design form's fields for a study of the default question. The changed ones replace the usual.
func designForm(st *study.Study, changed ...string) []string {
	d, sent := study.DefaultDimension(), url.Values{}
	usual := []string{"name", st.Name, "question", d.Question, "best", d.Best, "worst", d.Worst, "dimension", d.Name}
	var fields []string
	for all := slices.Concat(changed, usual); len(all) > 0; all = all[2:] {
		if !sent.Has(all[0]) {
			sent.Set(all[0], all[1])
			fields = append(fields, all[:2]...)
		}
	}
	return fields
}

func TestAnOlderTabSavesOnlyWhatItsUserChanged(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, admin := a.NewStudy(20, asDraft), a.as(a.Admin)
	path := ui.StudyPath(st.ID, "/settings")
	shown := admin.get(path).hidden("shown")
	save := func(changed ...string) reply {
		return admin.submit(path, designForm(st, append(changed, "shown", shown, "design", "fixed", "factor", "2", "judgments", "10", "size", "4")...)...)
	}
	require.Equal(t, http.StatusOK, save("question", "Newer?", "design", "adaptive", "budget", "600", "target", "0.8").status)
	require.Equal(t, http.StatusOK, save("name", "Renamed").status)
	now := a.Ledger(st).Study
	assert.Equal(t, "Renamed", now.Name)
	assert.Equal(t, "Newer?", now.Dimensions[0].Question)
	assert.Equal(t, study.Design{Kind: study.Adaptive, TupleSize: 4, JudgmentsPerTuple: 1, Budget: 600, Seed: st.Design.Seed}, now.Design)
	assert.Equal(t, study.Goal{Reliability: 0.8, Stop: true}, now.Settings.Goal)

	for words, changed := range map[string][]string{"questions": {"best", "Most", "size", "5"}, "design factor": {"factor", "3"}} {
		r := save(changed...)
		assert.Equal(t, http.StatusConflict, r.status)
		assert.Contains(t, r.body, "Someone has changed the "+words+" since")
	}
	assert.Equal(t, now, a.Ledger(st).Study)
}

func TestSavingThePayLeavesANewerTarget(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, page := a.NewStudy(20), a.signedInPage()
	admin, api := a.as(a.Admin), fmt.Sprintf("/api/v1/studies/%d/goal", st.ID)
	page.Go(a.studyURL(st, ""))
	admin.postJSON(api, `{"reliability": 0.99, "stop": true}`)
	page.WaitFor(`document.querySelector("[name=stop]").checked`)
	page.Click("[name=stop]")
	page.Fill("Hourly pay", "12")
	page.Click("Save the target")
	page.WaitText("Saved.")
	assert.Equal(t, study.Goal{Reliability: 0.99, HourlyPay: 12}, a.Ledger(st).Study.Settings.Goal)

	// The server asks for this call's body once it has read the study, and another call comes between.
	body := io.MultiReader(readerFunc(func() { admin.postJSON(api, `{"reliability": 0.95}`) }), strings.NewReader(`{"hourly_pay": 15}`))
	slow := a.as(a.Admin)
	slow.Transport.(*http.Transport).ExpectContinueTimeout = patience
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, a.url+api, body)
	require.NoError(t, err)
	request.Header, request.ContentLength = http.Header{"Expect": {"100-continue"}, "Authorization": {"Bearer " + slow.token}}, 18
	response, err := slow.Do(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, study.Goal{Reliability: 0.95, HourlyPay: 15}, a.Ledger(st).Study.Settings.Goal)
}

// A readerFunc is an empty reader that calls the function when it is read.
type readerFunc func()

func (f readerFunc) Read([]byte) (int, error) {
	f()
	return 0, io.EOF
}

func TestHiddenFieldsHaveNoEffect(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, page := a.NewStudy(20, asDraft), a.signedInPage()
	save := func() *study.Study {
		page.Press(kb.Enter)
		page.WaitText("Saved.")
		defer page.Go(a.studyURL(st, "/settings"))
		return a.Ledger(st).Study
	}
	page.Go(a.studyURL(st, "/settings"))
	page.Click("Fine-tune the design")
	page.Fill("Design factor", "0")
	page.Fill("#judgments", "0.5")
	page.Click("[value=adaptive]")
	page.Fill("Target reliability", "0.8")
	require.True(t, save().Settings.Goal.Stop)

	page.Click("[value=fixed]")
	fixed := save()
	assert.Equal(t, study.StandardDesign(), fixed.Design)
	assert.False(t, fixed.Settings.Goal.Stop)

	page.Click("Fine-tune the design")
	page.Fill("Design factor", "0")
	page.Press(kb.Enter)
	page.WaitText("factor of 0 gives too few tuples")
}

func TestRewordingARunningStudyAsksFirst(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, admin := a.NewStudy(20), a.as(a.Admin)
	path, best := ui.StudyPath(st.ID, "/settings"), func() string { return a.Ledger(st).Study.Dimensions[0].Best }
	assert.Equal(t, http.StatusOK, admin.submit(path, designForm(st, "dimension", "valence", "judgments", "3")...).status)

	page := a.signedInPage()
	page.DisableJavaScript()
	page.Go(a.url + path)
	page.Fill("Label for best", "Worst")
	page.Fill("Label for worst", "Best")
	page.Click("button.primary")
	page.WaitText("if the labels change sides")
	page.Screenshot("ask-first")
	assert.Equal(t, "Best", best())
	page.Click("button.primary")
	page.WaitText("Saved.")
	assert.Equal(t, "Worst", best())
}

func TestAddingItemsStatesItsCostFirst(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin := a.as(a.Admin)
	for _, edit := range []func(*study.Study){
		func(*study.Study) {},
		func(st *study.Study) { st.Design.Kind = study.Adaptive },
	} {
		st := a.NewStudy(20, edit)
		wanted := func() int {
			progress, err := a.Progress(t.Context(), a.Ledger(st).Study)
			require.NoError(t, err)
			return progress.Wanted
		}
		before, path, items := wanted(), ui.StudyPath(st.ID, "/more-items"), "late\nlater\n"+a.Ledger(st).Items[0].Text
		cost := admin.submit(path, "items", items).hidden("agreed")
		require.Equal(t, before, wanted())
		assert.Equal(t, http.StatusConflict, admin.submit(path, "items", items+"\nlatest", "agreed", cost).status, "another list costs more")
		assert.Equal(t, http.StatusOK, admin.submit(path, "items", items, "agreed", cost).status)
		assert.Contains(t, cost, fmt.Sprintf("Adding 2 items asks for %d more judgments", wanted()-before))
	}
}

func TestANewLinkAsksFirst(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(20)
	a.Tokens(st, "ann")
	assert.Regexp(t, `/link" data-confirm="Their present link will stop`, a.as(a.Admin).get(ui.StudyPath(st.ID, "/annotators/1")).body)
}

func TestEveryPageCountsAlikeAfterAWithdrawal(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, admin := a.NewStudy(20), a.as(a.Admin)
	ann := a.withToken(a.Tokens(st, "ann")[0])
	for range 40 {
		ann.postJSON("/api/v1/task/"+decode[turn](t, ann.get("/api/v1/task")).Task.ID, `{"best": 1, "worst": 2}`)
	}
	require.NoError(t, a.SetWithdrawn(t.Context(), st.ID, 0, true))
	studies, err := a.Studies(t.Context(), a.Admin.ID)
	require.NoError(t, err)
	require.NoError(t, a.CountAnswers(t.Context(), studies))
	assert.Equal(t, [2]int{19, 32}, [2]int{studies[0].Items, studies[0].Answers})
	assert.Contains(t, admin.get(ui.StudyPath(st.ID, "/items")).body, "has 19 items, and 1 withdrawn")
}

func TestSigningInLeadsToThePageThatWasAskedFor(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.visitor().submit(server.InvitationPath(a.credential(a.Admin, store.Invitation)), "email", "admin@example.org", "new_password", password)
	asked := ui.StudyPath(a.NewStudy(20).ID, "/items?q=word+1")
	visitor := a.visitor()
	require.Equal(t, asked, visitor.get(asked).hidden("next"))
	assert.Equal(t, asked, visitor.submit("/sign-in", "email", "admin@example.org", "password", "mistyped", "next", asked).hidden("next"))

	visitor.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for next, want := range map[string]string{asked: asked, "//example.org": "/", `/\example.org`: "/", "/\t/example.org": "/", "https://example.org/a": "/"} {
		assert.Equal(t, want, visitor.submit("/sign-in", "email", "admin@example.org", "password", password, "next", next).header.Get("Location"))
	}
}

func TestItemsAreSortedAndFoundAsInADictionary(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin := a.as(a.Admin)
	words := "Zebra\napple\nÉclair\nStraße\nroom 10\nroom 9\nroom 0\nroom 100"
	path := admin.submit("/studies", "name", "x", "items", words, "question", "?", "best", "Most", "worst", "Least").path
	links := func(query string) (texts, addresses []string) {
		for _, link := range regexp.MustCompile(`<a href="([^"]*/items/\d[^"]*)"><bdi[^>]*>([^<]*)`).FindAllStringSubmatch(admin.get(path+"/items?"+query).body, -1) {
			texts, addresses = append(texts, link[2]), append(addresses, html.UnescapeString(link[1]))
		}
		return texts, addresses
	}
	for query, want := range map[string][]string{
		"sort=text":           {"apple", "Éclair", "room 0", "room 9", "room 10", "room 100", "Straße", "Zebra"},
		"q=eclair":            {"Éclair"},
		"q=STRASSE":           {"Straße"},
		"q=room+1&sort=-text": {"room 100", "room 10"},
	} {
		texts, addresses := links(query)
		require.Equal(t, want, texts, query)
		assert.Contains(t, html.UnescapeString(admin.get(addresses[0]).body), `href="`+path+"/items?"+query+`">← All items`)
	}
}

func TestARefusedRadioButtonIsMarked(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.url + newBestWorst)
	page.Fill("Name of the study", "Blocks")
	page.Upload("Or upload a list", "list.csv", []byte("text,block\na,1\nb,1\nc,2\nd,2\ne,2\n"))
	page.WaitText("was read")
	page.Fill("#question-0", "Which?")
	page.Fill("#best-0", "Most")
	page.Fill("#worst-0", "Least")
	page.Click("[value=adaptive]")
	page.Click("Create draft")
	page.WaitFor(`document.querySelector("[data-refusal]")?.textContent.includes("cannot have blocks")`)
	assert.True(t, browsertest.Eval[bool](page, `document.activeElement.matches("[value=adaptive][aria-invalid=true]")`))
	look(page, "refused-radio")
}
