package server_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/scoring"
	"extrema/store"
)

// simulatedOutputs has four systems' outputs for 80 prompts, judged in pairs. Alder is far the best, and Birch and Cedar are equal.
func simulatedOutputs() *study.Dataset {
	systems, strengths := []string{"Alder", "Birch", "Cedar <b>", "Dogwood"}, []float64{1.5, 0, 0, -1.5}
	d := &study.Dataset{Columns: []string{"system", "category"}}
	for i := range 12 {
		d.Annotators = append(d.Annotators, fmt.Sprint("rater ", i))
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for prompt := range 80 {
		first := len(d.Items)
		for _, system := range systems {
			d.Items = append(d.Items, study.Item{
				ID: fmt.Sprint(len(d.Items)), Text: "An answer.\n" + strings.Repeat("It goes on for a while. ", 1+rng.IntN(30)),
				Block: fmt.Sprint(prompt), Context: fmt.Sprintf("What is fact number %d?", prompt), Extra: []string{system, []string{"code", "prose"}[prompt%2]},
			})
		}
		for range 10 {
			order := rng.Perm(len(systems))
			j := scoring.Judgment{Shown: []int32{int32(first + order[0]), int32(first + order[1])}, Best: 1, Annotator: rng.Int32N(12)}
			if rng.Float64() < scoring.WinChance(strengths[order[0]]-strengths[order[1]]) {
				j.Best, j.Worst = 0, 1
			}
			d.Judgments.Add(j)
		}
	}
	return d
}

func TestTheLeaderboardOfAStudyOfOutputs(t *testing.T) {
	t.Parallel()
	a := start(t)
	collection, err := importer.CollectJudgments([]*study.Dataset{simulatedOutputs()})
	st := a.keep("Four systems", collection, err)
	script, address := a.withToken(a.credential(a.Admin, store.APIToken)), fmt.Sprintf("/api/v1/studies/%d/leaderboard", st.ID)

	page := a.signedInPage()
	page.Go(a.studyURL(st, "/scores"))
	page.Click("Leaderboard")
	page.WaitText("“Alder” is the best.")
	page.WaitText("5 of the 6 pairs of systems are separated.")
	page.WaitText("no sign that length matters")
	page.WaitText("We ranked 4 systems on 80 prompts, from 800 pairwise comparisons by 12 annotators.")
	lookOnPhone(t, page, "leaderboard")
	table := rowsOf(t, script.get(address).body)
	assert.Equal(t, table, rowsOf(t, string(page.Download(`a[href*="show=systems"][href*="format=csv"]`))))
	for i, row := range shownRows(page)[:4] {
		assert.Equal(t, []string{table[i]["system"], []string{"1", "2–3", "2–3", "4"}[i]}, []string{row["System"], row["Ranks by one test"]})
		assert.InDelta(t, numberIn(t, table[i]["score"]), numberIn(t, row["Score"]), 0.00501)
	}
	means := rowsOf(t, script.get(fmt.Sprintf("/api/v1/studies/%d/scores?by=system", st.ID)).body)
	assert.Equal(t, []string{table[0]["score"], table[0]["stderr"], "80"}, []string{means[0]["score"], means[0]["stderr"], means[0]["items"]})

	page.Click("prose")
	page.WaitText("on 40 prompts of the category “prose”")
	page.Click(".matrix tbody tr:last-child a")
	page.WaitText("“Dogwood” would win")
	clearest := rowsOf(t, script.get(address+"?show=prompts&category=prose&first=Alder&second=Dogwood").body)[0]
	page.WaitText("What is fact number " + clearest["prompt"] + "?")

	page.Click("Means")
	page.WaitText("Scores by system")
	page.Go(a.studyURL(st, "/scores?view=means&by=category"))
	page.WaitText("The judgments do not say which “category” is better.")
	lookOnPhone(t, page, "means-by-category")

	assert.Contains(t, script.get(address+"?show=paper&format=latex").body, `Cedar \textless{}b\textgreater{}`)
	for _, query := range []string{"show=elo", "category=verse", "show=prompts&first=Elm", "by=size", "method=counting"} {
		assert.Equal(t, http.StatusUnprocessableEntity, script.get(address+"?"+query).status, query)
	}
}

// simulatedComparisons returns simulatedOutputs as a file that names systems and prompts, and the list of its outputs.
func simulatedComparisons() (comparisons, outputs string) {
	d := simulatedOutputs()
	comparisons, outputs = "prompt,category,worker,left,right,winner\n", "id,block,system,text\n"
	for i := range d.Judgments.Len() {
		j := d.Judgments.At(i)
		left, right, winner := d.Items[j.Shown[0]], d.Items[j.Shown[1]], []string{"left", "right"}[j.Best]
		if i%7 == 0 {
			winner = "tie"
		}
		comparisons += fmt.Sprintf("%s,%s,%d,%s,%s,%s\n", left.Block, left.Extra[1], j.Annotator, left.Extra[0], right.Extra[0], winner)
	}
	for _, item := range d.Items {
		outputs += fmt.Sprintf("%s,%s,%s,\"%s\"\n", item.ID, item.Block, item.Extra[0], item.Text)
	}
	return comparisons, outputs
}

// categoriesOf returns what "extrema leaderboard --show categories" makes of a file.
func categoriesOf(t *testing.T, file string) string {
	read, err := importer.ReadJudgments([]tabular.File{{Name: "file.csv", Data: []byte(file)}}, importer.Options{Prompts: true})
	require.NoError(t, err)
	contest, err := analysis.NewContest(read.Datasets[0], "")
	require.NoError(t, err)
	var table strings.Builder
	require.NoError(t, tabular.Write(&table, contest.CategoryTable(), tabular.CSV, tabular.ForPrograms))
	return table.String()
}

func TestPromptsSurviveAnImportAndAnExport(t *testing.T) {
	t.Parallel()
	a := start(t)
	owner, script := a.as(a.Admin), a.withToken(a.credential(a.Admin, store.APIToken))
	comparisons, outputs := simulatedComparisons()
	want := categoriesOf(t, comparisons)
	require.Len(t, rowsOf(t, want), 8)

	path := owner.imported([]attachment{{"files", "comparisons.csv", []byte(comparisons)}})
	assert.Equal(t, want, script.get("/api/v1"+path+"/leaderboard?show=categories").body)
	assert.Equal(t, want, categoriesOf(t, script.get("/api/v1"+path+"/judgments").body))
	assert.Len(t, owner.scoresOf(path), 4)
	assert.Contains(t, owner.get(path+"/scores").body, "“Alder” is the best.")
	require.Eventually(t, func() bool { return strings.Contains(owner.get(path).body, "“Alder” is the best.") }, time.Minute, 20*time.Millisecond, "the dashboard has the verdict")
	assert.NotContains(t, owner.get(path).body, "To reach 0.90")
	assert.Regexp(t, `(?s)“Alder” is the best.*We ranked 4 systems on 80 prompts.*clustered by prompt`, owner.get(path+"/report").body)

	path = owner.imported([]attachment{{"files", "again.csv", []byte(comparisons + "\n")}, {"file", "outputs.csv", []byte(outputs)}})
	assert.Equal(t, want, script.get("/api/v1"+path+"/leaderboard?show=categories").body)
	assert.Contains(t, owner.get(path+"/scores?view=leaderboard").body, "It goes on for a while.")
}

func TestTheCalculatorRanksSystems(t *testing.T) {
	t.Parallel()
	page := openCalculator(t)
	comparisons, _ := simulatedComparisons()
	calculated(page, func() { page.Fill("Judgments", comparisons) })
	page.WaitText("“Alder” is the best.")
	lookOnPhone(t, page, "calculator-leaderboard")
	calculated(page, func() { page.Fill("Prompts", "prose") })
	got, want := rowsOf(t, string(page.Download("Save as CSV"))), rowsOf(t, categoriesOf(t, comparisons))[4:]
	for _, row := range want {
		delete(row, "category")
	}
	sameCells(t, want, got)
}
