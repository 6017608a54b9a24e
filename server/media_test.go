package server_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/browsertest"
	"extrema/views/ui"
)

func picture(t *testing.T, shade int) []byte {
	var file bytes.Buffer
	plain := image.NewPaletted(image.Rect(0, 0, 320, 200), color.Palette{color.RGBA{uint8(50 * shade), 120, 180, 255}})
	require.NoError(t, png.Encode(&file, plain))
	return file.Bytes()
}

// noise returns a WAV file with the given number of samples, 8,000 to the second.
func noise(length uint32) []byte {
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), 36+length), "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data"...)
	sound := make([]byte, length)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sound)
	return append(le.AppendUint32(file, length), sound...)
}

const allMediaLoaded = `[...document.querySelectorAll(".item-view :is(img, audio)")].filter(m => m.naturalWidth || m.duration).length == 4`

func TestAnnotatingAStudyMadeFromAZip(t *testing.T) {
	t.Parallel()
	a := start(t)
	files := fstest.MapFS{"secret/hum.wav": {Data: noise(8000)}, "__MACOSX/._hum.wav": {Data: []byte("clutter")}}
	for i := range 4 {
		files[fmt.Sprintf("secret/%d.png", i)] = &fstest.MapFile{Data: picture(t, i)}
	}
	researcher := a.signedInPage()
	researcher.Go(a.url + newBestWorst)
	fillDraft(researcher)
	researcher.Click("Fine-tune the design")
	researcher.Fill("Design factor", "1")
	researcher.Upload("Images, sounds or videos", "stimuli.zip", zipped(t, files))
	st, annotator := a.openDraft(researcher)
	annotator.WaitFor(allMediaLoaded)
	assert.NotContains(t, browsertest.Eval[string](annotator, `document.documentElement.outerHTML`), "secret")
	look(annotator, "task-media")
	browsertest.Eval[chromedp.Void](annotator, `document.querySelector("audio")?.focus()`) // As after pressing play.
	annotator.Press("1", "w", kb.Enter)
	annotator.WaitText("Answered 1")
	assert.Len(t, a.Ledger(st).Entries[0], 1)

	researcher.Click("Items")
	researcher.WaitText("secret/hum.wav")
	look(researcher, "items-media")
	researcher.Go(a.studyURL(st, "/preview"))
	researcher.WaitFor(allMediaLoaded)
}

func TestOnlyTheBrowserLoadsMediaFromElsewhere(t *testing.T) {
	t.Parallel()
	a, content := start(t), picture(t, 1)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Contains(t, r.UserAgent(), "Chrome")
		assert.Empty(t, r.Referer())
		_, _ = w.Write(content)
	}))
	t.Cleanup(elsewhere.Close)
	researcher := a.signedInPage()
	researcher.Go(a.url + newBestWorst)
	fillDraft(researcher)
	researcher.Click("Fine-tune the design")
	researcher.Fill("Design factor", "1")
	researcher.Fill("Paste the items", strings.ReplaceAll("@/a.png\n@/b.png\n@/c.png?size=2\n@/d.png\n@/e.png", "@", elsewhere.URL))
	_, annotator := a.openDraft(researcher)
	annotator.WaitFor(allMediaLoaded)
	assert.Empty(t, strings.Fields(strings.Join(shownTexts(annotator), "")))
}

func TestTheFormSaysThatWebAddressesAreVisible(t *testing.T) {
	t.Parallel()
	a := start(t)
	const warning = "Annotators can see a web address"
	reading := func(items string) string {
		return a.as(a.Admin).attach("/studies/new/reading", nil, "items", items).body
	}
	assert.Contains(t, reading("http://127.0.0.1/a.png\nhttp://127.0.0.1/b.png"), warning)
	assert.NotContains(t, reading("a.png\nb.png"), warning)
}

func TestMediaThatAListNames(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin, sound := a.as(a.Admin), noise(1_500_000)
	pictures := []attachment{{"media", "a.png", picture(t, 1)}, {"media", "b.png", picture(t, 2)}}
	list := slices.Concat(draftFields, []string{"size", "2", "factor", "1", "items", "id\tmedia\n1\timg/a.png\n2\timg/b.png\n3\tlong.wav"})
	assert.Contains(t, admin.attach("/studies", pictures, append(draftFields, "items", "w\nx\ny\nz")...).body, "No item names any of the files")
	script := attachment{"media", "long.wav", []byte(`<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>`)}
	assert.Contains(t, admin.attach("/studies", append(pictures, script), list...).body, "image/svg+xml")
	assert.Zero(t, a.Count(`SELECT count(*) FROM studies`))

	path := admin.attach("/studies", pictures, list...).path
	assert.Contains(t, admin.get(path+"/items").body, "1 file missing")
	assert.Equal(t, http.StatusConflict, admin.submit(path+"/state", "state", "open").status)
	for _, content := range [][]byte{noise(100), sound} {
		assert.Equal(t, http.StatusOK, admin.attach(path+"/media", []attachment{{"media", "long.wav", content}}).status)
	}
	assert.Equal(t, http.StatusOK, admin.submit(path+"/state", "state", string(study.Open)).status)

	st := a.ledgerAt(path).Study
	token := a.Tokens(st, "ann")[0]
	worker := a.withToken(token)
	worker.get("/a/" + token)
	faces, err := a.ItemViews(t.Context(), st.ID, []int32{2})
	require.NoError(t, err)
	file := "/media/" + faces[0].File
	// Any two of the three pairs hold every item.
	assert.Contains(t, worker.get("/api/v1/task").body+a.withToken(a.Tokens(st, "cy")[0]).get("/api/v1/task").body, "/api/v1"+file)
	for address, c := range map[string]*client{"/api/v1" + file: worker, ui.WorkPath(st.ID, file): worker, path + file: admin} {
		whole, part := c.get(address), c.get(address, "Range", "bytes=524000-1100000")
		assert.True(t, string(sound) == whole.body && string(sound[524000:1100001]) == part.body, address)
		assert.Equal(t, http.StatusPartialContent, part.status)
		assert.Equal(t, "audio/wav", whole.header.Get("Content-Type"))
		assert.Contains(t, whole.header.Get("Content-Security-Policy"), "sandbox")
		assert.NotContains(t, fmt.Sprint(whole.header), "long")
	}
	assert.Equal(t, http.StatusNotFound, a.withToken(a.Tokens(a.NewStudy(20), "bo")[0]).get("/api/v1"+file).status)
	assert.Contains(t, admin.attach(path+"/media", []attachment{{"media", "long.wav", noise(100)}}).body, "cannot be replaced")
}
