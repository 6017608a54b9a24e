package release

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// withPseudonyms returns the ledger with annotators who have only what results need. It names the
// fields that stay, so that a new one is private until someone decides otherwise.
func withPseudonyms(l *study.Ledger, questions []study.Question, modelNames bool) *study.Ledger {
	safe := *l
	safe.Annotators = make([]study.Annotator, len(l.Annotators))
	digits, named := len(fmt.Sprint(len(l.Annotators))), map[string]int{}
	// The order is not seeded, since the study's seed is published.
	for _, i := range rand.Perm(len(l.Annotators)) {
		a, noun := &l.Annotators[i], "annotator"
		if a.IsModel() {
			noun = "model"
		}
		named[noun]++
		name := fmt.Sprintf("%s-%0*d", noun, digits, named[noun])
		if a.Name == study.Unnamed || a.IsModel() && modelNames {
			name = a.Name
		}
		safe.Annotators[i] = study.Annotator{
			ID: a.ID, Name: name, Kind: a.Kind, Outcome: a.Outcome, Excluded: a.Excluded, Tally: a.Tally,
			Version: a.Version, Completed: a.Completed, Matters: a.Matters,
			// A question that has choices now may have taken free text before.
			Profile: slices.DeleteFunc(slices.Clone(a.Profile), func(reply study.Reply) bool {
				return !slices.ContainsFunc(questions, func(q study.Question) bool {
					return q.Text == reply.Question && slices.Contains(q.Options, reply.Answer)
				})
			}),
		}
	}
	return &safe
}

// judgmentTable has the counted answers by pseudonym, and each annotator's in random order. Times, the
// order of arrival and a survey's version would each tell who came first.
func judgmentTable(l *study.Ledger) (tabular.Table, error) {
	tasks := slices.DeleteFunc(rand.Perm(len(l.Entries[0])), func(i int) bool { return l.Status(&l.Entries[0][i]) != study.Counted })
	nameOf := func(task int) string { return l.Annotators[l.Entries[0][task].Annotator].Name }
	slices.SortStableFunc(tasks, func(a, b int) int { return strings.Compare(nameOf(a), nameOf(b)) })
	shuffled := *l
	shuffled.Entries = lists.Map(l.Entries, func(entries []study.Entry) []study.Entry { return lists.At(entries, tasks) })
	table, err := results.NewSnapshot(&shuffled, nil).JudgmentExport(results.Query{})
	return without(table, "Time", "Seconds", "Version"), err
}

// without leaves out the first column of each name.
func without(table tabular.Table, names ...string) tabular.Table {
	kept := lists.Filter(lists.Range(0, len(table.Columns)), func(i int) bool {
		return !slices.Contains(names, table.Columns[i]) || slices.Index(table.Columns, table.Columns[i]) < i
	})
	return tabular.Generate(lists.At(table.Columns, kept), func(add func(...tabular.Cell)) {
		for cells := range table.Rows {
			add(lists.At(cells, kept)...)
		}
	})
}

// sorted orders a table by its texts. Tuples are stored in the order in which they are handed
// out, and imported items in that in which they were first judged.
func sorted(table tabular.Table) tabular.Table {
	var rows [][]tabular.Cell
	for cells := range table.Rows {
		rows = append(rows, slices.Clone(cells))
	}
	slices.SortFunc(rows, func(a, b []tabular.Cell) int {
		return slices.CompareFunc(a, b, func(x, y tabular.Cell) int { return strings.Compare(x.String(), y.String()) })
	})
	return tabular.NewTable(table.Columns, len(rows), func(cells []tabular.Cell, i int) []tabular.Cell { return append(cells, rows[i]...) })
}

// instructionsOf takes out the study's link and completion codes, which instructions often quote.
func instructionsOf(st *study.Study) string {
	const shortestSecret = 4
	secrets := []string{st.Link}
	for _, exit := range st.Settings.Platform.Exits {
		secrets = append(secrets, exit.Code, exit.URL)
		if address, err := url.Parse(exit.URL); err == nil {
			for _, values := range address.Query() {
				secrets = append(secrets, values...)
			}
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	text := st.Settings.Instructions
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			text = strings.ReplaceAll(text, secret, "[removed]")
		}
	}
	return text
}
