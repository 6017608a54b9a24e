package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Large data is thinned to about what a screen can show.
const (
	maxNamedRows = 30
	maxRanked    = 200
	maxScattered = 1500
	// maxOnPlane has room for every mean of ten raters on two nine-point scales.
	maxOnPlane = 81 * 81
	maxBins    = 40
)

// An Estimate is a named value with its interval.
type Estimate struct {
	Name             string
	Value, Low, High float64
}

// Ranked plots estimates from the highest to the lowest: a few as named rows, and
// many along their rank. label names the values.
func Ranked(title, label string, estimates []Estimate) Chart {
	estimates = slices.DeleteFunc(slices.Clone(estimates), func(e Estimate) bool { return !finite(e.Value) })
	slices.SortStableFunc(estimates, func(a, b Estimate) int { return cmp.Compare(b.Value, a.Value) })
	c := Chart{Title: title, Summary: "There is nothing to show yet.", X: Axis{Label: "Rank", Whole: true}, Y: Axis{Label: label}}
	if len(estimates) == 0 {
		return c
	}
	top, bottom := estimates[0], estimates[len(estimates)-1]
	c.Summary = fmt.Sprintf("%s runs from %.2f for “%s” down to %.2f for “%s”.", label, top.Value, Shorten(top.Name), bottom.Value, Shorten(bottom.Name))
	points := make([]Point, len(estimates))
	for i, e := range estimates {
		points[i] = Point{X: float64(i + 1), Y: e.Value, Low: e.Low, High: e.High, Name: e.Name}
	}
	if len(points) <= maxNamedRows {
		c.X, c.Y = c.Y, Axis{}
		for i := range points {
			points[i].X, points[i].Y = points[i].Y, float64(i)
			c.Y.Categories = append(c.Y.Categories, RowName(points[i].Name))
		}
	}
	c.Series = []Series{{Mark: Dots, Points: thin(points, maxRanked)}}
	c.noteThinning(len(points))
	return c
}

// Histogram counts values in bins of a round width. label names the values, and
// counted what they belong to, such as "Items".
func Histogram(title, label, counted string, values []float64) Chart {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !finite(v) })
	c := Chart{Title: title, Summary: "There is nothing to show yet.", X: Axis{Label: label}, Y: Axis{Label: counted, Whole: true}}
	if len(values) == 0 {
		return c
	}
	low, high := slices.Min(values), slices.Max(values)
	width := roundWidth((high - low) / min(maxBins, math.Ceil(2*math.Sqrt(float64(len(values))))))
	if c.X.Whole = !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }); c.X.Whole {
		width = max(width, 1)
	}
	// Bins are centred on round values, so that scores on a grid do not fall on their edges.
	bin := func(v float64) int { return int(math.Round(v/width) - math.Round(low/width)) }
	bars := make([]Point, bin(high)+1)
	for i := range bars {
		middle := (math.Round(low/width) + float64(i)) * width
		bars[i] = Point{X: middle, Low: middle - width/2, High: middle + width/2}
	}
	for _, v := range values {
		bars[bin(v)].Y++
	}
	fullest := slices.MaxFunc(bars, func(a, b Point) int { return cmp.Compare(a.Y, b.Y) })
	c.Summary = fmt.Sprintf("%s runs from %.4g to %.4g, and is most often near %.4g.", label, low, high, fullest.X)
	c.Series = []Series{{Mark: Bars, Points: bars}}
	return c
}

// Heat shades a table, whose rows go with y's categories and columns with x's.
// Each cell shows its value in a format such as "%.0f"; NaN leaves it empty.
func Heat(title string, x, y Axis, rows [][]float64, format string) Chart {
	c := Chart{Title: title, X: x, Y: y, Summary: y.Label + " by " + x.Label + "."}
	var cells []Point
	var largest float64
	for i, row := range rows {
		for j, value := range row {
			if finite(value) {
				text := fmt.Sprintf(format, value)
				cells = append(cells, Point{X: float64(j), Y: float64(i), High: math.Abs(value), Name: text})
				c.Summary += fmt.Sprintf(" %s, %s: %s.", y.Categories[i], x.Categories[j], text)
				largest = max(largest, math.Abs(value))
			}
		}
	}
	for i := range cells {
		cells[i].High /= cmp.Or(largest, 1)
	}
	c.Series = []Series{{Mark: Cells, Points: cells}}
	return c
}

// thin keeps at most n points at even steps, the first and the last among them.
func thin(points []Point, n int) []Point {
	if len(points) <= n {
		return points
	}
	kept := make([]Point, n)
	for i := range kept {
		kept[i] = points[i*(len(points)-1)/(n-1)]
	}
	return kept
}

func (c *Chart) noteThinning(all int) {
	if drawn := len(c.Series[0].Points); drawn < all {
		c.Note = fmt.Sprintf("An even sample of %d of the %d is drawn.", drawn, all)
	}
}

// roundWidth returns the least of 1, 2 or 5 times a power of ten that is at least width.
func roundWidth(width float64) float64 {
	if width <= 0 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(width)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= width {
			return step * power
		}
	}
	return 10 * power
}
