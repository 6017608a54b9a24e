package scoring

import (
	"slices"
	"sync/atomic"
)

// MaxSystems is the most systems that FitSystems takes. Its time grows with the cube of their number.
const MaxSystems = 500

// A Battle is one annotator's comparison of two systems' outputs for one prompt.
type Battle struct {
	Prompt, Annotator int32
	// First was shown before Second.
	First, Second int16
	// Halves is what First won: 2 for a win, 1 for a tie and 0 for a loss.
	Halves int8
	// Longer is 1 if First's output is the longer, −1 if Second's is, and else 0.
	Longer int8
}

func (b *Battle) won() float64 { return float64(b.Halves) / 2 }

// An Output is what a system made of a prompt. Its Length is 0 if that is unknown.
type Output struct {
	// System is None for an output that takes no part.
	System int16
	Length int32
}

// Battles returns the pairs that the judgments imply: the best beats every other output, and
// every other beats the worst. outputs has one for each item, and prompts one for each judgment.
func Battles(js *Judgments, outputs []Output, prompts []int32) []Battle {
	// Each part starts with room for one battle a judgment, so that pairs land in their place.
	all, parts := make([]Battle, js.Len()), make([][]Battle, min(1+js.Len()/10_000, maxWorkers))
	var moved atomic.Bool
	ParallelEach(len(parts), func(part int) {
		from, to := js.Len()*part/len(parts), js.Len()*(part+1)/len(parts)
		if parts[part] = appendBattles(all[from:from:to], js, from, to, outputs, prompts); len(parts[part]) != to-from {
			moved.Store(true)
		}
	})
	if moved.Load() {
		return slices.Concat(parts...)
	}
	return all
}

func appendBattles(battles []Battle, js *Judgments, from, to int, outputs []Output, prompts []int32) []Battle {
	for i := from; i < to; i++ {
		j := js.At(i)
		for at, item := range j.Shown {
			for later := at + 1; later < len(j.Shown); later++ {
				first, second := outputs[item], outputs[j.Shown[later]]
				lead := j.standing(at) - j.standing(later)
				if lead == 0 && j.Best != Tie || first.System == second.System || min(first.System, second.System) == None {
					continue
				}
				b := Battle{Prompt: prompts[i], Annotator: j.Annotator, First: first.System, Second: second.System, Halves: int8(1 + max(-1, min(1, lead)))}
				if min(first.Length, second.Length) > 0 {
					b.Longer = int8(max(-1, min(1, first.Length-second.Length)))
				}
				battles = append(battles, b)
			}
		}
	}
	return battles
}

// standing is 1 for the position of the best, −1 for that of the worst, and else 0.
func (j *Judgment) standing(position int) (standing int) {
	if position == j.Best {
		standing++
	}
	if position == j.Worst {
		standing--
	}
	return standing
}

// A Record sums up battles from one side. A tie is half a win.
type Record struct {
	Wins    float64
	Battles int
}

// Rate returns the share that was won, which is NaN without any battles.
func (r Record) Rate() float64 { return r.Wins / float64(r.Battles) }

func (r *Record) add(other Record) { r.Wins, r.Battles = r.Wins+other.Wins, r.Battles+other.Battles }

func (r Record) reversed() Record { return Record{float64(r.Battles) - r.Wins, r.Battles} }

// RecordsByPrompt returns a system's record against all others on each prompt.
func RecordsByPrompt(battles []Battle, system, prompts int) []Record {
	records := make([]Record, prompts)
	for i := range battles {
		switch b := &battles[i]; int16(system) {
		case b.First:
			records[b.Prompt].add(Record{b.won(), 1})
		case b.Second:
			records[b.Prompt].add(Record{1 - b.won(), 1})
		}
	}
	return records
}

// sortBattles returns the battles in the order of a key below n, keeping the order of equals.
func sortBattles(battles []Battle, n int, key func(*Battle) int32) []Battle {
	next := make([]int32, n+1)
	for i := range battles {
		next[key(&battles[i])+1]++
	}
	for k := range n {
		next[k+1] += next[k]
	}
	sorted := make([]Battle, len(battles))
	for i := range battles {
		k := key(&battles[i])
		sorted[next[k]] = battles[i]
		next[k]++
	}
	return sorted
}
