package results

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/study"
	"extrema/internal/tabular"
)

// survey is a best-worst study in which each respondent answers a version of their own.
type survey struct{ bestWorst }

func (survey) isSurvey(*Snapshot) bool { return true }

func (k survey) judgmentColumns(s *Snapshot) (first, last []judgmentColumn) {
	first, last = k.bestWorst.judgmentColumns(s)
	return first, append(last, judgmentColumn{"Version", func(e *study.Entry) tabular.Cell { return tabular.Int(int(s.Annotators[e.Annotator].Version)) }})
}

func (survey) describeCollection(w *methodsWriter) {
	if len(w.models) > 0 { // A model is no respondent: it answers the screens of every version.
		w.tuplesJudged("The tuples were the screens of a MaxDiff survey.")
		return
	}
	c, picks := takeSurveyCensus(w.snapshot.Ledger), "the best and the worst"
	if w.size.most == 2 {
		picks = "the better"
	}
	w.say("We scored %s in a MaxDiff survey, a form of best-worst scaling %s.", w.number(w.items, "item"), w.cite(louviere))
	w.say("In all, %s completed it, picking %s of %s on %s each (%d in total), with %s per item.", w.number(w.annotators, "respondent"),
		picks, w.between(w.size, "item"), w.between(c.screens, "screen"), w.tasks, w.between(w.perItem, "appearance"))
	w.say("Each was given one of %s, drawn to balance how often each item, each pair and each position appeared, within a version and across them.",
		w.number(c.versions, "version"))
	w.say("Respondents saw %s, each on %s.", w.between(c.itemsSeen, "item"), w.between(c.showings, "screen"))
	if c.unfinished > 0 {
		w.say("We left out %s by %s who did not finish.", w.number(c.unfinishedTasks, "answer"), w.number(c.unfinished, "other respondent"))
	}
}

// A surveyCensus is what a survey's respondents were in fact shown.
type surveyCensus struct {
	versions, unfinished, unfinishedTasks int
	// screens and itemsSeen count those of one respondent, and showings how often one of them saw one item.
	screens, itemsSeen, showings span
}

func takeSurveyCensus(l *study.Ledger) (c surveyCensus) {
	seen, versions, unfinished := map[int32]map[int32]int{}, map[int32]bool{}, map[int32]bool{}
	screens := make([]int, len(l.Annotators))
	for i := range l.Entries[0] {
		e := &l.Entries[0][i]
		switch version, status := l.Annotators[e.Annotator].Version, l.Status(e); {
		case status == study.Unfinished:
			unfinished[e.Annotator] = true
			c.unfinishedTasks++
		case status == study.Counted:
			screens[e.Annotator]++
			if versions[version] = true; seen[e.Annotator] == nil {
				seen[e.Annotator] = map[int32]int{}
			}
			for _, item := range e.Shown() {
				seen[e.Annotator][item]++
			}
		}
	}
	for _, items := range seen {
		c.itemsSeen.add(len(items))
		for _, times := range items {
			c.showings.add(times)
		}
	}
	c.screens, _ = spanOf(screens)
	c.versions, c.unfinished = len(versions), len(unfinished)
	return c
}

// VersionTable returns a row for each screen of a survey's versions, which are in order, with its items in the order shown.
func VersionTable(items []study.Item, screens []study.Tuple) tabular.Table {
	width, first := 0, map[int32]int{}
	for i, screen := range slices.Backward(screens) {
		width, first[screen.Version] = len(screen.Items), i
	}
	return tabular.NewTable(append([]string{"Version", "Screen"}, ItemColumns(width)...), len(screens), func(cells []tabular.Cell, i int) []tabular.Cell {
		cells = append(cells, tabular.Int(int(screens[i].Version)), tabular.Int(i-first[screens[i].Version]+1))
		for _, item := range screens[i].Items {
			cells = append(cells, tabular.Text(items[item].ID))
		}
		return cells
	})
}

// mattersCell has the positions, from 1, of a screen's items that its respondent later said matter at all.
func (s *Snapshot) mattersCell(e *study.Entry) tabular.Cell {
	matters := s.Annotators[e.Annotator].Matters
	if matters == nil || e.Stored == study.TestAnswer || e.Stored == study.PracticeAnswer {
		return tabular.Cell{}
	}
	var positions []string
	for i, item := range e.Shown() {
		if slices.Contains(matters, item) {
			positions = append(positions, strconv.Itoa(i+1))
		}
	}
	return tabular.Text(cmp.Or(strings.Join(positions, " "), study.NoneMatter))
}

// AnchorTable returns what each counted respondent said of each item that they saw: whether it matters at all.
func AnchorTable(l *study.Ledger) tabular.Table {
	answers, items := l.AnchorAnswers(), l.ActiveItems().Items
	return tabular.NewTable([]string{"annotator", "item", "matters"}, len(answers), func(cells []tabular.Cell, i int) []tabular.Cell {
		a := answers[i]
		return append(cells, tabular.Text(l.Annotators[a.Annotator].Name), tabular.Text(items[a.Item].ID), tabular.Bool(a.Matters))
	})
}
