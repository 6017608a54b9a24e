// Package forecast answers a researcher's two questions from a study's ledger: can
// the scores be trusted, and how many more judgments are needed? It is pure.
package forecast

import (
	"math"
	"slices"

	"extrema/internal/analysis"
	"extrema/internal/study"
	"extrema/scoring"
)

// A Point is the reliability of a study's first judgments.
type Point struct {
	// Tuples counts the distinct tuples among the Judgments.
	Judgments, Tuples int
	analysis.Reliability
	// Cleanups has, for the last point of a rating study, the figures with every rating and
	// those without outliers: by the study's own trim or, while that is off, the usual one.
	Cleanups []*analysis.RatingReliability
	// fingerprint identifies the judgments, so that a later curve can reuse the point.
	fingerprint uint64
}

// A Curve is one dimension's reliability over the number of judgments.
type Curve struct {
	// Earlier has the points before Now, which has every counted judgment.
	Earlier []Point
	Now     Point
	// Reordered says that the order of arrival was replaced by passes over the tuples.
	Reordered bool
	Items     int
	// Fewest is the number of judgments that show the item which was shown least.
	Fewest int
	// Groups counts the sets of items that never met, beyond those that blocks explain.
	Groups int
	// Blanks counts the imported tasks that have no answer on this dimension.
	Blanks int
	// Recruiting says that most of the later judgments came from new people.
	Recruiting bool
}

// Points returns every point, in order.
func (c *Curve) Points() []Point { return slices.Concat(c.Earlier, []Point{c.Now}) }

// earlierSplits is enough for a point that is only drawn. Among many items, splits hardly differ.
func earlierSplits(items int) int { return min(max(20_000/(items+1), 4), 20) }

// A Tracing is a curve whose last point has been measured.
type Tracing struct {
	// End lacks the earlier points, which take most of the time. Whole measures them.
	End   *Curve
	Whole func() *Curve
}

// Latest measures only the end of a dimension's curve.
func Latest(l *study.Ledger, dimension int) *Curve { return Trace(l, dimension, nil).End }

// Trace starts on a dimension's curve. It takes from an older curve, which may be
// nil, every point whose judgments are still the same.
func Trace(l *study.Ledger, dimension int, older *Curve) Tracing {
	order, reordered := collectionOrder(l, dimension)
	end := &Curve{Reordered: reordered, Blanks: countBlanks(l, dimension), Recruiting: isRecruiting(l, dimension, order)}
	end.Items, end.Fewest, end.Groups = coverage(l, dimension)
	place := make([]int32, len(l.Entries[dimension]))
	for i, entry := range order {
		place[entry] = int32(i)
	}
	measured := func(p Point, splits int, last bool) Point {
		if known, ok := older.find(p.fingerprint, last); ok {
			return known
		}
		soFar := l.Only(func(entry int) bool { return int(place[entry]) < p.Judgments })
		kindOf(l.Study).measure(&p, soFar, dimension, analysis.ReliabilityOptions{Splits: splits, Seed: l.Study.Design.Seed}, last)
		return p
	}
	points := unmeasuredPoints(l, dimension, order, append(milestones(len(order)), len(order)), end.Items)
	end.Now = measured(points[len(points)-1], scoring.DefaultSplits, true)
	return Tracing{end, func() *Curve {
		whole := *end
		for _, p := range points[:len(points)-1] {
			whole.Earlier = append(whole.Earlier, measured(p, earlierSplits(len(l.Items)), false))
		}
		return &whole
	}}
}

// find returns the point that was measured on the same judgments. The last point has
// more splits than earlier ones, so neither stands in for the other.
func (c *Curve) find(fingerprint uint64, last bool) (Point, bool) {
	if c == nil {
		return Point{}, false
	}
	if last {
		return c.Now, c.Now.fingerprint == fingerprint
	}
	if i := slices.IndexFunc(c.Earlier, func(p Point) bool { return p.fingerprint == fingerprint }); i >= 0 {
		return c.Earlier[i], true
	}
	return Point{}, false
}

// milestones returns round numbers below n. They do not move as n grows, so each
// is measured once. Large ones are costly and lie where the curve is flat, so they are few.
func milestones(n int) (sizes []int) {
	const span, large = 16, 50_000
	for decade := 1; 10*decade < n; decade *= 10 {
		for _, step := range []int{10, 14, 20, 30, 50, 70} {
			size := step * decade
			if wanted := size <= large || (step == 10 || step == 30) && 2*size <= n; wanted && size < n && size*span >= n {
				sizes = append(sizes, size)
			}
		}
	}
	return sizes
}

// unmeasuredPoints returns a point, yet to be measured, for each of the rising sizes.
func unmeasuredPoints(l *study.Ledger, dimension int, order []int32, sizes []int, items int) []Point {
	points, seen := make([]Point, len(sizes)), map[int32]bool{}
	fingerprint, next := mix(uint64(items), math.Float64bits(l.Study.Settings.Trim), l.Study.Design.Seed), 0
	for i, size := range sizes {
		for ; next < size; next++ {
			e := &l.Entries[dimension][order[next]]
			seen[e.Tuple] = true
			fingerprint = mix(fingerprint, uint64(e.Tuple)<<32|uint64(e.Annotator), uint64(uint8(e.Best))<<8|uint64(uint8(e.Worst)), math.Float64bits(e.Rating))
		}
		points[i] = Point{Judgments: size, Tuples: len(seen), fingerprint: fingerprint}
	}
	return points
}
