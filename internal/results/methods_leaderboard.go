package results

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"extrema/internal/analysis"
	"extrema/internal/study"
	"extrema/scoring"
)

var (
	cameron = source{
		"Cameron et al. 2011",
		"Cameron, A. C., Gelbach, J. B., and Miller, D. L. (2011). Robust inference with multiway clustering. Journal of Business & Economic Statistics, 29(2), 238–249.",
	}
	bell = source{
		"Bell and McCaffrey 2002",
		"Bell, R. M., and McCaffrey, D. F. (2002). Bias reduction in standard errors for linear regression with multi-stage samples. Survey Methodology, 28(2), 169–181.",
	}
	holm = source{
		"Holm 1979",
		"Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics, 6(2), 65–70.",
	}
	lai = source{
		"Lai 1976",
		"Lai, T. L. (1976). On confidence sequences. The Annals of Statistics, 4(2), 265–280.",
	}
)

// LeaderboardMethods returns the methods paragraph of a leaderboard. The program's version may be empty.
// ledger is that of its study, or nil.
func LeaderboardMethods(board *analysis.Leaderboard, version string, ledger *study.Ledger) MethodsText {
	if board.Battles == 0 {
		return MethodsText{}
	}
	w := &methodsWriter{english: message.NewPrinter(language.English)}
	if ledger != nil {
		w.census = takeCensus(ledger)
	}
	w.systemsCompared(board)
	if ledger != nil {
		w.modelsUsed(ledger)
	}
	w.systemsScored(board)
	w.systemsSeparated(board)
	w.say("The analysis used %s.", strings.TrimSpace("Extrema "+version))
	slices.Sort(w.references)
	return MethodsText{strings.Join(w.sentences, " "), slices.Compact(w.references)}
}

// importedLeaderboards describes the main result of an import that names prompts, ahead of its items' scores.
func (w *methodsWriter) importedLeaderboards() {
	boards := w.snapshot.Leaderboards()
	for dimension, board := range boards {
		w.question(&w.study.Dimensions[dimension])
		if w.systemsCompared(board); dimension == 0 {
			w.systemsScored(board)
		}
		w.systemsSeparated(board)
	}
	if boards != nil {
		w.say("What follows concerns a second set of scores, which ignores the prompts and is not the leaderboard’s.")
	}
}

func (w *methodsWriter) systemsCompared(board *analysis.Leaderboard) {
	var on, by string
	if board.Contest.Prompts.Names != nil {
		on = " on " + w.number(board.Fit.Prompts, "prompt")
	}
	if board.Category != "" {
		on += " of the category “" + board.Category + "”"
	}
	if len(w.models) > 0 {
		by = " by " + w.who()
	} else if board.Fit.Annotators > 1 {
		by = " by " + w.number(board.Fit.Annotators, "annotator")
	}
	w.say("We ranked %s%s, from %s%s.", w.number(len(board.Ranked()), "system"), on, w.number(board.Battles, "pairwise comparison"), by)
	if board.Contest.FromTuples() {
		w.say("A choice of the best and the worst among more than two outputs counted as the pairs that it implies.")
	}
	if board.Contest.Identical > 0 {
		w.say("Identical outputs were shown once, shared that one’s results, and tied with each other as often as other pairs were compared.")
	}
	if board.Fit.Ties > 0 {
		w.say("We counted %s as half a win for each system.", w.number(board.Fit.Ties, "tie"))
	}
}

func (w *methodsWriter) systemsScored(board *analysis.Leaderboard) {
	w.say("Each system’s score is its log-strength in a Bradley-Terry model %s, under a Gaussian prior with variance %v.", w.cite(bradleyTerry), scoring.SystemPrior)
	clusters := "judgment"
	if board.Contest.Prompts.Names != nil {
		clusters = "prompt"
	}
	if board.Fit.Annotators > 1 {
		clusters += " and by annotator " + w.cite(cameron) + ", with the annotators’ variance partly pooled over systems"
	}
	w.say("Standard errors were clustered by %s. To allow for few clusters, we corrected residuals for leverage (after %s) and took 95%% intervals from Student’s t.",
		clusters, strings.Trim(w.cite(bell), "()"))
}

func (w *methodsWriter) systemsSeparated(board *analysis.Leaderboard) {
	w.say("We tested %s of systems at the 5%% level with Holm’s correction %s, and %d differed; a system’s range of ranks is what these tests leave open.",
		w.number(len(board.Fit.Pairs), "pair"), w.cite(holm), board.Fit.Significant())
	w.say("By sequential t-tests %s with the same correction, which stay valid under repeated looks and optional stopping, %d differed.", w.cite(lai), board.Verdict().Separated)
}
