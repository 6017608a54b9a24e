// Package design chooses the tuples that annotators judge: all at once for a
// fixed study, or from the answers so far for an adaptive one. Tuples hold
// indexes into the study's items.
package design

import (
	"math"

	"extrema/internal/study"
)

// The standard design.
const (
	DefaultSize   = 4
	DefaultFactor = 2
)

// Limits on a fixed design, far above what anyone can pay to have judged.
const (
	maxAppearances = 200
	maxSlots       = 20_000_000
)

// A Spec describes a fixed design: Factor × N tuples of Size items.
type Spec struct {
	Size   int
	Factor float64
	Seed   uint64
}

// A block is a set of items that are compared with each other only.
type block = []int32

// Count returns the number of tuples that Fixed would make, or its error.
func Count(items []study.Item, spec Spec) (int, error) {
	if err := spec.check(len(items)); err != nil {
		return 0, err
	}
	blocks := blocksOf(items)
	if len(blocks) == 1 {
		if err := spec.checkEnough(len(items)); err != nil {
			return 0, err
		}
	}
	total := 0
	for _, b := range blocks {
		if len(b) == 1 {
			return 0, loneItemError(items[b[0]])
		}
		total += spec.tuplesFor(len(b))
	}
	return total, nil
}

// CheckSize refuses a tuple size, or a number of items, that no design can have.
func CheckSize(size, items int) error {
	if size < study.MinTupleSize || size > study.MaxTupleSize {
		return study.Invalidf("design.tuple_size", "choose from %d to %d items per tuple, not %d",
			study.MinTupleSize, study.MaxTupleSize, size)
	}
	if items < study.MinTupleSize {
		return study.Invalidf("items", "a comparison needs at least two items: add more to the list")
	}
	return nil
}

func (s Spec) check(items int) error {
	if err := CheckSize(s.Size, items); err != nil {
		return err
	}
	size := float64(s.Size)
	switch least := 1 / (size - 1); {
	case math.IsNaN(s.Factor) || s.Factor < least:
		return study.Invalidf("design.factor",
			"a factor of %g gives too few tuples to link all the items, %d at a time: ask for at least %g (%d is usual)",
			s.Factor, s.Size, math.Ceil(least*100)/100, DefaultFactor)
	case s.Factor*size > maxAppearances:
		return study.TooLargef("design.factor",
			"a factor of %g would show each item more than %d times: ask for at most %d (%d is usual)",
			s.Factor, maxAppearances, maxAppearances/s.Size, DefaultFactor)
	case s.Factor*size*float64(items) > maxSlots:
		return study.TooLargef("design.factor",
			"%.0f tuples of %d are more than the limit of %d: ask for a lower factor or fewer items per tuple, or split the list",
			s.Factor*float64(items), s.Size, maxSlots/s.Size)
	}
	return nil
}

// checkEnough refuses a list without blocks that cannot give the tuples asked for.
func (s Spec) checkEnough(items int) error {
	enough := max(items, s.Size)
	for combinations(enough, s.Size) < s.wanted(enough) {
		enough++
	}
	possible := combinations(items, s.Size)
	switch {
	case possible == 0 || items == s.Size && possible < s.wanted(items):
		return study.Invalidf("items",
			"%d items are too few for tuples of %d: list at least %d items, or ask for fewer items per tuple",
			items, s.Size, enough)
	case possible < s.wanted(items):
		return study.Invalidf("items",
			"%d items are too few for %d different tuples of %d: list at least %d items, or lower the factor to %g",
			items, s.wanted(items), s.Size, enough, math.Ceil(100*float64(possible)/float64(items))/100)
	}
	return nil
}

func loneItemError(item study.Item) error {
	if item.Block == "" {
		return study.Invalidf("items",
			"%q is the only item without a block, so nothing can be compared with it: give it a block, or remove it", item.ID)
	}
	return study.Invalidf("items",
		"block %q holds only %q, so nothing can be compared with it: add an item to the block, or remove it",
		item.Block, item.ID)
}

// wanted returns factor × items, but never too few tuples to link the items.
func (s Spec) wanted(items int) int {
	linking := (items + s.Size - 3) / (s.Size - 1)
	return max(int(math.Round(s.Factor*float64(items))), linking)
}

// tuplesFor returns the number of tuples in a block of the given length.
func (s Spec) tuplesFor(items int) int {
	return min(s.wanted(items), combinations(items, min(s.Size, items)))
}

// combinations returns n choose k, or math.MaxInt32 if that is less.
func combinations(n, k int) int {
	if k > n {
		return 0
	}
	count := int64(1)
	for i := range min(k, n-k) {
		count = count * int64(n-i) / int64(i+1)
		if count > math.MaxInt32 {
			return math.MaxInt32
		}
	}
	return int(count)
}

// blocksOf groups the items by block, in order of first appearance.
func blocksOf(items []study.Item) []block {
	var blocks []block
	index := map[string]int{}
	for i := range items {
		name := items[i].Block
		at, known := index[name]
		if !known {
			at = len(blocks)
			index[name] = at
			blocks = append(blocks, nil)
		}
		blocks[at] = append(blocks[at], int32(i))
	}
	return blocks
}
