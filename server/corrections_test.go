package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/testkit/browsertest"
	"extrema/views/ui"
)

// readAfter does something on an upload's page, and waits for the reading that it starts.
func readAfter(page *browsertest.Page, act func()) {
	page.WaitFor(`!document.querySelector("[data-reading]").removeAttribute("aria-busy")`)
	act()
	page.WaitFor(`document.querySelector("[data-reading]").ariaBusy === "false"`)
}

// giveRoles takes columns' names, each followed by its role.
func giveRoles(page *browsertest.Page, pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		readAfter(page, func() { page.Fill("Role of "+pairs[i], pairs[i+1]) })
	}
}

// editedFile returns a way to save a file under one path, and to choose it.
func editedFile(t *testing.T, page *browsertest.Page, field string) (save func(content string), choose func()) {
	path := filepath.Join(t.TempDir(), "pilot.csv")
	return func(content string) { require.NoError(t, os.WriteFile(path, []byte(content), 0o600)) },
		func() { page.Do(chromedp.SetUploadFiles(chromedp.CSS(field), []string{path})) }
}

const (
	pilotHeader = "Annotator,Item1,Item2,Item3,Best,Worst\n"
	pilotRow    = "ann,oak,elm,ash,oak,ash\n"
)

func TestAnEditedFileIsReadAfresh(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.url + "/studies/import")
	save, choose := editedFile(t, page, "#files")
	save(pilotHeader + `ann,"oak,elm,ash,oak,ash`)
	choose()
	page.WaitText("a cell opens with a quote")
	save(pilotHeader + pilotRow)
	choose()
	page.WaitText("1 judgment in CSV")

	goOnline := func(online bool) {
		page.WaitFor(fmt.Sprintf(`document.querySelector("[data-reading]").dataset.reading = %q`, map[bool]string{true: "/studies/import/reading", false: "/gone"}[online]))
	}
	giveRoles(page, "Annotator", "unused")
	page.WaitText("Undo my corrections")
	goOnline(false)
	readAfter(page, choose)
	page.WaitFor(`document.querySelector("[data-refusal]")`)
	goOnline(true)
	save(pilotHeader + pilotRow + pilotRow)
	choose()
	page.WaitText("2 judgments in CSV")
	assert.NotContains(t, page.Text("main"), "Undo my corrections", "they were for the file as it was")

	page.Click("button.primary")
	page.WaitText("Paused")
	browsertest.Eval[chromedp.Void](page, `history.back()`)
	page.WaitText("This has been imported before")
	save(pilotHeader + strings.Repeat(pilotRow, 3))
	choose()
	page.WaitText("3 judgments in CSV")
	page.Click("button.primary")
	page.WaitText("Paused")
	assert.Equal(t, "3", a.as(a.Admin).scoresOf(strings.TrimPrefix(page.URL(), a.url))["oak"]["best"])
}

func TestTheCalculatorReadsAnEditedFileAfresh(t *testing.T) {
	t.Parallel()
	page := openCalculator(t)
	save, choose := editedFile(t, page, "#files")
	for _, best := range []string{"oak", "elm"} {
		save(pilotHeader + "ann,oak,elm,ash," + best + ",ash\n")
		calculated(page, choose)
		assert.Equal(t, best, page.Text("#scores tbody th"))
	}
	save(string(tallRows))
	calculated(page, choose)
	assert.Len(t, rowsOf(t, string(page.Download("Download the list of 8 rows"))), 8)
}

func TestACorrectionIsForOneListOnly(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.url + newBestWorst)
	fillDraft(page)
	paste := func(list string) {
		readAfter(page, func() {
			page.Fill("#items", list)
			page.WaitFor(`document.querySelector("#items").dispatchEvent(new InputEvent("input", {inputType: "insertFromPaste", bubbles: true}))`)
		})
	}
	paste("No\tAdjective\tFrequency\n1\tbrisk\t100\n2\tdull\t101\n3\teager\t102\n")
	giveRoles(page, "Adjective", "text")
	page.WaitText("3 items")
	assert.Equal(t, "brisk", page.Text(".reading td:not(.muted)"))
	look(page, "list-roles")

	paste("oak\nelm\nash\nfir\nyew\nbox\n")
	page.WaitText("6 items")
	assert.NotContains(t, page.Text("main"), "Undo my corrections")
	page.Click("Create draft")
	page.WaitText("Open the study")
	assert.Equal(t, "oak", a.ledgerAt(strings.TrimPrefix(page.URL(), a.url)).Items[0].Text)
}

func TestAWorkbooksSheetsAreOfferedByName(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.url + "/studies/import")
	page.Upload("Files", "book.xlsx", fileAt(t, "../testdata/workbooks", "sheet-per-annotator.xlsx")[0].content)
	page.WaitText(`"Ann", "Bo" could each be the one to read`)
	assert.Equal(t, []string{"Choose a sheet", "Ann", "Bo", "Empty", "All sheets"},
		browsertest.Eval[[]string](page, `[...document.querySelector("#judgments-sheet").options].map((option) => option.text)`))
	look(page, "import-sheets")
	readAfter(page, func() { page.Fill("#judgments-sheet", "all") })
	names := browsertest.Eval[[]string](page, `[...document.querySelectorAll(".reading th bdi")].map((name) => name.textContent)`)
	require.Len(t, names, 5)
	giveRoles(page, names[0], "item", names[1], "item", names[2], "item", names[3], "best", names[4], "worst")
	page.WaitText("Answers 3")
	look(page, "import-all-sheets")
}

func TestCorrectionsGoByNameInEveryFile(t *testing.T) {
	t.Parallel()
	a, folder := start(t), t.TempDir()
	paths := []string{filepath.Join(folder, "wave-1.csv"), filepath.Join(folder, "wave-2.csv")}
	for i, content := range []string{"Eins,Zwei,Drei,Oben,Unten\noak,elm,ash,oak,ash\n", "Eins,Zwei,Drei,Unten,Oben\noak,elm,ash,elm,oak\n"} {
		require.NoError(t, os.WriteFile(paths[i], []byte(content), 0o600))
	}
	page := a.signedInPage()
	page.Go(a.url + "/studies/import")
	readAfter(page, func() { page.Do(chromedp.SetUploadFiles(chromedp.CSS("#files"), paths)) })
	giveRoles(page, "Eins", "item", "Zwei", "item", "Drei", "item", "Oben", "best", "Unten", "worst")
	page.Click("button.primary")
	page.WaitText("Paused")
	assert.Equal(t, "2", a.as(a.Admin).scoresOf(strings.TrimPrefix(page.URL(), a.url))["oak"]["best"])
}

func TestAnArchiveGivenToImportIsSentToItsOwnPage(t *testing.T) {
	t.Parallel()
	a := start(t)
	c := a.as(a.Admin)
	archive := c.get(ui.StudyPath(a.NewStudy(8).ID, "/archive"))
	require.Equal(t, http.StatusOK, archive.status)
	assert.Contains(t, c.attach("/studies/import/reading", []attachment{{"files", "study.zip", []byte(archive.body)}}).body, "Choose “Open an archive”")
}

// tallRows has a cell of two lines, so that its odd rows are on lines 4 to 11, and in a spreadsheet's rows 3 to 10.
var tallRows = []byte(pilotHeader + "ann,oak,\"elm\ntree\",ash,oak,ash\n" + strings.Repeat("ann,oak,elm,ash,oak,\n", 8))

func TestAllOddRowsAreListedBySpreadsheetRow(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	page.Go(a.url + "/studies/import")
	page.Upload("Files", "pilot.csv", tallRows)
	rows := rowsOf(t, string(page.Download("Download the list of 8 rows")))
	require.Len(t, rows, 8)
	assert.Equal(t, []string{"3", "10"}, []string{rows[0]["row"], rows[7]["row"]})
}
