package study

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"extrema/scoring"
)

// mostImportedModels keeps a file of people's answers from becoming a crowd of models.
const mostImportedModels = 20

// A ModelFile is what models answered outside a study.
type ModelFile struct {
	*Collection
	// Name, if given, is that of the file's one model, and Dimension that of its one question.
	Name, Dimension string
}

// PlanModelImport returns the file in the terms of the study, whose work tuples are given. The result's
// Tuples start with those, and go on with any that only the file has. Its tasks have the study's item numbers.
func (l *Ledger) PlanModelImport(file ModelFile, work []Tuple) (*Collection, error) {
	if l.Study.State == Draft {
		return nil, Errorf(Conflict, "A draft’s tuples can still change. Open the study before you import a model’s answers.")
	}
	names, namesErr := file.modelNames()
	dimensions, dimensionsErr := file.dimensionsIn(l.Study)
	if err := cmp.Or(namesErr, dimensionsErr); err != nil {
		return nil, err
	}
	c := &Collection{Study: l.Study, Annotators: names, Models: names, Tuples: slices.Clip(work)}
	numberOf, tupleOf := l.fileItemFinder(), c.tupleFinder()
	blank := slices.Repeat(Answer{{Best: scoring.None, Worst: scoring.None, Rating: math.NaN()}}, len(l.Study.Dimensions))
	repetitions := map[[2]int32]int32{}
	for _, given := range file.Tasks {
		task := given
		task.Shown, task.Answer = make([]int32, len(given.Shown)), slices.Clone(blank)
		for place, item := range given.Shown {
			id := file.List.Items[item].ID
			number, found := numberOf(id, file.Tuples[given.Tuple].Prompt)
			if !found {
				return nil, Invalidf("files", "The study has no item with the id “%.80s”. Add it, or take its rows out of the file.", id)
			}
			task.Shown[place] = number
		}
		for i, j := range given.Answer {
			if d := &l.Study.Dimensions[dimensions[i]]; !l.Study.rules().fitsImported(j, d) {
				return nil, Invalidf("files", "An answer on “%.80s” does not fit the question “%s”. Check the file’s scale.", l.Items[task.Shown[0]].ID, d.Name)
			}
			task.Answer[dimensions[i]] = j
		}
		task.Tuple = tupleOf(task.Shown, &file.Tuples[given.Tuple])
		pair := [2]int32{task.Annotator, task.Tuple}
		task.Repetition = repetitions[pair]
		repetitions[pair]++
		c.Tasks = append(c.Tasks, task)
	}
	return c, checkBlocks(l.Items, c.Tuples[len(work):])
}

func (f ModelFile) modelNames() ([]string, error) {
	switch name, n := strings.TrimSpace(f.Name), len(f.Annotators); {
	case len(f.Models) > 0 && slices.ContainsFunc(f.Annotators, func(name string) bool { return !slices.Contains(f.Models, name) }):
		return nil, Invalidf("files", "The file has people’s answers beside the model-labelled ones. Export the models’ answers alone, and import those.")
	case n > mostImportedModels:
		return nil, Invalidf("files", "The file names %d annotators, and each would become a model. Import at most %d at a time.", n, mostImportedModels)
	case name != "" && n > 1:
		return nil, Invalidf("name", "The file names %d annotators, and each becomes a model. Leave the name empty.", n)
	case name != "":
		return []string{name}, CheckName("model", name)
	case slices.Contains(f.Annotators, Unnamed):
		return nil, Invalidf("name", "The file does not say which model answered. Give its name.")
	}
	return f.Annotators, nil
}

// dimensionsIn returns the study's index for each of the file's dimensions.
func (f ModelFile) dimensionsIn(st *Study) (indexes []int, _ error) {
	for _, d := range f.Study.Dimensions {
		if len(f.Study.Dimensions) == 1 && (f.Dimension != "" || len(st.Dimensions) == 1) {
			d.Name = f.Dimension
		}
		index, err := st.Dimension(d.Name)
		if err != nil {
			return nil, Invalidf("dimension", "The study has no question “%.80s”. Choose the one that the file answers, or name each in its column Dimension.", d.Name)
		}
		indexes = append(indexes, index)
	}
	return indexes, nil
}

// fileItemFinder returns a function that finds the item that a file names: as the output of
// a system for a prompt, or else by its id, or else by a text that only one item has.
func (l *Ledger) fileItemFinder() func(name, prompt string) (number int32, found bool) {
	const several = -1
	system := FindSystemColumn(l.Study.ItemColumns)
	known := map[[2]string]int32{}
	enter := func(key [2]string, number int) {
		if _, taken := known[key]; taken {
			number = several
		}
		known[key] = int32(number)
	}
	for number, item := range l.Items {
		if enter([2]string{item.Text}, number); system >= 0 && item.Block != "" {
			enter([2]string{item.Cell(system), item.Block}, number)
		}
	}
	for number, item := range l.Items {
		known[[2]string{item.ID}] = int32(number)
	}
	return func(name, prompt string) (int32, bool) {
		number, found := known[[2]string{name, prompt}]
		if !found {
			number, found = known[[2]string{name}]
		}
		return number, found && number != several && l.Standings[number] != Auxiliary
	}
}

// tupleFinder returns a function that gives the index of the tuple with some items, in any order, and
// with the prompt of a file's tuple. It adds what is missing, with no places.
func (c *Collection) tupleFinder() func(items []int32, inFile *Tuple) int32 {
	type key struct {
		items  [MaxTupleSize]int32
		size   int
		prompt string
	}
	keyOf := func(t *Tuple) key {
		k := key{size: len(t.Items), prompt: t.Prompt}
		slices.Sort(k.items[:copy(k.items[:], t.Items)])
		return k
	}
	indexes, prompted := map[key]int32{}, false
	for i := range slices.Backward(c.Tuples) {
		indexes[keyOf(&c.Tuples[i])], prompted = int32(i), prompted || c.Tuples[i].Prompt != ""
	}
	return func(items []int32, inFile *Tuple) int32 {
		tuple := Tuple{Items: items, Purpose: Work}
		if prompted {
			tuple.Prompt, tuple.Category = inFile.Prompt, inFile.Category
		}
		index, found := indexes[keyOf(&tuple)]
		if !found {
			index = int32(len(c.Tuples))
			indexes[keyOf(&tuple)], c.Tuples = index, append(c.Tuples, tuple)
		}
		return index
	}
}
