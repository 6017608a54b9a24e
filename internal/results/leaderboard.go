package results

import (
	"cmp"
	"slices"
	"strings"

	"extrema/internal/analysis"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// LeaderboardTables names the tables of a contest, the default first.
var LeaderboardTables = []string{"systems", "pairs", "verdict", "categories", "prompts", "biases", "paper", "methods"}

// A LeaderboardQuery asks for one of LeaderboardTables in a user's words. What is empty takes the default.
type LeaderboardQuery struct {
	Show, Category string
	// First and Second name the systems whose prompts are wanted.
	First, Second string
	// Version is the program's, for the methods text.
	Version string

	ledger *study.Ledger
}

// Table returns what the query asks of a contest.
func (q LeaderboardQuery) Table(c *analysis.Contest) (tabular.Table, error) {
	board, err := c.Leaderboard(q.Category)
	if err != nil {
		return tabular.Table{}, err
	}
	switch q.Show {
	case "", "systems":
		return board.Table(), nil
	case "pairs":
		return board.PairTable(), nil
	case "verdict":
		return board.VerdictTable(), nil
	case "categories":
		return c.CategoryTable(), nil
	case "prompts":
		duel, err := board.Duel(q.First, q.Second)
		if err != nil {
			return tabular.Table{}, err
		}
		return board.DuelTable(duel), nil
	case "biases":
		return board.BiasTable(), nil
	case "paper":
		return board.PaperTable(), nil
	case "methods":
		text := LeaderboardMethods(board, q.Version, q.ledger)
		lines := slices.Concat([]string{text.Paragraph}, text.References)
		return tabular.NewTable([]string{"methods"}, len(lines), func(cells []tabular.Cell, i int) []tabular.Cell { return append(cells, tabular.Text(lines[i])) }), nil
	}
	return tabular.Table{}, study.Invalidf("show", "There is no table “%.80s”. Choose one of %s.", q.Show, strings.Join(LeaderboardTables, ", "))
}

// Typeset returns a leaderboard's table for a paper, in Markdown or LaTeX.
func Typeset(board *analysis.Leaderboard, format tabular.Format) string {
	var text strings.Builder
	_ = tabular.Write(&text, board.PaperTable(), format, tabular.ForPrograms) // Neither the rows nor the writer can fail.
	return text.String()
}

// Contest returns a dimension as a comparison of systems. column names them in the item list, and is empty for the usual one.
func (s *Snapshot) Contest(dimension int, column string) (*analysis.Contest, error) {
	if !slices.ContainsFunc(s.kind.views(), func(v View) bool { return v.Part == SystemRanking }) {
		return nil, study.Errorf(study.Invalid, "A leaderboard needs comparisons, which this study does not collect.")
	}
	if column != "" && study.ColumnNamed(s.Study.ItemColumns, column) < 0 {
		return nil, study.Invalidf("by", "The item list has no column “%.80s”. It has: %.500s.", column, cmp.Or(strings.Join(s.Study.ItemColumns, ", "), "none"))
	}
	column = cmp.Or(column, analysis.SystemColumn(&s.Dataset(dimension).ItemList))
	type outcome struct {
		contest *analysis.Contest
		err     error
	}
	result := memo(s, "contest by "+strings.ToLower(column), Choice{Dimension: dimension}, func() (o outcome) {
		o.contest, o.err = analysis.NewContest(s.Dataset(dimension), column)
		return o
	})
	return result.contest, result.err
}

// prepareLeaderboard computes all that the page shows of all prompts. An error is met again there.
func (s *Snapshot) prepareLeaderboard(dimension int) {
	if contest, err := s.Contest(dimension, ""); err == nil {
		for _, board := range append(contest.ByCategory(), contest.Overall()) {
			board.Verdict()
		}
	}
}

// LeaderboardExport returns one of the tables of the contest that the query asks for.
func (s *Snapshot) LeaderboardExport(q Query, table LeaderboardQuery) (tabular.Table, error) {
	c, err := q.Choice(s.Study)
	if err != nil {
		return tabular.Table{}, err
	}
	if q.Method != "" || q.Scale != "" {
		return tabular.Table{}, study.Errorf(study.Invalid, "A leaderboard has one method and one scale. Leave out both.")
	}
	contest, err := s.Contest(c.Dimension, q.By)
	if err != nil {
		return tabular.Table{}, err
	}
	table.ledger = s.Ledger
	return table.Table(contest)
}
