package maxdiff

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// A posterior is the normal approximation to one respondent's utilities. Its memory serves one after another.
type posterior struct {
	*population
	// items are those that the answers say anything about, and place gives an item's index among them.
	items, place []int32
	mode         utilities
	// square is first the precision, then its Cholesky factor, and then the covariance, in its upper triangle.
	square          blas64.Symmetric
	step, deviation []float64
}

func (p *population) newPosterior() *posterior {
	n := len(p.mean)
	return &posterior{population: p, place: make([]int32, n), mode: make(utilities, n), step: make([]float64, n), deviation: make([]float64, n)}
}

// findMode moves the mode by Newton's method, until no step is longer than the tolerance.
func (p *posterior) findMode(r *respondent, mode []float64, tolerance float64) {
	const mostSteps, longestStep = 50, 2.0
	if p.items = r.seen; p.correlated {
		p.items = p.everyItem
	}
	n := len(p.items)
	p.square = blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: append(p.square.Data[:0], make([]float64, n*n)...)}
	p.step, p.deviation = p.step[:n], p.deviation[:n]
	for steps := range mostSteps {
		for a, item := range p.items {
			p.place[item], p.deviation[a] = int32(a), mode[item]-p.mean[item]
			p.mode.set(item, mode[item])
		}
		for a, item := range p.items {
			row := p.square.Data[a*n:][:n]
			if p.correlated {
				copy(row, p.precision.RawRowView(a))
			} else {
				clear(row)
				row[a] = p.precision.At(int(item), int(item))
			}
			p.step[a] = -floats.Dot(row, p.deviation)
		}
		p.addDerivatives(&r.screens)
		p.addDerivatives(&r.anchors)
		factor, _ := lapack64.Potrf(p.square) // The prior makes it positive definite.
		step := blas64.Vector{N: n, Inc: 1, Data: p.step}
		blas64.Trsv(blas.Trans, factor, step)
		blas64.Trsv(blas.NoTrans, factor, step)
		// The limit tightens, since full steps can swing to and fro where a logit is flat.
		length := floats.Norm(p.step, math.Inf(1))
		scale := min(1, longestStep/(1+float64(steps)/4)/length)
		for a, item := range p.items {
			mode[item] += scale * p.step[a]
		}
		if length < tolerance {
			break
		}
	}
}

// invert turns the Cholesky factor in square into the covariance, from the last row up (Takahashi's
// equations). lapack64.Potri goes down columns, with which a survey of 60 items takes a quarter longer.
func (p *posterior) invert() {
	n, cells := p.square.N, p.square.Data
	for i := n - 1; i >= 0; i-- {
		pivot, factor, covariance := cells[i*n+i], cells[i*n+i+1:(i+1)*n], p.step[i+1:]
		if rest := len(factor); rest > 0 {
			blas64.Gemv(blas.NoTrans, -1/pivot, blas64.General{Rows: rest, Cols: rest, Stride: n, Data: cells[(i+1)*(n+1):]},
				blas64.Vector{N: rest, Inc: 1, Data: factor}, 0, blas64.Vector{N: rest, Inc: 1, Data: covariance})
		}
		cells[i*n+i] = (1/pivot - floats.Dot(factor, covariance)) / pivot
		for k, c := range covariance {
			factor[k], cells[(i+1+k)*n+i] = c, c
		}
	}
}

// cell returns the entry of square for two items, in either order.
func (p *posterior) cell(item, other int32) *float64 {
	a, b := int(p.place[item]), int(p.place[other])
	return &p.square.Data[min(a, b)*p.square.N+max(a, b)]
}

// addDerivatives adds the likelihood's gradient to step, and its information to square.
func (p *posterior) addDerivatives(answers *choices) {
	if answers.net == nil {
		return
	}
	for a, item := range p.items {
		p.step[a] += answers.net[item]
	}
	var c chances
	for s := range answers.screens {
		sc := &answers.screens[s]
		p.mode.chances(sc, &c)
		for i, a := range c[:len(sc.shown)] {
			p.step[p.place[sc.shown[i]]] -= a.best - a.worst
			*p.cell(sc.shown[i], sc.shown[i]) += a.best*(1-a.best) + a.worst*(1-a.worst)
			for k, b := range c[:i] {
				*p.cell(sc.shown[i], sc.shown[k]) -= a.best*b.best + a.worst*b.worst
			}
		}
	}
}

// approximate leaves the posterior's covariance in square, and in deviation its mean less the population's.
// The mean lies beyond the mode, since an item that always wins might be far ahead. To second order
// it is mode − ½ C ∇tr(C H), for the covariance C and the information H.
func (p *posterior) approximate(r *respondent, mode []float64, tolerance float64) {
	p.findMode(r, mode, tolerance)
	p.invert()
	clear(p.step)
	p.addSkew(&r.screens)
	p.addSkew(&r.anchors)
	n, scale := len(p.items), 1.0
	blas64.Symv(-0.5, p.square, blas64.Vector{N: n, Inc: 1, Data: p.step}, 0, blas64.Vector{N: n, Inc: 1, Data: p.deviation})
	for a, item := range p.items { // The expansion overshoots for someone who never wavers, so it is held to one standard deviation.
		scale = min(scale, math.Sqrt(*p.cell(item, item))/math.Abs(p.deviation[a]))
	}
	for a, item := range p.items {
		p.deviation[a] = mode[item] + scale*p.deviation[a] - p.mean[item]
	}
}

// addSkew adds ∇tr(C H) to step.
func (p *posterior) addSkew(answers *choices) {
	var c, terms chances
	for s := range answers.screens {
		sc := &answers.screens[s]
		p.mode.chances(sc, &c)
		shown := c[:len(sc.shown)]
		var meanBest, meanWorst float64
		for i, a := range shown {
			best := *p.cell(sc.shown[i], sc.shown[i])
			worst := best
			for k, b := range shown {
				twice := 2 * *p.cell(sc.shown[i], sc.shown[k])
				best, worst = best-twice*b.best, worst-twice*b.worst
			}
			terms[i].best, terms[i].worst = best, worst
			meanBest, meanWorst = meanBest+a.best*best, meanWorst+a.worst*worst
		}
		for i, a := range shown {
			p.step[p.place[sc.shown[i]]] += a.best*(terms[i].best-meanBest) - a.worst*(terms[i].worst-meanWorst)
		}
	}
}

// spreads writes the standard deviation of each utility's distance from their mean.
func (p *posterior) spreads(sds []float64) {
	sums := p.step
	var total float64
	for a, item := range p.items {
		sums[a] = 0
		for _, other := range p.items {
			sums[a] += *p.cell(item, other) / float64(len(sds))
		}
		total += sums[a] / float64(len(sds))
	}
	for item := range sds {
		sds[item] = math.Sqrt(p.covariance.At(item, item))
	}
	for a, item := range p.items {
		sds[item] = math.Sqrt(max(0, *p.cell(item, item)-2*sums[a]+total))
	}
}
