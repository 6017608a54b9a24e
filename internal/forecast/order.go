package forecast

import (
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// collectionOrder returns the indexes of a dimension's counted entries, in the
// order in which the curve takes them. That is their order of arrival, but for an
// import: its rows may be sorted by tuple or by annotator, so that the first of
// them say nothing of a smaller study. Those come first, as this server would have
// collected them.
func collectionOrder(l *study.Ledger, dimension int) (order []int32, reordered bool) {
	entries := l.Entries[dimension]
	var imported, arrived []int32
	for i := range entries {
		switch e := &entries[i]; {
		case !l.Counts(e):
		case e.At == 0 || l.Annotators[e.Annotator].WayIn == study.Imported:
			imported = append(imported, int32(i))
		default:
			arrived = append(arrived, int32(i))
		}
	}
	reordered = kindOf(l.Study).orderImported(entries, imported)
	return append(imported, arrived...), reordered
}

// orderInPasses orders the indexes so that each pass has one random judgment of every tuple.
func orderInPasses(entries []study.Entry, indexes []int32) (reordered bool) {
	const indexBits = 32
	keys := make([]uint64, len(indexes))
	sortBy := func(key func(e *study.Entry) uint32) {
		for i, index := range indexes {
			keys[i] = uint64(key(&entries[index]))<<indexBits | uint64(i)
		}
		slices.Sort(keys)
		before := slices.Clone(indexes)
		for i, key := range keys {
			indexes[i] = before[uint32(key)]
		}
	}
	sortBy(func(e *study.Entry) uint32 { return uint32(mix(uint64(e.Annotator), uint64(e.Number))) })
	turns := map[int32]uint32{}
	sortBy(func(e *study.Entry) uint32 {
		turns[e.Tuple]++
		return turns[e.Tuple]
	})
	return len(indexes) > 0
}

// mix hashes numbers, alike in every process.
func mix(values ...uint64) (hash uint64) {
	for _, value := range values {
		hash = (hash + value + 1) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}

// coverage counts the scored items, the appearances of the one shown least, and the
// groups of items that never met. With no more groups than blocks, that is 0.
func coverage(l *study.Ledger, dimension int) (items, fewest, groups int) {
	appearances := make([]int, len(l.Items))
	l.Counted(dimension, func(e *study.Entry) {
		for _, item := range e.Shown() {
			appearances[item]++
		}
	})
	blocks, active := map[string]bool{}, l.ActiveNumbers()
	for i, item := range active {
		if i == 0 || appearances[item] < fewest {
			fewest = appearances[item]
		}
		blocks[l.Items[item].Block] = true
	}
	if kindOf(l.Study).comparesItems && fewest > 0 {
		fit := scoring.Score(&l.Dataset(dimension).Judgments, scoring.Counting, scoring.Options{SkipErrors: true})
		if found := len(fit.Components.Sizes); found > len(blocks) {
			groups = found
		}
	}
	return len(active), fewest, groups
}

func countBlanks(l *study.Ledger, dimension int) int {
	return lists.Count(l.Entries[dimension], func(e study.Entry) bool { return e.Blank() && l.Status(&e) == study.Counted })
}
