package results

import (
	"cmp"
	"fmt"
	"slices"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/forecast"
	"extrema/internal/quality"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// bestWorst is a best-worst study with a fixed design.
type bestWorst struct{}

func (bestWorst) views() []View {
	return []View{
		{"", "Ranking", Ranking}, {"leaderboard", "Leaderboard", SystemRanking}, {"plots", "Plots", Plots}, {"means", "Means", ColumnMeans},
		{"disputes", "Disputes", DisputedTuples}, {"coverage", "Coverage", ItemCoverage},
	}
}

func (bestWorst) evidence() Part { return ItemMatchups }

// isSurvey goes by the shape of the data, since an imported study does not say.
func (bestWorst) isSurvey(s *Snapshot) bool {
	return analysis.MayBeSurvey(len(s.ActiveNumbers()), len(s.Annotators)) && analysis.IsSurvey(s.Dataset(0))
}

// Dataset returns the counted judgments of a best-worst dimension.
func (s *Snapshot) Dataset(dimension int) *study.Dataset {
	return memo(s, "dataset", Choice{Dimension: dimension}, func() *study.Dataset { return s.Ledger.Dataset(dimension) })
}

// Disputes returns a best-worst dimension's disputed tuples, the most disputed first.
func (s *Snapshot) Disputes(dimension int) []Dispute {
	return memo(s, "disputes", Choice{Dimension: dimension}, func() []Dispute { return Disputes(&s.Dataset(dimension).Judgments) })
}

func (s *Snapshot) scores(c Choice) *analysis.Scores {
	data := s.Dataset(c.Dimension)
	method := cmp.Or(c.Method, analysis.Methods(data.Variant())[0])
	return memo(s, "scores", Choice{Dimension: c.Dimension, Method: method}, func() *analysis.Scores {
		return analysis.Score(data, analysis.ScoreOptions{Method: method})
	})
}

func (bestWorst) table(s *Snapshot, c Choice) *Table {
	t := ScoreTable(s.Dataset(c.Dimension), s.scores(c), c.Scale)
	t.Numbers = s.ActiveNumbers()
	return t
}

func (bestWorst) filters() bool { return false }

// ScoreTable lays out the scores of a data set, which need not come from a study.
func ScoreTable(data *study.Dataset, scores *analysis.Scores, scale analysis.Scale) *Table {
	columns := scores.Columns(scale)
	t := newTable(data.ItemList, scores.Ranking, columns, columns[1].Values)
	t.Fit, t.Judgments, t.Anchored, t.Split = scores.Fit, data.Judgments.Len(), scores.Anchored, scores.Split
	t.Warnings, t.Notes = scores.Warnings, scores.Notes[len(scores.Warnings):]
	t.Blocked = slices.ContainsFunc(data.Items, func(item study.Item) bool { return item.Block != "" })
	if t.Systems = analysis.HasSystems(data); t.Systems && !t.Blocked {
		t.Warnings = append(slices.Clip(t.Warnings), "These scores and errors hold for the very prompts that were judged. To compare systems, use the leaderboard, which allows for the luck of the prompts.")
	}
	t.Estimates, t.ends = make([]chart.Estimate, len(data.Items)), scores.Ends(scale)
	t.Meaning = scoreMeaning(scores, t.ends)
	for i := range t.Estimates {
		t.Estimates[i] = estimateWithin(t.ends, Label(&data.Items[i]), t.Columns[0].Values[i], z95*t.stderrs[i])
	}
	return t
}

// extraPlots sets counting against a model.
func (bestWorst) extraPlots(s *Snapshot, c Choice, t *Table) []chart.Chart {
	if c.Method == scoring.Counting {
		c.Method = scoring.BradleyTerry
	} else {
		c.Method = scoring.Counting
	}
	other := s.Results(c)
	return []chart.Chart{Comparison(t.Label, other.Label, t.Estimates, other.Estimates)}
}

func (bestWorst) pairPlot(across, up *study.Dimension, x, y []chart.Estimate) chart.Chart {
	return Comparison(across.Name, up.Name, x, y)
}

func (bestWorst) reliability(s *Snapshot, c Choice) *analysis.Reliability {
	if c.Method == "" {
		return &s.CurveEnd(c.Dimension).Now.Reliability
	}
	return memo(s, "reliability", Choice{Dimension: c.Dimension, Method: c.Method}, func() *analysis.Reliability {
		return analysis.MeasureReliability(s.Dataset(c.Dimension), analysis.ReliabilityOptions{Method: c.Method, Seed: s.Study.Design.Seed})
	})
}

func (bestWorst) agreement(s *Snapshot, dimension int) *analysis.Annotators {
	if survey := s.shownSurvey(dimension); survey != nil && analysis.IsSurvey(survey.Data) {
		return survey.Annotators() // The same, without a second fit.
	}
	return analysis.CheckAnnotators(s.Dataset(dimension))
}

func (bestWorst) groups(s *Snapshot, c Choice, by study.Grouping) *analysis.Groups {
	return s.scores(c).ByGroup(by, c.Scale, s.Study.Design.Seed)
}

func (bestWorst) repetition() quality.Repetition { return quality.SamePosition }

func (bestWorst) agreementMeasure() agreementMeasure { return sameOrder }

func (bestWorst) checkExport(Query) error { return nil }

func (bestWorst) scoreExport(s *Snapshot, q Query) (tabular.Table, error) {
	switch c, err := q.Choice(s.Study); {
	case err != nil:
		return tabular.Table{}, err
	case q.Layout == "":
		return s.scores(c).Table(c.Scale), nil
	case q.Layout == "potato":
		return s.scores(c).PotatoTable(c.Scale), nil
	}
	return tabular.Table{}, study.Errorf(study.Invalid, "Unknown layout %q: use potato, or leave it out.", q.Layout)
}

func (k bestWorst) reliabilityExport(s *Snapshot, q Query) (tabular.Table, error) {
	c, err := q.Choice(s.Study)
	if err != nil {
		return tabular.Table{}, err
	}
	return k.reliability(s, c).Table(), nil
}

func (bestWorst) judgmentColumns(s *Snapshot) (first, last []judgmentColumn) {
	width := int8(s.Study.Design.TupleSize)
	for i := range s.Entries[0] {
		width = max(width, s.Entries[0][i].Size)
	}
	for position := range width {
		first = append(first, judgmentColumn{fmt.Sprint("Item", position+1), func(e *study.Entry) tabular.Cell { return s.itemAt(e, position) }})
	}
	isTie := func(e study.Entry) bool { return e.Best == scoring.Tie }
	if slices.ContainsFunc(s.Entries, func(entries []study.Entry) bool { return slices.ContainsFunc(entries, isTie) }) {
		last = []judgmentColumn{{"Tie", func(e *study.Entry) tabular.Cell { return tabular.Bool(isTie(*e)) }}}
	}
	return append(first,
		judgmentColumn{"BestItem", func(e *study.Entry) tabular.Cell { return s.itemAt(e, e.Best) }},
		judgmentColumn{"WorstItem", func(e *study.Entry) tabular.Cell { return s.itemAt(e, e.Worst) }},
	), last
}

func (bestWorst) describeCollection(w *methodsWriter) {
	w.importedLeaderboards()
	if w.study.Design.Origin == "" {
		w.tuplesJudged("Tuples were drawn at random, balancing how often each item and each pair appeared.")
	} else {
		w.tuplesJudged()
	}
}

// tuplesJudged describes a best-worst collection, with what is known of its design.
func (w *methodsWriter) tuplesJudged(design ...string) {
	w.say("We scored %s by best-worst scaling %s.", w.number(w.items, "item"), w.cite(louviere))
	picks, partial := "the best and the worst", w.bestOnly+w.worstOnly
	switch {
	case w.size.most == 2:
		picks, partial = "the better", 0
	case w.bestOnly == w.tasks:
		picks, partial = "the best", 0
	case w.worstOnly == w.tasks:
		picks, partial = "the worst", 0
	}
	w.say("In all, %s picked %s of %s in %s, with %s per tuple (%d in total) and %s per item.",
		w.who(), picks, w.between(w.size, "item"), w.number(w.tuples, "tuple"),
		w.between(w.perTuple, "judgment"), w.tasks, w.between(w.perItem, "appearance"))
	if partial > 0 {
		w.say("One of the two picks was missing in %s.", w.number(partial, "judgment"))
	}
	if w.ties > 0 {
		w.say("We counted %s as half a win for each item.", w.number(w.ties, "tie"))
	}
	w.sentences = append(w.sentences, design...)
	if w.blocks > 1 {
		w.say("Items were compared only within their block, of which there were %d.", w.blocks)
	}
}

func (bestWorst) describeScoring(w *methodsWriter) {
	w.say("Scores are the log-strengths of a Bradley-Terry model %s, fitted to the pairs that each judgment implies under a Gaussian prior.", w.cite(bradleyTerry))
}

func (bestWorst) describeDimension(w *methodsWriter, d *study.Dimension, t *Table) {
	w.question(d)
	if t.Judgments == 0 {
		return
	}
	w.say("The prior’s variance, estimated from the data, was %v.", t.Fit.Prior)
	if !t.Fit.Converged {
		w.say("The fit had not converged after %d steps.", t.Fit.Steps)
	}
	if groups := len(t.Fit.Components.Sizes); groups > w.blocks && t.Anchored == nil {
		w.say("The items fell into %d unconnected groups, across which scores do not compare.", groups)
	}
	w.anchoring(t.Anchored)
}

func (bestWorst) describeSplits(w *methodsWriter, p forecast.Point) {
	split := "each tuple’s judgments"
	if p.Judgments == p.Tuples {
		split = "the tuples, which had one judgment each,"
	} else if w.perTuple.least == 1 {
		split += ", with tuples of one judgment shared out evenly and"
	}
	w.say("Split-half reliability %s, over %d random splits of %s with the halves scored by counting, was Spearman’s ρ = %.3f (SD %.3f; Pearson’s r = %.3f).",
		w.cite(kiritchenko), p.Standard.Splits, split, p.Standard.Spearman, p.Standard.SpearmanSD, p.Standard.Pearson)
}

func (bestWorst) describeReplication(w *methodsWriter, p forecast.Point) {
	split := "whole tuples"
	if p.WholeBlocks {
		split = "each tuple’s judgments"
	} else if p.Judgments > p.Tuples {
		split += " and as many of each tuple’s judgments"
	}
	w.stepUp(p, "the correlation of the model’s fits to two halves, over "+w.number(p.Replication.Splits, "split")+" of "+split)
}
