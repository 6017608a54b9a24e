package analysis

import (
	"math"

	"extrema/scoring"
)

// equate puts the groups' log-strengths on one scale. Left alone they would not compare:
// the prior draws a small group's towards zero, and a few people agree with each other more
// than many do. So each is stretched to the spread, net of error, of the group with the most
// signal. Everyone's scores, all, allow for groups that saw different items.
func equate(groups []*scoring.Fit, all *scoring.Fit) {
	// Size alone seldom explains more, and a group that answers at random must stay flat.
	const mostStretch = 2
	centres, spreads := make([][]moments, len(groups)), make([]float64, len(groups))
	var reference, mostSignal float64
	for g, fit := range groups {
		centres[g] = componentMeans(fit.Components, all.Scores)
		var own, everyones spread
		var appearances float64
		for item, component := range fit.Components.Of {
			if component != scoring.None {
				own.add(fit.Scores[item], fit.Errors[item])
				everyones.add(all.Scores[item]-centres[g][component].mean(), all.Errors[item])
				appearances += float64(fit.Tallies[item].Appearances)
			}
		}
		spreads[g] = math.Sqrt(own.net() / everyones.net())
		if signal := own.net() * appearances; signal > mostSignal {
			reference, mostSignal = spreads[g], signal
		}
	}
	for g, fit := range groups {
		stretch := min(max(reference/spreads[g], 1.0/mostStretch), mostStretch)
		if math.IsNaN(stretch) { // All scores are equal.
			stretch = 1
		}
		for item, component := range fit.Components.Of {
			if component != scoring.None {
				fit.Scores[item] = centres[g][component].mean() + stretch*fit.Scores[item]
				fit.Errors[item] *= stretch
			}
		}
	}
}

// toPublishedScale moves the groups' equated log-strengths along the line that best takes everyone's to their
// published-scale scores. An anchor does not keep its published score here, or no group could differ on it.
func toPublishedScale(groups []*scoring.Fit, all *Scores) {
	components := all.Fit.Components
	strengths, scores := make([]moments, len(components.Sizes)), make([]moments, len(components.Sizes))
	var known []int
	for item, score := range all.Values {
		if c := components.Of[item]; c != scoring.None && !math.IsNaN(score) {
			strengths[c].add(all.Fit.Scores[item])
			scores[c].add(score)
			known = append(known, item)
		}
	}
	var products, squares float64
	for _, item := range known {
		deviation := all.Fit.Scores[item] - strengths[components.Of[item]].mean()
		products, squares = products+deviation*all.Values[item], squares+deviation*deviation
	}
	slope := products / squares
	for _, fit := range groups {
		for item, c := range components.Of {
			if c != scoring.None {
				fit.Scores[item] = scores[c].mean() + slope*(fit.Scores[item]-strengths[c].mean())
				fit.Errors[item] *= math.Abs(slope)
			}
		}
	}
}

func componentMeans(components scoring.Components, scores []float64) []moments {
	means := make([]moments, len(components.Sizes))
	for item, component := range components.Of {
		if component != scoring.None {
			means[component].add(scores[item])
		}
	}
	return means
}

// A spread sums the squares of centred scores, and of their errors.
type spread struct{ squares, errors float64 }

func (s *spread) add(score, stderr float64) {
	s.squares += score * score
	if !math.IsNaN(stderr) {
		s.errors += stderr * stderr
	}
}

// net allows for error up to a half, since beyond that what is left is mostly chance.
func (s *spread) net() float64 { return max(s.squares-s.errors, s.squares/2) }
