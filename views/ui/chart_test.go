package ui

import (
	"math"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/a-h/templ"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"extrema/internal/chart"
	"extrema/internal/testkit/browsertest"
	"extrema/static"
)

func TestMain(m *testing.M) {
	defer browsertest.Stop()
	m.Run()
}

func everyKindOfChart() []chart.Chart {
	var curve, forecast, cloud []chart.Point
	var estimates []chart.Estimate
	var values []float64
	for i := range 400 {
		x, wobble := float64(i), math.Sin(float64(i*i))
		estimates = append(estimates, chart.Estimate{Name: "<b>word</b> " + Count(i), Value: wobble, Low: wobble - 0.3, High: wobble + 0.3})
		cloud = append(cloud, chart.Point{X: x / 200, Y: x/200 + wobble/4, Name: "word " + Count(i)})
		values = append(values, wobble+math.Cos(x))
		if r := x / (x + 40); i <= 200 {
			curve = append(curve, chart.Point{X: 100 * x, Y: r, Low: r - 0.04, High: r + 0.04})
		} else {
			forecast = append(forecast, chart.Point{X: 100 * x, Y: r})
		}
	}
	scatter := chart.Scatter("Scatter", chart.Axis{Label: "Valence"}, chart.Axis{Label: "Arousal"}, cloud)
	scatter.Diagonal = true
	labels := []string{"negative", "neutral", "positive"}
	return []chart.Chart{
		{
			Title: "Curve", Summary: "It rises.", X: chart.Axis{Label: "Judgments", Whole: true}, Y: chart.Axis{Label: "Reliability", Include: []float64{0, 1}},
			Series: []chart.Series{{Mark: chart.Line, Name: "So far", Points: curve}, {Mark: chart.Line, Name: "Forecast", Colour: chart.Teal, Dashed: true, Points: forecast}},
			Rules:  []chart.Rule{{Y: 0.9, Label: "Target"}},
		},
		chart.Ranked("Few", "Score", estimates[:8]), chart.Ranked("Many", "Score", estimates),
		chart.Histogram("Histogram", "Score", "Items", values), scatter,
		chart.Heat("Heat", chart.Axis{Label: "Model", Categories: labels}, chart.Axis{Label: "People", Categories: labels}, [][]float64{{9, 1, 0}, {2, 5, 1}, {0, 3, 12}}, "%.0f"),
		chart.Histogram("Empty", "Score", "Items", nil),
	}
}

func TestChartsDrawFitAndSave(t *testing.T) {
	var cards []templ.Component
	for _, c := range everyKindOfChart() {
		cards = append(cards, PlotCard(c))
	}
	assets := "/static/" + static.Version()
	mux := http.NewServeMux()
	mux.Handle(assets+"/", http.StripPrefix(assets, http.FileServerFS(static.Files)))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		content := templ.Join(templ.Raw("<h1>Charts</h1><div class='columns wide'>"), templ.Join(cards...), templ.Raw("</div>"))
		assert.NoError(t, Page(Frame{}, "Charts", Wide, Charts()).Render(templ.WithChildren(r.Context(), content), w))
	})
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	const drawn = `document.querySelectorAll("extrema-chart svg").length == 6`

	p := browsertest.New(t)
	p.Go(site.URL)
	p.WaitFor(drawn)
	p.WaitText("There is nothing to show yet.")
	p.WaitText("<b>word</b> 1")
	p.Accessible()
	p.Screenshot("charts")

	p.Dark(true)
	saved := string(p.Download("Save as SVG: Curve"))
	assert.Contains(t, saved, `xmlns="http://www.w3.org/2000/svg"`)
	assert.Contains(t, saved, `stroke="rgb(59, 69, 196)"`, "the light theme's accent")
	assert.Contains(t, saved, ">Forecast<")
	assert.NotContains(t, saved, "var(")

	browsertest.Eval[chromedp.Void](p, `{
		const svg = document.querySelectorAll("extrema-chart svg")[1], dot = svg.querySelector("circle").getBoundingClientRect();
		svg.dispatchEvent(new PointerEvent("pointermove", {clientX: dot.x, clientY: dot.y}));
	}`)
	p.WaitText("Score: 0.841 (0.541 to 1.141)")

	browsertest.Eval[chromedp.Void](p, `fetch("/").then((r) => r.text()).then((html) =>
		document.querySelector("main").replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector("main")))`)
	p.WaitFor(drawn)
	p.Phone()
	p.WaitFor(`[...document.querySelectorAll("extrema-chart svg")].every((svg) => svg.getAttribute("width") < 375)`)
	p.Screenshot("charts-phone-dark")
}
