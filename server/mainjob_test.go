package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
)

// moods run from the most positive down.
var moods = []string{"overjoyed", "cheerful", "calm", "NA", "=1+1", "<b>bored</b>", "gloomy", "wretched"}

func shownTexts(page *browsertest.Page) []string {
	return browsertest.Eval[[]string](page, `[...document.querySelectorAll(".question:first-of-type .item-view")].map(item => item.textContent)`)
}

func listedItems(page *browsertest.Page) []string {
	return browsertest.Eval[[]string](page, `[...document.querySelectorAll("tbody th a")].map(link => link.textContent)`)
}

// pressPicks answers by keyboard, in the order of moods.
func pressPicks(page *browsertest.Page) {
	rank := func(text string) int { return strings.Index(strings.Join(moods, " "), text) }
	shown, best, worst := shownTexts(page), 0, 0
	for i, text := range shown {
		if rank(text) < rank(shown[best]) {
			best = i
		} else if rank(text) > rank(shown[worst]) {
			worst = i
		}
	}
	page.Press("123456789"[best:best+1], "qwertyuio"[worst:worst+1], kb.Enter)
}

func TestFromFirstStartToDownloadedScores(t *testing.T) {
	t.Parallel()
	a := start(t)
	researcher := a.signedInPage()
	look(researcher, "studies-empty")
	researcher.Click("New study")
	researcher.WaitFor(`location.pathname === "/studies/new"`)
	researcher.Click("Score many items")
	researcher.Fill("Name of the study", "Moods")
	researcher.Fill("Paste the items", strings.Join(append(moods, "calm"), "\n"))
	researcher.Fill("Question", "Which mood is the most positive, and which the most negative?")
	researcher.Fill("Label for best", "Most positive")
	researcher.Fill("Label for worst", "Most negative")
	researcher.Fill("People who judge each tuple", "1")
	researcher.Click("Create draft")
	assert.Contains(t, researcher.Text("[role=alert]"), "calm")
	look(researcher, "new-study")
	researcher.Fill("Paste the items", strings.Join(moods, "\n"))
	researcher.Click("Create draft")
	researcher.WaitText("Open the study")
	researcher.WaitText("8 items in 16 tuples, each judged by one person")
	look(researcher, "draft")
	researcher.Click("Preview")
	researcher.WaitText("This is a preview")
	look(researcher, "preview")
	researcher.Click("Return to the study")
	researcher.Click("Open the study")

	annotator := browsertest.New(t)
	annotator.Go(researcher.Text("Link for annotators"))
	look(annotator, "welcome")
	annotator.Click("Start")
	for answered := range 16 {
		annotator.WaitText(fmt.Sprint("Answered ", answered))
		pressPicks(annotator)
	}
	annotator.WaitText("Finished")
	look(annotator, "finished")

	researcher.Click("Scores")
	researcher.WaitText("8 items are scored")
	listed := listedItems(researcher)
	assert.ElementsMatch(t, moods, listed)
	assert.Equal(t, []string{"overjoyed", "wretched"}, []string{listed[0], listed[7]})
	look(researcher, "scores")
	researcher.Fill("Method", "counting")
	researcher.WaitText("8 wretched −1.000")
	researcher.Click("wretched")
	researcher.WaitText("Picked as worst 8")
	look(researcher, "item")

	researcher.Click("Export")
	look(researcher, "export")
	researcher.Fill("#scores-format", "CSV")
	scores := rowsOf(t, string(researcher.Download("Download scores")))
	require.Len(t, scores, len(moods))
	assert.Equal(t, "overjoyed", scores[0]["item"])
	assert.Equal(t, "-1.000000", scores[7]["counting"])
	assert.Equal(t, "wretched", scores[7]["item"])

	researcher.Click("Studies")
	look(researcher, "studies")
	researcher.Click("Moods")
	researcher.Click("Settings")
	researcher.Fill("Type its name to confirm", "Moods")
	researcher.Click("Delete")
	researcher.WaitText("No studies yet")
	researcher.Click("Sign out")
	researcher.WaitText("No account yet?")
	look(researcher, "sign-in")
	researcher.Fill("Email", "admin@example.org")
	researcher.Fill("Password", password)
	researcher.Click("button.primary")
	researcher.WaitText("No studies yet")
}

func pick(part string, position int) string {
	return fmt.Sprintf(`.item:nth-child(%d) .pick.%s`, position, part)
}

func TestReloadAndBackOnAPhone(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(20, func(st *study.Study) { st.Settings.Quota = 10 })
	page := browsertest.New(t)
	page.Phone()
	page.Viewport(360, 667)
	page.Go(a.url + "/a/" + a.Tokens(st, "ann")[0])
	first := shownTexts(page)
	page.Reload()
	assert.Equal(t, first, shownTexts(page))
	assert.NotContains(t, browsertest.Eval[string](page, `document.documentElement.outerHTML`), "id-")

	page.Tap(pick("worst", 1))
	page.Tap(pick("best", 1))
	assert.Equal(t, 1, browsertest.Eval[int](page, `document.querySelectorAll(".pick :checked").length`), "one item is not both")
	page.Tap(pick("worst", 3))
	look(page, "task-phone")
	assert.LessOrEqual(t, browsertest.Eval[int](page, `document.documentElement.scrollWidth`), 360)
	page.Tap("Next")
	page.WaitText("Answered 1")
	second := shownTexts(page)

	browsertest.Eval[bool](page, `history.back(), true`)
	page.WaitText("You are changing your last answer")
	assert.Equal(t, first, shownTexts(page))
	page.Tap(pick("best", 2))
	page.Tap("Save")
	page.WaitText("Back")
	assert.Equal(t, second, shownTexts(page))

	entries := a.Ledger(st).Entries[0]
	require.Len(t, entries, 1)
	assert.Equal(t, [2]int8{1, 2}, [2]int8{entries[0].Best, entries[0].Worst})
}

func TestSeveralDimensionsRightToLeftWithoutJavaScript(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(20, func(st *study.Study) {
		st.Settings.Language, st.Settings.Wording = "ar", map[study.Phrase]string{study.NextButton: "التالي"}
		st.Dimensions = []study.Dimension{
			{Name: "valence", Question: "أي كلمة هي الأكثر إيجابية؟", Best: "الأكثر", Worst: "الأقل"},
			{Name: "arousal", Question: "أي كلمة هي الأكثر إثارة؟", Best: "الأكثر", Worst: "الأقل"},
		}
	})
	page := browsertest.New(t)
	page.DisableJavaScript()
	page.Go(a.url + "/a/" + a.Tokens(st, "ann")[0])
	assert.Equal(t, "rtl", browsertest.Eval[string](page, `document.dir`))
	for _, choice := range []string{`[name=best-0][value="1"]`, `[name=worst-0][value="2"]`, `[name=best-1][value="3"]`, `[name=worst-1][value="3"]`} {
		page.Click(choice)
	}
	page.Click("التالي")
	page.WaitText("واختيار عنصر مختلف لكل جزء")
	page.Screenshot("task-rtl")
	page.Click(`[name=worst-1][value="4"]`)
	page.Click("التالي")
	page.WaitText("عدد الإجابات 1")

	entries := a.Ledger(st).Entries
	assert.Equal(t, []int8{0, 1, 2, 3}, []int8{entries[0][0].Best, entries[0][0].Worst, entries[1][0].Best, entries[1][0].Worst})
	admin := a.as(a.Admin)
	assert.Contains(t, admin.get(fmt.Sprintf("/api/v1/studies/%d/scores", st.ID)).body, "valence, arousal", "dimensions are never pooled")
	assert.Len(t, rowsOf(t, admin.get(fmt.Sprintf("/api/v1/studies/%d/scores?dimension=arousal", st.ID)).body), 20)
}

func TestShortcutsForNineItemsAndNoneWhileComposing(t *testing.T) {
	t.Parallel()
	a := start(t)
	st := a.NewStudy(40, func(st *study.Study) { st.Design.TupleSize = 9 })
	page := browsertest.New(t)
	page.Go(a.url + "/a/" + a.Tokens(st, "ann")[0])
	checked := func() []string {
		return browsertest.Eval[[]string](page, `[...document.querySelectorAll(".pick :checked")].map(pick => pick.name + "=" + pick.value)`)
	}
	browsertest.Eval[bool](page, `document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "1", code: "Digit1", isComposing: true, bubbles: true}))`)
	assert.Empty(t, checked())
	page.Press("9", "i")
	assert.Equal(t, []string{"worst-0=8", "best-0=9"}, checked())
	look(page, "task")
}
