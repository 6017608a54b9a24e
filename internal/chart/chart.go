// Package chart describes charts as data, which static/js/charts.js draws. The
// server and the browser calculator share it.
package chart

import (
	"encoding/json"
	"math"
	"strconv"
)

// A Chart is one plot.
type Chart struct {
	// Title names the chart and its saved file.
	Title string `json:"title"`
	// Reading, if set, says under the title how to read it.
	Reading string `json:"-"`
	// Summary says in a sentence what the chart shows, for those who cannot see it.
	Summary string `json:"summary"`
	// Note, if set, stands under the chart.
	Note   string   `json:"note,omitempty"`
	X      Axis     `json:"x"`
	Y      Axis     `json:"y"`
	Series []Series `json:"series"`
	// Rules mark a value, such as a target: on Y, or on X where Y has categories.
	Rules []Rule `json:"rules,omitempty"`
	// Diagonal draws the line on which x equals y.
	Diagonal bool `json:"diagonal,omitempty"`
	// Tall makes the chart higher, where Y matters as much as X.
	Tall bool `json:"tall,omitempty"`
}

// An Axis spans its data.
type Axis struct {
	Label string `json:"label"`
	// Include lists values that it must span as well, such as 0 and 1.
	Include []float64 `json:"include,omitempty"`
	// Whole keeps the ticks on whole numbers.
	Whole bool `json:"whole,omitempty"`
	// Categories name the positions 0, 1, … of an axis that is not a measure.
	Categories []string `json:"categories,omitempty"`
}

// A Mark is a way of drawing points.
type Mark string

// The marks.
const (
	// Line joins the points, in a band from Low to High.
	Line Mark = "line"
	// Dots have a whisker from Low to High: upright, unless Y has categories.
	Dots Mark = "dots"
	// Bars have the height Y, and reach from Low to High along X.
	Bars Mark = "bars"
	// RowBars reach from 0 to X in the row Y of some categories, with a whisker from Low to High.
	RowBars Mark = "rowBars"
	// Cells are shaded by High, from 0 to 1, and show their Name.
	Cells Mark = "cells"
)

// A Colour is one of the style sheet's. The empty one is Accent.
type Colour string

// The colours.
const (
	Accent Colour = "accent"
	Teal   Colour = "best"
	Orange Colour = "worst"
)

// Palette has a colour for each of several series that are equals.
var Palette = []Colour{Accent, Orange, Teal, "pink", "olive", "ink"}

// A Series is points that are drawn alike.
type Series struct {
	Mark Mark `json:"mark"`
	// Name, if set, puts the series in the legend.
	Name   string  `json:"name,omitempty"`
	Colour Colour  `json:"colour,omitempty"`
	Dashed bool    `json:"dashed,omitempty"`
	Points []Point `json:"points"`
}

// A Point is left out where X or Y is NaN. It has no interval unless Low < High.
type Point struct {
	X, Y, Low, High float64
	// Name shows on hover.
	Name string
}

// MarshalJSON writes a short array, since a page may hold thousands.
func (p Point) MarshalJSON() ([]byte, error) {
	text := []byte{'['}
	for _, value := range [...]float64{p.X, p.Y, p.Low, p.High} {
		switch {
		case !finite(value):
			text = append(text, "null"...)
		case value == math.Trunc(value):
			text = strconv.AppendFloat(text, value, 'f', 0, 64)
		default:
			text = strconv.AppendFloat(text, value, 'g', 6, 64)
		}
		text = append(text, ',')
	}
	name, err := json.Marshal(Shorten(p.Name))
	return append(append(text, name...), ']'), err
}

// A Rule is a labelled line across a chart.
type Rule struct {
	Y     float64 `json:"y"`
	Label string  `json:"label"`
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// Shorten cuts a name to what a chart shows of it on hover.
func Shorten(name string) string { return clipped(name, 80) }

// RowName cuts a name to what a chart shows of it beside a row, where it wraps.
func RowName(name string) string { return clipped(name, 200) }

func clipped(name string, most int) string {
	characters := 0
	for at := range name {
		if characters++; characters > most {
			return name[:at] + "…"
		}
	}
	return name
}
