package design

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// Fixed returns a balanced design. Within each block, appearances differ by at
// most one, no tuple repeats, pairs repeat as little as a bounded search can
// manage, and all items are linked. Any prefix covers the items near-evenly.
//
// A block too small for Factor × N tuples gets every tuple that it allows, and
// one smaller than Size gets one tuple of all its items.
func Fixed(items []study.Item, spec Spec) ([][]int32, error) {
	if _, err := Count(items, spec); err != nil {
		return nil, err
	}
	p := newPlanner(items, spec, 0)
	for _, b := range p.blocks {
		p.addBlock(b)
	}
	return p.interleaved(), nil
}

// A planner gathers the tuples of several blocks.
type planner struct {
	spec   Spec
	rng    *rand.Rand
	blocks []block
	// patterns holds a design for each length of block, so that thousands of
	// small blocks share one search.
	patterns map[int][]int32
	tuples   []timedTuple
}

// A timedTuple is due when its block's items have appeared that many times.
type timedTuple struct {
	items []int32
	due   float64
}

func newPlanner(items []study.Item, spec Spec, stream uint64) *planner {
	p := &planner{spec: spec, rng: rand.New(rand.NewPCG(spec.Seed, stream)), blocks: blocksOf(items), patterns: map[int][]int32{}}
	for _, b := range p.blocks {
		p.patterns[len(b)] = nil
	}
	return p
}

func (p *planner) addBlock(b block) {
	size := min(p.spec.Size, len(b))
	pattern := p.patterns[len(b)]
	if pattern == nil {
		pattern = arrange(len(b), size, p.spec.tuplesFor(len(b)), searchEffort/len(p.patterns), p.rng)
		p.patterns[len(b)] = pattern
	}
	shuffle(b, p.rng)
	slots := lists.At(b, pattern)
	p.add(slices.Collect(slices.Chunk(slots, size)), float64(size)/float64(len(b)))
}

// add schedules tuples, each of which raises its block's mean appearances by step.
func (p *planner) add(tuples [][]int32, step float64) {
	offset := p.rng.Float64()
	for i, tuple := range tuples {
		shuffle(tuple, p.rng)
		p.tuples = append(p.tuples, timedTuple{tuple, (float64(i) + offset) * step})
	}
}

func (p *planner) interleaved() [][]int32 {
	slices.SortFunc(p.tuples, func(a, b timedTuple) int { return cmp.Compare(a.due, b.due) })
	return lists.Map(p.tuples, func(t timedTuple) []int32 { return t.items })
}

// arrange returns count tuples of the items 0 to n-1, laid end to end.
func arrange(n, size, count, extraEffort int, rng *rand.Rand) []int32 {
	// A search for most of the possible tuples would keep finding the same
	// ones. What a balanced design leaves out is balanced too.
	if possible := combinations(n, size); count > possible/2 {
		return evenOrder(allExcept(n, size, balanced(n, size, possible-count, extraEffort, rng), rng), n, size)
	}
	slots := balanced(n, size, count, extraEffort, rng)
	connect(slots, n, size)
	return slots
}

// allExcept returns every tuple that is not in slots, in random order.
func allExcept(n, size int, slots []int32, rng *rand.Rand) []int32 {
	omitted := map[uint64]bool{}
	for tuple := range slices.Chunk(slots, size) {
		omitted[fingerprint(tuple)] = true
	}
	all := combin.Combinations(n, size)
	shuffle(all, rng)
	var rest []int32
	tuple := make([]int32, size)
	for _, members := range all {
		for i, member := range members {
			tuple[i] = int32(member)
		}
		if !omitted[fingerprint(tuple)] {
			rest = append(rest, tuple...)
		}
	}
	return rest
}

// evenOrder reorders tuples so that the one with the least shown items is next.
func evenOrder(slots []int32, n, size int) []int32 {
	const lookahead = 1000
	tuples := slices.Collect(slices.Chunk(slots, size))
	ordered := make([]int32, 0, len(slots))
	shown := make([]int, n)
	for len(tuples) > 0 {
		mean := len(ordered) / n
		next, least := 0, 0
		// A window that stayed in place would fill up with the tuples passed over.
		start := len(ordered) * lookahead % max(1, len(tuples)-lookahead)
		for i, tuple := range tuples[start:min(len(tuples), start+lookahead)] {
			load := 0
			for _, item := range tuple {
				// The cube puts an item far behind before several slightly behind.
				lead := 2*(shown[item]-mean) - 1
				load += lead * lead * lead
			}
			if i == 0 || load < least {
				next, least = start+i, load
			}
		}
		for _, item := range tuples[next] {
			shown[item]++
		}
		ordered = append(ordered, tuples[next]...)
		tuples[next] = tuples[0]
		tuples = tuples[1:]
	}
	return ordered
}

// fingerprint identifies a set of items, whatever their order.
func fingerprint(tuple []int32) uint64 {
	var sum uint64
	for _, item := range tuple {
		sum += hashItem(item)
	}
	return sum
}

// hashItem is the SplitMix64 output function.
func hashItem(item int32) uint64 {
	x := (uint64(item) + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func shuffle[T any](s []T, rng *rand.Rand) {
	rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

// sequence returns 0 to n-1.
func sequence(n int) []int32 { return lists.Range(0, int32(n)) }
