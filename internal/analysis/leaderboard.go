package analysis

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Leaderboard ranks a contest's systems on all of its prompts, or on one category's.
type Leaderboard struct {
	Contest  *Contest
	Category string
	Fit      *scoring.SystemFit
	// Standings has the best first, and last those that have not been compared.
	Standings []Standing
	Battles   int
	// Position and Length measure how much the earlier and the longer output are favoured.
	Position, Length scoring.Bias
	Verdict          func() Verdict

	battles []scoring.Battle
	// pairAt has 1 + the index in Fit.Pairs, by both systems' numbers.
	pairAt []int32
}

// A Standing is one system's place. Without battles, its ranks are 0 and its score is NaN.
type Standing struct {
	// System is an index into Contest.Systems.
	System                  int
	Name                    string
	Score                   scoring.Estimate
	Rank, RankLow, RankHigh int
	scoring.Record
}

func (c *Contest) rank(category string, battles []scoring.Battle) *Leaderboard {
	n := len(c.Systems)
	l := &Leaderboard{Contest: c, Category: category, Battles: len(battles), battles: battles, pairAt: make([]int32, n*n)}
	scoring.Parallel(
		func() { l.Fit = scoring.FitSystems(battles, n) },
		func() { l.Position, l.Length = scoring.PositionBias(battles, n), scoring.LengthBias(battles, n) })
	fit := l.Fit
	l.Verdict = sync.OnceValue(l.verdict)
	ranking := rank(lists.Map(fit.Scores, func(e scoring.Estimate) float64 { return rounded(e.Value) }), make([]int32, n), cmp.Compare)
	low, high := fit.RankRanges()
	for _, i := range ranking.Order {
		l.Standings = append(l.Standings, Standing{int(i), c.Systems[i], fit.Scores[i], ranking.Ranks[i], low[i], high[i], fit.Records[i]})
	}
	for i, pair := range fit.Pairs {
		l.pairAt[pair.First*n+pair.Second], l.pairAt[pair.Second*n+pair.First] = int32(i+1), int32(i+1)
	}
	return l
}

// Ranked returns the standings of the systems that have been compared.
func (l *Leaderboard) Ranked() []Standing {
	if end := slices.IndexFunc(l.Standings, func(s Standing) bool { return s.Rank == 0 }); end >= 0 {
		return l.Standings[:end]
	}
	return l.Standings
}

func (l *Leaderboard) pairIndex(a, b int) int { return int(l.pairAt[a*len(l.Standings)+b]) - 1 }

// Pair returns the comparison of two systems, with a as its First. It reports false if no battles link them.
func (l *Leaderboard) Pair(a, b int) (scoring.SystemPair, bool) {
	i := l.pairIndex(a, b)
	if i < 0 {
		return scoring.SystemPair{}, false
	}
	if pair := l.Fit.Pairs[i]; pair.First != a {
		return pair.Reversed(), true
	}
	return l.Fit.Pairs[i], true
}

// Unseparated returns the names of every two systems that are not yet known to differ, the higher first.
// That includes those which have not been compared.
func (l *Leaderboard) Unseparated() (pairs [][2]string) {
	for i, a := range l.Standings {
		for _, b := range l.Standings[i+1:] {
			if pair, linked := l.Pair(a.System, b.System); !linked || !pair.Separated() {
				pairs = append(pairs, [2]string{a.Name, b.Name})
			}
		}
	}
	return pairs
}

// A Duel sets two systems side by side on each prompt.
type Duel struct {
	First, Second Standing
	// Prompts has those on which both were judged, from First's clearest lead to Second's.
	Prompts []PromptGap
}

// A PromptGap is how two systems did on one prompt, against all that they met there.
type PromptGap struct {
	Prompt  string
	Records [2]scoring.Record
	// Gap is the difference of the two win rates, drawn toward zero where it rests on few battles.
	Gap float64
	// Outputs has the two items' indexes, or scoring.None where the items are no outputs.
	Outputs [2]int32
}

// Duel compares the systems that a user named. By default they are the best, and the best of the rest.
func (l *Leaderboard) Duel(first, second string) (*Duel, error) {
	a, err := l.standing("first", first, second)
	if err != nil {
		return nil, err
	}
	b, err := l.standing("second", second, a.Name)
	if err != nil {
		return nil, err
	}
	names := l.Contest.Prompts.Names
	duel := &Duel{First: a, Second: b}
	if names == nil || a.System == b.System {
		return duel, nil
	}
	ofA, ofB := scoring.RecordsByPrompt(l.battles, a.System, len(names)), scoring.RecordsByPrompt(l.battles, b.System, len(names))
	outputs := l.Contest.outputsOf(a.System, b.System)
	for i, name := range names {
		if ofA[i].Battles > 0 && ofB[i].Battles > 0 {
			gap := (ofA[i].Rate() - ofB[i].Rate()) / (1 + 1/float64(ofA[i].Battles) + 1/float64(ofB[i].Battles))
			duel.Prompts = append(duel.Prompts, PromptGap{name, [2]scoring.Record{ofA[i], ofB[i]}, rounded(gap), outputs[i]})
		}
	}
	slices.SortFunc(duel.Prompts, func(p, q PromptGap) int { return cmp.Or(cmp.Compare(q.Gap, p.Gap), cmp.Compare(p.Prompt, q.Prompt)) })
	return duel, nil
}

// standing finds a system by its name, or without one the best but the other.
func (l *Leaderboard) standing(field study.Field, name, other string) (Standing, error) {
	at := slices.IndexFunc(l.Standings, func(s Standing) bool { return s.Name == name || name == "" && s.Name != other })
	switch {
	case at >= 0:
		return l.Standings[at], nil
	case name == "":
		return Standing{}, study.Errorf(study.Invalid, "There are no two systems to compare.")
	}
	return Standing{}, study.Invalidf(field, "There is no system “%.80s”.", name)
}

// outputsOf returns, for each prompt, the first item of each of two systems.
func (c *Contest) outputsOf(a, b int) [][2]int32 {
	outputs := slices.Repeat([][2]int32{{scoring.None, scoring.None}}, len(c.Prompts.Names))
	if inBlocks(&c.data.ItemList) {
		blocks, _ := numberBlocks(c.data.Items)
		for item, output := range slices.Backward(c.outputs) {
			if side := slices.Index([]int{a, b}, int(output.System)); side >= 0 {
				outputs[blocks[item]][side] = int32(item)
			}
		}
	}
	return outputs
}

// WinChance returns an estimate of a lead in log-strength, and its 95% interval, as shares of battles won.
func WinChance(e scoring.Estimate) (chance, low, high float64) {
	low, high = e.Interval()
	return scoring.WinChance(e.Value), scoring.WinChance(low), scoring.WinChance(high)
}

func known(e scoring.Estimate) bool { return !math.IsNaN(e.Stderr) }

// Leads returns the few prompts on which First leads most, and those on which Second does.
func (d *Duel) Leads() (leads [2][]PromptGap) {
	const most = 3
	for i := range min(most, len(d.Prompts)) {
		if p := d.Prompts[i]; p.Gap > 0 {
			leads[0] = append(leads[0], p)
		}
		if p := d.Prompts[len(d.Prompts)-1-i]; p.Gap < 0 {
			leads[1] = append(leads[1], p)
		}
	}
	return leads
}
