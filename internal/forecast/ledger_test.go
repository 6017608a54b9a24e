package forecast

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"extrema/internal/design"
	"extrema/internal/design/simulate"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/internal/testkit"
)

// ledgerOf stores a data set: a judgment a second if it is timed, and else as an import.
func ledgerOf(data *study.Dataset, timed bool) *study.Ledger {
	l := &study.Ledger{
		Study: study.New(study.BestWorst), Items: data.Items, Entries: make([][]study.Entry, 1),
		Standings: slices.Repeat([]study.Standing{study.Active}, len(data.Items)), Annotators: make([]study.Annotator, max(1, len(data.Annotators))),
	}
	l.Study.State = study.Open
	for i, name := range data.Annotators {
		l.Annotators[i].Name = name
	}
	tuples := map[string]int32{}
	for i := range data.Judgments.Len() {
		j := data.Judgments.At(i)
		key := fmt.Sprint(slices.Sorted(slices.Values(j.Shown)))
		if _, seen := tuples[key]; !seen {
			tuples[key] = int32(len(tuples))
		}
		e := study.Entry{Annotator: j.Annotator, Number: int32(i), Tuple: tuples[key], Best: int8(j.Best), Worst: int8(j.Worst), Rating: math.NaN()}
		e.Size = int8(copy(e.Items[:], j.Shown))
		l.Study.Design.TupleSize = len(j.Shown)
		if timed {
			e.At, e.Millis = int64(i+1)*1000, 9000
		}
		if data.Adaptive() {
			l.Study.Design.Kind, e.Half = study.Adaptive, data.Halves[i]
		}
		l.Entries[0] = append(l.Entries[0], e)
	}
	return l
}

// ratedLedger stores ratings, one a second.
func ratedLedger(set *study.RatingSet) *study.Ledger {
	l := ledgerOf(&study.Dataset{ItemList: set.ItemList, Annotators: set.Annotators}, true)
	l.Study.Kind, l.Study.Design.TupleSize = study.Rated, 1
	for i, r := range set.Ratings {
		e := study.Entry{Annotator: r.Annotator, Number: int32(i), Tuple: r.Item, Size: 1, Rating: r.Value, At: int64(i+1) * 1000}
		e.Items[0] = r.Item
		l.Entries[0] = append(l.Entries[0], e)
	}
	return l
}

// collected simulates a study of the usual size, as far as a world's people can take it.
func collected(t testing.TB, variant study.Variant, world *simulate.World, seed uint64) *study.Ledger {
	t.Helper()
	var data *study.Dataset
	var err error
	switch people := len(world.Annotators); variant {
	case study.RatingScales:
		return ratedLedger(world.Ratings(min(people, 20), seed))
	case study.AdaptiveBestWorst:
		data, err = world.Adaptive(4, 20*len(world.Items), seed)
	default:
		data, err = world.Fixed(design.Spec{Size: 4, Factor: 2, Seed: seed}, min(people, 10))
	}
	require.NoError(t, err)
	return ledgerOf(data, true)
}

// planOf returns the progress of a study that planned just what its ledger has.
func planOf(l *study.Ledger) study.Progress {
	tuples := map[int32]bool{}
	l.Counted(0, func(e *study.Entry) { tuples[e.Tuple] = true })
	return study.Progress{Items: len(l.Items), Tuples: len(tuples), Wanted: len(l.Entries[0]), Done: len(l.Entries[0])}
}

// firstPart returns the ledger as it was after n judgments.
func firstPart(l *study.Ledger, n int) *study.Ledger {
	order, _ := collectionOrder(l, 0)
	part := *l
	part.Entries = make([][]study.Entry, 1)
	for _, i := range order[:n] {
		part.Entries[0] = append(part.Entries[0], l.Entries[0][i])
	}
	return &part
}

func trace(t testing.TB, l *study.Ledger, older *Curve) *Curve {
	t.Helper()
	return Trace(l, 0, older).Whole()
}

func simulated(t testing.TB, config simulate.Config, factor float64, perTuple int) *study.Dataset {
	t.Helper()
	data, err := simulate.New(config).Fixed(design.Spec{Size: 4, Factor: factor, Seed: config.Seed}, perTuple)
	require.NoError(t, err)
	return data
}

// public reads the one file of the test data that matches a pattern.
func public(t *testing.T, pattern string) *study.Dataset {
	t.Helper()
	paths, err := filepath.Glob(testkit.PublicData(t, pattern))
	require.NoError(t, err)
	require.Len(t, paths, 1)
	content, err := os.ReadFile(paths[0])
	require.NoError(t, err)
	read, err := importer.ReadJudgments([]tabular.File{{Name: paths[0], Data: content}}, importer.Options{})
	require.NoError(t, err)
	data, err := read.Dataset("")
	require.NoError(t, err)
	return data
}
