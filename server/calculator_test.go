package server_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/testkit"
	"extrema/internal/testkit/browsertest"
	"extrema/internal/testkit/storetest"
	"extrema/scoring"
	"extrema/static"
)

// openCalculator opens the page under a path prefix, behind a proxy that sees the
// worker's requests too. The test fails if any could carry data.
func openCalculator(t *testing.T) *browsertest.Page {
	t.Helper()
	target, err := url.Parse(startOn(t, storetest.New(t), "http://127.0.0.1/lab").url)
	require.NoError(t, err)
	forward := httputil.NewSingleHostReverseProxy(target)
	var requests sync.Map
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Store(fmt.Sprint(r.Method, " ", r.RequestURI), r.ContentLength != 0 || r.Header.Get("Cookie") != "")
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	page := browsertest.New(t)
	t.Cleanup(func() {
		assets := "GET /lab/static/" + static.Version() + "/"
		_, sawWorkers := requests.Load(assets + "calculator/wasm_exec.js")
		assert.True(t, sawWorkers, "the proxy sees what the worker asks for")
		for request, hasContent := range requests.Range {
			_, err := static.Files.ReadFile(strings.TrimPrefix(request.(string), assets))
			assert.True(t, err == nil || request == "GET /lab/calculator" || request == "GET /lab/sign-in", request)
			assert.Equal(t, false, hasContent, request)
		}
		for _, request := range page.Requests() {
			assert.True(t, strings.HasPrefix(request.URL, proxy.URL), request.URL)
		}
	})
	page.Go(proxy.URL + "/lab/sign-in")
	page.Click("Calculator")
	page.WaitText("nothing is uploaded")
	page.WaitFor(`document.readyState === "complete"`)
	return page
}

// calculated does something on the page, and waits for the calculation that it starts.
func calculated(page *browsertest.Page, act func()) {
	page.WaitFor(`!document.getElementById("calculator").removeAttribute("aria-busy")`)
	act()
	page.WaitFor(`document.getElementById("calculator").ariaBusy === "false"`)
}

// command returns a way to run the real program.
func command(t *testing.T) func(args ...string) []map[string]string {
	t.Helper()
	return func(args ...string) []map[string]string {
		out, err := testkit.Command(t, args...).Output()
		require.NoError(t, err, args)
		return rowsOf(t, string(out))
	}
}

// sameCells allows for the last decimal, since processors differ in their exponentials.
func sameCells(t *testing.T, want, got []map[string]string, what ...string) {
	t.Helper()
	const stale = "%v: if the command is right, run go generate ./cmd/calculator"
	require.Len(t, got, len(want), stale, what)
	for i := range want {
		require.Len(t, got[i], len(want[i]), stale, what)
		for column, cell := range want[i] {
			x, wantErr := strconv.ParseFloat(cell, 64)
			if y, err := strconv.ParseFloat(got[i][column], 64); wantErr == nil && err == nil {
				require.InDelta(t, x, y, 1.5e-6, stale, append(what, column))
			} else {
				require.Equal(t, cell, got[i][column], stale, append(what, column))
			}
		}
	}
}

func shownFigures(page *browsertest.Page) []map[string]string {
	return []map[string]string{browsertest.Eval[map[string]string](page,
		`Object.fromEntries([...document.querySelectorAll("[data-figure]")].map((e) => [e.dataset.figure, e.title]))`)}
}

func TestCalculatorGivesTheCommandsNumbers(t *testing.T) {
	t.Parallel()
	run, page := command(t), openCalculator(t)
	paths := []string{"../static/calculator/example.csv"}
	for _, name := range []string{"crowd-letters.csv", "excel-semicolons.csv", "excel-unicode.txt", "long.csv", "partly-answered.csv",
		"plain.csv", "positions.csv", "title-above.csv", "unchosen-options.csv"} {
		paths = append(paths, "../testdata/samples/"+name)
	}
	compare := func(path string, method ...string) {
		sameCells(t, run(append([]string{"score", path}, method...)...), rowsOf(t, string(page.Download("Download CSV"))), path, fmt.Sprint(method))
		want := run(append([]string{"reliability", path}, method...)...)
		delete(want[0], "pearson_sd")
		sameCells(t, want, shownFigures(page), path, fmt.Sprint(method))
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		calculated(page, func() { page.Upload("#files", filepath.Base(path), content) })
		for i, method := range scoring.Methods() {
			// Set without an event, so that one calculation serves both choices.
			page.WaitFor(fmt.Sprintf(`document.getElementById("halves").value = %q`, method))
			calculated(page, func() { page.Fill("#method", map[bool]string{true: string(method)}[i > 0]) })
			compare(path, "--method", string(method))
		}
		calculated(page, func() { page.Fill("#method", "") })
		calculated(page, func() { page.Fill("#halves", "") })
		compare(path)
	}

	// An adaptive export, while counting is still chosen from the last file.
	calculated(page, func() { page.Fill("#method", "counting") })
	example, err := static.Files.ReadFile("calculator/example.csv")
	require.NoError(t, err)
	var export []byte
	for i, line := range bytes.Split(bytes.TrimSpace(example), []byte("\n")) {
		design := fmt.Sprint("valence,counted,", 1+i%2)
		if i == 0 {
			design = "Dimension,Status,Half"
		}
		export = fmt.Appendf(export, "%s,%s\n", line, design)
	}
	path := filepath.Join(t.TempDir(), "adaptive.csv")
	require.NoError(t, os.WriteFile(path, export, 0o600))
	calculated(page, func() { page.Upload("#files", "adaptive.csv", export) })
	page.WaitText("by annotator-weighted Bradley-Terry")
	page.WaitText("two halves that never see each other’s answers")
	assert.NotContains(t, page.Text("#results .choice"), "Counting")
	compare(path)
}

func TestCalculatorInUse(t *testing.T) {
	t.Parallel()
	page := openCalculator(t)
	look(page, "calculator-empty")
	calculated(page, func() { page.Click("Load a simulated example") })
	page.WaitText("Scored 24 items from 192 judgments")
	page.WaitFor(`document.querySelectorAll("extrema-chart svg").length === 2`)
	top := rowsOf(t, string(page.Download("Download CSV")))[0]
	score, err := strconv.ParseFloat(top["score"], 64)
	require.NoError(t, err)
	assert.Equal(t, []string{"1", top["item"], fmt.Sprintf("%.3f", score)}, strings.Fields(page.Text("#scores tbody tr"))[:3])
	look(page, "calculator")

	calculated(page, func() {
		page.Upload("#files", "old.csv", []byte("left,right,top,bottom\nd\xe9j\xe0,=1+1,1,2\nd\xe9j\xe0,<b>,1,2\n"))
	})
	page.WaitText("line 2: the text is not UTF-8")
	assert.True(t, browsertest.Eval[bool](page, `document.getElementById("results").hidden`))
	calculated(page, func() { page.Fill("Encoding", "windows-1252") })
	page.WaitText("Name the columns that it lacks under “Item columns” and “Best column”")
	look(page, "calculator-problem")
	for _, correction := range [][2]string{{"Role of top", "best"}, {"Role of bottom", "worst"}, {"Role of right", "item"}, {"Role of left", "item"}} {
		calculated(page, func() { page.Fill(correction[0], correction[1]) })
	}
	assert.Contains(t, page.Text("#scores"), "<b>")
	assert.Regexp(t, `(?s)^\x{feff}item,.*\ndéjà,.*\n'=1\+1,-`, string(page.Download("Download CSV")))
	page.Fill("#search", "DEJA")
	page.WaitFor(`[...document.querySelectorAll("#scores tbody th")].map(item => item.textContent).join() === "déjà"`)
	page.Fill("#search", "")

	calculated(page, func() {
		page.WaitFor(`(() => {
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File(["Item1,Item2,best,worst,Dimension\nx,y,x,y,valence\nx,y,y,x,arousal\n"], "two.csv"));
			return !document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
		})()`)
	})
	assert.Equal(t, "x", page.Text("#scores tbody th"))
	calculated(page, func() { page.Fill("Dimension", "arousal") })
	assert.Equal(t, "y", page.Text("#scores tbody th"))

	page.Viewport(360, 700)
	calculated(page, func() { page.Click("Load a simulated example") })
	page.WaitFor(`document.documentElement.scrollWidth <= 360`)
	look(page, "calculator-phone")
}

func TestOnlyTheCalculatorsWorkerMayRunWebAssembly(t *testing.T) {
	t.Parallel()
	a := start(t)
	policy := func(path string) string { return a.visitor().get(path).header.Get("Content-Security-Policy") }
	scripts := "/static/" + static.Version() + "/js/"
	assert.Equal(t, "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'", policy(scripts+"calculator-worker.js"))
	for _, path := range []string{"/calculator", "/sign-in", scripts + "calculator.js"} {
		assert.NotContains(t, policy(path), "unsafe", path)
	}
	assert.Contains(t, a.as(a.Admin).get("/calculator").body, "Sign out")
}
