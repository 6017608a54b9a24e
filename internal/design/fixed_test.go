package design

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/scoring"
)

// itemsIn returns blocks of the given lengths; a single one has no name.
func itemsIn(lengths ...int) []study.Item {
	var items []study.Item
	for b, length := range lengths {
		for range length {
			item := study.Item{ID: "item" + strconv.Itoa(len(items))}
			if len(lengths) > 1 {
				item.Block = "block" + strconv.Itoa(b)
			}
			items = append(items, item)
		}
	}
	return items
}

// A survey measures a design without the tallies that made it.
type survey struct {
	shown                        []int
	fewestMeetings, mostMeetings int
	prefixSpread, components     int
}

func surveyOf(t *testing.T, n int, tuples [][]int32) survey {
	t.Helper()
	s := survey{shown: make([]int, n), components: n}
	pairs, sets, linked := map[[2]int32]int{}, map[string]bool{}, scoring.NewUnionFind(n)
	for _, tuple := range tuples {
		set := slices.Compact(slices.Sorted(slices.Values(tuple)))
		if len(set) != len(tuple) || sets[fmt.Sprint(set)] {
			require.Fail(t, "an item or a tuple repeats", "%v", tuple)
		}
		sets[fmt.Sprint(set)] = true
		for i, a := range set {
			s.shown[a]++
			for _, b := range set[:i] {
				pairs[[2]int32{a, b}]++
				if linked.Union(a, b) {
					s.components--
				}
			}
		}
		s.prefixSpread = max(s.prefixSpread, slices.Max(s.shown)-slices.Min(s.shown))
	}
	if len(pairs) == n*(n-1)/2 {
		s.fewestMeetings = math.MaxInt
	}
	for _, count := range pairs {
		s.fewestMeetings, s.mostMeetings = min(s.fewestMeetings, count), max(s.mostMeetings, count)
	}
	return s
}

func TestStandardDesign(t *testing.T) {
	tuples, err := Fixed(itemsIn(3207), Spec{4, 2, study.DefaultSeed})
	require.NoError(t, err)
	require.Len(t, tuples, 6414)
	want := survey{shown: slices.Repeat([]int{8}, 3207), mostMeetings: 1, prefixSpread: 1, components: 1}
	assert.Equal(t, want, surveyOf(t, 3207, tuples))
}

func TestFixedIsBalancedAtEverySize(t *testing.T) {
	for size := 2; size <= 9; size++ {
		for _, n := range []int{size, size + 1, size + 2, 13, 41, 500} {
			for _, factor := range []float64{1 / float64(size-1), 1, 2} {
				spec := Spec{size, factor, uint64(n)}
				count, err := Count(itemsIn(n), spec)
				if err != nil {
					require.Less(t, combinations(n, size), spec.wanted(n))
					continue
				}
				tuples, err := Fixed(itemsIn(n), spec)
				require.NoError(t, err)
				require.Len(t, tuples, count)
				s, name := surveyOf(t, n, tuples), fmt.Sprintf("%d items, %+v", n, spec)
				assert.LessOrEqual(t, slices.Max(s.shown)-slices.Min(s.shown), 1, name)
				assert.Equal(t, 1, s.components, name)
				assert.LessOrEqual(t, s.prefixSpread, max(3, size/2), name)
				assert.LessOrEqual(t, s.mostMeetings-s.fewestMeetings, 3, name)
				if count*size*(size-1) <= n*(n-1)/3 {
					assert.Equal(t, 1, s.mostMeetings, name)
				}
			}
		}
	}
}

func TestCrowdedDesignsHaveEvenPairs(t *testing.T) {
	for _, c := range []struct {
		n, fewest, most int
		spec            Spec
	}{
		{7, 1, 1, Spec{3, 1, 1}},
		{13, 1, 1, Spec{4, 1, 1}},
		{10, 2, 3, Spec{4, 2, 1}},
		{32, 0, 1, Spec{4, 2, 1}},
		{9, 21, 21, Spec{4, 14, 1}},
		{41, 1, 1, Spec{2, 20, 1}},
	} {
		tuples, err := Fixed(itemsIn(c.n), c.spec)
		require.NoError(t, err)
		s := surveyOf(t, c.n, tuples)
		assert.Equal(t, []int{c.fewest, c.most}, []int{s.fewestMeetings, s.mostMeetings}, "%+v", c)
	}
}

func TestALargeCrowdedDesignRepeatsNoPair(t *testing.T) {
	tuples, err := Fixed(itemsIn(1003), Spec{5, 21, 1})
	require.NoError(t, err)
	want := survey{shown: slices.Repeat([]int{105}, 1003), mostMeetings: 1, prefixSpread: 1, components: 1}
	assert.Equal(t, want, surveyOf(t, 1003, tuples))
}

func TestLinesOfAGridShareNoPair(t *testing.T) {
	for size := 3; size <= 9; size++ {
		n := 26*size + size/2
		columns := gridColumns(n, size)
		slots := shuffledRounds(n, size, columns*n/size, columns, rand.New(rand.NewPCG(1, 1)))
		var lines [][]int32
		for start := 0; start+n <= len(slots); start += n {
			first := start + size - start%size
			lines = slices.AppendSeq(lines, slices.Chunk(slots[first:first+columns*size], size))
		}
		assert.Equal(t, 1, surveyOf(t, n, lines).mostMeetings, "size %d", size)
	}
}

func TestTheSeedDecidesTheDesign(t *testing.T) {
	design := func(seed uint64) [][]int32 {
		tuples, err := Fixed(itemsIn(60, 7, 7), Spec{4, 2, seed})
		require.NoError(t, err)
		return tuples
	}
	first := design(1)
	assert.Equal(t, first, design(1))
	assert.NotEqual(t, first, design(2))
}

func TestBlocks(t *testing.T) {
	items := itemsIn(2, 4, 5, 40, 40)
	tuples, err := Fixed(items, Spec{4, 2, 1})
	require.NoError(t, err)
	perBlock := map[string]int{}
	for _, tuple := range tuples {
		perBlock[items[tuple[0]].Block]++
		for _, item := range tuple {
			require.Equal(t, items[tuple[0]].Block, items[item].Block)
		}
	}
	assert.Equal(t, map[string]int{"block0": 1, "block1": 1, "block2": 5, "block3": 80, "block4": 80}, perBlock)
	assert.Equal(t, 5, surveyOf(t, len(items), tuples).components)
	early := surveyOf(t, len(items), tuples[:48]).shown
	assert.Positive(t, slices.Min(early))
	assert.LessOrEqual(t, slices.Max(early), 3)
}

func TestRefusalsSayWhatToChange(t *testing.T) {
	for _, c := range []struct {
		items []study.Item
		spec  Spec
		want  string
	}{
		{nil, Spec{4, 2, 1}, "at least two items"},
		{itemsIn(3), Spec{4, 2, 1}, "list at least 6 items, or ask for fewer items per tuple"},
		{itemsIn(4), Spec{4, 2, 1}, "list at least 6 items, or ask for fewer items per tuple"},
		{itemsIn(5), Spec{4, 2, 1}, "list at least 6 items, or lower the factor to 1"},
		{itemsIn(50), Spec{10, 2, 1}, "from 2 to 9"},
		{itemsIn(50), Spec{4, 0.2, 1}, "at least 0.34"},
		{itemsIn(50), Spec{4, math.NaN(), 1}, "at least 0.34"},
		{itemsIn(50), Spec{4, math.Inf(1), 1}, "at most 50"},
		{itemsIn(110_000), Spec{4, 50, 1}, "split the list"},
		{itemsIn(6, 1), Spec{4, 2, 1}, `block "block1" holds only "item6"`},
	} {
		_, err := Fixed(c.items, c.spec)
		require.ErrorContains(t, err, c.want)
		assert.NotEqual(t, study.Internal, study.CodeOf(err))
	}
}

func TestExtendLinksNewItemsToOldOnes(t *testing.T) {
	for _, c := range []struct{ old, added, size, mostMeetings int }{
		{200, 1, 4, 1}, {200, 3, 4, 1}, {200, 100, 4, 2}, {200, 50, 2, 1}, {900, 20, 9, 2}, {6, 300, 4, 2}, {4, 3, 4, 8},
	} {
		n := c.old + c.added
		tuples, err := Extend(itemsIn(n), c.old, Spec{c.size, 2, 1})
		require.NoError(t, err)
		s := surveyOf(t, n, tuples)
		assert.GreaterOrEqual(t, slices.Min(s.shown[c.old:]), 2*c.size, "%+v", c)
		assert.LessOrEqual(t, slices.Max(s.shown[c.old:]), 2*c.size+2, "%+v", c)
		assert.LessOrEqual(t, s.mostMeetings, c.mostMeetings, "%+v", c)
		for _, tuple := range tuples {
			require.Len(t, tuple, c.size)
			require.GreaterOrEqual(t, int(slices.Max(tuple)), c.old)
		}
		assert.Equal(t, 1, surveyOf(t, n, append(tuples, sequence(c.old))).components, "%+v", c)
	}
}

func TestExtendHonoursBlocks(t *testing.T) {
	items := append(itemsIn(2, 4, 9), study.Item{Block: "block0"}, study.Item{Block: "block1"},
		study.Item{Block: "new"}, study.Item{Block: "new"})
	tuples, err := Extend(items, 15, Spec{4, 2, 1})
	require.NoError(t, err)
	assert.Equal(t, []int{1, 1, 3, 3, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 4, 1, 1}, surveyOf(t, len(items), tuples).shown)

	_, err = Extend(items[:18], 15, Spec{4, 2, 1})
	assert.ErrorContains(t, err, `block "new"`)
}

func BenchmarkFixed(b *testing.B) {
	for _, c := range []struct{ n, size, factor int }{{20, 4, 2}, {100, 9, 2}, {3207, 4, 2}, {3000, 9, 22}, {100_000, 4, 2}, {100_000, 9, 2}} {
		items := itemsIn(c.n)
		b.Run(fmt.Sprintf("items=%d/size=%d/factor=%d", c.n, c.size, c.factor), func(b *testing.B) {
			for b.Loop() {
				_, err := Fixed(items, Spec{c.size, float64(c.factor), 1})
				require.NoError(b, err)
			}
		})
	}
}
