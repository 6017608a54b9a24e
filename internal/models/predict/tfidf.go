package predict

import (
	"math"

	"extrema/internal/study/lists"
)

// idfPowers raise each part's idf. Single letters and pairs are in most texts,
// and a higher power keeps them from taking up the vector.
var idfPowers = [parts]float64{plainPart: 0, charPart: 1.5, wordPart: 1}

// A linear model sees each n-gram part of a vector as tf-idf of length one. It
// applies the idf and the lengths as it goes, so no fold copies the vectors.
type linear struct {
	columns []column
	// unseen is the squared idf of an n-gram that training never saw. These count
	// toward the length, so that an unfamiliar text stays near the mean.
	unseen [parts]float64
}

type column struct {
	squaredIDF float64
	// weight includes the idf, so it multiplies an entry's value directly.
	weight float64
}

// newLinear learns from the training vectors alone each n-gram's idf,
// ln((1 + n) / (1 + df)) + 1. Its weights are zero.
func newLinear(train []vector, width int) *linear {
	m := &linear{columns: make([]column, width)}
	for part, power := range idfPowers {
		frequencies := make([]int32, width)
		for _, v := range train {
			for _, e := range v[part] {
				frequencies[e.column]++
			}
		}
		squared := lists.Make(len(train)+1, func(df int) float64 { return math.Pow(1+math.Log(float64(1+len(train))/float64(1+df)), 2*power) })
		m.unseen[part] = squared[0]
		for at, df := range frequencies {
			if df > 0 {
				m.columns[at].squaredIDF = squared[df]
			}
		}
	}
	return m
}

// A scaled vector has the factor by which each of its parts is multiplied.
type scaled struct {
	vector
	factors [parts]float64
	// squares is the squared length of the whole.
	squares float64
}

func (m *linear) scale(v vector) scaled {
	s := scaled{vector: v}
	for part, entries := range v {
		squares := 0.0
		for _, e := range entries {
			squaredIDF := m.unseen[part]
			if int(e.column) < len(m.columns) && m.columns[e.column].squaredIDF > 0 {
				squaredIDF = m.columns[e.column].squaredIDF
			}
			squares += squaredIDF * float64(e.value) * float64(e.value)
		}
		if s.factors[part] = 1; part != plainPart && squares > 0 {
			s.factors[part], squares = 1/math.Sqrt(squares), 1
		}
		s.squares += squares
	}
	return s
}

func (m *linear) dot(s *scaled) float64 {
	total := 0.0
	for part, entries := range s.vector {
		sum := 0.0
		for _, e := range entries {
			if int(e.column) < len(m.columns) {
				sum += m.columns[e.column].weight * float64(e.value)
			}
		}
		total += s.factors[part] * sum
	}
	return total
}

// add adds a multiple of a training vector to the weights.
func (m *linear) add(s *scaled, times float64) {
	for part, entries := range s.vector {
		factor := times * s.factors[part]
		for _, e := range entries {
			c := &m.columns[e.column]
			c.weight += factor * c.squaredIDF * float64(e.value)
		}
	}
}
