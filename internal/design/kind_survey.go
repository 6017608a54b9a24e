package design

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"extrema/internal/study"
	"extrema/scoring"
	"extrema/scoring/maxdiff"
)

// ItemsPerVersion returns how many of a survey's items one respondent sees: all that their screens can link.
func ItemsPerVersion(d study.Design, items int) int {
	return min(items, d.Screens*(d.TupleSize-1)+1, maxdiff.MaxCorrelated)
}

func drawVersions(st *study.Study, items []study.Item) ([]Tuple, error) {
	return Versions(st.Design, items)
}

func countAllScreens(d study.Design, items []study.Item) (int, error) {
	return d.Respondents * d.Screens, checkVersions(items, d)
}

// Versions returns the screens of one respondent after another, with the items in the order in which to show them.
// Within a version, appearances differ by at most one, as do an item's positions; no screen repeats,
// pairs repeat as little as a bounded search can manage, and all items are linked. Each version
// evens out those before it, so any prefix is balanced, and more respondents only add versions.
func Versions(d study.Design, items []study.Item) ([]Tuple, error) {
	if err := checkVersions(items, d); err != nil {
		return nil, err
	}
	// A few searches are enough, since every version deals the items out to its pattern anew.
	const searches = 8
	rng := rand.New(rand.NewPCG(d.Seed, 0))
	tally, linked := newExposure(len(items), d.TupleSize), scoring.NewUnionFind(len(items))
	var patterns []*pattern
	screens := make([]Tuple, 0, d.Respondents*d.Screens)
	for v := range d.Respondents {
		if v < searches {
			patterns = append(patterns, newPattern(ItemsPerVersion(d, len(items)), d.TupleSize, d.Screens, rng))
		}
		for _, screen := range tally.deal(patterns[v%searches], rng) {
			screens = append(screens, Tuple{Items: screen, Version: int32(v + 1)})
			for _, item := range screen {
				linked.Union(screen[0], item)
			}
		}
	}
	if linked.Sets() > 1 {
		return nil, study.Invalidf("design.respondents", "So few respondents and screens cannot link all %d items. Ask for more of either.", len(items))
	}
	return screens, nil
}

func checkVersions(items []study.Item, d study.Design) error {
	n := len(items)
	switch err := d.CheckSurvey(); {
	case err != nil:
		return err
	case n <= d.TupleSize:
		return study.Invalidf("items", "Screens of %d need at least %d items. List more, or show fewer on a screen.", d.TupleSize, d.TupleSize+1)
	case n > maxdiff.MaxItems:
		return study.TooLargef("items", "A survey takes up to %d items. For %d, make a best-worst study with a fixed or adaptive design.", maxdiff.MaxItems, n)
	case len(blocksOf(items)) > 1:
		return study.Invalidf("items", "A survey compares all of its items with each other. Remove the list's block column.")
	case d.Screens > combinations(n, d.TupleSize):
		return study.Invalidf("design.screens", "%d items make only %d different screens of %d. Ask for no more than that.", n, combinations(n, d.TupleSize), d.TupleSize)
	}
	return nil
}

// A pattern is a version of numbered members, each of which stands for an item.
type pattern struct {
	screens [][]int32
	// partners and positions have, for each member, an entry for every meeting and every appearance.
	partners, positions [][]int32
}

func newPattern(members, size, screens int, rng *rand.Rand) *pattern {
	p := &pattern{partners: make([][]int32, members), positions: make([][]int32, members)}
	p.screens = evenPositions(slices.Collect(slices.Chunk(arrange(members, size, screens, searchEffort/50, rng), size)), members)
	for _, screen := range p.screens {
		for position, member := range screen {
			p.positions[member] = append(p.positions[member], int32(position))
			p.partners[member] = slices.Concat(p.partners[member], screen[:position], screen[position+1:])
		}
	}
	return p
}

// evenPositions orders each screen so that a member has every position before it has one again. That is
// an edge colouring of the bipartite graph of screens and runs, where a run is as many appearances of
// one member as there are positions. König's alternating paths find it.
func evenPositions(screens [][]int32, members int) [][]int32 {
	const free = -1
	size := len(screens[0])
	empty := func() []int32 { return slices.Repeat([]int32{free}, size) }
	// runAt and screenAt give the other end of the edge that has a position.
	runAt, screenAt := make([][]int32, len(screens)), [][]int32{}
	var memberOf []int32
	lastRun, shown := make([]int32, members), make([]int, members)
	for s, screen := range screens {
		runAt[s] = empty()
		for _, member := range screen {
			if shown[member]%size == 0 {
				lastRun[member], screenAt, memberOf = int32(len(screenAt)), append(screenAt, empty()), append(memberOf, member)
			}
			shown[member]++
			run := lastRun[member]
			a, b := slices.Index(runAt[s], free), slices.Index(screenAt[run], free)
			for r := run; r != free; { // Exchanging a and b along their path frees a for the run too.
				next := screenAt[r][a]
				screenAt[r][a], screenAt[r][b] = screenAt[r][b], next
				if r = free; next != free {
					r = runAt[next][b]
					runAt[next][b], runAt[next][a] = runAt[next][a], r
				}
			}
			runAt[s][a], screenAt[run][a] = run, int32(s)
		}
	}
	for _, screen := range runAt {
		for position, run := range screen {
			screen[position] = memberOf[run]
		}
	}
	return runAt
}

// An exposure counts, for each item, the versions so far that have it, its appearances,
// its meetings with each other item and its appearances at each position.
type exposure struct {
	versions, shown []int
	met, placed     [][]int
}

func newExposure(items, size int) *exposure {
	e := &exposure{versions: make([]int, items), shown: make([]int, items)}
	for range items {
		e.met, e.placed = append(e.met, make([]int, items)), append(e.placed, make([]int, size))
	}
	return e
}

// deal returns the next version, and counts it. It gives the pattern's members the items that are in the
// fewest versions, its extra appearances to those shown least, and then evens out pairs and positions.
func (e *exposure) deal(p *pattern, rng *rand.Rand) [][]int32 {
	const triesPerMember = 20
	members := len(p.partners)
	items, byAppearances := sequence(len(e.shown)), sequence(members)
	shuffle(items, rng)
	byShown := func(a, b int32) int { return e.shown[a] - e.shown[b] }
	slices.SortStableFunc(items, func(a, b int32) int { return cmp.Or(e.versions[a]-e.versions[b], byShown(a, b)) })
	slices.SortStableFunc(items[:members], byShown)
	slices.SortStableFunc(byAppearances, func(a, b int32) int { return len(p.positions[b]) - len(p.positions[a]) })
	// itemOf has the members' items, and after them those that are left out.
	itemOf := slices.Clone(items)
	for i, member := range byAppearances {
		itemOf[member] = items[i]
	}
	for range triesPerMember * members {
		e.trySwap(p, itemOf, rng.IntN(members), rng.IntN(len(itemOf)))
	}
	for member, item := range itemOf[:members] {
		e.versions[item]++
		e.shown[item] += len(p.positions[member])
		for _, partner := range p.partners[member] {
			e.met[item][itemOf[partner]]++
		}
		for _, position := range p.positions[member] {
			e.placed[item][position]++
		}
	}
	screens := make([][]int32, len(p.screens))
	for s, screen := range p.screens {
		for _, member := range screen {
			screens[s] = append(screens[s], itemOf[member])
		}
	}
	return screens
}

// trySwap exchanges the items of the member a and of b, which may be none, if that makes the study more even.
func (e *exposure) trySwap(p *pattern, itemOf []int32, a, b int) {
	x, y := itemOf[a], itemOf[b]
	if outside := b >= len(p.partners); outside && e.versions[x] != e.versions[y] ||
		e.shown[x] != e.shown[y] && (outside || len(p.positions[a]) != len(p.positions[b])) {
		return
	}
	before := e.repeats(p, itemOf, a) + e.repeats(p, itemOf, b)
	itemOf[a], itemOf[b] = y, x
	if e.repeats(p, itemOf, a)+e.repeats(p, itemOf, b) > before {
		itemOf[a], itemOf[b] = x, y
	}
}

// repeats sums how often earlier versions had each of a member's meetings and positions.
func (e *exposure) repeats(p *pattern, itemOf []int32, member int) (sum int) {
	if member >= len(p.partners) {
		return 0
	}
	item := itemOf[member]
	for _, partner := range p.partners[member] {
		sum += e.met[item][itemOf[partner]]
	}
	for _, position := range p.positions[member] {
		sum += e.placed[item][position]
	}
	return sum
}
