package server_test

import (
	"fmt"
	"html"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/internal/testkit"
	"extrema/internal/testkit/browsertest"
	"extrema/store"
)

type modelTask struct {
	ID                 string
	Items              []struct{ Text string }
	Kind, Instructions string
	Dimensions         []study.Dimension
	Ties               bool
	AnnotatorKind      string `json:"annotator_kind"`
}

type modelTurn struct {
	Task  *modelTask
	Tasks []modelTask
	State string
}

// workAlphabetically answers every task by the order of its texts, or by the reverse.
func workAlphabetically(t *testing.T, c *client, reversed bool) {
	for task := decode[modelTurn](t, c.get("/api/v1/task")).Task; task != nil; {
		var texts []string
		for _, item := range task.Items {
			texts = append(texts, item.Text)
		}
		best, worst := slices.Index(texts, slices.Max(texts))+1, slices.Index(texts, slices.Min(texts))+1
		if reversed {
			best, worst = worst, best
		}
		task = decode[modelTurn](t, c.postJSON("/api/v1/task/"+task.ID, fmt.Sprintf(`{"best": %d, "worst": %d}`, best, worst))).Task
	}
}

func TestAModelChangesNoFigureUnlessItIsAskedFor(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(10, func(st *study.Study) { st.Design.JudgmentsPerTuple, st.Settings.Instructions = 3, "Go by the *word*." })
	script, root := a.withToken(a.credential(a.Admin, store.APIToken)), fmt.Sprint("/api/v1/studies/", st.ID)
	for _, token := range a.Tokens(st, "ann", "bo") {
		workAlphabetically(t, a.withToken(token), false)
	}
	figures := func() (bodies []string) {
		for _, path := range []string{"", "/scores", "/reliability", "/payments", "/annotators?annotators=people", "/judgments?annotators=people"} {
			bodies = append(bodies, script.get(root+path).body)
		}
		return bodies
	}
	before := figures()

	assert.Equal(t, http.StatusUnprocessableEntity, script.postJSON(root+"/annotators", `{"name": "x", "kind": "robot"}`).status)
	model := a.withToken(decode[struct{ Token string }](t, script.postJSON(root+"/annotators", `{"name": "contrary-1", "kind": "model"}`)).Token)
	several := decode[modelTurn](t, model.get("/api/v1/task?count=3"))
	require.Len(t, several.Tasks, 3)
	first := several.Tasks[0]
	assert.Equal(t, modelTask{ID: first.ID, Items: first.Items, Kind: "best-worst", Instructions: "Go by the *word*.", Dimensions: st.Dimensions, AnnotatorKind: "model"}, *several.Task)
	workAlphabetically(t, model, true)
	assert.Equal(t, "done", decode[modelTurn](t, model.get("/api/v1/task?count=3")).State)
	assert.Equal(t, before, figures())

	scores := func(query string) []map[string]string { return rowsOf(t, script.get(root+"/scores"+query).body) }
	assert.Equal(t, []string{"id-9", "id-0"}, []string{scores("")[0]["item"], scores("?annotators=models")[0]["item"]})
	for query, label := range map[string]string{"": "", "?annotators=models": "model-labelled", "?annotators=all": "partly model-labelled"} {
		assert.Equal(t, label, scores(query)[9]["provenance"])
		assert.Equal(t, label, rowsOf(t, script.get(root+"/reliability"+query).body)[0]["provenance"])
	}
	assert.Equal(t, "24", scores("?annotators=all")[0]["appearances"])
	assert.Equal(t, http.StatusUnprocessableEntity, script.get(root+"/scores?annotators=model").status)
	listed := rowsOf(t, script.get(root+"/annotators").body)[2]
	assert.Equal(t, []string{"model", "20", "false"}, []string{listed["kind"], listed["judgments"], listed["flagged"]})

	for exported, scored := range map[string]string{"": "", "?annotators=all": "", "?annotators=models": "?annotators=models"} {
		file := script.get(root + "/judgments" + exported).body
		assert.Equal(t, 20, strings.Count(file, ",model-labelled,"))
		read, err := importer.ReadJudgments([]tabular.File{{Name: "judgments.csv", Data: []byte(file)}}, importer.Options{})
		require.NoError(t, err)
		var table strings.Builder
		require.NoError(t, tabular.Write(&table, analysis.Score(read.Datasets[0], analysis.ScoreOptions{}).Table(""), tabular.CSV, tabular.ForPrograms))
		for i, row := range rowsOf(t, table.String()) {
			assert.Equal(t, scores(scored)[i]["item"], row["item"])
			assert.InDelta(t, numberIn(t, scores(scored)[i]["score"]), numberIn(t, row["score"]), 1e-4)
		}
	}

	report := func(query string) string {
		return a.as(a.Admin).get(fmt.Sprint("/studies/", st.ID, "/report", query)).body
	}
	assert.Contains(t, report(""), "No figure here includes the 20 model-labelled answers that we also collected from 1 language model (contrary-1).")
	assert.Contains(t, report("?annotators=models"), "All answers are model-labelled.")
	assert.Contains(t, report("?annotators=all"), "2 annotators and 1 language model (contrary-1)")

	marked := script.postJSON(root+"/annotator-kinds", `{"annotator": "bo", "kind": "model"}`)
	assert.Equal(t, 20, decode[study.Progress](t, marked).Done)
}

// The correlations are those that Bradley-Terry scores with ties as half wins give in NumPy.
func TestModelsBesideTheCrowdOfLLMFAO(t *testing.T) {
	t.Parallel()
	file := func(name string) []attachment {
		data, err := os.ReadFile(testkit.PublicData(t, "llmfao", name+"-comparisons.csv"))
		require.NoError(t, err)
		return []attachment{{"files", name + ".csv", data}}
	}
	crowd, a := file("crowd"), start(t)
	owner := a.as(a.Admin)
	path := owner.imported(crowd)
	figures := func() string { return owner.get("/api/v1"+path).body + owner.get("/api/v1"+path+"/leaderboard").body }
	before := figures()
	assert.Contains(t, owner.confirm(path+"/model-answers", crowd).body, "The file names 124 annotators")
	for _, name := range []string{"gpt4", "gpt3"} {
		assert.Equal(t, http.StatusOK, owner.confirm(path+"/model-answers", file(name+"-crowd"), "name", name).status)
	}
	assert.Equal(t, before, figures())
	rows := rowsOf(t, owner.get("/api/v1"+path+"/model-comparison").body)
	assert.InDelta(t, 0.731, numberIn(t, rows[0]["leaderboard_spearman"]), 0.003)
	assert.InDelta(t, 0.716, numberIn(t, rows[1]["leaderboard_spearman"]), 0.003)
	assert.InDelta(t, 0.695, numberIn(t, rows[1]["first_share"]), 0.001)
	methods := owner.get("/api/v1" + path + "/leaderboard?show=methods&annotators=models").body
	assert.Contains(t, methods, "by 2 language models (gpt4, gpt3).")
	assert.Contains(t, methods, "All answers are model-labelled.")
}

func TestImportingAModelsFile(t *testing.T) {
	t.Parallel()
	a := start(t)
	rated := a.NewStudy(4, func(st *study.Study) {
		scale := study.Scale{Min: 1, Max: 5}
		st.Kind, st.Dimensions = study.Rated, []study.Dimension{{Name: "a", Question: "A?", Scale: scale}, {Name: "b", Question: "B?", Scale: scale}}
	})
	owner, path := a.as(a.Admin), fmt.Sprint("/studies/", rated.ID)
	send := func(rows string, fields ...string) reply {
		return owner.confirm(path+"/model-answers", []attachment{{"files", "m.csv", []byte("item,rating\n" + rows)}}, append(fields, "kind", "rating")...)
	}
	const good = "id-0,1\nword 1,5\n"
	assert.Contains(t, send(good, "dimension", "b").body, "Give its name.")
	assert.Contains(t, send(good, "name", "m").body, "Choose the one that the file answers")
	assert.Contains(t, send(good+"id-2,6\n", "name", "m", "dimension", "b").body, "does not fit the question")
	assert.Contains(t, send(good+"id-7,2\n", "name", "m", "dimension", "b").body, "no item with the id “id-7”")
	assert.Zero(t, a.Count(`SELECT count(*) FROM annotators`))
	assert.Equal(t, http.StatusOK, send(good, "name", "m", "dimension", "b").status)
	assert.Contains(t, send(good, "name", "m", "dimension", "b").body, "already has an annotator of that name")
	assert.Contains(t, owner.get("/api/v1"+path+"/scores?annotators=models&dimension=b").body, "id-1,b,5")

	collection, err := importer.CollectJudgments([]*study.Dataset{simulatedOutputs()})
	path = fmt.Sprint("/studies/", a.keep("Four systems", collection, err).ID)
	bySystem := []attachment{{"files", "m.csv", []byte("prompt,left,right,winner\n1,Alder,Birch,right\n2,Birch,Alder,tie\n")}}
	assert.Equal(t, http.StatusOK, owner.confirm(path+"/model-answers", bySystem, "name", "m").status)
	assert.Equal(t, "5", rowsOf(t, owner.get("/api/v1"+path+"/judgments?annotators=models").body)[0]["BestItem"])
}

func TestModelLabelledRowsStayAModelsInAnImport(t *testing.T) {
	t.Parallel()
	a := start(t)
	const header = "Item1,Item2,BestItem,WorstItem,Annotator,Status\n"
	const byPerson, byModel = "a,b,a,b,ann,counted\nb,c,b,c,ann,counted\n", "a,b,b,a,m,model-labelled\nb,c,c,b,m,model-labelled\n"
	owner, model := a.as(a.Admin), attachment{"files", "model.csv", []byte(header + byModel)}
	for people, files := range [][]attachment{{model}, {model, {"files", "people.csv", []byte(header + byPerson)}}} {
		path := owner.imported(files)
		progress, err := a.Progress(t.Context(), a.ledgerAt(path).Study)
		require.NoError(t, err)
		assert.Equal(t, []int{2 * people, 2}, []int{progress.Done, progress.Wanted})
		assert.Len(t, a.ledgerAt(path).Annotators, people)
		assert.Equal(t, "c", rowsOf(t, owner.get("/api/v1"+path+"/scores?annotators=models").body)[0]["item"])
		assert.Equal(t, http.StatusOK, owner.get(path+"/scores").status)
		both := []attachment{{"files", "export.csv", []byte(header + byPerson + byModel)}}
		assert.Contains(t, owner.confirm(path+"/model-answers", both).body, "people’s answers beside the model-labelled ones")
	}
}

func TestAnOwnerAddsImportsAndMarksModels(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(10)
	for _, token := range a.Tokens(st, "ann", "script") {
		workAlphabetically(t, a.withToken(token), false)
	}
	before := a.as(a.Admin).get(fmt.Sprint("/api/v1/studies/", st.ID, "/tuples")).body
	page := a.signedInPage()
	page.Go(a.studyURL(st, "/annotators"))
	page.Fill("Name of a model", "contrary")
	page.Click("Add a model")
	page.WaitText("Token for contrary")
	page.Screenshot("model-token")
	workAlphabetically(t, a.withToken(browsertest.Eval[string](page, `document.getElementById("token").value`)), true)
	page.Click("Done")
	page.Click("script")
	page.WaitFor(`document.querySelectorAll("extrema-chart svg").length === 2 && !document.querySelector("a[data-eager]")`) // They move the button.
	page.Click("Mark as a model")
	page.WaitText("Model-labelled")

	page.Go(a.studyURL(st, "/annotators"))
	page.Click("Import a model’s file")
	page.Upload("Files", "answers.csv", []byte("Item1,Item2,Item3,BestItem,WorstItem,Annotator\nid-1,id-2,id-3,id-1,id-2,from a file\n"))
	page.WaitText("was read")
	page.Click("Import")
	page.WaitText("Models beside the people")
	var agreements []string
	for _, row := range shownRows(page) {
		agreements = append(agreements, row["Model"]+" "+row["Agrees with a person"])
	}
	assert.Equal(t, []string{"script 1.00", "contrary 0.00"}, agreements[:2])
	assert.Len(t, agreements, 3)
	assert.Equal(t, before, a.as(a.Admin).get(fmt.Sprint("/api/v1/studies/", st.ID, "/tuples")).body, "the file's own tuple is not handed out")
	page.Click("contrary")
	page.WaitText("Where contrary is furthest off")
	lookOnPhone(t, page, "models-and-people")
	page.Click("Ranking")
	page.Fill("select[name=annotators]", "Models")
	page.WaitText("These results are model-labelled.")
	page.Screenshot("model-scores")
}

func TestEveryViewOfEveryDesignWithAModel(t *testing.T) {
	t.Parallel()
	a := start(t)
	owner := a.as(a.Admin)
	var items, outputs []string
	for i := range 8 {
		outputs = append(outputs, fmt.Sprintf(`{"prompt": "prompt %d", "system": "system %d", "text": "output %d"}`, i/2, i%2, i))
		items = append(items, fmt.Sprintf(`{"id": "%d", "text": "word %[1]d"}`, i))
	}
	const picks = `{"best": 1, "worst": 2}`
	words := `"items": [` + strings.Join(items, ",") + `], `
	downloads := regexp.MustCompile(`href="[^"]*/export/[^"]*"|action="[^"]*/export/.*?</form>`)
	for _, c := range []struct{ fields, answer string }{
		{words + `"design": {"kind": "adaptive", "budget": 12}`, picks},
		{words + `"preset": "survey", "design": {"respondents": 3, "screens": 4}`, picks},
		{`"preset": "systems", "items": [` + strings.Join(outputs, ",") + `]`, `{"tie": true}`},
		{words + `"preset": "likert"`, `{"rating": 2}`},
	} {
		created := owner.postJSON("/api/v1/studies", `{"name": "s", `+c.fields+`}`)
		require.Equal(t, http.StatusCreated, created.status, created.body)
		path := "/studies/" + decode[map[string]string](t, created)["id"]
		for _, kind := range []string{"model", "person"} {
			added := owner.postJSON("/api/v1"+path+"/annotators", fmt.Sprintf(`{"name": %q, "kind": %[1]q}`, kind))
			annotator := a.withToken(decode[map[string]string](t, added)["token"])
			for task := decode[modelTurn](t, annotator.get("/api/v1/task")).Task; task != nil; {
				assert.Equal(t, strings.Contains(c.answer, "tie"), task.Ties)
				task = decode[modelTurn](t, annotator.postJSON("/api/v1/task/"+task.ID, c.answer)).Task
			}
			assert.Len(t, rowsOf(t, owner.get("/api/v1"+path+"/model-comparison").body), 1, c.fields)
			for _, set := range []string{"people", "models", "all"} {
				pages := []string{"/report?annotators=" + set, "/items/0?annotators=" + set, "/scores?view=models&annotators=" + set}
				for _, link := range regexp.MustCompile(`/scores\?[^"]*view=[^"]*`).FindAllString(owner.get(path+pages[2]).body, -1) {
					pages = append(pages, html.UnescapeString(link))
				}
				for _, page := range pages {
					shown := owner.get(path + page)
					assert.Equal(t, http.StatusOK, shown.status, "%s after the %s, %s", page, kind, c.fields)
					for _, download := range downloads.FindAllString(shown.body, -1) {
						if set != "people" && strings.HasPrefix(page, "/scores") && !strings.Contains(page, "view=models") {
							assert.Regexp(t, `annotators(=|" value=")`+set, download, "%s offers other figures than it shows", page)
						}
					}
				}
			}
		}
	}
}
