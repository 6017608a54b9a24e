package server_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/testkit/browsertest"
)

// features run from what one simulated segment wants most to what the other does.
var features = []string{"Battery life", "Low price", "Sturdy case", "Repairs", "Light weight", "Storage", "Big screen", "Camera"}

// pickFeatures returns the positions, from 0, of the best and the worst for someone who leans one way or the other.
func pickFeatures(shown []string, leaning float64, rng *rand.Rand) (best, worst int) {
	seen := make([]float64, len(shown))
	for i, text := range shown {
		seen[i] = -leaning*float64(slices.Index(features, text)) + rng.NormFloat64()
	}
	return slices.Index(seen, slices.Max(seen)), slices.Index(seen, slices.Min(seen))
}

// respond has a new respondent answer up to so many screens through the API, and returns them with their last turn.
func (a *app) respond(api string, number, screens int, leaning float64) (*client, reply) {
	a.t.Helper()
	added := a.as(a.Admin).postJSON(api+"/annotators", fmt.Sprintf(`{"name": "respondent %d"}`, number))
	respondent, rng := a.withToken(decode[map[string]string](a.t, added)["token"]), rand.New(rand.NewPCG(1, uint64(number)))
	turn := respondent.get("/api/v1/task")
	for range screens {
		task := decode[struct {
			Task struct {
				ID    string
				Items []struct{ Text string }
			}
		}](a.t, turn).Task
		require.NotEmpty(a.t, task.ID, turn.body)
		var shown []string
		for _, item := range task.Items {
			shown = append(shown, item.Text)
		}
		best, worst := pickFeatures(shown, leaning, rng)
		turn = respondent.postJSON("/api/v1/task/"+task.ID, fmt.Sprintf(`{"best": %d, "worst": %d}`, best+1, worst+1))
	}
	return respondent, turn
}

func TestFromTheSurveyPresetToSegments(t *testing.T) {
	t.Parallel()
	a := start(t)
	researcher := a.signedInPage()
	researcher.Go(a.url + newBestWorst)
	researcher.Fill("Name of the study", "Phones")
	researcher.Fill("Paste the items", strings.Join(features, "\n"))
	researcher.Click("MaxDiff survey")
	researcher.Fill("Respondents", "32")
	researcher.Click("Ask at the end which items matter at all")
	researcher.Screenshot("survey-new")
	researcher.Click("Create draft")
	researcher.WaitText("Open the study")
	researcher.WaitText("answers 6 screens of 4, and sees every item 3 times. Judgments 192 People 32")
	researcher.Screenshot("survey-draft")
	draft := researcher.URL()
	researcher.Go(draft + "/preview")
	researcher.Click("See the last question")
	researcher.WaitText("Which of these matter to you at all?")
	assert.Equal(t, len(features), browsertest.Eval[int](researcher, `document.querySelectorAll("[name=matters]").length`))
	researcher.Screenshot("survey-preview")
	researcher.Go(draft)
	researcher.Click("Open the study")
	researcher.WaitText("0 of 32 respondents finished")
	link, api := researcher.Text("Link for annotators"), "/api/v1"+strings.TrimPrefix(researcher.URL(), a.url)

	onPhone := func() *browsertest.Page {
		phone := browsertest.New(t)
		phone.Phone()
		phone.Go(link)
		phone.Tap("Start")
		return phone
	}
	for number, matters := range [][]string{features[:3], features[:2]} {
		phone, seen := onPhone(), map[string]int{}
		for answered := range 6 {
			phone.WaitText(fmt.Sprintf("Answered %d / 6", answered))
			shown := shownTexts(phone)
			for _, text := range shown {
				seen[text]++
			}
			best, worst := pickFeatures(shown, 10, rand.New(rand.NewPCG(1, 1)))
			phone.Tap(fmt.Sprintf(".item:nth-child(%d) .best", best+1))
			phone.Tap(fmt.Sprintf(".item:nth-child(%d) .worst", worst+1))
			phone.Tap("Next")
		}
		phone.WaitText("Which of these matter to you at all?")
		for _, feature := range features {
			assert.Equal(t, 3, seen[feature], feature)
		}
		for _, feature := range matters {
			phone.Tap(feature)
		}
		if number == 0 {
			look(phone, "survey-anchor")
			assert.True(t, browsertest.Eval[bool](phone, `document.documentElement.scrollWidth <= screen.width`))
		}
		phone.Tap("Continue")
		phone.WaitText("All of your answers are saved")
	}
	a.respond(api, 0, 2, 1)
	researcher.WaitText("2 of 32 respondents finished")
	researcher.WaitText("Answering now 1")
	a.AgeLeases()
	for number := 1; number <= 30; number++ {
		a.respond(api, number, 6, []float64{-1, 1, 1}[number%3])
	}
	onPhone().WaitText("The study is full")

	researcher.WaitText("32 of 32 respondents finished")
	researcher.WaitText("Dropped out 1")
	researcher.WaitText("See the shares")
	lookOnPhone(t, researcher, "survey-fieldwork")
	researcher.Click("Scores")
	researcher.WaitText("The shares sum to 100")
	assert.Contains(t, features[:3], shownRows(researcher)[0]["Item"])
	researcher.WaitText("Only 2 of the 32 respondents said which items matter")
	researcher.WaitText("50% of 2")
	researcher.Screenshot("survey-anchored-shares")
	assert.Len(t, rowsOf(t, string(researcher.Download("Download respondents"))), 32)
	researcher.Click("Segments")
	researcher.WaitText("Segment 2 has 10 respondents")
	researcher.Click("Export")
	researcher.Fill("#anchors-format", "csv")
	anchors := rowsOf(t, string(researcher.Download("Download anchors")))
	assert.Len(t, anchors, 2*len(features))
	assert.Len(t, slices.DeleteFunc(anchors, func(row map[string]string) bool { return row["matters"] != "true" }), 5)
	report := a.as(a.Admin).get(strings.TrimPrefix(api, "/api/v1") + "/report").body
	for _, sentence := range []string{
		"32 respondents completed it, picking the best and the worst of 4 items on 6 screens each (192 in total), with 96 appearances per item.",
		"one of 32 versions", "Respondents saw 8 items, each on 3 screens.", "We left out 2 answers by 1 other respondent who did not finish.", "which items mattered at all",
	} {
		assert.Contains(t, report, sentence)
	}
}

func TestASurveyThroughTheAPI(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin, items := a.as(a.Admin), []map[string]string{}
	for _, feature := range features {
		items = append(items, map[string]string{"text": feature})
	}
	list, err := json.Marshal(items)
	require.NoError(t, err)
	create := func(design string) reply {
		return admin.postJSON("/api/v1/studies", fmt.Sprintf(`{"name": "Phones", "items": %s, "design": %s}`, list, design))
	}
	for design, field := range map[string]string{
		`{"kind": "survey"}`: "design.respondents",
		`{"respondents": 3}`: "design.kind",
		`{"kind": "survey", "respondents": 3, "screens": -1}`:             "design.screens",
		`{"kind": "survey", "respondents": 3, "budget": 9}`:               "design.budget",
		`{"kind": "survey", "respondents": 3, "target_reliability": 0.9}`: "design.target_reliability",
	} {
		assert.Equal(t, field, decode[map[string]string](t, create(design))["field"], design)
	}
	created := create(`{"kind": "survey", "tuple_size": 4, "screens": 5, "respondents": 2}`)
	require.Equal(t, http.StatusCreated, created.status, created.body)
	page := "/studies/" + decode[map[string]string](t, created)["id"]
	api := "/api/v1" + page
	everyPage := func() {
		for tab := range strings.FieldsSeq(". items items/0 scores scores?view=segments scores?view=reach scores?view=ranking annotators report export preview settings settings/path settings/quality") {
			assert.Equal(t, http.StatusOK, admin.get(strings.TrimSuffix(page+"/"+tab, "/.")).status, tab)
		}
	}
	everyPage()
	a.respond(api, 1, 5, 1)
	a.respond(api, 2, 3, -1)
	everyPage()
	assert.Contains(t, admin.postJSON(api+"/design", `{"respondents": 3}`).body, `"wanted":15,"done":5`)
	assert.Contains(t, admin.get(api).body, `"respondents":{"finished":1,"answering":1,"dropped_out":0}`)
	var ahead outlook
	require.Eventually(t, func() bool {
		ahead = decode[outlook](t, admin.get(api+"/outlook"))
		return len(ahead.Dimensions) > 0
	}, patience, 20*time.Millisecond)
	verdict := ahead.Dimensions[0]
	assert.Equal(t, []any{"few-people", "people", 2, 10}, []any{verdict.Verdict, verdict.Short, verdict.Forecast.People, verdict.Forecast.More}, "it counts respondents")
	assert.Equal(t, http.StatusConflict, admin.postJSON(api+"/items", `{"items": [{"text": "Colour"}]}`).status)

	run, folder := command(t), t.TempDir()
	write := func(name, content string) string {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
		return filepath.Join(folder, name)
	}
	versions := admin.get(api + "/tuples").body
	assert.True(t, strings.HasPrefix(versions, "Version,Screen,Item1,Item2,Item3,Item4\n1,1,"))
	assert.Equal(t, []string{"3", "5"}, []string{rowsOf(t, versions)[14]["Version"], rowsOf(t, versions)[14]["Screen"]})
	sameCells(t, run("tuples", write("features.txt", strings.Join(features, "\n")), "--respondents", "3", "--screens", "5"), rowsOf(t, versions), "versions")
	judgments := admin.get(api + "/judgments").body
	assert.Equal(t, 3, strings.Count(judgments, ",unfinished,"))
	assert.ElementsMatch(t, run("respondents", write("judgments.csv", judgments)), rowsOf(t, admin.get(api+"/respondents").body), "the unfinished are left out of both")
}
