package annotate

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"extrema/internal/models/endpoint"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A Design is tuples to judge, as indexes into its items.
type Design struct {
	Items  []study.Item
	Tuples [][]int32
	// Seed decides the order in which each tuple's items are shown.
	Seed uint64
}

// SetTexts gives the design's items, which are ids, the texts that they have in the list.
func (d *Design) SetTexts(list []study.Item) error {
	byID := map[string]study.Item{}
	for _, item := range list {
		byID[item.ID] = item
	}
	for i, item := range d.Items {
		switch listed, found := byID[item.ID]; {
		case !found:
			return study.Errorf(study.Invalid, "the tuples have %s, which is no id in the list of %s", tabular.Quote(item.ID), study.Field("texts"))
		case listed.Media != "":
			return study.Errorf(study.Invalid, "%s is a picture, a sound or a video. To have pictures judged, make a study and use %s", tabular.Quote(item.ID), study.Field("server"))
		default:
			d.Items[i] = listed
		}
	}
	return nil
}

// CheckTexts refuses a design whose items are all whole numbers, which a model would be paid to judge as such.
func (d *Design) CheckTexts() error {
	if slices.ContainsFunc(d.Items, func(item study.Item) bool { return strings.Trim(item.ID, "0123456789") != "" }) {
		return nil
	}
	return study.Errorf(study.Invalid, "the tuples hold ids such as %s, not texts. Name the item list with %s", tabular.Quote(d.Items[0].ID), study.Field("texts"))
}

// Columns returns the header of the design's judgments.
func (d *Design) Columns() []string {
	widest := slices.MaxFunc(d.Tuples, func(a, b []int32) int { return len(a) - len(b) })
	return append(results.ItemColumns(len(widest)), "BestItem", "WorstItem", "Annotator", "Status", "Request")
}

// requestLength is that of a row's Request: "r", 6 digits for the question and settings, "-", and the request's name.
const requestLength = 24

// A request is a tuple as it is shown. Its name depends on its items, and on how often they came
// together before, so a file of tuples can grow or be sorted between runs.
type request struct {
	name  string
	items []study.Item
}

func (d *Design) requests() []request {
	met := map[string]int{}
	return lists.Map(d.Tuples, func(tuple []int32) request {
		r := request{items: lists.At(d.Items, tuple)}
		slices.SortFunc(r.items, func(a, b study.Item) int { return strings.Compare(a.ID, b.ID) })
		set := endpoint.Hash(lists.Map(r.items, func(item study.Item) string { return item.ID })...)
		met[set]++
		r.name = endpoint.Hash(set, strconv.Itoa(met[set]))[:16]
		stream, _ := strconv.ParseUint(r.name, 16, 64) // It is hexadecimal.
		rand.New(rand.NewPCG(d.Seed, stream)).Shuffle(len(r.items), func(a, b int) { r.items[a], r.items[b] = r.items[b], r.items[a] })
		return r
	})
}

// Judge adds to the judgments a row for each tuple that the model has yet to judge there.
func (d *Design) Judge(ctx context.Context, client *endpoint.Client, q Question, into *Judgments, opts Options) (Result, error) {
	model := client.Settings().Model
	setup := "r" + endpoint.Hash(client.Settings().Hash(), q.Question, q.Best, q.Worst, strings.TrimSpace(q.Instructions))[:6] + "-"
	done := map[string]bool{}
	for _, row := range into.rows {
		annotator, request := row[len(row)-3], row[len(row)-1]
		if done[request] = true; annotator == model && !strings.HasPrefix(request, setup) {
			return Result{}, study.Errorf(study.Conflict, "%s has judgments that %s made with another question or other settings. Name a new file, or use those in its log", into.file.Name(), model)
		}
	}
	wanted := slices.DeleteFunc(d.requests(), func(r request) bool { return done[setup+r.name] })
	result := Result{Left: len(wanted)}
	if opts.Trial > 0 {
		wanted = wanted[:min(opts.Trial, len(wanted))]
	}
	var mu sync.Mutex
	var err error
	result.Failures, err = client.Each(ctx, len(wanted), func(ctx context.Context, i int) error {
		r, row := wanted[i], make([]string, len(into.columns)-5)
		shown := make([]shownItem, len(r.items))
		for k, item := range r.items {
			row[k], shown[k] = item.ID, shownItem{text: cmp.Or(item.Text, item.ID), context: item.Context}
		}
		j, err := q.ask(ctx, client, setup+r.name, shown, opts)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		if err := into.add(append(row, row[int(*j.Best)-1], row[int(*j.Worst)-1], model, study.ModelLabelled, setup+r.name)); err != nil {
			return err
		}
		result.Added, result.Left = result.Added+1, result.Left-1
		return nil
	})
	return result, err
}
