package results

import (
	"fmt"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/forecast"
	"extrema/internal/quality"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// ratingScales is a study whose items are rated one at a time.
type ratingScales struct{}

func (ratingScales) views() []View {
	return []View{{"", "Ranking", Ranking}, {"plots", "Plots", Plots}, {"means", "Means", ColumnMeans}, {"disputes", "Disputes", DisputedItems}}
}

func (ratingScales) isSurvey(*Snapshot) bool { return false }

func (ratingScales) evidence() Part { return ItemRatings }

// summaries returns each dimension's means and SDs, under the study's own cleanup.
func (s *Snapshot) summaries() []*analysis.RatingSummary {
	return memo(s, "summaries", Choice{}, func() (summaries []*analysis.RatingSummary) {
		for dimension := range s.Entries {
			summaries = append(summaries, analysis.SummarizeRatings(s.RatingSet(dimension), s.Study.Settings.Trim))
		}
		return summaries
	})
}

// outliers returns the entries that the study's cleanup leaves out.
func (s *Snapshot) outliers() map[*study.Entry]bool {
	return memo(s, "outliers", Choice{}, func() map[*study.Entry]bool {
		outliers := map[*study.Entry]bool{}
		for dimension, summary := range s.summaries() {
			rating := 0 // A rating set lists the counted entries in their order.
			s.Counted(dimension, func(e *study.Entry) {
				if summary.Outlier[rating] {
					outliers[e] = true
				}
				rating++
			})
		}
		return outliers
	})
}

// table has the chosen dimension's figures, and then the means on the others.
func (ratingScales) table(s *Snapshot, c Choice) *Table {
	summaries := s.summaries()
	summary := summaries[c.Dimension]
	t := newTable(summary.Set.ItemList, summary.Ranking(), summary.Columns(), summary.Stderrs())
	t.Summary, t.Numbers, t.Judgments = summary, s.ActiveNumbers(), len(summary.Set.Ratings)
	t.Notes = summary.Notes()
	scale := s.Study.Dimensions[c.Dimension].Scale
	t.Estimates, t.ends = MeanRatings(summary, scale), endsOf(scale)
	t.Meaning = withMinus("A score is the mean rating, on a scale from %d to %d.", scale.Min, scale.Max)
	t.Facets = facetsOf(&t.ItemList)
	for _, other := range summaries {
		if name := other.Set.Dimension; other != summary {
			t.Columns = append(t.Columns, analysis.Column{Key: "mean-" + name, Heading: name, Title: "Mean " + name, Places: 3, Values: other.Means()})
		}
	}
	return t
}

func (ratingScales) filters() bool { return true }

func (ratingScales) extraPlots(*Snapshot, Choice, *Table) []chart.Chart { return nil }

// pairPlot shows both scales whole, as valence and arousal usually are.
func (ratingScales) pairPlot(across, up *study.Dimension, x, y []chart.Estimate) chart.Chart {
	return comparison(chart.Plane, scaleAxis(across), scaleAxis(up), x, y)
}

func (ratingScales) reliability(s *Snapshot, c Choice) *analysis.Reliability {
	return &s.CurveEnd(c.Dimension).Now.Reliability
}

func (ratingScales) agreement(s *Snapshot, dimension int) *analysis.Annotators {
	return analysis.CheckRaters(s.summaries()[dimension].Set)
}

func (ratingScales) groups(s *Snapshot, c Choice, by study.Grouping) *analysis.Groups {
	return s.summaries()[c.Dimension].ByGroup(by, s.Study.Settings.Trim, s.Study.Design.Seed)
}

func (ratingScales) repetition() quality.Repetition { return quality.SameValue }

func (ratingScales) agreementMeasure() agreementMeasure { return similarRatings }

func (ratingScales) checkExport(q Query) error {
	for _, option := range [][2]string{{"method", q.Method}, {"scale", q.Scale}, {"layout", q.Layout}} {
		if name, value := option[0], option[1]; value != "" {
			return study.Errorf(study.Invalid, "A rating study's scores are means on its own scale, so it takes no ?%s=.", name)
		}
	}
	return nil
}

func (ratingScales) scoreExport(s *Snapshot, q Query) (tabular.Table, error) {
	from, to, err := q.dimensions(s.Study)
	summaries, only := s.summaries(), NewFilter(q.Only)
	kept := func(_ int, row analysis.RatingRow) bool { return only.keeps(&summaries[0].Set.ItemList, row.Item) }
	return analysis.RatingTableOf(summaries[from:to], kept), err
}

// reliabilityExport measures without and with the cleanup.
func (ratingScales) reliabilityExport(s *Snapshot, q Query) (tabular.Table, error) {
	from, to, err := q.dimensions(s.Study)
	var measured []*analysis.RatingReliability
	for dimension := from; dimension < to && err == nil; dimension++ {
		measured = append(measured, s.CurveEnd(dimension).Now.Cleanups...)
	}
	return analysis.RatingReliabilityTable(measured...), err
}

func (ratingScales) judgmentColumns(s *Snapshot) (first, last []judgmentColumn) {
	outliers := s.outliers()
	first = []judgmentColumn{{"Item", func(e *study.Entry) tabular.Cell { return s.itemAt(e, 0) }}, {"Rating", ratingCell}}
	return first, []judgmentColumn{{"Outlier", func(e *study.Entry) tabular.Cell { return tabular.Bool(outliers[e]) }}}
}

func ratingCell(e *study.Entry) tabular.Cell {
	if whole := int(e.Rating); float64(whole) == e.Rating {
		return tabular.Int(whole)
	}
	return tabular.Number(e.Rating)
}

func (ratingScales) describeCollection(w *methodsWriter) {
	w.say("We had %s rated by %s, with %s per item (%d in total).", w.number(w.items, "item"), w.who(), w.between(w.perItem, "rating"), w.tasks)
}

func (ratingScales) describeScoring(w *methodsWriter) {
	if trim := w.study.Settings.Trim; trim > 0 {
		w.say("An item’s score is the mean of its ratings, after dropping, in one pass, those more than %v standard deviations from that item’s mean.", trim)
	} else {
		w.say("An item’s score is the mean of its ratings.")
	}
}

func (ratingScales) describeDimension(w *methodsWriter, d *study.Dimension, t *Table) {
	if w.study.Design.Origin == study.FromImport {
		w.question(d) // A file does not say what scale was offered.
	} else {
		w.question(d, fmt.Sprintf("the scale ran from %d to %d", d.Scale.Min, d.Scale.Max))
	}
	if w.study.Settings.Trim > 0 {
		dropped := 0
		for _, row := range t.Summary.Rows {
			dropped += row.Outliers
		}
		w.say("We dropped %d of the %s as outliers.", dropped, w.number(t.Judgments, "rating"))
	}
}

func (ratingScales) describeSplits(w *methodsWriter, p forecast.Point) {
	w.say("Split-half reliability, over %d random splits of each item’s ratings, was Spearman’s ρ = %.3f (SD %.3f; Pearson’s r = %.3f).",
		p.Standard.Splits, p.Standard.Spearman, p.Standard.SpearmanSD, p.Standard.Pearson)
}

func (ratingScales) describeReplication(w *methodsWriter, p forecast.Point) {
	split := "raters"
	if p.People.Unnamed {
		split = "ratings"
	}
	w.say("To estimate it, we correlated the means of two halves of the %s over %s, and applied the Spearman-Brown correction %s in a form that allows for unequal halves.",
		split, w.number(p.Replication.Splits, "split"), w.cite(brown, spearman))
}
