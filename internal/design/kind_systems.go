package design

import (
	"math/rand/v2"
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

func drawSystems(st *study.Study, items []study.Item) ([]Tuple, error) {
	tuples, err := extendSystems(st, items, 0)
	if err == nil && len(tuples) == 0 {
		err = study.Invalidf("items", "No prompt has two different outputs, so there is nothing to compare.")
	}
	return withoutHalves(tuples), err
}

// extendSystems shows each new output as often as the design asks, among others for its prompt.
// It takes one tuple from every prompt in turn, so a study that stops early has seen many prompts.
func extendSystems(st *study.Study, items []study.Item, firstNew int) (tuples [][]int32, err error) {
	m, err := newMatchmaker(st, items, uint64(firstNew))
	if err != nil {
		return nil, err
	}
	// Each output is owed so many more showings.
	owed := slices.Concat(make([]int, firstNew), slices.Repeat([]int{st.Design.TuplesPerOutput}, len(items)-firstNew))
	if len(owed[firstNew:])*st.Design.TuplesPerOutput > maxSlots/st.Design.TupleSize {
		return nil, study.TooLargef("design.tuples_per_output", "That would make too many tuples. Show each output less often, or split the list.")
	}
	made := map[uint64]bool{}
	for prompts := m.prompts; len(prompts) > 0; {
		prompts = slices.DeleteFunc(prompts, func(outputs block) bool {
			if !slices.ContainsFunc(outputs, func(output int32) bool { return owed[output] > 0 }) {
				return true
			}
			tuple := m.compose(outputs, func(output int32) int { return owed[output] })
			for _, output := range tuple {
				owed[output] = max(owed[output]-1, 0)
			}
			if key := fingerprint(tuple); !made[key] {
				made[key], tuples = true, append(tuples, tuple)
				m.meet(tuple)
			}
			return false
		})
	}
	return tuples, nil
}

// makeUpSystems shows the rest of each lost tuple again. An identical output takes a withdrawn one's place.
func makeUpSystems(l *study.Ledger, withdrawn []int32, existing Existing) (tuples []study.Tuple) {
	shownAs, made := map[[4]string]int32{}, map[uint64]bool{}
	for _, number := range slices.Backward(l.ActiveNumbers()) {
		shownAs[l.Items[number].Output()] = number
	}
	for _, tuple := range slices.Concat(existing.Work, existing.Former) {
		made[fingerprint(tuple)] = true
	}
	for _, lost := range existing.Work {
		at := slices.IndexFunc(lost, func(item int32) bool { return slices.Contains(withdrawn, item) })
		if at < 0 {
			continue
		}
		var rest []int32
		for _, item := range lost {
			if l.Standings[item] == study.Active {
				rest = append(rest, item)
			} else if twin, found := shownAs[l.Items[item].Output()]; found {
				rest = append(rest, twin)
			}
		}
		if key := fingerprint(rest); len(rest) >= study.MinTupleSize && !made[key] {
			made[key] = true
			tuples = append(tuples, study.Tuple{Items: rest, Purpose: study.Work, Wanted: l.Study.Design.JudgmentsPerTuple, MakesUpFor: &lost[at]})
		}
	}
	return tuples
}

// A matchmaker composes tuples within prompts, so that pairs of systems meet evenly.
type matchmaker struct {
	size int
	rng  *rand.Rand
	// prompts has, in random order, those with two different outputs. The first of identical outputs stands for all.
	prompts []block
	// systemOf has each item's index among the systems, which are keyed by name.
	systemOf []int
	systems  map[string]int
	met      [][]int
	// mayMeet is nil, or says which systems are worth comparing.
	mayMeet [][]bool
}

func newMatchmaker(st *study.Study, items []study.Item, stream uint64) (*matchmaker, error) {
	m := &matchmaker{size: st.Design.TupleSize, rng: rand.New(rand.NewPCG(st.Design.Seed, stream)), systems: map[string]int{}}
	nameOf := st.SystemOf()
	for _, item := range items {
		if _, known := m.systems[nameOf(item)]; !known {
			m.systems[nameOf(item)] = len(m.systems)
		}
		m.systemOf = append(m.systemOf, m.systems[nameOf(item)])
	}
	if len(m.systems) > scoring.MaxSystems {
		return nil, study.TooLargef("items", "A study compares at most %d systems, and here are %s. Check which column names them.", scoring.MaxSystems, study.Thousands(len(m.systems)))
	}
	m.met = square[int](len(m.systems))
	seen := make(map[[4]string]bool, len(items))
	for _, outputs := range blocksOf(items) {
		outputs = slices.DeleteFunc(outputs, func(output int32) bool {
			repeated := seen[items[output].Output()]
			seen[items[output].Output()] = true
			return repeated
		})
		if len(outputs) >= study.MinTupleSize {
			m.prompts = append(m.prompts, outputs)
		}
	}
	m.rng.Shuffle(len(m.prompts), func(i, j int) { m.prompts[i], m.prompts[j] = m.prompts[j], m.prompts[i] })
	return m, nil
}

func square[T any](n int) [][]T {
	return lists.Make(n, func(int) []T { return make([]T, n) })
}

// compose fills a tuple with the outputs that have the highest priority, and of those with the ones
// whose systems have met its members' least. Chance decides the rest.
func (m *matchmaker) compose(outputs block, priority func(output int32) int) (tuple []int32) {
	shuffle(outputs, m.rng)
	meetings := make([]int, len(outputs))
	for len(tuple) < m.size {
		next := -1
		for i, output := range outputs {
			if slices.Contains(tuple, output) || len(tuple) > 0 && !m.hasRival(output, tuple) {
				continue
			}
			if next < 0 || priority(output) > priority(outputs[next]) || priority(output) == priority(outputs[next]) && meetings[i] < meetings[next] {
				next = i
			}
		}
		if next < 0 {
			break
		}
		tuple = append(tuple, outputs[next])
		for i, output := range outputs {
			meetings[i] += m.met[m.systemOf[outputs[next]]][m.systemOf[output]]
		}
	}
	return tuple
}

// hasRival reports whether an output is worth comparing with any of the others.
func (m *matchmaker) hasRival(output int32, others []int32) bool {
	return m.mayMeet == nil || slices.ContainsFunc(others, func(other int32) bool { return m.mayMeet[m.systemOf[output]][m.systemOf[other]] })
}

func (m *matchmaker) meet(tuple []int32) {
	for _, a := range tuple {
		for _, b := range tuple {
			m.met[m.systemOf[a]][m.systemOf[b]]++
		}
	}
}
