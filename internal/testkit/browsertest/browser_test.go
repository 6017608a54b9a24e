package browsertest

import (
	"fmt"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	defer Stop()
	m.Run()
}

const form = `<form method="post" enctype="multipart/form-data">
	<label>Name <input name="name"></label>
	<label for="size">Size</label> <select id="size" name="size"><option>2</option><option value="4">Four</option></select>
	<label>Items <input type="file" name="items"></label>
	<p><button>Save and close</button> <button name="plain" value="yes">Save</button></p>
</form><p><a href="/export">Export</a></p><script src="/script.js"></script>`

func site(t *testing.T) string {
	page := func(w http.ResponseWriter, body string) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'")
		fmt.Fprintf(w, `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Test</title><main><h1>Test</h1>%s</main>`, body)
	}
	mux := http.NewServeMux()
	for path, body := range map[string]string{
		"/{$}":    form,
		"/faulty": `<img src="/a.png"><script>1</script><script src="/throws.js"></script>`,
		"/faint":  `<font color="#ddd">Faint text</font>`,
	} {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) { page(w, body) })
	}
	for path, script := range map[string]string{"/script.js": `document.title = "Scripted"`, "/throws.js": `throw new Error("oops")`} {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, script) })
	}
	mux.HandleFunc("POST /{$}", func(w http.ResponseWriter, r *http.Request) {
		var items []byte
		if file, _, err := r.FormFile("items"); err == nil {
			items, _ = io.ReadAll(file)
		}
		http.SetCookie(w, &http.Cookie{Name: "seen", Value: "yes"})
		page(w, fmt.Sprintf("Saved <output>%s,%s,%s,%s</output>", r.FormValue("name"), r.FormValue("size"), items, r.FormValue("plain")))
	})
	mux.HandleFunc("GET /export", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=scores.csv")
		fmt.Fprint(w, "item,score\n")
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestForm(t *testing.T) {
	shots := t.TempDir()
	t.Setenv("EXTREMA_SCREENSHOTS", shots)
	url := site(t)
	p := New(t)
	p.Go(url)
	assert.Equal(t, "Scripted", Eval[string](p, "document.title"))
	for range 2 {
		assert.Equal(t, "item,score\n", string(p.Download("Export")))
	}
	p.Fill("Name", "Zoë")
	p.Fill("Size", "Four")
	p.Upload("Items", "items.txt", []byte("calm"))
	assert.Equal(t, "Zoë", p.Text("Name"))
	p.Click("Save")
	p.WaitText("Saved")
	p.Accessible()
	assert.Equal(t, "Zoë,4,calm,yes", p.Text("output"))
	assert.Contains(t, p.Requests(), Request{"POST", url + "/"})
	assert.Equal(t, "seen=yes", Eval[string](p, "document.cookie"))

	other := New(t)
	other.DisableJavaScript()
	other.Phone()
	other.Dark(true)
	other.Go(url)
	other.WaitFor(`document.title === "Test" && !document.cookie && matchMedia("(prefers-color-scheme: dark)").matches`)
	other.Tap("Name")
	other.Press("ab", kb.Enter)
	assert.Equal(t, "ab,2,,", other.Text("output"))
	other.Screenshot("saved")
	file, err := os.Open(filepath.Join(shots, "saved.png"))
	require.NoError(t, err)
	defer file.Close()
	size, err := png.DecodeConfig(file)
	require.NoError(t, err)
	assert.Equal(t, 375, size.Width)
}

// failures collects what would fail a test.
type failures struct {
	testing.TB
	log strings.Builder
}

func (f *failures) Errorf(format string, args ...any) { fmt.Fprintf(&f.log, format+"\n", args...) }

func (f *failures) Fatalf(format string, args ...any) {
	f.Errorf(format, args...)
	runtime.Goexit()
}

func TestFaultsFailTheTest(t *testing.T) {
	findChromium(t)
	var failed failures
	t.Run("faulty page", func(t *testing.T) {
		failed.TB = t
		url := site(t)
		done := make(chan struct{})
		go func() {
			defer close(done)
			p := New(&failed)
			p.Go(url + "/faint")
			p.Legible()
			p.Go(url + "/faulty")
			p.Accessible()
			p.Timeout = time.Second
			p.Click("Absent")
		}()
		<-done
	})
	for _, want := range []string{"color-contrast", "image-alt", "oops", "inline script", `click "Absent"`, "nothing visible matches", "/faulty shows:\nTest"} {
		assert.Contains(t, failed.log.String(), want)
	}
}
