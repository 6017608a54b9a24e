package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
	"extrema/views/ui"
)

// draftFields are what the form for a new study needs besides its items.
var draftFields = []string{"name", "Draft", "question", "Which?", "best", "Most", "worst", "Least"}

func fillDraft(page *browsertest.Page) {
	page.Fill("Name of the study", "Draft")
	page.Fill("Question", "Which is the best, and which the worst?")
	page.Fill("Label for best", "Best")
	page.Fill("Label for worst", "Worst")
}

// openDraft creates and opens the study in the form, and returns an annotator's browser on its first task.
func (a *app) openDraft(researcher *browsertest.Page) (*study.Study, *browsertest.Page) {
	researcher.Click("Create draft")
	researcher.Click("Open the study")
	researcher.WaitText("Link for annotators")
	st := a.ledgerAt(strings.TrimPrefix(researcher.URL(), a.url)).Study
	annotator := browsertest.New(a.t)
	annotator.Go(a.url + "/a/" + a.Tokens(st, "ann")[0])
	return st, annotator
}

func TestAStudyWithBlocksAndContexts(t *testing.T) {
	t.Parallel()
	a := start(t)
	list := "id,output,prompt,question,url\n"
	for _, prompt := range []string{"sky", "sea"} {
		for system := range 3 {
			list += fmt.Sprintf("%[1]s-%[2]d,Answer %[2]d on the %[1]s,%[1]s,Why is the %[1]s blue?,runs/%[2]d\n", prompt, system)
		}
	}
	researcher := a.signedInPage()
	researcher.Go(a.url + newBestWorst)
	fillDraft(researcher)
	researcher.Upload("Or upload a list", "outputs.csv", []byte(list))
	researcher.WaitText("How outputs.csv was read")
	giveRoles(researcher, "output", "text", "prompt", "block", "question", "context")
	researcher.Click("More options")
	readAfter(researcher, func() { researcher.Fill("Media column", "None") })
	look(researcher, "new-study-reading")
	st, annotator := a.openDraft(researcher)

	for answered := range 2 {
		annotator.WaitText(fmt.Sprint("Answered ", answered))
		prompt, shown := strings.Fields(annotator.Text(".context"))[3], shownTexts(annotator)
		require.Len(t, shown, 3)
		for _, text := range shown {
			assert.Contains(t, text, prompt)
		}
		look(annotator, "task-context")
		annotator.Press("1", "w", kb.Enter)
	}
	annotator.WaitText("Finished")
	scores := a.as(a.Admin).scoresOf(ui.StudyPath(st.ID, ""))
	var ranks []string
	for _, row := range scores {
		ranks = append(ranks, row["rank"])
	}
	assert.ElementsMatch(t, []string{"1", "1", "2", "2", "3", "3"}, ranks)
	researcher.Click("Items")
	researcher.WaitText("6 items")
	look(researcher, "items-blocks")
}

func TestReportingWithdrawingAndAddingInTheBrowser(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(60)
	annotator := browsertest.New(t)
	annotator.Go(a.url + "/a/" + a.Tokens(st, "ann")[0])
	reported := shownTexts(annotator)[0]
	annotator.Click(".asides details:last-child summary")
	annotator.Click("[name=item]")
	annotator.Fill("textarea", "<b>Not a word</b>")
	annotator.Click("[data-problem] button")
	annotator.WaitFor(`!document.querySelector("[data-sent=true]").hidden`)

	page := a.signedInPage()
	page.Go(a.studyURL(st, "/items"))
	page.WaitText("reported 1 problem")
	page.WaitText(reported + " <b>Not a word</b> — ann")
	page.WaitText("Page 1 of 2")
	look(page, "items")
	page.Click("Withdraw")
	page.WaitText(reported + " Withdrawn")
	annotator.Reload()
	assert.NotContains(t, shownTexts(annotator), reported)
	page.Click("Restore")
	page.WaitText("reported 1 problem")

	page.Click("Add items")
	page.Upload("Or upload a list", "more.csv", []byte("id,text\nid-0,word 0\nnew,latecomer\nid-1,word 1\nlate,Word 1!\n"))
	page.WaitText("“Word 1!”")
	page.WaitText("New items: 2. The study already has the other 2.")
	look(page, "add-items")
	browsertest.Eval[bool](page, `(window.confirm = () => true)()`)
	page.Click("Add to the study")
	page.WaitText("62 items")
	page.Phone()
	look(page, "items-phone")
	page.Fill("Search the items", "LATEC")
	page.WaitText("latecomer new Withdraw 1 item")

	admin := a.as(a.Admin)
	item := strings.TrimPrefix(reported, "word ")
	assert.NotContains(t, admin.submit(ui.StudyPath(st.ID, "/items/"+item+"/dismiss")).body, "Not a word")
}

func TestAStudyFromOwnTuples(t *testing.T) {
	t.Parallel()
	a := start(t)
	c := a.as(a.Admin)
	tuples := attachment{"tuples", "tuples.tsv", []byte("a\tb\tc\nb\tc\td\nd\ta\tb\n")}
	list := attachment{"file", "items.csv", []byte("id,text\nd,dog\nc,cat\nb,bee\n")}
	assert.Contains(t, c.confirm("/studies", []attachment{tuples, list}, draftFields...).body, "lacks “a”")
	list.content = append(list.content, "a,ant\n"...)
	assert.Contains(t, c.confirm("/studies", []attachment{tuples}, append(draftFields, "design", "adaptive")...).body, "with a fixed design")

	ledger := a.ledgerAt(c.confirm("/studies", []attachment{tuples, list}, draftFields...).path)
	stored, err := a.Tuples(t.Context(), ledger.Study.ID, study.Work)
	require.NoError(t, err)
	var texts []string
	for _, tuple := range stored {
		for _, item := range tuple.Items {
			texts = append(texts, ledger.Items[item].Text)
		}
	}
	assert.Equal(t, strings.Fields("ant bee cat bee cat dog dog ant bee"), texts)
	assert.Equal(t, 3, ledger.Study.Design.TupleSize)
}

func TestAnAdaptiveStudyChangesItsItemsAndReadsBackAsAdaptive(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(20, func(st *study.Study) { st.Design.Kind = study.Adaptive })
	admin, path := a.as(a.Admin), ui.StudyPath(st.ID, "")
	worker := a.withToken(a.Tokens(st, "ann")[0])
	for answers := 0; ; {
		var turn turn
		require.Eventually(t, func() bool {
			return json.Unmarshal([]byte(worker.get("/api/v1/task").body), &turn) == nil && (turn.Task != nil || turn.State == "done")
		}, patience, 10*time.Millisecond, "the queue ran dry after %d answers", answers)
		if turn.Task == nil {
			break
		}
		require.Equal(t, http.StatusOK, worker.postJSON("/api/v1/task/"+turn.Task.ID, `{"best": 1, "worst": 2}`).status)
		if answers++; answers == 30 {
			require.Equal(t, http.StatusOK, admin.submit(path+"/items/3/withdraw").status)
			require.Equal(t, http.StatusOK, admin.submitAndAgree(path+"/more-items", "items", "late\nlater").status)
		}
	}
	assert.Equal(t, 120+13, a.Ledger(st).Dataset(0).Judgments.Len(), "the grown budget goes to judgments that count")
	for _, entry := range a.Ledger(st).Entries[0][30:] {
		assert.False(t, slices.Contains(entry.Shown(), 3))
	}
	scores := admin.scoresOf(path)
	assert.Len(t, scores, 21)
	assert.GreaterOrEqual(t, numberIn(t, scores["later"]["appearances"]), 8.0)

	export := []attachment{{"files", "export.csv", []byte(admin.get("/api/v1" + path + "/judgments").body)}}
	assert.Contains(t, admin.attach("/studies/import/reading", export).body, "from an adaptive study")
	again := admin.imported(export)
	assert.True(t, a.ledgerAt(again).Study.Design.Adaptive())
	for item, row := range admin.scoresOf(again) {
		assert.InDelta(t, numberIn(t, scores[item]["score"]), numberIn(t, row["score"]), 1e-4)
	}
}
