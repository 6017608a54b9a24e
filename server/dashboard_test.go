package server_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/design"
	"extrema/internal/design/simulate"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
	"extrema/views/ui"
)

// importSimulated imports a study of the standard tuples, with a dimension for each world.
func (a *app) importSimulated(perTuple int, worlds ...simulate.Config) *study.Study {
	a.t.Helper()
	var datasets []*study.Dataset
	for i, config := range worlds {
		data, err := simulate.New(config).Fixed(design.Spec{Size: 4, Factor: 2, Seed: 1}, perTuple)
		require.NoError(a.t, err)
		data.Dimension = []string{"valence", "arousal"}[i]
		datasets = append(datasets, data)
	}
	c, err := importer.CollectJudgments(datasets)
	return a.keep("Simulated words", c, err)
}

func TestTheDashboardFollowsJudgmentsOnAnotherServer(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, other := a.NewStudy(20), startOn(t, a.DB, "")
	page := a.signedInPage()
	page.Go(a.studyURL(st, ""))
	page.WaitText("No judgments yet")
	look(page, "dashboard-empty")

	page.Fill("Hourly pay", "12")
	annotator := other.withToken(a.Tokens(st, "ann")[0])
	judgeSome(t, annotator, 3)
	page.WaitText("3 of 400 judgments")
	page.WaitText("One annotator cannot show whether others would agree")
	look(page, "dashboard-alone")
	second := other.withToken(a.Tokens(st, "bo")[0])
	judgeSome(t, second, 1)
	page.WaitText("Too few judgments to tell")
	look(page, "dashboard-few")
	judgeSome(t, annotator, 18)
	judgeSome(t, second, 18)
	page.WaitText("from 40 judgments")
	page.WaitFor(`document.querySelector("extrema-chart svg")`)
	assert.Equal(t, "12", page.Text("Hourly pay"), "updates leave what is being typed")

	other.as(a.Admin).submit(fmt.Sprintf("/studies/%d/annotators/1/exclude", st.ID))
	page.WaitText("from 19 judgments")
	page.WaitText("One annotator cannot show whether others would agree")
}

func TestTheDashboardOfAnImportWithTwoDimensions(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.importSimulated(4, simulate.Config{Items: 200, Annotators: 10, Noise: 0.4, Seed: 1}, simulate.Config{Items: 200, Annotators: 10, Noise: 1.2, Clickers: 0.1, Seed: 2})
	page := a.signedInPage()
	page.Go(a.studyURL(st, ""))
	page.WaitText("The scores are as reliable as you asked for")
	page.WaitText("“arousal” holds the study back. Raise the judgments per tuple")
	page.WaitText("the one that holds the study back: arousal")
	page.Click(".dimension-cards a:last-child")
	page.WaitText("Reaching 0.90 takes more than is planned")
	page.Fill("Hourly pay", "12")
	page.Click("Save the target")
	page.WaitText("at 12 an hour")
	page.WaitText("1 annotator may be careless")
	look(page, "dashboard-dimensions")

	page.Fill("Target reliability", "0.999")
	page.Click("Save the target")
	page.WaitText("This design cannot reach 0.999")
	page.Viewport(360, 700)
	look(page, "dashboard-phone")
	assert.LessOrEqual(t, browsertest.Eval[int](page, `document.documentElement.scrollWidth`), 360)
}

func TestAFewItemsAtTheTargetMayBeLuck(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.importSimulated(3, simulate.Config{Items: 16, Annotators: 6, Noise: 0.6, Seed: 1})
	page := a.signedInPage()
	page.Go(a.studyURL(st, ""))
	page.WaitText("At the target of 0.90, but that may be luck")
	lookOnPhone(t, page, "dashboard-unsure")
}

func (a *app) importSimulatedRatings() *study.Study {
	world := simulate.New(simulate.Config{Items: 100, Seed: 1})
	set, random := &study.RatingSet{Items: world.Items, Dimension: "valence"}, world.Rand(1)
	for rater := range int32(8) {
		set.Annotators = append(set.Annotators, world.Annotators[rater].Name)
		for item, truth := range world.Truth {
			value := min(max(math.Round(5+truth+1.2*random.NormFloat64()), 1), 9)
			set.Ratings = append(set.Ratings, study.Rating{Item: int32(item), Annotator: rater, Value: value})
		}
	}
	c, err := importer.CollectRatings([]*study.RatingSet{set})
	return a.keep("Simulated words", c, err)
}

func TestTheDashboardOfARatingStudy(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.studyURL(a.importSimulatedRatings(), ""))
	page.WaitText("To make room for them, raise the ratings per item to")
	page.WaitText("Within 1.5 SD")
	assert.NotContains(t, page.Text("main"), "judgment")
	look(page, "dashboard-ratings")
}

func TestAnAdaptiveStudyGetsItsTargetInTheForm(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.url + newBestWorst)
	page.Fill("Name of the study", "Numbers")
	page.Fill("Paste the items", strings.Join(strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20"), "\n"))
	page.Fill("Question", "Which is the largest, and which the smallest?")
	page.Fill("Label for best", "Largest")
	page.Fill("Label for worst", "Smallest")
	page.Click(`[name="design"][value="adaptive"]`)
	page.Fill("Target reliability", "0.8")
	look(page, "new-adaptive")
	page.Click("Create draft")
	page.Click("Open the study")
	page.WaitText("0 of 400 judgments")

	judgeAsTeam(t, a, "/api/v1/studies/1")
	page.WaitText("closed by itself")
	page.Click("How they are measured")
	page.WaitText("two halves that never see each other’s answers")
	assert.Equal(t, "Closed", page.Text("#study-state"))
	page.WaitText("The scores are as reliable as you asked for")
	page.WaitFor(`!document.querySelector("[name=stop]").checked`)
	look(page, "dashboard-adaptive")

	page.Fill("Target reliability", "0.999")
	page.Click("Save the target")
	page.WaitText("The target or the figure has changed since")
	assert.NotContains(t, page.Text("main"), "reached")
}

// judgeAsTeam has three annotators take turns until the study has no more for them.
func judgeAsTeam(t *testing.T, a *app, path string) {
	t.Helper()
	var team []*client
	for _, name := range []string{"ann", "bo", "cy"} {
		team = append(team, a.annotatorByAPI(a.as(a.Admin), path, name))
	}
	require.Eventually(t, func() bool {
		team = slices.DeleteFunc(team, func(annotator *client) bool { return judgeSome(t, annotator, 2) == "done" })
		return len(team) == 0
	}, patience, 100*time.Millisecond)
}

func TestADraftProposesAQuota(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(100, func(st *study.Study) { st.State = study.Draft })
	page := a.signedInPage()
	page.Go(a.studyURL(st, ""))
	page.WaitText("10 annotators could do the whole study")
	look(page, "draft-quota")
	page.Click("Set a quota of 67")
	page.WaitText("30+")
	assert.NotContains(t, page.Text("main"), "Set a quota of")
}

func TestTheDashboardSaysWhenPeopleAreShort(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.importSimulated(3, simulate.Config{Items: 200, Annotators: 3, Noise: 0.3, Taste: 0.9, Seed: 1})
	page := a.signedInPage()
	page.Go(a.studyURL(st, ""))
	page.WaitText("Needs more people")
	look(page, "dashboard-people")
	got := decode[outlook](t, a.as(a.Admin).get("/api/v1"+ui.StudyPath(st.ID, "/outlook"))).Dimensions[0]
	assert.Equal(t, []any{"few-people", "people", 3}, []any{got.Verdict, got.Short, got.Annotators})
	assert.Contains(t, page.Text("main"), fmt.Sprintf("Reaching 0.90 takes about %d more annotators", got.Forecast.People))
}

func TestAnImportWithoutNamesSaysWhatItCannotShow(t *testing.T) {
	t.Parallel()
	a := start(t)
	data, err := simulate.New(simulate.Config{Items: 100, Annotators: 1, Noise: 0.4, Seed: 1}).Fixed(design.Spec{Size: 4, Factor: 2, Seed: 1}, 4)
	require.NoError(t, err)
	data.Annotators[0] = study.Unnamed
	c, err := importer.CollectJudgments([]*study.Dataset{data})
	admin, path := a.as(a.Admin), ui.StudyPath(a.keep("Simulated words", c, err).ID, "")
	require.Eventually(t, func() bool {
		return strings.Contains(admin.get(path).body, "as far as a file without annotators can show")
	}, patience, 20*time.Millisecond)
	assert.Contains(t, admin.get(path+"/report").body, "cannot show how far people differ")
	assert.Contains(t, admin.get("/api/v1"+path+"/outlook").body, `"annotators":null`)
}
