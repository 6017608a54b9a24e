package design

import (
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// PlanFocus moves the places that nobody has taken to tuples in which every output meets one that its
// system is not yet separated from. The budget is that of the even design, and what finds no such tuple is
// saved. work holds the tuples that can be handed out. It keeps no state, so a pair that opens again gets its places back.
// A study with tests keeps its tuples full, since a test would stand out among smaller ones. One open pair is then enough.
func PlanFocus(l *study.Ledger, work []study.Tuple, unseparated [][2]string) (study.Plan, error) {
	numbers, index := l.ActiveNumbers(), l.ActiveIndexes()
	m, err := newMatchmaker(l.Study, l.ItemsAt(numbers), uint64(len(work)))
	if err != nil {
		return study.Plan{}, err
	}
	m.mayMeet = square[bool](len(m.systems))
	for _, pair := range unseparated {
		a, b := m.systems[pair[0]], m.systems[pair[1]]
		m.mayMeet[a][b], m.mayMeet[b][a] = true, true
	}

	perTuple, left := l.Study.Design.JudgmentsPerTuple, 0
	var even, focused []study.Tuple
	for _, tuple := range work {
		if left -= tuple.Taken; tuple.Focused {
			focused = append(focused, tuple)
		} else {
			even, left = append(even, tuple), left+perTuple
		}
	}
	spend := func(places int) int {
		places = max(0, min(places, left))
		left -= places
		return places
	}

	full := l.Study.Tests > 0
	isWanted := func(outputs []int32, focused bool) bool {
		rivals := len(m.rivalsAmong(outputs))
		if full {
			return rivals > 0 && (!focused || len(outputs) == m.size)
		}
		return rivals == len(outputs)
	}

	plan, made := study.Plan{Wanted: map[int32]int{}}, map[uint64]bool{}
	slices.Reverse(even) // What was added to the study comes first, with the budget that it brought.
	for _, tuple := range slices.Concat(even, focused) {
		outputs, wanted := lists.At(index, tuple.Items), tuple.Taken
		if isWanted(outputs, tuple.Focused) {
			wanted += spend(perTuple - tuple.Taken)
		}
		if made[fingerprint(outputs)] = true; wanted > 0 {
			m.meet(outputs)
		}
		if wanted != tuple.Wanted {
			plan.Wanted[tuple.ID] = wanted
		}
	}

	for prompts := m.prompts; len(prompts) > 0; {
		prompts = slices.DeleteFunc(prompts, func(outputs block) bool {
			var tuple []int32
			if left > 0 {
				tuple = m.composeNew(outputs, made, full)
			}
			if tuple != nil {
				Renumber([]Tuple{{Items: tuple}}, numbers)
				plan.Tuples = append(plan.Tuples, study.Tuple{Items: tuple, Purpose: study.Work, Wanted: spend(perTuple), Focused: true})
			}
			return tuple == nil
		})
	}
	return plan, nil
}

func (m *matchmaker) rivalsAmong(outputs []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(outputs), func(output int32) bool { return !m.hasRival(output, outputs) })
}

// composeNew returns a tuple of rivals that has not been made, or nil if it finds none. A full one has other outputs in its spare places.
func (m *matchmaker) composeNew(outputs block, made map[uint64]bool, full bool) []int32 {
	rivals := m.rivalsAmong(outputs)
	for _, first := range m.rng.Perm(len(rivals)) {
		first := rivals[first]
		tuple := m.compose(slices.Clone(rivals), func(output int32) int {
			if output == first {
				return 1
			}
			return 0
		})
		for _, at := range m.rng.Perm(len(outputs)) {
			if full && len(tuple) < m.size && !slices.Contains(tuple, outputs[at]) {
				tuple = append(tuple, outputs[at])
			}
		}
		if key := fingerprint(tuple); !made[key] {
			made[key] = true
			m.meet(tuple)
			return tuple
		}
	}
	return nil
}
