package calculator

import (
	"extrema/internal/analysis"
	"extrema/internal/study"
	"extrema/scoring"
)

// A Session keeps the last result of each slow step, so that a control redoes only what depends on it.
// Its results must not be changed.
type Session struct {
	files       last[uint64, readFiles]
	contest     last[*study.Dataset, *analysis.Contest]
	fit         last[fitKey, *analysis.Scores]
	scores      last[scaledFit, *Scores]
	survey      last[*study.Dataset, fittedSurvey]
	reliability last[fitKey, *Reliability]
}

type fitKey struct {
	data   *study.Dataset
	method scoring.Method
}

type scaledFit struct {
	fit   *analysis.Scores
	scale analysis.Scale
}

// last holds a value with the key that it was computed for, which is never the zero key.
type last[K comparable, V any] struct {
	key   K
	value V
}

func (l *last[K, V]) get(key K, compute func() V) V {
	if key != l.key {
		*l = last[K, V]{} // The browser may lack the memory for both.
		l.value, l.key = compute(), key
	}
	return l.value
}
