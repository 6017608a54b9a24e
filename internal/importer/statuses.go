package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

var (
	statusNames = []string{"status", "assignmentstatus", "distributionchannel"}
	// A column of flagNames says yes or no, and one of phaseNames may say "practice". There, "test" is the main part.
	flagNames = []string{"tainted", "golden", "isgold", "istest", "ispractice", "practice", "ispreview", "isrejected", "rejected",
		"test", "preview", "gold", "excluded", "exclude", "isexcluded", "attentioncheck", "isattentioncheck", "iscatch", "wascancelled"}
	phaseNames = []string{"phase", "trialtype", "blocktype"}

	uncountedStatuses = []string{"test", "practice", "excluded", "surplus", "withdrawn", "unfinished", "rejected", "preview", "spam", "returned", "timedout",
		"surveypreview", "surveytest", "previewspam", "importedspam", "offlinesurveypreview", "offlinepreview"}
	// qualtricsStatuses are its codes for previews, tests and spam.
	qualtricsStatuses = []string{"1", "2", "8", "9", "12", "17"}
)

// holdsFlags reports whether a column's first rows only say yes and no. In a row per rater, "practice" may be a rated word,
// and 0 and 1 under "gold" may be the right answers.
func (t *table) holdsFlags(column int) bool {
	mayBeAnswers := t.keys[column] == "gold" || t.Sample != nil && t.reading.of == OfRatings && t.find(itemNames...) < 0
	if t.Sample == nil || mayBeAnswers && !t.holdsText(column) {
		return false
	}
	return every(t.Sample, func(r tabular.Row) bool {
		cell := strings.ToLower(wholeText(r.Cells[column]))
		return tabular.IsMissing(cell) || slices.Contains([]string{"0", "1", "true", "false", "yes", "no"}, cell)
	})
}

// marksByFilling reports whether a column is Toloka's right answers, which only tests have, or Mechanical Turk's reasons to reject.
func (t *table) marksByFilling(column int) bool {
	return strings.HasPrefix(t.Header[column], "GOLDEN:") || t.keys[column] == "reject" && t.byKey["approve"] != nil && !t.holdsNumbers(column)
}

// leaveOutMarked leaves out the rows that one column of statuses marks as not to be counted.
func (t *table) leaveOutMarked(at, column int) {
	rowsOf, isOurs := map[int32]int{}, false
	for r := range t.rows() {
		rowsOf[r.cells[at]]++
	}
	for code := range rowsOf {
		isOurs = isOurs || strings.EqualFold(t.Values[code], "counted")
	}
	for code, rows := range rowsOf {
		if t.Values[code] == study.ModelLabelled && (!isOurs || t.has("all-rows")) {
			t.reading.remark("Rows that are %s, not people’s: %s.", study.ModelLabelled, study.Thousands(rows))
		}
	}
	byFilling := t.marksByFilling(column)
	isMarked := func(cell string) bool {
		switch status := tabular.Key(cell); {
		case byFilling:
			return cell != ""
		case slices.Contains(flagNames, t.keys[column]):
			return markOf(cell) == bestMark
		case slices.Contains(phaseNames, t.keys[column]):
			return status == "practice"
		default:
			return isOurs && status != "counted" || slices.Contains(uncountedStatuses, status) || len(t.Labels) > 0 && slices.Contains(qualtricsStatuses, status)
		}
	}
	if maps.DeleteFunc(rowsOf, func(code int32, _ int) bool { return !isMarked(t.Values[code]) }); len(rowsOf) == 0 || t.has("all-rows") {
		return
	}
	t.leftOut = append(t.leftOut, make([]bool, len(t.Lines)-len(t.leftOut))...)
	for i := range t.Lines {
		t.leftOut[i] = t.leftOut[i] || rowsOf[t.Row(i)[at]] > 0
	}
	parts := lists.Map(slices.Sorted(maps.Keys(rowsOf)), func(code int32) string { return fmt.Sprintf("%s (%d)", tabular.Quote(t.Values[code]), rowsOf[code]) })
	t.reading.remark("Rows left out for their %s: %s. To count them, %s.", t.quoted(column), strings.Join(parts[:min(len(parts), 10)], ", "), tick("all-rows"))
}

// noteModels records whose rows one column of statuses calls model-labelled.
func (t *table) noteModels(at int) {
	label, noted := int32(slices.Index(t.Values, study.ModelLabelled)), map[int32]bool{}
	for i := 0; i < len(t.Lines) && label >= 0; i++ {
		if cells := t.Row(i); cells[at] == label && !noted[cells[t.at.annotator]] {
			noted[cells[t.at.annotator]], t.reading.Models = true, append(t.reading.Models, t.Values[cells[t.at.annotator]])
		}
	}
}
