// Package maxdiff estimates what each respondent of a best-worst survey prefers.
//
// Gather the answers with [NewSurvey]. Then call [Survey.Fit] for utilities, shares and
// reach, and [Survey.Segments] for latent classes. In both models the best of a screen is
// chosen by exp(u), and then the worst of the rest by exp(−u). The same input and seed give
// the same result on any number of cores.
package maxdiff

import (
	"math"
	"slices"

	"extrema/scoring"
)

// An Anchor is a respondent's answer to whether an item matters at all.
type Anchor struct {
	Annotator, Item int32
	Matters         bool
}

// A Survey is best-worst answers, by respondent. Results are indexed like its Items and Respondents.
type Survey struct {
	// Items and Respondents hold the numbers of the items and annotators that have a usable answer.
	Items, Respondents []int32
	// ScreenSize is the usual number of items on a screen.
	ScreenSize int
	// Anchored is set if anyone said which items matter. The threshold is then fitted as one more item, the last.
	Anchored bool

	people []respondent
}

type respondent struct {
	// seen lists the items in their answers.
	seen             []int32
	screens, anchors choices
}

// choices holds all that the likelihood needs: what was on offer, and each item's bests less its worsts.
type choices struct {
	screens []screen
	net     []float64
}

// A screen's best and worst are 1 where that pick was made, and else 0.
type screen struct {
	shown       []int32
	best, worst float64
	// taken is 1 where the best was picked, which then stands first and cannot be the worst.
	taken int
}

// NewSurvey gathers the answers of the annotators in order, which must list all who judged. It leaves
// out screens that compare nothing or repeat an item, and the anchors of people and items with no screen.
func NewSurvey(js *scoring.Judgments, anchors []Anchor, order []int32) *Survey {
	s := &Survey{}
	own, itemOf := make([][]int, js.Annotators), make([]int32, js.Items)
	var sizes [scoring.MaxTupleSize + 1]int
	for i := range js.Len() {
		if j := js.At(i); usable(j) {
			own[j.Annotator] = append(own[j.Annotator], i)
			sizes[len(j.Shown)]++
			for _, item := range j.Shown {
				itemOf[item] = 1
			}
		}
	}
	s.ScreenSize = slices.Index(sizes[:], slices.Max(sizes[:]))
	for item, shown := range itemOf {
		if itemOf[item] = scoring.None; shown == 1 {
			itemOf[item], s.Items = int32(len(s.Items)), append(s.Items, int32(item))
		}
	}
	anchorsOf, threshold := map[int32][]Anchor{}, int32(len(s.Items))
	for _, a := range anchors {
		if itemOf[a.Item] != scoring.None {
			anchorsOf[a.Annotator] = append(anchorsOf[a.Annotator], a)
		}
	}
	for _, annotator := range order {
		if len(own[annotator]) == 0 {
			continue
		}
		var r respondent
		for _, i := range own[annotator] {
			j := js.At(i)
			j.Shown = slices.Clone(j.Shown)
			for position, item := range j.Shown {
				j.Shown[position] = itemOf[item]
			}
			r.screens.add(j, len(s.Items))
		}
		for _, a := range anchorsOf[annotator] {
			j := scoring.Judgment{Shown: []int32{itemOf[a.Item], threshold}, Best: 1, Worst: scoring.None}
			if s.Anchored = true; a.Matters {
				j.Best = 0
			}
			r.anchors.add(j, len(s.Items))
		}
		for _, sc := range slices.Concat(r.screens.screens, r.anchors.screens) {
			r.seen = append(r.seen, sc.shown...)
		}
		slices.Sort(r.seen)
		r.seen = slices.Clone(slices.Compact(r.seen))
		s.people, s.Respondents = append(s.people, r), append(s.Respondents, annotator)
	}
	return s
}

func usable(j scoring.Judgment) bool {
	for i, item := range j.Shown {
		if slices.Contains(j.Shown[:i], item) {
			return false
		}
	}
	return len(j.Shown) > 1 && (j.Best != j.Worst || j.Best == scoring.Tie)
}

// Screens returns how many screens a respondent answered.
func (s *Survey) Screens(respondent int) int { return len(s.people[respondent].screens.screens) }

// Anchoring counts the respondents who said which items matter.
func (s *Survey) Anchoring() (people int) {
	for i := range s.people {
		if s.people[i].anchors.net != nil {
			people++
		}
	}
	return people
}

// Matters counts the respondents who said that an item matters, and those who said whether it does.
func (s *Survey) Matters(item int32) (yes, asked int) {
	for i := range s.people {
		if own := &s.people[i]; own.anchors.net != nil && slices.ContainsFunc(own.anchors.screens, func(sc screen) bool { return slices.Contains(sc.shown, item) }) {
			yes, asked = yes+int(own.anchors.net[item]), asked+1
		}
	}
	return yes, asked
}

// MostSeen returns the most items that one respondent saw.
func (s *Survey) MostSeen() (most int) {
	for i := range s.people {
		items, _ := slices.BinarySearch(s.people[i].seen, int32(len(s.Items))) // The threshold is no item.
		most = max(most, items)
	}
	return most
}

// Unlinked counts the sets of items that no chain of screens links with each other.
func (s *Survey) Unlinked() int {
	linked := scoring.NewUnionFind(len(s.Items))
	for i := range s.people {
		for _, sc := range s.people[i].screens.screens {
			for _, item := range sc.shown[1:] {
				linked.Union(sc.shown[0], item)
			}
		}
	}
	return linked.Sets()
}

// add keeps j.Shown, and reorders it.
func (c *choices) add(j scoring.Judgment, items int) {
	if c.net == nil {
		c.net = make([]float64, items+1)
	}
	sc := screen{shown: j.Shown}
	if j.Best == scoring.Tie {
		sc.best = 1
		for _, item := range j.Shown {
			c.net[item] += 1 / float64(len(j.Shown))
		}
	}
	if j.Best >= 0 {
		sc.best, sc.taken = 1, 1
		c.net[j.Shown[j.Best]]++
	}
	if j.Worst >= 0 && (len(j.Shown) > 2 || j.Best < 0) { // The worse of a pair follows from the better.
		sc.worst = 1
		c.net[j.Shown[j.Worst]]--
	}
	if j.Best >= 0 {
		sc.shown[0], sc.shown[j.Best] = sc.shown[j.Best], sc.shown[0]
	}
	c.screens = append(c.screens, sc)
}

// utilities holds each item's u, with exp(u) and exp(−u).
type utilities []struct{ u, up, down float64 }

func (us utilities) set(item int32, u float64) {
	up := math.Exp(u)
	us[item].u, us[item].up, us[item].down = u, up, 1/up
}

// sums returns the denominators of a screen's two logits.
func (us utilities) sums(sc *screen) (up, down float64) {
	if sc.taken == 1 {
		up = us[sc.shown[0]].up
	}
	for _, item := range sc.shown[sc.taken:] {
		up, down = up+us[item].up, down+us[item].down
	}
	return up, down
}

// chances holds the probability that each item of a screen is the best, and the worst.
type chances [scoring.MaxTupleSize]struct{ best, worst float64 }

func (us utilities) chances(sc *screen, c *chances) {
	up, down := us.sums(sc)
	up, down = sc.best/up, sc.worst/down
	for i, item := range sc.shown {
		c[i].best, c[i].worst = us[item].up*up, us[item].down*down
	}
	if sc.taken == 1 {
		c[0].worst = 0
	}
}

// logLikelihood returns that of the respondent's screens.
func (r *respondent) logLikelihood(us utilities) (sum float64) {
	for _, item := range r.seen {
		sum += r.screens.net[item] * us[item].u
	}
	product := 1.0 // One logarithm serves many screens.
	for i := range r.screens.screens {
		sc := &r.screens.screens[i]
		up, down := us.sums(sc)
		product *= (sc.best*up + (1 - sc.best)) * (sc.worst*down + (1 - sc.worst))
		if product > 1e200 || product < 1e-200 {
			sum, product = sum-math.Log(product), 1
		}
	}
	return sum - math.Log(product)
}

// chunks is the number of parts into which work is cut. It is fixed, so that sums do not depend on the cores.
const chunks = 8

// inChunks runs work on the parts of the range from 0 to n, side by side.
func inChunks(n int, work func(chunk, from, to int)) {
	scoring.ParallelEach(chunks, func(chunk int) {
		work(chunk, chunk*n/chunks, (chunk+1)*n/chunks)
	})
}

// spread returns at most n elements, taken at even steps.
func spread[T any](all []T, n int) []T {
	some := make([]T, min(n, len(all)))
	for i := range some {
		some[i] = all[i*len(all)/len(some)]
	}
	return some
}

func matrix(rows, columns int) [][]float64 {
	m, cells := make([][]float64, rows), make([]float64, rows*columns)
	for i := range m {
		m[i] = cells[i*columns:][:columns:columns]
	}
	return m
}

func mean(values []float64) (sum float64) {
	for _, x := range values {
		sum += x
	}
	return sum / float64(len(values))
}
