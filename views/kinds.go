// Package views renders a study's pages for its researchers. The packages below it hold
// the shared controls and the other pages. Each component takes typed inputs and knows
// nothing of HTTP or the database.
package views

import (
	"github.com/a-h/templ"

	"extrema/internal/forecast"
	"extrema/internal/study"
	"extrema/views/ui"
)

// A kind holds what differs between kinds of study on these pages.
type kind struct {
	// person names someone who takes part.
	person string
	// counted qualifies the number of judgments or ratings that the scores rest on.
	counted string
	// sameness names the measure of always giving one answer, and samenessMeaning explains it.
	sameness, samenessMeaning string
	// tooEarly says why there is no reliability yet, and leastData what it takes to have one.
	tooEarly, leastData string
	// explain says what the replication and the split-half figure are.
	explain func(now forecast.Point) (replication, splitHalf string)
	// uncovered says what part of the design has yet to be covered, mainError where most
	// of the error comes from, and raise what to raise to reach the target.
	uncovered, mainError, raise func(verdictText) string
	// derivedIDs says that the items' ids and blocks only repeat their other columns.
	derivedIDs bool
	// fieldwork, if set, replaces the dashboard's verdict, forecast and progress.
	fieldwork func(ui.Frame, DashboardData) templ.Component
	// scoreFigures add to the details of the method, under the ranking.
	scoreFigures func(Results) templ.Component
	// scoreSettings, if set, follow them, for owners.
	scoreSettings func(Results) templ.Component
	// arrangePlots orders a dimension's own plots and the one against another dimension.
	arrangePlots func(own, pair templ.Component) templ.Component
	// exports are the cards of the tables that can be downloaded.
	exports func(ui.Frame) templ.Component
}

// kinds is a function because the kinds' components call kindOf, which a variable's initializer may not.
func kinds() map[study.Variant]kind {
	return map[study.Variant]kind{
		study.FixedBestWorst:    bestWorst(),
		study.AdaptiveBestWorst: adaptive(),
		study.RatingScales:      rating(),
		study.MaxDiffSurvey:     survey(),
		study.SystemComparison:  systems(),
	}
}

func kindOf(st *study.Study) kind { return kinds()[st.Variant()] }

// unitLabel names a study's judgments or ratings at the top of a figure or a column.
func unitLabel(st *study.Study) string { return study.Capitalised(st.Unit()) + "s" }
