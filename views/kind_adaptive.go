package views

import (
	"extrema/internal/forecast"
	"extrema/views/ui"
)

// adaptive is a best-worst study whose tuples are composed from the answers so far.
func adaptive() kind {
	k := bestWorst()
	k.explain = func(forecast.Point) (replication, splitHalf string) {
		return "It is the split-half figure, stepped up from half the judgments to all, less what is owed to these people’s tastes.",
			"The study runs as two halves that never see each other’s answers, and this is how their scores correlate. A random split would overstate it."
	}
	k.uncovered = func(verdictText) string { return "Some items have been shown too seldom to be placed." }
	k.mainError = func(verdictText) string { return "Items that lie close together take more judgments to tell apart." }
	k.raise = func(r verdictText) string { return "the budget to " + ui.Count(r.Forecast.Needed) }
	return k
}
