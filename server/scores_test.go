package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/design/simulate"
	"extrema/internal/importer/media"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/internal/testkit/storetest"
	"extrema/views/ui"
)

func TestTheScoresTabShowsWhatItsDownloadHolds(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.importSimulated(4, simulate.Config{Items: 60, Noise: 0.5, Seed: 1}, simulate.Config{Items: 60, Noise: 0.8, Seed: 2})
	page := a.signedInPage()
	for _, method := range []string{"counting", "plackett-luce", "weighted", "bradley-terry"} {
		page.Go(a.studyURL(st, "/scores?dimension=arousal&scale=0-100&method="+method))
		file := rowsOf(t, string(page.Download("Download CSV")))
		for i, row := range shownRows(page) {
			assert.Equal(t, []string{file[i]["item"], file[i]["rank"], file[i]["best"]}, []string{row["Item"], row["Rank"], row["Best"]})
			assert.InDelta(t, numberIn(t, file[i]["score"]), numberIn(t, row["Score"]), 0.0501)
			assert.InDelta(t, numberIn(t, file[i]["stderr"]), numberIn(t, row["Std. error"]), 0.0501)
		}
	}
	lookOnPhone(t, page, "ranking")
	page.Click("Next")
	page.WaitText("Page 2 of 2")
	last := shownRows(page)[9]
	assert.Equal(t, []string{"60", "0.0"}, []string{last["Rank"], last["Score"]})
	page.Fill("Search the items", strings.ToUpper(last["Item"]))
	page.Click("Show")
	page.WaitFor(`location.search.includes("q=")`)
	page.Click("tbody tr:last-child th a")
	page.WaitText("Bradley-Terry score 0.0")
	page.WaitText("Rank 60 of 60")
	lookOnPhone(t, page, "rivals")

	page.Click("← All scores")
	page.Click("Plots")
	page.WaitText("Counting score against Bradley-Terry score")
	page.WaitText("valence against arousal")
	lookOnPhone(t, page, "plots")
	page.Click("Disputes")
	page.WaitText("dissent in 4 judgments")
	lookOnPhone(t, page, "disputes")
	page.Click("Coverage")
	page.WaitText("All 60 items that have been shown are linked")
}

func TestScoresInBlocksAreRankedAndAveraged(t *testing.T) {
	t.Parallel()
	a := start(t)
	list := storetest.Items(24)
	list.Columns = []string{"note", "system"}
	for i := range list.Items {
		list.Items[i].Block, list.Items[i].Extra = fmt.Sprint("prompt ", i/4), []string{fmt.Sprint("no. ", i), "ABCD"[i%4:][:1]}
	}
	st := study.New(study.BestWorst)
	st.Name, st.State = "Systems", study.Open
	require.NoError(t, a.CreateStudy(t.Context(), a.Admin.ID, st, list))
	page := a.signedInPage()
	page.Go(a.studyURL(st, "/scores"))
	page.WaitText("No scores yet")
	look(page, "scores-empty")

	ann := a.withToken(a.Tokens(st, "ann")[0])
	judgeSome(t, ann, 2)
	for _, order := range []string{"score", "-score"} {
		page.Go(a.studyURL(st, "/scores?sort="+order))
		rows := shownRows(page)
		assert.NotEqual(t, "–", rows[7]["Score"])
		assert.Equal(t, "–", rows[8]["Score"], "items without a score come last either way")
	}
	lookOnPhone(t, page, "ranking-few")
	page.Click("Coverage")
	page.WaitText("Items shown 8 of 24")
	lookOnPhone(t, page, "coverage")

	judgeNumbers(t, ann)
	page.Go(a.studyURL(st, "/scores?method=counting"))
	page.Click("prompt 1")
	page.WaitText("Only block prompt 1 is shown")
	page.WaitText("1 D word 7 1.000")
	assert.Equal(t, []string{"word 7", "word 5", "word 6", "word 4"}, listedItems(page))
	page.Click("word 6")
	page.WaitText("Rank 2 of 4 in its block")
	page.WaitText("It won 1 comparison and lost 1, against 2 items")
	page.Click("← All scores")
	page.Click("Means")
	page.WaitText("D 2.811")
	lookOnPhone(t, page, "means")
	lowest := rowsOf(t, string(page.Download("Download CSV")))[3]
	assert.Equal(t, []string{"A", "-2.811"}, []string{lowest["system"], fmt.Sprintf("%.3f", numberIn(t, lowest["score"]))})
	assert.Positive(t, numberIn(t, lowest["stderr"]), "equal scores are not certain ones")
}

func TestAnAdaptiveStudyIsNotOfferedCounting(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin := a.as(a.Admin)
	api := createByAPI(t, admin, 30, `{"kind": "adaptive", "tuple_size": 4, "budget": 60}`)
	judgeSome(t, a.annotatorByAPI(admin, api, "ann"), 10)
	pages := strings.TrimPrefix(api, "/api/v1")
	for _, page := range []string{"/scores", "/scores?view=plots", "/items/0"} {
		r := admin.get(pages + page)
		assert.Equal(t, http.StatusOK, r.status)
		assert.NotContains(t, r.body, "Counting", page)
		assert.NotContains(t, r.body, `"counting"`, page)
	}
	assert.Contains(t, admin.get(pages+"/scores?method=counting").body, "cannot score an adaptive study")
}

func TestResultsPagesRefuseWhatIsNotThere(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, admin := a.NewStudy(20), a.as(a.Admin)
	judgeSome(t, a.withToken(a.Tokens(st, "ann")[0]), 3)
	for page, status := range map[string]int{
		"/scores?method=elo": 422, "/scores?dimension=size": 422, "/scores?scale=7": 422, "/scores?view=means&by=size": 422,
		"/scores?view=other": 404, "/items/20": 404, "/items/-1": 404, "/annotators/2": 404, "/exclusion": 404,
		"/scores?page=99&sort=none&q=%00": 200, "/scores?view=disputes": 200, "/scores?view=means": 200, "/exclusion?annotator=1": 200,
	} {
		assert.Equal(t, status, admin.get(ui.StudyPath(st.ID, page)).status, page)
	}
}

func TestAPictureIsShownWithItsScoreUntilItIsWithdrawn(t *testing.T) {
	t.Parallel()
	a := start(t)
	list := storetest.Items(8)
	var uploads []tabular.File
	for i := range list.Items {
		list.Items[i].Media = fmt.Sprint(i, ".png")
		uploads = append(uploads, tabular.File{Name: list.Items[i].Media, Data: picture(t, i)})
	}
	files, err := media.List(uploads)
	require.NoError(t, err)
	st := study.New(study.BestWorst)
	st.Name = "Pictures"
	require.NoError(t, a.CreateStudy(t.Context(), a.Admin.ID, st, list, files...))
	a.as(a.Admin).submit(ui.StudyPath(st.ID, "/state"), "state", "open")
	judgeNumbers(t, a.withToken(a.Tokens(st, "ann")[0]))
	page := a.signedInPage()
	page.Go(a.studyURL(st, "/scores"))
	page.WaitFor(`[...document.querySelectorAll("tbody img")].filter(img => img.naturalWidth).length === 8`)
	page.Click("word 3")
	page.WaitFor(`document.querySelector(".item-card img")?.naturalWidth`)
	lookOnPhone(t, page, "item-picture")
	page.Click("Withdraw")
	page.WaitText("Withdrawn")
	page.Go(a.studyURL(st, "/items/3"))
	page.WaitText("This item is withdrawn")
	page.Click("← All scores")
	page.WaitText("7 items are scored")
	page.Click("word 7")
	page.WaitText("Rank 1 of 7")
	assert.Contains(t, page.URL(), "/items/7", "later items keep their addresses")
}
