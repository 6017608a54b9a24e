package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// Significance is the p-value up to which groups are said to differ.
const Significance = 0.05

// Groups is one dimension's results, split by groups of annotators.
type Groups struct {
	By     string
	Groups []Group
	// Test has a P of NaN where there are no two ways to form the groups.
	Test scoring.GroupTest
	// Annotators counts those who are in a group, and Ungrouped the others who have judged.
	Annotators, Ungrouped int
	// Differences has the items that two groups or more have scored, the clearest difference first.
	Differences []Difference
	// Reliability gives each group's by its name. It takes longer than all the rest, so it is measured when first asked for.
	Reliability func() map[string]GroupReliability
	// Notes are sentences on what a reader should know.
	Notes []string

	items []study.Item
	// groupOf gives each annotator's index in Groups, or scoring.None.
	groupOf     []int32
	fromAnswers bool
}

// A Group is the results of some annotators alone.
type Group struct {
	Name                  string
	Annotators, Judgments int
	// Scores and Stderrs are in the order of the item list, with NaN for an item that the group never saw.
	Scores, Stderrs []float64
}

// GroupReliability has NaN for a figure that the group's data cannot give.
type GroupReliability struct{ SplitHalf, Replication float64 }

// formGroups starts on the groups of those annotators who have judged. workloads counts each one's judgments.
func formGroups(by study.Grouping, items []study.Item, workloads []int) *Groups {
	g := &Groups{By: by.Name, items: items, fromAnswers: by.FromAnswers, Test: scoring.GroupTest{P: math.NaN()}}
	by.Labels = slices.Clone(by.Labels)
	for annotator, workload := range workloads {
		if workload == 0 {
			by.Labels[annotator] = ""
		} else if by.Labels[annotator] == "" {
			g.Ungrouped++
		}
	}
	names := by.Groups()
	g.Groups = lists.Map(names, func(name string) Group { return Group{Name: name} })
	for annotator, label := range by.Labels {
		at := slices.Index(names, label)
		if g.groupOf = append(g.groupOf, int32(at)); at != scoring.None {
			g.Annotators++
			g.Groups[at].Annotators++
			g.Groups[at].Judgments += workloads[annotator]
		}
	}
	if g.Ungrouped > 0 {
		g.Notes = append(g.Notes, fmt.Sprintf("Left out, for having no value: %s.", study.Plural(g.Ungrouped, "annotator")))
	}
	if slices.ContainsFunc(g.Groups, func(group Group) bool { return group.Annotators == 1 }) {
		g.Notes = append(g.Notes, "A group of one annotator has no replication figure, and its standard errors do not allow for other people's views.")
	}
	return g
}

// members returns the names of a group's annotators, and each annotator's index among those or scoring.None.
func (g *Groups) members(group int, all []string) (names []string, indexOf []int32) {
	indexOf = slices.Repeat([]int32{scoring.None}, len(all))
	for annotator, name := range all {
		if int(g.groupOf[annotator]) == group {
			indexOf[annotator], names = int32(len(names)), append(names, name)
		}
	}
	return names, indexOf
}

// forEach runs do for all groups side by side.
func (g *Groups) forEach(do func(group int)) { scoring.ParallelEach(len(g.Groups), do) }

// measureWith says how to measure a group's reliability. Many groups get fewer splits each.
func (g *Groups) measureWith(opts ReliabilityOptions, measure func(group int, opts ReliabilityOptions) *Reliability) {
	g.Reliability = sync.OnceValue(func() map[string]GroupReliability {
		opts.Splits = 2 * scoring.DefaultSplits / max(len(g.Groups), 2)
		measured, byName := make([]*Reliability, len(g.Groups)), map[string]GroupReliability{}
		g.forEach(func(group int) { measured[group] = measure(group, opts) })
		for group, r := range measured {
			figures := GroupReliability{math.NaN(), math.NaN()}
			if r.Standard.Known() {
				figures.SplitHalf = r.Standard.Spearman
			}
			if r.Replication.Known() {
				figures.Replication = r.Replication.Value
			}
			byName[g.Groups[group].Name] = figures
		}
		return byName
	})
}

// compare sets the groups against each other, once they have their scores.
func (g *Groups) compare(residuals []scoring.Residual, seed uint64) {
	g.Differences = g.differences()
	ways := g.waysToForm()
	if ways > 1 && !g.fromAnswers {
		// Large studies get fewer permutations. That makes p coarser, and no less valid.
		const work, fewest, most = 50_000_000, 200, 10_000
		affordable := work / (len(residuals) + len(g.items)*len(g.Groups)) / fewest * fewest
		g.Test = scoring.CompareGroups(residuals, len(g.items), g.groupOf, min(max(affordable, fewest), most)-1, seed)
	}
	switch {
	case len(g.Groups) < 2:
	case g.fromAnswers:
		g.Notes = append(g.Notes, "They were formed from these same answers, so they are bound to differ.")
	case len(g.Differences) == 0:
		g.Test = scoring.GroupTest{P: math.NaN()}
		g.Notes = append(g.Notes, "No item was judged by two of the groups.")
	case ways < 1/Significance:
		g.Test.P = math.Max(g.Test.P, 1/ways)
		g.Notes = append(g.Notes, "With so few annotators in each group, no difference could be told from that between people.")
	}
}

// waysToForm counts the different ways to deal the annotators out to groups of these sizes.
func (g *Groups) waysToForm() float64 {
	ways, dealt, ofSize := 1.0, 0.0, map[int]float64{}
	for _, group := range g.Groups {
		for member := range group.Annotators {
			dealt++
			ways *= dealt / float64(member+1)
		}
		ofSize[group.Annotators]++
		ways /= ofSize[group.Annotators] // Swapping two whole groups changes nothing.
	}
	return math.Round(ways)
}

// Verdict says in a sentence what the test found.
func (g *Groups) Verdict() string {
	switch p := g.Test.P; {
	case len(g.Groups) < 2:
		return "There are no two groups to compare."
	case math.IsNaN(p) || g.waysToForm() < 1/Significance:
		return "These groups cannot be tested for a difference."
	case p <= Significance:
		return fmt.Sprintf("The groups differ by more than people do (p = %.2g).", p)
	default:
		return fmt.Sprintf("No sign that the groups differ by more than people do (p = %.2g).", p)
	}
}

// A Difference is how far the groups are apart on one item.
type Difference struct {
	Item int32
	// Highest and Lowest are indexes into the groups, and Gap is the distance between their scores.
	Highest, Lowest int
	Gap             float64
	// Z is the largest gap between any two groups in its standard errors, or NaN if it has none.
	Z float64
}

// differences goes by Z, since the widest gaps are mostly those of the items with the least data.
func (g *Groups) differences() (all []Difference) {
	for item := range g.items {
		d := Difference{Item: int32(item), Gap: math.NaN(), Z: math.NaN()}
		for a := range g.Groups {
			for b := range g.Groups {
				high, low := &g.Groups[a], &g.Groups[b]
				gap := high.Scores[item] - low.Scores[item]
				if a == b || !(gap >= 0) {
					continue
				}
				if cmp.Less(d.Gap, gap) { // NaN is less than any number.
					d.Highest, d.Lowest, d.Gap = a, b, gap
				}
				if z := gap / math.Hypot(high.Stderrs[item], low.Stderrs[item]); cmp.Less(d.Z, z) {
					d.Z = z
				}
			}
		}
		if !math.IsNaN(d.Gap) {
			all = append(all, d)
		}
	}
	slices.SortStableFunc(all, func(a, b Difference) int { return cmp.Or(cmp.Compare(b.Z, a.Z), cmp.Compare(b.Gap, a.Gap)) })
	return all
}
