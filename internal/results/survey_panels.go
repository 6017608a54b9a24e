package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Panel answers one question about a survey, in words, a chart and a table. Pages and the calculator show the same.
type Panel struct {
	Headline string       `json:"headline"`
	Reading  string       `json:"reading"`
	Chart    *chart.Chart `json:"chart"`
	// Columns head the rows' labels, and then their cells.
	Columns []string   `json:"columns"`
	Rows    []PanelRow `json:"rows"`
	Notes   []string   `json:"notes"`
}

// A PanelRow is about the data set's Item, or about no one item if that is scoring.None.
type PanelRow struct {
	Item  int32    `json:"-"`
	Label string   `json:"label"`
	Cells []string `json:"cells"`
}

func itemRow(s *analysis.Survey, item int32, cells ...string) PanelRow {
	return PanelRow{s.Items[item], Label(s.Item(item)), cells}
}

func quoted(s *analysis.Survey, item int32) string {
	return fmt.Sprintf("“%s”", chart.Shorten(Label(s.Item(item))))
}

func points(x float64) string {
	return strings.NewReplacer("NaN", "–", "-0.0", "0.0", "-", "−").Replace(fmt.Sprintf("%.1f", x))
}

func percent(x float64) string { return fmt.Sprintf("%.0f%%", x) }

func shareInterval(share, stderr float64) string {
	if math.IsNaN(stderr) {
		return "–"
	}
	low, high := analysis.Interval(share, stderr)
	return points(low) + " to " + points(high)
}

// barChart starts a chart of shares, with a bar for each that addBar is given.
func barChart(title, label string) *chart.Chart {
	return &chart.Chart{Title: title, X: chart.Axis{Label: label, Include: []float64{0}}, Series: []chart.Series{{Mark: chart.RowBars}}}
}

func addBar(c *chart.Chart, name string, share, stderr float64) {
	low, high := analysis.Interval(share, stderr)
	c.Series[0].Points = append(c.Series[0].Points, chart.Point{X: share, Y: float64(len(c.Y.Categories)), Low: low, High: high, Name: name})
	c.Y.Categories = append(c.Y.Categories, chart.RowName(name))
}

// leaders names the first item, and all down to the last that cannot be told from it.
func leaders(s *analysis.Survey) string {
	order, shares := s.Shares.Order(), s.Shares.Means
	var names, level []string
	for _, item := range order {
		if names = append(names, quoted(s, item)); !(shares[order[0]]-shares[item] > z95*s.Shares.GapError(order[0], item)) {
			level = names
		}
	}
	switch {
	case len(level) == 1:
		return fmt.Sprintf("%s comes first, with %s of 100 points", level[0], points(shares[order[0]]))
	case len(level) <= 3:
		return study.Listed(level) + " come first, too close to call"
	}
	return fmt.Sprintf("%s is ahead, but %d others are too close to call", level[0], len(level)-1)
}

func settling(s *analysis.Survey) string {
	state, people := s.Settling(), study.Plural(len(s.Respondents), "respondent")
	switch {
	case state.More < 0:
		return fmt.Sprintf("With %s, it is too early to say how many more would settle the order.", people)
	case state.More == 0:
		return fmt.Sprintf("With %s the order is settled, apart from items within %.2g points of each other.", people, state.Gap)
	case state.Doubt <= state.Gap:
		return fmt.Sprintf("With %s the order looks settled. About %d more would confirm it.", people, state.More)
	}
	return fmt.Sprintf("With %s, items up to %.2g points apart could still swap places. About %s more would settle the order to within %.2g points.",
		people, state.Doubt, study.Thousands(state.More), state.Gap)
}

// SharePanel says which items are preferred.
func SharePanel(s *analysis.Survey) Panel {
	p := Panel{
		Headline: leaders(s), Chart: barChart("Shares of preference", "Share of 100"),
		Reading: "The shares sum to 100, and an item with twice the share is twice as likely to be picked as best. Each line is a 95% interval.",
		Columns: []string{"Item", "Share", "95% interval", "Mean utility"}, Notes: append([]string{settling(s)}, s.Notes...),
	}
	for _, item := range s.Shares.Order() {
		share, stderr := s.Shares.Means[item], s.Shares.Errors[item]
		row := itemRow(s, item, points(share), shareInterval(share, stderr), points(s.MeanUtility(item)))
		if s.Anchored {
			row.Cells = append(row.Cells, mattersTo(s, item))
		}
		p.Rows = append(p.Rows, row)
		addBar(p.Chart, row.Label, share, stderr)
	}
	if s.Anchored {
		p.Columns = append(p.Columns, "Matters to")
	}
	if threshold, beyond := s.Threshold(); beyond > 0 {
		p.Chart.Rules = []chart.Rule{{Y: threshold, Label: "Matters from here"}}
		p.Reading += fmt.Sprintf(" %s beyond the dotted line, where items start to matter to most respondents.", study.PluralOf(beyond, "item lies", "items lie"))
	} else if s.Anchored {
		p.Reading += " Not even the leading items matter to most respondents."
	}
	p.Chart.Summary = p.Headline + "."
	return p
}

// mattersTo also says of how many people, unless that is everyone.
func mattersTo(s *analysis.Survey, item int32) string {
	switch share, asked := s.MattersTo(item); asked {
	case 0:
		return "–"
	case len(s.Respondents):
		return percent(share)
	default:
		return percent(share) + " of " + study.Thousands(asked)
	}
}

// SegmentPanel says what kinds of respondent there are. count is their number, or 0 to leave that to the data.
func SegmentPanel(s *analysis.Survey, count int) Panel {
	segments := s.Segments(count)
	switch n := len(segments.Utilities); {
	case n > 1:
	case count == 0 && len(s.Respondents) < analysis.ManyRespondents:
		return Panel{Headline: "Too few respondents for segments", Reading: fmt.Sprintf("They are looked for once there are %d.", analysis.ManyRespondents)}
	case count == 0:
		return Panel{Headline: "Respondents do not fall into segments", Reading: "People differ, but not in distinct groups that these answers can show. You can still ask for a number of segments."}
	default:
		return Panel{Headline: "Everyone is in one segment"}
	}
	p := GroupPanel(s, s.BySegment(count))
	p.Headline = fmt.Sprintf("Respondents fall into %d segments", len(segments.Utilities))
	if count > 0 {
		p.Headline = fmt.Sprintf("Respondents divided into %d segments", len(segments.Utilities))
	}
	sure := lists.Count(segments.Probabilities, func(own []float64) bool { return slices.Max(own) >= 0.8 })
	p.Notes = append(p.Notes, fmt.Sprintf("%s of respondents belong to their segment with a probability of 0.8 or more.", percent(s.Percent(sure))))
	return p
}

// GroupPanel sets the shares of groups of respondents side by side.
func GroupPanel(s *analysis.Survey, by study.Grouping) Panel {
	profiles, order := s.Profiles(by), s.Shares.Order()
	title := "Shares by " + chart.Shorten(by.Name)
	p := Panel{
		Headline: title, Reading: "Each dot is an item’s mean share within a group, and each line reaches two standard errors either way.",
		Chart:   &chart.Chart{Title: title, X: chart.Axis{Label: "Share of 100", Include: []float64{0}}},
		Columns: []string{"Item", "Everyone"},
	}
	for _, item := range order {
		p.Rows = append(p.Rows, itemRow(s, item, points(s.Shares.Means[item])))
		p.Chart.Y.Categories = append(p.Chart.Y.Categories, chart.RowName(Label(s.Item(item))))
	}
	slices.SortStableFunc(profiles, func(a, b analysis.Profile) int { return cmp.Compare(b.Respondents, a.Respondents) })
	for group, profile := range profiles {
		p.Columns = append(p.Columns, fmt.Sprintf("%.24s", profile.Name))
		series := chart.Series{Mark: chart.Dots, Name: fmt.Sprintf("%.40s", profile.Name)}
		for row, item := range order {
			p.Rows[row].Cells = append(p.Rows[row].Cells, points(profile.Shares[item]))
			low, high := analysis.Interval(profile.Shares[item], profile.Stderrs[item])
			series.Points = append(series.Points, chart.Point{X: profile.Shares[item], Y: float64(row), Low: low, High: high})
		}
		if p.Notes = append(p.Notes, describeGroup(s, profile)); group < len(chart.Palette) {
			series.Colour = chart.Palette[group]
			p.Chart.Series = append(p.Chart.Series, series)
		} else {
			p.Chart.Note = fmt.Sprintf("The %d largest of the %d groups are drawn.", len(chart.Palette), len(profiles))
		}
	}
	p.Chart.Summary = strings.Join(p.Notes, " ")
	return p
}

// describeGroup names the items that a group values clearly more, or less, than everyone does.
func describeGroup(s *analysis.Survey, p analysis.Profile) string {
	const mostNamed = 3
	text := fmt.Sprintf("%s has %s (%s)", chart.Shorten(p.Name), study.Plural(p.Respondents, "respondent"), percent(s.Percent(p.Respondents)))
	var leanings []string
	for i, sign := range []float64{1, -1} {
		lead := func(item int32) float64 { return sign * (p.Shares[item] - s.Shares.Means[item]) }
		// Three standard errors, since these are the extremes of many items.
		items := slices.DeleteFunc(s.Shares.Order(), func(item int32) bool { return !(lead(item) > 3*p.Stderrs[item]) })
		slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(lead(b), lead(a)) })
		names := lists.Map(items[:min(len(items), mostNamed)], func(item int32) string { return quoted(s, item) })
		if len(names) > 0 {
			leanings = append(leanings, []string{"more to ", "less to "}[i]+study.Listed(names))
		}
	}
	if len(leanings) == 0 || p.Respondents < 10 {
		return text + "."
	}
	return text + ". They give " + strings.Join(leanings, ", and ") + "."
}

// ReachPanel says which few items would please most people.
func ReachPanel(s *analysis.Survey, top int) Panel {
	const enough = 80
	favourites := "is their favourite"
	if top > 1 {
		favourites = fmt.Sprintf("is among their top %d", top)
	}
	p := Panel{
		Reading: "A set reaches a respondent if one of its items " + favourites + ". The best set is often not the items with the largest shares, since those may please the same people.",
		Chart:   barChart("Reach of the best set of each size", "Respondents reached, %"), Columns: []string{"Best set", "Size", "Reach", "Gain"},
	}
	before := 0.0
	for _, set := range s.BestSets(top) {
		reach, size := s.Percent(set.Reached), study.Plural(len(set.Items), "item")
		names := lists.Map(set.Items, func(item int32) string { return chart.RowName(Label(s.Item(item))) })
		row := PanelRow{scoring.None, strings.Join(names, " · "), []string{fmt.Sprint(len(names)), points(reach) + "%", "+" + points(reach-before)}}
		if !set.Exact {
			row.Label += " (best found)"
			p.Notes = []string{"Sets marked “best found” come from a search that was cut short, so another of the same size may reach a little more."}
		}
		if before < enough {
			p.Headline = fmt.Sprintf("%s can reach %s of respondents", size, percent(math.Floor(reach)))
		}
		p.Rows, before = append(p.Rows, row), reach
		addBar(p.Chart, size, reach, math.NaN())
	}
	p.Chart.Summary = p.Headline + "."
	return p
}

// ChoicePanel says what would be chosen if only some items were on offer.
func ChoicePanel(s *analysis.Survey, opts analysis.SurveyOptions) Panel {
	offer := s.Offer(opts)
	if offer == nil {
		return Panel{Headline: "What if only some items were on offer?", Reading: "Tick two or more, to see how the choices would divide among them."}
	}
	order := offer.Order()
	p := Panel{
		Headline: fmt.Sprintf("Of these %d, %s would take %s of the choices", len(order), quoted(s, offer.Items[order[0]]), percent(offer.Means[order[0]])),
		Reading:  "Everyone has to choose one of them, so this is no forecast of sales. Each line is a 95% interval.",
		Chart:    barChart("Choices among the items on offer", "Share of choices, %"), Columns: []string{"Item", "Share", "95% interval", "Favourite of"},
		Notes: []string{fmt.Sprintf("Together they reach %s of respondents, who have one of them among their top %d.",
			percent(s.Percent(s.Reach(s.Top(opts)).Of(offer.Items...))), s.Top(opts))},
	}
	for _, i := range order {
		row := itemRow(s, offer.Items[i], points(offer.Means[i])+"%", shareInterval(offer.Means[i], offer.Errors[i]), percent(offer.Favourite[i]))
		p.Rows = append(p.Rows, row)
		addBar(p.Chart, row.Label, offer.Means[i], offer.Errors[i])
	}
	p.Chart.Summary = p.Headline + "."
	return p
}
