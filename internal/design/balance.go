package design

import (
	"math/rand/v2"
	"slices"
)

// balanced returns count different tuples of the items 0 to n-1, end to end.
//
// It lays out one shuffled round of all items after another, which makes the
// appearances even, and then swaps slots to even out the pairs. Swaps within a
// round keep every prefix even, and are enough for all but dense designs, in which
// most pairs must meet. Those get extraEffort.
func balanced(n, size, count, extraEffort int, rng *rand.Rand) []int32 {
	if count == 0 {
		return nil
	}
	sweep, columns := size*size*count, 0
	effort := min(100*sweep, 1<<30) + min(10_000*sweep, extraEffort)
	// From a random start, 3,000 items in 198 tuples of nine take 15 times as long, and repeat nine times as many pairs.
	if meetings := count * size * (size - 1) / n; meetings > manyMeetings && count*size > smallDesign {
		columns, effort = gridColumns(n, size), min(effort, 4*sweep+gridEffort/n)
	}
	s := newSwapSearch(shuffledRounds(n, size, count, columns, rng), n, size)
	if len(s.slots) > smallDesign {
		s.anneal(n, effort, 0, rng)
		return s.slots
	}
	if s.floor == 0 && s.anneal(n, effort/4, 0, rng) {
		return s.slots
	}
	s.anneal(len(s.slots), effort, 0.2, rng)
	return evenOrder(s.slots, n, size)
}

const (
	// smallDesign is the number of slots up to which any two may be swapped.
	smallDesign = 20_000
	// searchEffort is the extra effort for dense designs. Effort counts slots looked
	// at, not time, so that a seed gives the same design on any machine.
	searchEffort = 60_000_000
	// manyMeetings is the number of meetings for each item above which a large design starts from a grid.
	manyMeetings = 400
	// gridEffort is divided by the items, since the more there are, the less a grid leaves to mend.
	gridEffort = 70_000_000_000
)

// shuffledRounds lays out rounds of all the items. If columns is not zero, most items stand in
// a grid with a row for each place in a tuple, and a round's tuples are its lines of one slope.
// Lines of different slopes share no pair. When the slopes run out, the grid is dealt anew.
func shuffledRounds(n, size, count, columns int, rng *rand.Rand) []int32 {
	slots := make([]int32, 0, count*size+n)
	items := sequence(n)
	grid, others := items[:size*columns], items[size*columns:]
	var slopes []int
	for len(slots) < count*size {
		if columns > 0 && len(slopes) == 0 {
			shuffle(items, rng)
			slopes = rng.Perm(columns)
		}
		shuffle(others, rng)
		// A tuple that spans two rounds must not get the same item from both.
		open := slots[len(slots)-len(slots)%size:]
		closing := size - len(open)
		for i := range closing {
			for slices.Contains(open, others[i]) {
				j := i + rng.IntN(len(others)-i)
				others[i], others[j] = others[j], others[i]
			}
		}
		slots = append(slots, others[:closing]...)
		if columns > 0 {
			for _, start := range rng.Perm(columns) {
				for row := range size {
					slots = append(slots, grid[row*columns+(start+row*slopes[0])%columns])
				}
			}
			slopes = slopes[1:]
		}
		slots = append(slots, others[closing:]...)
	}
	return slots[:count*size]
}

// gridColumns returns the most columns that leave a tuple's worth of items out of the grid. Their
// number shares no factor with a distance between rows, or two lines could cross twice.
func gridColumns(n, size int) int {
	columns := n/size - 1
	for distance := 2; distance < size; distance++ {
		if columns%distance == 0 {
			columns, distance = columns-1, 1
		}
	}
	return columns
}

// anneal moves overused slots within spans of the given length until the design
// is perfect, which it reports, or the effort is spent. It accepts worse designs
// at a temperature that falls as it goes, and never stops at a repeated tuple.
func (s *swapSearch) anneal(span, effort int, startTemperature float64, rng *rand.Rand) bool {
	const tries = 4
	var overused []int32
	for s.effort = 0; s.repeats > 0 || s.cost > s.floor; {
		if s.effort > effort && s.repeats == 0 {
			return false
		}
		temperature := startTemperature * max(0.3, 1-float64(s.effort)/float64(effort))
		overused = s.overused(overused[:0])
		for _, slot := range overused {
			first := int(slot) - int(slot)%span
			for range tries {
				other := first + rng.IntN(min(span, len(s.slots)-first))
				if s.trySwap(int(slot), other, int(temperature*rng.ExpFloat64())) {
					break
				}
			}
			if s.repeats == 0 && (s.cost == s.floor || s.effort > effort) {
				break
			}
		}
	}
	return true
}
