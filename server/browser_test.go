package server_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"extrema/internal/testkit/browsertest"
	"extrema/server"
	"extrema/store"
)

const newBestWorst = "/studies/new?preset=best-worst"

// signedInPage returns a browser in which the first admin has just been set up.
func (a *app) signedInPage() *browsertest.Page {
	a.t.Helper()
	page := browsertest.New(a.t)
	page.Go(a.url + server.InvitationPath(a.credential(a.Admin, store.Invitation)))
	page.Fill("Email", "admin@example.org")
	page.Fill("Password", password)
	page.Click("Save and sign in")
	page.WaitText("New study")
	return page
}

// look checks the page's accessibility in both themes, and keeps a picture of each.
func look(page *browsertest.Page, name string) {
	page.Dark(true)
	page.Legible()
	page.Screenshot(name + "-dark")
	page.Dark(false)
	page.Accessible()
	page.Screenshot(name)
}

// lookOnPhone is look, on a narrow screen too, which the page must fit.
func lookOnPhone(t *testing.T, page *browsertest.Page, name string) {
	t.Helper()
	// A chart in a closed disclosure is not drawn.
	const chart = "extrema-chart:not(details:not([open]) *)"
	page.WaitFor(`!document.querySelector("` + chart + `:empty, extrema-chart:not(:defined), a[data-eager]")`)
	look(page, name)
	page.Viewport(360, 667)
	page.WaitFor(`[...document.querySelectorAll("` + chart + ` svg")].every(svg => svg.getAttribute("width") < 360)`)
	assertFitsPhone(t, page, name)
	page.Screenshot(name + "-phone")
	page.Viewport(1280, 800)
}

// assertFitsPhone checks, in a window 360 pixels wide, that the page does not scroll sideways and that no button is cut off.
func assertFitsPhone(t *testing.T, page *browsertest.Page, name string) {
	t.Helper()
	assert.LessOrEqual(t, browsertest.Eval[int](page, `document.documentElement.scrollWidth`), 360, name)
	assert.Empty(t, browsertest.Eval[[]string](page, `[...document.querySelectorAll("button, .button")].filter(button => {
		const own = button.getBoundingClientRect(), frame = (button.closest(".table-scroll") ?? document.body).getBoundingClientRect();
		return button.checkVisibility() && (own.left < frame.left - 1 || own.right > frame.right + 1 || button.scrollWidth > button.clientWidth + 1);
	}).map(button => button.textContent)`), "buttons cut off on %s", name)
}

// shownRows returns the first table on the page, as a map from heading to cell for each row.
func shownRows(page *browsertest.Page) []map[string]string {
	return browsertest.Eval[[]map[string]string](page, `{
		const [head, ...rows] = document.querySelector("table").rows;
		rows.filter(row => !row.matches(".block")).map(row => Object.fromEntries([...row.cells].map((cell, i) => [head.cells[i].textContent, cell.textContent.trim()])))
	}`)
}
