package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
	"extrema/store"
	"extrema/views/ui"
)

// madeUpSystems are in order from the worst to the best. An output says its grade.
var madeUpSystems = []string{"Elm-7B", "Dogwood", "Cedar", "Birch", "Alder"}

var systemName, gradeIn = regexp.MustCompile(`(?i)` + strings.Join(madeUpSystems, "|")), regexp.MustCompile(`grade (\d)`)

func longOutput(grade, prompt int) string {
	return fmt.Sprintf("## An answer of grade %d\n\nTo sort list %d, **split** it and merge the halves. A `List<T>` or List<String> will do.\n\n", grade, prompt) +
		"```python\ndef sort(items):\n    if len(items) < 2:\n        return items\n    return merge(sort(left), sort(right))\n```\n\n" +
		"| Case | Time |\n|---|---|\n| Best | n log n |\n| Worst | n log n |\n\n![chart](/no-such-image.png) <script>document.title = 1</script>\n\n" +
		strings.Repeat("1. Each pass looks at every element once, and there are only as many passes as halvings.\n", 9+grade)
}

// outputFiles are made up in the shape of a published data set: numbered prompts, and outputs that name them.
func outputFiles(prompts int) (promptFile, outputFile []byte) {
	for prompt := range prompts {
		line, _ := json.Marshal(map[string]any{"id": prompt + 1, "type": []string{"code", "knowledge"}[prompt%2], "text": fmt.Sprintf("Explain how to sort list %d, with code and a table of its costs.", prompt)})
		promptFile = fmt.Appendf(promptFile, "%s\n", line)
		for grade, name := range madeUpSystems {
			line, _ := json.Marshal(map[string]any{"id": 5*prompt + grade, "model": 90 + grade, "name": name, "prompt": prompt + 1, "result": longOutput(grade, prompt), "duration": 1234.5})
			outputFile = fmt.Appendf(outputFile, "%s\n", line)
		}
	}
	return promptFile, outputFile
}

// judgeGrades answers up to so many tasks by the outputs' grades, with some noise, and returns the grades that each showed.
func judgeGrades(t *testing.T, annotator *client, criteria, most int, seed uint64) (shown []string) {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	for r := annotator.get("/api/v1/task"); ; most-- {
		require.Equal(t, http.StatusOK, r.status, r.body)
		require.NotRegexp(t, systemName, r.body)
		task := decode[turn](t, r).Task
		if task == nil || most == 0 {
			return shown
		}
		var values []float64
		var grades []byte
		for _, item := range task.Items {
			grade := gradeIn.FindStringSubmatch(item.Text)[1][0]
			values, grades = append(values, float64(grade)+0.7*rng.NormFloat64()), append(grades, grade)
		}
		slices.Sort(grades)
		shown = append(shown, string(grades))
		picks := fmt.Sprintf(`{"best": %d, "worst": %d}`, slices.Index(values, slices.Max(values))+1, slices.Index(values, slices.Min(values))+1)
		r = annotator.postJSON("/api/v1/task/"+task.ID, `{"judgments": [`+strings.Join(slices.Repeat([]string{picks}, criteria), ",")+`]}`)
	}
}

func TestFromPromptsAndOutputsToALeaderboard(t *testing.T) {
	t.Parallel()
	a := start(t)
	prompts, outputs := outputFiles(10)
	researcher := a.signedInPage()
	researcher.Go(a.url + "/studies/new?preset=systems")
	researcher.WaitText("Outputs on a screen")
	researcher.Fill("Name of the study", "Five models")
	researcher.Upload("Or upload a list", "results.jsonl", outputs)
	researcher.WaitText("The prompts are only ids.")
	researcher.Click("The prompts are in a file of their own")
	researcher.Upload("File of prompts", "prompts.jsonl", prompts)
	researcher.WaitText("How prompts.jsonl was read")
	researcher.WaitText("5 systems and 10 prompts.")
	researcher.Click("Ask another question")
	for i, name := range []string{"accurate", "clear"} {
		researcher.Fill(fmt.Sprint("#question-", i+1), "How "+name+" is it?")
		researcher.Fill(fmt.Sprint("#dimension-", i+1), name)
	}
	researcher.Accessible()
	researcher.Click("Create draft")
	researcher.WaitText("Open the study")
	researcher.WaitText("at a guess of 288 s a task") // About 1,300 words.
	path := strings.TrimPrefix(researcher.URL(), a.url)
	researcher.Click("Open the study")

	page := browsertest.New(t)
	page.Go(researcher.Text("Link for annotators"))
	page.Click("Start")
	page.WaitText("Explain how to sort list")
	letterOf := func(grade int) string {
		return browsertest.Eval[string](page, fmt.Sprintf(`[...document.querySelectorAll(".output")].find(o => o.innerText.includes("grade %d")).innerText[0].toLowerCase()`, grade))
	}
	assert.NotRegexp(t, systemName, browsertest.Eval[string](page, `document.documentElement.outerHTML`))
	assert.Equal(t, []int{5, 5, 5, 0}, browsertest.Eval[[]int](page, `[".output", ".output table", ".output pre code", ".output :is(img, script)"].map(s => document.querySelectorAll(s).length)`))
	assert.Equal(t, 5, strings.Count(browsertest.Eval[string](page, `document.body.innerText`), "List<String>"))
	assert.True(t, browsertest.Eval[bool](page, `document.querySelector(".advance").getBoundingClientRect().bottom <= innerHeight`), "the whole task fits a laptop")
	page.Press(letterOf(4), letterOf(0), "0", letterOf(4))
	page.Accessible()
	page.Screenshot("systems-task")
	page.Click("Plain text")
	page.WaitText("## An answer of grade 4")
	page.Press(letterOf(1), kb.Enter)
	page.WaitText("Answered 1")
	page.WaitText("## An answer of grade 4")
	page.Click("Plain text")
	l := a.ledgerAt(path)
	picked := func(dimension, task int) [2]string {
		e := l.Entries[dimension][task]
		return [2]string{l.Items[e.Items[e.Best]].Extra[0], l.Items[e.Items[e.Worst]].Extra[0]}
	}
	assert.Equal(t, [][2]string{{"Alder", "Elm-7B"}, {"Alder", "Dogwood"}}, [][2]string{picked(0, 0), picked(2, 0)})
	assert.EqualValues(t, study.Tie().Best, l.Entries[1][0].Best)

	page.Phone()
	for dimension := range 3 {
		page.Tap(fmt.Sprintf(`[name=best-%d][value=tie]`, dimension))
		page.Tap(fmt.Sprintf(`[name=best-%d][value="2"]`, dimension))
		page.Tap(fmt.Sprintf(`[name=worst-%d][value="5"]`, dimension))
	}
	assert.True(t, browsertest.Eval[bool](page, `document.documentElement.scrollWidth <= innerWidth && document.querySelector(".prompt").getBoundingClientRect().top >= 0`))
	page.Screenshot("systems-task-phone")
	page.Tap("Next")
	page.WaitText("Answered 2")
	assert.Equal(t, 1, a.Count(`SELECT count(*) FROM tasks WHERE number = 2 AND best = '{1,1,1}' AND worst = '{4,4,4}'`))

	script := a.withToken(a.credential(a.Admin, store.APIToken))
	for i := range 4 {
		judgeGrades(t, a.annotatorByAPI(script, "/api/v1"+path, fmt.Sprint("rater ", i)), 3, 5, uint64(i))
	}
	researcher.WaitText("From 154 comparisons") // Each of 22 answers implies seven.
	assert.Regexp(t, "^“Alder” (leads|is the best)", researcher.Text("#findings h2"))
	researcher.Accessible()
	researcher.Screenshot("systems-dashboard")
	researcher.Click("See the leaderboard")
	researcher.WaitText("We ranked 5 systems on 10 prompts")
	assert.Equal(t, "Alder", shownRows(researcher)[0]["System"])
	assert.Contains(t, script.get("/api/v1"+path+"/leaderboard?dimension=clear&show=categories").body, "knowledge,Alder")
	for _, view := range []string{"/scores?view=ranking", "/scores?view=means", "/scores?view=disputes", "/items", "/items/0", "/annotators", "/export", "/settings", "/report"} {
		r := a.as(a.Admin).get(path + view)
		assert.Equal(t, http.StatusOK, r.status, view)
	}
	assert.Contains(t, a.as(a.Admin).get(path+"/report").body, "Annotators saw a prompt with 5 outputs for it")
}

// outputsJSON has the outputs of the made-up systems of some grades.
func outputsJSON(prompts int, grades ...int) string {
	var items []string
	for prompt := range prompts {
		for _, grade := range grades {
			items = append(items, fmt.Sprintf(`{"prompt": "Question %d", "system": %q, "text": "grade %d"}`, prompt, madeUpSystems[grade], grade))
		}
	}
	return "[" + strings.Join(items, ",") + "]"
}

func (a *app) systemsByAPI(items, design string) (script *client, path string) {
	a.t.Helper()
	script = a.withToken(a.credential(a.Admin, store.APIToken))
	r := script.postJSON("/api/v1/studies", fmt.Sprintf(`{"name": "Models", "preset": "systems", "items": %s, "design": %s}`, items, design))
	require.Equal(a.t, http.StatusCreated, r.status, r.body)
	return script, "/api/v1/studies/" + decode[struct{ ID string }](a.t, r).ID
}

func TestAPairIsABOrTheSame(t *testing.T) {
	t.Parallel()
	a := start(t)
	script, path := a.systemsByAPI(outputsJSON(6, 0, 4), `{"judgments_per_tuple": 1}`)
	l := a.ledgerAt(strings.TrimPrefix(path, "/api/v1"))
	token := a.Tokens(l.Study, "ann")[0]
	page := browsertest.New(t)
	page.Go(a.url + "/a/" + token)
	page.WaitText("Which is better?")
	page.Accessible()
	page.Press("b", kb.Enter)
	page.WaitText("Answered 1")
	page.Click("The same")
	page.Click("Next")
	page.WaitText("Answered 2")
	ann := a.withToken(token)
	for _, body := range []string{`{"best": -1, "worst": -1}`, `{"tie": true, "best": 1}`, `{"tie": false}`} {
		assert.Equal(t, http.StatusUnprocessableEntity, ann.postJSON("/api/v1/task/1-3", body).status, body)
	}
	assert.Equal(t, http.StatusOK, ann.postJSON("/api/v1/task/1-3", `{"tie": true}`).status)
	assert.Equal(t, 1, a.Count(`SELECT count(*) FROM tasks WHERE best = '{1}' AND worst = '{0}'`))
	assert.Equal(t, 2, a.Count(`SELECT count(*) FROM tasks WHERE best = '{-2}' AND worst = '{-2}'`))

	added := script.postJSON(path+"/items", `{"items": `+outputsJSON(7, 0, 2, 4)+`}`)
	assert.Equal(t, study.Progress{Items: 21, Tuples: 13, Wanted: 13, Done: 3, Leased: 1, Unjudged: 9}, decode[study.Progress](t, added))

	script, path = a.systemsByAPI(outputsJSON(1, 0, 4), `{"ties": false}`)
	strict := a.annotatorByAPI(script, path, "bo")
	assert.Contains(t, strict.postJSON("/api/v1/task/"+decode[turn](t, strict.get("/api/v1/task")).Task.ID, `{"tie": true}`).body, "allows no ties")
}

func TestAMediaFilesNameDoesNotGiveItsSystemAway(t *testing.T) {
	t.Parallel()
	a := start(t)
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	r := a.as(a.Admin).attach("/studies", []attachment{{"media", "alder-1.png", picture.Bytes()}, {"media", "birch-1.png", picture.Bytes()}},
		"preset", "systems", "name", "Pictures", "question", "Which is nicer?", "items", "prompt,Alder,Birch\nA cat,alder-1.png,birch-1.png")
	st := a.ledgerAt("/studies/1").Study
	require.Equal(t, http.StatusOK, r.status, r.body)
	require.NoError(t, a.UpdateStudy(t.Context(), st.ID, func(st *study.Study) error { return st.MoveTo(study.Open) }))
	token := a.Tokens(st, "ann")[0]
	ann := a.withToken(token)
	ann.get("/a/" + token)
	for _, r := range []reply{ann.get(ui.WorkPath(st.ID, "")), ann.get("/api/v1/task")} {
		assert.Contains(t, r.body, "/media/")
		assert.NotRegexp(t, systemName, r.body)
	}
}

func TestFocusEndsTheWorkOnSeparatedSystems(t *testing.T) {
	t.Parallel()
	a := start(t)
	// The two of grade 4 differ only in their last word.
	items := strings.TrimSuffix(outputsJSON(60, 0, 4), "]") + "," + strings.NewReplacer(`"grade 4"`, `"grade 4 too"`, "Alder", "Birch").Replace(outputsJSON(60, 4))[1:]
	script, path := a.systemsByAPI(items, `{"tuple_size": 2, "judgments_per_tuple": 2, "focus": true}`)
	for i := range 10 {
		judgeGrades(t, a.annotatorByAPI(script, path, fmt.Sprint("rater ", i)), 1, 9, uint64(i))
	}
	require.Eventually(t, func() bool {
		return a.Count(`SELECT count(*) FROM tuples WHERE taken < wanted AND items && ARRAY(SELECT id FROM items WHERE text = 'grade 0')`) == 0
	}, time.Minute, 20*time.Millisecond)
	shown := judgeGrades(t, a.annotatorByAPI(script, path, "late"), 1, 1000, 0)
	assert.Equal(t, []string{"44"}, slices.Compact(shown))
	assert.Equal(t, 60, a.Count(`SELECT count(*) FROM tuples WHERE taken > 0 AND NOT items && ARRAY(SELECT id FROM items WHERE text = 'grade 0')`), "the even design has this pair on only 40 prompts")
	assert.LessOrEqual(t, a.Count(`SELECT sum(wanted) FROM tuples`), 240)
	assert.Contains(t, script.get(path+"/outlook").body, `"pairs":3,"separated":2`)
}
