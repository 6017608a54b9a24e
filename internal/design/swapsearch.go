package design

import "slices"

// repeatCost makes a repeated tuple worse than any pairs that a swap can repeat.
const repeatCost = 1000

// A swapSearch improves a design by swapping items between tuples, and keeps the
// counts that give a swap's cost.
type swapSearch struct {
	// slots holds the tuples' items, end to end.
	slots   []int32
	n, size int
	// slotsOf lists each item's slots.
	slotsOf [][]int32
	// met counts the meetings of every pair, n by n. Where that would be mostly
	// zeros it is nil, and one row at a time is counted into row. No item appears 256 times.
	met, row    []uint8
	rowPartners []int32
	// copies counts tuples by fingerprint, and repeats those beyond the first.
	copies  map[uint64]int32
	repeats int
	// cost sums m(m-1)/2 over pairs that meet m times. It is floor when every
	// pair meets fair times or once more.
	cost, floor int
	fair        uint8
	// effort counts the slots looked at.
	effort int
}

func newSwapSearch(slots []int32, n, size int) *swapSearch {
	s := &swapSearch{slots: slots, n: n, size: size, slotsOf: make([][]int32, n), copies: make(map[uint64]int32, len(slots)/size)}
	rounds := (len(slots) + n - 1) / n
	backing := make([]int32, n*rounds)
	for item := range s.slotsOf {
		s.slotsOf[item] = backing[item*rounds : item*rounds]
	}
	for slot, item := range slots {
		s.slotsOf[item] = append(s.slotsOf[item], int32(slot))
	}
	for tuple := range slices.Chunk(slots, size) {
		s.tally(fingerprint(tuple), 1)
	}

	s.row = make([]uint8, n)
	var met []uint8
	if n <= 4096 && n*n <= 16*size*len(slots) {
		met = make([]uint8, 0, n*n)
	}
	for item := range int32(n) {
		row := s.meetings(item)
		for _, partner := range s.rowPartners {
			s.cost += int(row[partner]) - 1
		}
		if met != nil {
			met = append(met, row...)
		}
	}
	s.met = met
	s.cost /= 4

	meetings, pairs := int64(len(slots)*(size-1)/2), int64(n)*int64(n-1)/2
	fair := meetings / pairs
	s.fair, s.floor = uint8(fair), int(pairs*fair*(fair-1)/2+meetings%pairs*fair)
	return s
}

func (s *swapSearch) tupleAt(slot int) []int32 {
	first := slot - slot%s.size
	return s.slots[first : first+s.size]
}

func (s *swapSearch) tally(tuple uint64, change int32) {
	before := s.copies[tuple]
	s.repeats += int(max(before+change, 1) - max(before, 1))
	if before+change == 0 {
		delete(s.copies, tuple)
	} else {
		s.copies[tuple] = before + change
	}
}

// meetings returns how often item meets each other item, valid until the next call.
func (s *swapSearch) meetings(item int32) []uint8 {
	if s.met != nil {
		return s.met[int(item)*s.n:][:s.n]
	}
	for _, partner := range s.rowPartners {
		s.row[partner] = 0
	}
	s.rowPartners = s.rowPartners[:0]
	// Gathering before counting lets the processor wait for several tuples at once.
	for _, slot := range s.slotsOf[item] {
		s.rowPartners = append(s.rowPartners, s.tupleAt(int(slot))...)
	}
	s.rowPartners = slices.DeleteFunc(s.rowPartners, func(partner int32) bool { return partner == item })
	for _, partner := range s.rowPartners {
		s.row[partner]++
	}
	s.effort += len(s.rowPartners)
	return s.row
}

// overused appends the slots that are part of a repeated tuple or of a pair that
// meets too often.
func (s *swapSearch) overused(slots []int32) []int32 {
	for _, limit := range []uint8{s.fair + 1, s.fair} {
		for item, own := range s.slotsOf {
			row := s.meetings(int32(item))
			for _, slot := range own {
				tuple := s.tupleAt(int(slot))
				most := uint8(0)
				for _, partner := range tuple {
					most = max(most, row[partner])
				}
				if most > limit || most > 1 && s.repeats > 0 && s.copies[fingerprint(tuple)] > 1 {
					slots = append(slots, slot)
				}
			}
		}
		s.effort += len(s.slots)
		// With no pair above its share, some may still be below theirs.
		if len(slots) > 0 {
			break
		}
	}
	return slots
}

// moveCost returns the change in cost when item leaves one tuple for the slot of
// replaced in another. Partners that are in both tuples cancel out.
func (s *swapSearch) moveCost(item, replaced int32, from, to []int32) int {
	row, change := s.meetings(item), 0
	for _, partner := range to {
		if partner != replaced {
			change += int(row[partner])
		}
	}
	for _, partner := range from {
		if partner != item {
			change -= int(row[partner])
			if !slices.Contains(to, partner) {
				change++
			}
		}
	}
	return change
}

// trySwap swaps two slots unless that costs more than tolerance.
func (s *swapSearch) trySwap(i, j, tolerance int) bool {
	a, b, tupleA, tupleB := s.slots[i], s.slots[j], s.tupleAt(i), s.tupleAt(j)
	s.effort += 4 * s.size
	if slices.Contains(tupleA, b) || slices.Contains(tupleB, a) {
		return false
	}
	change := s.moveCost(a, b, tupleA, tupleB) + s.moveCost(b, a, tupleB, tupleA)
	if change > tolerance && s.repeats == 0 {
		return false
	}
	oldA, oldB, shift := fingerprint(tupleA), fingerprint(tupleB), hashItem(b)-hashItem(a)
	repeats := min(s.copies[oldA+shift], 1) + min(s.copies[oldB-shift], 1) -
		min(s.copies[oldA]-1, 1) - min(s.copies[oldB]-1, 1)
	// While a tuple repeats, any move that adds no repeat may open a way out.
	if stuck := s.copies[oldA] > 1 && repeats == 0; !stuck && change+repeatCost*int(repeats) > tolerance {
		return false
	}
	s.tally(oldA, -1)
	s.tally(oldB, -1)
	s.tally(oldA+shift, 1)
	s.tally(oldB-shift, 1)
	s.cost += change
	s.replace(i, j, b)
	s.replace(j, i, a)
	return true
}

// replace puts item, which comes from another slot, into slot.
func (s *swapSearch) replace(slot, from int, item int32) {
	old := s.slots[slot]
	if s.met != nil {
		for _, partner := range s.tupleAt(slot) {
			if partner != old {
				s.meetings(old)[partner]--
				s.meetings(partner)[old]--
				s.meetings(item)[partner]++
				s.meetings(partner)[item]++
			}
		}
	}
	s.slots[slot] = item
	s.slotsOf[item][slices.Index(s.slotsOf[item], int32(from))] = int32(slot)
}
