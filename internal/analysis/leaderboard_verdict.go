package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Verdict says which systems are separated, and what would separate the rest. It may be
// looked at after every judgment, and collection stopped on it.
type Verdict struct {
	Headline string
	Details  []string
	// Of all Pairs of systems, some are Separated.
	Pairs, Separated int
	// Next is how many more prompts would separate one more pair, and Rest all but those that are
	// TooClose. Both take the present gaps for true, and are 0 if no pair is in reach.
	Next, Rest, TooClose int
}

// Settled reports whether the whole order is known.
func (v Verdict) Settled() bool { return v.Pairs > 0 && v.Separated == v.Pairs }

func (l *Leaderboard) verdict() Verdict {
	n, open := len(l.Standings), l.Unseparated()
	v := Verdict{Pairs: n * (n - 1) / 2}
	v.Separated = v.Pairs - len(open)
	if v.Headline = l.headline(v, open); v.Settled() || len(l.Fit.Pairs) == 0 {
		return v
	}
	if v.Separated > 0 {
		v.Details = append(v.Details, fmt.Sprintf("%s of the %s pairs of systems %s separated.", study.Thousands(v.Separated), study.Thousands(v.Pairs), isOrAre(v.Separated)))
		if len(open) <= mostNamed {
			v.Details[0] += " Still open: " + pairList(open) + "."
		}
	}
	l.forecast(&v)
	if significant := l.Fit.Significant(); significant > v.Separated {
		v.Details = append(v.Details, "This verdict holds however often you look. If the number of prompts was fixed beforehand, one test is enough, and by it "+
			study.PluralOf(significant, "pair differs.", "pairs differ."))
	}
	return v
}

// mostNamed is the most systems or pairs that a sentence lists.
const mostNamed = 4

func (l *Leaderboard) headline(v Verdict, open [][2]string) string {
	if len(l.Fit.Pairs) == 0 {
		return "No two systems have been compared yet."
	}
	leader := l.Standings[0].Name
	var rivals []string
	for _, pair := range open {
		if pair[0] == leader {
			rivals = append(rivals, pair[1])
		}
	}
	switch {
	case v.Settled() && v.Pairs == 1:
		return fmt.Sprintf("%s is better than %s.", quoted(leader), quoted(l.Standings[1].Name))
	case v.Settled():
		return fmt.Sprintf("%s is the best, and the order of all %d systems is settled.", quoted(leader), len(l.Standings))
	case len(rivals) == 0:
		return quoted(leader) + " is the best."
	case v.Separated == 0 && (l.Standings[1].Rank == 1 || len(l.Fit.Components.Sizes) > 1):
		return "No two systems are separated yet."
	case v.Separated == 0:
		return quoted(leader) + " leads, but no two systems are separated yet."
	case l.Standings[1].Rank == 1 || len(l.Fit.Components.Sizes) > 1:
		return "No system is separated from all others yet."
	}
	return fmt.Sprintf("%s leads, but is not yet separated from %s.", quoted(leader), nameList(rivals))
}

// forecast says how many more prompts the open pairs need.
func (l *Leaderboard) forecast(v *Verdict) {
	var needs []int
	var tasteShares float64
	// The leader's need is that of its closest pair, and −1 if that is out of reach.
	leader, leaderNeeds := l.Standings[0], 0
	for i, pair := range l.Fit.Pairs {
		if pair.Separated() {
			continue
		}
		more, reachable := l.Fit.PromptsNeeded(i)
		if pair.First == leader.System && leaderNeeds >= 0 {
			if leaderNeeds = max(leaderNeeds, study.RoundUp(more)); !reachable {
				leaderNeeds = -1
			}
		}
		if tasteShares += pair.Difference.TasteShare; reachable {
			needs = append(needs, study.RoundUp(more))
		} else if known(pair.Difference) {
			v.TooClose++
		}
	}
	if len(needs) > 0 {
		slices.Sort(needs)
		v.Next, v.Rest = needs[0], needs[len(needs)-1]
		v.Details = append(v.Details, needsText(needs, v.Pairs))
	}
	if leaderNeeds > 0 && len(needs) > 1 && len(l.Fit.Components.Sizes) == 1 {
		v.Details = append(v.Details, fmt.Sprintf("To separate %s from all others takes about %s.", quoted(leader.Name), study.Plural(leaderNeeds, "more prompt")))
	}
	if v.TooClose > 0 {
		v.Details = append(v.Details, study.PluralOf(v.TooClose, "pair is", "pairs are")+" so close at present that even a hundred times the prompts would not do.")
	}
	if tasteShares > float64(len(needs)+v.TooClose)/2 {
		v.Details = append(v.Details, "Most of the doubt comes from annotators who differ, so new prompts need new annotators too.")
	}
}

// needsText names the least and the greatest of some pairs' rising needs and, among many, the middle one.
func needsText(needs []int, allPairs int) string {
	text, last := "If the gaps stay as they are, about "+study.Plural(needs[0], "more prompt")+" would separate ", len(needs)-1
	switch {
	case allPairs == 1:
		return text + "them."
	case needs[0] == needs[last]:
		return text + study.Plural(len(needs), "more pair") + "."
	}
	text += "the next pair"
	if middle := needs[last/2]; len(needs) > mostNamed && needs[0] < middle && middle < needs[last] {
		reached, _ := slices.BinarySearch(needs, middle+1)
		text += fmt.Sprintf(", %s would separate %s", study.Thousands(middle), study.Plural(reached, "pair"))
	}
	return text + fmt.Sprintf(", and %s would separate %s.", study.Thousands(needs[last]), study.Plural(len(needs), "pair"))
}

// Notes are sentences on what a reader of the leaderboard should know.
func (l *Leaderboard) Notes() []string {
	notes := slices.Clone(l.Contest.notes)
	var idle, unsure []string
	for _, s := range l.Standings {
		if s.Rank == 0 {
			idle = append(idle, s.Name)
		} else if !known(s.Score) {
			unsure = append(unsure, s.Name)
		}
	}
	if len(idle) > 0 && l.Battles > 0 {
		notes = append(notes, "There are no comparisons yet of "+nameList(idle)+".")
	}
	if len(unsure) > 0 {
		notes = append(notes, "There is no interval for "+nameList(unsure)+", since all or nearly all of the comparisons are on one prompt.")
	}
	if groups := len(l.Fit.Components.Sizes); groups > 1 {
		notes = append(notes, fmt.Sprintf("The systems fall into %d groups that never met. Scores and ranks compare only within a group.", groups))
	}
	switch annotators := l.Fit.Annotators; {
	case annotators == 1:
		notes = append(notes, "The judgments name at most one annotator, so the intervals cannot allow for differences between people.")
	case annotators > 1 && annotators < 5:
		notes = append(notes, fmt.Sprintf("%d annotators say little about how people differ, so others might rank the systems otherwise.", annotators))
	}
	return notes
}

// Biases says how much the earlier and the longer output are favoured, as far as that is known.
func (l *Leaderboard) Biases() (sentences []string) {
	for _, side := range []struct {
		output, trait string
		scoring.Bias
	}{{"the output shown earlier", "position", l.Position}, {"the longer output", "length", l.Length}} {
		if side.Decided.Battles == 0 {
			continue
		}
		text := fmt.Sprintf("Ties aside, %s won %s of comparisons.", side.output, percent(side.Decided.Rate()))
		chance, low, high := WinChance(side.Advantage)
		between := fmt.Sprintf(" Between equal systems, with ties as half, it would win %s (95%% interval %s to %s)", percent(chance), percent(low), percent(high))
		switch {
		case math.IsNaN(chance):
			text += " These data cannot tell an effect of " + side.trait + " from the systems’ own strengths."
		case !known(side.Advantage):
		case low > 0.5 || high < 0.5:
			text += between + ": " + side.trait + " matters."
		default:
			text += between + ": no sign that " + side.trait + " matters."
		}
		sentences = append(sentences, text)
	}
	return sentences
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func quoted(name string) string { return fmt.Sprintf("“%.60s”", name) }

func isOrAre(n int) string {
	if n == 1 {
		return "is"
	}
	return "are"
}

// nameList names a few, and counts the rest.
func nameList(names []string) string {
	parts := lists.Map(names, quoted)
	if len(parts) >= mostNamed {
		parts = append(parts[:mostNamed-2], study.Plural(len(parts)-(mostNamed-2), "other"))
	}
	return study.Listed(parts)
}

func pairList(pairs [][2]string) string {
	return strings.Join(lists.Map(pairs, func(pair [2]string) string { return nameList(pair[:]) }), "; ")
}

// Summary says how a duel's two systems compare over all prompts.
func (l *Leaderboard) Summary(d *Duel) string {
	pair, linked := l.Pair(d.First.System, d.Second.System)
	if !linked {
		return "Choose two systems that comparisons link."
	}
	chance, low, high := WinChance(pair.Difference)
	text := fmt.Sprintf("%s would win %s of comparisons with %s", quoted(d.First.Name), percent(chance), quoted(d.Second.Name))
	if known(pair.Difference) {
		text += fmt.Sprintf(" (95%% interval %s to %s)", percent(low), percent(high))
	}
	if pair.Record.Battles > 0 {
		text += fmt.Sprintf(". Head to head it won %s of %s.", percent(pair.Record.Rate()), study.Thousands(pair.Record.Battles))
	} else {
		text += ". They have not met head to head."
	}
	if pair.Separated() {
		return text + " They are separated."
	}
	if more, reachable := l.Fit.PromptsNeeded(l.pairIndex(pair.First, pair.Second)); reachable {
		return text + " They are not yet separated: at this gap, that takes about " + study.Plural(study.RoundUp(more), "more prompt") + "."
	}
	return text + " They are not separated."
}
