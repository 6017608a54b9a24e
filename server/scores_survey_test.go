package server_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/design/simulate"
	"extrema/internal/study"
	"extrema/views/ui"
)

// importSurvey has 60 simulated respondents, of whom the last 20 take the opposite view.
func (a *app) importSurvey() *study.Study {
	return a.importSimulated(30, simulate.Config{Items: 12, Annotators: 60, Noise: 0.5, Taste: 0.5, Minority: 1.0 / 3, MinorityAgreement: -0.5, Seed: 1})
}

func TestAnImportedSurveyOpensWithItsShares(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, page, admin := a.importSurvey(), a.signedInPage(), a.as(a.Admin)
	table := func(query string) []map[string]string {
		return rowsOf(t, admin.get("/api/v1"+ui.StudyPath(st.ID, "/respondents?")+query).body)
	}
	page.Go(a.studyURL(st, ""))
	page.WaitText("60 respondents")
	page.Screenshot("survey-dashboard")
	page.Click("See the shares")
	page.WaitText("The shares sum to 100")
	lookOnPhone(t, page, "survey-shares")
	shares := table("show=shares")
	for i, row := range shownRows(page) {
		assert.Equal(t, shares[i]["item"], row["Item"])
		assert.InDelta(t, numberIn(t, shares[i]["share"]), numberIn(t, row["Share"]), 0.051)
	}
	assert.Equal(t, table("show=people"), rowsOf(t, string(page.Download("Download respondents"))))

	page.Click("Segments")
	page.WaitText("Respondents fall into 2 segments")
	page.WaitText("Segment 2 has 20 respondents (33%)")
	lookOnPhone(t, page, "survey-segments")
	page.Fill("Segments", "3")
	page.WaitText("divided into 3 segments")
	assert.Len(t, rowsOf(t, string(page.Download("Download CSV"))), 3*12)

	page.Click("TURF")
	page.Fill("Favourites that count", "1")
	page.WaitText("is their favourite")
	assert.InDelta(t, numberIn(t, table("show=turf&top=1")[1]["reach"]), numberIn(t, shownRows(page)[1]["Reach"][:4]), 0.051)
	page.Screenshot("survey-reach")

	page.Click("What if")
	page.Click(shares[0]["item"])
	page.Click(shares[5]["item"])
	page.Click("Show the choices")
	page.WaitText("Of these 2")
	lookOnPhone(t, page, "survey-choice")
	assert.Equal(t, table("show=choice&offer="+shares[0]["item"]+"&offer="+shares[5]["item"]), rowsOf(t, string(page.Download("Download CSV"))))

	page.Click("Ranking")
	page.Fill("Split by", "segment")
	page.WaitText("bound to differ")
}

func TestASurveysResultsByAPIAndReport(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, admin := a.importSurvey(), a.as(a.Admin)
	get := func(page string) string { return admin.get(ui.StudyPath(st.ID, page)).body }
	api := "/api/v1" + ui.StudyPath(st.ID, "")

	path := filepath.Join(t.TempDir(), "judgments.csv")
	require.NoError(t, os.WriteFile(path, []byte(admin.get(api+"/judgments").body), 0o600))
	run := command(t)
	for _, show := range []string{"shares", "segments", "turf"} {
		sameCells(t, run("respondents", path, "--show", show), rowsOf(t, admin.get(api+"/respondents?show="+show).body), show)
	}
	assert.Empty(t, rowsOf(t, admin.get(api+"/groups?by=segment&show=test").body)[0]["p"], "segments are not tested against the answers that made them")
	for _, query := range []string{"show=all", "segments=9", "top=x", "show=choice", "offer=nothing", "by=age", "sgements=2"} {
		assert.Equal(t, http.StatusUnprocessableEntity, admin.get(api+"/respondents?"+query).status, query)
	}
	assert.Contains(t, get("/report"), "gave 2 segments of 40 and 20 respondents")
	assert.Contains(t, get("/export"), "A row per respondent")
	assert.Contains(t, get("/scores?method=counting"), "Std. error", "links to the ranking still lead there")

	admin.attach(ui.StudyPath(st.ID, "/attributes"), []attachment{{"attributes", "people.csv", attributesOf(60)}})
	assert.Contains(t, get("/scores?view=shares&split=country"), "south has 15 respondents")
	require.NoError(t, a.SetExcluded(t.Context(), st.ID, 2, true))
	assert.Len(t, rowsOf(t, admin.get(api+"/respondents?show=people").body), 59)

	words := a.importSimulated(2, simulate.Config{Items: 60, Annotators: 40, Noise: 1, Seed: 1})
	assert.NotContains(t, admin.get(ui.StudyPath(words.ID, "/scores")).body, "TURF", "nobody met the items repeatedly")
	assert.Equal(t, http.StatusUnprocessableEntity, admin.get("/api/v1"+ui.StudyPath(a.importSimulatedRatings().ID, "/respondents")).status)
}

func TestSplittingASurveyWithoutSegmentsSaysSo(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, admin := a.importSimulated(20, simulate.Config{Items: 12, Annotators: 40, Noise: 0.5, Seed: 1}), a.as(a.Admin)
	for _, view := range []string{"shares", "ranking"} {
		page := admin.get(ui.StudyPath(st.ID, "/scores?split=segment&view="+view))
		assert.Equal(t, http.StatusOK, page.status)
		assert.Contains(t, page.body, "do not fall into segments, so there are none to split by")
		assert.Contains(t, page.body, "Split by", "so that it can be undone")
	}
	assert.Equal(t, http.StatusUnprocessableEntity, admin.get("/api/v1"+ui.StudyPath(st.ID, "/groups?by=segment")).status)
}
