package results

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Finding is what a table of results comes to, in plain words.
type Finding struct {
	Headline, Reading string
	// Highest and Lowest have the items at either end, outermost first. Both are
	// empty where scores do not all compare, or the list is too short to have two ends.
	Highest, Lowest []int32
}

// Finding sums up the items that the table shows. unit names what they were scored from.
func (t *Table) Finding(unit string) Finding {
	const atEachEnd = 5
	shown := slices.DeleteFunc(slices.Clone(t.Order), func(item int32) bool { return !t.Shows(int(item)) })
	f := Finding{
		Headline: t.headline(shown),
		Reading:  fmt.Sprintf("%s scored from %s. %s", study.PluralOf(t.Ranked(nil), "item is", "items are"), study.Plural(t.Judgments, unit), t.Meaning),
	}
	if len(shown) > 0 && len(shown) < t.Ranked(nil) {
		f.Headline = "Of the " + study.Plural(len(shown), "item") + " shown: " + f.Headline
	}
	if gap := t.leastClearGap(); gap > 0 {
		f.Reading += " Scores less than about " + strconv.FormatFloat(gap, 'f', -1, 64) + " apart are too close to call."
	}
	if !t.Blocked && !t.Split && len(shown) >= 2*atEachEnd {
		f.Highest, f.Lowest = shown[:atEachEnd], shown[len(shown)-atEachEnd:]
		slices.Reverse(f.Lowest)
	}
	return f
}

func (t *Table) headline(shown []int32) string {
	switch {
	case len(shown) == 0:
		return "There are no scores to show"
	case t.Blocked && t.Systems:
		return "Each output is ranked among those for its prompt"
	case t.Blocked:
		return "Each item is ranked within its block"
	case t.Split:
		return "The items cannot all be compared yet"
	}
	top, bottom := shown[0], shown[len(shown)-1]
	if t.Ranks[top] == t.Ranks[bottom] {
		return "No item scores higher than another"
	}
	highest, several := t.levelWith(top, shown)
	lowest, _ := t.levelWith(bottom, shown)
	if several {
		return highest + " score highest, and " + lowest + " lowest"
	}
	return highest + " scores highest, and " + lowest + " lowest"
}

// levelWith names an item, and counts those that share its rank.
func (t *Table) levelWith(item int32, shown []int32) (names string, several bool) {
	others := lists.Count(shown, func(other int32) bool { return other != item && t.Ranks[other] == t.Ranks[item] })
	if names = "“" + opening(Label(&t.Items[item])) + "”"; others > 0 {
		names += " and " + study.Plural(others, "other")
	}
	return names, others > 0
}

// opening cuts a text to what a headline holds, after a word if it has several.
func opening(text string) string {
	start := study.Clipped(text, 40)
	if words, _, found := strings.CutLast(start, " "); found && start != text {
		return strings.TrimRight(words, " ,;:.") + "…"
	}
	return start
}

// leastClearGap returns, to two digits, the difference that two items with the median interval need to differ at 95%.
func (t *Table) leastClearGap() float64 {
	// The scale's end may cut an interval short on one side.
	margins := lists.Map(t.Estimates, func(e chart.Estimate) float64 { return max(e.High-e.Value, e.Value-e.Low) })
	known := slices.DeleteFunc(margins, math.IsNaN)
	if len(known) == 0 {
		return 0
	}
	slices.Sort(known)
	gap, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", math.Sqrt2*known[len(known)/2]), 64) // It is a number.
	return gap
}

// scoreMeaning says how to read best-worst scores on a scale with these ends.
func scoreMeaning(scores *analysis.Scores, ends [2]float64) string {
	switch {
	case scores.Anchored != nil:
		return "They are on the published scale."
	case scores.Method == scoring.Counting:
		return withMinus("A score runs from %v, always picked as worst, to %v, always picked as best.", ends[0], ends[1])
	case ends[0] < ends[1]:
		return fmt.Sprintf("The lowest item is set to 0 and the highest to %v. Scores between are positions, not shares: twice the score is not twice as much.", ends[1])
	}
	return "The average item scores 0, and a lead of 1 wins about 73% of comparisons."
}

// withMinus writes a sentence whose only hyphens are the signs of numbers.
func withMinus(format string, numbers ...any) string {
	return strings.ReplaceAll(fmt.Sprintf(format, numbers...), "-", "−")
}
