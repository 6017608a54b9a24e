package browsertest

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// axeScript is axe-core 4.14.2, unchanged; its licences lie beside it.
//
//go:embed axe/axe.min.js
var axeScript string

// Without preload, axe fetches no style sheets, which a strict policy could forbid.
const axeReport = `axe.run({ preload: false, resultTypes: ["violations"], runOnly: %s }).then(({ violations }) =>
	violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ": " + node.html + "\n" + node.failureSummary)))`

// Viewport sets the size of the window, in CSS pixels.
func (p *Page) Viewport(width, height int) {
	p.t.Helper()
	run(p, "set the viewport", chromedp.EmulateViewport(int64(width), int64(height)))
}

// Phone makes the window a small touch screen, 375 by 667.
func (p *Page) Phone() {
	p.t.Helper()
	run(p, "emulate a phone", chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Dark sets the preferred colour scheme. Reduced motion is always preferred, so
// that clicks, screenshots and contrast checks do not catch a page in transition.
func (p *Page) Dark(dark bool) {
	p.t.Helper()
	scheme := "light"
	if dark {
		scheme = "dark"
	}
	run(p, "set the colour scheme", command(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}},
	}))
}

// DisableJavaScript stops the scripts of pages loaded from now on. Every method but Accessible and Legible still works.
func (p *Page) DisableJavaScript() {
	p.t.Helper()
	run(p, "disable JavaScript", command(emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
}

// Screenshot saves the whole page as name.png in the folder named by EXTREMA_SCREENSHOTS, if that is set.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("EXTREMA_SCREENSHOTS")
	if dir == "" {
		return
	}
	const png = 100
	image := run(p, "take a screenshot", chromedp.FullScreenshot(png))
	require.NoError(p.t, os.MkdirAll(dir, 0o755))
	require.NoError(p.t, os.WriteFile(filepath.Join(dir, name+".png"), image, 0o644))
}

// Accessible fails the test, and goes on, if the page breaks one of axe-core's default rules.
func (p *Page) Accessible() {
	p.t.Helper()
	p.checkRules("undefined")
}

// Legible is Accessible for the rules that depend on colours, which are all that a theme changes.
func (p *Page) Legible() {
	p.t.Helper()
	p.checkRules(`["color-contrast", "link-in-text-block"]`)
}

func (p *Page) checkRules(rules string) {
	p.t.Helper()
	p.WaitFor(`document.readyState === "complete"`)
	if !Eval[bool](p, `"axe" in window`) {
		run(p, "load axe-core", chromedp.Evaluate[chromedp.Void](axeScript))
	}
	if violations := Eval[[]string](p, fmt.Sprintf(axeReport, rules)); len(violations) > 0 {
		p.t.Errorf("%s is not accessible:\n%s", p.URL(), strings.Join(violations, "\n\n"))
	}
}
