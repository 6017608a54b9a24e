package results

import (
	"slices"

	"extrema/internal/analysis"
	"extrema/internal/study"
)

// systems is a best-worst study of outputs, whose result is a leaderboard of the systems that made them.
type systems struct{ bestWorst }

func (systems) views() []View {
	return []View{{"leaderboard", "Leaderboard", SystemRanking}, {RankingName, "Outputs", Ranking}, {"means", "Means", ColumnMeans}, {"disputes", "Disputes", DisputedTuples}}
}

func (systems) isSurvey(*Snapshot) bool { return false }

// ranksSystems reports whether a leaderboard is the study's main result: in a comparison
// of systems, and in an import whose judgments name several prompts and few enough systems.
func (s *Snapshot) ranksSystems() bool {
	if len(s.Prompts.Names) <= 2 { // The first name is blank.
		return s.kind.views()[0].Part == SystemRanking
	}
	_, err := s.Contest(0, "")
	return err == nil
}

// Leaderboards returns one for each dimension, or none where they are not the study's main result.
func (s *Snapshot) Leaderboards() (boards []*analysis.Leaderboard) {
	if !s.ranksSystems() {
		return nil
	}
	for dimension := range s.Entries {
		contest, err := s.Contest(dimension, "")
		if err != nil { // The Scores tab says what is wrong.
			return nil
		}
		boards = append(boards, contest.Overall())
	}
	return boards
}

func (systems) describeCollection(w *methodsWriter) {
	picks := "the best and the worst " + w.cite(louviere)
	if w.size.most == 2 {
		picks = "the better"
	}
	w.say("Annotators saw a prompt with %s for it, in random order and without the systems’ names, and picked %s.", w.between(w.size, "output"), picks)
	if w.study.Design.Ties {
		w.say("They could also call the outputs the same.")
	}
	w.say("In all, %s judged %s, with %s per tuple (%d in total).", w.who(), w.number(w.tuples, "tuple"), w.between(w.perTuple, "judgment"), w.tasks)
	if w.study.Design.Focus {
		w.say("Pairs of systems met evenly at first, and later judgments went to those not yet separated, so only the sequential tests below hold exactly.")
	} else {
		w.say("Tuples were drawn within prompts, balancing how often each pair of systems met.")
	}
}

func (systems) describeScoring(w *methodsWriter) {
	if boards := w.snapshot.Leaderboards(); boards != nil {
		w.systemsScored(boards[0])
	}
}

func (systems) describeDimension(w *methodsWriter, d *study.Dimension, _ *Table) {
	w.question(d)
	if boards := w.snapshot.Leaderboards(); boards != nil {
		board := boards[slices.IndexFunc(w.study.Dimensions, func(other study.Dimension) bool { return other.Name == d.Name })]
		w.systemsCompared(board)
		w.systemsSeparated(board)
	}
	w.say("Reliability concerns the order of single outputs within their prompts.")
}
