package scoring

import "gonum.org/v1/gonum/floats"

// A likelihood is a model of some tuples' judgments.
type likelihood interface {
	// derive adds the log-likelihood's gradient at scores to gradient, and sets
	// each pair's curvature. Unless squares is nil, it adds to it the square of each
	// judgment's own gradient.
	derive(scores, gradient, pairCurvature, squares []float64)
}

// A pair is two members of a tuple. A tuple's pairs lie together, in the order
// of pairIndex.
type pair struct{ a, b int32 }

// A posterior holds the derivatives of a log-posterior at some scores. Likelihoods
// depend on differences of scores alone, so the curvature (the negative Hessian) is
// a graph Laplacian with one value per pair, plus the prior's precision.
type posterior struct {
	parts         []*part
	gradient      []float64 // of the likelihood
	itemCurvature []float64 // the curvature summed over an item's pairs
	precision     []float64 // of each item's prior
	// deviate, if set, takes each item's prior mean from x. Otherwise all the means are zero.
	deviate func(x []float64)

	residual, scaled, direction, product []float64 // scratch for solve
}

// A part is a run of tuples that one core works on.
type part struct {
	tuples        *TupleSet
	model         likelihood
	pairs         []pair
	pairCurvature []float64
	sums          [2][]float64 // scratch for posterior.sum
}

// Fewer tuples than this are not worth a second core. On one core, Plackett-Luce and
// weighted scores of large files take 30% longer. The number of parts must not
// depend on the machine, since it sets the order of additions.
const tuplesForTwoParts = 5000

func newPosterior(ts *TupleSet, newModel func(tuples *TupleSet, pairs []pair) likelihood) *posterior {
	vector := func() []float64 { return make([]float64, ts.items) }
	p := &posterior{
		parts: []*part{{tuples: ts}}, gradient: vector(), itemCurvature: vector(), precision: vector(),
		residual: vector(), scaled: vector(), direction: vector(), product: vector(),
	}
	if n := ts.len(); n >= tuplesForTwoParts {
		p.parts = []*part{{tuples: ts.slice(0, n/2)}, {tuples: ts.slice(n/2, n), sums: [2][]float64{vector(), vector()}}}
	}
	p.sum(nil, nil, func(part *part, _, _ []float64) {
		part.pairs = part.tuples.pairs()
		part.pairCurvature = make([]float64, len(part.pairs))
		part.model = newModel(part.tuples, part.pairs)
	})
	return p
}

func (ts *TupleSet) pairs() []pair {
	n := 0
	for t := range ts.len() {
		n += pairCount(int(ts.memberEnds[t+1] - ts.memberEnds[t]))
	}
	pairs := make([]pair, 0, n)
	for t := range ts.len() {
		members, _ := ts.at(t)
		for j, b := range members {
			for _, a := range members[:j] {
				pairs = append(pairs, pair{a, b})
			}
		}
	}
	return pairs
}

// sum runs add on all parts at once, and totals what they add to x and y, which
// are by item or nil.
func (p *posterior) sum(x, y []float64, add func(part *part, x, y []float64)) {
	jobs := []func(){func() { add(p.parts[0], x, y) }}
	for _, part := range p.parts[1:] {
		jobs = append(jobs, func() {
			ownX, ownY := part.sums[0][:len(x)], part.sums[1][:len(y)]
			clear(ownX)
			clear(ownY)
			add(part, ownX, ownY)
		})
	}
	Parallel(jobs...)
	for _, part := range p.parts[1:] {
		floats.Add(x, part.sums[0][:len(x)])
		floats.Add(y, part.sums[1][:len(y)])
	}
}

func (p *posterior) derive(scores []float64) {
	clear(p.gradient)
	clear(p.itemCurvature)
	p.sum(p.gradient, p.itemCurvature, func(part *part, gradient, itemCurvature []float64) {
		part.model.derive(scores, gradient, part.pairCurvature, nil)
		pairCurvature := part.pairCurvature[:len(part.pairs)]
		for i, pair := range part.pairs {
			itemCurvature[pair.a] += pairCurvature[i]
			itemCurvature[pair.b] += pairCurvature[i]
		}
	})
}

// pull sets dst to the prior's curvature × x, which is its pull on scores at x.
func (p *posterior) pull(dst, x []float64) []float64 {
	if copy(dst, x); p.deviate != nil {
		p.deviate(dst)
	}
	floats.Mul(dst, p.precision)
	return dst
}

// multiply sets product to curvature × x.
func (p *posterior) multiply(product, x []float64) {
	p.pull(product, x)
	p.sum(product, nil, func(part *part, product, _ []float64) {
		// Pair by pair, this takes a fifth longer for tuples of four, and twice as long for nine.
		pairCurvature := part.pairCurvature
		for t := range part.tuples.len() {
			members, _ := part.tuples.at(t)
			for j := 1; j < len(members); j++ {
				row, own, sum := pairCurvature[:j], x[members[j]], 0.0
				for i, other := range members[:j] {
					flow := row[i] * (x[other] - own)
					product[other] += flow
					sum += flow
				}
				product[members[j]] -= sum
				pairCurvature = pairCurvature[j:]
			}
		}
	})
}

// slope returns the log-posterior's slope along direction.
func (p *posterior) slope(scores, direction []float64) float64 {
	return floats.Dot(p.gradient, direction) - floats.Dot(p.pull(p.product, scores), direction)
}

// solve finds Newton's step from scores, to a relative accuracy, by conjugate
// gradients with the diagonal as preconditioner.
func (p *posterior) solve(step, scores []float64, accuracy float64) {
	const maxIterations = 200
	precondition := func() float64 {
		for i, r := range p.residual {
			p.scaled[i] = r / (p.itemCurvature[i] + p.precision[i])
		}
		return floats.Dot(p.scaled, p.residual)
	}
	clear(step)
	floats.SubTo(p.residual, p.gradient, p.pull(p.product, scores))
	size := precondition()
	goal := max(size*accuracy*accuracy, 1e-24) // below that lies only rounding error
	copy(p.direction, p.scaled)
	for i := 0; i < maxIterations && size > goal; i++ {
		p.multiply(p.product, p.direction)
		length := size / floats.Dot(p.direction, p.product)
		floats.AddScaled(step, length, p.direction)
		floats.AddScaled(p.residual, -length, p.product)
		previous := size
		size = precondition()
		floats.AddScaledTo(p.direction, p.scaled, size/previous, p.direction)
	}
}
