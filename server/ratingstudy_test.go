package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/analysis"
	"extrema/internal/tabular"
	"extrema/internal/testkit/browsertest"
)

const feelingList = "text,class\njoy,noun\nrage,noun\nsleepy,adjective\nserene,adjective\nwicked,adjective\ntable,noun"

// feel gives a made-up rater's valence and arousal. They split on "wicked", and the last is alone on "table".
func feel(rater int, text string) []int {
	wobble := rater % 2
	return map[string][]int{
		"joy": {8 + wobble, 7}, "rage": {1 + wobble, 9 - wobble}, "sleepy": {4, 1 + wobble}, "serene": {7 + wobble, 2},
		"wicked": {2 + 6*wobble, 6}, "table": {5 + 4*(rater/3), 3},
	}[text]
}

func TestValenceAndArousalFromCreationToExport(t *testing.T) {
	t.Parallel()
	a := start(t)
	researcher := a.signedInPage()
	researcher.Go(a.url + newBestWorst)
	researcher.Click("Collect ratings")
	researcher.Click("Two rows of pictures")
	researcher.WaitText("Question 2")
	researcher.WaitText("Raters per item")
	researcher.Fill("Name of the study", "Feelings")
	researcher.Fill("Paste the items", feelingList)
	researcher.Fill("Raters per item", "4")
	look(researcher, "new-rating-study")
	researcher.Click("Create draft")
	researcher.WaitText("Open the study")
	researcher.WaitText("each rated by 4 people on 2 scales")
	look(researcher, "rating-draft")
	api := "/api/v1" + strings.TrimPrefix(researcher.URL(), a.url)
	researcher.Click("Open the study")

	rater := browsertest.New(t)
	rater.Go(researcher.Text("Link for annotators"))
	rater.Click("Start")
	for answered := range 6 {
		rater.WaitText(fmt.Sprint("Answered ", answered))
		given := feel(0, rater.Text("#rated"))
		rater.Press(fmt.Sprint(given[0]), fmt.Sprint(given[1]), kb.Enter)
	}
	rater.WaitText("Finished")
	for i := 1; i < 4; i++ {
		a.rateAll(api, fmt.Sprint("rater ", i), func(text string) []int { return feel(i, text) })
	}
	researcher.WaitText("from 24 ratings")
	researcher.WaitText("Within 1.5 SD of their item’s mean")
	look(researcher, "rating-dashboard")

	researcher.Click("Scores")
	researcher.WaitText("table 6.000 1.732 4 3.000")
	researcher.Click("Clean up outliers")
	researcher.Click("Leave outliers out")
	look(researcher, "rating-scores")
	researcher.Click("Apply")
	researcher.WaitText("table 5.000 0.000 3 1 3.000")
	researcher.Click("table")
	researcher.WaitText("rater 3 outlier 9")
	look(researcher, "rating-item")

	researcher.Click("Scores")
	researcher.Click("Plots")
	researcher.WaitText("arousal against valence")
	look(researcher, "rating-plots")
	researcher.Fill("class", "noun")
	researcher.WaitText("3 of 6 items")
	const dots = `document.querySelector("extrema-chart").querySelectorAll("circle")`
	researcher.WaitFor(dots + `.length === 3`)
	browsertest.Eval[chromedp.Void](researcher, `{ const dot = `+dots+`[0], { x, y } = dot.getBoundingClientRect()
		dot.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y, bubbles: true })) }`)
	researcher.WaitFor(`document.querySelector("extrema-chart").textContent.includes("rage")`)
	researcher.Fill("class", "adjective")
	researcher.WaitFor(`location.search.includes("adjective")`)

	researcher.Click("Disputes")
	researcher.WaitText("wicked 5.000 3.000 4 4")
	researcher.Click("Take the whole list, on every page")
	researcher.Fill("Raters in all", "5")
	look(researcher, "rating-disputes")
	researcher.Click("Send out for more ratings")
	researcher.WaitText("wicked 5.000 3.000 4 5")
	assert.Equal(t, 1, a.rateAll(api, "fifth", func(text string) []int { return feel(4, text) }))
	researcher.Click(`td [name=item]`)
	researcher.Click("Withdraw")
	researcher.WaitText("No item’s SD is above 2")

	researcher.Click("Export")
	researcher.Fill("#scores-format", "CSV")
	look(researcher, "rating-export")
	scores := rowsOf(t, string(researcher.Download("Download scores")))
	require.Len(t, scores, 10)
	assert.Equal(t, map[string]string{"item": "joy", "dimension": "valence", "mean": "8.500000", "sd": "0.500000", "n": "4", "outliers": "0", "class": "noun"}, scores[0])
	for _, row := range scores {
		delete(row, "class")
	}
	raw := tabular.File{Name: "judgments.xlsx", Data: researcher.Download("Download judgments")}
	assert.ElementsMatch(t, scores, rowsOf(t, resultsOf(t, raw, analysis.UsualTrim)))

	researcher.Viewport(360, 667)
	for _, view := range []string{"", "plots", "disputes"} {
		researcher.Go(a.url + strings.TrimPrefix(api, "/api/v1") + "/scores?sd=0.1&view=" + view)
		researcher.Screenshot("rating-phone-" + view)
		assert.LessOrEqual(t, browsertest.Eval[int](researcher, `document.documentElement.scrollWidth`), 360)
	}

	admin := a.as(a.Admin)
	assert.Len(t, rowsOf(t, admin.get(api+"/scores?dimension=valence&only=0:adjective").body), 2)
	assert.Contains(t, admin.get(api+"/reliability?only=0:adjective").body, "There is no parameter")
	assert.Contains(t, admin.get(strings.TrimPrefix(api, "/api/v1")+"/scores?view=means&dimension=valence&by=class&only=0:adjective").body, "1.000 to 9.000")
	assert.Equal(t, "class,score,stderr,items\nadjective,5.750000,1.750000,2\n", admin.get(api+"/scores?dimension=valence&by=class&only=0:adjective").body)
	assert.Contains(t, admin.get(strings.TrimPrefix(api, "/api/v1")+"/report").body, "Alpha, interval")
	for _, page := range []string{"/scores?view=means", "/scores?only=x&view=plots", "/items/4", "/annotators", "/annotators/1", "/settings", "/settings/quality", "/preview", "/items"} {
		assert.Equal(t, http.StatusOK, admin.get(strings.TrimPrefix(api, "/api/v1")+page).status, page)
	}
}
