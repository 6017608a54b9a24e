package consistency

import (
	"slices"

	"extrema/internal/models"
)

// A mean is NaN until something is added.
type mean struct{ sum, n float64 }

func (m *mean) add(x float64)  { m.sum, m.n = m.sum+x, m.n+1 }
func (m *mean) value() float64 { return m.sum / m.n }

// place returns the position of a label among the sorted labels.
func place(labels []string, label string) int {
	at, _ := slices.BinarySearch(labels, label)
	return at
}

// tally counts into counts the labels that the columns give to the rows, and
// returns how many there are.
func tally(counts []int, labels []string, rows []int, columns ...[]string) int {
	clear(counts)
	n := 0
	for _, column := range columns {
		for _, i := range rows {
			if column[i] != "" {
				counts[place(labels, column[i])]++
				n++
			}
		}
	}
	return n
}

// disagreements adds to a matrix's row the counts of every label but its own,
// and returns their sum.
func disagreements(types models.Matrix, own int, counts []int, times int) int {
	sum := 0
	for other, count := range counts {
		if other != own {
			types.Counts[own][other] += times * count
			sum += times * count
		}
	}
	return sum
}

func (t *Tool) measure(labels []string, groups []Group, others [][]string) {
	t.IntraTypes, t.InterTypes = models.NewMatrix(labels), models.NewMatrix(labels)
	counts := make([]int, len(labels))
	var intra, inter mean
	for _, group := range groups {
		n := tally(counts, labels, group.Rows, t.Labels)
		if n < 2 {
			continue
		}
		differing := 0
		for own, texts := range counts {
			if texts > 0 {
				differing += disagreements(t.IntraTypes, own, counts, texts)
			}
		}
		intra.add(float64(differing) / float64(n*(n-1)))
		if differing > 0 {
			t.Conflicts = append(t.Conflicts, group)
		}
	}
	for i, label := range t.Labels {
		if n := tally(counts, labels, []int{i}, others...); n > 0 && label != "" {
			inter.add(float64(disagreements(t.InterTypes, place(labels, label), counts, 1)) / float64(n))
		}
	}
	t.Intra, t.Inter = intra.value(), inter.value()
}

// A Vote holds a tool's labels after a majority vote.
type Vote struct {
	Labels []string
	// Tied marks the texts that kept their own label because the vote was tied.
	Tied     []bool
	Accuracy float64
}

// winners returns for each row the commonest label that the columns give to its
// group, or "" for a tie.
func winners(labels []string, groups []Group, columns [][]string) []string {
	won := make([]string, len(columns[0]))
	counts := make([]int, len(labels))
	for _, group := range groups {
		if tally(counts, labels, group.Rows, columns...) == 0 {
			continue
		}
		most := slices.Max(counts)
		if first := slices.Index(counts, most); !slices.Contains(counts[first+1:], most) {
			for _, i := range group.Rows {
				won[i] = labels[first]
			}
		}
	}
	return won
}

// vote leaves unlabelled texts so, which keeps accuracy before and after on the
// same texts.
func vote(own, won, gold []string) Vote {
	v := Vote{Labels: slices.Clone(own), Tied: make([]bool, len(own))}
	for i, label := range own {
		if v.Tied[i] = label != "" && won[i] == ""; label != "" && !v.Tied[i] {
			v.Labels[i] = won[i]
		}
	}
	v.Accuracy = accuracy(v.Labels, gold)
	return v
}

func accuracy(labels, gold []string) float64 {
	var right, n float64
	for i, label := range gold {
		if label != "" && labels[i] != "" {
			n++
			if label == labels[i] {
				right++
			}
		}
	}
	return right / n
}
