package examples

import (
	"bytes"
	"math"
	"math/rand/v2"
	"net/url"
	"slices"
	"time"

	"extrema/internal/design"
	"extrema/internal/design/simulate"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// A Simulation is an example's tuples, with simulated people to answer them.
type Simulation struct {
	*study.Ledger
	tuples []study.Tuple
	// worlds has one for each column of true scores. They share their people.
	worlds []*simulate.World
}

// Simulate draws the example's tuples. The first few of its people are careless, and answer at random.
func (e *Example) Simulate(people, careless int) (*Simulation, error) {
	pasted := importer.Upload{Fields: url.Values{"items": {e.Items}}}
	if err := pasted.ReadItems(e.Study); err != nil {
		return nil, err
	}
	s := &Simulation{Ledger: study.NewLedger(e.Study, pasted.List)}
	for column := range e.truth[s.Items[0].Text] {
		world := simulate.New(simulate.Config{
			Items: len(s.Items), Annotators: people, Clickers: float64(careless) / float64(people),
			Noise: 0.4, Taste: 0.2, SkillSpread: simulate.UsualSkillSpread, Seed: uint64(column + 1),
		})
		for i, item := range s.Items {
			world.Truth[i] = e.truth[item.Text][column]
		}
		s.worlds = append(s.worlds, world)
	}
	plan, err := design.PlanStudy(s.Ledger)
	s.tuples = plan.Tuples
	return s, err
}

// Names lists the people.
func (s *Simulation) Names() []string {
	return lists.Map(s.worlds[0].Annotators, func(person simulate.Annotator) string { return person.Name })
}

// worldsOf returns, for each dimension, the world of the person's group.
func (s *Simulation) worldsOf(person int) []*simulate.World {
	dimensions := len(s.Study.Dimensions)
	return s.worlds[person*dimensions%len(s.worlds):][:dimensions]
}

// Answer returns what a person makes of the items with the given numbers.
func (s *Simulation) Answer(rng *rand.Rand, person int, shown []int32) (answer study.Answer) {
	for i, world := range s.worldsOf(person) {
		j := study.Judgment{Best: scoring.None, Worst: scoring.None, Rating: math.NaN()}
		if scale := s.Study.Dimensions[i].Scale; scale.Points() > 1 {
			const span = 4.4 // The scale covers this many SDs.
			share := min(max(0.5+world.See(rng, person, shown[0])/span, 0), 1)
			j.Rating = math.Round(float64(scale.Min) + share*float64(scale.Max-scale.Min))
		} else {
			j.Best, j.Worst = world.Answer(rng, person, shown)
		}
		answer = append(answer, j)
	}
	return answer
}

// Collect opens the study, and has the first few people answer every tuple so many times, or in a survey a version each.
func (s *Simulation) Collect(people, times int) *study.Collection {
	st, rng := s.Study, s.worlds[0].Rand(0)
	st.State = study.Open
	c := &study.Collection{
		Study: st, List: study.ItemList{Columns: st.ItemColumns, Items: s.Items},
		Annotators: s.Names()[:people], Tuples: slices.Clone(s.tuples), Matters: map[int32][]int32{},
	}
	answered, turns := make([]int32, people), rng.Perm(len(c.Tuples))
	for pass := range times {
		for i := range c.Tuples {
			tuple, person := &c.Tuples[i], (turns[i]+pass)%people
			if st.HasVersions() {
				if person = int(tuple.Version) - 1; person >= people {
					break
				}
			}
			shown := slices.Clone(tuple.Items)
			rng.Shuffle(len(shown), func(a, b int) { shown[a], shown[b] = shown[b], shown[a] })
			tuple.Taken++
			answered[person]++
			c.Tasks = append(c.Tasks, study.CollectedTask{
				Annotator: int32(person), Tuple: int32(i), Number: answered[person], Shown: shown,
				Answer: s.Answer(rng, person, shown), Millis: int32(ThinkingTime(rng, st).Milliseconds()),
			})
		}
	}
	end := time.Now()
	for i := range slices.Backward(c.Tasks) {
		c.Tasks[i].At = end.UnixMilli()
		end = end.Add(-time.Duration(c.Tasks[i].Millis) * time.Millisecond)
	}
	if st.Design.Anchor {
		for person := range people {
			c.Matters[int32(person)] = s.matters(rng, person)
		}
	}
	return c
}

// matters returns the items that a person sees above the middle of the scale.
func (s *Simulation) matters(rng *rand.Rand, person int) []int32 {
	return slices.DeleteFunc(slices.Clone(s.ActiveNumbers()), func(item int32) bool { return s.worldsOf(person)[0].See(rng, person, item) < 0 })
}

// ThinkingTime draws how long a simulated person takes over one of the study's tasks.
func ThinkingTime(rng *rand.Rand, st *study.Study) time.Duration {
	return time.Duration((0.3 + 0.6*rng.Float64()) * float64(st.TaskTime()))
}

// JudgmentsName is the name of the file of Judgments.
const JudgmentsName = "simulated-chores.csv"

// Judgments returns simulated judgments of Chores, as another tool would have written them.
func Judgments() (tabular.File, error) {
	const people, times = 20, 8
	s, err := Chores().Simulate(people, 0)
	if err != nil {
		return tabular.File{}, err
	}
	c := s.Collect(people, times)
	columns := []string{"Annotator", "Item1", "Item2", "Item3", "Item4", "BestItem", "WorstItem"}
	table := tabular.NewTable(columns, len(c.Tasks), func(cells []tabular.Cell, i int) []tabular.Cell {
		task := &c.Tasks[i]
		cells = append(cells, tabular.Text(c.Annotators[task.Annotator]))
		for _, item := range slices.Concat(task.Shown, []int32{task.Shown[task.Answer[0].Best], task.Shown[task.Answer[0].Worst]}) {
			cells = append(cells, tabular.Text(s.Items[item].Text))
		}
		return cells
	})
	var content bytes.Buffer
	err = tabular.Write(&content, table, tabular.CSV, tabular.ForSpreadsheets)
	return tabular.File{Name: JudgmentsName, Data: content.Bytes()}, err
}
