package calculator

import (
	"encoding/json/jsontext"
	"slices"
	"strings"

	"extrema/internal/analysis"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// A Leaderboard is a comparison of systems as the page shows it.
type Leaderboard struct {
	Headline string   `json:"headline"`
	Details  []string `json:"details"`
	Notes    []string `json:"notes"`
	// Systems and Prompts are tables of "extrema leaderboard". Prompts has only the two systems' clearest leads.
	Systems jsontext.Value      `json:"systems"`
	Matrix  []results.MatrixRow `json:"matrix"`
	Duel    string              `json:"duel"`
	Prompts jsontext.Value      `json:"prompts"`
	Methods []string            `json:"methods"`
	// Options has the entries of each list, and Files each download, by its name.
	Options map[string][]Option `json:"options"`
	Chosen  map[string]string   `json:"chosen"`
	Files   map[string]string   `json:"files"`
}

// Rank returns the leaderboard of data that has prompts, and else nil. It drops choices that were made for other data.
func (s *Session) Rank(data *study.Dataset, q results.LeaderboardQuery) *Leaderboard {
	const mostInMatrix = 20
	if !analysis.HasSystems(data) {
		return nil
	}
	contest := s.contest.get(data, func() *analysis.Contest {
		contest, _ := analysis.NewContest(data, "") // Without one, the scores still stand.
		return contest
	})
	if contest == nil {
		return nil
	}
	board, err := contest.Leaderboard(q.Category)
	if err != nil {
		board = contest.Overall()
	}
	duel, err := board.Duel(q.First, q.Second)
	if err != nil {
		if duel, err = board.Duel("", ""); err != nil {
			return nil
		}
	}
	leads, methods := duel.Leads(), results.LeaderboardMethods(board, "", nil)
	slices.Reverse(leads[1])
	l := &Leaderboard{
		Headline: board.Verdict().Headline, Details: board.Verdict().Details, Notes: slices.Concat(board.Notes(), board.Biases()),
		Systems: jsontext.Value(written(board.Table(), tabular.JSON)), Matrix: results.Matrix(board, mostInMatrix), Duel: board.Summary(duel),
		Prompts: jsontext.Value(written(board.DuelTable(&analysis.Duel{First: duel.First, Second: duel.Second, Prompts: slices.Concat(leads[:]...)}), tabular.JSON)),
		Methods: slices.Concat([]string{methods.Paragraph}, methods.References),
		Options: map[string][]Option{"category": {{"", "All"}}},
		Chosen:  map[string]string{"category": board.Category, "first": duel.First.Name, "second": duel.Second.Name},
		Files: map[string]string{
			"leaderboard.csv": written(board.Table(), tabular.CSV), "pairs.csv": written(board.PairTable(), tabular.CSV),
			"leaderboard.md": results.Typeset(board, tabular.Markdown), "leaderboard.tex": results.Typeset(board, tabular.LaTeX),
		},
	}
	for _, category := range contest.Categories {
		l.Options["category"] = append(l.Options["category"], Option{category, category})
	}
	for _, system := range board.Standings {
		l.Options["first"] = append(l.Options["first"], Option{system.Name, system.Name})
	}
	l.Options["second"] = l.Options["first"]
	return l
}

func written(table tabular.Table, format tabular.Format) string {
	var text strings.Builder
	_ = tabular.Write(&text, table, format, tabular.ForSpreadsheets) // Neither these rows nor the writer can fail.
	return text.String()
}
