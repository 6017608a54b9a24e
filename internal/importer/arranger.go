package importer

import (
	"cmp"
	"math"
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

type itemArray [study.MaxTupleSize]int32

// A showing is a tuple as one annotator saw it.
type showing struct {
	annotator, prompt int32
	items             itemArray
	size, half        uint8
}

// An arranger takes judgments one dimension after the other. An annotator's n-th
// answers to the same items in the same order share a task.
type arranger struct {
	study.Collection
	itemNumbers, annotatorNumbers map[string]int32
	// tupleOf is keyed by a showing with sorted items and no annotator.
	tupleOf map[showing]int32
	// tasksOf counts each annotator's tasks, and repetitions those on each tuple.
	tasksOf     []int32
	repetitions map[[2]int32]int32
	// open lists, by showing, the tasks of earlier dimensions that this one has yet to answer.
	open map[showing][]int32
	// prompts has the name and the category of each showing's prompt. The first stands for none.
	prompts       [][2]string
	promptNumbers map[string]int32
	// tuplePerTask keeps tasks with the same items from sharing a tuple.
	tuplePerTask bool
	// blank is an answer with every dimension left out.
	blank study.Answer
}

func newArranger(kind study.Kind, dimensions, expected int) *arranger {
	st := study.New(kind)
	st.State, st.Dimensions = study.Paused, nil
	return &arranger{
		Study: st, Tasks: make([]study.CollectedTask, 0, expected),
		itemNumbers: map[string]int32{}, annotatorNumbers: map[string]int32{},
		prompts: [][2]string{{}}, promptNumbers: map[string]int32{"": 0},
		tupleOf: map[showing]int32{}, repetitions: make(map[[2]int32]int32, expected),
		blank: slices.Repeat(study.Answer{{Best: scoring.None, Worst: scoring.None, Rating: math.NaN()}}, dimensions),
	}
}

// begin starts a dimension, and returns the study's numbers for its items and annotators.
func (a *arranger) begin(name string, list study.ItemList, names []string, attributes []study.Attributes) (items, annotators []int32) {
	dimension := study.DefaultDimension()
	dimension.Name, dimension.Question = cmp.Or(name, dimension.Name), ""
	a.Study.Dimensions = append(a.Study.Dimensions, dimension)
	a.List.Columns = list.Columns
	items = lists.Map(list.Items, func(item study.Item) int32 { return enter(a.itemNumbers, item.ID, &a.List.Items, item) })
	annotators = lists.Map(names, func(name string) int32 { return enter(a.annotatorNumbers, name, &a.Annotators, name) })
	for i, own := range attributes {
		a.Attributes = append(a.Attributes, make([]study.Attributes, len(a.Annotators)-len(a.Attributes))...)
		a.Attributes[annotators[i]] = own
	}
	a.tasksOf = append(a.tasksOf, make([]int32, len(a.Annotators)-len(a.tasksOf))...)
	a.open = make(map[showing][]int32, len(a.Tasks))
	for i, task := range a.Tasks {
		tuple := &a.Tuples[task.Tuple]
		s := showing{annotator: task.Annotator, prompt: a.promptNumbers[tuple.Prompt], size: uint8(len(task.Shown)), half: tuple.Half}
		copy(s.items[:], task.Shown)
		a.open[s] = append(a.open[s], int32(i))
	}
	return items, annotators
}

// numberPrompts returns the study's numbers for a dimension's prompts.
func (a *arranger) numberPrompts(prompts study.Prompts) (numbers []int32) {
	for i, name := range prompts.Names {
		prompt := [2]string{name}
		if prompts.Categories != nil {
			prompt[1] = prompts.Categories[i]
		}
		numbers = append(numbers, enter(a.promptNumbers, name, &a.prompts, prompt))
	}
	return numbers
}

// enter returns the index in all of the value with the key, and appends it if it is new.
func enter[T any](indexes map[string]int32, key string, all *[]T, value T) int32 {
	index, known := indexes[key]
	if !known {
		index = int32(len(*all))
		indexes[key], *all = index, append(*all, value)
	}
	return index
}

func (a *arranger) add(s showing, j study.Judgment, timing study.Timing) {
	task := len(a.Tasks)
	if open := a.open[s]; len(open) > 0 {
		task, a.open[s] = int(open[0]), open[1:]
	} else {
		a.addTask(s)
		a.Tasks[task].Timing = timing
	}
	a.Tasks[task].Answer[len(a.Study.Dimensions)-1] = j
}

func (a *arranger) addTask(s showing) {
	shown := slices.Clone(s.items[:s.size])
	tuple := a.tuple(s, shown)
	pair := [2]int32{s.annotator, tuple}
	a.tasksOf[s.annotator]++
	a.Tasks = append(a.Tasks, study.CollectedTask{
		Annotator: s.annotator, Tuple: tuple, Number: a.tasksOf[s.annotator], Repetition: a.repetitions[pair],
		Shown: shown, Answer: slices.Clone(a.blank),
	})
	a.repetitions[pair]++
	a.Tuples[tuple].Taken++
}

// tuple finds or adds the tuple of a showing.
func (a *arranger) tuple(s showing, shown []int32) int32 {
	s.annotator = 0
	slices.Sort(s.items[:s.size])
	tuple, known := a.tupleOf[s]
	if !known || a.tuplePerTask {
		tuple = int32(len(a.Tuples))
		prompt := a.prompts[s.prompt]
		a.tupleOf[s], a.Tuples = tuple, append(a.Tuples, study.Tuple{Items: shown, Purpose: study.Work, Half: s.half, Prompt: prompt[0], Category: prompt[1]})
	}
	return tuple
}

func timingAt(timings []study.Timing, i int) study.Timing {
	if timings == nil {
		return study.Timing{}
	}
	return timings[i]
}

// finish gives the study the design that its tuples come closest to.
func (a *arranger) finish() (*study.Collection, error) {
	for _, name := range a.Annotators {
		if study.CheckName("annotator", name) != nil {
			return nil, study.Errorf(study.Invalid, "The annotator “%.40s…” has more than %d characters. Check which column names the annotators.", name, study.MaxNameLength)
		}
	}
	for i, d := range a.Study.Dimensions {
		if err := study.CheckName("dimension", d.Name); err != nil {
			return nil, study.Errorf(study.Invalid, "The dimension “%.40s…” has more than %d characters. Shorten it in the file.", d.Name, study.MaxNameLength)
		} else if first, _ := a.Study.Dimension(d.Name); first != i {
			return nil, study.Errorf(study.Invalid, "The dimensions “%s” and “%s” differ only in case. Spell them alike if they are one, or rename one.", a.Study.Dimensions[first].Name, d.Name)
		}
	}
	a.InferDesign()
	return &a.Collection, a.CheckBlocks()
}
