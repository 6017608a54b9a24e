package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExtendingALexiconInTheBrowser(t *testing.T) {
	t.Parallel()
	a := start(t)
	lexicon := "item,score\n"
	for i := range 40 {
		lexicon += fmt.Sprintf("%d,%.3f\n", 10*i, float64(i)/40)
	}
	page := a.signedInPage()
	page.Go(a.url + newBestWorst)
	page.Fill("Name of the study", "This year")
	page.Fill("Paste the items", "55\n205\n345\n100")
	page.Click("Extend a published lexicon")
	page.Upload("Published scores", "lexicon.csv", []byte(lexicon))
	page.WaitText("3 new items will be judged among 30 anchors, from “0” (0) to “390” (0.975).")
	page.WaitText("already published, and keep their scores: 1.")
	page.Fill("Question", "Which is the largest?")
	page.Fill("Label for best", "Largest")
	page.Fill("Label for worst", "Smallest")
	look(page, "extend-form")
	page.Click("Create draft")
	page.WaitText("Preview")

	admin := a.as(a.Admin)
	require.Equal(t, http.StatusOK, admin.get("/studies/1/scores").status, "before any judgment")
	admin.postJSON("/api/v1/studies/1/state", `{"state": "open"}`)
	judgeNumbers(t, a.annotatorByAPI(admin, "/api/v1/studies/1", "ann"))
	anchors := 0
	for _, row := range rowsOf(t, admin.get("/api/v1/studies/1/scores").body) {
		if want := numberIn(t, row["item"]) / 400; row["published"] != "" {
			anchors++
			assert.InDelta(t, want, numberIn(t, row["score"]), 1e-9)
		} else {
			assert.InDelta(t, want, numberIn(t, row["score"]), 0.15)
		}
	}
	assert.Equal(t, 30, anchors)
	page.Click("Scores")
	page.WaitText("the anchors come back with r = 0.9")
	look(page, "extend-scores")
	assert.Contains(t, admin.get("/studies/1/report").body, "30 were anchors from a published lexicon")
	for _, path := range []string{"scores?view=plots", "scores?view=means", "scores?method=counting", "items/4", "items/0", "export"} {
		r := admin.get("/studies/1/" + path)
		assert.Equal(t, http.StatusOK, r.status, path)
		assert.NotContains(t, r.body, "NaN", path)
	}
	assert.Equal(t, http.StatusUnprocessableEntity, admin.get("/api/v1/studies/1/scores?scale=0-1").status)
}

func TestExtendingALexiconByTheAPI(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin := a.as(a.Admin)
	create := func(row, items, more string) reply {
		var rows []string
		for i := range 12 {
			rows = append(rows, fmt.Sprintf(row, i))
		}
		return admin.postJSON("/api/v1/studies", `{"name": "More", "published": [`+strings.Join(rows, ",")+`], "items": `+items+more+`}`)
	}
	const withTexts, fig = `{"item": "p%[1]d", "text": "word %[1]d", "score": %[1]d}`, `[{"id": "n", "text": "fig"}]`
	assert.Contains(t, create(`{"item": "p%[1]d", "score": %[1]d}`, fig, "").body, "need both too")
	assert.Contains(t, create(withTexts, `[{"id": "p3", "text": "fig"}]`, "").body, "an id of its own")
	assert.Contains(t, create(withTexts, `[{"text": "word 3"}]`, "").body, "already have a published score")
	assert.Contains(t, create(withTexts, fig, `, "preset": "likert"`).body, "Only a best-worst study")
	require.Equal(t, http.StatusCreated, create(withTexts, fig, "").status)
	anchors := a.ledgerAt("/studies/1").Anchors()
	require.Len(t, anchors, 12)
	assert.Equal(t, "word 11", anchors[11].Text)
	assert.Equal(t, 11.0, anchors[11].Score)
}

func TestSharedAnchorsAreNoAgreementBetweenStudies(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin := a.as(a.Admin)
	var rows []string
	for i := range 12 {
		rows = append(rows, fmt.Sprintf(`{"item": "word %c", "score": %d}`, 'a'+i, i))
	}
	for i, item := range []string{"fig", "plum"} {
		admin.postJSON("/api/v1/studies", `{"name": "Batch", "published": [`+strings.Join(rows, ",")+`], "items": [{"text": "`+item+`"}]}`)
		workAlphabetically(t, a.annotatorByAPI(admin, fmt.Sprint("/api/v1/studies/", i+1), "ann"), i == 1)
	}
	assert.Regexp(t, `Spearman’s ρ(<[^>]*>|\s)+−(0\.9|1\.0)`, admin.get("/studies/1/compare?with=2").body, "the two judged in opposite ways")
}
