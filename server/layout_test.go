package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
	"extrema/internal/testkit/storetest"
)

func TestLongItemsFitALaptopAndButtonsAPhone(t *testing.T) {
	t.Parallel()
	a := start(t)
	st, list := study.New(study.BestWorst), storetest.Items(8)
	st.Name, st.State = "Sentences", study.Open
	for i := range list.Items {
		list.Items[i].ID = fmt.Sprint("an-identifier-that-a-program-made-", i)
		list.Items[i].Text = fmt.Sprintf("Sentence %d %sand ends.", i, strings.Repeat("goes on for a while, ", 8))
	}
	require.NoError(t, a.CreateStudy(t.Context(), a.Admin.ID, st, list))
	judgeFirstAndLast(t, a.withToken(a.Tokens(st, "someone-with-a-long-name@example.org")[0]), 10)
	page := a.signedInPage()
	for _, name := range []string{"/scores", "/scores?view=plots", "/items", "/items/0", "/annotators", "/settings/team"} {
		page.Viewport(1366, 768)
		page.Go(a.studyURL(st, name))
		page.WaitFor(`!document.querySelector("extrema-chart:empty")`)
		assert.Empty(t, browsertest.Eval[[]string](page, `[...document.querySelectorAll(".table-scroll, th, td")]
			.filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.textContent.slice(0, 40))`), name)
		assert.NotContains(t, browsertest.Eval[string](page, `[...document.querySelectorAll("tbody th, svg")].map(part => part.textContent).join()`), "…", name)
		page.Viewport(360, 667)
		page.WaitFor(`[...document.querySelectorAll("extrema-chart svg")].every(svg => svg.getAttribute("width") < 360)`)
		assertFitsPhone(t, page, name)
	}
}

func judgeFirstAndLast(t *testing.T, annotator *client, tasks int) {
	t.Helper()
	for r := annotator.get("/api/v1/task"); tasks > 0; tasks-- {
		r = annotator.postJSON("/api/v1/task/"+decode[turn](t, r).Task.ID, `{"best": 1, "worst": 4}`)
	}
}

func TestAnUploadsArabicLinesRunAsMostOfTheirWordsDo(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.url + "/studies/import")
	page.Upload("#files", "pairs.csv", []byte("Item1,Item2,BestItem,WorstItem\niPhone هاتف رائع جدا,a fine phone,1,2\n"))
	page.WaitText("a fine phone")
	assert.Equal(t, []string{"rtl", "ltr"}, browsertest.Eval[[]string](page, `[...document.querySelectorAll(".reading td bdi")].slice(0, 2).map(text => getComputedStyle(text).direction)`))
}
