package analysis

import (
	"math"

	"extrema/internal/study"
	"extrema/scoring"
)

// A Scale is the range on which scores are exported. The empty scale is Raw.
type Scale string

// The scales.
const (
	Raw     Scale = "raw"
	Unit    Scale = "0-1"
	Percent Scale = "0-100"
)

// ParseScale reads a scale's name as a user gave it.
func ParseScale(name string) (Scale, error) {
	switch scale := Scale(name); scale {
	case "":
		return Raw, nil
	case Raw, Unit, Percent:
		return scale, nil
	default:
		return "", study.Errorf(study.Invalid, "unknown scale %q: use raw, 0-1 or 0-100", name)
	}
}

// Ends returns the least and the greatest score that the scale allows. They are equal where it has no ends.
func (s *Scores) Ends(scale Scale) [2]float64 {
	switch {
	case scale == Percent:
		return [2]float64{0, 100}
	case scale == Unit:
		return [2]float64{0, 1}
	case s.Method == scoring.Counting:
		return [2]float64{-1, 1}
	}
	return [2]float64{}
}

// Rescaling returns the line that takes raw scores to the scale. Counting has a
// range of its own, −1 to 1; a model's runs from its lowest score to its highest.
func (s *Scores) Rescaling(scale Scale) (factor, shift float64) {
	if scale != Percent && scale != Unit {
		return 1, 0
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, score := range s.Values {
		if !math.IsNaN(score) {
			low, high = min(low, score), max(high, score)
		}
	}
	if s.Method == scoring.Counting || low >= high {
		low, high = -1, 1
	}
	factor = s.Ends(scale)[1] / (high - low)
	return factor, -low * factor
}
