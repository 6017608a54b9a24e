package setup

import (
	"fmt"

	"extrema/internal/study"
	"extrema/views/ui"
)

// adaptive is a best-worst study whose tuples are composed from the answers so far.
func adaptive(st *study.Study) kind {
	k := bestWorst(st)
	k.design = fmt.Sprintf("An adaptive design: tuples of %d, composed from the answers so far.", st.Design.TupleSize)
	k.plan = func(p study.Progress) string {
		plan := fmt.Sprintf("%s, shown %d at a time and chosen from the answers so far.", study.Plural(p.Items, "item"), st.Design.TupleSize)
		if st.Settings.Goal.Stop {
			plan += " This is the most that it takes: it closes when it reaches its target."
		}
		return plan
	}
	k.addingItems = "They are compared with the old ones, and the budget grows in proportion. " + oldScoresNote(st)
	k.imported = "The judgments come from an adaptive study, and are scored as such."
	k.designSettings = designSettings(st, k.design, k.designFields, ui.WholeField("budget", "Budget of judgments", st.Design.Budget, 1, ""))
	return k
}
