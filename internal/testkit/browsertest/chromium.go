package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"extrema/internal/testkit"
)

// chromium serves the whole test binary, since starting it costs more than most tests do.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

// costlyFeatures start processes that no test needs: for the address bar, in reserve, and for each page load.
var costlyFeatures = []string{
	"Translate", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIReloadButton", "InitialWebUI",
	"PreloadTopChromeWebUI", "SpareRendererForSitePerProcess", "RenderDocument",
}

// Stop ends Chromium, if a test has started it, and removes its profile. Defer it in TestMain.
func Stop() {
	if chromium.stop != nil {
		chromium.stop()
	}
}

func sharedChromium(t testing.TB) context.Context {
	t.Helper()
	program := findChromium(t)
	chromium.once.Do(func() {
		options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
			chromedp.ExecPath(program),
			chromedp.DisableGPU,
			chromedp.StartTimeout(time.Minute),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses root otherwise.
			chromedp.Flag("kiosk", true),                   // It has no toolbar to draw.
			chromedp.Flag("disable-field-trial-config", true),
			chromedp.Flag("disable-smooth-scrolling", true),
			chromedp.Flag("disable-features", strings.Join(costlyFeatures, ",")),
		)
		var allocator context.Context
		allocator, chromium.stop = chromedp.NewExecAllocator(context.Background(), options...)
		chromium.ctx, _ = chromedp.NewContext(allocator) // It ends with the allocator.
		chromium.err = chromedp.Do(chromium.ctx)
	})
	require.NoError(t, chromium.err, "start Chromium")
	return chromium.ctx
}

func findChromium(t testing.TB) string {
	t.Helper()
	if chosen := os.Getenv("EXTREMA_CHROMIUM"); chosen != "" {
		return chosen
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, "Chromium, on PATH or named in EXTREMA_CHROMIUM")
	return ""
}
